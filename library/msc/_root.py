"""The solution of f(x) = 0. A solver finds its value, and the implicit function theorem gives its derivatives."""

from collections.abc import Callable
from typing import Any

import _msc
from _array import krylov, linalg
from _array.creation import full, iota
from _array.dtypes import COMPLEX64
from _array.implicit import Map, as_solution
from _array.manipulation import copy, ravel
from msc import _linear_solvers
from msc._compiling import Function, compiled, require_callable
from msc._linear_solvers import Jacobian
from msc._trees import Structure, children_of, flatten, kind_of, unflatten
from msc._variables import as_array, as_inexact, is_numeric, unboxed
from numpy import finfo, ndarray
from numpy.linalg import LinAlgError

Inverter = Callable[[Jacobian], Map]


class ConvergenceError(RuntimeError):
    """`root` found no solution."""

    __module__ = "msc"


def _real_vector(leaves: list[Any], name: str) -> Any:
    """A complex array gives its real parts, and then its imaginary ones."""
    parts = []
    for leaf in leaves:
        if not is_numeric(leaf):
            raise TypeError(f"{name} must be numbers and arrays, or a tree of them, not {type(leaf).__name__}")
        x = ravel(as_inexact(as_array(leaf)))
        parts += [_msc.real(x), _msc.imag(x)] if x._code >= COMPLEX64 else [x]
    if not parts:
        raise ValueError(f"{name} holds no number")
    return _msc.concat(parts, 0)


def _leaves_in_order(tree: Any, model: Structure) -> list[Any]:
    """Where the tree has the model's keys, they are taken in the model's order."""
    if model is None or kind_of(tree) is None:
        return flatten(tree)[0]
    keys, children = children_of(tree)
    if len(children) != len(model[2]) or set(keys) != set(model[1]):
        return flatten(tree)[0]
    children = [children[keys.index(key)] for key in model[1]] or children
    return [leaf for child, part in zip(children, model[2]) for leaf in _leaves_in_order(child, part)]


class _Unknowns:
    """Between trees like the first guess, and real vectors."""

    def __init__(self, x0: Any) -> None:
        self.leaves, self.structure = flatten(x0)
        self.start = _msc.stop_gradient(_real_vector(self.leaves, "root's x0"))

    def tree(self, vector: Any) -> Any:
        """Numbers are NumPy's, so that a step too far gives a NaN, which is retried, where Python would raise."""
        leaves, start = [], 0
        for leaf in self.leaves:
            model = as_inexact(as_array(leaf))
            x, start = vector[start : start + model.size], start + model.size
            if model._code >= COMPLEX64:
                x, start = _msc.complex(x, vector[start : start + model.size]), start + model.size
            x = _msc.cast(_msc.reshape(x, model.shape), model._code)
            leaves.append(x if isinstance(leaf, ndarray) else unboxed(x))
        return unflatten(self.structure, leaves)

    def vector(self, tree: Any, name: str) -> Any:
        """The tree has as many numbers, in any form."""
        vector = _real_vector(_leaves_in_order(tree, self.structure), name)
        if len(vector) != len(self.start):
            raise ValueError(f"{name} has {len(vector)} real numbers, but root's x0 has {len(self.start)}")
        return vector


def _largest(v: Any) -> Any:
    return _msc.reduce_max(abs(v), 0, True)


def _newton(f: Map, x: Any, invert: Inverter, size: Map, tol: float, max_steps: int) -> tuple[Any, Any]:
    """The root, and whether the last steps crept toward it, as they do where the Jacobian is singular.

    `size` measures a vector whole, or each element apart if the equations are independent.
    """
    is_done, creeping, steps = size(x) < 0, size(full(x, x.shape, 0)), 0
    while not _msc.prod(is_done):
        jacobian = Jacobian(f, x)
        solve, residual = invert(jacobian), size(jacobian.value)
        if not linalg.is_finite(residual):
            raise ConvergenceError("root cannot start: f(x0) is not finite")
        step = _msc.select(is_done | (residual == 0), 0, solve(jacobian.value))
        if not linalg.is_finite(step):
            raise LinAlgError("root met a singular Jacobian on its way: try another x0")
        length, steps = size(step), steps + 1
        is_small = length <= tol * size(x)
        creeping = creeping + (~is_small & (length <= 1e3 * tol * size(x)))

        # The step is halved until it lessens the residual, or the next step, which no scaling of f changes.
        share, is_good, halvings = full(length, length.shape, 1), is_small, 0
        while not _msc.prod(is_good) and halvings < 30:
            after = _msc.stop_gradient(f(x - share * step))
            is_good = is_good | (size(after) < (1 - 1e-4 * share) * residual)
            if not _msc.prod(is_good):
                is_good = is_good | (size(solve(after)) < (1 - share / 2) * length)
            share, halvings = _msc.select(is_good, share, share / 2), halvings + 1

        # Rounding errors may keep the steps from ever being small beside x, most of all where it is 0.
        is_last = ~is_small & (~is_good | (steps >= max_steps))
        if _msc.sum(is_last & (length > _msc.select(is_good, 1, 1e3) * tol * (1 + size(x)))):
            reason = "it ran out of steps" if steps >= max_steps else "no step lessens f, which may have no root nearby"
            raise ConvergenceError(f"root did not converge: {reason}. max|f| is {float(_largest(residual)[0]):.3g}")
        creeping = creeping + 5 * (is_last & is_good & (steps > 20))
        x, is_done = x - _msc.select(is_good, share, 0) * step, is_small | is_last
    return x, _msc.sum(creeping >= 5)


