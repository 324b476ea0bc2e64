"""The functions of Python floats, as formulas over arrays, which give a tracked float its derivative.

The host computes each value, so a formula need only have the right derivatives near the point at hand.
"""

import math
from collections.abc import Callable
from typing import Any

import _msc
from _array.dtypes import FLOAT64

# These take the operands, and then the result. Any other function is the primitive of its name.
_FORMULAS: dict[str, Callable[..., Any]] = {
    "pos": lambda x, _: x,
    "truediv": lambda x, y, _: x / y,
    "floordiv": lambda x, y, _: x // y,
    "gamma": lambda x, result: math.copysign(1, result) * _msc.exp(_msc.lgamma(x)),
    "nextafter": lambda x, _y, _: x,
    "ldexp": lambda x, exponent, _: x * 2.0**exponent,
    "_hypot": lambda x, y, _: _msc.hypot(x, y),
    "remainder": lambda x, y, result: x - _msc.round((x - result) / y) * y,
}


def apply(name: str, result: float, *operands: float) -> Any:
    arrays = [_msc.array(_msc.Array, operand, FLOAT64) for operand in operands]
    return _FORMULAS[name](*arrays, result) if name in _FORMULAS else getattr(_msc, name)(*arrays)
