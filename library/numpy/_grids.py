"""Evenly spaced points, grids, and matrices that are made by their diagonals."""

import math
from collections.abc import Callable
from typing import Any

import _msc
from _array import creation
from _array.manipulation import broadcast_arrays, moveaxis, ravel
from numpy import _memory, _reductions
from numpy._creation import arange, array, asarray, ones_like
from numpy._dtype import KINDS, code_of
from numpy._elementwise import equal, floor, log10, power
from numpy._memory import diagonal
from numpy._ndarray import ndarray
from numpy._shaping import ndim
from numpy._type_info import promote_types


def linspace(
    start: Any, stop: Any, num: int = 50, endpoint: bool = True, retstep: bool = False, dtype: Any = None, axis: int = 0
) -> Any:
    start, stop = asarray(start) * 1.0, asarray(stop) * 1.0
    result = creation.linspace(start, stop, num.__index__(), bool(endpoint))
    if axis != 0:
        result = moveaxis(result, 0, axis)
    if dtype is not None:
        result = (floor(result) if KINDS[code_of(dtype)] in "iu" else result).astype(dtype)
    steps = num - 1 if endpoint else num
    return (result, (stop - start) / steps if steps > 0 else math.nan) if retstep else result


def logspace(
    start: Any, stop: Any, num: int = 50, endpoint: bool = True, base: Any = 10.0, dtype: Any = None, axis: int = 0
) -> Any:
    if ndim(base):
        start, stop, base = _memory.broadcast_arrays(start, stop, base)
    return asarray(moveaxis(power(base, linspace(start, stop, num, endpoint)), 0, axis), dtype)


def geomspace(start: Any, stop: Any, num: int = 50, endpoint: bool = True, dtype: Any = None, axis: int = 0) -> Any:
    if _reductions.any(equal(start, 0)) or _reductions.any(equal(stop, 0)):
        raise ValueError("Geometric sequence cannot include zero")
    start, stop = asarray(start) * 1.0, asarray(stop) * 1.0
    # Ends on the negative axis, or on the imaginary one, are first turned onto the positive one.
    turn = _msc.select((start.real < 0) & (stop.real < 0), -1, ones_like(start + stop))
    if turn.dtype.kind == "c":
        turn = _msc.select((start.real == 0) & (stop.real == 0), 1j * _msc.sign(start.imag), turn)
    result = turn * logspace(log10(start / turn), log10(stop / turn), num, endpoint)
    result[:1] = start
    if endpoint and num > 1:
        result[-1] = stop
    return asarray(moveaxis(result, 0, axis), dtype)


def eye(N: int, M: int | None = None, k: int = 0, dtype: Any = None, order: Any = "C") -> Any:
    matrix = creation.eye(ndarray, N, M, k, code_of(dtype))
    return matrix if order == "C" else asarray(matrix, order=order)


def identity(n: int, dtype: Any = None) -> Any:
    return eye(n, dtype=dtype)


def tri(N: int, M: int | None = None, k: int = 0, dtype: Any = None) -> Any:
    return _msc.cast(creation.diagonal_numbers(ndarray, N, M) <= k, code_of(dtype))


def _as_matrices(m: Any) -> Any:
    """A vector stands for each row of a square matrix."""
    m = asarray(m)
    return _msc.broadcast(m, m.shape * 2) if m.ndim == 1 else m


def tril(m: Any, k: int = 0) -> Any:
    return creation.tril(_as_matrices(m), k)


def triu(m: Any, k: int = 0) -> Any:
    return creation.triu(_as_matrices(m), k)


def diag(v: Any, k: int = 0) -> Any:
    v = asarray(v)
    if v.ndim not in (1, 2):
        raise ValueError("Input must be 1- or 2-d.")
    return diagonal(v, k) if v.ndim == 2 else creation.diag_embed(v, k)


def diagflat(v: Any, k: int = 0) -> Any:
    return creation.diag_embed(ravel(asarray(v)), k)


def vander(x: Any, N: int | None = None, increasing: bool = False) -> Any:
    x = asarray(x)
    if x.ndim != 1:
        raise ValueError("x must be a one-dimensional array or sequence.")
    powers = creation.vander(asarray(x, promote_types(x.dtype, int)), N)
    return powers if increasing else powers[:, ::-1].copy()


def meshgrid(*xi: Any, copy: bool = True, sparse: bool = False, indexing: str = "xy") -> list[Any]:
    grids = creation.meshgrid([array(x, copy=copy) for x in xi], indexing)
    return grids if sparse else broadcast_arrays(*grids) if copy else _memory.broadcast_arrays(*grids)


def indices(dimensions: Any, dtype: Any = int, sparse: bool = False) -> Any:
    grids = meshgrid(*[arange(extent, dtype=dtype) for extent in dimensions], sparse=sparse, indexing="ij")
    return tuple(grids) if sparse else array(grids, dtype)


def fromfunction(function: Callable[..., Any], shape: Any, *, dtype: Any = float, **options: Any) -> Any:
    return function(*indices(shape, dtype), **options)
