"""The functions of Python floats, as formulas over arrays, which give a tracked float its derivative.

The host computes each value, so a formula need only have the right derivatives near the point at hand.
"""

import math
from collections.abc import Callable
from typing import Any

import _msc

_FLOAT64 = 12


def _hypot(x: Any, y: Any) -> Any:
    scale = _msc.detach(_msc.max(abs(x), abs(y)))
    return scale * _msc.sqrt((x / scale) ** 2 + (y / scale) ** 2) if scale else x * 0


def _remainder(x: Any, y: Any, result: float) -> Any:
    return x - _msc.round((x - result) / y) * y


# Each takes the operands, and then the result.
_FORMULAS: dict[str, Callable[..., Any]] = {
    "pos": lambda x, _: x,
    "truediv": lambda x, y, _: x / y,
    "floordiv": lambda x, y, _: x // y,
    "log2": lambda x, _: _msc.log(x) / math.log(2),
    "log10": lambda x, _: _msc.log(x) / math.log(10),
    "exp2": lambda x, _: 2.0**x,
    "cbrt": lambda x, result: math.copysign(1, result) * abs(x) ** (1 / 3),
    "gamma": lambda x, result: math.copysign(1, result) * _msc.exp(_msc.lgamma(x)),
    "copysign": lambda x, _, result: math.copysign(1, result) * abs(x),
    "nextafter": lambda x, _y, _: x,
    "ldexp": lambda x, exponent, _: x * 2.0**exponent,
    "_hypot": lambda x, y, _: _hypot(x, y),
    "fmod": _remainder,
    "remainder": _remainder,
}


def apply(name: str, result: float, *operands: float) -> Any:
    arrays = [_msc.array(_msc.Array, operand, _FLOAT64) for operand in operands]
    return _FORMULAS[name](*arrays, result) if name in _FORMULAS else getattr(_msc, name)(*arrays)
