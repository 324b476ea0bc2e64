"""Arrays of records. Each field is a part: an array of its own, in the machine's byte order."""

from collections.abc import Iterator, Sequence
from operator import index
from typing import Any

import _msc
from _array.axes import as_tuple, product
from numpy._composite import Composite, converted, filled, layout, promoted
from numpy._dtype import RecordType, SwappedType, TextType, code_of
from numpy._ndarray import ndarray
from numpy._printing import array2string
from numpy._scalars import generic


def column_code(field: Any) -> Any:
    """Of the array that holds a field of this dtype."""
    return (field.base.native if isinstance(field.base, SwappedType) else field.base)._code


def _cut(column: Any, field: Any) -> Any:
    """A field of strings that was given no width has room for nothing."""
    if isinstance(field.base, TextType) and field.base.width == 0:
        return column._of(field.base, [column._parts[0][..., :0]], column.ndim)
    return column


def _column(values: Any, field: Any, shape: tuple[int, ...]) -> Any:
    """A new part. `values` has the shape of the records, and then what broadcasts to that of the field."""
    column = converted(values, column_code(field))
    own = column.shape[len(shape) :]
    if own != field.shape:
        if len(own) > field.ndim:
            raise ValueError(f"a field of dtype {field} cannot hold a sequence of shape {own}")
        column = _msc.reshape(column, shape + (1,) * (field.ndim - len(own)) + own)
        column = _msc.broadcast(column, shape + field.shape)
    return _cut(_msc.array(ndarray, column), field)


def from_columns(columns: Sequence[Any], dtype: Any, shape: tuple[int, ...]) -> Any:
    if len(columns) != len(dtype):
        raise ValueError(f"{len(columns)} values do not fit a record of {len(dtype)} fields")
    return RecordArray._of(dtype, [_column(*each, shape) for each in zip(columns, dtype.types)], len(shape))


def _values_of(row: Any, count: int) -> Any:
    if isinstance(row, list):
        raise ValueError("cannot make an array from a sequence whose items have different shapes")
    if not isinstance(row, (tuple, void)):
        return (row,) * count
    if len(row) != count:
        raise ValueError(f"could not assign tuple of length {len(row)} to structure with {count} fields.")
    return row


def _is_composed(value: Any) -> bool:
    """Whether it may be a view, which a write to another field could change."""
    return isinstance(value, (ndarray, void, list, tuple))


class RecordArray(Composite):
    @classmethod
    def _made(cls, value: Any, dtype: Any) -> Any:
        if isinstance(value, RecordArray):
            if len(value.dtype) != len(dtype):
                raise TypeError(f"Cannot cast array data from {value.dtype!r} to {dtype!r}")
            return from_columns(value._parts, dtype, value.shape)
        if isinstance(value, ndarray):
            return from_columns([value] * len(dtype), dtype, value.shape)
        shape, rows = layout(value, (list, range))
        if not rows:
            return cls._zeros(shape, dtype)
        columns = zip(*[_values_of(row, len(dtype)) for row in rows])
        return _msc.reshape(from_columns([list(column) for column in columns], dtype, (len(rows),)), shape)

    @classmethod
    def _zeros(cls, shape: tuple[int, ...], dtype: Any) -> Any:
        parts = [_cut(_msc.full(ndarray, shape + each.shape, 0, column_code(each)), each) for each in dtype.types]
        return cls._of(dtype, parts, len(shape))

    def _row(self, key: Any) -> Any:
        return void._of(self, key)

    def _element(self) -> Any:
        return self._row(())

    def _flat(self) -> list[Any]:
        columns = [_msc.reshape(part, (self.size, *part.shape[self.ndim :])) for part in self._parts]
        return list(zip(*[column.tolist() if column.ndim == 1 else list(column) for column in columns]))

    def _keys(self) -> list[Any]:
        keys = []
        for part in self._parts:
            lanes = _msc.reshape(part, (*self.shape, product(part.shape[self.ndim :])))
            for lane in [lanes[..., i] for i in range(lanes.shape[-1])]:
                keys += lane._keys() if isinstance(lane, Composite) else [lane]
        return keys

    def _keyed_by(self, order: Any) -> Any:
        """With the fields in the order that they decide in."""
        names = list(as_tuple(order))
        for name in names:
            self._code.position(name)
        return self[names + [name for name in self._code.names if name not in names]]

    def _to_numbers(self, code: int) -> Any:
        if len(self._parts) > 1 or self._parts[0].ndim > self.ndim:
            raise TypeError(
                f"Cannot cast array data from {self.dtype!r} to numbers: take a field, or use "
                "numpy.lib.recfunctions.structured_to_unstructured"
            )
        return _msc.array(ndarray, self._parts[0], code)

    def _compared(self, name: str, other: Any) -> Any:
        if name not in ("eq", "ne") or not isinstance(other, (RecordArray, void)):
            raise TypeError("records can only be compared with other records, by == and !=")
        other = converted(other)
        promoted(self.dtype, other.dtype)  # Raises unless the fields correspond.
        equal = filled(_msc.broadcast_shapes(self.shape, other.shape), True)
        for ours, theirs, field in zip(self._parts, other._parts, self._code.types):
            same = ours == theirs
            equal = equal & (_msc.prod(same, range(-field.ndim, 0)) if field.ndim else same)
        return equal if name == "eq" else ~equal

    def _fields(self, key: Any) -> Any:
        """The view that a name or a list of names selects. None for any other key."""
        if isinstance(key, str):
            return self._parts[self._code.position(key)][...]
        if isinstance(key, Composite) and key.dtype.kind == "U":
            return self._fields(key.tolist())
        if isinstance(key, list) and key and isinstance(key[0], str):
            return self._of(self._code[key], [self._parts[self._code.position(name)] for name in key], self.ndim)
        return None

    def __getitem__(self, key: Any) -> Any:
        if type(key) is int and self.ndim == 1:
            self._parts[0][key]  # Raises if there is no such row.
            return self._row(key)
        fields = self._fields(key)
        return super().__getitem__(key) if fields is None else fields

    def __setitem__(self, key: Any, value: Any) -> None:
        if type(key) is int and type(value) is tuple and self.ndim == 1 and not any(map(_is_composed, value)):
            for part, item in zip(self._parts, _values_of(value, len(self._parts))):
                part[key] = item
        elif (fields := self._fields(key)) is None:
            super().__setitem__(key, value)
        else:
            fields[...] = value

    def __iter__(self) -> Iterator[Any]:
        return map(self._row, range(len(self))) if self.ndim == 1 else super().__iter__()


