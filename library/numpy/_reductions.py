"""Reductions and running totals."""

import builtins
import math
from types import GeneratorType
from typing import Any

import _msc
from _array import reductions, scans
from _array.axes import axes_of, count_along
from _array.dtypes import COMPLEX64, FLOAT16, FLOAT64, INT64, UINT8, UINT64
from _array.elementwise import isnan
from _array.precision import rounded
from _array.reductions import masked
from numpy._creation import asarray
from numpy._dtype import code_of
from numpy._errors import warn
from numpy._joining import concatenate
from numpy._memory import ravel
from numpy._ndarray import store_out, unboxed


def _axes(a: Any, axis: Any) -> Any:
    return None if axis is None or a.ndim == 0 else axes_of(axis, a.ndim)


def _mask(a: Any, where: Any) -> Any:
    return None if where is True else _msc.broadcast(asarray(where, bool), a.shape)


def _terms(a: Any, dtype: Any) -> Any:
    """Of a sum or a product, in the dtype of the result."""
    a = asarray(a)
    return rounded(a, code_of(dtype, a._code if a._code >= FLOAT16 else UINT64 if a._code >= UINT8 else INT64))


def sum(
    a: Any, axis: Any = None, dtype: Any = None, out: Any = None, keepdims: bool = False, initial: Any = None,
    where: Any = True,
) -> Any:  # fmt: skip
    if isinstance(a, GeneratorType):
        return store_out(unboxed(asarray(builtins.sum(a))), out)
    a = _terms(a, dtype)
    result = _msc.sum(a if where is True else masked(a, _mask(a, where), 0), _axes(a, axis), keepdims)
    return store_out(result if initial is None else result + a.dtype.type(initial), out)


def prod(
    a: Any, axis: Any = None, dtype: Any = None, out: Any = None, keepdims: bool = False, initial: Any = None,
    where: Any = True,
) -> Any:  # fmt: skip
    a = _terms(a, dtype)
    result = _msc.prod(masked(a, _mask(a, where), 1), _axes(a, axis), keepdims)
    return store_out(result if initial is None else result * a.dtype.type(initial), out)


def max(
    a: Any, axis: Any = None, out: Any = None, keepdims: bool = False, initial: Any = None, where: Any = True
) -> Any:
    a = asarray(a)
    return store_out(reductions.extreme(a, _axes(a, axis), keepdims, initial, _mask(a, where), True), out)


def min(
    a: Any, axis: Any = None, out: Any = None, keepdims: bool = False, initial: Any = None, where: Any = True
) -> Any:
    a = asarray(a)
    return store_out(reductions.extreme(a, _axes(a, axis), keepdims, initial, _mask(a, where), False), out)


def ptp(a: Any, axis: Any = None, out: Any = None, keepdims: bool = False) -> Any:
    return store_out(max(a, axis, keepdims=keepdims) - min(a, axis, keepdims=keepdims), out)


def all(a: Any, axis: Any = None, out: Any = None, keepdims: bool = False, *, where: Any = True) -> Any:
    a = asarray(a)
    return store_out(reductions.all(masked(a, _mask(a, where), True), _axes(a, axis), keepdims), out)


def any(a: Any, axis: Any = None, out: Any = None, keepdims: bool = False, *, where: Any = True) -> Any:
    a = asarray(a)
    return store_out(reductions.any(masked(a, _mask(a, where), False), _axes(a, axis), keepdims), out)


def argmax(a: Any, axis: int | None = None, out: Any = None, *, keepdims: bool = False) -> Any:
    return store_out(_msc.argmax(asarray(a), axis, keepdims), out)


def argmin(a: Any, axis: int | None = None, out: Any = None, *, keepdims: bool = False) -> Any:
    return store_out(_msc.argmin(asarray(a), axis, keepdims), out)


