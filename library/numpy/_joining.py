"""Joining and splitting arrays."""

from typing import Any

import _msc
from _array import manipulation
from _array.axes import along, axis_of, with_axis
from _array.manipulation import ravel
from numpy._creation import arange, array, asarray, ones
from numpy._ndarray import store_out
from numpy._scalars import integer
from numpy._shaping import moveaxis, ndim, shape


def _parts(arrays: Any) -> list[Any]:
    parts = [asarray(a) for a in arrays]
    if not parts:
        raise ValueError("need at least one array to concatenate")
    return parts


def _cast(joined: Any, dtype: Any, casting: str) -> Any:
    return joined if dtype is None else joined.astype(dtype, casting=casting, copy=False)


def concatenate(
    arrays: Any, axis: int | None = 0, out: Any = None, *, dtype: Any = None, casting: str = "same_kind"
) -> Any:
    parts = _parts(arrays) if axis is not None else [ravel(a) for a in _parts(arrays)]
    if parts[0].ndim == 0:
        raise ValueError("zero-dimensional arrays cannot be concatenated")
    return store_out(_cast(manipulation.concat(parts, axis_of(axis or 0, parts[0].ndim)), dtype, casting), out)


def stack(arrays: Any, axis: int = 0, out: Any = None, *, dtype: Any = None, casting: str = "same_kind") -> Any:
    return store_out(_cast(manipulation.stack(_parts(arrays), axis), dtype, casting), out)


def vstack(tup: Any, *, dtype: Any = None, casting: str = "same_kind") -> Any:
    return _cast(manipulation.vstack(_parts(tup)), dtype, casting)


def hstack(tup: Any, *, dtype: Any = None, casting: str = "same_kind") -> Any:
    return _cast(manipulation.hstack(_parts(tup)), dtype, casting)


def dstack(tup: Any) -> Any:
    return manipulation.dstack(_parts(tup))


def column_stack(tup: Any) -> Any:
    return manipulation.column_stack(_parts(tup))


def block(arrays: Any) -> Any:
    def depth(item: Any) -> int:
        return 1 + depth(item[0]) if isinstance(item, list) else 0

    def rank(item: Any) -> Any:
        return max([rank(part) for part in item]) if isinstance(item, list) else ndim(item)

    def join(item: Any) -> Any:
        return concatenate([join(part) for part in item], -depth(item)) if depth(item) else array(item, ndmin=least)

    least = max(depth(arrays), rank(arrays))
    return join(arrays)


def append(arr: Any, values: Any, axis: int | None = None) -> Any:
    return concatenate((arr, values), axis)


def array_split(ary: Any, indices_or_sections: Any, axis: int = 0) -> list[Any]:
    return manipulation.split(asarray(ary), indices_or_sections, axis)


def split(ary: Any, indices_or_sections: Any, axis: int = 0) -> list[Any]:
    if ndim(indices_or_sections) == 0 and shape(ary)[axis] % indices_or_sections:
        raise ValueError("array split does not result in an equal division")
    return array_split(ary, indices_or_sections, axis)


def vsplit(ary: Any, indices_or_sections: Any) -> list[Any]:
    return split(ary, indices_or_sections, 0)


def hsplit(ary: Any, indices_or_sections: Any) -> list[Any]:
    return split(ary, indices_or_sections, 1 if ndim(ary) > 1 else 0)


def dsplit(ary: Any, indices_or_sections: Any) -> list[Any]:
    return split(ary, indices_or_sections, 2)


def _spliced(a: Any, axis: int, place: Any, dropped: int, added: list[Any]) -> Any:
    """The shape is known even if the place is not."""
    joined = concatenate([a[along(axis, slice(place))], *added, a[along(axis, slice(place + dropped, None))]], axis)
    extent = a.shape[axis] - dropped + sum([part.shape[axis] for part in added])
    return _msc.reshape(joined, (*a.shape[:axis], extent, *a.shape[axis + 1 :])).copy()


def delete(arr: Any, obj: Any, axis: int | None = None) -> Any:
    a, axis = with_axis(asarray(arr), axis)
    if isinstance(obj, (int, integer)) and not isinstance(obj, bool):
        extent = a.shape[axis]
        _msc.require((obj >= -extent) & (obj < extent), "IndexError", "the index to delete is out of bounds")
        return _spliced(a, axis, obj % extent, 1, [])
    keep = ones(a.shape[axis], bool)
    keep[list(obj) if isinstance(obj, tuple) else obj] = False
    return a[along(axis, keep)]


def insert(arr: Any, obj: Any, values: Any, axis: int | None = None) -> Any:
    a, axis = with_axis(asarray(arr), axis)
    extent = a.shape[axis]
    given = arange(*obj.indices(extent)) if isinstance(obj, slice) else asarray(obj, int)
    _msc.require(_msc.prod((given >= -extent) & (given <= extent)), "IndexError", "cannot insert out of bounds")
    values = array(values, a.dtype, ndmin=a.ndim)
    if given.ndim == 0:
        values = moveaxis(values, 0, axis)
    places = ravel(_msc.select(given < 0, given + extent, given))
    count = values.shape[axis] if places.size == 1 else places.size
    added = _msc.broadcast(values, (*a.shape[:axis], count, *a.shape[axis + 1 :]))
    if places.size == 1:
        return _spliced(a, axis, places[0], 0, [added])
    order = _msc.argsort(concatenate((places, arange(extent))), 0)
    return concatenate((added, a), axis)[along(axis, order)].copy()


def trim_zeros(filt: Any, trim: str = "fb") -> Any:
    used = _msc.nonzero(asarray(filt))
    if used.size == 0:
        return filt[:0]
    return filt[used[0] if "f" in trim.lower() else 0 : used[-1] + 1 if "b" in trim.lower() else None]