class void:
    """One record, as a view of its array."""

    __module__ = "numpy"
    _is_composite = True
    _table: Any
    _key: Any
    shape, ndim, size = (), 0, 1

    @classmethod
    def _of(cls, table: Any, key: Any) -> Any:
        self = object.__new__(cls)
        self._table, self._key = table, key
        return self

    def _as_array(self) -> Any:
        return self._table[(*as_tuple(self._key), ...)]

    @property
    def dtype(self) -> Any:
        return self._table._code

    def copy(self) -> Any:
        return self._as_array().copy()[()]

    def item(self) -> Any:
        return self._as_array().item()

    tolist = item

    def tobytes(self) -> Any:
        return self._as_array().tobytes()

    def __len__(self) -> int:
        return len(self._table._parts)

    def __iter__(self) -> Iterator[Any]:
        return iter([part[self._key] for part in self._table._parts])

    def _part(self, field: Any) -> Any:
        return self._table._parts[self._table._code.position(field) if isinstance(field, str) else index(field)]

    def __getitem__(self, field: Any) -> Any:
        return (self._table[field] if isinstance(field, list) else self._part(field))[self._key]

    def __setitem__(self, field: Any, value: Any) -> None:
        (self._table[field] if isinstance(field, list) else self._part(field))[self._key] = value

    def __eq__(self, other: object) -> Any:
        return self._as_array() == other

    def __ne__(self, other: object) -> Any:
        return self._as_array() != other

    def __repr__(self) -> str:
        return array2string(self._as_array())


class _FieldAttributes:
    """Makes each field an attribute too, unless the class has one of that name."""

    def __getattr__(self: Any, name: str) -> Any:
        if name.startswith("_") or name not in self.dtype.names:
            raise AttributeError(f"{type(self).__name__} has no attribute {name}")
        return self[name]

    def __setattr__(self: Any, name: str, value: Any) -> None:
        if not name.startswith("_") and not hasattr(type(self), name) and name in self.dtype.names:
            self[name] = value
        else:
            object.__setattr__(self, name, value)


class record(_FieldAttributes, void):
    __module__ = "numpy"


class recarray(RecordArray, _FieldAttributes):
    __module__ = "numpy"

    def __new__(cls, shape: Any, dtype: Any = None, *, formats: Any = None, names: Any = None) -> Any:
        return cls._zeros(as_tuple(shape), record_type(dtype, formats, names))

    def _row(self, key: Any) -> Any:
        return record._of(self, key)

    def _fields(self, key: Any) -> Any:
        fields = super()._fields(key)
        return fields.view(recarray) if isinstance(fields, RecordArray) else fields

    def __repr__(self) -> str:
        text = array2string(self, separator=", ", prefix="rec.array(", suffix=",")
        return f"rec.array({text},\n          dtype={self.dtype})"


def record_type(dtype: Any, formats: Any, names: Any, aligned: bool = False) -> Any:
    """The dtype that the arguments of `numpy.rec`'s functions describe."""
    if dtype is not None:
        return code_of(dtype)
    if formats is None:
        raise ValueError("Need formats argument")
    types = code_of(formats + "," if isinstance(formats, str) else [("", each) for each in formats]).types
    given = [name.strip() for name in (names.split(",") if isinstance(names, str) else names or [])][: len(types)]
    return RecordType(given + [f"f{i}" for i in range(len(given), len(types))], types, align=aligned)


class _Strings(type):
    def __subclasscheck__(cls, subclass: type) -> bool:
        return issubclass(subclass, (str, bytes) if cls is character else (str, bytes, void))

    def __instancecheck__(cls, instance: Any) -> bool:
        return issubclass(type(instance), cls)


class flexible(generic, metaclass=_Strings):
    """The scalars of arrays of strings are Python's own, so this class claims them."""


class character(flexible):
    pass
