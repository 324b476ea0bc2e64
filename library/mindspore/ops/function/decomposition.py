"""Factors of matrices, and what is computed from them."""

from typing import Any

import _msc
from _array import linalg, matrix_functions
from _array.creation import identity
from _array.precision import in_float32
from mindspore._arguments import one_of
from mindspore.common.dtype import complex_type, float_type, int32
from mindspore.common.tensor import Tensor
from mindspore.ops.function.elementwise import eps


def matrices(x: Tensor, function: str, square: bool = True) -> Tensor:
    if not isinstance(x, Tensor):
        raise TypeError(f"'{function}' needs a Tensor, not {type(x).__name__}")
    if x.dtype not in float_type + complex_type:
        raise TypeError(f"'{function}' needs a tensor of floats, not of {x.dtype}")
    if x.ndim < 2 or (square and x.shape[-1] != x.shape[-2]):
        raise ValueError(f"'{function}' needs {'square ' if square else ''}matrices, but got the shape {x.shape}")
    return x


def _checked(result: Tensor, given: Any, exception: str, message: str) -> Tensor:
    """What is not finite must come from an input that is not."""
    _msc.require(linalg.is_finite(result) | ~given, exception, message)
    return result


def inverse(input: Tensor) -> Tensor:
    """That of a singular matrix is not finite."""
    return linalg.inv(matrices(input, "inverse"))


def matrix_solve(matrix: Tensor, rhs: Tensor, adjoint: bool = False) -> Tensor:
    a, b = matrices(matrix, "matrix_solve"), matrices(rhs, "matrix_solve", square=False)
    if a.dtype is not b.dtype:
        raise TypeError(f"'matrix_solve' needs one dtype, but got {a.dtype} and {b.dtype}")
    given = linalg.is_finite(a) & linalg.is_finite(b)
    return _checked(linalg.solve(a.mH if adjoint else a, b), given, "ValueError", "the matrix is not invertible")


def det(input: Tensor) -> Tensor:
    return linalg.det(matrices(input, "det"))


def slogdet(input: Tensor) -> tuple[Tensor, Tensor]:
    return linalg.slogdet(matrices(input, "slogdet"))


def logdet(input: Tensor) -> Tensor:
    sign, logarithm = linalg.slogdet(matrices(input, "logdet"))
    return logarithm + _msc.log(_msc.stop_gradient(sign))


def cholesky(input_x: Tensor, upper: bool = False) -> Tensor:
    a = matrices(input_x, "cholesky")
    lower = linalg.cholesky(a.mH if upper else a)
    _checked(lower, linalg.is_finite(a), "RuntimeError", "'cholesky' needs symmetric positive definite matrices")
    return lower.mH if upper else lower


def cholesky_solve(input: Tensor, input2: Tensor, upper: bool = False) -> Tensor:
    factor = matrices(input2, "cholesky_solve")
    return linalg.cholesky_solve(factor.mH if upper else factor, matrices(input, "cholesky_solve", square=False))


@in_float32
def cholesky_inverse(input_x: Tensor, upper: bool = False) -> Tensor:
    factor = matrices(input_x, "cholesky_inverse")
    return cholesky_solve(identity(factor, factor.shape[-1]), factor, upper)


def qr(input: Tensor, mode: str = "reduced") -> tuple[Tensor, Tensor]:
    one_of(mode, ("reduced", "complete", "r"), "mode")
    q, r = linalg.qr(matrices(input, "qr", square=False), mode == "complete")
    return _msc.full(Tensor, 0, 0, r._code) if mode == "r" else q, r


def svd(input: Tensor, full_matrices: bool = False, compute_uv: bool = True) -> Any:
    u, values, v = linalg.svd(matrices(input, "svd", square=False), full_matrices and compute_uv)
    return (values, u, v) if compute_uv else values


def eig(A: Tensor) -> tuple[Tensor, Tensor]:
    return linalg.eig(matrices(A, "eig"))


def eigvals(A: Tensor) -> Tensor:
    return eig(A)[0]


def _per_matrix(tolerance: Any) -> Any:
    return tolerance[..., None] if isinstance(tolerance, Tensor) else tolerance


def pinv(x: Tensor, *, atol: Any = None, rtol: Any = None, hermitian: bool = False) -> Tensor:
    a = matrices(x, "pinv", square=hermitian)
    if hermitian:
        a = linalg.hermitian(a)
    if rtol is None:
        rtol = 0.0 if atol else max(a.shape[-2], a.shape[-1]) * eps(_msc.real(identity(a, 1))).item()
    return linalg.pinv(a, _per_matrix(rtol), _per_matrix(0.0 if atol is None else atol))


@in_float32
def lstsq(input: Tensor, A: Tensor) -> Tensor:
    return pinv(input) @ A


def cond(A: Tensor, p: Any = None) -> Tensor:
    return linalg.cond(matrices(A, "cond", square=p not in (None, 2, -2)), p)


def matrix_exp(input: Tensor) -> Tensor:
    return matrix_functions.expm(matrices(input, "matrix_exp"))


def lu_factor(a: Tensor) -> tuple[Tensor, Tensor]:
    both, pivots = linalg.lu_factor(a)
    return both, pivots.astype(int32)


def _row_order(both: Tensor, pivots: Tensor) -> Tensor:
    """MindSpore counts these pivots from 1."""
    return linalg.row_order(pivots - 1, both.shape[-2])


def lu_unpack(
    LU_data: Tensor, LU_pivots: Tensor, unpack_data: bool = True, unpack_pivots: bool = True
) -> tuple[Any, ...]:
    factors = linalg.triangles(LU_data) if unpack_data else (None, None)
    return linalg.permutation(LU_data, _row_order(LU_data, LU_pivots)) if unpack_pivots else None, *factors


def lu_solve(b: Tensor, LU_data: Tensor, LU_pivots: Tensor) -> Tensor:
    return linalg.lu_solve(matrices(LU_data, "lu_solve"), _row_order(LU_data, LU_pivots), b)


def geqrf(input: Tensor) -> tuple[Tensor, Tensor]:
    return linalg.reflections(matrices(input, "geqrf", square=False))


def _reflections(normals: Tensor, scales: Tensor) -> Tensor:
    rows = _msc.iota(Tensor, normals.shape[-2])[:, None]
    product = identity(normals, normals.shape[-2])
    for k in range(scales.shape[-1]):
        normal = _msc.select(rows > k, normals[..., k : k + 1], _msc.cast(rows == k, normals._code))
        product = product - (product @ normal) @ (scales[..., k, None, None] * normal.mH)
    return product


@in_float32
def orgqr(input: Tensor, input2: Tensor) -> Tensor:
    return _reflections(matrices(input, "orgqr", square=False), input2)[..., : input.shape[-1]]


@in_float32
def ormqr(input: Tensor, tau: Tensor, other: Tensor, left: bool = True, transpose: bool = False) -> Tensor:
    q = _reflections(matrices(input, "ormqr", square=False), tau)
    q = q.mH if transpose else q
    return q @ other if left else other @ q
