"""Functions that run when the program ends."""

import sys
from collections.abc import Callable
from typing import Any

import _host

_handlers: list[tuple[Callable[..., Any], tuple[Any, ...], dict[str, Any]]] = []


def register(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Callable[..., Any]:
    _handlers.append((function, args, kwargs))
    return function


def unregister(function: Callable[..., Any]) -> None:
    _handlers[:] = [handler for handler in _handlers if handler[0] != function]


def _run_exitfuncs() -> None:
    while _handlers:
        function, args, kwargs = _handlers.pop()
        try:
            function(*args, **kwargs)
        except SystemExit:
            pass
        except BaseException as error:  # The other handlers may have work to save.
            sys.stderr.write(f"Exception ignored in an atexit callback:\n{_host.describe_exception(error)}")
