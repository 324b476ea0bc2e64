"""Reductions that are composed of primitives. `where` is None, or a mask of the elements that count."""

import math
from typing import Any

import _msc
from _array.axes import axes_of, count_along
from _array.dtypes import FLOAT16, FLOAT32, FLOAT64, INT64, part_code
from _array.elementwise import isfinite, isnan, truth
from _array.norms import length, sum_of_squares
from _array.precision import rounded, widened
from _msc import Array, select


def masked(x: Array, where: Any, filler: Any) -> Any:
    return x if where is None else select(where, x, _msc.array(_msc.result_class(x), filler, x._code))


def any(x: Any, axis: Any = None, keepdims: bool = False) -> Any:
    return _msc.sum(truth(x), axis, keepdims)


def all(x: Any, axis: Any = None, keepdims: bool = False) -> Any:
    return _msc.prod(truth(x), axis, keepdims)


def count_nonzero(x: Any, axis: Any = None, keepdims: bool = False) -> Any:
    return _msc.sum(_msc.cast(truth(x), INT64), axis, keepdims)


def extreme(x: Array, axis: Any, keepdims: bool, initial: Any, where: Any, largest: bool) -> Any:
    reduce = _msc.reduce_max if largest else _msc.reduce_min
    if initial is None:
        if where is not None:
            raise ValueError("a maximum or a minimum with a 'where' mask needs 'initial'")
        return reduce(x, axis, keepdims)
    initial = _msc.array(_msc.result_class(x), initial, x._code)
    if count_along(x, axis) == 0:
        return _msc.sum(x, axis, keepdims) + initial
    return (_msc.max if largest else _msc.min)(reduce(masked(x, where, initial), axis, keepdims), initial)


def nan_extreme(x: Array, axis: Any, keepdims: bool, largest: bool) -> Any:
    """NaN only where every element is."""
    if x._code < FLOAT16:
        return extreme(x, axis, keepdims, None, None, largest)
    found = extreme(masked(x, x == x, -math.inf if largest else math.inf), axis, keepdims, None, None, largest)
    return masked(found, ~all(isnan(x), axis, keepdims), math.nan)


def _count_where(total: Array, x: Array, axis: Any, keepdims: bool, where: Any) -> Any:
    """Of the terms of a total, in its precision."""
    return _msc.cast(count_nonzero(_msc.broadcast(where, x.shape), axis, keepdims), part_code(total._code))


def mean(x: Array, axis: Any = None, keepdims: bool = False, where: Any = None) -> Any:
    """In the dtype of `x`: that of integers is truncated."""
    code = x._code
    if code < FLOAT32:
        return _msc.cast(mean(_msc.cast(x, FLOAT64 if code < FLOAT16 else FLOAT32), axis, keepdims, where), code)
    if where is None:
        result = _msc.sum(x, axis, keepdims) / (x.size if axis is None else count_along(x, axis))
        return result if result._code == code else _msc.cast(result, code)
    total = _msc.sum(masked(x, where, 0), axis, keepdims)
    return total / _count_where(total, x, axis, keepdims, where)


def _squared_deviations(x: Array, axis: Any, keepdims: bool, count: int) -> Any:
    """Their sum, in one pass over float32. Measured from an element, it loses at most log2(count) bits of float64."""
    wide, axes = _msc.cast(x, FLOAT64), axes_of(axis, x.ndim)
    first = _msc.stop_gradient(x)[tuple([slice(1 if each in axes else None) for each in range(x.ndim)])]
    offsets = wide - _msc.cast(first, FLOAT64)
    total = _msc.sum(offsets, axis, keepdims)
    return _msc.sum(offsets * offsets, axis, keepdims) - total * total / count


def _scaled_variance(x: Array, axis: Any, correction: float, keepdims: bool, where: Any) -> tuple[Any, Any]:
    count = count_along(x, axis)
    if _msc.staging() and x._code == FLOAT32 and where is None and _msc.is_known(count) and 1 < count <= 2**26:
        return _squared_deviations(x, axis, keepdims, count) / max(count - correction, 0), None
    total, unit = sum_of_squares(x, axis, keepdims, lambda v: masked(v - mean(v, axis, True, where), where, 0))
    if where is None:
        return total / max(count - correction, 0), unit
    return total / _msc.max(_count_where(total, x, axis, keepdims, where) - correction, 0), unit


def var(x: Array, axis: Any = None, correction: float = 0, keepdims: bool = False, where: Any = None) -> Any:
    """Of inexact numbers, as is `std`."""
    variance, unit = _scaled_variance(x, axis, correction, keepdims, where)
    return rounded(variance if unit is None else variance * unit * unit, part_code(x._code))


def std(x: Array, axis: Any = None, correction: float = 0, keepdims: bool = False, where: Any = None) -> Any:
    variance, unit = _scaled_variance(x, axis, correction, keepdims, where)
    return rounded(length(variance) if unit is None else length(variance) * unit, part_code(x._code))


def logsumexp(x: Array, axis: Any, keepdims: bool = False) -> Any:
    if count_along(x, axis) == 0:
        return _msc.log(_msc.sum(x, axis, keepdims))
    wide = widened(x)
    shift = _msc.reduce_max(_msc.stop_gradient(wide), axis, True)
    shift = select(isfinite(shift), shift, 0)
    total = _msc.log(_msc.sum(_msc.exp(wide - shift), axis, keepdims))
    return rounded(total + (shift if keepdims else _msc.reshape(shift, total.shape)), x._code)
