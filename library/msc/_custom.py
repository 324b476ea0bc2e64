"""Functions whose derivative the user gives. Either kind of rule serves both modes, and every order."""

import inspect
from typing import Any

import _msc
from _array.elementwise import conj
from _unused import refuse
from msc._compiling import PLAIN, Function, name_after, require_callable
from msc._trees import leaves_like, tree_map
from msc._variables import (
    Arrays,
    Boxed,
    Variables,
    as_array,
    box,
    is_numeric,
    like,
    seed_for,
    unbox,
    zeros_like,
)


class _Custom:
    def __init__(self, fun: Function, nondiff_argnums: Any = ()) -> None:
        require_callable(fun, type(self).__name__)
        name_after(self, fun)
        self.fun, self.nondiff_argnums = fun, tuple(nondiff_argnums)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if not _msc.is_tracing():
            return self.fun(*args, **kwargs)
        # A rule takes every argument by position.
        bound = inspect.signature(self.fun).bind(*args, **kwargs)
        bound.apply_defaults()
        if bound.kwargs:
            raise TypeError(
                f"a function with a custom derivative cannot have keyword-only arguments: {list(bound.kwargs)}"
            )
        return _msc.Compiled(self._apply, PLAIN)(_Arguments(bound.args, self.nondiff_argnums))

    def _apply(self, arguments: "_Arguments") -> Any:
        raise NotImplementedError


class _Arguments:
    def __init__(self, args: tuple[Any, ...], nondiff_argnums: tuple[int, ...]) -> None:
        self.args = args
        self.positions = [position for position in range(len(args)) if position not in nondiff_argnums]
        self.fixed = [args[position] for position in sorted(nondiff_argnums)]
        self.variables = Variables(tuple([args[position] for position in self.positions]))

    def at(self, arrays: Arrays) -> list[Any]:
        given = dict(zip(self.positions, self.variables.at(arrays)))
        return [given.get(position, arg) for position, arg in enumerate(self.args)]


def _zero(leaf: Any) -> Any:
    return like(leaf, zeros_like(as_array(leaf))) if is_numeric(leaf) else None


def _pair(returned: Any, rule: str, second: str) -> Any:
    if not isinstance(returned, (tuple, list)) or len(returned) != 2:
        raise TypeError(f"{rule} must return a pair: the function's result, and {second}")
    return returned


class custom_jvp(_Custom):
    """`fun`, whose derivative is given by `defjvp`. The arguments at `nondiff_argnums` come first in the rule's."""

    __module__ = "msc"
    jvp: Function | None = None

    def defjvp(self, jvp: Function, symbolic_zeros: bool = False) -> Function:
        """`jvp(primals, tangents)` gives the result and its tangent, which must be linear in `tangents`."""
        refuse("defjvp", symbolic_zeros=symbolic_zeros)
        self.jvp = jvp
        return jvp

    def defjvps(self, *jvps: Function | None) -> None:
        """For each argument, `jvp(tangent, result, *primals)` gives its share of the result's tangent, or is None."""
        if self.nondiff_argnums:
            raise TypeError("defjvps cannot be used with nondiff_argnums")

        def jvp(primals: tuple[Any, ...], tangents: tuple[Any, ...]) -> tuple[Any, Any]:
            out = self(*primals)
            shares = [rule(tangent, out, *primals) for rule, tangent in zip(jvps, tangents) if rule is not None]
            return out, tree_map(lambda *terms: sum(terms), tree_map(_zero, out), *shares)

        self.jvp = jvp

    def _apply(self, arguments: _Arguments) -> Any:
        variables = arguments.variables

        def rule(point: Arrays, out: Boxed, moved: Arrays) -> list[Any]:
            if self.jvp is None:
                raise AttributeError(f"{self.fun.__name__} is a custom_jvp, but has no rule: call its defjvp")
            tangents = variables.derivatives(moved, _zero)
            returned = self.jvp(*arguments.fixed, variables.at(point), tangents)
            given = leaves_like(out[2], _pair(returned, "a custom_jvp rule", "its tangent")[1], "the rule's tangent")
            return [seed_for(y, seed, "the rule's tangent", True) for y, seed in zip(out[0], given) if is_numeric(y)]

        return unbox(_msc.custom_jvp(lambda *arrays: box(self.fun(*arguments.at(arrays))), rule, variables.arrays))


class custom_vjp(_Custom):
    """`fun`, whose derivative is given by `defvjp`. The arguments at `nondiff_argnums` come first in `bwd`'s."""

    __module__ = "msc"
    fwd: Function | None = None
    bwd: Function | None = None

    def defvjp(self, fwd: Function, bwd: Function, symbolic_zeros: bool = False) -> None:
        """`fwd(*args)` gives the result and residuals, and `bwd(residuals, cotangent)` a gradient for each argument."""
        refuse("defvjp", symbolic_zeros=symbolic_zeros)
        self.fwd, self.bwd = fwd, bwd

    def _apply(self, arguments: _Arguments) -> Any:
        variables, fwd, bwd, saved = arguments.variables, self.fwd, self.bwd, []

        def forward(*arrays: Any) -> Boxed:
            if fwd is None:
                raise AttributeError(f"{self.fun.__name__} is a custom_vjp, but has no rule: call its defvjp")
            out, residuals = _pair(fwd(*arguments.at(arrays)), "the fwd of a custom_vjp", "its residuals")
            saved.append(residuals)
            return box(out)

        def backward(_point: Arrays, _out: Boxed, seeds: Boxed) -> list[Any]:
            cotangent = unbox((tuple([conj(y) if is_numeric(y) else y for y in seeds[0]]), seeds[1], seeds[2]))
            gradients = bwd(*arguments.fixed, saved[0], cotangent)  # type: ignore[misc]
            if not isinstance(gradients, (tuple, list)) or len(gradients) != len(arguments.positions):
                raise TypeError(
                    f"the bwd of {self.fun.__name__} must return a tuple of {len(arguments.positions)} gradients"
                )
            return [conj(x) for x in variables.seeds(tuple(gradients), "a gradient from bwd")]

        return unbox(
            _msc.custom_vjp(lambda *arrays: box(self.fun(*arguments.at(arrays))), forward, backward, variables.arrays)
        )
