"""The algebra of sparse matrices, apart from how they are stored: as entries in any order, or as whole diagonals.

Nothing here writes to an array. A pattern never depends on values that may have a derivative.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import _msc
import numpy as np
from _array.dtypes import INT64
from _array.sorting import searchsorted
from _array.sparse import gathered, product, ranges, starts_of, summed

Shape = tuple[int, int]


def _joined(arrays: Sequence[Any]) -> Any:
    return arrays[0] if len(arrays) == 1 else _msc.concat(arrays, 0)


class Entries:
    """Values at int64 rows and columns. `order` is "csr" or "csc" if they are grouped by rows or by columns, and
    `is_canonical` says that each group ascends too, with no place twice."""

    def __init__(
        self, values: Any, rows: Any, columns: Any, shape: Shape, order: str = "", is_canonical: bool = False
    ) -> None:
        self.values, self.rows, self.columns, self.shape = values, rows, columns, shape
        self.order, self.is_canonical = order, is_canonical

    @staticmethod
    def of_dense(dense: Any) -> Entries:
        rows, columns = np.nonzero(dense)
        return Entries(dense[rows, columns], rows, columns, dense.shape, "csr", True)

    @staticmethod
    def placed(parts: Sequence[tuple[Entries, Any, Any]], shape: Shape) -> Entries:
        """The sum of matrices, each from a row and a column of a larger one."""
        return Entries(
            _joined([part.values for part, _, _ in parts]),
            _joined([part.rows + row for part, row, _ in parts]),
            _joined([part.columns + column for part, _, column in parts]),
            shape,
        )

    def entries(self) -> Entries:
        return self

    def mapped(self, change: Callable[[Any], Any]) -> Entries:
        return Entries(change(self.values), self.rows, self.columns, self.shape, self.order, self.is_canonical)

    def transposed(self) -> Entries:
        order = {"csr": "csc", "csc": "csr", "": ""}[self.order]
        return Entries(self.values, self.columns, self.rows, self.shape[::-1], order, self.is_canonical)

    def plus(self, other: Terms) -> Terms:
        added = other.entries()
        if not _msc.is_tracing() and np.array_equal(self.columns, added.columns):
            if np.array_equal(self.rows, added.rows):
                return self.mapped(lambda values: values + added.values)
        parts = [(self.values, added.values), (self.rows, added.rows), (self.columns, added.columns)]
        values, rows, columns = [_msc.concat(pair, 0) for pair in parts]
        return Entries(values, rows, columns, self.shape)

    def times(self, dense: Any) -> Any:
        return product(self.values, self.rows, self.columns, self.shape[0], dense)

    def diagonal(self, offset: int) -> Any:
        length = diagonal_span(self.shape, offset)[2]
        places = _msc.select(self.columns - self.rows == offset, _msc.min(self.rows, self.columns), length)
        return summed(self.values, places, length + 1)[:length]

    def dense(self) -> Any:
        height, width = self.shape
        return summed(self.values, self.rows * width + self.columns, height * width).reshape(self.shape)

    def keys(self) -> Any:
        return self.rows * self.shape[1] + self.columns

    def at(self, positions: Any, order: str = "", is_canonical: bool = False) -> Entries:
        values, rows, columns = [gathered(x, positions) for x in (self.values, self.rows, self.columns)]
        return Entries(values, rows, columns, self.shape, order, is_canonical)

    def where(self, is_kept: Any) -> Entries:
        return self.at(_msc.nonzero(is_kept), self.order, self.is_canonical)

    def pruned(self) -> Entries:
        """Without the entries that came out as 0. Compiled or differentiated code keeps them, and their derivatives."""
        return self if _msc.is_tracing() or self.values.all() else self.where(self.values != 0)

    def canonical(self, order: str = "csr") -> Entries:
        if order == "csc":
            return self.transposed().canonical().transposed()
        if self.is_canonical and self.order == order:
            return self
        keys = self.keys()
        positions = _msc.argsort(keys, 0)
        keys = gathered(keys, positions)
        is_first = keys != _msc.concat((np.full(1, -1), keys), 0)[:-1]
        firsts = gathered(positions, _msc.nonzero(is_first))
        values = summed(gathered(self.values, positions), _msc.cumsum(_msc.cast(is_first, INT64), 0) - 1, len(firsts))
        return Entries(values, gathered(self.rows, firsts), gathered(self.columns, firsts), self.shape, order, True)

    def grouped(self, order: str) -> Entries:
        return self if self.order == order else self.canonical(order)

    def find(self, keys: Any) -> tuple[Any, Any]:
        """In a canonical CSR matrix: whether each of the flat positions is stored, and its value."""
        own = self.keys()
        places = searchsorted(own, keys)
        is_stored = gathered(_msc.concat((own, np.full(1, -1)), 0), places) == keys
        values = _msc.concat((self.values, np.zeros(1, self.values.dtype)), 0)
        return is_stored, gathered(values, _msc.select(is_stored, places, len(own)))

    def rows_at(self, indices: Any) -> Entries:
        source = self.grouped("csr")
        starts = starts_of(source.rows, self.shape[0])
        first = gathered(starts, indices)
        rows, positions = ranges(first, gathered(starts, indices + 1) - first)
        values, columns = gathered(source.values, positions), gathered(source.columns, positions)
        return Entries(values, rows, columns, (len(indices), self.shape[1]), "csr", source.is_canonical)

    def times_sparse(self, other: Entries) -> Entries:
        terms = other.rows_at(self.columns)
        values = gathered(self.values, terms.rows) * terms.values
        return Entries(values, gathered(self.rows, terms.rows), terms.columns, (self.shape[0], other.shape[1]))

    def kron(self, other: Entries) -> Entries:
        height, width = other.shape
        return Entries(
            (self.values[:, None] * other.values).reshape(-1),
            (self.rows[:, None] * height + other.rows).reshape(-1),
            (self.columns[:, None] * width + other.columns).reshape(-1),
            (self.shape[0] * height, self.shape[1] * width),
        )


def diagonal_span(shape: Shape, offset: int) -> tuple[int, int, int]:
    """The row and the column at which a diagonal starts, and its length."""
    row, column = max(-offset, 0), max(offset, 0)
    return row, column, max(min(shape[0] - row, shape[1] - column), 0)


class Bands:
    """One or more diagonals, as pairs of an offset and its elements. A product with them is a stencil of slices."""

    def __init__(self, diagonals: Sequence[tuple[int, Any]], shape: Shape) -> None:
        self.diagonals, self.shape = tuple(diagonals), shape

    def entries(self) -> Entries:
        parts = []
        for offset, values in self.diagonals:
            steps = np.arange(len(values))
            parts.append((Entries(values, steps, steps, self.shape), *diagonal_span(self.shape, offset)[:2]))
        return Entries.placed(parts, self.shape)

    def mapped(self, change: Callable[[Any], Any]) -> Bands:
        return Bands([(offset, change(values)) for offset, values in self.diagonals], self.shape)

    def transposed(self) -> Bands:
        return Bands([(-offset, values) for offset, values in self.diagonals], self.shape[::-1])

    def plus(self, other: Terms) -> Terms:
        if isinstance(other, Bands):
            return Bands(self.diagonals + other.diagonals, self.shape)
        return self.entries().plus(other)

    def times(self, dense: Any) -> Any:
        code = _msc.result_type(dense, *[values for _, values in self.diagonals])
        result = _msc.full(np.ndarray, (self.shape[0], *dense.shape[1:]), 0, code)
        for offset, values in self.diagonals:
            row, column = diagonal_span(self.shape, offset)[:2]
            factors = values if dense.ndim == 1 else values[:, None]
            result[row : row + len(values)] += factors * dense[column : column + len(values)]
        return result


Terms = Entries | Bands
