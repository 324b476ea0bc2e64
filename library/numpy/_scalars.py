"""NumPy's scalar types. An instance is an immutable array of rank 0."""

from typing import Any

import _msc
from _array import elementwise
from numpy._dtype import NAMES
from numpy._float_text import complex_text, float_text
from numpy._ndarray import Common, ndarray, unboxed


class generic(Common):
    _dtype_code: int

    def __init_subclass__(cls, concrete: bool = False) -> None:
        """A concrete class has the dtype of its name."""
        if concrete:
            cls.__module__, cls._dtype_code = "numpy", NAMES.index(cls.__name__.rstrip("_"))

    def __new__(cls, value: Any = 0) -> Any:
        if isinstance(value, str):
            value = bool(value) if cls is bool_ else int(value) if issubclass(cls, integer) else float(value)
        made = _msc.array(cls, value, cls._dtype_code)
        return made if made.ndim == 0 else _msc.alias(ndarray, made)

    def __hash__(self) -> int:
        return hash(_msc.item(self))

    def __str__(self) -> str:
        return str(_msc.item(self))

    def __repr__(self) -> str:
        return str(self)

    def __format__(self, spec: str) -> str:
        return format(_msc.item(self), spec)

    def __setitem__(self, key: Any, value: Any) -> None:
        raise TypeError(f"'numpy.{type(self).__name__}' object does not support item assignment")


class bool_(generic, concrete=True): ...


class number(generic):
    _number_kind = "Complex"

    def __round__(self, ndigits: int | None = None) -> Any:
        return round(_msc.item(self)) if ndigits is None else unboxed(elementwise.round(self, ndigits))


class integer(number):
    _number_kind = "Integral"

    def is_integer(self) -> bool:
        return True


class signedinteger(integer):
    pass


class unsignedinteger(integer):
    pass


class inexact(number):
    pass


class floating(inexact):
    _number_kind = "Real"

    def __str__(self) -> str:
        return float_text(_msc.item(self), self._code)

    def __trunc__(self) -> int:
        return int(self)

    def is_integer(self) -> bool:
        return float(self).is_integer()

    def as_integer_ratio(self) -> tuple[int, int]:
        return float(self).as_integer_ratio()


class complexfloating(inexact):
    def __str__(self) -> str:
        return complex_text(_msc.item(self), self._code)


class int8(signedinteger, concrete=True): ...


class int16(signedinteger, concrete=True): ...


class int32(signedinteger, concrete=True): ...


class int64(signedinteger, concrete=True): ...


class uint8(unsignedinteger, concrete=True): ...


class uint16(unsignedinteger, concrete=True): ...


class uint32(unsignedinteger, concrete=True): ...


class uint64(unsignedinteger, concrete=True): ...


class float16(floating, concrete=True): ...


class bfloat16(floating, concrete=True): ...


class float32(floating, concrete=True): ...


class float64(floating, concrete=True):
    _counts_as = float


class complex64(complexfloating, concrete=True): ...


class complex128(complexfloating, concrete=True):
    _counts_as = complex
