"""The natives of the package `_driver`, which driver/script.cpp defines."""

from typing import Any

def calls_made() -> list[tuple[Any, tuple[Any, ...], dict[str, Any]]]:
    """The last call at each of the script's call sites, oldest first, of its functions or what `msc` made of them."""

def names_in(function: Any) -> list[str]:
    """The variables and modules that a function's source mentions. Empty for any other value."""

def note(message: str) -> None:
    """Prints a line on stderr that is no error."""

def try_to_specialize(target: tuple[Any, ...]) -> bool:
    """Whether the call can be compiled, and is not sure to raise. It does not run."""
