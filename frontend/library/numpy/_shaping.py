"""Changing the shape of an array, and the order of its elements."""

from typing import Any

import _msc
import numpy as np
from numpy._creation import arange, asarray


class AxisError(ValueError, IndexError):
    pass


def axis_of(axis: Any, rank: int) -> int:
    position: int = axis.__index__()
    if not -rank <= position < rank:
        raise AxisError(f"axis {position} is out of bounds for array of dimension {rank}")
    return position + rank if position < 0 else position


def as_tuple(items: Any) -> tuple[Any, ...]:
    """A sequence of numbers, or one alone."""
    if isinstance(items, _msc.Array):
        items = _msc.tolist(items)
    return tuple(items) if isinstance(items, (tuple, list, range)) else (items,)


def axes_of(axes: Any, rank: int) -> list[int]:
    """None is every axis."""
    positions = list(range(rank)) if axes is None else [axis_of(axis, rank) for axis in as_tuple(axes)]
    if len(set(positions)) < len(positions):
        raise ValueError("repeated axis")
    return positions


def with_axis(a: Any, axis: Any) -> tuple[Any, int]:
    """An array and an axis of it. No axis means the flattened array."""
    a = asarray(a)
    if axis is None or a.ndim == 0:
        return _msc.reshape(a, a.size), axis_of(axis or 0, 1)
    return a, axis_of(axis, a.ndim)


def key_at(axis: int, key: Any) -> tuple[Any, ...]:
    """The index that applies `key` to one axis."""
    return (slice(None),) * axis + (key,)


def shape(a: Any) -> Any:
    return asarray(a).shape


def ndim(a: Any) -> Any:
    return asarray(a).ndim


def size(a: Any, axis: int | None = None) -> Any:
    return asarray(a).size if axis is None else asarray(a).shape[axis]


def reshape(a: Any, newshape: Any, order: str = "C") -> Any:
    a = asarray(a)
    return _msc.reshape(a.T, as_tuple(newshape)[::-1]).T if order == "F" else _msc.reshape(a, newshape)


def ravel(a: Any, order: str = "C") -> Any:
    a = asarray(a)
    shares = _msc.is_contiguous(a.T if order == "F" else a)
    return reshape(a if shares else a.copy(), a.size, order)


def transpose(a: Any, axes: Any = None) -> Any:
    return _msc.transpose(asarray(a), None if axes is None else as_tuple(axes))


def swapaxes(a: Any, axis1: int, axis2: int) -> Any:
    a = asarray(a)
    first, second = axis_of(axis1, a.ndim), axis_of(axis2, a.ndim)
    order = list(range(a.ndim))
    order[first], order[second] = second, first
    return _msc.transpose(a, order)


def moveaxis(a: Any, source: Any, destination: Any) -> Any:
    a = asarray(a)
    sources, destinations = axes_of(source, a.ndim), axes_of(destination, a.ndim)
    if len(sources) != len(destinations):
        raise ValueError("`source` and `destination` arguments must have the same number of elements")
    order = [axis for axis in range(a.ndim) if axis not in sources]
    for position, axis in sorted(zip(destinations, sources)):
        order.insert(position, axis)
    return _msc.transpose(a, order)


def rollaxis(a: Any, axis: int, start: int = 0) -> Any:
    axis, start = axis_of(axis, ndim(a)), start + ndim(a) if start < 0 else start
    return moveaxis(a, axis, start - 1 if axis < start else start)


def expand_dims(a: Any, axis: Any) -> Any:
    a = asarray(a)
    extents = list(a.shape)
    for position in sorted(axes_of(axis, a.ndim + len(as_tuple(axis)))):
        extents.insert(position, 1)
    return _msc.reshape(a, extents)


def squeeze(a: Any, axis: Any = None) -> Any:
    a = asarray(a)
    axes = axes_of(axis, a.ndim)
    if axis is not None and any([a.shape[i] != 1 for i in axes]):
        raise ValueError("cannot select an axis to squeeze out which has size not equal to one")
    return _msc.reshape(a, [extent for i, extent in enumerate(a.shape) if extent != 1 or i not in axes])


def _one_or_list(arrays: list[Any]) -> Any:
    return arrays[0] if len(arrays) == 1 else arrays


def atleast_1d(*arys: Any) -> Any:
    return _one_or_list([np.array(a, copy=False, ndmin=1) for a in arys])


def atleast_2d(*arys: Any) -> Any:
    return _one_or_list([np.array(a, copy=False, ndmin=2) for a in arys])


