"""The formats in which a sparse matrix is stored."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import _msc
import numpy as np
from _array.dtypes import INT32, INT64
from _array.manipulation import copy as copied
from _array.sparse import rows_of, starts_of
from _unused import hints
from scipy.sparse._base import Sparse, is_scalar, sparray, spmatrix
from scipy.sparse._keys import Key, checked_index
from scipy.sparse._terms import Bands, Entries, Shape, Terms, diagonal_span


def _index_vector(indices: Any, copy: bool = False) -> Any:
    indices = np.array(indices, copy=copy)
    if indices.ndim != 1:
        raise ValueError("the indices of a sparse matrix must be 1-D")
    return indices if indices._code in (INT32, INT64) else _msc.cast(indices, INT64)


def _extent_for(indices: Any, given: int | None) -> int:
    """It checks that the indices lie on the axis."""
    if given is None:
        if len(indices) == 0:
            raise ValueError("cannot infer dimensions from zero sized index arrays")
        given = int(indices.max()) + 1
    is_inside = ((indices >= 0) & (indices < given)).all()
    _msc.require(is_inside, "ValueError", "an index of a sparse matrix is negative, or exceeds its dimension")
    return given


def _value_vector(values: Any, dtype: Any, copy: bool, *indices: Any) -> Any:
    values = np.array(values, dtype, copy=copy)
    if values.ndim != 1:
        raise ValueError("the data of a sparse matrix must be 1-D")
    for each in indices:
        if len(each) != len(values):
            raise ValueError("all index and data arrays must have the same length")
    return values


def _from_coordinates(parts: tuple[Any, ...], shape: Shape | None, dtype: Any, copy: bool) -> Entries:
    if len(parts) != 2 or len(parts[1]) != 2:
        raise TypeError("invalid input format: expected (data, (row, col))")
    rows, columns = [_msc.cast(_index_vector(parts[1][axis]), INT64) for axis in range(2)]
    values = _value_vector(parts[0], dtype, copy, rows, columns)
    height, width = shape or (None, None)
    return Entries(values, rows, columns, (_extent_for(rows, height), _extent_for(columns, width)))


def _narrow(indices: Any, extent: int) -> Any:
    return _msc.cast(indices, INT32 if not _msc.is_known(extent) or extent < 2**31 else INT64)


class _Format(Sparse):
    def _sibling(self, format: str) -> type[Sparse]:
        return class_of(format, isinstance(self, sparray))


class _WithData(_Format):
    data: Any

    @property
    def dtype(self) -> Any:
        return self.data.dtype

    @property
    def nnz(self) -> int:
        return len(self.data)

    def eliminate_zeros(self) -> None:
        self._store(self._stored().pruned())

    def sum_duplicates(self) -> None:
        self._store(self._entries().canonical("csc" if self.format == "csc" else "csr"))


class _Compressed(_WithData):
    """By rows, or by columns: the *major* axis.

    Compiled code also remembers the terms that it made the matrix from, and uses them for as long as `data` and
    `indices` are unwritten. So `csr_matrix((values, (rows, columns))) @ x` sorts nothing.
    """

    indices: Any
    _origin: tuple[Terms, Any, Any] | None

    def _by_major(self, entries: Entries) -> Entries:
        return entries if self.format == "csr" else entries.transposed()

    def _adopt(self, data: Any, indices: Any, indptr: Any, majors: Any, shape: Shape, is_canonical: bool) -> None:
        self.data, self.indices, self._indptr, self._majors, self.shape = data, indices, indptr, majors, shape
        self._canonical_indices = copied(indices) if is_canonical else None
        self._origin = None

    def _store(self, terms: Terms) -> None:
        entries = self._by_major(terms.entries().grouped(self.format))
        indptr = _narrow(starts_of(entries.rows, entries.shape[0]), len(entries.rows))
        indices = _narrow(entries.columns, entries.shape[1])
        self._adopt(copied(entries.values), indices, indptr, entries.rows, terms.shape, entries.is_canonical)
        if _msc.is_tracing():
            self._origin = terms.mapped(copied), copied(self.data), copied(self.indices)

    def _store_parts(self, parts: tuple[Any, ...], shape: Shape | None, dtype: Any, copy: bool) -> None:
        if len(parts) != 3:
            return self._store(_from_coordinates(parts, shape, dtype, False))
        indices, indptr = _index_vector(parts[1], copy), _index_vector(parts[2], True)
        data = _value_vector(parts[0], dtype, copy, indices)
        step = 1 if self.format == "csr" else -1
        major, minor = shape[::step] if shape else (len(indptr) - 1, None)
        if len(indptr) != major + 1:
            raise ValueError(f"index pointer size {len(indptr)} should be {major + 1}")
        is_valid = (indptr[0] == 0) & (indptr[-1] == len(data)) & (indptr[:-1] <= indptr[1:]).all()
        _msc.require(is_valid, "ValueError", "the index pointer must rise from 0 to the number of entries")
        found: Any = (major, _extent_for(indices, minor))
        return self._adopt(data, indices, indptr, rows_of(indptr, len(data)), found[::step], False)

    @property
    def indptr(self) -> Any:
        """Read-only, since the major index of each entry, which is kept, would not see a write."""
        return _msc.broadcast_view(self._indptr, self._indptr.shape, True)

    @indptr.setter
    def indptr(self, indptr: Any) -> None:
        indptr = _index_vector(indptr, True)
        self._adopt(self.data, self.indices, indptr, rows_of(indptr, int(indptr[-1])), self.shape, False)

    def _is_canonical(self) -> bool:
        return self._canonical_indices is not None and _msc.share_data(self.indices, self._canonical_indices)

    def _stored(self) -> Entries:
        minors = _msc.cast(self.indices, INT64)
        rows, columns = (self._majors, minors) if self.format == "csr" else (minors, self._majors)
        return Entries(self.data, rows, columns, self.shape, self.format, self._is_canonical())

    def _terms(self) -> Terms:
        if self._origin is not None:
            terms, data, indices = self._origin
            if _msc.share_data(data, self.data) and _msc.share_data(indices, self.indices):
                return terms
        return self._stored()

    def _terms_for(self, format: str) -> Terms:
        return self._stored() if format == "coo" else self._terms()

    def _scaled(self, change: Callable[[Any], Any]) -> Any:
        if _msc.is_tracing():
            return super()._scaled(change)
        result = object.__new__(class_of(self.format, isinstance(self, sparray)))
        data, indices = copied(change(self.data)), copied(self.indices)
        result._adopt(data, indices, self._indptr, self._majors, self.shape, self._is_canonical())
        return result

    def transpose(self, axes: Any = None, copy: bool = False) -> Any:
        if copy or axes is not None or self._origin is not None:
            return super().transpose(axes, copy)
        result = object.__new__(class_of("csc" if self.format == "csr" else "csr", isinstance(self, sparray)))
        result._adopt(self.data, self.indices, self._indptr, self._majors, self.shape[::-1], False)
        return result

    def _line(self, row: int, column: int) -> tuple[slice, Any]:
        """Where the element's row or column is stored, and which of those entries are the element."""
        major, minor = (row, column) if self.format == "csr" else (column, row)
        span = slice(int(self._indptr[major]), int(self._indptr[major + 1]))
        return span, self.indices[span] == minor

    def _element(self, row: int, column: int) -> Any:
        span, is_element = self._line(row, column)
        return _msc.sum(_msc.select(is_element, self.data[span], False))

    def _set_element(self, row: int, column: int, value: Any) -> None:
        if not _msc.is_tracing():
            span, is_element = self._line(row, column)
            if is_element.sum() == 1:
                self.data[span][is_element] = 0 if value is None else value
                return
        super()._set_element(row, column, value)

    def _block(self, key: Key) -> Entries:
        if self.format == "csr" and key.drops_axis and key.is_whole[1]:
            span = self._line(int(key.rows[0]), 0)[0]
            columns = _msc.cast(self.indices[span], INT64)
            return Entries(self.data[span], np.zeros_like(columns), columns, key.shape, "csr")
        return super()._block(key)

    @property
    def has_sorted_indices(self) -> bool:
        keys = self._by_major(self._stored()).keys()
        return bool((keys[:-1] <= keys[1:]).all())

    @property
    def has_canonical_format(self) -> bool:
        keys = self._by_major(self._stored()).keys()
        return bool((keys[:-1] < keys[1:]).all())

    def sort_indices(self) -> None:
        entries = self._stored()
        self._store(entries.at(_msc.argsort(self._by_major(entries).keys(), 0), self.format))

    def sorted_indices(self) -> Any:
        result = self.copy()
        result.sort_indices()
        return result


