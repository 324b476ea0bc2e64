"""Dense linear algebra for arrays of either family, on their last two axes. All of it has derivatives.

A matrix that has no answer gives infinities or NaNs: the callers know which exception to raise.
"""

import math
from typing import Any

import _msc
from _array.axes import axes_of
from _array.creation import full, identity, iota, tril, triu
from _array.dtypes import COMPLEX64, INT64
from _array.elementwise import conj
from _array.manipulation import copy, expand_dims, matrix_transpose, moveaxis
from _array.norms import vector_norm
from _array.precision import in_float32, widened
from _msc import Array

GENERAL = 0
LOWER = 1
UPPER = 2


def adjoint(x: Any) -> Any:
    return conj(matrix_transpose(x))


def hermitian(a: Array) -> Any:
    """The Hermitian matrix that has the lower triangle of `a`."""
    below = tril(a, -1)
    return below + adjoint(below) + tril(triu(_msc.real(a)))


def is_finite(a: Any) -> Any:
    return _msc.prod(a - a == 0)


def solve(a: Array, b: Array, structure: int = GENERAL) -> Any:
    """`b` holds matrices, and the leading axes broadcast."""
    code = _msc.result_type(a, b)
    batch = _msc.broadcast_shapes(a.shape[:-2], b.shape[:-2])
    return _msc.apply(
        "solve", [_msc.broadcast(_msc.cast(x, code), batch + x.shape[-2:]) for x in (a, b)], structure
    )


def inv(a: Array) -> Any:
    return solve(a, identity(a, a.shape[-1]))


def det(a: Any) -> Any:
    return _msc.apply("det", [a])[..., 0, 0]


def slogdet(a: Any) -> tuple[Any, Any]:
    both = _msc.apply("log_det", [a])
    return both[..., 0, 0], _msc.real(both[..., 1, 0:1])[..., 0]


def cholesky(a: Any) -> Any:
    return _msc.apply("cholesky", [a])


@in_float32
def cholesky_solve(lower: Any, b: Any) -> Any:
    return solve(adjoint(lower), solve(lower, b, LOWER), UPPER)


@in_float32
def lu_factor(a: Array) -> tuple[Any, Any]:
    """L and U in one matrix, and the row that each step swapped in, counted from 0."""
    rows, columns = iota(a, a.shape[-2])[:, None], iota(a, a.shape[-1])
    pivots = []
    for k in range(min(a.shape[-2], a.shape[-1])):
        best = _msc.argmax(_msc.select(rows >= k, abs(a[..., k : k + 1]), -1), -2, True)
        lead = _msc.sum(_msc.select(rows == best, a, 0), -2, True)
        a = _msc.select(rows == k, lead, _msc.select(rows == best, a[..., k : k + 1, :], a))
        pivot = lead[..., k : k + 1]
        factors = a[..., k : k + 1] / _msc.select(pivot == 0, 1, pivot)
        a = _msc.select((rows > k) & (columns >= k), _msc.select(columns == k, factors, a - factors * lead), a)
        pivots.append(best[..., 0])
    return a, _msc.concat(pivots, -1)


def _completed(basis: Array) -> Any:
    """A square orthogonal matrix that starts with these orthonormal columns, and varies smoothly with them."""
    is_square = basis.shape[-2] == basis.shape[-1]
    if _msc.is_known(is_square) and is_square:  # Otherwise the complement may be empty, which needs no branch.
        return basis
    return _msc.concat([basis, _complement(basis)], -1)


def _complement(a: Array) -> Any:
    rows, columns = a.shape[-2:]
    padding = full(a, (*a.shape[:-1], rows - columns), 0)
    fixed = _msc.apply("qr", [_msc.concat([_msc.stop_gradient(a), padding], -1)])[..., columns:]
    # The same columns, up to their signs, but now with the derivatives that keep them orthogonal to `a`.
    moving = _msc.apply("qr", [_msc.concat([a, fixed], -1)])[..., columns:]
    return moving * _msc.sign(_msc.sum(conj(moving) * fixed, -2, True))


@in_float32
def qr(a: Array, complete: bool = False) -> tuple[Any, Any]:
    rows, columns = a.shape[-2:]
    q = _msc.apply("qr", [a[..., : min(rows, columns)]])
    if complete:
        q = _completed(q)
    return q, triu(adjoint(q) @ a)


@in_float32
def eigh(a: Any) -> tuple[Any, Any]:
    system = _msc.apply("eigh", [a])
    return _msc.real(system[..., 0, :]), system[..., 1:, :]


