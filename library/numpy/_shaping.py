"""Changing the shape of an array, and the order of its elements."""

from typing import Any

import _msc
from _array import manipulation
from _array.axes import along, as_tuple, axis_of, product
from numpy._creation import arange, asarray, zeros
from numpy._memory import ravel


def shape(a: Any) -> Any:
    return a.shape if hasattr(a, "shape") else asarray(a).shape


def ndim(a: Any) -> Any:
    return a.ndim if hasattr(a, "ndim") else asarray(a).ndim


def size(a: Any, axis: int | None = None) -> Any:
    return asarray(a).size if axis is None else asarray(a).shape[axis]


def transpose(a: Any, axes: Any = None) -> Any:
    return _msc.transpose(asarray(a), None if axes is None else as_tuple(axes))


def swapaxes(a: Any, axis1: int, axis2: int) -> Any:
    return manipulation.swapaxes(asarray(a), axis1, axis2)


def moveaxis(a: Any, source: Any, destination: Any) -> Any:
    return manipulation.moveaxis(asarray(a), source, destination)


def rollaxis(a: Any, axis: int, start: int = 0) -> Any:
    axis, start = axis_of(axis, ndim(a)), start + ndim(a) if start < 0 else start
    return moveaxis(a, axis, start - 1 if axis < start else start)


def expand_dims(a: Any, axis: Any) -> Any:
    return manipulation.expand_dims(asarray(a), axis)


def squeeze(a: Any, axis: Any = None) -> Any:
    a = asarray(a)
    if axis is not None or _msc.is_known(a.size):
        return manipulation.squeeze(a, axis)
    for each in range(a.ndim - 1, -1, -1):  # The rank is decided at run time.
        a = a[(*along(each, 0), ...)] if a.shape[each] == 1 else a
    return a


def _at_least(arrays: tuple[Any, ...], rank: int) -> Any:
    shaped = [manipulation.at_least(asarray(a), rank) for a in arrays]
    return shaped[0] if len(shaped) == 1 else shaped


def atleast_1d(*arys: Any) -> Any:
    return _at_least(arys, 1)


def atleast_2d(*arys: Any) -> Any:
    return _at_least(arys, 2)


def atleast_3d(*arys: Any) -> Any:
    return _at_least(arys, 3)


def broadcast_shapes(*args: Any) -> tuple[int, ...]:
    return _msc.broadcast_shapes(*[as_tuple(extents) for extents in args])


def flip(m: Any, axis: Any = None) -> Any:
    return manipulation.flip(asarray(m), axis)


def fliplr(m: Any) -> Any:
    return flip(m, 1)


def flipud(m: Any) -> Any:
    return flip(m, 0)


def rot90(m: Any, k: int = 1, axes: Any = (0, 1)) -> Any:
    return manipulation.rot90(asarray(m), k, axes)


def roll(a: Any, shift: Any, axis: Any = None) -> Any:
    return manipulation.roll(asarray(a), shift, axis)


def tile(A: Any, reps: Any) -> Any:
    return manipulation.tile(asarray(A), reps)


def repeat(a: Any, repeats: Any, axis: int | None = None) -> Any:
    return manipulation.repeat(asarray(a), repeats, axis)


def resize(a: Any, new_shape: Any) -> Any:
    flat = ravel(a)
    if flat.size == 0:
        return zeros(new_shape, flat.dtype)
    return flat[arange(product(as_tuple(new_shape))) % flat.size].reshape(new_shape).copy()
