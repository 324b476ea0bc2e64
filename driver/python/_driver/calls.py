"""The calls that the script made of its plain functions, from which a command takes its entry and its arguments."""

from typing import Any

import _commands

Call = tuple[Any, tuple[Any, ...], dict[str, Any]]


def is_compiled(function: Any) -> bool:
    return hasattr(function, "_primal")


def _primal_of(function: Any) -> Any:
    """The function itself, of which this may be a compiled form or a derivative."""
    while getattr(function, "_primal", None) is not None:
        function = function._primal
    return function


def last_compiled() -> Any:
    """The last function that the script called through `msc.jit`, `msc.grad` or their kin, or None."""
    callees = [callee for callee, _, _ in _commands.calls_made() if is_compiled(callee)]
    return _primal_of(callees[-1]) if callees else None


def last_own() -> Any:
    """The last of its own functions that it gave arguments, or None."""
    callees = [call[0] for call in _commands.calls_made() if call[0].__module__ == "__main__" and (call[1] or call[2])]
    return callees[-1] if callees else None


def last_of(function: Any) -> Call | None:
    found = [call for call in _commands.calls_made() if _primal_of(call[0]) is _primal_of(function)]
    return found[-1] if found else None
