"""Iterative solvers of a x = b, for real vectors, that only multiply by the matrix.

Each gives x, and whether its residual is within the tolerance, which is relative to b. A preconditioner multiplies by
an estimate of the matrix's inverse.
"""

from collections.abc import Callable
from typing import Any

import _msc
from _array import linalg
from _array.creation import full, identity, iota
from _array.norms import vector_norm

Product = Callable[[Any], Any]


def _at_unit_length(solve: Callable[[Any], tuple[Any, Any]], b: Any) -> tuple[Any, Any]:
    """So that no square overflows or underflows, and a tolerance is a relative one."""
    size = vector_norm(b)
    x, has_converged = solve(b / _msc.select(size > 0, size, 1))
    return x * size, has_converged


def _unchanged(x: Any) -> Any:
    return x


def cg(
    multiply: Product, b: Any, tolerance: Any, max_steps: int | None = None, precondition: Product = _unchanged,
    observe: Product | None = None,
) -> tuple[Any, Any]:  # fmt: skip
    """Conjugate gradients. The matrix is symmetric, and positive or negative definite. `observe` sees each iterate."""
    most = 10 * len(b) + 100 if max_steps is None else max_steps

    def solve(residual: Any) -> tuple[Any, Any]:
        x, direction, steps = full(b, b.shape, 0), precondition(residual), 0
        product = residual @ direction
        while residual @ residual > tolerance**2 and steps < most:
            image = multiply(direction)
            distance = product / (direction @ image)
            x, residual = x + distance * direction, residual - distance * image
            if observe is not None:
                observe(x * vector_norm(b))
            estimate = precondition(residual)
            product, before = residual @ estimate, product
            direction, steps = estimate + (product / before) * direction, steps + 1
        return x, residual @ residual <= tolerance**2

    return _at_unit_length(solve, b)


def _best_in_krylov_space(multiply: Product, residual: Any, tolerance: Any, restart: int) -> tuple[Any, Any]:
    """The step that leaves the least residual, and the length of that. Rotations keep Arnoldi's matrix triangular."""
    most, size = min(len(residual), restart), vector_norm(residual)
    basis, triangle = full(residual, (most + 1, len(residual)), 0), identity(residual, most)
    basis[0], turn, left, k = residual / size, identity(residual, most + 1), size, 0
    while k < most and left > tolerance:
        image, column = multiply(basis[k]), full(residual, most + 1, 0)
        for _ in range(2):  # Once leaves rounding errors that stall the iteration.
            parts = basis[: k + 1] @ image
            image = image - parts @ basis[: k + 1]
            column[: k + 1] += parts
        below = vector_norm(image)
        basis[k + 1] = image / _msc.select(below > 0, below, 1)
        column = turn @ column
        pivot = _msc.hypot(column[k], below)
        cosine, sine = column[k] / pivot, below / pivot
        turn[k], turn[k + 1] = cosine * turn[k] + sine * turn[k + 1], cosine * turn[k + 1] - sine * turn[k]
        column[k] = pivot
        triangle[:, k] = column[:most]
        left, k = size * abs(turn[k + 1, 0]), k + 1
    sides = _msc.select(iota(residual, most) < k, size * turn[:most, 0], 0)
    return linalg.solve(triangle, sides[:, None], linalg.UPPER)[:, 0] @ basis[:most], left


def gmres(
    multiply: Product, b: Any, tolerance: Any, max_cycles: int | None = None, precondition: Product = _unchanged,
    restart: int = 60,
) -> tuple[Any, Any]:  # fmt: skip
    """It starts again after `restart` steps, for as long as each such cycle makes progress."""

    def solve(unit: Any) -> tuple[Any, Any]:
        x, left, cycles = full(b, b.shape, 0), vector_norm(unit), 0
        before = 2 * left
        while tolerance < left < 0.999 * before and (max_cycles is None or cycles < max_cycles):
            residual, before = unit - multiply(x), left
            step, left = _best_in_krylov_space(lambda v: multiply(precondition(v)), residual, tolerance, restart)
            x, cycles = x + precondition(step), cycles + 1
        return x, left <= tolerance

    return _at_unit_length(solve, b)
