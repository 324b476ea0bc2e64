"""Whole Jacobians and Hessians. The function runs once, and its linear map is batched over a basis."""

from typing import Any

import _msc
from _array.creation import iota
from _array.dtypes import COMPLEX64
from _array.elementwise import conj
from _array.manipulation import moveaxis
from msc._compiling import Function, compiled, require_callable
from msc._sparse import one_of, plan_hessian, plan_jacobian, sparse_block
from msc._variables import Arrays, Call, in_form, positions_of, unboxed

Blocks = list[list[Any]]  # For each output, the derivative by each input, whose axes follow the output's.

_NEEDS_HOLOMORPHIC = "this Jacobian of complex numbers needs holomorphic=True, or real and imaginary parts apart"


def _over_basis(linear_map: Function, space: Arrays) -> list[list[Any]]:
    """For each array of `space`, the map's results at each of its unit vectors, which are their first axes."""
    sizes = [x.size for x in space]
    starts = [sum(sizes[:which]) for which in range(len(space))]

    def image(lane: Any) -> Any:
        units = [
            _msc.reshape(_msc.cast(iota(x, x.size) == lane - start, x._code), x.shape)
            for x, start in zip(space, starts)
        ]
        return linear_map(tuple(units))

    if len(space) == 1 and space[0].ndim == 0:
        return [list(image(0))]
    images = _msc.vmap(image, (iota(space[0], sum(sizes)),))
    return [
        [_msc.reshape(y[start : start + x.size], x.shape + y.shape[1:]) for y in images]
        for x, start in zip(space, starts)
    ]


def forward_blocks(push: Function, inputs: Arrays, outputs: Arrays) -> Blocks:
    columns = _over_basis(push, inputs) if inputs else []

    def block(x: Any, stacked: Any) -> Any:
        return moveaxis(stacked, tuple(range(x.ndim)), tuple(range(-x.ndim, 0))) if x.ndim else stacked

    return [[block(x, column[which]) for x, column in zip(inputs, columns)] for which in range(len(outputs))]


def reverse_blocks(pull: Function, outputs: Arrays) -> Blocks:
    return _over_basis(lambda seeds: pull(seeds)[0], outputs) if outputs else []


def _size(arrays: Arrays) -> Any:
    return sum([x.size for x in arrays])


def _is_complex(arrays: Arrays) -> bool:
    return any([x._code >= COMPLEX64 for x in arrays])


def _real_unless_complex(outputs: Arrays, flags: Arrays) -> Arrays:
    """Reverse mode takes an output that is complex only for some values, and refuses it at those."""
    if any([flag for flag in flags if flag is not None]):
        raise TypeError(_NEEDS_HOLOMORPHIC)
    return tuple([y if flag is None else y.real for y, flag in zip(outputs, flags)])


def _mode_for(mode: str, inputs: Arrays, outputs: Arrays, has_backward_rule: bool, holomorphic: bool) -> str:
    """A pass along real unit vectors finds all of a derivative only from the side that is real."""
    excluded = [] if holomorphic else ["forward"] * _is_complex(inputs) + ["reverse"] * _is_complex(outputs)
    if mode in excluded or len(excluded) == 2:
        raise TypeError(_NEEDS_HOLOMORPHIC)
    if mode or excluded:
        return mode or ("reverse" if "forward" in excluded else "forward")
    is_tall = _size(inputs) <= _size(outputs)
    if not _msc.is_known(is_tall):
        is_tall = any([y.ndim for y in outputs])
    return "forward" if is_tall and not has_backward_rule else "reverse"


def _dense_blocks(push: Function, pull: Function, inputs: Arrays, outputs: Arrays, mode: str) -> Blocks:
    if mode == "forward":
        blocks = forward_blocks(push, inputs, outputs)
    else:
        blocks = [[conj(block) for block in row] for row in reverse_blocks(pull, outputs)]
    return [[unboxed(_msc.array(type(block), block)) for block in row] for row in blocks]


