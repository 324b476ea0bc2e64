"""Reductions and scans. This module's `sum`, `max`, `min`, `all` and `any` hide Python's."""

import math
from typing import Any

import _msc
from _msc import select
from mindspore._arguments import axes_of, axis_of, product
from mindspore._typing import Axes, Function, Operand
from mindspore.common.dtype import (
    Float,
    Type,
    bool_,
    complex64,
    code_of,
    float16,
    float32,
    int32,
    int64,
    pytype_to_dtype,
)
from mindspore.common.tensor import Tensor
from mindspore.ops.function.elementwise import isfinite, isnan, logaddexp, safe_sqrt, to_bool, to_float
from mindspore.ops.function.indexing import along, gather_elements, positions


def _accumulated(x: Tensor, dtype: Any) -> Tensor:
    if dtype is not None:
        return _msc.cast(x, pytype_to_dtype(dtype)._code)
    return _msc.cast(x, int64._code) if x._code < float16._code else x


def _count(x: Tensor, axis: Axes) -> int:
    shape = x.shape
    return x.size if axis is None else product([shape[each] for each in axes_of(axis, x.ndim)])


def sum(input: Tensor, dim: Axes = None, keepdim: bool = False, *, dtype: Type | None = None) -> Tensor:
    return _msc.sum(_accumulated(input, dtype), dim, keepdim)


def prod(input: Tensor, axis: Axes = None, keep_dims: bool = False, dtype: Type | None = None) -> Tensor:
    return _msc.prod(_accumulated(input, dtype), axis, keep_dims)


def mean(x: Tensor, axis: Axes = None, keep_dims: bool = False) -> Tensor:
    if x._code >= float32._code:
        return _msc.sum(x, axis, keep_dims) / _count(x, axis)
    if x.dtype is bool_:
        raise TypeError("the mean of a Bool tensor is not defined: cast it to a float first")
    wide = _msc.cast(x, float32._code if isinstance(x.dtype, Float) else float32._code + 1)
    return _msc.cast(mean(wide, axis, keep_dims), x._code)


def var(input: Tensor, axis: Axes = None, ddof: int = 0, keepdims: bool = False) -> Tensor:
    input = to_float(input)
    centred = input - mean(input, axis, True)
    return _msc.sum(centred * centred, axis, keepdims) / (_count(input, axis) - ddof)


def std(input: Tensor, axis: Axes = None, ddof: int = 0, keepdims: bool = False) -> Tensor:
    return safe_sqrt(var(input, axis, ddof, keepdims))


def var_mean(input: Tensor, axis: Axes = None, ddof: int = 0, keepdims: bool = False) -> tuple[Tensor, Tensor]:
    return var(input, axis, ddof, keepdims), mean(input, axis, keepdims)


def std_mean(input: Tensor, axis: Axes = None, ddof: int = 0, keepdims: bool = False) -> tuple[Tensor, Tensor]:
    return std(input, axis, ddof, keepdims), mean(input, axis, keepdims)


def nansum(input: Tensor, axis: Axes = None, keepdims: bool = False, *, dtype: Type | None = None) -> Tensor:
    return sum(select(isnan(input), 0, input), axis, keepdims, dtype=dtype)


def nanmean(input: Tensor, axis: Axes = None, keepdims: bool = False, *, dtype: Type | None = None) -> Tensor:
    return nansum(input, axis, keepdims, dtype=dtype) / sum(~isnan(input), axis, keepdims)


def all(input: Tensor, axis: Axes = None, keep_dims: bool = False) -> Tensor:
    return _msc.sum(_msc.cast(~to_bool(input), int64._code), axis, keep_dims) == 0


def any(input: Tensor, axis: Axes = None, keep_dims: bool = False) -> Tensor:
    return _msc.sum(_msc.cast(to_bool(input), int64._code), axis, keep_dims) != 0


def count_nonzero(x: Tensor, axis: Axes = (), keep_dims: bool = False, dtype: Type = int32) -> Tensor:
    return sum(to_bool(x), axis, keep_dims, dtype=dtype)


def _masked(x: Tensor, initial: Operand | None, where: Any) -> Tensor:
    if where is None or where is True:
        return x
    if initial is None:
        raise ValueError("a reduction with 'where' needs 'initial'")
    return select(where, x, initial)


def amax(input: Tensor, axis: Axes = None, keepdims: bool = False, *, initial: Any = None, where: Any = None) -> Tensor:
    largest = _msc.reduce_max(_masked(input, initial, where), axis, keepdims)
    return largest if initial is None else _msc.max(largest, initial)


def amin(input: Tensor, axis: Axes = None, keepdims: bool = False, *, initial: Any = None, where: Any = None) -> Tensor:
    smallest = _msc.reduce_min(_masked(input, initial, where), axis, keepdims)
    return smallest if initial is None else _msc.min(smallest, initial)


def aminmax(input: Tensor, *, axis: Axes = 0, keepdims: bool = False) -> tuple[Tensor, Tensor]:
    return amin(input, axis, keepdims), amax(input, axis, keepdims)