def count_nonzero(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    a = asarray(a)
    counts = reductions.count_nonzero(a, _axes(a, axis), keepdims)
    return int(counts) if axis is None and not keepdims else counts


def cumsum(a: Any, axis: int | None = None, dtype: Any = None, out: Any = None) -> Any:
    return store_out(_msc.cumsum(_terms(a, dtype), axis), out)


def cumprod(a: Any, axis: int | None = None, dtype: Any = None, out: Any = None) -> Any:
    return store_out(_msc.cumprod(_terms(a, dtype), axis), out)


def _samples(a: Any, dtype: Any) -> Any:
    """Of a mean, in the dtype of the result."""
    a = asarray(a)
    return rounded(a, code_of(dtype, a._code if a._code >= FLOAT16 else FLOAT64))


def mean(
    a: Any, axis: Any = None, dtype: Any = None, out: Any = None, keepdims: bool = False, *, where: Any = True
) -> Any:
    a = _samples(a, dtype)
    if not _msc.staging() and a.size == 0 and count_along(a, axis) == 0:
        warn("Mean of empty slice.")
    return store_out(unboxed(reductions.mean(a, _axes(a, axis), keepdims, _mask(a, where))), out)


def _spread(measure: Any, a: Any, axis: Any, dtype: Any, ddof: int, keepdims: bool, where: Any) -> Any:
    a = asarray(a)
    code = code_of(dtype, a._code if a._code >= FLOAT16 else FLOAT64)
    samples = a if a._code >= code else _msc.cast(a, code)
    if not _msc.staging() and count_along(a, axis) <= ddof:
        warn("Degrees of freedom <= 0 for slice")
    result = measure(_samples(samples, None), _axes(a, axis), ddof, keepdims, _mask(a, where))
    return unboxed(result if dtype is None and code >= COMPLEX64 else rounded(result, code))


def var(
    a: Any, axis: Any = None, dtype: Any = None, out: Any = None, ddof: int = 0, keepdims: bool = False, *,
    where: Any = True,
) -> Any:  # fmt: skip
    return store_out(_spread(reductions.var, a, axis, dtype, ddof, keepdims, where), out)


def std(
    a: Any, axis: Any = None, dtype: Any = None, out: Any = None, ddof: int = 0, keepdims: bool = False, *,
    where: Any = True,
) -> Any:  # fmt: skip
    return store_out(_spread(reductions.std, a, axis, dtype, ddof, keepdims, where), out)


def diff(a: Any, n: int = 1, axis: int = -1, prepend: Any = None, append: Any = None) -> Any:
    ends = [None if end is None or n == 0 else asarray(end) for end in (prepend, append)]
    return scans.diff(asarray(a), n, axis, *ends)


def ediff1d(ary: Any, to_end: Any = None, to_begin: Any = None) -> Any:
    steps = diff(ravel(ary))
    return concatenate([ravel(asarray(x, steps.dtype)) for x in (to_begin, steps, to_end) if x is not None])


def nansum(
    a: Any, axis: Any = None, dtype: Any = None, out: Any = None, keepdims: bool = False, initial: Any = None,
    where: Any = True,
) -> Any:  # fmt: skip
    return sum(_nan_as(a, 0), axis, dtype, out, keepdims, initial, where)


def nanprod(
    a: Any, axis: Any = None, dtype: Any = None, out: Any = None, keepdims: bool = False, initial: Any = None,
    where: Any = True,
) -> Any:  # fmt: skip
    return prod(_nan_as(a, 1), axis, dtype, out, keepdims, initial, where)


def _counted(a: Any, where: Any) -> Any:
    is_number = ~isnan(asarray(a))
    return is_number if where is True else is_number & _mask(is_number, where)


def nanmean(
    a: Any, axis: Any = None, dtype: Any = None, out: Any = None, keepdims: bool = False, *, where: Any = True
) -> Any:
    counted = _counted(a, where)
    if not _msc.staging() and not all(any(counted, axis)):
        warn("Mean of empty slice")
    return mean(a, axis, dtype, out, keepdims, where=counted)


def _nan_spread(measure: Any, a: Any, axis: Any, dtype: Any, ddof: int, keepdims: bool, where: Any) -> Any:
    counted = _counted(a, where)
    result = _spread(measure, a, axis, dtype, ddof, keepdims, counted)
    return unboxed(masked(result, sum(counted, axis, keepdims=keepdims) > ddof, math.nan))


def nanvar(
    a: Any, axis: Any = None, dtype: Any = None, out: Any = None, ddof: int = 0, keepdims: bool = False, *,
    where: Any = True,
) -> Any:  # fmt: skip
    return store_out(_nan_spread(reductions.var, a, axis, dtype, ddof, keepdims, where), out)


def nanstd(
    a: Any, axis: Any = None, dtype: Any = None, out: Any = None, ddof: int = 0, keepdims: bool = False, *,
    where: Any = True,
) -> Any:  # fmt: skip
    return store_out(_nan_spread(reductions.std, a, axis, dtype, ddof, keepdims, where), out)


def _nan_as(a: Any, filler: float) -> Any:
    a = asarray(a)
    return masked(a, a == a, filler) if a._code >= FLOAT16 else a


def _nan_extreme(a: Any, axis: Any, keepdims: bool, initial: Any, where: Any, largest: bool) -> Any:
    if initial is not None or where is not True:
        return reductions.extreme(a, _axes(a, axis), keepdims, initial, _counted(a, where), largest)
    result = unboxed(reductions.nan_extreme(a, _axes(a, axis), keepdims, largest))
    if not _msc.staging() and any(isnan(result)):
        warn("All-NaN slice encountered")
    return result


def nanmax(
    a: Any, axis: Any = None, out: Any = None, keepdims: bool = False, initial: Any = None, where: Any = True
) -> Any:
    return store_out(_nan_extreme(asarray(a), axis, keepdims, initial, where, True), out)


def nanmin(
    a: Any, axis: Any = None, out: Any = None, keepdims: bool = False, initial: Any = None, where: Any = True
) -> Any:
    return store_out(_nan_extreme(asarray(a), axis, keepdims, initial, where, False), out)


def _is_extreme(a: Any, axis: int | None, largest: bool) -> Any:
    best = reductions.nan_extreme(a, _axes(a, axis), True, largest)
    _msc.require(~any(isnan(best)), "ValueError", "All-NaN slice encountered")
    return a == best


def nanargmax(a: Any, axis: int | None = None, out: Any = None, *, keepdims: bool = False) -> Any:
    return argmax(_is_extreme(asarray(a), axis, True), axis, out, keepdims=keepdims)


def nanargmin(a: Any, axis: int | None = None, out: Any = None, *, keepdims: bool = False) -> Any:
    return argmax(_is_extreme(asarray(a), axis, False), axis, out, keepdims=keepdims)


def nancumsum(a: Any, axis: int | None = None, dtype: Any = None, out: Any = None) -> Any:
    return cumsum(_nan_as(a, 0), axis, dtype, out)


def nancumprod(a: Any, axis: int | None = None, dtype: Any = None, out: Any = None) -> Any:
    return cumprod(_nan_as(a, 1), axis, dtype, out)
