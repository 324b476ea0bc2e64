"""Arrays whose elements are not numbers: strings, records and objects.

Each is made of *parts*, which are arrays with its axes and then perhaps more: the code points of strings, or the
columns of records. To rearrange it is to rearrange its parts alike, so views, writes, compiled code and derivatives
are those of arrays of numbers.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import Any

import _msc
from _array.axes import product
from _array.dtypes import BOOL, UINT8
from numpy._dtype import ObjectType, RecordType, TextType, code_of, dtype_of, with_shape
from numpy._ndarray import ndarray

# The characters in which NumPy writes a number, by its code.
_TEXT_WIDTHS = (5, 4, 6, 11, 21, 3, 5, 10, 20, 32, 32, 32, 32, 64, 64)


class Known(ndarray):
    """A part whose elements compiled code may read while it is specialized, to use a label as a key."""

    _is_constant = True


def folding(function: Callable[..., Any]) -> Any:
    """For what works on Known parts, so that its result is known too, however large."""
    return lambda *args: _msc.folding(function, *args)


@_msc.register_composite
class Composite(ndarray):
    _is_composite = True
    _parts: tuple[Any, ...]
    _code: Any = None  # The dtype.
    ndim: int = 0

    @classmethod
    def _of(cls, dtype: Any, parts: Sequence[Any], rank: int) -> Any:
        self = object.__new__(cls)
        self._code, self._parts, self.ndim = dtype, tuple(parts), rank
        return self

    def _with(self, parts: Sequence[Any], rank: int) -> Any:
        return self._of(self._code, parts, rank)

    def _each(self, change: Callable[[Any, tuple[int, ...]], Any]) -> Any:
        """`change` is given each part, and the extents of its last axes, which it must leave as they are."""
        parts = [change(part, part.shape[self.ndim :]) for part in self._parts]
        return self._with(parts, self.ndim + parts[0].ndim - self._parts[0].ndim)

    def _joined(self, arrays: Sequence[Any], join: Callable[[Sequence[Any], int], Any]) -> Any:
        """The arrays have this dtype. `join` is given a part of each, and the count of that part's last axes."""
        extra = [part.ndim - self.ndim for part in self._parts]
        parts = [join([array._parts[i] for array in arrays], count) for i, count in enumerate(extra)]
        return self._with(parts, parts[0].ndim - extra[0])

    def _element(self) -> Any:
        """What indexing gives in place of this array of rank 0."""
        raise NotImplementedError

    def _flat(self) -> list[Any]:
        """The elements as Python values, in row-major order."""
        raise NotImplementedError

    def _keys(self) -> list[Any]:
        """Arrays of numbers, of this shape, that order as the elements do. The first decides first."""
        raise NotImplementedError

    def _to_numbers(self, code: int) -> Any:
        raise NotImplementedError

    def _compared(self, name: str, other: Any) -> Any:
        """`name` is that of the comparison's native."""
        raise NotImplementedError

    @property
    def shape(self) -> Any:
        return self._parts[0].shape[: self.ndim]

    @shape.setter
    def shape(self, shape: Any) -> None:
        reshaped = _msc.reshape(self, shape)
        self._parts, self.ndim = reshaped._parts, reshaped.ndim

    @property
    def size(self) -> int:
        return product(self.shape)

    @property
    def itemsize(self) -> int:
        return int(self._code.itemsize)

    @property
    def nbytes(self) -> int:
        return self.size * self.itemsize

    def item(self, *index: Any) -> Any:
        key = index[0] if len(index) == 1 else index
        return _msc.item(self[(*key, ...)] if isinstance(key, tuple) else _msc.reshape(self, -1)[key, ...])

    def _full_key(self, key: Any) -> tuple[tuple[Any, ...], bool]:
        """The key with an Ellipsis, and whether it had one."""
        keys = key if isinstance(key, tuple) else (key,)
        if len(keys) > self.ndim and len([each for each in keys if each is not None and each is not ...]) > self.ndim:
            raise IndexError(f"too many indices for array: array is {self.ndim}-dimensional")
        has_ellipsis = any([each is ... for each in keys])
        return keys if has_ellipsis else (*keys, ...), has_ellipsis

    def __getitem__(self, key: Any) -> Any:
        keys, has_ellipsis = self._full_key(key)
        picked = self._each(lambda part, last: part[keys + (slice(None),) * len(last)])
        return picked if picked.ndim or has_ellipsis else picked._element()

    def __setitem__(self, key: Any, value: Any) -> None:
        keys = self._full_key(key)[0]
        for part, new in zip(self._parts, converted(value, self._code)._parts):
            part[keys + (slice(None),) * (part.ndim - self.ndim)] = new

    def __len__(self) -> int:
        if self.ndim == 0:
            raise TypeError("an array of rank 0 has no length, and cannot be iterated")
        return len(self._parts[0])

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def __bool__(self) -> bool:
        if self.size > 1:
            raise ValueError(f"The truth value of an array of shape {self.shape} is ambiguous. Use any() or all()")
        return self.size > 0 and bool(self.item())

    def __int__(self) -> int:
        return int(self.item())

    def __float__(self) -> float:
        return float(self.item())

    def __array__(self, dtype: Any = None) -> Any:
        """Natives call it for numbers, where they meet this array in a list."""
        return self._code.refuse() if dtype is None else _msc.array(ndarray, self, code_of(dtype))

    def __buffer__(self, flags: int = 0, /) -> Any:
        return _msc.retyped_view(_msc.contiguous(_msc.reshape(self, -1)), UINT8).__buffer__()

    def __eq__(self, other: object) -> Any:
        return self._compared("eq", other)

    def __ne__(self, other: object) -> Any:
        return self._compared("ne", other)

    def __lt__(self, other: Any) -> Any:
        return self._compared("lt", other)

    def __le__(self, other: Any) -> Any:
        return self._compared("le", other)

    def __gt__(self, other: Any) -> Any:
        return self._compared("gt", other)

    def __ge__(self, other: Any) -> Any:
        return self._compared("ge", other)


