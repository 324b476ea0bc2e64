"""The array class. Indexing and arithmetic come from `_msc.Array`."""

import builtins
from collections.abc import Iterator
from typing import Any

import _msc
import numpy as np
from _unused import hints
from numpy._dtype import COMPLEX64, code_of, scalar_class
from numpy._methods import Methods
from numpy._type_info import check_cast


class flatiter:
    def __init__(self, base: Any) -> None:
        self.base = base

    def __len__(self) -> int:
        return int(self.base.size)

    def __iter__(self) -> Iterator[Any]:
        if self._is_a_vector():
            return iter(_msc.reshape(self.base, self.base.size))
        return (element for row in self.base for element in flatiter(row))

    def copy(self) -> Any:
        return self.base.flatten()

    __array__ = copy

    def _is_a_vector(self) -> bool:
        """Whether the elements are evenly spaced for sure, so that a reshape is a view."""
        return self.base.ndim == 1 or _msc.is_contiguous(self.base)

    def _locate(self, key: Any) -> tuple[Any, Any]:
        """A view of the base, and the key that selects these elements of it."""
        size = self.base.size
        if self._is_a_vector():
            return _msc.reshape(self.base, size), key
        if isinstance(key, tuple) and len(key) == 1:
            key = key[0]
        if key is ... or isinstance(key, slice):
            key = np.arange(size) if key is ... else np.arange(*key.indices(size))
        elif not isinstance(key, int):
            key = np.asarray(key, None if np.size(key) else int)
            key = np.arange(size)[key] if key.dtype.kind == "b" else key
        # The first coordinate is not wrapped, so it is out of bounds, or counts from the end, if the position does.
        coordinates = []
        for extent in self.base.shape[:0:-1]:
            coordinates.append(key % extent)
            key = key // extent
        return self.base, (key, *coordinates[::-1])

    def __getitem__(self, key: Any) -> Any:
        view, key = self._locate(key)
        return view[key].copy()

    def __setitem__(self, key: Any, value: Any) -> None:
        view, key = self._locate(key)
        if np.ndim(value) == 0:
            view[key] = value
        elif np.size(value):
            view[key] = np.resize(value, view[key].shape)


class flagsobj:
    _LETTERS = {"C": "c_contiguous", "F": "f_contiguous", "W": "writeable", "A": "aligned"}

    def __init__(self, array: Any) -> None:
        self._array = array

    @property
    def aligned(self) -> bool:
        return bool(_msc.memory_of(self._array)[1] % self._array.real.itemsize == 0)

    @property
    def c_contiguous(self) -> bool:
        return _msc.is_contiguous(self._array)

    contiguous = c_contiguous

    @property
    def f_contiguous(self) -> bool:
        return _msc.is_contiguous(self._array.T)

    fortran = f_contiguous

    @property
    def writeable(self) -> bool:
        return not _msc.is_read_only(self._array)

    @writeable.setter
    def writeable(self, value: Any) -> None:
        _msc.set_read_only(self._array, not value)

    def __getitem__(self, name: str) -> Any:
        return getattr(self, self._LETTERS.get(name, name.lower()))

    def __setitem__(self, name: str, value: Any) -> None:
        setattr(self, self._LETTERS.get(name, name.lower()), value)


