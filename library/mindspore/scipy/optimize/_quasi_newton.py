"""BFGS, with a whole inverse Hessian or with the last few steps."""

from collections import namedtuple
from typing import Any

from mindspore import ops
from mindspore._arguments import one_of
from mindspore._typing import Function
from mindspore.common.tensor import Tensor
from mindspore.scipy.optimize._line_search import line_search

OptimizeResults = namedtuple("OptimizeResults", "x success status fun jac hess_inv nfev njev nit")


class _Dense:
    def __init__(self, x: Tensor) -> None:
        self.matrix = ops.eye(x.size, dtype=x.dtype)

    def times(self, gradient: Tensor) -> Tensor:
        return self.matrix @ gradient

    def learn(self, step: Tensor, change: Tensor) -> None:
        scaled = step / (step @ change)
        projection = ops.eye(step.size, dtype=step.dtype) - ops.outer(scaled, change)
        self.matrix = projection @ self.matrix @ projection.T + ops.outer(scaled, step)


class _Limited:
    matrix = None

    def __init__(self, length: int) -> None:
        self._length = length
        self._history: list[tuple[Tensor, Tensor]] = []

    def times(self, gradient: Tensor) -> Tensor:
        weights = []
        for step, change in self._history[::-1]:
            weights.append((step @ gradient) / (step @ change))
            gradient = gradient - weights[-1] * change
        for step, change in self._history[-1:]:
            gradient = gradient * ((step @ change) / (change @ change))
        for (step, change), weight in zip(self._history, weights[::-1]):
            gradient = gradient + (weight - (change @ gradient) / (step @ change)) * step
        return gradient

    def learn(self, step: Tensor, change: Tensor) -> None:
        self._history = [*self._history, (step, change)][-self._length :]


def minimize(
    func: Function, x0: Tensor, args: tuple[Any, ...] = (), method: str | None = None, jac: Any = None,
    hess: Any = None, hessp: Any = None, bounds: Any = None, constraints: Any = (), tol: float | None = None,
    callback: Any = None, options: dict[str, Any] | None = None,
) -> OptimizeResults:  # fmt: skip
    """`status` is 0 at convergence, 1 after `maxiter` steps, and 5 if no step would do."""
    if hess is not None or hessp is not None or bounds is not None or constraints or callback is not None:
        raise ValueError("'minimize' does not take 'hess', 'hessp', 'bounds', 'constraints' or 'callback'")
    settings = {"gtol": tol or 1e-5, "maxiter": 200 * x0.size, "history_size": 20, "line_search_maxiter": 20}
    settings.update({key: value for key, value in (options or {}).items() if value is not None})
    is_dense = one_of(str(method).lower(), ("bfgs", "lbfgs"), "method") == "bfgs"
    inverse: Any = _Dense(x0) if is_dense else _Limited(int(settings["history_size"]))

    def objective(x: Tensor) -> Any:
        return func(x, *args)

    x, previous, steps, calls, status = x0, None, 0, 1, 0
    value, gradient = ops.value_and_grad(objective)(x) if jac is None else (objective(x), jac(x))
    while status == 0 and not abs(gradient).max() < settings["gtol"]:
        if steps >= settings["maxiter"]:
            status = 1
            break
        direction = -inverse.times(gradient)
        if steps == 0:
            previous = value + ops.norm(gradient) / 2
        found = line_search(
            objective, x, direction, jac, gradient, value, previous, maxiter=int(settings["line_search_maxiter"])
        )
        step = found.a_k * direction
        if not found.failed:
            inverse.learn(step, found.g_k - gradient)
        x, previous, value, gradient = x + step, value if is_dense else None, found.f_k, found.g_k
        steps, calls, status = steps + 1, calls + found.nfev, 5 if found.failed else 0
    return OptimizeResults(x, status == 0, status, value, gradient, inverse.matrix, calls, calls, steps)
