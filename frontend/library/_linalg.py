"""Dense linear algebra for arrays of either family, on their last two axes. All of it has derivatives.

A matrix that has no answer gives infinities or NaNs: the callers know which exception to raise.
"""

from typing import Any

import _msc
import _numeric

GENERAL = 0
LOWER = 1
UPPER = 2

_COMPLEX64 = 13


def transposed(a: Any) -> Any:
    return _msc.transpose(a, (*range(a.ndim - 2), a.ndim - 1, a.ndim - 2))


def conjugate(a: Any) -> Any:
    return _msc.complex(_msc.real(a), -_msc.imag(a)) if a._code >= _COMPLEX64 else a


def adjoint(a: Any) -> Any:
    return conjugate(transposed(a))


def _class_of(a: Any) -> Any:
    return type(_msc.transpose(a))


def _diagonal_numbers(a: Any, rows: int, columns: int) -> Any:
    return _msc.iota(_class_of(a), columns) - _msc.iota(_class_of(a), rows)[:, None]


def identity(a: Any, order: int) -> Any:
    """In the family and dtype of `a`."""
    return _msc.cast(_diagonal_numbers(a, order, order) == 0, a._code)


def upper_triangle(a: Any, offset: int = 0) -> Any:
    return _msc.select(_diagonal_numbers(a, a.shape[-2], a.shape[-1]) >= offset, a, 0)


def diagonal(a: Any) -> Any:
    positions = _msc.iota(_class_of(a), min(a.shape[-2], a.shape[-1]))
    return a[..., positions, positions]


def is_finite(a: Any) -> Any:
    return _msc.prod(a - a == 0)


def solve(a: Any, b: Any, structure: int = GENERAL) -> Any:
    """`b` holds matrices, and the leading axes broadcast."""
    code = _msc.result_type(a, b)
    batch = _msc.broadcast_shapes(a.shape[:-2], b.shape[:-2])
    return _numeric.apply(
        "solve", [_msc.broadcast(_msc.cast(x, code), batch + x.shape[-2:]) for x in (a, b)], structure
    )


def inverse(a: Any) -> Any:
    return solve(a, identity(a, a.shape[-1]))


def det(a: Any) -> Any:
    return _numeric.apply("det", [a])[..., 0, 0]


def slogdet(a: Any) -> tuple[Any, Any]:
    both = _numeric.apply("log_det", [a])
    return both[..., 0, 0], _msc.real(both[..., 1, 0:1])[..., 0]


def cholesky(a: Any) -> Any:
    return _numeric.apply("cholesky", [a])


def cholesky_solve(lower: Any, b: Any) -> Any:
    return solve(adjoint(lower), solve(lower, b, LOWER), UPPER)


def lu_factor(a: Any) -> tuple[Any, Any]:
    """L and U in one matrix, and the row that each step swapped in, counted from 0."""
    rows, columns = _msc.iota(_class_of(a), a.shape[-2])[:, None], _msc.iota(_class_of(a), a.shape[-1])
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


def _completed(basis: Any) -> Any:
    """A square orthogonal matrix that starts with these orthonormal columns, and varies smoothly with them."""
    rows, columns = basis.shape[-2:]
    if rows == columns:
        return basis
    return _msc.concat([basis, _complement(basis)], -1)


def _complement(a: Any) -> Any:
    rows, columns = a.shape[-2:]
    padding = _msc.full(_class_of(a), (*a.shape[:-1], rows - columns), 0, a._code)
    fixed = _numeric.apply("qr", [_msc.concat([_msc.stop_gradient(a), padding], -1)])[..., columns:]
    # The same columns, up to their signs, but now with the derivatives that keep them orthogonal to `a`.
    moving = _numeric.apply("qr", [_msc.concat([a, fixed], -1)])[..., columns:]
    return moving * _msc.sign(_msc.sum(conjugate(moving) * fixed, -2, True))


def qr(a: Any, complete: bool = False) -> tuple[Any, Any]:
    rows, columns = a.shape[-2:]
    q = _numeric.apply("qr", [a[..., : min(rows, columns)]])
    if complete:
        q = _completed(q)
    return q, upper_triangle(adjoint(q) @ a)


def eigh(a: Any) -> tuple[Any, Any]:
    system = _numeric.apply("eigh", [a])
    return _msc.real(system[..., 0, :]), system[..., 1:, :]


def svd(a: Any, complete: bool = False) -> tuple[Any, Any, Any]:
    """U, the singular values, and V."""
    rows, columns = a.shape[-2:]
    if rows < columns:
        v, values, u = svd(adjoint(a), complete)
        return u, values, v
    system = _numeric.apply("svd", [a])
    u = system[..., 1 + columns :, :]
    return _completed(u) if complete else u, _msc.real(system[..., 0, :]), system[..., 1 : 1 + columns, :]


def pinv(a: Any, relative: Any, absolute: Any = 0.0) -> Any:
    """Singular values up to the larger tolerance count as zero.

    The singular vectors have no derivatives at a repeated value, so they serve only as fixed coordinates. In them the
    matrix is [[K, B], [C, D]], with K invertible. While its rank stays, it equals L K R for L = [I; C/K] and
    R = [I, K\\B], and its pseudo-inverse is pinv(R) inverse(K) pinv(L).
    """
    if a.shape[-2] < a.shape[-1]:
        return adjoint(pinv(adjoint(a), relative, absolute))
    u, values, v = svd(_msc.stop_gradient(a))
    kept = _msc.cast(values > _msc.max(values[..., :1] * relative, absolute), a._code)[..., None, :]
    u, v = u * kept, v * kept
    dropped = identity(a, a.shape[-1]) * (1 - kept)
    core_inverse = inverse(adjoint(u) @ a @ v + dropped)
    left, right = a @ v @ core_inverse, core_inverse @ adjoint(u) @ a
    scaled = core_inverse @ solve(adjoint(left) @ left + dropped, adjoint(left))
    return adjoint(right) @ solve(right @ adjoint(right) + dropped, scaled)


def matrix_power(a: Any, exponent: int) -> Any:
    if exponent < 0:
        a, exponent = inverse(a), -exponent
    result: Any = _msc.broadcast(identity(a, a.shape[-1]), a.shape) if exponent == 0 else None
    while exponent > 0:
        if exponent % 2 == 1:
            result = a if result is None else result @ a
        exponent //= 2
        if exponent > 0:
            a = a @ a
    return _msc.cast(result, a._code)
