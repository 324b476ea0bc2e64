"""Solutions, determinants and Cholesky factors of complex matrices. middle/ir/opcode.h gives their layouts.

Most run on the real matrix in which each number x + iy is the block [[x, -y], [y, x]]. Products, inverses and
triangular factors of such matrices have the same form.
"""

from typing import Any

import _msc
from _array import linalg
from _array.creation import diag_embed, full, iota, tril, triu
from _array.indexing import diagonal
from _array.linalg import hermitian
from _array.manipulation import stack
from _msc import Array, imag, real, select


def _as_columns(z: Array) -> Any:
    """The first column of each block."""
    pairs = _msc.concat([real(z)[..., None, :], imag(z)[..., None, :]], -2)
    return _msc.reshape(pairs, (*z.shape[:-2], 2 * z.shape[-2], z.shape[-1]))


def _from_columns(x: Array) -> Any:
    return _msc.complex(x[..., 0::2, :], x[..., 1::2, :])


def _as_blocks(z: Array) -> Any:
    pairs = _msc.concat([_as_columns(z)[..., None], _as_columns(z * 1j)[..., None]], -1)
    return _msc.reshape(pairs, (*z.shape[:-2], 2 * z.shape[-2], 2 * z.shape[-1]))


def _solve(a: Any, b: Any, structure: int) -> Any:
    if structure == linalg.GENERAL:
        return _from_columns(linalg.solve(_as_blocks(a), _as_columns(b)))
    # With a diagonal of ones, the matrix of blocks is triangular too.
    pivots = diagonal(a)[..., None]
    a = linalg.unit_diagonal((triu(a) if structure == linalg.UPPER else tril(a)) / pivots)
    return _from_columns(linalg.solve(_as_blocks(a), _as_columns(b / pivots), structure))


def _solve_banded(band: Any, b: Any, use: int, lower: int, upper: int) -> Any:
    """The two columns of a block hold (x, y) and (-y, x), the second of them one diagonal higher."""
    edge = full(real(band), (*band.shape[:-2], 1, band.shape[-1]), 0)
    first, second = _msc.concat([edge, _as_columns(band)], -2), _msc.concat([_as_columns(band * 1j), edge], -2)
    blocks = _msc.reshape(stack([first, second], -1), (*first.shape[:-1], 2 * band.shape[-1]))
    return _from_columns(_msc.apply("solve_banded", [blocks, _as_columns(b)], use, 2 * lower + 1, 2 * upper + 1))


def _signed_pivots(a: Array) -> Any:
    both, swaps = linalg.lu_factor(a)
    return select(swaps == iota(swaps, a.shape[-1]), 1, -1) * diagonal(both)


def _polynomial_det(a: Array) -> Any:
    """Bird's algorithm, which takes a matrix product for each row and no division."""
    rows, product = iota(a, a.shape[-1]), a
    for _ in range(a.shape[-1] - 1):
        later = _msc.sum(select(rows > rows[:, None], diagonal(product)[..., None, :], 0), -1)
        product = (diag_embed(later) - triu(product, 1)) @ a
    return product[..., :1, :1]


def _det(a: Any) -> Any:
    pivots = _signed_pivots(a)
    result, sizes = _msc.prod(pivots, -1, True)[..., None], abs(pivots)
    # Elimination divides by each pivot but the last, so its derivatives fail where one of those vanishes.
    if _msc.is_tracing() and not _msc.prod(sizes[..., :-1] > 1e-6 * _msc.reduce_max(sizes, -1, True)):
        return linalg.with_derivative(result, _polynomial_det(a))
    return result


def _log_det(a: Any) -> Any:
    pivots = _signed_pivots(a)[..., None]
    return _msc.concat([_msc.prod(_msc.sign(pivots), -2, True), _msc.sum(_msc.log(abs(pivots)), -2, True)], -2)


FORMULAS: dict[str, Any] = {
    "solve": _solve, "solve_banded": _solve_banded, "det": _det, "log_det": _log_det,
    "cholesky": lambda a: _from_columns(_msc.apply("cholesky", [_as_blocks(hermitian(a))])[..., 0::2]),
}  # fmt: skip
