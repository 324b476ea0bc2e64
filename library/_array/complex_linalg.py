"""The primitives of linear algebra on complex matrices. middle/ir/opcode.h gives the layouts of their results.

Most run on the real matrix in which each number x + iy is the block [[x, -y], [y, x]]. Products, inverses and
triangular factors of such matrices have the same form.
"""

from typing import Any

import _msc
from _array import linalg
from _array.creation import diag_embed, identity, iota, tril, triu
from _array.elementwise import conj
from _array.indexing import diagonal
from _array.linalg import adjoint, hermitian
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
    if structure != linalg.GENERAL:
        a = triu(a) if structure == linalg.UPPER else tril(a)
    return _from_columns(linalg.solve(_as_blocks(a), _as_columns(b)))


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
        polynomial = _polynomial_det(a)
        return _msc.stop_gradient(result) + (polynomial - _msc.stop_gradient(polynomial))
    return result


def _log_det(a: Any) -> Any:
    pivots = _signed_pivots(a)[..., None]
    return _msc.concat([_msc.prod(_msc.sign(pivots), -2, True), _msc.sum(_msc.log(abs(pivots)), -2, True)], -2)


def _reflector(column: Array, start: int) -> Any:
    """The unitary matrix that leaves the first `start` elements alone, and gathers the rest into one real number."""
    rows = iota(column, column.shape[-2])[:, None]
    tail, lead = select(rows >= start, column, 0), column[..., start : start + 1, :]
    length, phase = _msc.sqrt(real(adjoint(tail) @ tail)), select(lead == 0, 1, _msc.sign(lead))
    normal = tail + select(rows == start, phase * length, 0)
    square = real(adjoint(normal) @ normal)
    mirror = identity(column, column.shape[-2]) - normal @ adjoint(normal) * (2 / select(square == 0, 1, square))
    return select(rows == start, conj(phase), 1) * mirror


def _eigh(a: Array) -> Any:
    """Reflections make the matrix real and tridiagonal."""
    a, basis = hermitian(a), identity(a, a.shape[-1])
    for k in range(a.shape[-1] - 1):
        turn = _reflector(a[..., k : k + 1], k + 1)
        a, basis = turn @ a @ adjoint(turn), basis @ adjoint(turn)
    values, vectors = linalg.eigh(real(a))
    return _msc.concat([values[..., None, :], basis @ vectors], -2)


def _tall_svd(a: Array) -> tuple[Any, Any, Any]:
    """Reflections on both sides make the matrix real and bidiagonal."""
    left, right = identity(a, a.shape[-2]), identity(a, a.shape[-1])
    for k in range(a.shape[-1]):
        turn = _reflector(a[..., k : k + 1], k)
        a, left = turn @ a, left @ adjoint(turn)
        if k + 1 < a.shape[-1]:
            turn = adjoint(_reflector(adjoint(a[..., k : k + 1, :]), k + 1))
            a, right = a @ turn, right @ turn
    u, values, v = linalg.svd(real(a))
    return left @ u, values, right @ v


def _svd(a: Array) -> Any:
    u, values, v = _tall_svd(adjoint(a))[::-1] if a.shape[-2] < a.shape[-1] else _tall_svd(a)
    return _msc.concat([values[..., None, :], v, u], -2)


def _qr(a: Array) -> Any:
    basis = identity(a, a.shape[-2])
    for k in range(a.shape[-1]):
        turn = _reflector(a[..., k : k + 1], k)
        a, basis = turn @ a, basis @ adjoint(turn)
    return basis[..., : a.shape[-1]]


FORMULAS: dict[str, Any] = {
    "solve": _solve, "det": _det, "log_det": _log_det, "eigh": _eigh, "svd": _svd, "qr": _qr,
    "cholesky": lambda a: _from_columns(_msc.apply("cholesky", [_as_blocks(hermitian(a))])[..., 0::2]),
}  # fmt: skip
