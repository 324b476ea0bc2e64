"""Making arrays."""

import math
from collections.abc import Callable, Iterable
from typing import Any

import _msc
import numpy as np
from numpy._dtype import FLOAT64, INT64, KINDS, SIZES, code_of
from numpy._ndarray import ndarray


def array(
    object: Any, dtype: Any = None, *, copy: bool = True, order: Any = "K", subok: bool = False, ndmin: int = 0
) -> Any:
    try:
        result = (
            _msc.array(ndarray, object, None if dtype is None else code_of(dtype)) if copy else asarray(object, dtype)
        )
    except (TypeError, NotImplementedError):
        from numpy import _items

        kind = _items.kind_of(dtype)
        if kind is None and not isinstance(object, _items.ItemArray) and not _items.holds_text(object):
            raise
        items = _items.item_array(object, kind)
        return items if kind or dtype is None else items.astype(dtype)
    return _msc.reshape(result, (1,) * (ndmin - result.ndim) + result.shape) if ndmin > result.ndim else result


def asarray(a: Any, dtype: Any = None, order: Any = None) -> Any:
    if dtype is None and type(a) is ndarray:
        return a
    if not isinstance(a, _msc.Array) or isinstance(a, np.generic):
        return array(a, dtype)
    if code_of(dtype, a._code) != a._code:
        return array(a, dtype)
    return a if type(a) is ndarray else _msc.alias(ndarray, a)


def asarray_chkfinite(a: Any, dtype: Any = None) -> Any:
    if not np.all(np.isfinite(asarray(a, dtype))):
        raise ValueError("array must not contain infs or NaNs")
    return asarray(a, dtype)


def ascontiguousarray(a: Any, dtype: Any = None) -> Any:
    return np.atleast_1d(asarray(a, dtype))


def asfarray(a: Any, dtype: Any = None) -> Any:
    return asarray(a, dtype if KINDS[code_of(dtype)] in "fc" else float)


def as_inexact(a: Any) -> Any:
    """An array in which bools and integers have become float64."""
    a = asarray(a)
    return a if KINDS[a._code] in "fc" else array(a, float)


def copy(a: Any, order: Any = "K") -> Any:
    return array(a)


def full(shape: Any, fill_value: Any, dtype: Any = None, order: Any = "C") -> Any:
    value = array(fill_value, dtype)
    return _msc.full(ndarray, shape, value, value._code)


def zeros(shape: Any, dtype: Any = None, order: Any = "C") -> Any:
    return _msc.full(ndarray, shape, 0, code_of(dtype))


def ones(shape: Any, dtype: Any = None, order: Any = "C") -> Any:
    return _msc.full(ndarray, shape, 1, code_of(dtype))


def full_like(
    a: Any, fill_value: Any, dtype: Any = None, order: Any = "K", subok: bool = True, shape: Any = None
) -> Any:
    a = asarray(a)
    return _msc.full(ndarray, a.shape if shape is None else shape, fill_value, code_of(dtype, a._code))


def zeros_like(a: Any, dtype: Any = None, order: Any = "K", subok: bool = True, shape: Any = None) -> Any:
    return full_like(a, 0, dtype, shape=shape)


def ones_like(a: Any, dtype: Any = None, order: Any = "K", subok: bool = True, shape: Any = None) -> Any:
    return full_like(a, 1, dtype, shape=shape)


