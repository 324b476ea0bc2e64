"""Gathers, and the keys that they share with scatters."""

from collections.abc import Sequence
from typing import Any

import _msc
from _array.axes import along, axis_of, with_axis
from _array.creation import iota
from _array.manipulation import copy, moveaxis
from _msc import Array


def positions(x: Array, axis: int) -> Any:
    """Each element's position along `axis`, in a shape that broadcasts against `x`."""
    axis = axis_of(axis, x.ndim)
    extent = x.shape[axis]
    return _msc.reshape(iota(x, extent), (extent,) + (1,) * (x.ndim - axis - 1))


def within(indices: Any, extent: int, mode: str) -> Any:
    """Brings indices onto an axis, unless the mode is "raise"."""
    if mode == "wrap":
        return indices % extent
    if mode == "clip":
        return _msc.min(_msc.max(indices, 0), extent - 1)
    if mode != "raise":
        raise ValueError(f"the mode must be 'raise', 'wrap' or 'clip', but got {mode!r}")
    return indices


def take(x: Array, indices: Any, axis: int | None = None, mode: str = "raise") -> Any:
    x, axis = with_axis(x, axis)
    return copy(x[along(axis, indices if mode == "raise" else within(indices, x.shape[axis], mode))])


def key_along(lanes: Array, indices: Array, axis: int) -> tuple[Any, ...]:
    """The key with `indices` on one axis, and on the others every position that the array `lanes` has."""
    if indices.ndim != lanes.ndim:
        raise ValueError(f"indices of shape {indices.shape} need the rank of the array, of shape {lanes.shape}")
    axis = axis_of(axis, lanes.ndim)
    return tuple([indices if each == axis else positions(lanes, each) for each in range(lanes.ndim)])


def take_along_axis(x: Array, indices: Any, axis: int | None = -1) -> Any:
    x, axis = with_axis(x, axis)
    return x[key_along(x, indices, axis)]


def diagonal_key(x: Array, offset: int = 0) -> tuple[Any, ...]:
    """Of the last two axes."""
    row, column = max(-offset, 0), max(offset, 0)
    steps = iota(x, max(min(x.shape[-2] - row, x.shape[-1] - column), 0))
    return ..., steps + row, steps + column


def diagonal(x: Array, offset: int = 0, first: int = -2, second: int = -1) -> Any:
    if x.ndim < 2:
        raise ValueError(f"a diagonal needs two axes, but the shape is {x.shape}")
    x = moveaxis(x, (first, second), (-2, -1))
    return x[diagonal_key(x, offset)]


def unravel_index(flat: Any, shape: Sequence[Any]) -> tuple[Any, ...]:
    """The coordinates of row-major positions."""
    coordinates = []
    for extent in shape[:0:-1]:
        coordinates.append(flat % max(extent, 1))
        flat = flat // max(extent, 1)
    return (flat, *coordinates[::-1])


def nonzero(x: Array) -> tuple[Any, ...]:
    return unravel_index(_msc.nonzero(x), x.shape)


def argwhere(input: Array) -> Any:
    return _msc.concat([coordinates[:, None] for coordinates in nonzero(input)], 1)[:, : input.ndim]