def filled(shape: Any, truth: bool) -> Any:
    """The result of a comparison that is the same for every element."""
    return _msc.full(ndarray, shape, truth, BOOL)[()]


def layout(value: Any, sequences: Any = (list, tuple, range)) -> tuple[tuple[int, ...], list[Any]]:
    """The shape on which nested sequences and arrays agree, and the items below it in row-major order."""

    def extent(item: Any) -> int:
        return len(item) if isinstance(item, sequences) or (isinstance(item, ndarray) and item.ndim) else -1

    shape, level = [], [value]
    while level and (first := extent(level[0])) >= 0 and all([extent(item) == first for item in level]):
        shape.append(first)
        level = list(level[0]) if len(level) == 1 else [inner for item in level for inner in item]
    return tuple(shape), level


def nested(items: list[Any], shape: Sequence[int]) -> Any:
    """The inverse of `layout`."""
    for axis in range(len(shape) - 1, 0, -1):
        items = [items[i * shape[axis] : (i + 1) * shape[axis]] for i in range(product(shape[:axis]))]
    return items if shape else items[0]


def text_width(dtype: Any) -> int:
    """Of the strings that hold any element of the dtype. 0 if that depends on the elements."""
    return int(dtype.width) if isinstance(dtype, TextType) else 0 if dtype.kind in "OV" else _TEXT_WIDTHS[dtype._code]


def promoted(a: Any, b: Any) -> Any:
    a, b = a.newbyteorder("="), b.newbyteorder("=")
    kinds = a.kind + b.kind
    if "O" in kinds:
        return ObjectType()
    if a.names and a.names == b.names:
        return RecordType(a.names, [promoted(x, y) for x, y in zip(a.types, b.types)], align=a.isalignedstruct)
    if a.shape and a.shape == b.shape:
        return with_shape(promoted(a.base, b.base), a.shape)
    if a == b:
        return a
    if "V" in kinds:
        raise TypeError(f"{a!r} and {b!r} have no common dtype")
    if "U" in kinds or "S" in kinds:
        return TextType("U" if "U" in kinds else "S", max(text_width(a), text_width(b)))
    return dtype_of(_msc.result_type(_msc.full(ndarray, 0, 0, a._code), _msc.full(ndarray, 0, 0, b._code)))


def inferred(value: Any) -> Any:
    """The array of nested sequences that hold something other than numbers."""
    if isinstance(value, (list, tuple)) and value and all([isinstance(item, ndarray) for item in value]):
        return _msc.concat([item[None] for item in value], 0)
    items = layout(value)[1]
    samples = dict(zip(map(type, items), items)).values()
    dtype = reduce(promoted, map(_dtype_of_item, samples))
    if not isinstance(dtype, TextType):
        return _msc.array(ndarray, value, dtype._code)
    text = converted(value, TextType(dtype.kind))
    return converted(text, promoted(text.dtype, dtype))


def _dtype_of_item(item: Any) -> Any:
    if isinstance(item, (list, tuple)) or (isinstance(item, ndarray) and item.ndim):
        raise ValueError("cannot make an array from a sequence whose items have different shapes")
    if isinstance(item, (str, bytes)):
        return TextType("U" if isinstance(item, str) else "S")
    if hasattr(item, "_is_composite") and hasattr(item, "size"):
        return item.dtype
    if isinstance(item, (int, float, complex, _msc.Array)) or hasattr(type(item), "__array__"):
        return _msc.array(ndarray, item).dtype
    if hasattr(type(item), "__iter__") and not isinstance(item, dict):
        # NumPy would take it for one object, which is hardly ever what is meant.
        raise TypeError(f"cannot make an array from a {type(item).__name__}: make a list of it, or pass dtype=object")
    return ObjectType()


def converted(value: Any, code: Any = None) -> Any:
    """Anything as an array of this dtype, or of its own. It copies no array that has the dtype."""
    if isinstance(value, ndarray) and (code is None or value._code == code):
        return value
    try:
        return _msc.array(ndarray, value, code)
    except TypeError:
        if code is not None:
            raise
    return inferred(value)