def _sparse_blocks(push: Function, pull: Function, inputs: Arrays, outputs: Arrays, mode: str, known: Any) -> Blocks:
    """With no mode, each block takes the passes of either kind that its pattern needs. `known` is a plan, or None."""

    def block(i: int, j: int) -> Any:
        x, y = inputs[j], outputs[i]
        forward, reverse = one_of(push, inputs, j, i), one_of(lambda seeds: pull(seeds)[0], outputs, i, j)
        plan = known or plan_jacobian(forward, x, y, mode)
        return sparse_block(plan, None if mode == "reverse" else forward, None if mode == "forward" else reverse, x, y)

    return [[block(i, j) for j in range(len(inputs))] for i in range(len(outputs))]


def _jacobian(
    fun: Function, argnums: Any, has_aux: bool, holomorphic: bool, sparse: bool, mode: str, primal: Any = None
) -> Function:
    """`primal` is the function of which `fun` is the Jacobian, if it is known to be one."""
    require_callable(fun, "jacobian")
    positions, is_bare = positions_of(argnums, "jacobian"), hasattr(argnums, "__index__")

    def body(*args: Any, **kwargs: Any) -> Any:
        call = Call(fun, args, kwargs, positions, has_aux)
        call.require_variables()
        inputs, plan = call.variables.arrays, None
        if sparse and primal is not None and len(inputs) == 1 and not _is_complex(inputs):
            plan = plan_hessian(Call(primal, args, kwargs, positions, has_aux).flat, inputs[0])
        outputs, (_, aux, form), push, pull, has_backward_rule = _msc.linearize(call.flat, inputs)
        judged = outputs if mode != "reverse" or holomorphic else _real_unless_complex(outputs, form[2])
        chosen = _mode_for(mode, inputs, judged, has_backward_rule, holomorphic)
        if sparse:
            is_bound = mode or has_backward_rule or _is_complex(inputs + outputs)
            is_of_scalar = not is_bound and plan and len(outputs) == 1 and outputs[0].ndim == inputs[0].ndim
            passes = chosen if is_bound else ""
            blocks = _sparse_blocks(push, pull, inputs, outputs, passes, plan if is_of_scalar else None)
        else:
            blocks = _dense_blocks(push, pull, inputs, outputs, chosen)
        rows = [call.variables.tree_of(row) for row in blocks]
        jacobian = in_form(form, [row[0] if is_bare else row for row in rows])
        return (jacobian, aux) if has_aux else jacobian

    return compiled(body, fun)


def jacobian(
    fun: Function, argnums: Any = 0, has_aux: bool = False, holomorphic: bool = False, *, sparse: bool = False
) -> Function:
    """A function that gives the Jacobian of `fun`, by whichever mode takes fewer passes.

    Its axes are the output's and then the argument's. For trees, it is the output's tree of the argument's trees.
    With `sparse`, each is a `scipy.sparse.csr_array` over the flattened output and argument.
    """
    return _jacobian(fun, argnums, has_aux, holomorphic, sparse, "")


def jacfwd(
    fun: Function, argnums: Any = 0, has_aux: bool = False, holomorphic: bool = False, *, sparse: bool = False
) -> Function:
    """`jacobian`, by a forward pass for each input."""
    return _jacobian(fun, argnums, has_aux, holomorphic, sparse, "forward")


def jacrev(
    fun: Function, argnums: Any = 0, has_aux: bool = False, holomorphic: bool = False, *, sparse: bool = False
) -> Function:
    """`jacobian`, by a reverse pass for each output."""
    return _jacobian(fun, argnums, has_aux, holomorphic, sparse, "reverse")


def hessian(
    fun: Function, argnums: Any = 0, has_aux: bool = False, holomorphic: bool = False, *, sparse: bool = False
) -> Function:
    """A function that gives the second derivatives of `fun`: the Jacobian of its Jacobian."""
    return _jacobian(jacobian(fun, argnums, has_aux, holomorphic), argnums, has_aux, holomorphic, sparse, "", fun)
