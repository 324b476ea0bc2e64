"""Normal forms of axes and extents."""

from collections.abc import Sequence
from typing import Any

import _msc
from _msc import Array


class AxisError(ValueError, IndexError):
    pass


def as_tuple(items: Any) -> tuple[Any, ...]:
    """A sequence of numbers, or one alone."""
    if isinstance(items, Array):
        items = _msc.tolist(items)
    return tuple(items) if isinstance(items, (tuple, list, range)) else (items,)


def axis_of(axis: Any, rank: int) -> int:
    """The axis counted from 0. An array of rank 0 accepts the axes of a vector."""
    if not isinstance(axis, int):
        if not isinstance(axis, Array):
            raise TypeError(f"an axis must be an int, not {type(axis).__name__}")
        axis = axis.__index__()
    bound = rank or 1
    if not -bound <= axis < bound:
        raise AxisError(f"axis {axis} is out of bounds for array of dimension {rank}")
    return axis + bound if axis < 0 else axis


def axes_of(axes: Any, rank: int) -> tuple[int, ...]:
    """Distinct axes counted from 0, in the order given. None is every axis, and rank 0 has none."""
    if axes is None:
        return tuple(range(rank))
    if isinstance(axes, int):
        return (axis_of(axes, rank),)[:rank]
    positions = tuple([axis_of(axis, rank) for axis in as_tuple(axes)])
    if len(set(positions)) < len(positions):
        raise ValueError(f"repeated axis in {axes}")
    return positions[:rank]


def with_axis(x: Array, axis: Any) -> tuple[Any, int]:
    """An array and an axis of it. No axis means the flattened array."""
    if axis is None or x.ndim == 0:
        return _msc.reshape(x, x.size), axis_of(axis or 0, 1)
    return x, axis_of(axis, x.ndim)


def along(axis: int, key: Any) -> tuple[Any, ...]:
    """The index that applies `key` to one axis, which counts from 0."""
    return (slice(None),) * axis + (key,)


def product(extents: Sequence[int]) -> int:
    count = 1
    for extent in extents:
        count *= extent
    return count


def count_along(x: Array, axes: Any) -> int:
    """Of the elements that a reduction over these axes combines into one."""
    return x.size if axes is None else product([x.shape[axis] for axis in axes_of(axes, x.ndim)])
