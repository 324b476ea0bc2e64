"""Reductions and running totals."""

import math
from typing import Any

import _msc
import numpy as np
from numpy._creation import asarray
from numpy._dtype import BOOL, FLOAT16, FLOAT32, FLOAT64, INT64, KINDS, UINT64, code_of
from numpy._shaping import axes_of, axis_of, key_at
from numpy._ufunc import deliver


def _axes(a: Any, axis: Any) -> Any:
    return None if axis is None or a.ndim == 0 else axes_of(axis, a.ndim)


def _widened(a: Any, dtype: Any) -> Any:
    """The terms of a sum or a product, in the dtype of the result."""
    a = asarray(a)
    kind = KINDS[a._code]
    code = code_of(dtype, a._code if kind in "fc" else UINT64 if kind == "u" else INT64)
    return a if code == a._code else _msc.array(np.ndarray, a, code)


def _masked(a: Any, where: Any, filler: Any) -> Any:
    return a if where is True else np.where(where, a, np.full_like(a, filler))


def sum(
    a: Any, axis: Any = None, dtype: Any = None, out: Any = None, keepdims: bool = False, initial: Any = None,
    where: Any = True,
) -> Any:  # fmt: skip
    a = _masked(_widened(a, dtype), where, 0)
    result = _msc.sum(a, _axes(a, axis), keepdims)
    return deliver(result if initial is None else result + a.dtype.type(initial), out)


def prod(
    a: Any, axis: Any = None, dtype: Any = None, out: Any = None, keepdims: bool = False, initial: Any = None,
    where: Any = True,
) -> Any:  # fmt: skip
    a = _masked(_widened(a, dtype), where, 1)
    result = _msc.prod(a, _axes(a, axis), keepdims)
    return deliver(result if initial is None else result * a.dtype.type(initial), out)


def _extreme(reduce: Any, a: Any, axis: Any, keepdims: bool, initial: Any, where: Any) -> Any:
    a = asarray(a)
    if initial is not None:
        widths = [(0, int(i in axes_of(axis, a.ndim))) for i in range(a.ndim)]
        a = np.pad(_masked(a, where, initial), widths, constant_values=initial)
    elif where is not True:
        raise ValueError("to use a where mask one has to specify 'initial'")
    return reduce(a, _axes(a, axis), keepdims)


def max(
    a: Any, axis: Any = None, out: Any = None, keepdims: bool = False, initial: Any = None, where: Any = True
) -> Any:
    return deliver(_extreme(_msc.reduce_max, a, axis, keepdims, initial, where), out)


def min(
    a: Any, axis: Any = None, out: Any = None, keepdims: bool = False, initial: Any = None, where: Any = True
) -> Any:
    return deliver(_extreme(_msc.reduce_min, a, axis, keepdims, initial, where), out)


def ptp(a: Any, axis: Any = None, out: Any = None, keepdims: bool = False) -> Any:
    return deliver(max(a, axis, keepdims=keepdims) - min(a, axis, keepdims=keepdims), out)


def all(a: Any, axis: Any = None, out: Any = None, keepdims: bool = False, *, where: Any = True) -> Any:
    a = _masked(_msc.array(np.ndarray, a, BOOL), where, True)
    return deliver(_msc.prod(a, _axes(a, axis), keepdims), out)


def any(a: Any, axis: Any = None, out: Any = None, keepdims: bool = False, *, where: Any = True) -> Any:
    a = _masked(_msc.array(np.ndarray, a, BOOL), where, False)
    return deliver(_msc.sum(a, _axes(a, axis), keepdims), out)


def argmax(a: Any, axis: int | None = None, out: Any = None, *, keepdims: bool = False) -> Any:
    return deliver(_msc.argmax(asarray(a), axis, keepdims), out)


def argmin(a: Any, axis: int | None = None, out: Any = None, *, keepdims: bool = False) -> Any:
    return deliver(_msc.argmin(asarray(a), axis, keepdims), out)


