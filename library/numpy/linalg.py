"""Linear algebra. It computes in float64, and gives float32 for float32."""

from collections import namedtuple
from typing import Any

import _msc
from _array import linalg
from _array.axes import axes_of, product
from _array.creation import identity, tril
from _array.manipulation import matrix_transpose, moveaxis
from numpy import _reductions
from numpy._creation import as_inexact, asarray, zeros
from numpy._elementwise import conjugate
from numpy._memory import broadcast_to
from numpy._products import dot
from numpy._scalars import int32
from numpy._shaping import expand_dims, ndim, shape
from numpy._type_info import finfo, promote_types


class LinAlgError(ValueError):
    pass


EigResult = namedtuple("EigResult", ["eigenvalues", "eigenvectors"])
EighResult = namedtuple("EighResult", ["eigenvalues", "eigenvectors"])
QRResult = namedtuple("QRResult", ["Q", "R"])
SlogdetResult = namedtuple("SlogdetResult", ["sign", "logabsdet"])
SVDResult = namedtuple("SVDResult", ["U", "S", "Vh"])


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
    result = linalg.solve(a, b[..., None] if are_vectors else _matrices(b))
    if not linalg.is_finite(result) and _reductions.any(slogdet(a)[0] == 0):
        raise LinAlgError("Singular matrix")
    return result[..., 0] if are_vectors else result


def tensorsolve(a: Any, b: Any, axes: Any = None) -> Any:
    a, b = asarray(a), asarray(b)
    if axes is not None:
        a = moveaxis(a, axes, range(-len(axes), 0))
    unknowns = a.shape[b.ndim :]
    order = product(unknowns)
    if a.size != order * order:
        raise LinAlgError("Input arrays must satisfy the requirement prod(a.shape[b.ndim:]) == prod(a.shape[:b.ndim])")
    return solve(a.reshape(order, order), b.ravel()).reshape(unknowns)


def tensorinv(a: Any, ind: int = 2) -> Any:
    if ind <= 0:
        raise ValueError("Invalid ind argument.")
    a = asarray(a)
    return inv(a.reshape(product(a.shape[ind:]), -1)).reshape(a.shape[ind:] + a.shape[:ind])


def inv(a: Any) -> Any:
    a = _matrices(a, square=True)
    return solve(a, broadcast_to(identity(a, a.shape[-1]), a.shape))


def det(a: Any) -> Any:
    return linalg.det(_matrices(a, square=True))[()]


def slogdet(a: Any) -> Any:
    sign, logarithm = linalg.slogdet(_matrices(a, square=True))
    return SlogdetResult(sign=sign[()], logabsdet=logarithm[()])


def cholesky(a: Any) -> Any:
    a = linalg.as_hermitian(_matrices(a, square=True))
    result = linalg.cholesky(a)
    corner = result[..., -1:, -1:]
    if _reductions.any(corner != corner) and not _reductions.any(tril(a != a)):
        raise LinAlgError("Matrix is not positive definite")
    return result


def qr(a: Any, mode: str = "reduced") -> Any:
    if mode not in ("reduced", "complete", "r", "raw"):
        raise ValueError(f"Unrecognized mode {mode!r}")
    a = _matrices(a)
    wide = asarray(a, promote_types(a.dtype, float))
    first, second = linalg.reflections(wide) if mode == "raw" else linalg.qr(wide, mode == "complete")
    first, second = asarray(first, a.dtype), asarray(second, a.dtype)
    if mode == "raw":
        return matrix_transpose(first), second
    return second if mode == "r" else QRResult(Q=first, R=second)


def eigh(a: Any, UPLO: str = "L") -> Any:
    if UPLO.upper() not in ("L", "U"):
        raise ValueError("UPLO argument must be 'L' or 'U'")
    a = _matrices(a, square=True)
    values, vectors = linalg.eigh(linalg.as_hermitian(a if UPLO.upper() == "L" else linalg.adjoint(a)))
    return EighResult(eigenvalues=values, eigenvectors=vectors)


def eigvalsh(a: Any, UPLO: str = "L") -> Any:
    return eigh(a, UPLO)[0]


def eig(a: Any) -> Any:
    a = _matrices(a, square=True)
    if not linalg.is_finite(a):
        raise LinAlgError("Array must not contain infs or NaNs")
    values, vectors = linalg.eig(a)
    if a.dtype.kind != "c" and not _reductions.any(values.imag):
        values, vectors = values.real.copy(), vectors.real.copy()
    return EigResult(eigenvalues=values, eigenvectors=vectors)


def eigvals(a: Any) -> Any:
    return eig(a)[0]


def _as_given(a: Any, hermitian: bool) -> Any:
    """Only the lower triangle of a Hermitian matrix is read."""
    return linalg.hermitian(_matrices(a, square=True)) if hermitian else _matrices(a)


def _converged(values: Any) -> Any:
    if _reductions.any(values != values):
        raise LinAlgError("SVD did not converge")
    return values


