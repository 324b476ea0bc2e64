"""NumPy's scalar types. An instance is an immutable array of rank 0."""

from typing import Any

import _msc
from numpy._float_text import complex_text, float_text
from numpy._methods import Methods


class generic(Methods):
    _dtype_code: int

    def __new__(cls, value: Any = 0) -> Any:
        if isinstance(value, str):
            value = bool(value) if cls is bool_ else int(value) if issubclass(cls, integer) else float(value)
        made = _msc.array(cls, value, cls._dtype_code)
        return made if made.ndim == 0 else made.__array__()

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


class bool_(generic):
    __module__ = "numpy"
    _dtype_code = 0


class number(generic):
    _number_kind = "Complex"

    def __round__(self, ndigits: int | None = None) -> Any:
        return round(_msc.item(self)) if ndigits is None else self.round(ndigits)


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


class int8(signedinteger):
    __module__ = "numpy"
    _dtype_code = 1


class int16(signedinteger):
    __module__ = "numpy"
    _dtype_code = 2


class int32(signedinteger):
    __module__ = "numpy"
    _dtype_code = 3


class int64(signedinteger):
    __module__ = "numpy"
    _dtype_code = 4


class uint8(unsignedinteger):
    __module__ = "numpy"
    _dtype_code = 5


class uint16(unsignedinteger):
    __module__ = "numpy"
    _dtype_code = 6


class uint32(unsignedinteger):
    __module__ = "numpy"
    _dtype_code = 7


class uint64(unsignedinteger):
    __module__ = "numpy"
    _dtype_code = 8


class float16(floating):
    __module__ = "numpy"
    _dtype_code = 9


class bfloat16(floating):
    __module__ = "numpy"
    _dtype_code = 10


class float32(floating):
    __module__ = "numpy"
    _dtype_code = 11


class float64(floating):
    __module__ = "numpy"
    _dtype_code = 12
    _counts_as_float = True


class complex64(complexfloating):
    __module__ = "numpy"
    _dtype_code = 13


class complex128(complexfloating):
    __module__ = "numpy"
    _dtype_code = 14
