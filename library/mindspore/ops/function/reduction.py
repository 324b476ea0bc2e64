"""Reductions and scans. This module's `sum`, `max`, `min`, `all` and `any` hide Python's."""

from typing import Any

import _msc
from _array import norms, reductions, scans
from _array.dtypes import BOOL, INT32, INT64
from _array.elementwise import inexact, isfinite
from _array.indexing import positions
from _array.precision import rounded, widened
from _array.statistics import counts_at
from _msc import select
from mindspore._typing import Axes, Function, Operand
from mindspore.common._reductions import all_if_empty, mean, prod as prod, sum
from mindspore.common.dtype import Type, code_of, int32, pytype_to_dtype
from mindspore.common.tensor import Tensor, as_tensor


def var(input: Tensor, axis: Axes = None, ddof: int = 0, keepdims: bool = False) -> Tensor:
    return reductions.var(inexact(input), all_if_empty(axis), ddof, keepdims)


def std(input: Tensor, axis: Axes = None, ddof: int = 0, keepdims: bool = False) -> Tensor:
    return reductions.std(inexact(input), all_if_empty(axis), ddof, keepdims)


def var_mean(input: Tensor, axis: Axes = None, ddof: int = 0, keepdims: bool = False) -> tuple[Tensor, Tensor]:
    return var(input, axis, ddof, keepdims), mean(input, axis, keepdims)


def std_mean(input: Tensor, axis: Axes = None, ddof: int = 0, keepdims: bool = False) -> tuple[Tensor, Tensor]:
    return std(input, axis, ddof, keepdims), mean(input, axis, keepdims)


def nansum(input: Tensor, axis: Axes = None, keepdims: bool = False, *, dtype: Type | None = None) -> Tensor:
    return sum(reductions.masked(input, input == input, 0), axis, keepdims, dtype=dtype)


def nanmean(input: Tensor, axis: Axes = None, keepdims: bool = False, *, dtype: Type | None = None) -> Tensor:
    x = inexact(input if dtype is None else input.astype(dtype))
    return reductions.mean(x, all_if_empty(axis), keepdims, input == input)


def all(input: Tensor, axis: Axes = None, keep_dims: bool = False) -> Tensor:
    return reductions.all(as_tensor(input), axis, keep_dims)


def any(input: Tensor, axis: Axes = None, keep_dims: bool = False) -> Tensor:
    return reductions.any(as_tensor(input), axis, keep_dims)


def count_nonzero(x: Tensor, axis: Axes = (), keep_dims: bool = False, dtype: Type = int32) -> Tensor:
    return rounded(reductions.count_nonzero(x, axis, keep_dims), pytype_to_dtype(dtype)._code)


def _masked(x: Tensor, initial: Operand | None, where: Any) -> Tensor:
    if where is None or where is True:
        return x
    if initial is None:
        raise ValueError("a reduction with 'where' needs 'initial'")
    return reductions.masked(x, where, initial)


def amax(input: Tensor, axis: Axes = None, keepdims: bool = False, *, initial: Any = None, where: Any = None) -> Tensor:
    return reductions.extreme(input, all_if_empty(axis), keepdims, initial, None if where is True else where, True)


def amin(input: Tensor, axis: Axes = None, keepdims: bool = False, *, initial: Any = None, where: Any = None) -> Tensor:
    return reductions.extreme(input, all_if_empty(axis), keepdims, initial, None if where is True else where, False)


def aminmax(input: Tensor, *, axis: Axes = 0, keepdims: bool = False) -> tuple[Tensor, Tensor]:
    return amin(input, axis, keepdims), amax(input, axis, keepdims)


def _first_extreme(find: Function, x: Tensor, axis: int, keepdims: bool) -> tuple[Tensor, Tensor]:
    """The value and its position. Of ties, the first gets the whole gradient."""
    if x.ndim == 0:
        return x.copy(), find(x)
    index = find(x, axis, True)
    if x._code == BOOL:
        value = any(x & (positions(x, axis) == index), axis, keepdims)
    else:
        value = _msc.sum(select(positions(x, axis) == index, x, 0), axis, keepdims)
    return value, _msc.reshape(index, value.shape)


def max(
    input: Tensor, axis: int | None = None, keepdims: bool = False, *, initial: Any = None, where: Any = None
) -> tuple[Tensor, Tensor]:
    if axis is None:
        return amax(input, None, keepdims, initial=initial, where=where), Tensor(0)
    value, index = _first_extreme(_msc.argmax, _masked(input, initial, where), axis, keepdims)
    return value if initial is None else _msc.max(value, initial), index


def min(
    input: Tensor, axis: int | None = None, keepdims: bool = False, *, initial: Any = None, where: Any = None
) -> tuple[Tensor, Tensor]:
    if axis is None:
        return amin(input, None, keepdims, initial=initial, where=where), Tensor(0)
    value, index = _first_extreme(_msc.argmin, _masked(input, initial, where), axis, keepdims)
    return value if initial is None else _msc.min(value, initial), index


def argmax(input: Tensor, dim: int | None = None, keepdim: bool = False) -> Tensor:
    return _msc.argmax(input, dim, keepdim)


def argmin(input: Tensor, axis: int | None = None, keepdims: bool = False) -> Tensor:
    return _msc.cast(_msc.argmin(input, axis, keepdims), INT32)


def logsumexp(input: Tensor, dim: Axes, keepdim: bool = False) -> Tensor:
    return reductions.logsumexp(input, all_if_empty(dim), keepdim)


def cumsum(x: Tensor, axis: int | None, dtype: Type | None = None) -> Tensor:
    return _msc.cumsum(_msc.cast(x, code_of(dtype, int32 if x._code == BOOL else x.dtype)), axis)


def cumprod(input: Tensor, dim: int | None, dtype: Type | None = None) -> Tensor:
    return _msc.cumprod(_msc.cast(input, code_of(dtype, input.dtype)), dim)


def cummax(input: Tensor, axis: int) -> tuple[Tensor, Tensor]:
    return scans.running_extreme(input, axis, largest=True)


def cummin(input: Tensor, axis: int) -> tuple[Tensor, Tensor]:
    value, index = scans.running_extreme(input, axis, largest=False)
    return value, _msc.cast(index, INT32)


def trapz(y: Tensor, x: Tensor | None = None, *, dx: float = 1.0, dim: int = -1) -> Tensor:
    return scans.trapezoid(inexact(y), x, dx, dim)


def vector_norm(
    x: Tensor, ord: float = 2, axis: Axes = None, keepdims: bool = False, *, dtype: Type | None = None
) -> Tensor:
    return norms.vector_norm(x if dtype is None else x.astype(dtype), all_if_empty(axis), keepdims, ord)


def reduce_sum(x: Tensor, axis: Axes = ()) -> Tensor:
    return _msc.sum(x, axis)


def histc(input: Tensor, bins: int = 100, min: float = 0.0, max: float = 0.0) -> Tensor:
    if min > max:
        raise ValueError(f"'min' must not exceed 'max', but got {min} and {max}")
    x = widened(inexact(input))
    low, high = (amin(x), amax(x)) if min == max else [_msc.array(Tensor, end, x._code) for end in (min, max)]
    _msc.require(isfinite(high - low), "ValueError", "the range of a histogram must be finite")
    low, high = select(low == high, low - 1, low), select(low == high, high + 1, high)
    index = _msc.min(_msc.cast((x - low) * bins / (high - low), INT64), bins - 1)
    inside = (x >= low) & (x <= high)
    return counts_at((bins,), select(inside, index, 0), _msc.cast(inside, input._code))