def _inverter(linear_solver: Any, bandwidth: Any, unknowns: _Unknowns, epsilon: float) -> tuple[Inverter, bool]:
    """With whether the solver is a direct one."""
    if (linear_solver == "banded") != (bandwidth is not None):
        raise ValueError("root's linear_solver='banded' and its bandwidth=(lower, upper) go together")
    if linear_solver in ("banded", "tridiagonal"):
        lower, upper = bandwidth or (1, 1)
        return lambda jacobian: _linear_solvers.banded(jacobian, lower, upper), True
    if linear_solver in ("dense", "sparse", "diagonal"):
        return getattr(_linear_solvers, linear_solver), True
    if not callable(linear_solver) and linear_solver not in ("cg", "gmres"):
        raise ValueError(
            "root's linear_solver must be 'dense', 'sparse', 'diagonal', 'tridiagonal', 'banded', 'cg', 'gmres' or a "
            f"function of (matvec, b), not {linear_solver!r}"
        )

    def method(multiply: Map, b: Any) -> tuple[Any, Any]:
        if callable(linear_solver):
            x = _msc.cast(unknowns.vector(linear_solver(multiply, copy(b)), "the linear solver's result"), b._code)
            return x, linalg.is_finite(x)
        if linear_solver == "cg":
            return krylov.cg(multiply, b, epsilon**0.75)
        # A restart slows it greatly, so it keeps as many vectors as fit in about 160 MB.
        return krylov.gmres(multiply, b, epsilon**0.75, restart=max(30, min(20_000_000 // len(b), 300)))

    return lambda jacobian: _linear_solvers.matrix_free(jacobian, method), False


def _inverts(solve: Map, jacobian: Jacobian, x: Any) -> Any:
    """Whether it recovers a vector of the scale of `x`. Rounding seldom leaves a singular matrix a pivot of 0."""
    scale = _msc.select(x != 0, abs(x), _largest(x) + (_largest(x) == 0))
    v = scale * (1.5 + _msc.sin(_msc.cast(iota(x, len(x)), x._code)))
    return _msc.prod(_largest(solve(jacobian.times(v)) - v) <= 1e-2 * _largest(v))


def root(
    f: Function,
    x0: Any,
    args: Any = (),
    solver: Function | None = None,
    *,
    linear_solver: Any = "dense",
    bandwidth: tuple[int, int] | None = None,
    tol: float | None = None,
    max_steps: int = 100,
) -> Any:
    """x such that `f(x, *args)` is zero, with derivatives of every order by `args` and by whatever else `f` reads.

    `x0` is the first guess: a number, an array or a tree, as the result is. `f` gives as many numbers, in any form.
    `solver(g, x0)` gives the root of `g(x)`, and is never differentiated. The default is Newton's method, damped, of at
    most `max_steps` steps. `tol` bounds the error of x, relative to its size.

    `linear_solver` solves with the Jacobian: "dense"; "sparse", which finds the pattern; "diagonal" for independent
    equations; "tridiagonal", or "banded" with `bandwidth=(lower, upper)`; or with no matrix "cg", "gmres" or a function
    of `(matvec, b)` on flat vectors.

    Raises ConvergenceError if it finds no root, and LinAlgError if it needs a Jacobian that is singular.
    """
    require_callable(f, "root")
    if solver is not None:
        require_callable(solver, "root's solver")

    def body(x0: Any, args: tuple[Any, ...]) -> Any:
        unknowns, orders = _Unknowns(x0), _msc.open_derivatives()

        def precise(x: Any) -> Any:
            return unknowns.vector(f(unknowns.tree(x), *args), "the result of f")

        def residual(x: Any) -> Any:
            return _msc.cast(precise(x), x._code)

        start = unknowns.start
        epsilon = float(max([finfo(x.dtype).eps for x in (start, precise(start))]))
        if len(start) == 0:
            return unknowns.tree(start)
        is_single = _msc.is_known(len(start)) and len(start) == 1
        is_apart = linear_solver == "diagonal" or (linear_solver == "dense" and is_single)
        invert, is_direct = _inverter("diagonal" if is_apart else linear_solver, bandwidth, unknowns, epsilon)
        size = abs if is_apart else _largest

        def find() -> tuple[Any, Any]:
            if solver is None:
                return _newton(residual, start, invert, size, epsilon**0.5 if tol is None else tol, max_steps)
            found = solver(lambda x: f(x, *args), unknowns.tree(start))
            return _msc.cast(unknowns.vector(found, "the solver's result"), start._code), False

        x, is_multiple = _msc.unrecorded(find)
        x = _msc.stop_gradient(x)
        if orders == 0 and (solver is None or _msc.prod(abs(residual(x)) <= epsilon**0.5)):
            return unknowns.tree(x)

        if not is_direct and orders > 1 and _msc.is_recording():  # A record cannot hold an iteration's derivative.
            invert, is_direct = _linear_solvers.dense, True
        jacobian = Jacobian(residual, x)
        solve = invert(jacobian)
        if solver is not None:
            error = _msc.select(size(jacobian.value) == 0, 0, size(solve(jacobian.value)))
            if not _msc.prod(error <= (1e-3 if tol is None else tol) * (1 + size(x))):
                raise ConvergenceError(
                    f"root's solver did not converge: at its result max|f| is {float(_largest(jacobian.value)[0]):.3g}"
                )
        if orders and (is_multiple or (is_direct and not _inverts(solve, jacobian, x))):
            assumed = "" if linear_solver in ("dense", "sparse") or not is_direct else f", or is not {linear_solver}"
            raise LinAlgError(f"the root has no derivative: the Jacobian of f there is singular{assumed}")
        return unknowns.tree(as_solution(x, residual, solve))

    return compiled(body, f)(x0, args if isinstance(args, tuple) else (args,))
