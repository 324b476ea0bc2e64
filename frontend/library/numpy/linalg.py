"""Linear algebra. It computes in float64, and gives float32 for float32."""

import math
from collections import namedtuple
from typing import Any

import _linalg
import _numeric
import numpy as np
from numpy._creation import as_inexact, asarray
from numpy._shaping import axes_of


class LinAlgError(ValueError):
    pass


_RESULTS: dict[str, Any] = {}


def _result(name: str, **fields: Any) -> Any:
    if name not in _RESULTS:
        _RESULTS[name] = namedtuple(name, list(fields))  # type: ignore[misc]
    return _RESULTS[name](*fields.values())


def _matrices(a: Any, square: bool = False) -> Any:
    a = as_inexact(a)
    if a.ndim < 2:
        raise LinAlgError(f"{a.ndim}-dimensional array given. Array must be at least two-dimensional")
    if square and a.shape[-1] != a.shape[-2]:
        raise LinAlgError("Last 2 dimensions of the array must be square")
    if a.itemsize == 2:
        raise TypeError(f"array type {a.dtype} is unsupported in linalg")
    return a


def solve(a: Any, b: Any) -> Any:
    a, b = _matrices(a, square=True), as_inexact(b)
    are_vectors = b.ndim == a.ndim - 1
    result = _linalg.solve(a, b[..., None] if are_vectors else _matrices(b))
    if not _linalg.is_finite(result) and np.any(det(a) == 0):
        raise LinAlgError("Singular matrix")
    return result[..., 0] if are_vectors else result


def inv(a: Any) -> Any:
    a = _matrices(a, square=True)
    return solve(a, np.broadcast_to(_linalg.identity(a, a.shape[-1]), a.shape))


def det(a: Any) -> Any:
    return _linalg.det(_matrices(a, square=True))[()]


def slogdet(a: Any) -> Any:
    sign, logarithm = _linalg.slogdet(_matrices(a, square=True))
    return _result("SlogdetResult", sign=sign[()], logabsdet=logarithm[()])


def cholesky(a: Any) -> Any:
    result = _linalg.cholesky(_matrices(a, square=True))
    if np.any(result != result):
        raise LinAlgError("Matrix is not positive definite")
    return result


def qr(a: Any, mode: str = "reduced") -> Any:
    if mode not in ("reduced", "complete", "r"):
        raise ValueError(f"Unrecognized mode {mode!r}")
    a = _matrices(a)
    q, r = [x.astype(a.dtype) for x in _linalg.qr(asarray(a, np.promote_types(a.dtype, float)), mode == "complete")]
    return r if mode == "r" else _result("QRResult", Q=q, R=r)


def eigh(a: Any, UPLO: str = "L") -> Any:
    if UPLO.upper() not in ("L", "U"):
        raise ValueError("UPLO argument must be 'L' or 'U'")
    a = _matrices(a, square=True)
    values, vectors = _linalg.eigh(a if UPLO.upper() == "L" else _linalg.adjoint(a))
    return _result("EighResult", eigenvalues=values, eigenvectors=vectors)


def eigvalsh(a: Any, UPLO: str = "L") -> Any:
    return eigh(a, UPLO)[0]


def eig(a: Any) -> Any:
    a = _matrices(a, square=True)
    if not _linalg.is_finite(a):
        raise LinAlgError("Array must not contain infs or NaNs")
    if a.dtype.kind == "c":
        raise NotImplementedError("msc has 'eig' for real matrices, and 'eigh' for Hermitian ones")
    systems = [_numeric.eigensystem(a[key]) for key in np.ndindex(a.shape[:-2])]
    system = np.array(systems, a.dtype).reshape(*a.shape[:-2], 2 + a.shape[-1], a.shape[-1])
    values, turns, vectors = system[..., 0, :], system[..., 1:2, :], system[..., 2:, :]
    if np.any(turns):
        real = np.where(turns < 0, np.roll(vectors, 1, -1), vectors)
        imaginary = np.where(turns < 0, -vectors, np.where(turns > 0, np.roll(vectors, -1, -1), 0))
        values, vectors = values + turns[..., 0, :] * 1j, real + imaginary * 1j
    return _result("EigResult", eigenvalues=values, eigenvectors=vectors)


def eigvals(a: Any) -> Any:
    return eig(a)[0]


def svd(a: Any, full_matrices: bool = True, compute_uv: bool = True, hermitian: bool = False) -> Any:
    u, values, v = _linalg.svd(_matrices(a), full_matrices and compute_uv)
    if np.any(values != values):
        raise LinAlgError("SVD did not converge")
    return _result("SVDResult", U=u, S=values, Vh=np.conjugate(_linalg.transposed(v))) if compute_uv else values