def count_nonzero(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    counts = sum(asarray(a, bool), axis, keepdims=keepdims)
    return int(counts) if axis is None and not keepdims else counts


def cumsum(a: Any, axis: int | None = None, dtype: Any = None, out: Any = None) -> Any:
    return deliver(_msc.cumsum(_widened(a, dtype), axis), out)


def cumprod(a: Any, axis: int | None = None, dtype: Any = None, out: Any = None) -> Any:
    return deliver(_msc.cumprod(_widened(a, dtype), axis), out)


def _count(a: Any, axis: Any, keepdims: bool, where: Any) -> Any:
    if where is not True:
        return sum(np.broadcast_to(where, a.shape), axis, keepdims=keepdims)
    return a.size if axis is None else math.prod([a.shape[i] for i in axes_of(axis, a.ndim)])


def mean(
    a: Any, axis: Any = None, dtype: Any = None, out: Any = None, keepdims: bool = False, *, where: Any = True
) -> Any:
    a = asarray(a)
    code = code_of(dtype, a._code if KINDS[a._code] in "fc" else FLOAT64)
    terms = _msc.array(np.ndarray, a, FLOAT32 if code == FLOAT16 else code)
    result = sum(terms, axis, keepdims=keepdims, where=where) / _count(a, axis, keepdims, where)
    return deliver(result if result._code == code else _msc.cast(result, code)[()], out)


def var(
    a: Any, axis: Any = None, dtype: Any = None, out: Any = None, ddof: int = 0, keepdims: bool = False, *,
    where: Any = True,
) -> Any:  # fmt: skip
    a = asarray(a)
    deviations = abs(a - mean(a, axis, dtype, keepdims=True, where=where))
    total = sum(deviations * deviations, axis, keepdims=keepdims, where=where)
    return deliver(_msc.cast(total / np.maximum(_count(a, axis, keepdims, where) - ddof, 0), total._code)[()], out)


def std(
    a: Any, axis: Any = None, dtype: Any = None, out: Any = None, ddof: int = 0, keepdims: bool = False, *,
    where: Any = True,
) -> Any:  # fmt: skip
    return deliver(_msc.sqrt(var(a, axis, dtype, None, ddof, keepdims, where=where)), out)


def diff(a: Any, n: int = 1, axis: int = -1, prepend: Any = None, append: Any = None) -> Any:
    a = asarray(a)
    if n < 0:
        raise ValueError(f"order must be non-negative but got {n}")
    axis = axis_of(axis, a.ndim)
    edge = a.shape[:axis] + (1,) + a.shape[axis + 1 :]
    parts = [part for part in (prepend, a, append) if part is not None]
    a = np.concatenate([part if np.ndim(part) else np.broadcast_to(part, edge) for part in parts], axis)
    for _ in range(n):
        later, earlier = a[key_at(axis, slice(1, None))], a[key_at(axis, slice(-1))]
        a = later != earlier if a._code == BOOL else later - earlier
    return a


def ediff1d(ary: Any) -> Any:
    return diff(np.ravel(ary))


def nansum(a: Any, axis: Any = None, dtype: Any = None, out: Any = None, keepdims: bool = False) -> Any:
    return sum(a, axis, dtype, out, keepdims, where=~np.isnan(a))


def nanprod(a: Any, axis: Any = None, dtype: Any = None, out: Any = None, keepdims: bool = False) -> Any:
    return prod(a, axis, dtype, out, keepdims, where=~np.isnan(a))


def nanmean(a: Any, axis: Any = None, dtype: Any = None, out: Any = None, keepdims: bool = False) -> Any:
    return mean(a, axis, dtype, out, keepdims, where=~np.isnan(a))


def nanvar(a: Any, axis: Any = None, dtype: Any = None, out: Any = None, ddof: int = 0, keepdims: bool = False) -> Any:
    return var(a, axis, dtype, out, ddof, keepdims, where=~np.isnan(a))


def nanstd(a: Any, axis: Any = None, dtype: Any = None, out: Any = None, ddof: int = 0, keepdims: bool = False) -> Any:
    return std(a, axis, dtype, out, ddof, keepdims, where=~np.isnan(a))


def _nan_as(a: Any, filler: float) -> Any:
    a = asarray(a)
    return _masked(a, a == a, filler) if KINDS[a._code] == "f" else a


def _nan_where_all_are(result: Any, a: Any, axis: Any, keepdims: bool) -> Any:
    undefined = all(np.isnan(a), axis, keepdims=keepdims)
    return _masked(result, ~undefined, math.nan)[()] if any(undefined) else result


def nanmax(a: Any, axis: Any = None, out: Any = None, keepdims: bool = False) -> Any:
    return deliver(_nan_where_all_are(max(_nan_as(a, -math.inf), axis, None, keepdims), a, axis, keepdims), out)


def nanmin(a: Any, axis: Any = None, out: Any = None, keepdims: bool = False) -> Any:
    return deliver(_nan_where_all_are(min(_nan_as(a, math.inf), axis, None, keepdims), a, axis, keepdims), out)


def nanargmax(a: Any, axis: int | None = None) -> Any:
    if any(all(np.isnan(a), axis)):
        raise ValueError("All-NaN slice encountered")
    return argmax(_nan_as(a, -math.inf), axis)


def nanargmin(a: Any, axis: int | None = None) -> Any:
    return nanargmax(np.negative(a), axis) if KINDS[asarray(a)._code] == "f" else argmin(a, axis)


def nancumsum(a: Any, axis: int | None = None, dtype: Any = None) -> Any:
    return cumsum(_nan_as(a, 0), axis, dtype)


def nancumprod(a: Any, axis: int | None = None, dtype: Any = None) -> Any:
    return cumprod(_nan_as(a, 1), axis, dtype)
