"""A sparse matrix as its values, with the row and the column of each. Places may repeat, and their values then add."""

from typing import Any

import _msc
from _array.creation import full, iota
from _array.dtypes import INT64
from _msc import Array


def gathered(x: Array, indices: Array) -> Any:
    """`x[indices]`, for int64 indices that are not negative."""
    return _msc.apply("gather", [x, indices])


def summed(values: Array, indices: Array, count: int) -> Any:
    """Row k is the sum of the values whose index is k."""
    return _msc.apply("scatter_add", [full(values, (count, *values.shape[1:]), 0), indices, values])


def rows_of(starts: Any, count: int) -> Any:
    """The row of each of `count` values, which are in order of rows, from where each row starts and the last ends."""
    later = _msc.cast(starts[1:], INT64)
    return _msc.cumsum(summed(full(later, later.shape, 1), later, count + 1), 0)[:count]


def starts_of(rows: Array, count: int) -> Any:
    """The inverse, for a matrix of `count` rows."""
    later = _msc.cast(rows, INT64) + 1
    return _msc.cumsum(summed(full(later, later.shape, 1), later, count + 1), 0)


def ranges(starts: Array, lengths: Array) -> tuple[Any, Any]:
    """All the members of these ranges in turn: the range that each is from, and the member."""
    ends = _msc.cumsum(_msc.concat((iota(lengths, 1), lengths), 0), 0)
    owners = rows_of(ends, _msc.item(ends[-1]))
    return owners, iota(owners, len(owners)) + gathered(starts - ends[:-1], owners)


def product(values: Any, rows: Array, columns: Array, height: int, dense: Array) -> Any:
    """The matrix of `height` rows times a dense vector or matrix. The rows and columns are int64."""
    return summed((values if dense.ndim == 1 else values[:, None]) * gathered(dense, columns), rows, height)
