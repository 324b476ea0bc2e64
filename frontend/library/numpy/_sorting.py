"""Sorting and searching, and arrays as sets."""

from typing import Any

import _msc
import _numeric
import numpy as np
from numpy._creation import asarray
from numpy._shaping import key_at, ravel, with_axis


def argsort(a: Any, axis: int | None = -1, kind: str | None = None) -> Any:
    return _msc.argsort(*with_axis(a, axis))


def sort(a: Any, axis: int | None = -1, kind: str | None = None) -> Any:
    return np.take_along_axis(a, argsort(a, axis), axis)


def argpartition(a: Any, kth: Any, axis: int | None = -1, kind: str | None = None) -> Any:
    a, axis = with_axis(a, axis)
    if np.any(np.greater_equal(kth, a.shape[axis]) | np.less(kth, -a.shape[axis])):
        raise ValueError(f"kth(={kth}) out of bounds ({a.shape[axis]})")
    return argsort(a, axis)


def partition(a: Any, kth: Any, axis: int | None = -1, kind: str | None = None) -> Any:
    return np.take_along_axis(a, argpartition(a, kth, axis), axis)


def lexsort(keys: Any, axis: int = -1) -> Any:
    order = argsort(keys[0], axis)
    for key in keys[1:]:
        order = np.take_along_axis(order, argsort(np.take_along_axis(key, order, axis), axis), axis)
    return order


def searchsorted(a: Any, v: Any, side: str = "left", sorter: Any = None) -> Any:
    if side not in ("left", "right"):
        raise ValueError(f"search side must be 'left' or 'right' (got {side!r})")
    items, keys = asarray(a) if sorter is None else asarray(a)[sorter], asarray(v)
    if items.ndim != 1:
        raise ValueError("only a vector can be searched")
    common = np.promote_types(items.dtype, keys.dtype)
    return _numeric.search_sorted(asarray(items, common), asarray(keys, common), side == "right")[()]


def digitize(x: Any, bins: Any, right: bool = False) -> Any:
    edges = asarray(bins)
    side = "left" if right else "right"
    if np.all(edges[1:] >= edges[:-1]):
        return searchsorted(edges, x, side)
    if np.any(edges[1:] > edges[:-1]):
        raise ValueError("bins must be monotonically increasing or decreasing")
    return len(edges) - searchsorted(edges[::-1], x, side)


def unique(
    ar: Any, return_index: bool = False, return_inverse: bool = False, return_counts: bool = False,
    axis: int | None = None, *, equal_nan: bool = True,
) -> Any:  # fmt: skip
    a, axis = with_axis(ar, axis)
    count = a.shape[axis]
    rows = np.moveaxis(a, axis, 0).reshape(count, a.size // max(count, 1))
    order = lexsort(rows.T[::-1]) if a.size else np.arange(count)
    later, earlier = rows[order[1:]], rows[order[:-1]]
    differs = (later != earlier) & ((earlier == earlier) | (a.ndim > 1 or not equal_nan))
    is_first = np.concatenate(([True], np.any(differs, 1)))[:count]
    results = [a[key_at(axis, order[is_first])]]
    if return_index:
        results.append(order[is_first])
    if return_inverse:
        results.append((np.cumsum(is_first) - 1)[argsort(order)])
    if return_counts:
        results.append(np.diff(np.flatnonzero(is_first), append=count))
    return results[0] if len(results) == 1 else tuple(results)


def isin(element: Any, test_elements: Any, assume_unique: bool = False, invert: bool = False) -> Any:
    members = sort(test_elements, None)
    found = (searchsorted(members, element) != searchsorted(members, element, "right")) & np.equal(element, element)
    return asarray(~found if invert else found)


def in1d(ar1: Any, ar2: Any, assume_unique: bool = False, invert: bool = False) -> Any:
    return isin(ravel(ar1), ar2, invert=invert)


def union1d(ar1: Any, ar2: Any) -> Any:
    return unique(np.append(ar1, ar2))


def intersect1d(ar1: Any, ar2: Any, assume_unique: bool = False) -> Any:
    both = union1d(ar1, ar2)
    return both[isin(both, ar1) & isin(both, ar2)]


def setxor1d(ar1: Any, ar2: Any, assume_unique: bool = False) -> Any:
    both = union1d(ar1, ar2)
    return both[isin(both, ar1) != isin(both, ar2)]


def setdiff1d(ar1: Any, ar2: Any, assume_unique: bool = False) -> Any:
    first = ravel(ar1) if assume_unique else unique(ar1)
    return first[isin(first, ar2, invert=True)]
