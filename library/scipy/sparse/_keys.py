"""The keys that index a sparse matrix, and what they read and write."""

from __future__ import annotations

from typing import Any

import _msc
import numpy as np
from _array.sparse import gathered
from scipy.sparse._terms import Entries, Shape


def is_integer(index: Any) -> bool:
    return isinstance(index, (int, np.integer))


def checked_index(index: Any, extent: int) -> int:
    index = int(index)
    if not -extent <= index < extent:
        raise IndexError(f"index ({index}) out of range")
    return index + extent if index < 0 else index


def _indices(index: Any, extent: int) -> Any:
    if isinstance(index, slice):
        return np.arange(extent)[index]
    index = np.asarray(index)
    if index.dtype == bool:
        if index.shape != (extent,):
            raise IndexError(f"a mask of shape {index.shape} does not fit an axis of size {extent}")
        return _msc.nonzero(index)
    if index.dtype.kind not in "iu" and index.size:
        raise IndexError("a sparse matrix is indexed by integers, slices, and arrays of integers or bools")
    index = index.astype(np.int64)
    _msc.require(((index >= -extent) & (index < extent)).all(), "IndexError", "index out of range")
    return _msc.select(index < 0, index + extent, index)


def is_zero_number(value: Any) -> bool:
    """Whether it is a plain 0, which has no derivative to keep."""
    is_zero = isinstance(value, (int, float)) and _msc.is_known(value) and value == 0
    return is_zero and not _msc.may_have_derivative(np.asarray(value))


def both_axes(key: Any) -> tuple[Any, Any]:
    parts = list(key) if isinstance(key, tuple) else [key]
    if len(parts) == 1 and getattr(parts[0], "ndim", 0) == 2 and parts[0].dtype == bool:
        return parts[0].nonzero()
    if len(parts) > 2 or any([part is None for part in parts]):
        raise IndexError("a sparse matrix has two axes")
    row, column = [slice(None) if part is ... else part for part in parts] + [slice(None)] * (2 - len(parts))
    return row, column


class Key:
    """A block, where `rows` and `columns` are vectors; or else places, where they have one shape and go in pairs."""

    def __init__(self, row: Any, column: Any, shape: Shape) -> None:
        rows, columns = _indices(row, shape[0]), _indices(column, shape[1])
        self.is_whole = [isinstance(index, slice) and index == slice(None) for index in (row, column)]
        self.drops_axis = rows.ndim + columns.ndim == 1
        is_mesh = rows.ndim == 2 and rows.shape[1] == 1 and (columns.ndim < 2 or columns.shape[:-1] == (1,))
        self.is_block = self.drops_axis or is_mesh or isinstance(row, slice) or isinstance(column, slice)
        if self.is_block:
            self.rows, self.columns = rows.reshape(-1), columns.reshape(-1)
            self.shape = len(self.rows), len(self.columns)
        else:
            self.rows, self.columns = np.broadcast_arrays(rows, columns)
            self.shape = self.rows.shape

    def places(self) -> tuple[Any, Any]:
        """The row and the column of each element, in order."""
        rows = self.rows[:, None] if self.is_block else self.rows
        return np.broadcast_to(rows, self.shape).reshape(-1), np.broadcast_to(self.columns, self.shape).reshape(-1)

    def spread(self, value: Any) -> Any:
        """A dense value for each of the places."""
        if self.is_block and value.ndim == 1 and self.shape[1] == 1:
            value = value[:, None]
        return np.broadcast_to(value[0] if value.ndim > max(len(self.shape), 1) else value, self.shape).reshape(-1)

    def block_of(self, entries: Entries) -> Entries:
        if not self.is_whole[0]:
            entries = entries.rows_at(self.rows)
        return entries if self.is_whole[1] else entries.transposed().rows_at(self.columns).transposed()

    def values_of(self, entries: Entries) -> Any:
        rows, columns = self.places()
        return entries.canonical().find(rows * entries.shape[1] + columns)[1].reshape(self.shape)

    def covers(self, entries: Entries) -> Any:
        """For each entry, whether the key names its place."""
        if self.is_block:
            marks = [np.zeros(extent, bool) for extent in entries.shape]
            marks[0][self.rows], marks[1][self.columns] = True, True
            return gathered(marks[0], entries.rows) & gathered(marks[1], entries.columns)
        rows, columns = self.places()
        return Entries(rows, rows, columns, entries.shape).canonical().find(entries.keys())[0]

    def written(self, value: Any, shape: Shape) -> Entries:
        """The entries that a dense value, or the entries of a block, become. Of repeated places the last counts."""
        if isinstance(value, Entries):
            return Entries(value.values, gathered(self.rows, value.rows), gathered(self.columns, value.columns), shape)
        rows, columns = self.places()
        ordered = Entries(self.spread(value), rows, columns, shape)
        ordered = ordered.at(_msc.argsort(ordered.keys(), 0))
        keys = ordered.keys()
        is_last = keys != _msc.concat((keys, np.full(1, -1)), 0)[1:]
        return ordered.mapped(lambda values: _msc.select(is_last, values, False)).pruned()
