"""Questions about data types: their ranges, their hierarchy, and which casts lose nothing."""

from typing import Any

import _msc
from _array.dtypes import BOOL, part_code
from numpy._dtype import code_of, dtype_of, is_same_kind
from numpy._ndarray import ndarray
from numpy._scalars import generic


class iinfo:
    def __init__(self, int_type: Any) -> None:
        self.dtype = dtype_of(_own_code(int_type))
        if self.dtype.kind not in "iu":
            raise ValueError(f"Invalid integer data type {self.dtype.kind!r}.")
        self.bits = 8 * self.dtype.itemsize
        self.min = 0 if self.dtype.kind == "u" else -(1 << (self.bits - 1))
        self.max = self.min + (1 << self.bits) - 1

    def __repr__(self) -> str:
        return f"iinfo(min={self.min}, max={self.max}, dtype={self.dtype})"


class finfo:
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype_of(part_code(_own_code(dtype)))
        if self.dtype.kind != "f":
            raise ValueError(f"data type {self.dtype.type!r} not inexact")
        scalar = self.dtype.type
        self.bits = 8 * self.dtype.itemsize
        self.nexp = self.iexp = {"float16": 5, "float64": 11}.get(self.dtype.name, 8)
        self.nmant = self.bits - self.nexp - 1
        self.maxexp = 1 << (self.nexp - 1)
        self.minexp = 2 - self.maxexp
        self.precision = int(self.nmant * 0.30103)
        self.resolution = scalar(10.0**-self.precision)
        self.eps = scalar(2.0**-self.nmant)
        self.epsneg = scalar(2.0 ** (-self.nmant - 1))
        self.max = scalar((2 - 2.0**-self.nmant) * 2.0 ** (self.maxexp - 1))
        self.min = -self.max
        self.tiny = self.smallest_normal = scalar(2.0**self.minexp)
        self.smallest_subnormal = scalar(2.0 ** (self.minexp - self.nmant))

    def __repr__(self) -> str:
        digits = {16: 5, 32: 7, 64: 16}[self.bits]
        limits = f"min={self.min:.{digits}e}, max={self.max:.{digits}e}"
        return f"finfo(resolution={self.resolution!s}, {limits}, dtype={self.dtype})"


def _own_code(given: Any) -> int:
    return _msc.array(ndarray, given)._code if isinstance(given, (_msc.Array, int, float)) else code_of(given)


def result_type(*arrays_and_dtypes: Any) -> Any:
    operands = [
        _msc.array(ndarray, item) if isinstance(item, (_msc.Array, int, float)) else _empty(item)
        for item in arrays_and_dtypes
    ]
    return dtype_of(_msc.result_type(*operands))


def _empty(dtype: Any) -> Any:
    return _msc.full(ndarray, 0, 0, code_of(dtype))


def promote_types(type1: Any, type2: Any) -> Any:
    return dtype_of(_msc.result_type(_empty(type1), _empty(type2)))


def can_cast(from_: Any, to: Any, casting: str = "safe") -> bool:
    source, target = _own_code(from_), code_of(to)
    if source == target or casting == "unsafe":
        return True
    if casting in ("no", "equiv"):
        return False
    if casting == "same_kind":
        return is_same_kind(source, target)
    return bool(result_type(from_, to)._code == target)


def issubdtype(arg1: Any, arg2: Any) -> bool:
    first, second = [
        arg if isinstance(arg, type) and issubclass(arg, generic) else _msc.scalar_class(code_of(arg))
        for arg in (arg1, arg2)
    ]
    return first is object if second is object else issubclass(first, second)


def isscalar(element: Any) -> bool:
    return isinstance(element, (generic, int, float, str, bytes, complex))


def min_scalar_type(a: Any) -> Any:
    value = _msc.array(ndarray, a)
    if value.ndim > 0 or value._code == BOOL:
        return value.dtype
    narrowest = "float16" if value.dtype.kind in "fc" else "int8" if value < 0 else "uint8"
    return result_type(narrowest, value)


def iterable(y: Any) -> bool:
    try:
        iter(y)
    except TypeError:
        return False
    return True
