"""Systems that are given by their diagonals: banded, Toeplitz and circulant. No dense matrix is ever formed."""

from typing import Any

import _msc
from _array import fourier, linalg
from _array.creation import full, iota
from _array.elementwise import conj
from _array.fourier import FORWARD, INVERSE
from _array.manipulation import moveaxis, with_rank
from _array.padding import pad_with
from _unused import hints
from numpy._type_info import finfo
from numpy.linalg import LinAlgError
from scipy.linalg._arguments import has_failed, matrices, numbers, on_columns, one_of


def _solve_band(band: Any, lower: int, b: Any, check_finite: bool, is_definite: bool = False) -> Any:
    def solve(columns: Any) -> Any:
        x = linalg.solve_banded(band, columns, lower, band.shape[-2] - 1 - lower, is_definite)
        if has_failed(x, band, columns):
            raise LinAlgError("the matrix is not positive definite" if is_definite else "singular matrix")
        return x

    return on_columns(solve, band.shape[-1], b, check_finite)


def solve_banded(
    l_and_u: Any, ab: Any, b: Any, overwrite_ab: bool = False, overwrite_b: bool = False, check_finite: bool = True
) -> Any:
    hints(overwrite_ab, overwrite_b)
    lower, upper = [int(count) for count in l_and_u]
    band = matrices(ab, check_finite)
    if min(lower, upper) < 0 or lower + upper + 1 != band.shape[-2]:
        raise ValueError(f"{lower} lower and {upper} upper diagonals do not fit a band of shape {band.shape}")
    return _solve_band(band, lower, b, check_finite)


def adjoint_band(half: Any, lower: bool) -> Any:
    """Of the conjugate transpose of a triangular matrix, whose band is the lower or the upper half."""
    count, order = half.shape[-2:]
    rows = iota(half, count)[:, None]
    columns = iota(half, order) + (rows - (count - 1) if lower else rows)
    inside = (columns >= 0) & (columns < order)
    return conj(_msc.select(inside, half[..., count - 1 - rows, _msc.select(inside, columns, 0)], 0))


def solveh_banded(
    ab: Any, b: Any, overwrite_ab: bool = False, overwrite_b: bool = False, lower: bool = False,
    check_finite: bool = True,
) -> Any:  # fmt: skip
    hints(overwrite_ab, overwrite_b)
    half = matrices(ab, check_finite)
    above, below = (adjoint_band(half, True), half) if lower else (half, adjoint_band(half, False))
    band = _msc.concat([above[..., :-1, :], below[..., :1, :].real, below[..., 1:, :]], -2)
    return _solve_band(band, half.shape[-2] - 1, b, check_finite, is_definite=True)


def cholesky_banded(ab: Any, overwrite_ab: bool = False, lower: bool = False, check_finite: bool = True) -> Any:
    """Each column of the factor is taken from the `width` columns after it, which slide along in a window."""
    hints(overwrite_ab)
    half = matrices(ab, check_finite)
    width, order = half.shape[-2] - 1, half.shape[-1]
    rows = iota(half, width + 1)[:, None]
    inside = rows + iota(half, order) < order
    given = pad_with(_msc.select(inside, half if lower else adjoint_band(half, False), 0), half.ndim - 1, 0, width + 1)
    factor, window = full(half, half.shape, 0), given[..., : width + 1]
    for j in range(order):
        pivot = window[..., :1, 0].real
        if not _msc.prod(pivot > 0):
            raise LinAlgError("the matrix is not positive definite")
        column = window[..., 0] / _msc.sqrt(pivot)
        factor[..., j] = column
        shifted = pad_with(column, column.ndim - 1, 0, width)[..., rows + iota(half, width) + 1]
        rest = window[..., 1:] - shifted * conj(column[..., None, 1:])
        window = _msc.concat([rest, given[..., j + width + 1][..., None]], -1)
    # The corner that holds no element of the matrix stays as it was.
    if lower:
        return _msc.select(inside, factor, half)
    return _msc.select(inside[::-1, ::-1], adjoint_band(factor, True), half)


def cho_solve_banded(cb_and_lower: Any, b: Any, overwrite_b: bool = False, check_finite: bool = True) -> Any:
    hints(overwrite_b)
    half, lower = cb_and_lower
    half = matrices(half, check_finite)
    above, below = (adjoint_band(half, True), half) if lower else (half, adjoint_band(half, False))
    width = half.shape[-2] - 1
    return on_columns(
        lambda columns: _solve_band(above, 0, _solve_band(below, width, columns, False), False),
        half.shape[-1], b, check_finite,
    )  # fmt: skip


