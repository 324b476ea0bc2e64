"""The calls that the script made of its plain functions, from which a command takes its entry and its arguments."""

from typing import Any

Call = tuple[Any, tuple[Any, ...], dict[str, Any]]

last: Call | None = None
last_compiled: Call | None = None  # Through `msc.jit`, `msc.grad` or their kin.
_by_name: dict[str, Call] = {}


def is_compiled(function: Any) -> bool:
    return hasattr(function, "_primal")


def _primal_of(function: Any) -> Any:
    """The function itself, of which this may be a compiled form or a derivative."""
    while getattr(function, "_primal", None) is not None:
        function = function._primal
    return function


def record(callee: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> None:
    global last, last_compiled
    if is_compiled(callee):
        last = last_compiled = (_primal_of(callee), arguments, keywords)
    elif callee.__module__ == "__main__" and (arguments or keywords):
        last = (callee, arguments, keywords)
    else:
        return
    _by_name[getattr(last[0], "__name__", "")] = last


def last_of(function: Any) -> Call | None:
    primal = _primal_of(function)
    call = _by_name.get(getattr(primal, "__name__", ""))
    return call if call is not None and call[0] is primal else None
