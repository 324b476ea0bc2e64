"""Arrays of strings. The one part has a row of code points, or of bytes, for each string, padded with zeros."""

from collections.abc import Iterator
from typing import Any

import _msc
from _array.dtypes import FLOAT16, FLOAT32, INT64, UINT8, UINT32
from numpy._composite import Composite, Known, converted, filled, folding, layout, promoted, text_width
from numpy._dtype import TextType
from numpy._ndarray import ndarray


def unit_of(dtype: Any) -> int:
    return UINT32 if dtype.kind == "U" else UINT8


def _resized(units: Any, width: int) -> Any:
    if width <= units.shape[-1]:
        return units[..., :width]
    return _msc.concat((units, _msc.full(ndarray, (*units.shape[:-1], width - units.shape[-1]), 0, units._code)), -1)


def _as_str(item: Any) -> str:
    if isinstance(item, (list, tuple)) or (isinstance(item, ndarray) and item.ndim):
        raise ValueError("cannot make an array from a sequence whose items have different shapes")
    return item.decode("ascii") if isinstance(item, bytes) else str(item)


def _as_bytes(item: Any) -> bytes:
    return item if isinstance(item, bytes) else _as_str(item).encode("ascii")


class _Scalar:
    """What an element has beside the methods of Python's string."""

    shape, ndim, size = (), 0, 1

    @property
    def dtype(self: Any) -> Any:
        return TextType("U" if isinstance(self, str) else "S", len(self))

    def item(self: Any) -> Any:
        return self + self[:0]

    tolist = item

    def copy(self) -> Any:
        return self

    def astype(self, dtype: Any) -> Any:
        return converted(self).astype(dtype)[()]


class str_(str, _Scalar):
    __module__ = "numpy"


class bytes_(bytes, _Scalar):
    __module__ = "numpy"


