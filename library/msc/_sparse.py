"""Sparse Jacobians and Hessians. The compiler finds the pattern and colours it, and each colour is a lane of a pass."""

from typing import Any

import _msc
from _array.creation import full
from _array.elementwise import conj
from _array.sparse import gathered
from msc._compiling import Function
from msc._variables import Arrays, zeros_like
from scipy.sparse._formats import canonical_csr

Plan = tuple[Any, ...]  # See `_msc.plan_sparse`.
_PASSES = {"": 0, "forward": 1, "reverse": 2}


def one_of(linear_map: Function, space: Arrays, source: int, target: int) -> Function:
    """The part of a map on tuples of arrays that takes the array `source` of `space` to the array `target`."""

    def part(seed: Any) -> Any:
        return linear_map(tuple([seed if which == source else zeros_like(x) for which, x in enumerate(space)]))[target]

    return part


def plan_jacobian(push: Function, x: Any, y: Any, mode: str) -> Plan:
    return _msc.plan_sparse(lambda seed: _msc.reshape(push(seed), y.size), x, y.size, 1, _PASSES[mode])


def plan_hessian(flat: Function, x: Any) -> Plan | None:
    """Of the sum of the outputs of `flat`, whose effects are forgotten. None where it is not compiled.

    The analysis follows two forward derivatives, since it would lose track of a gradient's tapes at a branch.
    """

    def second_derivative(seed: Any) -> Any:
        def first(point: Any) -> Any:
            return sum([_msc.sum(y) for y in _msc.jvp(flat, (point,), (seed,))[2]]), None

        return _msc.jvp(first, (x,), (seed,))[2]

    return _msc.plan_sparse(second_derivative, x, x.size, 2, _PASSES[""])


def _passes(linear_map: Function, source: Any, target: Any, colours: Any, palette: Any) -> Any:
    """The map's result for each colour of the source's elements, one after another."""
    if len(palette) == 0:
        return full(target, 0, 0)
    colours = _msc.reshape(colours, source.shape)
    images = _msc.vmap(lambda colour: linear_map(_msc.cast(colours == colour, source._code)), (palette,))
    return _msc.reshape(images, len(palette) * target.size)


def sparse_block(plan: Plan, push: Function | None, pull: Function | None, x: Any, y: Any) -> Any:
    """The derivative of `y` by `x`, both flattened. A map that the plan has no passes for may be None."""
    indptr, indices, column_colours, row_colours, forward, reverse, rows, places = plan
    parts = [] if push is None else [_passes(push, x, y, column_colours, forward)]
    if pull is not None:
        parts.append(conj(_passes(pull, y, x, row_colours, reverse)))
    data = gathered(_msc.concat(parts, 0), places)
    return canonical_csr(data, indices, _msc.reshape(indptr, y.size + 1), rows, (y.size, x.size))
