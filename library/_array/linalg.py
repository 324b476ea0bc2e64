"""Dense linear algebra for arrays of either family, on their last two axes. All of it has derivatives.

A matrix that has no answer gives infinities or NaNs: the callers know which exception to raise.
"""

import math
from collections.abc import Sequence
from typing import Any

import _msc
from _array.axes import axes_of
from _array.creation import full, identity, iota, tril, triu
from _array.dtypes import COMPLEX64, INT64
from _array.elementwise import conj, isfinite
from _array.indexing import diagonal_key, take_along_axis
from _array.manipulation import copy, expand_dims, matrix_transpose, moveaxis, stack, with_rank
from _array.norms import vector_norm
from _array.padding import pad_with
from _array.precision import in_float32, widened
from _msc import Array

GENERAL = 0
LOWER = 1
UPPER = 2

_DEFINITE_BAND = 2  # Of the uses of a band in middle/tensor/factor.h.


def adjoint(x: Any) -> Any:
    return conj(matrix_transpose(x))


def hermitian(a: Array) -> Any:
    """The Hermitian matrix that has the lower triangle of `a`."""
    below = tril(a, -1)
    return below + adjoint(below) + tril(triu(_msc.real(a)))


def as_hermitian(a: Array) -> Any:
    """The operand for `cholesky` or `eigh`, which read the lower triangle and vary a matrix as a Hermitian one.

    Where only that triangle is filled in, they must vary it alone.
    """
    if not _msc.is_tracing():
        return a
    fixed = _msc.stop_gradient(a)
    gap, size = [_msc.sum(abs(x), (-2, -1), True) for x in (_msc.sub(fixed, adjoint(fixed)), tril(fixed, -1))]
    return _msc.select(gap <= 1e-5 * size, a, hermitian(a))


def with_derivative(value: Any, model: Any) -> Any:
    """The value of the first array, with the derivatives of the second."""
    if value._code >= COMPLEX64:
        return _msc.complex(*[with_derivative(part(value), part(model)) for part in (_msc.real, _msc.imag)])
    return _msc.apply("retie", [value, model])


def is_finite(a: Any) -> Any:
    # On the host each step is a pass over memory, and a finite sum settles it in one.
    if not _msc.staging() and a.size > 500 and (quick := isfinite(_msc.sum(a))):
        return quick
    return _msc.prod(isfinite(a))


def alike(*matrices: Array) -> list[Any]:
    """In one dtype, and with the same leading axes."""
    code = _msc.result_type(*matrices)
    batch = _msc.broadcast_shapes(*[x.shape[:-2] for x in matrices])
    return [_msc.broadcast(x if x._code == code else _msc.cast(x, code), batch + x.shape[-2:]) for x in matrices]


def on_parts(primitive: str, *matrices: Array) -> Any:
    """Applies a primitive that takes imaginary parts as further operands, and stacks those of its result."""
    if matrices[0]._code < COMPLEX64:
        return _msc.apply(primitive, list(matrices))
    return _msc.apply(primitive, [part(x) for part in (_msc.real, _msc.imag) for x in matrices])


def rows_of(stacked: Any, is_complex: bool, rows: int, start: int = 0) -> Any:
    """Of such a result, whose real part has this many rows, the rows from `start` on."""
    real = stacked[..., start:rows, :]
    return _msc.complex(real, stacked[..., rows + start :, :]) if is_complex else real


def solve(a: Array, b: Array, structure: int = GENERAL) -> Any:
    """`b` holds matrices, and the leading axes broadcast."""
    return _msc.apply("solve", alike(a, b), structure)


def solve_banded(band: Array, b: Array, lower: int, upper: int, is_definite: bool = False) -> Any:
    """`band[upper + i - j, j]` is the matrix's element [i, j]."""
    return _msc.apply("solve_banded", alike(band, b), _DEFINITE_BAND if is_definite else GENERAL, lower, upper)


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
    rows, columns = a.shape[-2:]
    stacked = on_parts("lu", a)
    swaps = _msc.cast(_msc.stop_gradient(stacked[..., : min(rows, columns), 0]), INT64)
    return copy(rows_of(stacked[..., 2:], a._code >= COMPLEX64, rows)), swaps


