"""The native module through which the standard modules and pytest reach the interpreter."""

from collections.abc import Callable, Iterable
from os import PathLike
from types import ModuleType
from typing import Any

from _typeshed import ReadableBuffer

def describe_exception(error: BaseException) -> str:
    """As msc reports it: the place, the source line and the call chain."""

def replace_file(path: str | PathLike[str], pieces: Iterable[ReadableBuffer]) -> None:
    """The old file stays whole until the new one is."""

def import_module(name: str) -> ModuleType: ...
def run_file(path: str, name: str) -> ModuleType: ...
def index(value: Any) -> int: ...
def pack_float(value: float, size: int) -> int:
    """The bits of the nearest IEEE float of this many bytes."""

def unpack_float(bits: int, size: int) -> float: ...
def collect_cycles() -> int: ...
def collects_automatically(enabled: bool = ...) -> bool: ...
def user_frames() -> list[tuple[str, int, str]]:
    """The file, line and function of each running frame outside the library, innermost first."""

def at_run_time(function: Callable[..., Any], *args: Any) -> None:
    """Calls it now, or has compiled code call it on the host, in order with its prints."""

def text_call(function: Callable[..., Any], *args: Any, **keywords: Any) -> Any:
    """Calls a function that gives a str. Compiled code leaves that to the host if it needs a run-time value."""

def is_staging() -> bool: ...
def order_of(keys: list[Any]) -> list[int] | None:
    """For compiled code: the positions of real numbers in a stable ascending order. None for other keys."""

def parameters(function: Callable[..., Any]) -> list[tuple[Any, ...]]:
    """`(name, kind)` or `(name, kind, default)` for each. The kinds are numbered as in `inspect`."""

def is_generator(function: Callable[..., Any]) -> bool: ...
