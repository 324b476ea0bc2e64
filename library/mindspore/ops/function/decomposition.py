"""Factors of matrices, and what is computed from them."""

import math
from typing import Any

import _msc
from _array import linalg
from _array.creation import identity
from _array.elementwise import conj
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


@in_float32
def matrix_exp(input: Tensor) -> Tensor:
    """A Padé approximant of the matrix halved until it is small, then squared as often."""
    a = matrices(input, "matrix_exp")
    size = _msc.reduce_max(_msc.sum(abs(_msc.stop_gradient(a)), -1))
    halvings = _msc.ceil(_msc.log(_msc.select(size - size == 0, _msc.max(size, 1), 1)) / math.log(2))
    a = a / 2**halvings
    degree = 8
    term = numerator = denominator = identity(a, a.shape[-1])
    for k in range(1, degree + 1):
        term = term @ a * ((degree - k + 1) / (k * (2 * degree - k + 1)))
        numerator, denominator = numerator + term, denominator + (-term if k % 2 else term)
    result = linalg.solve(denominator, numerator)
    for _ in range(int(halvings)):
        result = result @ result
    return result


def lu_factor(a: Tensor) -> tuple[Tensor, Tensor]:
    both, pivots = linalg.lu_factor(a)
    return both, pivots.astype(int32)


def _permutation(like: Tensor, pivots: Tensor) -> Tensor:
    """P in A = P L U, from pivots counted from 1."""
    places = _msc.iota(Tensor, like.shape[-2])
    order = places
    for k in range(pivots.shape[-1]):
        other = pivots[..., k : k + 1] - 1
        order = _msc.select(order == k, other, _msc.select(order == other, k, order))
    return _msc.cast(order[..., None] == places, like._code)


def lu_unpack(
    LU_data: Tensor, LU_pivots: Tensor, unpack_data: bool = True, unpack_pivots: bool = True
) -> tuple[Any, ...]:
    rank = min(LU_data.shape[-2], LU_data.shape[-1])
    lower = LU_data[..., :rank].tril(-1) + identity(LU_data, LU_data.shape[-2])[:, :rank]
    factors = (lower, LU_data[..., :rank, :].triu()) if unpack_data else (None, None)
    return _permutation(LU_data, LU_pivots) if unpack_pivots else None, *factors


@in_float32
def lu_solve(b: Tensor, LU_data: Tensor, LU_pivots: Tensor) -> Tensor:
    p, lower, upper = lu_unpack(matrices(LU_data, "lu_solve"), LU_pivots)
    return linalg.solve(upper, linalg.solve(lower, p.mT @ b, linalg.LOWER), linalg.UPPER)


@in_float32
def geqrf(input: Tensor) -> tuple[Tensor, Tensor]:
    """R, with the normal of each reflection below its diagonal; and the reflections' scales."""
    a = matrices(input, "geqrf", square=False)
    rows, columns = _msc.iota(Tensor, a.shape[-2])[:, None], _msc.iota(Tensor, a.shape[-1])
    scales = []
    for k in range(min(a.shape[-2], a.shape[-1])):
        head, tail = a[..., k : k + 1, k : k + 1], _msc.select(rows > k, a[..., k : k + 1], 0)
        rest = _msc.real(tail.mH @ tail)
        is_done = (rest == 0) & (_msc.imag(head) == 0)
        length = _msc.sqrt(_msc.select(is_done, 1, abs(head) ** 2 + rest))
        top = _msc.select(_msc.real(head) < 0, length, -length)
        scale = _msc.select(is_done, 0, (top - head) / top)
        normal = _msc.select(rows == k, 1, tail / (head - top))
        reflected = a - conj(scale) * normal @ (normal.mH @ a)
        a = _msc.select(columns < k, a, _msc.select((columns == k) & (rows > k), normal, reflected))
        scales.append(scale[..., 0])
    return a, _msc.concat(scales, -1)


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
