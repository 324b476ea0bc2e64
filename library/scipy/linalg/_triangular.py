"""Triangular factors, and the dense systems that they solve."""

import warnings
from typing import Any

import _msc
from _array import linalg
from _array.creation import identity, tril, triu
from _array.elementwise import conj
from _array.indexing import diagonal
from _array.manipulation import matrix_transpose
from _array.sorting import argsort
from _unused import hints
from numpy._creation import asarray
from numpy.linalg import LinAlgError
from scipy.linalg._arguments import LinAlgWarning, has_failed, matrices, numbers, on_columns, one_of, squares

# For each structure that `solve` may assume, the first and the last diagonal that it reads.
_BANDS = {"diagonal": (0, 0), "tridiagonal": (-1, 1), "upper triangular": (0, None), "lower triangular": (None, 0)}
_TRIANGLES = {"diagonal": linalg.UPPER, "upper triangular": linalg.UPPER, "lower triangular": linalg.LOWER}
_GENERAL = (None, "gen", "general", "banded")
_SYMMETRIC = ("sym", "symmetric")
_HERMITIAN = ("her", "hermitian")
_DEFINITE = ("pos", "positive definite")


def lower_factor(a: Any, lower: bool) -> Any:
    """Cholesky's, from either triangle."""
    a = linalg.as_hermitian(a if lower else linalg.adjoint(a))
    factor = linalg.cholesky(a)
    if has_failed(factor, tril(a)):
        raise LinAlgError("the matrix is not positive definite")
    return factor


def cholesky(a: Any, lower: bool = False, overwrite_a: bool = False, check_finite: bool = True) -> Any:
    hints(overwrite_a)
    factor = lower_factor(squares(a, check_finite), lower)
    return factor if lower else linalg.adjoint(factor)


def cho_factor(a: Any, lower: bool = False, overwrite_a: bool = False, check_finite: bool = True) -> tuple[Any, bool]:
    """The other triangle is that of `a`."""
    a = squares(a, False)
    return cholesky(a, lower, overwrite_a, check_finite) + (triu(a, 1) if lower else tril(a, -1)), lower


def cho_solve(c_and_lower: Any, b: Any, overwrite_b: bool = False, check_finite: bool = True) -> Any:
    hints(overwrite_b)
    factor, lower = c_and_lower
    factor = squares(factor, check_finite)
    factor = factor if lower else linalg.adjoint(factor)
    return on_columns(lambda columns: linalg.cholesky_solve(factor, columns), factor.shape[-1], b, check_finite)


def _oriented(a: Any, trans: Any) -> Any:
    if one_of(trans, (0, 1, 2, "N", "T", "C"), "trans") in (0, "N"):
        return a
    return matrix_transpose(a) if trans in (1, "T") else linalg.adjoint(a)


def solve_triangular(
    a: Any, b: Any, trans: Any = 0, lower: bool = False, unit_diagonal: bool = False, overwrite_b: bool = False,
    check_finite: bool = True,
) -> Any:  # fmt: skip
    hints(overwrite_b)
    a = _oriented(squares(a, check_finite), trans)
    if unit_diagonal:
        a = linalg.unit_diagonal(a)
    elif not _msc.prod(diagonal(a) != 0):
        raise LinAlgError("singular matrix: there is a zero on its diagonal")
    structure = linalg.LOWER if bool(lower) == (trans in (0, "N")) else linalg.UPPER
    return on_columns(lambda columns: linalg.solve(a, columns, structure), a.shape[-1], b, check_finite)


def _as_assumed(a: Any, structure: Any, lower: bool) -> Any:
    if structure in _BANDS:
        first, last = _BANDS[structure]
        a = a if first is None else triu(a, first)
        return a if last is None else tril(a, last)
    if structure in _GENERAL:
        return a
    if structure in _HERMITIAN:
        return linalg.hermitian(a if lower else linalg.adjoint(a))
    a = a if lower else matrix_transpose(a)
    return tril(a) + matrix_transpose(tril(a, -1))


def _solve(a: Any, b: Any, structure: Any, lower: bool) -> Any:
    if one_of(structure, (*_GENERAL, *_BANDS, *_SYMMETRIC, *_HERMITIAN, *_DEFINITE), "assume_a") in _DEFINITE:
        return linalg.cholesky_solve(lower_factor(a, lower), b)
    a = _as_assumed(a, structure, lower)
    x = linalg.solve(a, b, _TRIANGLES.get(structure, linalg.GENERAL))
    if not linalg.is_finite(x) and not _msc.prod(linalg.slogdet(a)[0] != 0):
        raise LinAlgError("the matrix is singular")
    return x


def solve(
    a: Any, b: Any, lower: bool = False, overwrite_a: bool = False, overwrite_b: bool = False,
    check_finite: bool = True, assume_a: str | None = None, transposed: bool = False,
) -> Any:  # fmt: skip
    hints(overwrite_a, overwrite_b)
    a = squares(a, check_finite)
    if transposed:
        mirrors = {"upper triangular": "lower triangular", "lower triangular": "upper triangular"}
        a, lower, assume_a = matrix_transpose(a), not lower, mirrors.get(str(assume_a), assume_a)
    return on_columns(lambda columns: _solve(a, columns, assume_a, lower), a.shape[-1], b, check_finite)


def inv(
    a: Any, overwrite_a: bool = False, check_finite: bool = True, *, assume_a: str | None = None, lower: bool = False
) -> Any:
    hints(overwrite_a)
    a = squares(a, check_finite)
    return _solve(a, identity(a, a.shape[-1]), assume_a, lower)


def lu_factor(a: Any, overwrite_a: bool = False, check_finite: bool = True) -> tuple[Any, Any]:
    hints(overwrite_a)
    both, swaps = linalg.lu_factor(matrices(a, check_finite))
    if not _msc.prod(diagonal(both) != 0):
        warnings.warn("a pivot is exactly zero: the matrix is singular", LinAlgWarning, stacklevel=2)
    return both, swaps.astype("int32")


def lu_solve(lu_and_piv: Any, b: Any, trans: int = 0, overwrite_b: bool = False, check_finite: bool = True) -> Any:
    hints(overwrite_b)
    both, swaps = lu_and_piv
    both = squares(both, False)
    order = linalg.row_order(asarray(swaps), both.shape[-1])

    def solve(columns: Any) -> Any:
        if one_of(trans, (0, 1, 2), "trans") == 0:
            return linalg.lu_solve(both, order, columns)
        turned = matrix_transpose(both if trans == 1 else conj(both))
        x = linalg.solve(linalg.unit_diagonal(turned), linalg.solve(turned, columns, linalg.LOWER), linalg.UPPER)
        return linalg.rows_in_order(x, argsort(order))

    return on_columns(solve, both.shape[-1], b, check_finite)


def lu(
    a: Any, permute_l: bool = False, overwrite_a: bool = False, check_finite: bool = True, p_indices: bool = False
) -> tuple[Any, ...]:
    hints(overwrite_a)
    a = numbers(a, check_finite)
    if a.ndim < 2:
        raise ValueError("The input array must be at least two-dimensional.")
    both, swaps = linalg.lu_factor(a)
    order, (lower, upper) = linalg.row_order(swaps, a.shape[-2]), linalg.triangles(both)
    if permute_l:
        return linalg.rows_in_order(lower, argsort(order)), upper
    return argsort(order).astype("int32") if p_indices else linalg.permutation(a.real, order), lower, upper
