"""Sorting, searching and distinct elements. NaN comes after every number, and complex numbers go by their parts."""

from collections.abc import Sequence
from typing import Any

import _msc
from _array.axes import with_axis
from _array.creation import iota
from _array.dtypes import COMPLEX64, COMPLEX128
from _array.indexing import take_along_axis
from _array.manipulation import flip, ravel
from _array.scatters import set_at
from _msc import Array


def argsort(x: Array, axis: int | None = -1, descending: bool = False) -> Any:
    """Stable in both directions."""
    x, axis = with_axis(x, axis)
    if not descending:
        return _msc.argsort(x, axis)
    return x.shape[axis] - 1 - flip(_msc.argsort(flip(x, axis), axis), axis)


def sort(x: Any, axis: int | None = -1) -> Any:
    return take_along_axis(x, argsort(x, axis), axis)


def lexsort(keys: Sequence[Any], axis: int = -1) -> Any:
    """The last key decides first."""
    order = argsort(keys[0], axis)
    for key in keys[1:]:
        order = take_along_axis(order, argsort(take_along_axis(key, order, axis), axis), axis)
    return order


def searchsorted(table: Array, keys: Array, right: bool = False) -> Any:
    """Along the table's last axis. If it has others, the keys have them too. Both have one dtype."""
    if table._code in (COMPLEX64, COMPLEX128):
        # Ranks order as the numbers do.
        both = _msc.concat((table, ravel(keys)), 0)
        ranks = unique(both[:, None], equal_nan=True)[1]
        return searchsorted(ranks[: table.size], _msc.reshape(ranks[table.size :], keys.shape), right)
    if table.ndim > 1:
        return _msc.search_sorted(_msc.broadcast(table, keys.shape[:-1] + table.shape[-1:]), keys, right)
    return _msc.reshape(_msc.search_sorted(table, ravel(keys), right), keys.shape)


def runs(rows: Any, equal_nan: bool = False) -> tuple[Any, Any, Any]:
    """Of the runs of equal rows of a matrix: where each starts, the run of each row, and their lengths."""
    count, earlier, later = len(rows), rows[:-1], rows[1:]
    differs = later != earlier
    differs = _msc.sum(differs & ((earlier == earlier) | (later == later)) if equal_nan else differs, 1)
    is_start = _msc.concat((iota(rows, min(count, 1)) == 0, differs), 0)
    starts = _msc.nonzero(is_start)
    ends = _msc.concat((starts, iota(rows, 1) + count), 0)[1:]
    return starts, _msc.cumsum(is_start, 0) - 1, ends - starts


def unique(rows: Array, equal_nan: bool = False) -> tuple[Any, Any, Any]:
    """Of the distinct rows of a matrix, ascending: where each is first, which one each row is, and their counts."""
    order = lexsort([rows[:, i] for i in range(rows.shape[1])][::-1] or [iota(rows, len(rows))])
    starts, inverse, counts = runs(rows[order], equal_nan)
    return order[starts], set_at(inverse, order, inverse), counts