def arange(start: Any = None, stop: Any = None, step: Any = None, dtype: Any = None) -> Any:
    if stop is None:
        start, stop = None, start
    start, stop, step = [
        _msc.item(bound) if isinstance(bound, _msc.Array) else bound
        for bound in (0 if start is None else start, stop, 1 if step is None else step)
    ]
    is_whole = isinstance(start, int) and isinstance(stop, int) and isinstance(step, int)
    count = -((start - stop) // step) if is_whole else math.ceil((stop - start) / step)
    code = code_of(dtype, INT64 if is_whole else FLOAT64)
    positions = _msc.cast(_msc.iota(ndarray, max(count, 0)), code)
    if start == 0 and step == 1:
        return positions
    # The step that is used is the difference of the first two elements, in the result's dtype.
    first_two = _msc.array(ndarray, [start, start + step], code)
    return first_two[:1] + positions * (first_two[1:] - first_two[:1])


def linspace(
    start: Any, stop: Any, num: int = 50, endpoint: bool = True, retstep: bool = False, dtype: Any = None, axis: int = 0
) -> Any:
    if num < 0:
        raise ValueError(f"Number of samples, {num}, must be non-negative.")
    start, stop = asarray(start) * 1.0, asarray(stop) * 1.0
    span = stop - start
    steps = num - 1 if endpoint else num
    step = span / steps if steps > 0 else math.nan
    positions = arange(num.__index__(), dtype=span.dtype).reshape((num,) + (1,) * span.ndim)
    result = positions * (step if steps > 0 else span) + start
    if endpoint and num > 1:
        result[-1] = stop
    if axis != 0:
        result = np.moveaxis(result, 0, axis)
    if dtype is not None:
        result = (np.floor(result) if KINDS[code_of(dtype)] in "iu" else result).astype(dtype)
    return (result, step) if retstep else result


def logspace(
    start: Any, stop: Any, num: int = 50, endpoint: bool = True, base: Any = 10.0, dtype: Any = None, axis: int = 0
) -> Any:
    return asarray(np.power(base, linspace(start, stop, num, endpoint, axis=axis)), dtype)


def geomspace(start: Any, stop: Any, num: int = 50, endpoint: bool = True, dtype: Any = None) -> Any:
    if np.any(np.equal(start, 0)) or np.any(np.equal(stop, 0)):
        raise ValueError("Geometric sequence cannot include zero")
    sign = np.sign(start)
    result = sign * logspace(np.log10(sign * start), np.log10(sign * stop), num, endpoint)
    result[:1] = start
    if endpoint and num > 1:
        result[-1] = stop
    return asarray(result, dtype)


def _diagonal_numbers(rows: int, columns: int | None) -> Any:
    """Which diagonal each element of a matrix is on."""
    return arange(rows if columns is None else columns) - arange(rows)[:, None]


def eye(N: int, M: int | None = None, k: int = 0, dtype: Any = None) -> Any:
    return _msc.cast(_diagonal_numbers(N, M) == k, code_of(dtype))


def identity(n: int, dtype: Any = None) -> Any:
    return eye(n, dtype=dtype)


def tri(N: int, M: int | None = None, k: int = 0, dtype: Any = None) -> Any:
    return _msc.cast(_diagonal_numbers(N, M) <= k, code_of(dtype))


def tril(m: Any, k: int = 0) -> Any:
    m = asarray(m)
    return np.where(tri(m.shape[-2:][0], m.shape[-1], k, bool), m, zeros(1, m.dtype))


def triu(m: Any, k: int = 0) -> Any:
    m = asarray(m)
    return np.where(tri(m.shape[-2:][0], m.shape[-1], k - 1, bool), zeros(1, m.dtype), m)


def diag(v: Any, k: int = 0) -> Any:
    v = asarray(v)
    if v.ndim == 2:
        return np.diagonal(v, k)
    if v.ndim != 1:
        raise ValueError("Input must be 1- or 2-d.")
    result = zeros((len(v) + abs(k),) * 2, v.dtype)
    positions = arange(len(v))
    result[positions + max(-k, 0), positions + max(k, 0)] = v
    return result


def diagflat(v: Any, k: int = 0) -> Any:
    return diag(np.ravel(v), k)


def vander(x: Any, N: int | None = None, increasing: bool = False) -> Any:
    x = asarray(x)
    factors = np.repeat(x[:, None].astype(np.promote_types(x.dtype, int)), len(x) if N is None else N, axis=1)
    factors[:, :1] = 1
    powers = np.cumprod(factors, axis=1)
    return powers if increasing else powers[:, ::-1].copy()


def meshgrid(*xi: Any, copy: bool = True, sparse: bool = False, indexing: str = "xy") -> list[Any]:
    if indexing not in ("xy", "ij"):
        raise ValueError("Valid values for `indexing` are 'xy' and 'ij'.")
    axes = list(range(len(xi)))
    if indexing == "xy" and len(xi) > 1:
        axes[:2] = [1, 0]
    grids = [array(x).reshape([-1 if i == axis else 1 for i in range(len(xi))]) for x, axis in zip(xi, axes)]
    return grids if sparse else np.broadcast_arrays(*grids)


def indices(dimensions: Any, dtype: Any = int, sparse: bool = False) -> Any:
    grids = meshgrid(*[arange(extent, dtype=dtype) for extent in dimensions], sparse=sparse, indexing="ij")
    return tuple(grids) if sparse else array(grids, dtype)


def fromfunction(function: Callable[..., Any], shape: Any, *, dtype: Any = float, **options: Any) -> Any:
    return function(*indices(shape, dtype), **options)


def fromiter(iter: Iterable[Any], dtype: Any, count: int = -1) -> Any:
    items = list(iter) if count < 0 else [item for _, item in zip(range(count), iter)]
    if len(items) < count:
        raise ValueError(f"iterator too short: Expected {count} but iterator had only {len(items)} items.")
    return array(items, dtype)


def frombuffer(buffer: Any, dtype: Any = None, count: int = -1, offset: int = 0) -> Any:
    is_big_endian = isinstance(dtype, str) and dtype.startswith(">")
    code = code_of(dtype[1:] if is_big_endian else dtype)
    data = (_msc.to_bytes(buffer) if isinstance(buffer, _msc.Array) else bytes(buffer))[offset:]
    if count * SIZES[code] > len(data):
        raise ValueError("buffer is smaller than requested size")
    result = _msc.from_bytes(ndarray, data if count < 0 else data[: count * SIZES[code]], code, -1)
    return result.byteswap() if is_big_endian else result