def _first_extreme(find: Function, x: Tensor, axis: int, keepdims: bool) -> tuple[Tensor, Tensor]:
    """The value and its position. Of ties, the first gets the whole gradient."""
    if x.ndim == 0:
        return x.copy(), find(x)
    index = find(x, axis, True)
    if x.dtype is bool_:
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
    return _msc.cast(_msc.argmin(input, axis, keepdims), int32._code)


def logsumexp(input: Tensor, dim: Axes, keepdim: bool = False) -> Tensor:
    shift = _msc.reduce_max(_msc.stop_gradient(input), dim, True)
    shift = select(isfinite(shift), shift, 0)
    total = _msc.log(_msc.sum(_msc.exp(input - shift), dim, keepdim))
    return total + (shift if keepdim else _msc.reshape(shift, total.shape))


def cumsum(x: Tensor, axis: int | None, dtype: Type | None = None) -> Tensor:
    return _msc.cumsum(_msc.cast(x, code_of(dtype, int32 if x.dtype is bool_ else x.dtype)), axis)


def cumprod(input: Tensor, dim: int | None, dtype: Type | None = None) -> Tensor:
    return _msc.cumprod(_msc.cast(input, code_of(dtype, input.dtype)), dim)


def _scan(combine: Function, x: Tensor, axis: int) -> Tensor:
    """An inclusive scan in log n steps, each of which combines the elements that are `step` apart."""
    axis = axis_of(axis, x.ndim)
    step = 1
    while step < x.shape[axis]:
        later = combine(x[along(axis, slice(None, -step))], x[along(axis, slice(step, None))])
        x = _msc.concat((x[along(axis, slice(None, step))], later), axis)
        step *= 2
    return x


def logcumsumexp(input: Tensor, axis: int) -> Tensor:
    return _scan(logaddexp, input, axis)


def _running_extreme(better: Function, x: Tensor, axis: int) -> tuple[Tensor, Tensor]:
    records = (_scan(better, _msc.stop_gradient(x), axis) == x) | isnan(x)
    index = _scan(_msc.max, select(records, positions(x, axis), 0), axis)
    return gather_elements(x, axis, index), index


def cummax(input: Tensor, axis: int) -> tuple[Tensor, Tensor]:
    return _running_extreme(_msc.max, input, axis)


def cummin(input: Tensor, axis: int) -> tuple[Tensor, Tensor]:
    value, index = _running_extreme(_msc.min, input, axis)
    return value, _msc.cast(index, int32._code)


def diff(x: Tensor, n: int = 1, axis: int = -1, prepend: Tensor | None = None, append: Tensor | None = None) -> Tensor:
    axis = axis_of(axis, x.ndim)
    x = _msc.concat([part for part in (prepend, x, append) if part is not None], axis)
    for _ in range(n):
        later, earlier = x[along(axis, slice(1, None))], x[along(axis, slice(None, -1))]
        x = later ^ earlier if x.dtype is bool_ else later - earlier
    return x


def trapz(y: Tensor, x: Tensor | None = None, *, dx: float = 1.0, dim: int = -1) -> Tensor:
    dim = axis_of(dim, y.ndim)
    if x is not None and x.ndim == 1:
        x = x.reshape((-1,) + (1,) * (y.ndim - dim - 1))
    width = dx if x is None else diff(x, 1, dim - y.ndim)
    return _msc.sum((y[along(dim, slice(1, None))] + y[along(dim, slice(None, -1))]) * width, dim) / 2


def vector_norm(
    x: Tensor, ord: float = 2, axis: Axes = None, keepdims: bool = False, *, dtype: Type | None = None
) -> Tensor:
    x = to_float(x) if dtype is None else x.astype(dtype)
    if x._code >= complex64._code:
        x = abs(x)
    if ord == 2:
        return safe_sqrt(_msc.sum(x * x, axis, keepdims))
    if ord == 0:
        return sum(x != 0, axis, keepdims, dtype=x.dtype)
    if ord == math.inf or ord == -math.inf:
        return (amax if ord > 0 else amin)(_msc.abs(x), axis, keepdims)
    if ord == 1:
        return _msc.sum(_msc.abs(x), axis, keepdims)
    total = _msc.sum(_msc.abs(x) ** ord, axis, keepdims)
    return select(total == 0, 0, select(total == 0, 1, total) ** (1 / ord)) if ord > 0 else total ** (1 / ord)


def reduce_sum(x: Tensor, axis: Axes = ()) -> Tensor:
    return _msc.sum(x, axis)


def histc(input: Tensor, bins: int = 100, min: float = 0.0, max: float = 0.0) -> Tensor:
    low, high = (amin(input), amax(input)) if min == max else (Tensor(min), Tensor(max))
    low, high = select(low == high, low - 1, low), select(low == high, high + 1, high)
    index = _msc.min(_msc.cast((input - low) * bins / (high - low), int64._code), bins - 1)
    inside = (input >= low) & (input <= high)
    return _msc.add_at(_msc.full(Tensor, bins, 0, input._code), select(inside, index, 0), inside)