class _Coordinates(_WithData):
    def _store(self, terms: Terms) -> None:
        entries = terms.entries()
        self.data, self.shape = copied(entries.values), entries.shape
        self.row, self.col = _narrow(entries.rows, self.shape[0]), _narrow(entries.columns, self.shape[1])

    def _store_parts(self, parts: tuple[Any, ...], shape: Shape | None, dtype: Any, copy: bool) -> None:
        entries = _from_coordinates(parts, shape, dtype, copy)
        self._store(entries)
        self.data = entries.values

    def _terms(self) -> Terms:
        return Entries(self.data, _msc.cast(self.row, INT64), _msc.cast(self.col, INT64), self.shape)

    @property
    def coords(self) -> tuple[Any, Any]:
        return self.row, self.col


class _Diagonals(_Format):
    """`data[k, j]` is in column j of the diagonal `offsets[k]`."""

    data: Any

    @property
    def offsets(self) -> Any:
        return np.array(self._offsets, np.int32)

    @property
    def dtype(self) -> Any:
        return self.data.dtype

    @property
    def nnz(self) -> int:
        return sum([len(values) for _, values in self._terms().diagonals])

    def _store(self, terms: Terms) -> None:
        if isinstance(terms, Entries):
            offsets = np.unique(terms.columns - terms.rows).tolist() or [0]
            terms = Bands([(offset, terms.diagonal(offset)) for offset in offsets], terms.shape)
        self._offsets, self.shape = tuple([offset for offset, _ in terms.diagonals]), terms.shape
        code = _msc.result_type(*[values for _, values in terms.diagonals])
        self.data = _msc.full(np.ndarray, (len(self._offsets), self.shape[1]), 0, code)
        for k, (offset, values) in enumerate(terms.diagonals):
            self.data[k, max(offset, 0) : max(offset, 0) + len(values)] = values

    def _store_parts(self, parts: tuple[Any, ...], shape: Shape | None, dtype: Any, copy: bool) -> None:
        if shape is None or len(parts) != 2:
            raise ValueError("expected (data, offsets) and a shape")
        self.data, self.shape = np.atleast_2d(np.array(parts[0], dtype, copy=copy)), shape
        self._offsets = distinct_offsets(parts[1])
        if self.data.ndim != 2 or len(self.data) != len(self._offsets):
            raise ValueError(f"there are {len(self._offsets)} offsets for data of shape {self.data.shape}")

    def _terms(self) -> Bands:
        spans = [diagonal_span(self.shape, offset) for offset in self._offsets]
        parts = [self.data[k, column : column + length] for k, (_, column, length) in enumerate(spans)]
        return Bands(list(zip(self._offsets, parts)) or [(0, self.data.reshape(-1))], self.shape)

    def _terms_for(self, format: str) -> Terms:
        return self._terms() if format == "dia" or _msc.is_tracing() else self._entries().pruned()