def atleast_3d(*arys: Any) -> Any:
    return _one_or_list([asarray(a) if ndim(a) > 2 else atleast_2d(a)[:, :, None] for a in arys])


def broadcast_shapes(*args: Any) -> tuple[int, ...]:
    return _msc.broadcast_shapes(*[as_tuple(extents) for extents in args])


def broadcast_to(array: Any, shape: Any) -> Any:
    return _msc.broadcast(asarray(array), shape)


def broadcast_arrays(*args: Any) -> list[Any]:
    common = _msc.broadcast_shapes(*[shape(a) for a in args])
    return [broadcast_to(a, common) for a in args]


def flip(m: Any, axis: Any = None) -> Any:
    m = asarray(m)
    axes = axes_of(axis, m.ndim)
    return m[tuple([slice(None, None, -1 if i in axes else 1) for i in range(m.ndim)])]


def fliplr(m: Any) -> Any:
    return flip(m, 1)


def flipud(m: Any) -> Any:
    return flip(m, 0)


def rot90(m: Any, k: int = 1, axes: Any = (0, 1)) -> Any:
    m = asarray(m)
    for _ in range(k % 4):
        m = swapaxes(flip(m, axes[1]), axes[0], axes[1])
    return m


def roll(a: Any, shift: Any, axis: Any = None) -> Any:
    a = asarray(a)
    if axis is None:
        return roll(ravel(a), shift, 0).reshape(a.shape)
    shifts, axes = broadcast_arrays(atleast_1d(shift), atleast_1d(axis))
    for amount, along in zip(shifts.tolist(), axes.tolist()):
        extent = a.shape[axis_of(along, a.ndim)]
        a = np.take(a, (arange(extent) - amount) % max(extent, 1), along)
    return a


def tile(A: Any, reps: Any) -> Any:
    counts = as_tuple(reps)
    a = np.array(A, ndmin=len(counts))
    for axis, count in enumerate(counts, a.ndim - len(counts)):
        before, extent, after = a.shape[:axis], a.shape[axis], a.shape[axis + 1 :]
        copies = _msc.broadcast(expand_dims(a, axis), before + (count, extent) + after)
        a = _msc.reshape(copies, before + (count * extent,) + after)
    return a.copy()


def repeat(a: Any, repeats: Any, axis: int | None = None) -> Any:
    a, axis = with_axis(a, axis)
    counts = broadcast_to(asarray(repeats, int), a.shape[axis])
    if np.any(counts < 0):
        raise ValueError("repeats may not contain negative values.")
    return np.take(a, np.searchsorted(np.cumsum(counts), arange(counts.sum()), "right"), axis)


def resize(a: Any, new_shape: Any) -> Any:
    flat = ravel(a)
    if flat.size == 0:
        return np.zeros(new_shape, flat.dtype)
    return flat[arange(np.prod(new_shape, dtype=int)) % flat.size].reshape(new_shape).copy()


def _padding_positions(extent: int, before: int, after: int, mode: str) -> Any:
    """Where each element of a padded axis comes from."""
    positions = arange(-before, extent + after)
    if mode == "edge" or extent == 1:
        return np.clip(positions, 0, extent - 1)
    if mode == "wrap":
        return positions % extent
    period = 2 * extent - 2 if mode == "reflect" else 2 * extent
    folded = positions % period
    return np.minimum(folded, (period if mode == "reflect" else period - 1) - folded)


def pad(array: Any, pad_width: Any, mode: str = "constant", constant_values: Any = 0) -> Any:
    a = np.array(array)
    widths = broadcast_to(pad_width, (a.ndim, 2)).tolist()
    values = broadcast_to(constant_values, (a.ndim, 2))
    statistics: dict[str, Any] = {"maximum": np.max, "minimum": np.min, "mean": np.mean, "median": np.median}
    for axis, (before, after) in enumerate(widths):
        if before < 0 or after < 0:
            raise ValueError("index can't contain negative values")
        if mode in ("edge", "wrap", "reflect", "symmetric"):
            a = np.take(a, _padding_positions(a.shape[axis], before, after, mode), axis)
            continue
        if mode in statistics:
            statistic = statistics[mode](a, axis, keepdims=True)
            left = right = statistic if a.dtype.kind == "f" else np.round(statistic)
        elif mode == "constant":
            left, right = values[axis]
        else:
            raise ValueError(f"mode {mode!r} is not supported")
        head, tail = a.shape[:axis], a.shape[axis + 1 :]
        parts = [np.full(head + (before,) + tail, left, a.dtype), a, np.full(head + (after,) + tail, right, a.dtype)]
        a = _msc.concat(parts, axis)
    return a
