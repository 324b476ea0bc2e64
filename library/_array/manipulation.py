"""Rearranging, joining and splitting. What only changes a shape, an order of axes or a window gives a view."""

from collections.abc import Sequence
from typing import Any

import _msc
from _array.axes import along, as_tuple, axes_of, axis_of, product, with_axis
from _array.dtypes import INT64
from _msc import Array


def copy(x: Array) -> Any:
    return _msc.cast(x, x._code)


def matrix_transpose(x: Array) -> Any:
    return _msc.transpose(x, (*range(x.ndim - 2), x.ndim - 1, x.ndim - 2))


def swapaxes(input: Array, axis0: int, axis1: int) -> Any:
    axis0, axis1 = axis_of(axis0, input.ndim), axis_of(axis1, input.ndim)
    order = list(range(input.ndim))
    if axis0 != axis1:
        order[axis0], order[axis1] = axis1, axis0
    return _msc.transpose(input, order)


def moveaxis(x: Array, source: Any, destination: Any) -> Any:
    sources, destinations = axes_of(source, x.ndim), axes_of(destination, x.ndim)
    if len(sources) != len(destinations):
        raise ValueError(f"the source {source} and the destination {destination} must have the same number of axes")
    order = [axis for axis in range(x.ndim) if axis not in sources]
    for position, axis in sorted(zip(destinations, sources)):
        order.insert(position, axis)
    return _msc.transpose(x, order)


def expand_dims(x: Array, axis: Any) -> Any:
    """The axes are counted in the result."""
    if isinstance(axis, int):
        axis, shape = axis_of(axis, x.ndim + 1), x.shape
        return _msc.reshape(x, (*shape[:axis], 1, *shape[axis:]))
    extents = list(x.shape)
    for position in sorted(axes_of(axis, x.ndim + len(as_tuple(axis)))):
        extents.insert(position, 1)
    return _msc.reshape(x, extents)


def squeeze(x: Array, axis: Any = None) -> Any:
    shape = x.shape
    if axis is None:
        return _msc.reshape(x, [extent for extent in shape if extent != 1])
    axes = axes_of(axis, x.ndim)
    for each in axes:
        if shape[each] != 1:
            raise ValueError(f"cannot squeeze axis {each} of an array of shape {shape}")
    return _msc.reshape(x, [extent for each, extent in enumerate(shape) if each not in axes])


def ravel(x: Array) -> Any:
    return _msc.reshape(x, x.size)


def with_rank(x: Array, rank: int) -> Any:
    """With leading axes of extent 1, if it has fewer axes."""
    return x if x.ndim >= rank else _msc.reshape(x, (1,) * (rank - x.ndim) + x.shape)


def at_least(x: Array, rank: int) -> Any:
    """As in `atleast_3d`, a third axis comes last."""
    return with_rank(x, 2)[..., None] if rank == 3 and x.ndim < 3 else with_rank(x, rank)


def broadcast_arrays(*arrays: Any) -> list[Any]:
    shape = _msc.broadcast_shapes(*[x.shape for x in arrays])
    return [_msc.broadcast(x, shape) for x in arrays]


def flip(x: Array, axis: Any = None) -> Any:
    axes = axes_of(axis, x.ndim)
    return x[tuple([slice(None, None, -1 if each in axes else 1) for each in range(x.ndim)])]


def rot90(x: Array, turns: int, axes: Any) -> Any:
    first, second = axes_of(axes, x.ndim)
    turns %= 4
    if turns % 2:
        return swapaxes(flip(x, second if turns == 1 else first), first, second)
    return flip(x, (first, second) if turns else ())


def roll(input: Array, shifts: Any, dims: Any = None) -> Any:
    """One shift serves several axes, and one axis several shifts."""
    if dims is None:
        return _msc.reshape(roll(ravel(input), shifts, 0), input.shape)
    shifts, axes = as_tuple(shifts), as_tuple(dims)
    if len(shifts) != len(axes) and 1 not in (len(shifts), len(axes)):
        raise ValueError(f"{len(shifts)} shifts do not fit {len(axes)} axes")
    for amount, each in zip(shifts * len(axes), axes * len(shifts) if len(axes) == 1 else axes):
        each = axis_of(each, input.ndim)
        shape = input.shape
        cut = -amount % max(shape[each], 1)
        pieces = input[along(each, slice(cut, None))], input[along(each, slice(cut))]
        input = _msc.reshape(_msc.concat(pieces, each), shape)  # The extent stays known though the cut may not be.
    return copy(input)


