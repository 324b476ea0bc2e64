"""Gradients, and the products of a Jacobian or a Hessian with a vector."""

from typing import Any

import _msc
from _array.dtypes import COMPLEX64
from _array.elementwise import conj
from msc._compiling import Function, compiled, require_callable
from msc._trees import tree_map
from msc._variables import (
    Call, as_array, as_inexact, in_form, is_inexact, is_numeric, like, positions_of, seeds_in_form, unboxed,
)  # fmt: skip


def _as_loss(out: Any, holomorphic: bool) -> Any:
    if not is_numeric(out):
        hint = ": pass has_aux=True if it returns more" if isinstance(out, tuple) else ""
        raise TypeError(f"grad needs a function that returns a scalar, not {type(out).__name__}{hint}")
    loss = as_inexact(as_array(out))
    if loss.ndim > 0:
        raise TypeError(f"grad needs a function that returns a scalar, not shape {loss.shape}: sum it, or use jacobian")
    if loss._code >= COMPLEX64 and not holomorphic:
        raise TypeError("grad needs a function that returns a real number, unless it is given holomorphic=True")
    return loss


def _value_and_grad(fun: Function, argnums: Any, has_aux: bool, holomorphic: bool, allow_int: bool) -> Function:
    require_callable(fun, "grad")
    positions, is_bare = positions_of(argnums, "grad"), hasattr(argnums, "__index__")

    def body(*args: Any, **kwargs: Any) -> tuple[Any, Any, Any]:
        call = Call(fun, args, kwargs, positions, has_aux)
        if not allow_int:
            call.require_variables()

        def forward(*arrays: Any) -> tuple[Any, Any]:
            out, aux = call.run(arrays)
            return _as_loss(_msc.unify_scalars(out), holomorphic), (out, aux)

        (out, aux), arrays, _ = _msc.grad(forward, call.variables.arrays, (), None, False)
        gradients = call.variables.derivatives([conj(x) for x in arrays])
        return out, aux, gradients[0] if is_bare else gradients

    return body


def value_and_grad(
    fun: Function, argnums: Any = 0, has_aux: bool = False, holomorphic: bool = False, allow_int: bool = False
) -> Function:
    """A function that gives `(value, gradient)`, or with `has_aux`, `((value, aux), gradient)`. See `grad`."""
    both = _value_and_grad(fun, argnums, has_aux, holomorphic, allow_int)

    def body(*args: Any, **kwargs: Any) -> Any:
        out, aux, gradient = both(*args, **kwargs)
        return (out, aux) if has_aux else out, gradient

    return compiled(body, fun)


def grad(
    fun: Function, argnums: Any = 0, has_aux: bool = False, holomorphic: bool = False, allow_int: bool = False
) -> Function:
    """A function that gives the gradient of the scalar `fun` by the argument or arguments at `argnums`.

    A gradient has its argument's structure, with None for what is no float. With `has_aux`, `fun` returns
    `(value, aux)`, and this gives `(gradient, aux)`.
    """
    both = _value_and_grad(fun, argnums, has_aux, holomorphic, allow_int)

    def body(*args: Any, **kwargs: Any) -> Any:
        _, aux, gradient = both(*args, **kwargs)
        return (gradient, aux) if has_aux else gradient

    return compiled(body, fun)


def _call_by_all(fun: Function, primals: Any, has_aux: bool) -> Call:
    return Call(fun, tuple(primals), {}, tuple(range(len(primals))), has_aux)


def _tangents_for(call: Call, tangents: Any) -> tuple[Any, ...]:
    """An integer cannot move, so a tangent for one is a mistake unless it is None or 0."""

    def check(primal: Any, tangent: Any) -> None:
        if is_numeric(primal) and not is_inexact(primal) and bool(_msc.sum(as_array(tangent) != 0)):
            raise TypeError("a tangent was given for an integer, which has no derivative: pass the primal as a float")

    seeds = call.variables.seeds(tuple(tangents), "a tangent")
    tree_map(check, call.args, tuple(tangents))
    return seeds


