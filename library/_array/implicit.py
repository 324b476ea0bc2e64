"""The derivatives of a solution, by the implicit function theorem and not through the iterations that found it."""

from collections.abc import Callable
from typing import Any

import _msc
from _array.linalg import with_derivative

Map = Callable[[Any], Any]


def as_solution(x: Any, residual: Map, solve: Map) -> Any:
    """`x`, at which `residual` is zero, with the derivatives that keep it so, by everything that `residual` reads.

    `solve` is the inverse of the residual's Jacobian there: a linear map whose coefficients have no derivative. Then

        x <- x - solve(residual(x))

    leaves the value as it is, and makes one more order exact. So one step is taken for each derivative around the
    call. The steps are ordinary code, which every mode and `vmap` can transform.
    """
    x = _msc.stop_gradient(x)
    for _ in range(_msc.open_derivatives()):
        x = with_derivative(x, x - solve(residual(x)))
    return x


def linear_map(apply: Map, transposed: Map) -> Map:
    """Such a `solve`, from an iteration that stops on its residual, which is linear though not by its form.

    In a recording it has derivatives of the first order only.
    """

    def forward(b: Any) -> Any:
        return _msc.stop_gradient(apply(b))

    def backward(_b: Any, _image: Any, seed: Any) -> list[Any]:
        return [linear_map(transposed, apply)(seed)]

    return lambda b: _msc.custom(forward, backward, (b,), ())
