"""Sorting, searching and distinct elements. NaN comes after every number, and complex numbers go by their parts."""

from collections.abc import Sequence
from typing import Any

import _msc
from _array.axes import with_axis
from _array.creation import iota
from _array.dtypes import COMPLEX64, INT64
from _array.indexing import positions, take_along_axis
from _array.manipulation import flip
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


def _precedes(a: Array, b: Array) -> Any:
    if a._code < COMPLEX64:
        return (a < b) | ((b != b) & (a == a))
    first, second = _msc.real(a), _msc.real(b)
    return _precedes(first, second) | (~_precedes(second, first) & _precedes(_msc.imag(a), _msc.imag(b)))


def searchsorted(table: Array, keys: Array, right: bool = False) -> Any:
    """Along the table's last axis. If it has others, the keys have them too. Both have one dtype."""
    if table.ndim == 1 and table._code < COMPLEX64 and not _msc.staging():
        return _msc.search_sorted(table, keys, right)
    rows = [positions(keys, axis) for axis in range(table.ndim - 1)]
    found, span = _msc.full(_msc.result_class(table), keys.shape, 0, INT64), table.shape[-1]
    # The answer is in found..found+span, and every lane halves the same span.
    while span > 0:
        half = span // 2
        probe = table[(*rows, found + half)]
        is_later = ~_precedes(keys, probe) if right else _precedes(probe, keys)
        found, span = _msc.select(is_later, found + (span - half), found), half
    return found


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
    return order[starts], inverse[argsort(order)], counts
