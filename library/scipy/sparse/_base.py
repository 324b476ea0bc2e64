"""What every format of sparse matrix does, written on its terms. A format stores terms, and gives them back."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, ClassVar, Self

import _msc
import numpy as np
from _array.dtypes import INT64
from _array.scatters import combine_at
from _array.sparse import gathered, summed
from _unused import hints, refuse
from scipy.sparse._keys import Key, both_axes, checked_index, is_integer, is_zero_number
from scipy.sparse._terms import Entries, Shape, Terms, diagonal_span


class SparseWarning(Warning):
    pass


class SparseEfficiencyWarning(SparseWarning):
    pass


class sparray:
    """The classes whose `*` is elementwise, as an ndarray's is."""


class spmatrix:
    """The classes whose `*` is the matrix product."""


class matrix(np.ndarray):
    """A dense result of an `spmatrix`. What is computed from it is an ndarray."""

    @property
    def A(self) -> Any:
        return _msc.alias(np.ndarray, self)

    @property
    def A1(self) -> Any:
        return self.A.reshape(-1)

    def __mul__(self, other: Any) -> Any:
        return self.A * other if is_scalar(other) else self.A @ other

    def __rmul__(self, other: Any) -> Any:
        return other * self.A if is_scalar(other) else other @ self.A

    def __pow__(self, exponent: Any) -> Any:
        return np.linalg.matrix_power(self.A, exponent)


def issparse(x: Any) -> bool:
    return isinstance(x, (Sparse, SparseVector))


def is_scalar(x: Any) -> bool:
    return isinstance(x, (int, float, complex)) or (isinstance(x, _msc.Array) and x.ndim == 0)


def _is_dense(x: Any) -> bool:
    return isinstance(x, (_msc.Array, list, tuple))


def checked_shape(shape: Any) -> Shape:
    if len(shape) != 2:
        raise NotImplementedError(f"msc's sparse matrices have two axes, but the shape is {tuple(shape)}")
    if not is_integer(shape[0]) or not is_integer(shape[1]):
        raise TypeError(f"the extents of a shape must be integers, not {tuple(shape)}")
    if shape[0] < 0 or shape[1] < 0:
        raise ValueError("'shape' elements cannot be negative")
    return int(shape[0]), int(shape[1])


def dense_matrix(x: Any, dtype: Any = None) -> Any:
    dense = np.asarray(x, dtype)
    if dense.ndim > 2:
        raise ValueError(f"a sparse matrix has two axes, but the shape is {dense.shape}")
    return np.atleast_2d(dense)


def terms_of(x: Any) -> Terms:
    return x._terms() if isinstance(x, Sparse) else Entries.of_dense(dense_matrix(x))


class SparseVector:
    """A row or a column that is taken from a sparse array, and has one axis."""

    format, ndim = "coo", 1

    def __init__(self, row: Any) -> None:
        self._row, self.shape, self.dtype, self.nnz = row, row.shape[1:], row.dtype, row.nnz
        self.data, self.indices, self.coords = row.data, row.indices, (row.indices,)

    def toarray(self) -> Any:
        return self._row.toarray()[0]

    todense = toarray

    def nonzero(self) -> tuple[Any]:
        return (self._row.nonzero()[1],)

    def sum(self) -> Any:
        return self.data.sum()

    def __getitem__(self, index: Any) -> Any:
        return self._row[0, index]

    def __matmul__(self, dense: Any) -> Any:
        return (self._row @ np.asarray(dense))[0]

    dot = __matmul__