def jvp(fun: Function, primals: Any, tangents: Any, has_aux: bool = False) -> tuple[Any, ...]:
    """`(fun(*primals), its derivative along tangents)`, and then the auxiliary data if there is any."""
    require_callable(fun, "jvp")
    if not isinstance(primals, (tuple, list)) or not isinstance(tangents, (tuple, list)):
        raise TypeError("jvp takes its primals and its tangents as tuples, with an item for each argument")

    def body(primals: Any, tangents: Any) -> tuple[Any, ...]:
        call = _call_by_all(fun, primals, has_aux)
        _, (out, aux, form), moved = _msc.jvp(call.flat, call.variables.arrays, _tangents_for(call, tangents))
        tangent = in_form(form, [unboxed(y) for y in moved])
        return (out, tangent, aux) if has_aux else (out, tangent)

    return compiled(body, fun)(primals, tangents)


def _run_once(fun: Function, primals: tuple[Any, ...], has_aux: bool, transform: Function) -> Any:
    def body(*primals: Any) -> Any:
        call = _call_by_all(fun, primals, has_aux)
        return call, transform(call.flat, call.variables.arrays)

    return compiled(body, fun)(*primals)


def linearize(fun: Function, *primals: Any, has_aux: bool = False) -> tuple[Any, ...]:
    """`(fun(*primals), a function from tangents to its derivative along them)`, and then any auxiliary data."""
    require_callable(fun, "linearize")
    call, (_, (out, aux, form), push, *_) = _run_once(fun, primals, has_aux, _msc.linearize)

    def body(*tangents: Any) -> Any:
        return in_form(form, [unboxed(y) for y in push(_tangents_for(call, tangents))])

    linear = compiled(body, fun, same_arguments=False)
    return (out, linear, aux) if has_aux else (out, linear)


def _vjp(flat: Function, arrays: tuple[Any, ...]) -> Any:
    return _msc.vjp(flat, arrays, ())


def vjp(fun: Function, *primals: Any, has_aux: bool = False) -> tuple[Any, ...]:
    """`(fun(*primals), a function from its cotangent to a tuple of the primals')`, and then any auxiliary data."""
    require_callable(fun, "vjp")
    call, (outputs, (out, aux, form), pull) = _run_once(fun, primals, has_aux, _vjp)
    variables = call.variables

    def body(cotangent: Any) -> Any:
        seeds = tuple([conj(y) for y in seeds_in_form(form, outputs, cotangent, "a cotangent")])
        return variables.derivatives([conj(x) for x in pull(seeds)[0]])

    linear = compiled(body, fun, same_arguments=False)
    return (out, linear, aux) if has_aux else (out, linear)


def hvp(fun: Function, primals: Any = None, tangents: Any = None) -> Any:
    """The Hessian of the scalar `fun` times a vector, without the Hessian.

    `hvp(fun, x, v)` gives it at `x`. Tuples are taken as `jvp` takes them, and give a tuple if they have several items.
    `hvp(fun)` gives a function of `(x, v, *args)`, as SciPy's `hessp` is.
    """
    require_callable(fun, "hvp")

    def body(x: Any, v: Any, *args: Any, **kwargs: Any) -> Any:
        return jvp(lambda y: grad(fun)(y, *args, **kwargs), (x,), (v,))[1]

    if primals is None:
        return compiled(body, fun, same_arguments=False)
    if type(primals) is not tuple:
        return compiled(body, fun)(primals, tangents)
    return jvp(grad(fun, 0 if len(primals) == 1 else range(len(primals))), primals, tangents)[1]


def stopped(leaf: Any) -> Any:
    return like(leaf, _msc.stop_gradient(as_array(leaf))) if is_inexact(leaf) else leaf


def stop_gradient(x: Any) -> Any:
    """A copy of a number, an array or a tree, which every derivative takes for a constant."""
    return tree_map(stopped, x)