class StringArray(Composite):
    _each, _joined = folding(Composite._each), folding(Composite._joined)

    @classmethod
    def _of(cls, dtype: Any, parts: Any, rank: int) -> Any:
        return super()._of(dtype, [part if type(part) is Known else _msc.alias(Known, part) for part in parts], rank)

    def _with(self, parts: Any, rank: int) -> Any:
        return StringArray._of(self._code, parts, rank)

    @classmethod
    @folding
    def _made(cls, value: Any, dtype: Any) -> Any:
        width = dtype.width or (text_width(value.dtype) if isinstance(value, ndarray) else 0)
        if isinstance(value, StringArray) and unit_of(value.dtype) == unit_of(dtype):
            units = _msc.array(Known, _resized(value._parts[0], width))
        else:
            if not isinstance(value, ndarray):
                shape, items = layout(value)
            elif value.dtype.kind in "OSUV" or (value.dtype.kind != "c" and not FLOAT16 <= value._code <= FLOAT32):
                shape, items = value.shape, _msc.reshape(value, -1).tolist()
            else:  # A narrow float has fewer digits than the Python float that it converts to.
                shape, items = value.shape, list(_msc.reshape(value, -1))
            if set(map(type, items)) != {str if dtype.kind == "U" else bytes}:
                items = list(map(_as_str if dtype.kind == "U" else _as_bytes, items))
            rows = _msc.from_strings(Known, items, unit_of(dtype), width)
            units = rows if len(shape) == 1 else _msc.array(Known, _msc.reshape(rows, (*shape, rows.shape[1])))
        return cls._of(TextType(dtype.kind, units.shape[-1], dtype.isnative), [units], units.ndim - 1)

    @classmethod
    def _zeros(cls, shape: tuple[int, ...], dtype: Any) -> Any:
        dtype = dtype if dtype.width else TextType(dtype.kind, 1)
        return cls._of(dtype, [_msc.full(Known, (*shape, dtype.width), 0, unit_of(dtype))], len(shape))

    def _element(self) -> Any:
        """A string that only the run will choose stays an array, which compiled code can compare."""
        if not _msc.has_known_elements(self._parts[0]):
            cls = RunTimeStr if self._code.kind == "U" else RunTimeBytes
            return cls._of(self._code, [_msc.array(Known, self._parts[0])], 0)
        return self._scalar_class()(self._flat()[0])

    def _scalar_class(self) -> Any:
        return str_ if self._code.kind == "U" else bytes_

    def _flat(self) -> list[Any]:
        strings = _msc.to_strings(self._parts[0])
        return [each.ljust(self.itemsize, b"\0") for each in strings] if self._code.kind == "V" else strings

    def _keys(self) -> list[Any]:
        return [_msc.string_ranks(self._parts[0])] if _msc.has_known_elements(self._parts[0]) else self._packed()

    def _packed(self) -> list[Any]:
        """Keys that hold a few characters each, and so compare with those of another array of this dtype."""
        units = self._parts[0]
        bits = 21 if units._code == UINT32 else 8
        keys = []
        for start in range(0, self._code.width, 63 // bits):
            some = _msc.cast(units[..., start : start + 63 // bits], INT64)
            shifts = bits * _msc.iota(ndarray, some.shape[-1])[::-1]
            keys.append(_msc.sum(some << shifts, -1))
        return keys or [_msc.full(ndarray, self.shape, 0, INT64)]

    def _to_numbers(self, code: int) -> Any:
        return _msc.reshape(_msc.array(ndarray, self._flat(), code), self.shape)

    @folding
    def _compared(self, name: str, other: Any) -> Any:
        is_array_like = isinstance(other, (str, bytes, list, tuple, ndarray))
        other = converted(other) if is_array_like else _msc.full(ndarray, (), 0, INT64)
        if other.dtype.kind == "O":
            return NotImplemented
        if other.dtype.kind != self._code.kind:
            shape = _msc.broadcast_shapes(self.shape, other.shape)
            return filled(shape, name == "ne") if name in ("eq", "ne") else NotImplemented
        _msc.broadcast_shapes(self.shape, other.shape)  # For an error that speaks of these shapes.
        dtype = promoted(self.dtype, other.dtype)
        a, b = converted(self, dtype), converted(other, dtype)
        if name in ("eq", "ne"):
            differs = _msc.sum(a._parts[0] != b._parts[0], -1)
            return differs if name == "ne" else ~differs
        a, b = (a, b) if name[0] == "l" else (b, a)
        precedes: Any = name[1] == "e"
        for ours, theirs in list(zip(a._packed(), b._packed()))[::-1]:
            precedes = (ours < theirs) | ((ours == theirs) & precedes)
        return precedes

    def __getitem__(self, key: Any) -> Any:
        if type(key) is int and self.ndim == 1 and self._code.kind == "U" and not _msc.staging():
            return str_(_msc.to_strings(self._parts[0][key])[0])
        return super().__getitem__(key)

    def __setitem__(self, key: Any, value: Any) -> None:
        dtype = self._code
        if type(key) is int and type(value) is str and self.ndim and dtype.kind == "U" and dtype.width:
            self._parts[0][key] = _msc.from_strings(ndarray, [value], UINT32, dtype.width)
        else:
            super().__setitem__(key, value)

    def __iter__(self) -> Iterator[Any]:
        is_plain = self.ndim == 1 and not _msc.staging()
        return map(self._scalar_class(), self._flat()) if is_plain else super().__iter__()


class RunTimeString(StringArray):
    """Stands for an element in compiled code. Any use but a comparison or an assignment needs its text."""

    def _after_run(self) -> Any:
        """What the caller gets in its place."""
        return self._element()

    def _compared(self, name: str, other: Any) -> Any:
        result = super()._compared(name, other)
        return bool(result) if isinstance(other, (str, bytes)) else result

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.item(), name)

    def __hash__(self) -> int:
        return hash(self.item())

    def __len__(self) -> int:
        return len(self.item())

    def __getitem__(self, key: Any) -> Any:
        return self.item()[key] if isinstance(key, (int, slice)) else super().__getitem__(key)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.item())

    def __contains__(self, value: Any) -> bool:
        return value in self.item()

    def __add__(self, other: Any) -> Any:
        return self.item() + other

    def __radd__(self, other: Any) -> Any:
        return other + self.item()

    def __repr__(self) -> str:
        return repr(self.item())


class RunTimeStr(RunTimeString):
    _counts_as = str


class RunTimeBytes(RunTimeString):
    _counts_as = bytes