def _column_and_row(c_or_cr: Any, check_finite: bool) -> tuple[Any, Any]:
    if isinstance(c_or_cr, tuple):
        column, row = [with_rank(numbers(x, check_finite), 1) for x in c_or_cr]
        return column, row
    column = with_rank(numbers(c_or_cr, check_finite), 1)
    return column, conj(column)


def _levinson(column: Any, row: Any, b: Any) -> Any:
    """Grows the solution for the leading k x k block, with the first and the last column of that block's inverse."""
    column, row, b = linalg.alike(column[..., None], row[..., None], b)
    zeros = full(column, column.shape, 0)

    def pushed(first: Any, rest: Any) -> Any:
        return _msc.concat([first, rest[..., :-1, :]], -2)

    def dot(u: Any, v: Any) -> Any:
        return _msc.sum(u * v, -2, True)

    def reciprocal(minor: Any) -> Any:
        if not _msc.prod(minor != 0):
            raise LinAlgError("Singular principal minor")
        return 1 / minor

    first = last = pushed(reciprocal(column[..., :1, :]), zeros)
    x, current = first * b[..., :1, :], pushed(column[..., :1, :], zeros)
    for k in range(1, b.shape[-2]):
        current, last = pushed(column[..., k, None, :], current), pushed(zeros[..., :1, :], last)
        below, above = dot(current, first), dot(row, last)
        scale = reciprocal(1 - below * above)
        first, last = (first - below * last) * scale, (last - above * first) * scale
        x = x + last * (b[..., k, None, :] - dot(current, x))
    return x


def solve_toeplitz(c_or_cr: Any, b: Any, check_finite: bool = True) -> Any:
    column, row = _column_and_row(c_or_cr, check_finite)
    if column.shape[-1] != row.shape[-1]:
        raise ValueError(f"a column of {column.shape[-1]} and a row of {row.shape[-1]} do not make a square matrix")
    return on_columns(lambda columns: _levinson(column, row, _wide(columns)), row.shape[-1], b, check_finite)


def _wide(x: Any) -> Any:
    return x.astype(complex if x.dtype.kind == "c" else float)


def _spectrum(x: Any, length: int | None = None) -> Any:
    return fourier.full(_wide(x), length, -1, FORWARD, None)


def _signal(spectrum: Any, *sources: Any) -> Any:
    x = fourier.full(spectrum, None, -1, INVERSE, None)
    return x if any([source.dtype.kind == "c" for source in sources]) else x.real


def matmul_toeplitz(c_or_cr: Any, x: Any, check_finite: bool = False, workers: int | None = None) -> Any:
    """The matrix is a corner of a circulant one."""
    hints(workers)
    column, row = linalg.alike(*[v[..., None, :] for v in _column_and_row(c_or_cr, check_finite)])
    ring = _msc.concat([column, row[..., :0:-1]], -1)

    def multiply(columns: Any) -> Any:
        product = _spectrum(ring) * _spectrum(moveaxis(columns, -2, -1), ring.shape[-1])
        return moveaxis(_signal(product, ring, columns)[..., : column.shape[-1]], -1, -2)

    return on_columns(multiply, row.shape[-1], x, check_finite)


def solve_circulant(
    c: Any, b: Any, singular: str = "raise", tol: Any = None, caxis: int = -1, baxis: int = 0, outaxis: int = 0
) -> Any:
    c, b = [moveaxis(with_rank(numbers(x, False), 1), axis, -1) for x, axis in ((c, caxis), (b, baxis))]
    if c.shape[-1] != b.shape[-1]:
        raise ValueError(f"Shapes of c {c.shape} and b {b.shape} are incompatible")
    values = _spectrum(c)
    sizes = abs(_msc.stop_gradient(values))
    is_zero = sizes <= (_msc.reduce_max(sizes, -1, True) * c.shape[-1] * finfo(float).eps if tol is None else tol)
    if one_of(singular, ("raise", "lstsq"), "singular") == "raise" and is_zero.any():
        raise LinAlgError("near singular circulant matrix.")
    x = _signal(_msc.select(is_zero, 0, _spectrum(b) / _msc.select(is_zero, 1, values)), c, b)
    return moveaxis(x, -1, outaxis)