def distinct_offsets(offsets: Any) -> tuple[int, ...]:
    found = (int(offsets),) if is_scalar(offsets) else tuple([int(offsets[k]) for k in range(len(offsets))])
    if all([_msc.is_known(offset) for offset in found]) and len(set(found)) < len(found):
        raise ValueError("offset array contains duplicates")
    return found


class _Assembly(_Format):
    """A hash table, so that one element is read or written in constant time. A dict would not compile.

    Entries are numbered as they are made, and entry 0 stands for none. Each is linked to the one before it in its
    bucket, and to the one before it in its row's bucket.
    """

    _links: list[tuple[int, int, int, int]]  # The row, the column, and those two entries.

    @property
    def nnz(self) -> int:
        return sum(self._is_stored)

    def _store(self, terms: Terms) -> None:
        entries = terms.entries().canonical()
        self.shape, self.dtype = entries.shape, entries.values.dtype
        self._buckets = min(sum(self.shape), 1 << 20) | 1
        self._last, self._last_in_row = np.zeros(self._buckets, np.int64), np.zeros(self._buckets, np.int64)
        self._links, self._values, self._is_stored = [(-1, -1, 0, 0)], [self.dtype.type(0)], [False]
        self._write(entries.rows, entries.columns, entries.values)

    def _store_parts(self, parts: tuple[Any, ...], shape: Shape | None, dtype: Any, copy: bool) -> None:
        hints(parts, shape, dtype, copy)
        raise TypeError(f"a {self.format} matrix is made from a shape, a dense array or a sparse matrix")

    def _terms(self) -> Terms:
        links = np.array(self._links, np.int64)
        entries = Entries(np.array(self._values, self.dtype), links[:, 0], links[:, 1], self.shape)
        return entries.where(np.array(self._is_stored)).canonical()

    def items(self) -> list[tuple[tuple[int, int], Any]]:
        return list(zip(self.keys(), self.values()))

    def keys(self) -> list[tuple[int, int]]:
        entries = self._entries()
        return list(zip(entries.rows.tolist(), entries.columns.tolist()))

    def values(self) -> list[Any]:
        return list(self._entries().values)

    def _find(self, row: int, column: int) -> tuple[int, int]:
        """The element's entry, and its bucket."""
        bucket = (row * 2_000_302 + column) % self._buckets  # Rows, columns and diagonals all spread evenly.
        entry = int(self._last[bucket])
        while entry:
            own_row, own_column, before, _ = self._links[entry]
            if own_row == row and own_column == column:
                break
            entry = before
        return entry, bucket

    def _element(self, row: int, column: int) -> Any:
        return self._values[self._find(row, column)[0]]

    def _erase(self, entry: int) -> None:
        self._values[entry], self._is_stored[entry] = self.dtype.type(0), False

    def _set_element(self, row: int, column: int, value: Any) -> None:
        entry, bucket = self._find(row, column)
        if value is None or not (_msc.is_tracing() or value):
            self._erase(entry)
        elif entry:
            self._values[entry], self._is_stored[entry] = value, True
        else:
            line = row % self._buckets
            self._links.append((row, column, int(self._last[bucket]), int(self._last_in_row[line])))
            self._last[bucket] = self._last_in_row[line] = len(self._values)
            self._values.append(value)
            self._is_stored.append(True)

    def _write(self, rows: Any, columns: Any, values: Any) -> None:
        for row, column, value in zip(rows.tolist(), columns.tolist(), values):
            self._set_element(row, column, value)

    def _within(self, key: Key) -> Entries:
        """A block, with the number of each entry for its value."""
        found = []
        for i, row in enumerate(key.rows.tolist()):
            entry = int(self._last_in_row[row % self._buckets])
            while entry:
                own_row, column, _, before = self._links[entry]
                if own_row == row and self._is_stored[entry]:
                    found.append((entry, i, column))
                entry = before
        table = np.array(found, np.int64).reshape(-1, 3)
        rows = Entries(table[:, 0], table[:, 1], table[:, 2], (len(key.rows), self.shape[1]))
        return rows if key.is_whole[1] else rows.transposed().rows_at(key.columns).transposed()

    def _block(self, key: Key) -> Entries:
        return self._within(key).mapped(lambda entries: np.array([self._values[k] for k in entries], self.dtype))

    def _assign(self, key: Key, value: Any) -> None:
        if value is not None and not isinstance(value, Entries):
            return self._write(*key.places(), key.spread(value))
        if key.is_block:
            for entry in self._within(key).values.tolist():
                self._erase(entry)
        else:
            for row, column in zip(*[indices.tolist() for indices in key.places()]):
                self._set_element(row, column, None)
        if value is not None:
            entries = key.written(value.canonical(), self.shape)
            self._write(entries.rows, entries.columns, entries.values)
        return None

    def get(self, key: tuple[int, int], default: Any = 0.0) -> Any:
        entry = self._find(checked_index(key[0], self.shape[0]), checked_index(key[1], self.shape[1]))[0]
        return self._values[entry] if self._is_stored[entry] else default


