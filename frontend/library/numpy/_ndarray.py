"""The array class. Indexing and arithmetic come from `_msc.Array`."""

from collections.abc import Iterator
from typing import Any

import _msc
import numpy as np
from numpy._dtype import code_of, scalar_class
from numpy._methods import Methods
from numpy._type_info import check_cast


class flatiter:
    def __init__(self, base: Any) -> None:
        self.base = base

    def __len__(self) -> int:
        return int(self.base.size)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.base.flatten())

    def __array__(self) -> Any:
        return self.base.flatten()

    def __getitem__(self, key: Any) -> Any:
        return self.base.flatten()[key]

    def __setitem__(self, key: Any, value: Any) -> None:
        flat = _msc.reshape(self.base, -1)
        flat[key] = np.resize(value, np.shape(flat[key]))
        if not _msc.is_contiguous(self.base):  # The reshape may have copied.
            _msc.write(self.base, flat.reshape(self.base.shape))


class flagsobj:
    aligned = writeable = True

    def __init__(self, array: Any) -> None:
        self.c_contiguous = self.contiguous = _msc.is_contiguous(array)
        self.f_contiguous = _msc.is_contiguous(array.T)

    def __getitem__(self, name: str) -> Any:
        return getattr(self, {"C": "c_contiguous", "F": "f_contiguous", "W": "writeable"}.get(name, name.lower()))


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
        _msc.write(self, np.resize(values, self.shape))

    @property
    def flags(self) -> flagsobj:
        return flagsobj(self)

    @property
    def strides(self) -> tuple[int, ...]:
        if steps := _msc.view_strides(self):
            return tuple([step * self.itemsize for step in steps])
        strides = [self.itemsize]
        for extent in self.shape[:0:-1]:
            strides.insert(0, strides[0] * extent)
        return tuple(strides[: self.ndim])

    def fill(self, value: Any) -> None:
        _msc.write(self, value)

    def sort(self, axis: int = -1, kind: str | None = None) -> None:
        _msc.write(self, np.sort(self, axis))

    def partition(self, kth: Any, axis: int = -1) -> None:
        _msc.write(self, np.partition(self, kth, axis))

    def put(self, indices: Any, values: Any, mode: str = "raise") -> None:
        np.put(self, indices, values, mode)

    def byteswap(self) -> Any:
        return np.expand_dims(self, -1).view("uint8")[..., ::-1].view(self.dtype).reshape(self.shape)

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