class Sparse:
    __array_priority__ = 10.1
    __hash__ = None  # type: ignore[assignment]
    ndim = 2
    format: ClassVar[str]
    shape: Shape
    dtype: Any
    nnz: Any

    # What a format provides.

    def _terms(self) -> Terms:
        raise NotImplementedError

    def _store(self, terms: Terms) -> None:
        """It copies what the user could write to."""
        raise NotImplementedError

    def _store_parts(self, parts: tuple[Any, ...], shape: Shape | None, dtype: Any, copy: bool) -> None:
        raise NotImplementedError

    def _sibling(self, format: str) -> type[Sparse]:
        """The class of that format, and of this one's kind."""
        raise NotImplementedError

    def __init__(
        self, arg1: Any, shape: Any = None, dtype: Any = None, copy: bool = False, *, maxprint: Any = None
    ) -> None:
        hints(maxprint)
        shape = None if shape is None else checked_shape(shape)
        if isinstance(arg1, tuple) and all([is_scalar(extent) for extent in arg1]):
            nowhere = np.zeros(0, np.int64)
            self._store(Entries(np.zeros(0, dtype or float), nowhere, nowhere, checked_shape(arg1), "csr", True))
        elif isinstance(arg1, tuple):
            self._store_parts(arg1, shape, dtype, copy)
        elif isinstance(arg1, Sparse):
            self._store((arg1 if dtype is None else arg1.astype(dtype))._terms_for(self.format))
        else:
            if isinstance(self, sparray):
                checked_shape(np.shape(arg1))
            self._store(Entries.of_dense(dense_matrix(arg1, dtype)))
        if shape is not None and self.shape != shape:
            raise ValueError(f"inconsistent shapes: {shape} != {self.shape}")

    def _like(self, terms: Terms, format: str = "") -> Any:
        result = object.__new__(self._sibling(format or self.format))
        result._store(terms)
        return result

    def _entries(self) -> Entries:
        return self._terms().entries()

    def _terms_for(self, format: str) -> Terms:
        hints(format)
        return self._terms()

    def _computed(self, terms: Terms) -> Any:
        """The result of an operation that changes the pattern."""
        format = "csc" if self.format == "csc" else "csr"
        return self._like(terms if _msc.is_tracing() else terms.entries().canonical(format).pruned(), format)

    def _dense(self, x: Any) -> Any:
        return _msc.alias(matrix, x) if isinstance(self, spmatrix) else x

    # Conversions.

    def asformat(self, format: str | None, copy: bool = False) -> Any:
        if format is None or format == self.format:
            return self.copy() if copy else self
        return self._like(self._terms_for(format), format)

    def tocsr(self, copy: bool = False) -> Any:
        return self.asformat("csr", copy)

    def tocsc(self, copy: bool = False) -> Any:
        return self.asformat("csc", copy)

    def tocoo(self, copy: bool = False) -> Any:
        return self.asformat("coo", copy)

    def todia(self, copy: bool = False) -> Any:
        return self.asformat("dia", copy)

    def tolil(self, copy: bool = False) -> Any:
        return self.asformat("lil", copy)

    def todok(self, copy: bool = False) -> Any:
        return self.asformat("dok", copy)

    def toarray(self, order: str | None = None, out: Any = None) -> Any:
        dense = self._entries().dense()
        if out is None:
            return np.asfortranarray(dense) if order == "F" else dense
        if out.shape != self.shape or out.dtype != self.dtype:
            raise ValueError("out array must be same dtype and shape as sparse matrix")
        out[...] = dense
        return out

    def todense(self, order: str | None = None, out: Any = None) -> Any:
        return self._dense(self.toarray(order, out))

    def copy(self) -> Self:
        return self._like(self._terms())

    def astype(self, dtype: Any, casting: str = "unsafe", copy: bool = True) -> Self:
        if np.dtype(dtype) == self.dtype:
            return self.copy() if copy else self
        return self._on_values(lambda values: values.astype(dtype, casting=casting))

    def transpose(self, axes: Any = None, copy: bool = False) -> Any:
        hints(copy)
        if axes is not None and tuple(axes) != (1, 0):
            raise ValueError("the only permutation of a sparse matrix's axes is to swap them")
        return self._like(self._terms().transposed(), {"csr": "csc", "csc": "csr"}.get(self.format, self.format))

    @property
    def T(self) -> Any:
        return self.transpose()

    def reshape(self, *shape: Any, order: str = "C", copy: bool = False) -> Any:
        hints(copy)
        refuse("reshape", order=order != "C")
        height, width = shape[0] if len(shape) == 1 else shape
        size = self.shape[0] * self.shape[1]
        height, width = (size // width if height < 0 else height), (size // height if width < 0 else width)
        if height * width != size:
            raise ValueError(f"cannot reshape array of size {size} into shape {shape}")
        entries = self._entries()
        keys = entries.keys()
        return self._like(Entries(entries.values, keys // width, keys % width, (height, width)), "coo")

    # What is stored.

    @property
    def size(self) -> int:
        return self.nnz

    def get_shape(self) -> Shape:
        return self.shape

    def getnnz(self, axis: int | None = None) -> Any:
        return self.nnz if axis is None else _sum_along(self._stored().mapped(_ones), axis)

    def count_nonzero(self, axis: int | None = None) -> Any:
        marks = self._entries().canonical().mapped(lambda values: _msc.cast(values != 0, INT64))
        return int(marks.values.sum()) if axis is None else _sum_along(marks, axis)

    def _stored(self) -> Entries:
        """The entries as `data` has them."""
        return self._entries()

    def nonzero(self) -> tuple[Any, Any]:
        entries = self._stored()
        entries = entries.where(entries.values != 0)
        return entries.rows.astype(np.int32), entries.columns.astype(np.int32)

    def diagonal(self, k: int = 0) -> Any:
        return self._entries().diagonal(k)

    def trace(self, offset: int = 0) -> Any:
        return self.diagonal(offset).sum()

    def __len__(self) -> int:
        raise TypeError("sparse array length is ambiguous; use getnnz() or shape[0]")

    def __bool__(self) -> bool:
        if self.shape != (1, 1):
            raise ValueError("The truth value of an array with more than one element is ambiguous.")
        return bool(self.nnz)

    def __array__(self, dtype: Any = None) -> Any:
        hints(dtype)
        raise TypeError("NumPy's functions do not take a sparse matrix: use its methods, `@`, or `toarray()`")

    def __repr__(self) -> str:
        kind = "array" if isinstance(self, sparray) else "matrix"
        return (
            f"<{_FORMAT_NAMES[self.format]} sparse {kind} of dtype '{self.dtype}'\n"
            f"\twith {self.nnz} stored elements and shape {self.shape}>"
        )

    def __str__(self) -> str:
        entries, most = self._stored(), 50
        count = len(entries.values)
        shown = range(count) if count <= most else [*range(most // 2), *range(count - most // 2, count)]
        lines = [f"  ({entries.rows[i]}, {entries.columns[i]})\t{entries.values[i]}" for i in shown]
        if count > most:
            lines.insert(most // 2, "  :\t:")
        return "\n".join([repr(self), "  Coords\tValues", *lines]) if lines else repr(self)

    # Indexing.

    def _element(self, row: int, column: int) -> Any:
        entries = self._entries()
        return _msc.sum(_msc.select((entries.rows == row) & (entries.columns == column), entries.values, False))

    def _block(self, key: Key) -> Entries:
        return key.block_of(self._entries())

    def __getitem__(self, key: Any) -> Any:
        row, column = both_axes(key)
        if is_integer(row) and is_integer(column):
            return self._element(checked_index(row, self.shape[0]), checked_index(column, self.shape[1]))
        key = Key(row, column, self.shape)
        if not key.is_block:
            values = key.values_of(self._entries())
            if values.ndim == 2:
                return self._like(Entries.of_dense(values))
            return self._dense(values[None]) if values.ndim and isinstance(self, spmatrix) else values[()]
        block = self._block(key)
        if key.drops_axis and isinstance(self, sparray):
            return SparseVector(self._like(block if is_scalar(row) else block.transposed(), "csr"))
        return self._like(block)

    def __iter__(self) -> Iterator[Any]:
        return (self[row] for row in range(self.shape[0]))

    def getrow(self, i: int) -> Any:
        return self.tocsr()[[i], :]

    def getcol(self, j: int) -> Any:
        return self.tocsc()[:, [j]]

    def _set_element(self, row: int, column: int, value: Any) -> None:
        self._assign(Key(row, column, self.shape), value)

    def _assign(self, key: Key, value: Any) -> None:
        """The value is None for zeros, a dense array, or the entries of a block."""
        old = self._entries()
        is_covered = key.covers(old)
        kept: Terms = old.mapped(lambda values: _msc.select(is_covered, False, values))
        self._store(kept if value is None else kept.plus(key.written(value, self.shape)))

    def __setitem__(self, key: Any, value: Any) -> None:
        row, column = both_axes(key)
        if is_integer(row) and is_integer(column) and is_scalar(value):
            place = checked_index(row, self.shape[0]), checked_index(column, self.shape[1])
            return self._set_element(*place, None if is_zero_number(value) else self.dtype.type(value))
        key = Key(row, column, self.shape)
        if isinstance(value, Sparse) and key.is_block and value.shape == key.shape:
            return self._assign(key, value.astype(self.dtype, copy=False)._entries())
        value = value.toarray() if issparse(value) else value
        return self._assign(key, None if is_zero_number(value) else np.asarray(value, self.dtype))

    def setdiag(self, values: Any, k: int = 0) -> None:
        if not -self.shape[0] < k < self.shape[1]:
            raise ValueError("k exceeds array dimensions")
        row, column, length = diagonal_span(self.shape, k)
        if not is_scalar(values):
            values = np.asarray(values)[:length]
            length = len(values)
        steps = np.arange(length)
        Sparse.__setitem__(self, (steps + row, steps + column), values)

    # Arithmetic.

    def _scaled(self, change: Callable[[Any], Any]) -> Self:
        """By a linear function of each value, for which it does not matter that places repeat."""
        return self._like(self._terms().mapped(change))

    def _on_values(self, function: Callable[[Any], Any]) -> Self:
        if self.format == "dia":
            return self._scaled(function)
        return self._like(self._entries().canonical("csc" if self.format == "csc" else "csr").mapped(function))

    def _require_shape(self, other: Sparse) -> None:
        if other.shape != self.shape:
            raise ValueError(f"inconsistent shapes {self.shape} and {other.shape}")

    def __neg__(self) -> Self:
        return self._scaled(np.negative)

    def __abs__(self) -> Self:
        return self._on_values(np.abs)

    def __add__(self, other: Any) -> Any:
        if isinstance(other, Sparse):
            self._require_shape(other)
            return self._computed(self._terms().plus(other._terms()))
        if is_scalar(other):
            if other != 0:
                raise NotImplementedError("adding a nonzero scalar to a sparse array is not supported")
            return self.copy()
        if not _is_dense(other):
            return NotImplemented
        return self._dense(self.toarray() + np.broadcast_to(other, self.shape))

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        if not isinstance(other, Sparse) and not is_scalar(other) and not _is_dense(other):
            return NotImplemented
        other = other if isinstance(other, Sparse) else np.asarray(other)
        return self + -other.astype(np.promote_types(self.dtype, other.dtype), copy=False)

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def multiply(self, other: Any) -> Any:
        if is_scalar(other):
            return self._scaled(lambda values: values * other)
        entries = self._entries()
        if isinstance(other, Sparse) and other.shape == self.shape:
            entries = entries.canonical()
            is_stored, values = other._entries().canonical().find(entries.keys())
            return self._computed(entries.mapped(lambda own: own * values).where(is_stored))
        dense = dense_matrix(other.toarray() if issparse(other) else other)
        shape = np.broadcast_shapes(self.shape, dense.shape)
        if shape != self.shape:
            stretch = [extent if own == 1 else 1 for own, extent in zip(self.shape, shape)]
            entries = entries.kron(Entries.of_dense(np.ones(stretch, bool)))
        factors = dense[entries.rows % dense.shape[0], entries.columns % dense.shape[1]]
        product = entries.mapped(lambda values: values * factors)
        return self._computed(product) if issparse(other) else self._like(product, "coo")

    def __mul__(self, other: Any) -> Any:
        return self.multiply(other) if isinstance(self, sparray) or is_scalar(other) else self.__matmul__(other)

    def __rmul__(self, other: Any) -> Any:
        return self.multiply(other) if isinstance(self, sparray) or is_scalar(other) else self.__rmatmul__(other)

    def __truediv__(self, other: Any) -> Any:
        if is_scalar(other):
            return self._scaled(lambda values: values / other)
        if isinstance(other, Sparse):
            self._require_shape(other)
            return self._dense(self.toarray() / other.toarray())
        return self.multiply(1 / np.asarray(other))

    def __imul__(self, other: Any) -> Any:
        if not is_scalar(other):
            return NotImplemented
        self._store(self._terms().mapped(lambda values: (values * other).astype(self.dtype, casting="same_kind")))
        return self

    def __itruediv__(self, other: Any) -> Any:
        return self.__imul__(1 / other) if is_scalar(other) else NotImplemented

    def _times(self, terms: Terms, dense: Any) -> Any:
        if is_scalar(dense):
            raise ValueError("Scalar operands are not allowed, use '*' instead")
        x = np.asarray(dense)
        if x.ndim > 2 or len(x) != terms.shape[1]:
            raise ValueError(f"matmul: dimension mismatch of a sparse {terms.shape} and a dense {x.shape}")
        return terms.times(x)

    def __matmul__(self, other: Any) -> Any:
        if not isinstance(other, Sparse):
            return self._times(self._terms(), other) if is_scalar(other) or _is_dense(other) else NotImplemented
        if other.shape[0] != self.shape[1]:
            raise ValueError(f"matmul: dimension mismatch of {self.shape} and {other.shape}")
        return self._computed(self._entries().times_sparse(other._entries()))

    def __rmatmul__(self, other: Any) -> Any:
        if not is_scalar(other) and not _is_dense(other):
            return NotImplemented
        return self._times(self._terms().transposed(), np.transpose(other)).T

    def dot(self, other: Any) -> Any:
        return self * other if is_scalar(other) else self @ other

    def power(self, n: Any, dtype: Any = None) -> Self:
        if not is_scalar(n) or n == 0:
            raise NotImplementedError("the power of a sparse matrix's elements must be a nonzero scalar")
        return self._on_values(lambda values: (values if dtype is None else values.astype(dtype)) ** n)

    def _matrix_power(self, exponent: Any) -> Any:
        if self.shape[0] != self.shape[1]:
            raise TypeError("sparse matrix is not square")
        if not is_integer(exponent) or exponent < 0:
            raise ValueError("exponent must be an integer, and >= 0")
        steps = np.arange(self.shape[0])
        result = self._computed(Entries(np.ones(len(steps), self.dtype), steps, steps, self.shape))
        for _ in range(exponent):
            result = (result @ self)._on_values(lambda values: values)
        return result

    def __pow__(self, exponent: Any) -> Any:
        return self.power(exponent) if isinstance(self, sparray) else self._matrix_power(exponent)

    def _combined(self, function: Callable[[Any, Any], Any], other: Any) -> Any:
        """An elementwise function of two matrices. Unless it is 0 at zeros, the result is full."""
        if is_scalar(other) and not function(0, other):
            return self._computed(self._entries().canonical().mapped(lambda values: function(values, other)))
        if not isinstance(other, Sparse):
            dense = function(self.toarray(), other)
            return self._computed(Entries.of_dense(dense)) if is_scalar(other) else self._dense(dense)
        self._require_shape(other)
        if function(0, 0):
            return self._computed(Entries.of_dense(function(self.toarray(), other.toarray())))
        own, others = self._entries().canonical(), other._entries().canonical()
        both = own.plus(others).entries().canonical()
        return self._computed(both.mapped(lambda _: function(own.find(both.keys())[1], others.find(both.keys())[1])))

    def maximum(self, other: Any) -> Any:
        return self._combined(np.maximum, other)

    def minimum(self, other: Any) -> Any:
        return self._combined(np.minimum, other)

    def __eq__(self, other: Any) -> Any:
        return other is not None and self._combined(np.equal, other)

    def __ne__(self, other: Any) -> Any:
        return other is None or self._combined(np.not_equal, other)

    def __lt__(self, other: Any) -> Any:
        return self._combined(np.less, other)

    def __le__(self, other: Any) -> Any:
        return self._combined(np.less_equal, other)

    def __gt__(self, other: Any) -> Any:
        return self._combined(np.greater, other)

    def __ge__(self, other: Any) -> Any:
        return self._combined(np.greater_equal, other)

    def conjugate(self, copy: bool = True) -> Self:
        hints(copy)
        return self._scaled(np.conjugate)

    conj = conjugate

    @property
    def real(self) -> Self:
        return self._scaled(np.real)

    @property
    def imag(self) -> Self:
        return self._scaled(np.imag)

    def sqrt(self) -> Self:
        return self._on_values(np.sqrt)

    def sign(self) -> Self:
        return self._on_values(np.sign)

    def sin(self) -> Self:
        return self._on_values(np.sin)

    def tanh(self) -> Self:
        return self._on_values(np.tanh)

    def expm1(self) -> Self:
        return self._on_values(np.expm1)

    def log1p(self) -> Self:
        return self._on_values(np.log1p)

    # Reductions.

    def _along(self, vector: Any, axis: int) -> Any:
        return self._dense(np.expand_dims(vector, axis)) if isinstance(self, spmatrix) else vector

    def sum(self, axis: int | None = None, dtype: Any = None, out: Any = None) -> Any:
        refuse("sum", out=out)
        entries = self._entries()
        total = entries.values.sum(dtype=dtype)
        if axis is None:
            return total
        return self._along(_sum_along(entries.mapped(lambda values: values.astype(total.dtype)), axis), axis)

    def mean(self, axis: int | None = None, dtype: Any = None, out: Any = None) -> Any:
        count = self.shape[0] * self.shape[1] if axis is None else self.shape[_checked_axis(axis)]
        return (self / count).sum(axis, dtype, out)

    def _extreme(self, pick: Callable[[Any, Any], Any], axis: int | None) -> Any:
        entries = self._entries().canonical()
        lines = entries if axis is None or _checked_axis(axis) == 1 else entries.transposed()
        if 0 in (self.shape if axis is None else lines.shape[1:]):
            raise ValueError("zero-size array to reduction operation")
        # A line that has no gap starts from one of its own values, and not from 0.
        is_full = summed(_ones(lines.rows), lines.rows, lines.shape[0]) == lines.shape[1]
        own = _msc.select(gathered(is_full, lines.rows) & (lines.columns == 0), lines.values, False)
        best = combine_at(pick, summed(own, lines.rows, lines.shape[0]), (lines.rows,), lines.values)
        if axis is None:
            return best.max() if pick is _msc.max else best.min()
        if isinstance(self, sparray):
            return SparseVector(self._like(Entries.of_dense(best[None]), "csr"))
        return self._like(Entries.of_dense(np.expand_dims(best, axis)), "coo")

    def max(self, axis: int | None = None, out: Any = None) -> Any:
        refuse("max", out=out)
        return self._extreme(_msc.max, axis)

    def min(self, axis: int | None = None, out: Any = None) -> Any:
        refuse("min", out=out)
        return self._extreme(_msc.min, axis)


_FORMAT_NAMES = {
    "csr": "Compressed Sparse Row",
    "csc": "Compressed Sparse Column",
    "coo": "COOrdinate",
    "dia": "DIAgonal",
    "lil": "List of Lists",
    "dok": "Dictionary Of Keys",
}


def _ones(like: Any) -> Any:
    return np.ones(len(like), np.int64)


def _checked_axis(axis: int) -> int:
    if axis not in (-2, -1, 0, 1):
        raise ValueError("axis out of range")
    return axis % 2


def _sum_along(entries: Entries, axis: int) -> Any:
    lines = entries if _checked_axis(axis) == 1 else entries.transposed()
    return summed(lines.values, lines.rows, lines.shape[0])
