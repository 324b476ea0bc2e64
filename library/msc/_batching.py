"""`vmap`: moves each mapped axis to the front, where the compiler maps it, and moves the results' back."""

from typing import Any

import _msc
from _array.manipulation import moveaxis
from msc._compiling import Function, compiled, require_callable
from msc._trees import flatten, leaves_like, unflatten
from msc._variables import Arrays, box, is_numeric, narrowed, unboxed, widened
from numpy import integer, ndarray


def _checked(axis: Any, x: Any, error: type[Exception]) -> int:
    if not isinstance(axis, (int, integer)):
        raise error(f"the axes of vmap must be ints or None, not {type(axis).__name__}")
    if not -x.ndim <= axis < x.ndim:
        raise error(f"vmap cannot map axis {axis} of an array of shape {x.shape}")
    return int(axis)


def lanes_first(pairs: list[tuple[Any, int]], error: type[Exception]) -> Arrays:
    mapped = tuple([x if _checked(axis, x, error) == 0 else moveaxis(x, axis, 0) for x, axis in pairs])
    if not mapped:
        raise error("vmap needs at least one array argument whose entry in 'in_axes' is not None")
    for x in mapped:
        if len(x) != len(mapped[0]):
            raise error(f"the mapped axes must have one extent, but got {len(mapped[0])} and {len(x)}")
    return mapped


def lanes_placed(y: Any, axis: int | None, error: type[Exception]) -> Any:
    if axis is not None:
        return y if _checked(axis, y, error) == 0 else moveaxis(y, 0, axis)
    _msc.require(((y == y[0]) | (y != y)).all(), error.__name__, "an output whose 'out_axes' is None differs by lane")
    return y[0]


def _holds_numbers(x: Any) -> bool:
    return not getattr(x, "_is_composite", False)


def _axes_of(structure: Any, axes: Any, name: str) -> list[Any]:
    try:
        return leaves_like(structure, axes, name, is_prefix=True)
    except TypeError as mismatch:
        raise ValueError(str(mismatch)) from None


def vmap(fun: Function, in_axes: Any = 0, out_axes: Any = 0, *, axis_size: int | None = None) -> Function:
    """A function that gives what a loop of calls of `fun` would, over one axis of its arguments, stacked.

    The axes are an int, None for what is not mapped, or a tree of those that follows the top of the arguments' or the
    result's. Keyword arguments are mapped over axis 0. `axis_size` is the number of calls, where no argument tells it.
    """
    require_callable(fun, "vmap")

    def body(*args: Any, **kwargs: Any) -> Any:
        # An argument that is not mapped is passed as it is, and not as a copy of its tree.
        is_shared = [axis is None for axis in _axes_of((tuple, (), (None,) * len(args)), in_axes, "in_axes")]
        leaves, structure = flatten((tuple([None if shared else x for x, shared in zip(args, is_shared)]), kwargs))
        axes = _axes_of(structure, (in_axes, 0), "in_axes")
        places = [place for place, axis in enumerate(axes) if axis is not None and leaves[place] is not None]
        for place in places:
            if not isinstance(leaves[place], _msc.Array):
                raise ValueError(
                    f"vmap maps arrays, but got {type(leaves[place]).__name__}: make it one, or give it None in in_axes"
                )
        counted = [] if axis_size is None else [(_msc.iota(ndarray, axis_size), 0)]
        mapped = lanes_first([(leaves[place], axes[place]) for place in places] + counted, ValueError)

        def lane(*arrays: Any) -> Any:
            given = list(leaves)
            for place, whole, x in zip(places, mapped, arrays):
                given[place] = unboxed(x) if _holds_numbers(whole) else whole[unboxed(x)]
            own_args, lane_kwargs = unflatten(structure, given)
            lane_args = [x if shared else own for x, own, shared in zip(args, own_args, is_shared)]
            out, _, out_structure = box(fun(*lane_args, **lane_kwargs))
            return widened(out), out_structure

        # A lane picks its own strings or records, by its position.
        numbers = tuple([x if _holds_numbers(x) else _msc.iota(ndarray, len(x)) for x in mapped])
        (stacked, flags), out_structure = _msc.vmap(lane, numbers)
        out = [narrowed(y, was_complex) for y, was_complex in zip(stacked, flags)]
        results = zip(out, _axes_of(out_structure, out_axes, "out_axes"))
        return unflatten(
            out_structure, [lanes_placed(y, axis, ValueError) if is_numeric(y) else y for y, axis in results]
        )

    return compiled(body, fun, same_arguments=False)
