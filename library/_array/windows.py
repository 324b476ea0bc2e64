"""Tapers for spectral analysis, as functions of positions from -1 to 1."""

import math
from typing import Any

import _msc
from _array.dtypes import FLOAT64
from _array.special import bessel_i0e
from _msc import Array


def positions(cls: Any, count: int, periodic: bool = False) -> Any:
    """In float64. A periodic window stops one step short of 1."""
    steps = count if periodic and count > 1 else count - 1
    return _msc.cast(2 * _msc.iota(cls, count) - steps, FLOAT64) / max(steps, 1)


def bartlett(t: Array) -> Any:
    return 1 - _msc.abs(t)


def hamming(t: Any, alpha: float = 0.54, beta: float = 0.46) -> Any:
    return alpha + beta * _msc.cos(math.pi * t)


def blackman(t: Any) -> Any:
    return hamming(t, 0.42, 0.5) + 0.08 * _msc.cos(2 * math.pi * t)


def kaiser(t: Any, beta: Any) -> Any:
    peak = _msc.abs(_msc.array(_msc.result_class(t), beta, FLOAT64))
    height = peak * _msc.sqrt(1 - t * t)
    return bessel_i0e(height) / bessel_i0e(peak) * _msc.exp(height - peak)