def pinv(a: Any, rcond: Any = 1e-15, hermitian: bool = False) -> Any:
    u, values, vh = svd(a, full_matrices=False)
    reciprocals = np.where(values > values[..., :1] * asarray(rcond, values.dtype)[..., None], 1 / values, 0)
    return np.conjugate(_linalg.transposed(u @ (reciprocals[..., None] * vh)))


def matrix_rank(A: Any, tol: Any = None, hermitian: bool = False) -> Any:
    if np.ndim(A) < 2:
        return int(np.any(A))
    values = svd(A, compute_uv=False)
    limit = (
        values[..., :1] * max(np.shape(A)[-2:]) * np.finfo(values.dtype).eps if tol is None else np.expand_dims(tol, -1)
    )
    return np.sum(values > limit, -1)


def lstsq(a: Any, b: Any, rcond: Any = -1) -> tuple[Any, Any, Any, Any]:
    a, b = _matrices(a), as_inexact(b)
    if a.ndim != 2 or b.ndim not in (1, 2) or len(a) != len(b):
        raise LinAlgError("Incompatible dimensions")
    dtype = np.promote_types(a.dtype, b.dtype)
    a = asarray(a, np.promote_types(dtype, float))
    cutoff = np.finfo(float).eps * max(a.shape) if rcond is None else rcond if rcond >= 0 else np.finfo(float).epsneg
    u, values, vh = svd(a, full_matrices=False)
    rank = np.count_nonzero(values > values[:1] * cutoff)
    x = np.conjugate(vh[:rank].T) @ ((np.conjugate(u[:, :rank].T) @ b).T / values[:rank]).T
    residuals = np.atleast_1d(np.sum(abs(b - a @ x) ** 2, 0)) if rank == a.shape[1] < len(a) else np.zeros(0)
    real = np.finfo(dtype).dtype
    return x.astype(dtype), residuals.astype(real), np.int32(rank), values.astype(real)


def matrix_power(a: Any, n: int) -> Any:
    _matrices(a, square=True)
    return _linalg.matrix_power(inv(a) if n < 0 else asarray(a), abs(n.__index__()))


def multi_dot(arrays: Any) -> Any:
    if len(arrays) < 2:
        raise ValueError("Expecting at least two arrays.")
    result = arrays[0]
    for factor in arrays[1:]:
        result = np.dot(result, factor)
    return result


def _vector_norm(sizes: Any, ord: Any, axis: int) -> Any:
    if isinstance(ord, str):
        raise ValueError(f"Invalid norm order {ord!r} for vectors")
    if ord in (math.inf, -math.inf):
        return np.max(sizes, axis) if ord > 0 else np.min(sizes, axis)
    if ord in (0, 1):
        return np.sum(sizes != 0 if ord == 0 else sizes, axis, sizes.dtype)
    return (np.sum(sizes**ord, axis) ** (1 / ord)).astype(sizes.dtype)


def _matrix_norm(x: Any, ord: Any) -> Any:
    if ord in (2, -2, "nuc"):
        values = svd(x, compute_uv=False)
        return np.sum(values, -1) if ord == "nuc" else values[..., 0 if ord > 0 else -1][()]
    if ord not in (1, -1, math.inf, -math.inf):
        raise ValueError("Invalid norm order for matrices.")
    totals = np.sum(abs(x), -2 if abs(ord) == 1 else -1)
    return np.max(totals, -1) if ord > 0 else np.min(totals, -1)


def norm(x: Any, ord: Any = None, axis: Any = None, keepdims: bool = False) -> Any:
    x = as_inexact(x)
    axes = axes_of(axis, x.ndim)
    if ord is None or ord in ((2,) if len(axes) == 1 else ("fro", "f") if len(axes) == 2 else ()):
        result = np.sqrt(np.sum(np.square(abs(x)), axes))
    elif len(axes) == 1:
        result = _vector_norm(abs(x), ord, axes[0])
    elif len(axes) == 2:
        result = _matrix_norm(np.moveaxis(x, axes, (-2, -1)), ord)
    else:
        raise ValueError("Improper number of dimensions to norm.")
    return np.expand_dims(result, axes) if keepdims else result


def cond(x: Any, p: Any = None) -> Any:
    if p in (None, 2, -2):
        return norm(x, p or 2, (-2, -1)) / norm(x, -(p or 2), (-2, -1))
    x = _matrices(x, square=True)
    result = norm(x, p, (-2, -1)) * norm(_linalg.inverse(x), p, (-2, -1))
    return np.where(np.isnan(result) & np.all(x == x, (-2, -1)), math.inf, result)[()]
