"""Sorting and searching, and arrays as sets."""

from typing import Any

import _msc
from _array import sorting
from _array.axes import along, product, with_axis
from _array.precision import rounded
from _unused import hints
from numpy import _reductions
from numpy._composite import Composite
from numpy._creation import asarray
from numpy._elementwise import equal, greater_equal, less
from numpy._indexing import take_along_axis
from numpy._joining import append
from numpy._memory import ravel
from numpy._ndarray import unboxed
from numpy._shaping import moveaxis
from numpy._type_info import promote_types


def argsort(a: Any, axis: int | None = -1, kind: str | None = None, order: Any = None) -> Any:
    hints(kind)  # The sort is always stable.
    a = asarray(a)
    return sorting.argsort(a if order is None else a._keyed_by(order), axis)


def sort(a: Any, axis: int | None = -1, kind: str | None = None, order: Any = None) -> Any:
    a = asarray(a)
    return take_along_axis(a, argsort(a, axis, kind, order), axis)


def argpartition(a: Any, kth: Any, axis: int | None = -1, kind: str | None = None, order: Any = None) -> Any:
    a, axis = with_axis(asarray(a), axis)
    is_outside = _reductions.any(greater_equal(kth, a.shape[axis]) | less(kth, -a.shape[axis]))
    _msc.require(~is_outside, "ValueError", "kth is out of bounds")
    return argsort(a, axis, kind, order)


def partition(a: Any, kth: Any, axis: int | None = -1, kind: str | None = None, order: Any = None) -> Any:
    return take_along_axis(a, argpartition(a, kth, axis, kind, order), axis)


def sort_complex(a: Any) -> Any:
    a = sort(a)
    return a.astype("complex64" if a.dtype in ("int8", "int16", "uint8", "uint16", "complex64") else complex)


def lexsort(keys: Any, axis: int = -1) -> Any:
    return sorting.lexsort([asarray(key) for key in keys], axis)


def searchsorted(a: Any, v: Any, side: str = "left", sorter: Any = None) -> Any:
    if side not in ("left", "right"):
        raise ValueError(f"search side must be 'left' or 'right' (got {side!r})")
    items, keys = asarray(a) if sorter is None else asarray(a)[sorter], asarray(v)
    if items.ndim != 1:
        raise ValueError("only a vector can be searched")
    code = promote_types(items.dtype, keys.dtype)._code
    return unboxed(sorting.searchsorted(rounded(items, code), rounded(keys, code), side == "right"))


def digitize(x: Any, bins: Any, right: bool = False) -> Any:
    edges = asarray(bins)
    side = "left" if right else "right"
    if not _reductions.any(edges[1:] < edges[:-1]):
        return searchsorted(edges, x, side)
    descends = _reductions.all(edges[1:] <= edges[:-1])
    _msc.require(descends, "ValueError", "bins must be monotonically increasing or decreasing")
    return len(edges) - searchsorted(edges[::-1], x, side)


def unique(
    ar: Any, return_index: bool = False, return_inverse: bool = False, return_counts: bool = False,
    axis: int | None = None, *, equal_nan: bool = True,
) -> Any:  # fmt: skip
    a, axis = with_axis(asarray(ar), axis)
    lanes = moveaxis(a, axis, 0)
    rows = lanes.reshape(len(lanes), product(lanes.shape[1:]))
    if isinstance(a, Composite):  # A program goes on to use the distinct labels, as keys or in a loop.
        first, inverse, counts = _msc.folding(sorting.unique, rows)
    else:
        first, inverse, counts = sorting.unique(rows, equal_nan and a.ndim == 1)
    extras = [first] * return_index + [inverse] * return_inverse + [counts] * return_counts
    return (a[along(axis, first)], *extras) if extras else a[along(axis, first)]


def isin(
    element: Any, test_elements: Any, assume_unique: bool = False, invert: bool = False, *, kind: str | None = None
) -> Any:
    hints(assume_unique, kind)
    members = sort(test_elements, None)
    found = (searchsorted(members, element) != searchsorted(members, element, "right")) & equal(element, element)
    return asarray(~found if invert else found)


def in1d(ar1: Any, ar2: Any, assume_unique: bool = False, invert: bool = False, *, kind: str | None = None) -> Any:
    return isin(ravel(ar1), ar2, assume_unique, invert, kind=kind)


def union1d(ar1: Any, ar2: Any) -> Any:
    return unique(append(ar1, ar2))


def intersect1d(ar1: Any, ar2: Any, assume_unique: bool = False, return_indices: bool = False) -> Any:
    hints(assume_unique)
    (first, in_first), (second, in_second) = unique(ar1, return_index=True), unique(ar2, return_index=True)
    is_shared = isin(first, second)
    shared = asarray(first[is_shared], promote_types(first.dtype, second.dtype))
    return (shared, in_first[is_shared], in_second[searchsorted(second, shared)]) if return_indices else shared


def setxor1d(ar1: Any, ar2: Any, assume_unique: bool = False) -> Any:
    first, second = [ravel(x) if assume_unique else unique(x) for x in (ar1, ar2)]
    return sort(append(first[isin(first, second, invert=True)], second[isin(second, first, invert=True)]))


def setdiff1d(ar1: Any, ar2: Any, assume_unique: bool = False) -> Any:
    first = ravel(ar1) if assume_unique else unique(ar1)
    return first[isin(first, ar2, invert=True)]
