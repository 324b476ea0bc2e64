"""`jit`, and how every transformation is compiled when the host calls it.

The functions that a transformation makes capture only functions and plain values. The cache of compilations sees
through such closures, so `grad(f)(x)` in a loop compiles once.
"""

import warnings
from collections.abc import Callable
from typing import Any

import _msc
from _unused import hints

Function = Callable[..., Any]


class CompileWarning(UserWarning):
    """A function could not be compiled, and runs one operation at a time."""

    __module__ = "msc"


def _warn(filename: str, line: int, cause: str) -> None:
    warnings.warn_explicit(
        f"this function runs uncompiled, and so slowly, because {cause}", CompileWarning, filename, line
    )


PLAIN = _msc.Dialect(warn=_warn)
STRICT = _msc.Dialect(is_strict=True)


def require_callable(fun: Any, transformation: str) -> None:
    if not callable(fun):
        raise TypeError(f"{transformation} takes a function, not {type(fun).__name__}")


def compiled(body: Function, fun: Any, strict: bool = False, same_arguments: bool = True) -> Function:
    """`body`, compiled when it is called. It has the name of `fun`, and is strict if that is."""
    strict = strict or getattr(fun, "_is_strict", False)
    run = _msc.Compiled(body, STRICT if strict else PLAIN)

    def call(*args: Any, **kwargs: Any) -> Any:
        return run(*args, **kwargs)

    if not _msc.is_tracing():
        name_after(call, fun)
        # The commands take the arguments of a script's last call for their entry's.
        call._primal = fun if same_arguments else None  # type: ignore[attr-defined]
    if strict:
        call._is_strict = True  # type: ignore[attr-defined]
    return call


def name_after(wrapper: Any, fun: Any) -> None:
    wrapper.__name__ = getattr(fun, "__name__", type(fun).__name__)
    wrapper.__qualname__ = getattr(fun, "__qualname__", wrapper.__name__)
    wrapper.__doc__ = getattr(fun, "__doc__", None)
    wrapper.__module__ = getattr(fun, "__module__", None)
    wrapper.__wrapped__ = fun


def jit(
    fun: Function | None = None,
    *,
    strict: bool = False,
    static_argnums: Any = None,
    static_argnames: Any = None,
    donate_argnums: Any = None,
    donate_argnames: Any = None,
    inline: bool = False,
) -> Any:
    """`fun`, compiled when it is called, with the meaning that it has in Python.

    One that cannot be compiled gives a CompileWarning, or with `strict` a RuntimeError. No argument needs to be
    declared static: a number is a constant until it is seen to vary.
    """
    hints(static_argnums, static_argnames, donate_argnums, donate_argnames, inline)
    if fun is None:
        return lambda decorated: jit(decorated, strict=strict)
    require_callable(fun, "jit")
    return compiled(fun, fun, strict)
