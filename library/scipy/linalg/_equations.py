"""Equations whose unknown is a matrix: Sylvester's, Lyapunov's and Riccati's."""

from typing import Any

import _msc
from _array import linalg, matrix_functions
from _array.creation import full, identity
from _array.linalg import adjoint
from _array.matrix_functions import largest_norm
from _unused import hints
from numpy._type_info import finfo
from numpy.linalg import LinAlgError
from scipy.linalg._arguments import matrices, one_of, squares
from scipy.linalg._functions import ishermitian
from scipy.linalg._triangular import inv, solve


def solve_sylvester(a: Any, b: Any, q: Any) -> Any:
    return matrix_functions.solve_sylvester(squares(a, True), squares(b, True), matrices(q, True))


def solve_continuous_lyapunov(a: Any, q: Any) -> Any:
    a = squares(a, True)
    return matrix_functions.solve_sylvester(a, adjoint(a), squares(q, True))


def solve_discrete_lyapunov(a: Any, q: Any, method: str | None = None) -> Any:
    """x with a x a' - x + q = 0. A Cayley transform makes the equation a continuous one."""
    a, q = linalg.alike(squares(a, True), squares(q, True))
    order = a.shape[-1]
    if one_of(method, (None, "direct", "bilinear"), "method") == "direct" or (method is None and order < 10):
        products = a[..., :, None, :, None] * a.conj()[..., None, :, None, :]
        flat = identity(a, order * order) - products.reshape(*a.shape[:-2], order * order, order * order)
        return solve(flat, q.reshape(*q.shape[:-2], order * order, 1), check_finite=False).reshape(q.shape)
    turn = inv(a + identity(a, order), check_finite=False)
    return solve_continuous_lyapunov(identity(a, order) - 2 * turn, -2 * turn @ q @ adjoint(turn))


def _blocks(a: Any, b: Any, c: Any, d: Any) -> Any:
    return _msc.concat([_msc.concat([a, b], -1), _msc.concat([c, d], -1)], -2)


def _sign(z: Any) -> Any:
    """By Newton's iteration. Once that has converged, each step doubles the order of exact derivatives."""
    settled = steps = 0
    while settled < 4:
        if steps == 100 or not linalg.is_finite(z):
            raise LinAlgError("Failed to find a finite solution: eigenvalues lie on the boundary of stability")
        inverse, size = linalg.inv(z), largest_norm(z)
        scale = _msc.select(settled == 0, _msc.sqrt(largest_norm(inverse) / size), 1).astype(z.dtype)
        before, z = z, (scale * z + inverse / scale) / 2
        if settled or largest_norm(z - before) <= finfo(z.dtype).eps ** 0.25 * size:
            settled += 1
        steps += 1
    return z


def _stabilizing(hamiltonian: Any) -> Any:
    """x such that the columns of [I; x] span the stable subspace, which is the kernel of sign + I."""
    order = hamiltonian.shape[-1] // 2
    kernel = _sign(hamiltonian) + identity(hamiltonian, 2 * order)
    q, r = linalg.qr(kernel[..., order:])
    if not _msc.prod(linalg.cond(_msc.stop_gradient(r), 1) < 1 / finfo(r.dtype).eps):
        raise LinAlgError("Failed to find a finite solution: the system cannot be stabilized")
    x = -linalg.solve(r, adjoint(q) @ kernel[..., :order], linalg.UPPER)
    return (x + adjoint(x)) / 2


def _riccati(a: Any, b: Any, q: Any, r: Any, e: Any, s: Any, is_discrete: bool) -> Any:
    a, b, q, r = linalg.alike(squares(a, True), matrices(b, True), squares(q, True), squares(r, True))
    if not a.shape[-1] == b.shape[-2] == q.shape[-1] or b.shape[-1] != r.shape[-1]:
        raise ValueError(f"the shapes {a.shape}, {b.shape}, {q.shape} and {r.shape} of a, b, q and r do not fit")
    for name, x in (("q", q), ("r", r)):
        if not _msc.prod(_msc.array(type(x), ishermitian(x, 100 * finfo(x.dtype).eps * largest_norm(x)))):
            raise ValueError(f"Matrix {name} should be symmetric/hermitian.")
    if e is not None:  # The equation for e' x e has no e.
        e = inv(e)
        a, b = e @ a, e @ b
    if s is not None:
        s = matrices(s, True)
        gain = solve(r, adjoint(s))
        a, q = a - b @ gain, q - s @ gain
    g = b @ solve(r, adjoint(b))
    # A change of units that gives the two blocks one size.
    unit = _msc.sqrt(largest_norm(q) / _msc.select(g.any(), largest_norm(g), 1))
    unit = _msc.select(unit > 0, unit, 1).astype(a.dtype)
    g, q, one, zero = g * unit, q / unit, _msc.broadcast(identity(a, a.shape[-1]), a.shape), full(a, a.shape, 0)
    if is_discrete:  # Cayley's transform takes the unit disc to the left half plane.
        now, later = _blocks(a, zero, -q, one), _blocks(one, g, zero, adjoint(a))
        x = _stabilizing(linalg.solve(now + later, now - later)) * unit
    else:
        x = _stabilizing(_blocks(a, -g, -q, -adjoint(a))) * unit
    return x if e is None else adjoint(e) @ x @ e


def solve_continuous_are(a: Any, b: Any, q: Any, r: Any, e: Any = None, s: Any = None, balanced: bool = True) -> Any:
    hints(balanced)
    return _riccati(a, b, q, r, e, s, is_discrete=False)


def solve_discrete_are(a: Any, b: Any, q: Any, r: Any, e: Any = None, s: Any = None, balanced: bool = True) -> Any:
    hints(balanced)
    return _riccati(a, b, q, r, e, s, is_discrete=True)
