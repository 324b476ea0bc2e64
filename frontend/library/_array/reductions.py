"""Reductions that are composed of primitives. `where` is None, or a mask of the elements that count."""

import builtins
import math
from typing import Any

import _msc
from _array.axes import count_along
from _array.dtypes import FLOAT16, FLOAT64, INT64
from _array.elementwise import isfinite, isnan, truth
from _array.norms import length, real_code, sum_of_squares, with_room_for_squares
from _array.precision import rounded, widened
from _msc import select


def masked(x: Any, where: Any, filler: Any) -> Any:
    return x if where is None else select(where, x, _msc.array(_msc.result_class(x), filler, x._code))


def any(x: Any, axis: Any = None, keepdims: bool = False) -> Any:
    return _msc.sum(truth(x), axis, keepdims)


def all(x: Any, axis: Any = None, keepdims: bool = False) -> Any:
    return ~any(~truth(x), axis, keepdims)


def count_nonzero(x: Any, axis: Any = None, keepdims: bool = False) -> Any:
    return _msc.sum(_msc.cast(truth(x), INT64), axis, keepdims)


def extreme(x: Any, axis: Any, keepdims: bool, initial: Any, where: Any, largest: bool) -> Any:
    reduce = _msc.reduce_max if largest else _msc.reduce_min
    if initial is None:
        if where is not None:
            raise ValueError("a maximum or a minimum with a 'where' mask needs 'initial'")
        return reduce(x, axis, keepdims)
    initial = _msc.array(_msc.result_class(x), initial, x._code)
    if count_along(x, axis) == 0:
        return _msc.sum(x, axis, keepdims) + initial
    return (_msc.max if largest else _msc.min)(reduce(masked(x, where, initial), axis, keepdims), initial)


def nan_extreme(x: Any, axis: Any, keepdims: bool, largest: bool) -> Any:
    """NaN only where every element is."""
    if x._code < FLOAT16:
        return extreme(x, axis, keepdims, None, None, largest)
    found = extreme(masked(x, x == x, -math.inf if largest else math.inf), axis, keepdims, None, None, largest)
    return masked(found, ~all(isnan(x), axis, keepdims), math.nan)


def _count(x: Any, axis: Any, keepdims: bool, where: Any) -> Any:
    if where is None:
        return count_along(x, axis)
    return _msc.cast(count_nonzero(_msc.broadcast(where, x.shape), axis, keepdims), real_code(x))


def mean(x: Any, axis: Any = None, keepdims: bool = False, where: Any = None) -> Any:
    """In the dtype of `x`: that of integers is truncated."""
    wide = _msc.cast(x, FLOAT64) if x._code < FLOAT16 else widened(x)
    return rounded(_msc.sum(masked(wide, where, 0), axis, keepdims) / _count(wide, axis, keepdims, where), x._code)


def _scaled_variance(x: Any, axis: Any, correction: float, keepdims: bool, where: Any) -> tuple[Any, Any]:
    wide = with_room_for_squares(x)
    deviations = masked(wide - mean(wide, axis, True, where), where, 0)
    total, unit = sum_of_squares(deviations, axis, keepdims, real_code(x) < FLOAT64)
    freedom = _count(wide, axis, keepdims, where) - correction
    return total / (builtins.max if where is None else _msc.max)(freedom, 0), unit


def var(x: Any, axis: Any = None, correction: float = 0, keepdims: bool = False, where: Any = None) -> Any:
    """Of inexact numbers, as is `std`."""
    variance, unit = _scaled_variance(x, axis, correction, keepdims, where)
    return rounded(variance * unit * unit, real_code(x))


def std(x: Any, axis: Any = None, correction: float = 0, keepdims: bool = False, where: Any = None) -> Any:
    variance, unit = _scaled_variance(x, axis, correction, keepdims, where)
    return rounded(length(variance) * unit, real_code(x))


def logsumexp(x: Any, axis: Any, keepdims: bool = False) -> Any:
    if count_along(x, axis) == 0:
        return _msc.log(_msc.sum(x, axis, keepdims))
    wide = widened(x)
    shift = _msc.reduce_max(_msc.stop_gradient(wide), axis, True)
    shift = select(isfinite(shift), shift, 0)
    total = _msc.log(_msc.sum(_msc.exp(wide - shift), axis, keepdims))
    return rounded(total + (shift if keepdims else _msc.reshape(shift, total.shape)), x._code)