def row_order(swaps: Any, rows: int) -> Any:
    """Where the swaps of `lu_factor` take each row from: `a[order]` is L U."""
    if swaps.ndim > 1:
        return stack([row_order(each, rows) for each in swaps])
    if _msc.is_known(swaps) and _msc.is_known(rows):  # Python's ints are several times as fast as elements.
        places = list(range(rows))
        for k, other in enumerate(_msc.tolist(swaps)):
            places[k], places[other] = places[other], places[k]
        return _msc.array(_msc.result_class(swaps), places, INT64)
    order = iota(swaps, rows)
    for k, other in enumerate(swaps):
        order[k], order[other] = copy(order[other]), copy(order[k])
    return order


def permutation(like: Array, order: Any) -> Any:
    """P in a = P L U."""
    return _msc.cast(iota(like, order.shape[-1])[:, None] == order[..., None, :], like._code)


def unit_diagonal(a: Array) -> Any:
    result = copy(a)
    result[diagonal_key(a)] = 1
    return result


def triangles(both: Any) -> tuple[Any, Any]:
    """L and U, from `lu_factor`."""
    rank = min(both.shape[-2], both.shape[-1])
    return tril(unit_diagonal(both[..., :rank])), triu(both[..., :rank, :])


def rows_in_order(b: Array, order: Any) -> Any:
    if order.ndim == 1:
        return b[..., order, :]
    rank = max(b.ndim, order.ndim + 1)
    return take_along_axis(with_rank(b, rank), with_rank(order[..., None], rank), -2)


@in_float32
def lu_solve(both: Any, order: Any, b: Any) -> Any:
    return solve(both, solve(unit_diagonal(both), rows_in_order(b, order), LOWER), UPPER)


def _orthogonal_factor(a: Array) -> Any:
    return rows_of(on_parts("qr", a), a._code >= COMPLEX64, a.shape[-2])


def _completed(basis: Array) -> Any:
    """A square orthogonal matrix that starts with these orthonormal columns, and varies smoothly with them."""
    is_square = basis.shape[-2] == basis.shape[-1]
    if _msc.is_known(is_square) and is_square:  # Otherwise the complement may be empty, which needs no branch.
        return basis
    return _msc.concat([basis, _complement(basis)], -1)


def _complement(a: Array) -> Any:
    rows, columns = a.shape[-2:]
    padding = full(a, (*a.shape[:-1], rows - columns), 0)
    fixed = _orthogonal_factor(_msc.concat([_msc.stop_gradient(a), padding], -1))[..., columns:]
    # The same columns, up to their signs, but now with the derivatives that keep them orthogonal to `a`.
    moving = _orthogonal_factor(_msc.concat([a, fixed], -1))[..., columns:]
    return moving * _msc.sign(_msc.sum(conj(moving) * fixed, -2, True))


@in_float32
def qr(a: Array, complete: bool = False) -> tuple[Any, Any]:
    rows, columns = a.shape[-2:]
    q = _orthogonal_factor(a[..., : min(rows, columns)])
    if complete:
        q = _completed(q)
    return q, triu(adjoint(q) @ a)


@in_float32
def reflections(a: Any) -> tuple[Any, Any]:
    """R, with the normal of each reflection below its diagonal; and the reflections' scales."""
    rows, columns = iota(a, a.shape[-2])[:, None], iota(a, a.shape[-1])
    scales = []
    for k in range(min(a.shape[-2], a.shape[-1])):
        head, tail = a[..., k : k + 1, k : k + 1], _msc.select(rows > k, a[..., k : k + 1], 0)
        rest = _msc.real(adjoint(tail) @ tail)
        is_done = (rest == 0) & (_msc.imag(head) == 0)
        length = _msc.sqrt(_msc.select(is_done, 1, abs(head) ** 2 + rest))
        top = _msc.select(_msc.real(head) < 0, length, -length)
        scale = _msc.select(is_done, 0, (top - head) / top)
        normal = _msc.select(rows == k, 1, tail / (head - top))
        reflected = a - conj(scale) * normal @ (adjoint(normal) @ a)
        a = _msc.select(columns < k, a, _msc.select((columns == k) & (rows > k), normal, reflected))
        scales.append(scale[..., 0])
    return a, _msc.concat(scales, -1)