class ndarray(Methods):
    __module__ = "numpy"

    def __new__(cls, shape: Any, dtype: Any = None) -> Any:
        return _msc.full(cls, shape, 0, code_of(dtype))

    def __class_getitem__(cls, parameters: Any) -> type:
        return cls

    def __hash__(self) -> int:
        raise TypeError("unhashable type: 'numpy.ndarray'")

    def __str__(self) -> str:
        return np.array_str(self)

    def __repr__(self) -> str:
        return np.array_repr(self)

    def __format__(self, spec: str) -> str:
        if self.ndim == 0:
            return format(_msc.item(self), spec)
        if spec:
            raise TypeError("unsupported format string passed to numpy.ndarray.__format__")
        return str(self)

    def __contains__(self, value: Any) -> bool:
        return bool(np.any(self == value))

    shape = _msc.Array.shape.setter(_msc.set_shape)  # type: ignore[attr-defined]

    @property
    def flat(self) -> flatiter:
        return flatiter(self)

    @flat.setter
    def flat(self, values: Any) -> None:
        flatiter(self)[...] = values

    @property
    def flags(self) -> flagsobj:
        return flagsobj(self)

    @property
    def strides(self) -> tuple[int, ...]:
        return _msc.view_strides(self, True)

    def setflags(self, write: bool | None = None) -> None:
        if write is not None:
            _msc.set_read_only(self, not write)

    @property
    def real(self) -> Any:
        return self if self._code < COMPLEX64 else _msc.part_view(self, False)

    @real.setter
    def real(self, value: Any) -> None:
        _msc.write(self.real, value)

    @property
    def imag(self) -> Any:
        if self._code < COMPLEX64:
            return _msc.broadcast_view(_msc.full(ndarray, self.shape, 0, self._code), self.shape, True)
        return _msc.part_view(self, True)

    @imag.setter
    def imag(self, value: Any) -> None:
        if self._code < COMPLEX64:
            raise TypeError("array does not have imaginary part to set")
        _msc.write(self.imag, value)

    def view(self, dtype: Any = None, type: Any = None) -> Any:
        if isinstance(dtype, builtins.type) and issubclass(dtype, ndarray):
            dtype, type = None, dtype
        return _msc.alias(type or self.__class__, _msc.retyped_view(self, code_of(dtype, self._code)))

    def fill(self, value: Any) -> None:
        _msc.write(self, value)

    def sort(self, axis: int = -1, kind: str | None = None) -> None:
        hints(kind)  # The sort is stable.
        _msc.write(self, np.sort(self, axis))

    def partition(self, kth: Any, axis: int = -1) -> None:
        _msc.write(self, np.partition(self, kth, axis))

    def put(self, indices: Any, values: Any, mode: str = "raise") -> None:
        np.put(self, indices, values, mode)

    def byteswap(self, inplace: bool = False) -> Any:
        swapped = self if inplace else self.copy("K")
        parts = np.expand_dims(swapped, -1).view(self.real.dtype)
        octets = np.expand_dims(parts, -1).view("uint8")
        _msc.write(octets, octets[..., ::-1])
        return swapped

    def _store(self, result: Any, operation: str) -> Any:
        if result._code != self._code:
            check_cast(result._code, self._code, operation)
        if result.shape != self.shape and _msc.broadcast_shapes(result.shape, self.shape) != self.shape:
            raise ValueError(
                f"non-broadcastable output operand with shape {self.shape} doesn't match the shape {result.shape}"
            )
        _msc.write(self, result)
        return self

    def __iadd__(self, other: Any) -> Any:
        return self._store(self + other, "add")

    def __isub__(self, other: Any) -> Any:
        return self._store(self - other, "subtract")

    def __imul__(self, other: Any) -> Any:
        return self._store(self * other, "multiply")

    def __itruediv__(self, other: Any) -> Any:
        return self._store(self / other, "divide")

    def __ifloordiv__(self, other: Any) -> Any:
        return self._store(self // other, "floor_divide")

    def __imod__(self, other: Any) -> Any:
        return self._store(self % other, "remainder")

    def __ipow__(self, other: Any) -> Any:
        return self._store(self**other, "power")

    def __imatmul__(self, other: Any) -> Any:
        return self._store(self @ other, "matmul")

    def __iand__(self, other: Any) -> Any:
        return self._store(self & other, "bitwise_and")

    def __ior__(self, other: Any) -> Any:
        return self._store(self | other, "bitwise_or")

    def __ixor__(self, other: Any) -> Any:
        return self._store(self ^ other, "bitwise_xor")

    def __ilshift__(self, other: Any) -> Any:
        return self._store(self << other, "left_shift")

    def __irshift__(self, other: Any) -> Any:
        return self._store(self >> other, "right_shift")


_msc.register_numpy(ndarray, scalar_class)
