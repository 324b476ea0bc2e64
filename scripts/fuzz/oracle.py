"""Runs a program in CPython, with a model in place of `mindspore` or of `msc`."""

import contextlib
import importlib
import io
import re
import signal
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import model
from duals import Function

MOST_SECONDS = 2
DERIVATIVE = re.compile(r"show_nest|ms\.(grad|jvp|vjp|jac)")


def _give_up(*_: Any) -> None:
    raise TimeoutError


class Oracle:
    """A process has one, since the programs import their names."""

    def __init__(self, face: Path) -> None:
        self.face = face
        sys.path.insert(0, str(face))
        sys.modules.update(mindspore=model, _msc=SimpleNamespace(is_known=lambda _: False))
        self._numpy: Any = importlib.import_module("numpy_model") if face.name == "numpy_face" else None
        self._support: Any = importlib.import_module("support")
        self._support.show_nest = self._show_nest
        signal.signal(signal.SIGVTALRM, _give_up)

    def _above(self, below: Function, level: str, is_last: bool) -> Function:
        """A gradient stands for its sum, or in the end for its product with the weights, so one direction serves."""
        weights, scales = model.Tensor(self._support.WEIGHTS), model.Tensor(self._support.SCALES)
        if level == "bend":
            return lambda x, s, n: model.ops.sin(below(x, s, n) * 0.1)
        if level == "lanes":
            return lambda x, s, n: sum(model.ops.sin(below(x, s * scale, n) * 0.1) for scale in scales)
        if level.endswith("_s"):
            step = model.Tensor(1.0) if level == "grad_s" else weights[0]
            return lambda x, s, n: model.jvp(lambda t: below(x, t, n), s, step)[1]
        direction = weights * 0.0 + 1.0 if level == "grad_x" and not is_last else weights
        return lambda x, s, n: model.jvp(lambda t: below(t, s, n), x, direction)[1]

    def _show_nest(self, function: Function, levels: list[str]) -> None:
        function = self._numpy.on_tensors(function) if self._numpy else function
        for i, level in enumerate(levels):
            function = self._above(function, level, i + 1 == len(levels))
        x, s, n = self._support.ARGUMENTS
        print(float(function(model.Tensor(x), model.Tensor(s), int(n))))

    def expected(self, source: str, seconds: float = MOST_SECONDS) -> list[str] | None:
        """The lines that the program prints. None if it is no valid program, or takes too long."""
        self._support.reset()
        if self._numpy:
            self._numpy.prepare(sys.modules["face"], bool(DERIVATIVE.search(source)))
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