@in_float32
def eigh(a: Any) -> tuple[Any, Any]:
    system = on_parts("eigh", a)
    return system[..., 0, :], rows_of(system, a._code >= COMPLEX64, 1 + a.shape[-1], 1)


def eig(a: Array) -> tuple[Any, Any]:
    """The eigenvalues and the vectors, which are complex."""
    system = rows_of(on_parts("eig", widened(a)), True, 1 + a.shape[-1])
    return system[..., 0, :], system[..., 1:, :]


@in_float32
def svd(a: Array, complete: bool = False) -> tuple[Any, Any, Any]:
    """U, the singular values, and V."""
    system, (rows, columns) = on_parts("svd", a), a.shape[-2:]
    vectors = rows_of(system, a._code >= COMPLEX64, 1 + columns + rows, 1)
    u, v = vectors[..., columns:, :], vectors[..., :columns, :]
    return _completed(u) if complete else u, system[..., 0, :], _completed(v) if complete else v


def svdvals(a: Any) -> Any:
    return svd(a)[1]


def _leading_subspaces(a: Any, u: Any, values: Any, v: Any, kept: Any) -> tuple[Any, Any]:
    """The kept columns of U and V, with derivatives that keep their spans right, though not their directions.

    Those exist at repeated values too. Each step of Newton's method, with its matrix held, gains one order.
    """
    u, values, v = [_msc.stop_gradient(x) for x in (u, values, v)]
    is_kept, dropped = kept[..., None, :], _msc.select(kept, 0, values)[..., None]
    fixed_u, fixed_v = left, right = _msc.select(is_kept, u, 0), _msc.select(is_kept, v, 0)
    reciprocals = 1 / _msc.select(kept, values, math.inf)[..., None, :]
    ratios = dropped * reciprocals
    weights = ratios / (1 - ratios * ratios)
    for _ in range(_msc.open_derivatives()):
        image, preimage = a @ right, adjoint(a) @ left
        off_left = (image - left @ (adjoint(fixed_u) @ image)) * reciprocals
        off_right = (preimage - right @ (adjoint(fixed_v) @ preimage)) * reciprocals
        in_u, in_v = adjoint(u) @ off_left, adjoint(v) @ off_right
        left = with_derivative(left, left + off_left + u @ (weights * (ratios * in_u + in_v)))
        right = with_derivative(right, right + off_right + v @ (weights * (ratios * in_v + in_u)))
    return left, right


@in_float32
def lstsq(a: Any, b: Any, relative: Any, absolute: Any = 0.0) -> tuple[Any, Any, Any]:
    """pinv(a) b, where None stands for the identity; the rank; and the singular values.

    Those up to the larger tolerance count as zero.
    """
    u, values, v = svd(a)
    kept = ~(values <= _msc.max(values[..., :1] * relative, absolute))  # A NaN spreads.
    if _msc.open_derivatives():
        u, v = _leading_subspaces(a, u, values, v, kept)
    projected = adjoint(u) if b is None else adjoint(u) @ b
    if _msc.open_derivatives():
        scaled = solve(adjoint(u) @ a @ v + identity(a, values.shape[-1]) * ~kept[..., None], projected)
    else:
        scaled = _msc.select(kept[..., None], projected / _msc.select(kept, values, 1)[..., None], 0)
    return v @ scaled, _msc.sum(_msc.cast(kept, INT64), -1), values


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


def block_diag(blocks: Sequence[Any]) -> Any:
    blocks = alike(*[with_rank(x, 2) for x in blocks])
    widths = [block.shape[-1] for block in blocks]
    rows = [pad_with(x, x.ndim - 1, sum(widths[:k]), sum(widths[k + 1 :])) for k, x in enumerate(blocks)]
    return _msc.concat(rows, -2)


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
