"""Orthogonal factors, singular values, and least squares."""

from typing import Any

import _msc
import numpy.linalg
from _array import linalg
from _array.creation import full, iota, triu
from _array.manipulation import matrix_transpose
from _array.products import vecdot
from _unused import hints
from numpy._creation import asarray, zeros
from numpy._type_info import finfo, result_type
from scipy.linalg._arguments import matrices, numbers, one_of, squares


def _largest_first(a: Any) -> Any:
    """The order of the columns in which each is the farthest from the span of those before it."""
    rest, order = _msc.stop_gradient(a), iota(a, a.shape[-1])
    for k in range(min(a.shape)):
        sizes = _msc.select(iota(a, len(order)) >= k, vecdot(rest, rest, 0).real[order], -1)
        best = _msc.argmax(sizes)
        order[k], order[best] = order[best], order[k]
        column = rest[:, order[k]]
        rest = rest - column[:, None] * (column.conj() @ rest / _msc.select(sizes[best] > 0, sizes[best], 1))
    return order


def qr(
    a: Any, overwrite_a: bool = False, lwork: int | None = None, mode: str = "full", pivoting: bool = False,
    check_finite: bool = True,
) -> tuple[Any, ...]:  # fmt: skip
    hints(overwrite_a, lwork)
    one_of(mode, ("full", "qr", "r", "economic", "raw"), "mode")
    a = numbers(a, check_finite)
    if a.ndim < 2 or (pivoting and a.ndim > 2):
        raise ValueError(f"expected a matrix, but got the shape {a.shape}")
    if pivoting:
        order = _largest_first(a)
        return *qr(a[:, order], mode=mode, check_finite=False), order.astype("int32")
    if mode == "raw":
        packed, scales = linalg.reflections(a)
        return (packed, scales), triu(packed[..., : scales.shape[-1], :])
    q, r = numpy.linalg.qr(a, "reduced" if mode in ("economic", "r") else "complete")
    if mode == "r":
        return (_msc.concat([r, full(r, (*a.shape[:-2], a.shape[-2] - r.shape[-2], a.shape[-1]), 0)], -2),)
    return q, r


def rq(
    a: Any, overwrite_a: bool = False, lwork: int | None = None, mode: str = "full", check_finite: bool = True
) -> Any:
    """With its rows and columns reversed, it is the conjugate transpose of a QR."""
    one_of(mode, ("full", "r", "economic"), "mode")
    turned = linalg.adjoint(matrices(a, check_finite)[..., ::-1, ::-1])
    factors = [linalg.adjoint(x)[..., ::-1, ::-1] for x in qr(turned, overwrite_a, lwork, mode, check_finite=False)]
    return factors[0] if mode == "r" else (factors[1], factors[0])


def svd(
    a: Any, full_matrices: bool = True, compute_uv: bool = True, overwrite_a: bool = False, check_finite: bool = True,
    lapack_driver: str = "gesdd",
) -> Any:  # fmt: skip
    hints(overwrite_a, one_of(lapack_driver, ("gesdd", "gesvd"), "lapack_driver"))
    result = numpy.linalg.svd(numbers(a, check_finite), full_matrices, compute_uv)
    return tuple(result) if compute_uv else result


def svdvals(a: Any, overwrite_a: bool = False, check_finite: bool = True) -> Any:
    return svd(a, False, False, overwrite_a, check_finite)


def lstsq(
    a: Any, b: Any, cond: float | None = None, overwrite_a: bool = False, overwrite_b: bool = False,
    check_finite: bool = True, lapack_driver: str | None = None,
) -> tuple[Any, ...]:  # fmt: skip
    hints(overwrite_a, overwrite_b)
    one_of(lapack_driver, (None, "gelsd", "gelsy", "gelss"), "lapack_driver")
    a, b = numbers(a, check_finite), numbers(b, check_finite)
    if a.ndim != 2 or b.ndim not in (1, 2) or len(a) != len(b):
        raise ValueError(f"a matrix of shape {a.shape} does not fit a right-hand side of shape {b.shape}")
    x, residuals, rank, values = numpy.linalg.lstsq(a, b, finfo(result_type(a, b)).eps if cond is None else cond)
    if lapack_driver == "gelsy":
        return x, zeros(0, x.dtype), int(rank), None
    return x, residuals[0] if b.ndim == 1 and len(residuals) else residuals, int(rank), values


def _relative_tolerance(a: Any, given: Any) -> Any:
    return max(a.shape[-2:]) * finfo(a.dtype).eps if given is None else given


def pinv(
    a: Any, *, atol: float | None = None, rtol: float | None = None, return_rank: bool = False,
    check_finite: bool = True,
) -> Any:  # fmt: skip
    a = matrices(a, check_finite)
    absolute, relative = 0.0 if atol is None else atol, _relative_tolerance(a, rtol)
    if absolute < 0 or relative < 0:
        raise ValueError("atol and rtol values must be positive.")
    if absolute > 0:  # The two add up.
        absolute, relative = absolute + relative * linalg.svdvals(_msc.stop_gradient(a))[..., :1], 0.0
    inverse, rank, _ = linalg.lstsq(a, None, relative, absolute)
    return (inverse, rank) if return_rank else inverse


def pinvh(
    a: Any, atol: float | None = None, rtol: float | None = None, lower: bool = True, return_rank: bool = False,
    check_finite: bool = True,
) -> Any:  # fmt: skip
    a = squares(a, check_finite)
    whole = linalg.hermitian(a if lower else linalg.adjoint(a))
    return pinv(whole, atol=atol, rtol=rtol, return_rank=return_rank, check_finite=False)


def _rank(a: Any, values: Any, rcond: float | None) -> int:
    if a.ndim != 2:
        raise ValueError(f"expected a matrix, but got the shape {a.shape}")
    return int((values > values[:1] * _relative_tolerance(a, rcond)).sum())


def orth(A: Any, rcond: float | None = None) -> Any:
    u, values, _ = svd(A, False)
    return u[:, : _rank(numbers(A, False), values, rcond)]


def null_space(
    A: Any, rcond: float | None = None, *, overwrite_a: bool = False, check_finite: bool = True,
    lapack_driver: str = "gesdd",
) -> Any:  # fmt: skip
    _, values, vh = svd(A, True, True, overwrite_a, check_finite, lapack_driver)
    return linalg.adjoint(vh[_rank(numbers(A, False), values, rcond) :])


def polar(a: Any, side: str = "right") -> tuple[Any, Any]:
    u, _, vh = svd(a, False)
    a, turn = asarray(a), u @ vh
    p = linalg.adjoint(turn) @ a if one_of(side, ("right", "left"), "side") == "right" else a @ linalg.adjoint(turn)
    return turn, (p + linalg.adjoint(p)) / 2


def orthogonal_procrustes(A: Any, B: Any, check_finite: bool = True) -> tuple[Any, Any]:
    a, b = numbers(A, check_finite), numbers(B, check_finite)
    if a.ndim < 2 or a.shape != b.shape:
        raise ValueError(f"the shapes of A and B must be those of equal matrices, but are {a.shape} and {b.shape}")
    u, values, vh = svd(matrix_transpose(a).conj() @ b, check_finite=False)
    return u @ vh, values.sum(-1)
