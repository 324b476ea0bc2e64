"""Lengths of vectors. One that fits its dtype is right, although its square may overflow or underflow."""

import math
from collections.abc import Callable
from typing import Any

import _msc
from _array.axes import count_along
from _array.dtypes import COMPLEX64, COMPLEX128, FLOAT16, FLOAT32, FLOAT64, part_code
from _array.elementwise import inexact, isfinite
from _array.precision import rounded, widened
from _msc import Array, select


def length(square: Any) -> Any:
    """The root of a sum of squares, whose derivatives at zero are zero, as those of `copysign` are.

    Those of its square are not: see middle/passes/squared_lengths.h.
    """
    root = _msc.sqrt(square)
    return _msc.copysign(root, root)


def with_room_for_squares(x: Array) -> Any:
    """In a dtype of twice the range, where there is one."""
    code = x._code
    return _msc.cast(x, FLOAT32 if code == FLOAT16 else COMPLEX128 if code == COMPLEX64 else max(code, FLOAT64))


def _plain_sum_of_squares(x: Array, axis: Any, keepdims: bool) -> Any:
    # The square of `abs` would have no second derivative at a zero element.
    return _msc.sum(_msc.real(x) ** 2 + _msc.imag(x) ** 2 if x._code >= COMPLEX64 else x * x, axis, keepdims)


def _is_in_range(totals: Array) -> bool:
    """Whether no square overflowed, and those that underflowed do not matter."""
    least = 1e-25 if totals._code == FLOAT32 else 1e-280
    if totals.size == 1:
        return bool(least < _msc.item(totals) < math.inf)
    return bool(_msc.prod((totals > least) & (totals < math.inf)))


def sum_of_squares(x: Array, axis: Any, keepdims: bool, terms: Callable[[Any], Any] | None = None) -> tuple[Any, Any]:
    """`(total, unit)`: the sum of the squares of `terms(x) / unit`. The unit is a power of two, or None for 1."""
    # On the host each step is a pass over memory, and a look at the result costs nothing, so the plain way is tried.
    if not _msc.staging():
        total = _plain_sum_of_squares(terms(widened(x)) if terms else widened(x), axis, keepdims)
        if _is_in_range(total):
            return total, None
    wide = terms(with_room_for_squares(x)) if terms else with_room_for_squares(x)
    if part_code(x._code) < FLOAT64:
        return _plain_sum_of_squares(wide, axis, keepdims), None
    size = _msc.sum(_msc.abs(_msc.stop_gradient(wide)), axis, True)
    unit = _msc.exp2(_msc.cast(select(size > 1e140, 600, -600 * ((size < 1e-140) & (size > 0))), FLOAT64))
    total = _plain_sum_of_squares(wide * (1 / unit), axis, keepdims)
    return total, _msc.reshape(unit, total.shape)


def _power_norm(x: Array, axis: Any, keepdims: bool, ord: float) -> Any:
    """Relative to the element that dominates, so that no power exceeds 1."""
    is_even = ord % 2 == 0 and x._code < COMPLEX64
    unit = (_msc.reduce_max if ord > 0 else _msc.reduce_min)(_msc.abs(_msc.stop_gradient(x)), axis, True)
    unit = select((unit > 0) & isfinite(unit), unit, 1)
    total = _msc.sum((x / unit if is_even else select(x == 0, 0, _msc.abs(x)) / unit) ** ord, axis, keepdims)
    is_zero = total == (0 if ord > 0 else math.inf)
    return select(is_zero, 0, select(is_zero, 1, total) ** (1 / ord) * _msc.reshape(unit, total.shape))


def _norm(x: Array, axis: Any, keepdims: bool, ord: float) -> Any:
    if ord == 2:
        total, unit = sum_of_squares(x, axis, keepdims)
        return length(total) if unit is None else length(total) * unit
    if ord == 0:
        return _msc.sum(_msc.cast(x != 0, FLOAT64), axis, keepdims)
    if ord == 1 or (ord > 0 and count_along(x, axis) == 0):
        return _msc.sum(_msc.abs(x), axis, keepdims)
    if ord == math.inf or ord == -math.inf:
        return (_msc.reduce_max if ord > 0 else _msc.reduce_min)(_msc.abs(x), axis, keepdims)
    return _power_norm(widened(x), axis, keepdims, ord)


def vector_norm(x: Array, axis: Any = None, keepdims: bool = False, ord: float = 2) -> Any:
    x = inexact(x)
    return rounded(_norm(x, axis, keepdims, ord), part_code(x._code))
