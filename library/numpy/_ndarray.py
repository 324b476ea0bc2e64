"""The array class. Its operators are native, and the methods that call NumPy's functions are in `_methods`."""

import builtins
from typing import Any

import _msc
from _array.dtypes import COMPLEX64
from numpy._dtype import SIZES, code_of, dtype_of, is_same_kind


class Common(_msc.Array):
    """What arrays and scalars share."""

    _is_numpy = True

    @property
    def dtype(self) -> Any:
        return dtype_of(self._code)

    @property
    def itemsize(self) -> int:
        return SIZES[self._code]

    @property
    def nbytes(self) -> int:
        return self.size * SIZES[self._code]

    @property
    def T(self) -> Any:
        return _msc.transpose(self)

    @property
    def real(self) -> Any:
        return self if self._code < COMPLEX64 else _msc.real(self)

    @property
    def imag(self) -> Any:
        return _msc.imag(self)

    def __divmod__(self, other: Any) -> tuple[Any, Any]:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> tuple[Any, Any]:
        return other // self, other % self

    def __complex__(self) -> complex:
        return complex(_msc.item(self))

    def tolist(self) -> Any:
        return _msc.tolist(self)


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


class ndarray(Common):
    __module__ = "numpy"

    def __new__(cls, shape: Any, dtype: Any = None) -> Any:
        return _msc.full(cls, shape, 0, code_of(dtype))

    def __class_getitem__(cls, parameters: Any) -> type:
        return cls

    def __hash__(self) -> int:
        raise TypeError("unhashable type: 'numpy.ndarray'")

    def __format__(self, spec: str) -> str:
        if self.ndim == 0:
            return format(_msc.item(self), spec)
        if spec:
            raise TypeError("unsupported format string passed to numpy.ndarray.__format__")
        return str(self)

    def __contains__(self, value: Any) -> bool:
        return bool(_msc.sum(_msc.array(ndarray, self == value)))

    shape = _msc.Array.shape.setter(_msc.set_shape)  # type: ignore[attr-defined]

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

    def _keyed_by(self, order: Any) -> Any:
        raise ValueError(f"Cannot specify order={order!r} when the array has no fields.")

    def fill(self, value: Any) -> None:
        _msc.write(self, value)

    def _store(self, result: Any, operation: str) -> Any:
        if result._code != self._code and not is_same_kind(result._code, self._code):
            raise TypeError(
                f"Cannot cast ufunc {operation!r} output from {dtype_of(result._code)!r} to {self.dtype!r} "
                "with casting rule 'same_kind'"
            )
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


def store_out(result: Any, out: Any, operation: str = "assign") -> Any:
    """The result, written into `out` if there is one."""
    if out is None:
        return result
    target = out[0] if isinstance(out, tuple) else out
    if not isinstance(target, ndarray):
        raise TypeError("return arrays must be of ArrayType")
    return target._store(result, operation)


def unboxed(x: Any) -> Any:
    """An array of rank 0 as a scalar."""
    return x if x.ndim else x[()]