def eig(a: Array) -> tuple[Any, Any]:
    """The eigenvalues and the vectors, which are complex."""
    if a._code >= COMPLEX64:
        raise NotImplementedError("msc has 'eig' for real matrices, and 'eigh' for Hermitian ones")
    parts, half = _msc.apply("eig", [widened(a)]), a.shape[-1] + 1
    system = _msc.complex(parts[..., :half, :], parts[..., half:, :])
    return system[..., 0, :], system[..., 1:, :]


@in_float32
def svd(a: Array, complete: bool = False) -> tuple[Any, Any, Any]:
    """U, the singular values, and V."""
    system, columns = _msc.apply("svd", [a]), a.shape[-1]
    u, v = system[..., 1 + columns :, :], system[..., 1 : 1 + columns, :]
    return _completed(u) if complete else u, _msc.real(system[..., 0, :]), _completed(v) if complete else v


def svdvals(a: Any) -> Any:
    return svd(a)[1]


@in_float32
def lstsq(a: Any, b: Any, relative: Any, absolute: Any = 0.0) -> tuple[Any, Any, Any]:
    """pinv(a) b, where None stands for the identity; the rank; and the singular values.

    Those up to the larger tolerance count as zero.

    The singular vectors have no derivatives at a repeated value, so they serve only as fixed coordinates. In them the
    matrix is [[K, B], [C, D]], with K invertible. While its rank stays, it equals L K R for L = [I; C/K] and
    R = [I, K\\B], and its pseudo-inverse is pinv(R) inv(K) pinv(L).
    """
    u, values, v = svd(a)
    kept = ~(values <= _msc.max(values[..., :1] * relative, absolute))  # A NaN spreads.
    u, v = [_msc.select(kept[..., None, :], _msc.stop_gradient(basis), 0) for basis in (u, v)]

    def applied(matrix: Any) -> Any:
        return matrix if b is None else matrix @ b

    if _msc.is_tracing():
        dropped = identity(a, values.shape[-1]) * ~kept[..., None]
        core_inverse = inv(adjoint(u) @ a @ v + dropped)
        left, right = a @ v @ core_inverse, core_inverse @ adjoint(u) @ a
        scaled = core_inverse @ solve(adjoint(left) @ left + dropped, applied(adjoint(left)))
        solution = adjoint(right) @ solve(right @ adjoint(right) + dropped, scaled)
    else:  # With no derivative to keep, B and C are zero.
        solution = v @ (applied(adjoint(u)) / _msc.select(kept, values, 1)[..., None])
    return solution, _msc.sum(_msc.cast(kept, INT64), -1), values


def pinv(a: Any, relative: Any, absolute: Any = 0.0) -> Any:
    return lstsq(a, None, relative, absolute)[0]


@in_float32
def matrix_power(input: Array, n: int) -> Any:
    if n < 0:
        input, n = inv(input), -n
    result: Any = _msc.broadcast(identity(input, input.shape[-1]), input.shape) if n == 0 else None
    while n > 0:
        if n % 2 == 1:
            result = input if result is None else result @ input
        n //= 2
        if n > 0:
            input = input @ input
    return copy(result)


@in_float32
def matrix_norm(x: Array, order: Any = "fro", axes: Any = (-2, -1), keepdims: bool = False) -> Any:
    a = moveaxis(x, axes, (-2, -1))
    if order == "fro":
        result = vector_norm(a, (-2, -1))
    elif order == "nuc":
        result = _msc.sum(svdvals(a), -1)
    elif order in (1, -1, 2, -2, math.inf, -math.inf):
        sizes = svdvals(a) if abs(order) == 2 else _msc.sum(abs(a), -2 if abs(order) == 1 else -1)
        result = (_msc.reduce_max if order > 0 else _msc.reduce_min)(sizes, -1)
    else:
        raise ValueError(f"{order!r} is not the order of a matrix norm")
    return expand_dims(result, axes) if keepdims else result


def norm(x: Array, order: Any = None, axis: Any = None, keepdims: bool = False) -> Any:
    """With an order and two axes it is a matrix norm, and otherwise a vector norm."""
    axes = axes_of(axis, x.ndim)
    if order is not None and len(axes) == 2:
        return matrix_norm(x, order, axes, keepdims)
    return vector_norm(x, axis, keepdims, 2 if order is None else order)


@in_float32
def cond(a: Any, order: Any = None) -> Any:
    """That of a singular matrix is infinite."""
    if order in (None, 2, -2):
        values = svdvals(a)
        result = values[..., -1] / values[..., 0] if order == -2 else values[..., 0] / values[..., -1]
    else:
        result = matrix_norm(a, order) * matrix_norm(inv(a), order)
    return _msc.select((result != result) & _msc.prod(a == a, (-2, -1)), full(result, (), math.inf), result)