def _repeated(x: Array, count: int, axis: int, each_element: bool) -> Any:
    if count < 0:
        raise ValueError(f"cannot repeat {count} times")
    before, extent, after = x.shape[:axis], x.shape[axis], x.shape[axis + 1 :]
    both = (extent, count) if each_element else (count, extent)
    stretched = _msc.broadcast(expand_dims(x, axis + each_element), (*before, *both, *after))
    return _msc.reshape(stretched, (*before, extent * count, *after))


def tile(input: Array, dims: Any) -> Any:
    counts = as_tuple(dims)
    input = with_rank(input, len(counts))
    for axis, count in enumerate(counts, input.ndim - len(counts)):
        input = _repeated(input, count, axis, each_element=False)
    return copy(input)


def repeat(input: Array, repeats: Any, axis: int | None = None) -> Any:
    input, axis = with_axis(input, axis)
    if isinstance(repeats, int):
        return copy(_repeated(input, repeats, axis, each_element=True))
    cls = _msc.result_class(input)
    counts = _msc.broadcast(_msc.array(cls, repeats, INT64), input.shape[axis])
    _msc.require(_msc.prod(counts >= 0), "ValueError", "a count of repeats must not be negative")
    # The source's position goes up by one wherever a run ends.
    steps = _msc.add_at(_msc.full(cls, _msc.item(_msc.sum(counts)) + 1, 0, INT64), _msc.cumsum(counts, 0), 1)
    return input[along(axis, _msc.cumsum(steps, 0)[:-1])]


def _has_run_time_length(arrays: Sequence[Any]) -> bool:
    return hasattr(arrays, "_stacked")


def concat(tensors: Sequence[Any], axis: int = 0) -> Any:
    if not _has_run_time_length(tensors):
        return _msc.concat(tensors, axis)
    axis = axis_of(axis, tensors[0].ndim)
    stacked = stack(tensors, axis)
    shape = stacked.shape
    return _msc.reshape(stacked, (*shape[:axis], product(shape[axis : axis + 2]), *shape[axis + 2 :]))


def stack(tensors: Sequence[Any], axis: int = 0) -> Any:
    if _has_run_time_length(tensors):
        stacked = _msc.stack(tensors)
        return stacked if axis == 0 else moveaxis(stacked, 0, axis)
    return _msc.concat([expand_dims(x, axis) for x in tensors], axis)


def hstack(tensors: Sequence[Any]) -> Any:
    return concat([with_rank(x, 1) for x in tensors], 1 if len(tensors) and tensors[0].ndim > 1 else 0)


def vstack(arrays: Sequence[Any]) -> Any:
    return concat([with_rank(x, 2) for x in arrays], 0)


def dstack(tensors: Sequence[Any]) -> Any:
    return concat([at_least(x, 3) for x in tensors], 2)


def column_stack(tensors: Sequence[Any]) -> Any:
    return concat([x if x.ndim > 1 else _msc.reshape(x, (x.size, 1)) for x in tensors], 1)


def split(x: Array, sections: Any, axis: int) -> list[Any]:
    """At these positions, or into this many pieces, of which the first may be longer by one."""
    axis = axis_of(axis, x.ndim)
    if isinstance(sections, (tuple, list, range)) or getattr(sections, "ndim", 0) > 0:
        bounds = [None, *as_tuple(sections), None]
    elif sections < 1:
        raise ValueError(f"the number of sections must be positive, but got {sections}")
    else:
        size, extra = divmod(x.shape[axis], int(sections))
        bounds = [piece * size + min(piece, extra) for piece in range(int(sections) + 1)]
    return [x[along(axis, slice(start, stop))] for start, stop in zip(bounds, bounds[1:])]


def unstack(x: Array, axis: int = 0) -> tuple[Any, ...]:
    axis = axis_of(axis, x.ndim)
    return tuple([x[along(axis, index)] for index in range(x.shape[axis])])