class csr_array(_Compressed, sparray):
    format = "csr"


class csr_matrix(_Compressed, spmatrix):
    format = "csr"


class csc_array(_Compressed, sparray):
    format = "csc"


class csc_matrix(_Compressed, spmatrix):
    format = "csc"


class coo_array(_Coordinates, sparray):
    format = "coo"


class coo_matrix(_Coordinates, spmatrix):
    format = "coo"


class dia_array(_Diagonals, sparray):
    format = "dia"


class dia_matrix(_Diagonals, spmatrix):
    format = "dia"


class lil_array(_Assembly, sparray):
    format = "lil"


class lil_matrix(_Assembly, spmatrix):
    format = "lil"


class dok_array(_Assembly, sparray):
    format = "dok"


class dok_matrix(_Assembly, spmatrix):
    format = "dok"


def class_of(format: str, is_array: bool) -> Any:
    classes = {
        "csr": (csr_matrix, csr_array),
        "csc": (csc_matrix, csc_array),
        "coo": (coo_matrix, coo_array),
        "dia": (dia_matrix, dia_array),
        "lil": (lil_matrix, lil_array),
        "dok": (dok_matrix, dok_array),
    }
    if format not in classes:
        raise (NotImplementedError if format == "bsr" else ValueError)(f"msc has no sparse format {format!r}")
    return classes[format][is_array]


def stored(terms: Terms, format: str, is_array: bool) -> Any:
    result = object.__new__(class_of(format, is_array))
    result._store(terms)
    return result


def canonical_csr(data: Any, indices: Any, indptr: Any, rows: Any, shape: Shape) -> csr_array:
    """From parts that are known to be right, with the int64 row of each entry."""
    result = object.__new__(csr_array)
    result._adopt(data, indices, indptr, rows, shape, True)
    return result
