"""Functions of square matrices, and Sylvester's equation. They have derivatives at repeated eigenvalues too."""

import math
from typing import Any

import _msc
from _array import linalg
from _array.creation import identity
from _array.dtypes import COMPLEX64
from _array.manipulation import copy
from _array.precision import in_float32
from _msc import Array

# The largest 1-norm at which the Padé approximant of degree 13 is exact in float64 (Higham, 2005).
_EXP_RADIUS = 5.37
# The nodes and weights of Gauss's rule of 7 points on [-1, 1], from the middle outward.
_GAUSS = (
    (0.0, 0.41795918367346940), (0.40584515137739717, 0.38183005050511894),
    (0.74153118559939444, 0.27970539148927667), (0.94910791234275852, 0.12948496616886969),
)  # fmt: skip


def largest_norm(a: Array) -> Any:
    """The largest 1-norm of the matrices, or 0 if there is none. It has no derivative."""
    sums = _msc.sum(abs(_msc.stop_gradient(a)), -2)
    return _msc.reduce_max(sums) if sums.size else _msc.sum(sums)


@in_float32
def expm(a: Any) -> Any:
    """A Padé approximant of the matrix halved until it is small, then squared as often."""
    if a.size == 0:
        return copy(a)
    sizes = _msc.reduce_max(_msc.sum(abs(_msc.stop_gradient(a)), -2, True), -1, True)
    halvings = _msc.ceil(_msc.log2(_msc.select(sizes < math.inf, _msc.max(sizes / _EXP_RADIUS, 1), 1)))
    a = a * _msc.exp2(-halvings)
    weights = [math.comb(13, k) / math.perm(26, k) for k in range(14)]
    square = a @ a
    fourth = square @ square
    sixth = fourth @ square

    def every_other(w: list[float]) -> Any:
        low = w[0] * identity(a, a.shape[-1]) + w[1] * square + w[2] * fourth + w[3] * sixth
        return low + sixth @ (w[4] * square + w[5] * fourth + w[6] * sixth)

    even, odd = every_other(weights[::2]), a @ every_other(weights[1::2])
    result = linalg.solve(even - odd, even + odd)
    for k in range(int(_msc.reduce_max(halvings))):
        result = result @ result if a.ndim == 2 else _msc.select(k < halvings, result @ result, result)
    return result


def sqrtm(a: Array) -> Any:
    """The principal root, as a complex array. That of a real matrix with no negative eigenvalue is exactly real."""
    return linalg.rows_of(linalg.on_parts("sqrtm", a), True, a.shape[-1])


def logm(a: Any) -> Any:
    """Takes roots until the matrix is near the identity. If it is real, it must have no negative eigenvalue.

    There log(I + x) is the integral of x / (I + t x) for t from 0 to 1.
    """
    one, roots = identity(a, a.shape[-1]), 0
    while largest_norm(a - one) > 0.25 and roots < 64:
        a, roots = sqrtm(a) if a._code >= COMPLEX64 else _msc.real(sqrtm(a)), roots + 1
    x = a - one
    points = [(side * node, weight) for node, weight in _GAUSS for side in ((-1, 1) if node else (1,))]
    return sum([linalg.solve(one + (1 + node) / 2 * x, x) * (weight / 2) for node, weight in points]) * 2.0**roots


def solve_sylvester(a: Array, b: Array, c: Array) -> Any:
    """x with a x + x b = c."""
    a, b, c = linalg.alike(a, b, c)
    return linalg.rows_of(linalg.on_parts("sylvester", a, b, c), c._code >= COMPLEX64, c.shape[-2])