def svd(a: Any, full_matrices: bool = True, compute_uv: bool = True, hermitian: bool = False) -> Any:
    u, values, v = linalg.svd(_as_given(a, hermitian), full_matrices and compute_uv)
    return SVDResult(U=u, S=_converged(values), Vh=linalg.adjoint(v)) if compute_uv else _converged(values)


def pinv(a: Any, rcond: Any = 1e-15, hermitian: bool = False) -> Any:
    inverse, _, values = linalg.lstsq(_as_given(a, hermitian), None, asarray(rcond)[..., None])
    _converged(values)
    return inverse


def matrix_rank(A: Any, tol: Any = None, hermitian: bool = False) -> Any:
    if ndim(A) < 2:
        return int(_reductions.any(A))
    values = svd(A, compute_uv=False, hermitian=hermitian)
    limit = (
        values[..., :1] * max(shape(A)[-2:]) * finfo(values.dtype).eps if tol is None else expand_dims(tol, -1)
    )
    return _reductions.sum(values > limit, -1)


def lstsq(a: Any, b: Any, rcond: Any = -1) -> tuple[Any, Any, Any, Any]:
    a, b = _matrices(a), as_inexact(b)
    if a.ndim != 2 or b.ndim not in (1, 2) or len(a) != len(b):
        raise LinAlgError("Incompatible dimensions")
    dtype = promote_types(a.dtype, b.dtype)
    a, columns = asarray(a, promote_types(dtype, float)), b if b.ndim == 2 else b[:, None]
    cutoff = finfo(float).eps * max(a.shape) if rcond is None else rcond if rcond >= 0 else finfo(float).epsneg
    x, rank, values = linalg.lstsq(a, columns, cutoff)
    errors = columns - a @ x
    residuals = _reductions.sum((errors * conjugate(errors)).real, 0) if rank == a.shape[1] < len(a) else zeros(0)
    real = finfo(dtype).dtype
    solution = x if b.ndim == 2 else x[:, 0]
    return solution.astype(dtype), residuals.astype(real), rank.astype(int32), _converged(values).astype(real)


def matrix_power(a: Any, n: int) -> Any:
    _matrices(a, square=True)
    if not hasattr(n, "__index__"):
        raise TypeError("exponent must be an integer")
    return linalg.matrix_power(inv(a) if n < 0 else asarray(a), abs(n.__index__()))


def _cheapest_splits(extents: list[int]) -> dict[tuple[int, int], int]:
    """For the product of the factors from `first` up to `end`, the split that takes the fewest multiplications."""
    count = len(extents) - 1
    costs = {(k, k + 1): 0 for k in range(count)}
    splits = {}
    for length in range(2, count + 1):
        for first in range(count - length + 1):
            end = first + length
            costs[first, end], splits[first, end] = min(
                (costs[first, k] + costs[k, end] + extents[first] * extents[k] * extents[end], k)
                for k in range(first + 1, end)
            )
    return splits


def multi_dot(arrays: Any, *, out: Any = None) -> Any:
    factors = [asarray(a) for a in arrays]
    if len(factors) < 2:
        raise ValueError("Expecting at least two arrays.")
    if len(factors) == 2:
        return dot(factors[0], factors[1], out)
    for k, a in enumerate(factors):
        if a.ndim != 2 and (a.ndim != 1 or 0 < k < len(factors) - 1):
            raise LinAlgError(f"{a.ndim}-dimensional array given. Array must be two-dimensional")
    extents = [len(factors[0]) if factors[0].ndim == 2 else 1, *[len(a) for a in factors[1:]]]
    extents.append(factors[-1].shape[1] if factors[-1].ndim == 2 else 1)
    splits = _cheapest_splits([n if _msc.is_constant(n) else 1000 for n in extents])

    def chain(first: int, end: int, out: Any = None) -> Any:
        if end == first + 1:
            return factors[first]
        return dot(chain(first, splits[first, end]), chain(splits[first, end], end), out)

    return chain(0, len(factors), out)


def norm(x: Any, ord: Any = None, axis: Any = None, keepdims: bool = False) -> Any:
    x = as_inexact(x)
    rank = 1 if ord is None and axis is None else len(axes_of(axis, x.ndim))
    if rank not in (1, 2):
        raise ValueError("Improper number of dimensions to norm.")
    if rank == 1 and isinstance(ord, str):
        raise ValueError(f"Invalid norm order {ord!r} for vectors")
    return linalg.norm(x, "fro" if ord == "f" else ord, axis, keepdims)[()]


def cond(x: Any, p: Any = None) -> Any:
    x = _matrices(x, square=p not in (None, 2, -2))
    if x.shape[-2] * x.shape[-1] == 0:
        raise LinAlgError("cond is not defined on empty arrays")
    result = linalg.cond(x, p)
    return (_converged(result) if p in (None, 2, -2) else result)[()]
