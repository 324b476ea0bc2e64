"""Runs a program in CPython, with the model in place of `mindspore`."""

import contextlib
import importlib
import io
import signal
import sys
from types import SimpleNamespace
from typing import Any

import model
from duals import Function

MOST_SECONDS = 2

sys.modules.update(mindspore=model, _msc=SimpleNamespace(is_known=lambda _: False))
support = importlib.import_module("support")


def _above(below: Function, level: str, is_last: bool) -> Function:
    """A gradient stands for its sum, or in the end for its product with the weights, so one direction serves."""
    weights = support.WEIGHTS
    if level == "bend":
        return lambda x, s, n: model.ops.sin(below(x, s, n) * 0.1)
    if level == "lanes":
        return lambda x, s, n: sum(model.ops.sin(below(x, s * scale, n) * 0.1) for scale in support.SCALES)
    if level.endswith("_s"):
        step = model.Tensor(1.0) if level == "grad_s" else weights[0]
        return lambda x, s, n: model.jvp(lambda t: below(x, t, n), s, step)[1]
    direction = weights * 0.0 + 1.0 if level == "grad_x" and not is_last else weights
    return lambda x, s, n: model.jvp(lambda t: below(t, s, n), x, direction)[1]


def _show_nest(function: Function, levels: list[str]) -> None:
    for i, level in enumerate(levels):
        function = _above(function, level, i + 1 == len(levels))
    print(float(function(*support.ARGUMENTS)))


def _give_up(*_: Any) -> None:
    raise TimeoutError


support.show_nest = _show_nest
signal.signal(signal.SIGVTALRM, _give_up)


def expected(source: str, seconds: float = MOST_SECONDS) -> list[str] | None:
    """The lines that the program prints. None if it is no valid program, or takes too long."""
    support.reset()
    try:
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, seconds, 0.01)  # It repeats, since `finally` can drop an error.
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                exec(source, {})
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    except Exception:
        return None
    return printed.getvalue().splitlines()
