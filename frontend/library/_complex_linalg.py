"""The primitives of linear algebra on complex matrices. middle/ir/opcode.h gives the layouts of their results.

Most run on the real matrix in which each number x + iy is the block [[x, -y], [y, x]]. Products, inverses and
triangular factors of such matrices have the same form.
"""

from typing import Any

import _linalg
import _msc
import _numeric
from _linalg import adjoint, identity
from _msc import imag, real, select


def _as_columns(z: Any) -> Any:
    """The first column of each block."""
    pairs = _msc.concat([real(z)[..., None, :], imag(z)[..., None, :]], -2)
    return _msc.reshape(pairs, (*z.shape[:-2], 2 * z.shape[-2], z.shape[-1]))


def _from_columns(x: Any) -> Any:
    return _msc.complex(x[..., 0::2, :], x[..., 1::2, :])


def _as_blocks(z: Any) -> Any:
    pairs = _msc.concat([_as_columns(z)[..., None], _as_columns(z * 1j)[..., None]], -1)
    return _msc.reshape(pairs, (*z.shape[:-2], 2 * z.shape[-2], 2 * z.shape[-1]))


def _hermitian(a: Any) -> Any:
    """From the lower triangle."""
    above = _linalg.upper_triangle(adjoint(a), 1)
    return above + adjoint(above) + real(a) * real(identity(a, a.shape[-1]))


def _solve(a: Any, b: Any, structure: int) -> Any:
    if structure != _linalg.GENERAL:
        upper = structure == _linalg.UPPER
        a = _linalg.upper_triangle(a) if upper else adjoint(_linalg.upper_triangle(adjoint(a)))
    return _from_columns(_linalg.solve(_as_blocks(a), _as_columns(b)))


def _signed_pivots(a: Any) -> Any:
    both, swaps = _linalg.lu_factor(a)
    return select(swaps == _msc.iota(type(swaps), a.shape[-1]), 1, -1) * _linalg.diagonal(both)


def _log_det(a: Any) -> Any:
    pivots = _signed_pivots(a)[..., None]
    return _msc.concat([_msc.prod(_msc.sign(pivots), -2, True), _msc.sum(_msc.log(abs(pivots)), -2, True)], -2)


def _unit(z: Any) -> Any:
    return select(z == 0, 1, _msc.sign(z))


def _reflector(column: Any, start: int) -> Any:
    """The unitary matrix that leaves the first `start` elements alone, and gathers the rest into one real number."""
    rows = _msc.iota(type(column), column.shape[-2])[:, None]
    tail, phase = select(rows >= start, column, 0), _unit(column[..., start : start + 1, :])
    length = _msc.sqrt(real(adjoint(tail) @ tail))
    normal = tail + select(rows == start, phase * length, 0)
    square = real(adjoint(normal) @ normal)
    mirror = identity(column, column.shape[-2]) - normal @ adjoint(normal) * (2 / select(square == 0, 1, square))
    return select(rows == start, _linalg.conjugate(phase), 1) * mirror


def _eigh(a: Any) -> Any:
    """Reflections make the matrix real and tridiagonal."""
    a, basis = _hermitian(a), identity(a, a.shape[-1])
    for k in range(a.shape[-1] - 1):
        turn = _reflector(a[..., k : k + 1], k + 1)
        a, basis = turn @ a @ adjoint(turn), basis @ adjoint(turn)
    values, vectors = _linalg.eigh(real(a))
    return _msc.concat([values[..., None, :], basis @ vectors], -2)


def _svd(a: Any) -> Any:
    """Reflections on both sides make the matrix real and bidiagonal."""
    left, right = identity(a, a.shape[-2]), identity(a, a.shape[-1])
    for k in range(a.shape[-1]):
        turn = _reflector(a[..., k : k + 1], k)
        a, left = turn @ a, left @ adjoint(turn)
        if k + 1 < a.shape[-1]:
            turn = adjoint(_reflector(adjoint(a[..., k : k + 1, :]), k + 1))
            a, right = a @ turn, right @ turn
    u, values, v = _linalg.svd(real(a))
    return _msc.concat([values[..., None, :], right @ v, left @ u], -2)


def _qr(a: Any) -> Any:
    basis = identity(a, a.shape[-2])
    for k in range(a.shape[-1]):
        turn = _reflector(a[..., k : k + 1], k)
        a, basis = turn @ a, basis @ adjoint(turn)
    return basis[..., : a.shape[-1]]


FORMULAS: dict[str, Any] = {
    "solve": _solve, "log_det": _log_det, "eigh": _eigh, "svd": _svd, "qr": _qr,
    "det": lambda a: _msc.prod(_signed_pivots(a), -1, True)[..., None],
    "cholesky": lambda a: _from_columns(_numeric.apply("cholesky", [_as_blocks(_hermitian(a))])[..., 0::2]),
}  # fmt: skip
