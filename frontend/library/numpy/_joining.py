"""Joining and splitting arrays."""

from typing import Any

import _msc
import numpy as np
from numpy._creation import arange, array, asarray
from numpy._shaping import atleast_1d, atleast_2d, atleast_3d, axis_of, expand_dims, key_at, ravel, with_axis
from numpy._ufunc import deliver


def concatenate(arrays: Any, axis: int | None = 0, out: Any = None, *, dtype: Any = None) -> Any:
    parts = [ravel(a) if axis is None else asarray(a) for a in arrays]
    if not parts:
        raise ValueError("need at least one array to concatenate")
    if parts[0].ndim == 0:
        raise ValueError("zero-dimensional arrays cannot be concatenated")
    return deliver(asarray(_msc.concat(parts, axis_of(axis or 0, parts[0].ndim)), dtype), out)


def stack(arrays: Any, axis: int = 0, out: Any = None, *, dtype: Any = None) -> Any:
    parts = [asarray(a) for a in arrays]
    if not parts:
        raise ValueError("need at least one array to stack")
    if any([part.shape != parts[0].shape for part in parts]):
        raise ValueError("all input arrays must have the same shape")
    return concatenate([expand_dims(part, axis) for part in parts], axis, out, dtype=dtype)


def vstack(tup: Any, *, dtype: Any = None) -> Any:
    return concatenate([atleast_2d(a) for a in tup], 0, dtype=dtype)


def hstack(tup: Any, *, dtype: Any = None) -> Any:
    parts = [atleast_1d(a) for a in tup]
    return concatenate(parts, 0 if parts and parts[0].ndim == 1 else 1, dtype=dtype)


def dstack(tup: Any) -> Any:
    return concatenate([atleast_3d(a) for a in tup], 2)


def column_stack(tup: Any) -> Any:
    return concatenate([atleast_2d(a).T if np.ndim(a) < 2 else a for a in tup], 1)


def block(arrays: Any) -> Any:
    def depth(item: Any) -> int:
        return 1 + depth(item[0]) if isinstance(item, list) else 0

    def rank(item: Any) -> Any:
        return max([rank(part) for part in item]) if isinstance(item, list) else np.ndim(item)

    def join(item: Any) -> Any:
        return concatenate([join(part) for part in item], -depth(item)) if depth(item) else array(item, ndmin=least)

    least = max(depth(arrays), rank(arrays))
    return join(arrays)


def append(arr: Any, values: Any, axis: int | None = None) -> Any:
    return concatenate((arr, values), axis)


def array_split(ary: Any, indices_or_sections: Any, axis: int = 0) -> list[Any]:
    a, axis = with_axis(ary, axis)
    if np.ndim(indices_or_sections) > 0:
        bounds = [0, *indices_or_sections, a.shape[axis]]
    elif indices_or_sections <= 0:
        raise ValueError("number sections must be larger than 0.")
    else:
        each, extra = divmod(a.shape[axis], int(indices_or_sections))
        bounds = [i * each + min(i, extra) for i in range(int(indices_or_sections) + 1)]
    return [a[key_at(axis, slice(start, stop))] for start, stop in zip(bounds, bounds[1:])]


def split(ary: Any, indices_or_sections: Any, axis: int = 0) -> list[Any]:
    if np.ndim(indices_or_sections) == 0 and np.shape(ary)[axis] % indices_or_sections:
        raise ValueError("array split does not result in an equal division")
    return array_split(ary, indices_or_sections, axis)


def vsplit(ary: Any, indices_or_sections: Any) -> list[Any]:
    return split(ary, indices_or_sections, 0)


def hsplit(ary: Any, indices_or_sections: Any) -> list[Any]:
    return split(ary, indices_or_sections, 1 if np.ndim(ary) > 1 else 0)


def dsplit(ary: Any, indices_or_sections: Any) -> list[Any]:
    return split(ary, indices_or_sections, 2)


def delete(arr: Any, obj: Any, axis: int | None = None) -> Any:
    a, axis = with_axis(arr, axis)
    keep = np.ones(a.shape[axis], bool)
    keep[list(obj) if isinstance(obj, tuple) else obj] = False
    return a[key_at(axis, keep)]


def insert(arr: Any, obj: Any, values: Any, axis: int | None = None) -> Any:
    a, axis = with_axis(arr, axis)
    extent = a.shape[axis]
    given = arange(*obj.indices(extent)) if isinstance(obj, slice) else asarray(obj, int)
    if np.any((given < -extent) | (given > extent)):
        raise IndexError(f"index {obj} is out of bounds for axis {axis} with size {extent}")
    values = array(values, a.dtype, ndmin=a.ndim)
    if given.ndim == 0:
        values = np.moveaxis(values, 0, axis)
    places = ravel(np.where(given < 0, given + extent, given))
    if places.size == 1:
        places = np.repeat(places, values.shape[axis])
    added = np.broadcast_to(values, a.shape[:axis] + places.shape + a.shape[axis + 1 :])
    return np.take(concatenate((added, a), axis), np.argsort(concatenate((places, arange(extent)))), axis)


def trim_zeros(filt: Any, trim: str = "fb") -> Any:
    used = np.flatnonzero(filt).tolist()
    if not used:
        return filt[:0]
    return filt[used[0] if "f" in trim.lower() else 0 : used[-1] + 1 if "b" in trim.lower() else None]
