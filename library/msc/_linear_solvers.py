"""The inverse of a function's Jacobian at one point, as a linear map whose coefficients have no derivative.

A direct solver gives infinities or NaNs where it has no answer, and an iterative one raises.
"""

from collections.abc import Callable
from typing import Any

import _msc
from _array import linalg
from _array.creation import full, iota
from _array.implicit import Map, linear_map
from _array.manipulation import matrix_transpose
from msc._sparse import plan_jacobian, sparse_block
from scipy.sparse.linalg import splu

_STALLED = "msc.root's linear solver did not converge: the Jacobian is singular, or needs another linear_solver"


class Jacobian:
    """Of a function from a real vector to one of the same size."""

    def __init__(self, f: Map, x: Any) -> None:
        (value,), _, self._push, self._pull, *_ = _msc.linearize(lambda y: ((f(y),), None), (x,))
        self.value = _msc.stop_gradient(value)

    def tangent(self, v: Any) -> Any:
        return self._push((v,))[0]

    def times(self, v: Any) -> Any:
        return _msc.stop_gradient(self.tangent(v))

    def transposed_times(self, v: Any) -> Any:
        return _msc.stop_gradient(self._pull((v,))[0][0])

    def sums_of_columns(self, count: int) -> Any:
        """Row k is the sum of the columns whose positions are k modulo `count`."""
        x = self.value
        return _msc.vmap(lambda k: self.times(_msc.cast(iota(x, len(x)) % count == k, x._code)), (iota(x, count),))


def dense(jacobian: Jacobian) -> Map:
    matrix = matrix_transpose(jacobian.sums_of_columns(len(jacobian.value)))
    return lambda b: linalg.solve(matrix, b[:, None])[:, 0]


def diagonal(jacobian: Jacobian) -> Map:
    slopes = jacobian.times(full(jacobian.value, jacobian.value.shape, 1))
    return lambda b: b / slopes


def banded(jacobian: Jacobian, lower: int, upper: int) -> Map:
    count, order = lower + upper + 1, len(jacobian.value)
    columns = iota(jacobian.value, order)
    rows = iota(columns, count)[:, None] + columns - upper
    band = jacobian.sums_of_columns(count)[columns % count, rows % order]
    return lambda b: linalg.solve_banded(band, b[:, None], lower, upper)[:, 0]


def sparse(jacobian: Jacobian) -> Map:
    x = jacobian.value
    matrix = sparse_block(plan_jacobian(jacobian.tangent, x, x, "forward"), jacobian.times, None, x, x)
    return splu(matrix).solve


def matrix_free(jacobian: Jacobian, method: Callable[[Map, Any], tuple[Any, Any]]) -> Map:
    """`method(multiply, b)` gives a solution, and whether it is one."""

    def solver(multiply: Map) -> Map:
        def solve(b: Any) -> Any:
            x, has_converged = method(multiply, b)
            _msc.require(has_converged | ~linalg.is_finite(b), "RuntimeError", _STALLED)
            return x

        return solve

    return linear_map(solver(jacobian.times), solver(jacobian.transposed_times))
