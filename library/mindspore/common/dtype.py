"""MindSpore's data types, and their conversion to and from Python's and NumPy's."""

from typing import Any

from builtins import bool as _bool, float as _float, int as _int

import _msc
import numpy as _numpy
from mindspore.common import _types as typing  # noqa: F401
from mindspore.common._types import (
    Bool, Complex, Float, Int, List, NoneType, Number, String, TensorType, Tuple, Type, UInt,
)  # fmt: skip

# What `ops.typeof` gives for values that are not numbers.
tensor_type = TensorType()
number = Number(-1, "Number", "number", 0)
string = String(-1, "String", "string_", 0)
tuple_ = Tuple(-1, "Tuple", "tuple_", 0)
list_ = List(-1, "List", "list_", 0)
type_none = NoneType(-1, "None", "type_none", 0)

bool_ = bool = Bool(0, "Bool", "bool", 1)
int8 = byte = Int(1, "Int8", "int8", 1)
int16 = short = Int(2, "Int16", "int16", 2)
int32 = intc = int = Int(3, "Int32", "int32", 4)
int64 = intp = long = int_ = Int(4, "Int64", "int64", 8)
uint8 = ubyte = UInt(5, "UInt8", "uint8", 1)
uint16 = ushort = UInt(6, "UInt16", "uint16", 2)
uint32 = uintc = UInt(7, "UInt32", "uint32", 4)
uint64 = uintp = uint = UInt(8, "UInt64", "uint64", 8)
float16 = half = Float(9, "Float16", "float16", 2)
bfloat16 = Float(10, "BFloat16", "bfloat16", 2)
float32 = single = float = float_ = Float(11, "Float32", "float32", 4)
float64 = double = Float(12, "Float64", "float64", 8)
complex64 = cfloat = Complex(13, "Complex64", "complex64", 8)
complex128 = cdouble = Complex(14, "Complex128", "complex128", 16)

int_type = (int8, int16, int32, int64)
uint_type = (uint8, uint16, uint32, uint64)
float_type = (float16, bfloat16, float32, float64)
complex_type = (complex64, complex128)
number_type = int_type + uint_type + float_type + complex_type
# In the order of their codes.
all_types = (bool_, *number_type)


def code_of(dtype: Type | None, default: Type = float32) -> _int:
    """The code that `_msc` takes."""
    if dtype is None:
        return default._code
    if not isinstance(dtype, Type):
        raise TypeError(f"'dtype' must be a MindSpore dtype such as mindspore.float32, but got {dtype!r}")
    return dtype._code


def pytype_to_dtype(obj: Any) -> Type:
    """Takes a MindSpore, Python or NumPy type, or its name."""
    if isinstance(obj, Type):
        return obj
    if obj is _bool or obj is _int or obj is _float:
        return bool_ if obj is _bool else int64 if obj is _int else float64
    if not isinstance(obj, str) or obj in ("int", "float"):
        obj = _numpy.dtype(obj).name
    for dtype in all_types:
        if dtype._name == obj:
            return dtype
    raise TypeError(f"{obj!r} is not a data type")


def get_py_obj_dtype(obj: Any) -> Any:
    if isinstance(obj, (_int, _float)):
        return bool_ if isinstance(obj, _bool) else int64 if isinstance(obj, _int) else float64
    if isinstance(obj, _msc.Array) and isinstance(element := getattr(obj, "dtype", None), Type):
        return TensorType(element)
    return {tuple: tuple_, list: list_, str: string, type(None): type_none}.get(type(obj), type(obj))


def dtype_to_nptype(type_: Type) -> Any:
    return getattr(_numpy, "bool_" if type_ is bool_ else type_._name)


def dtype_to_pytype(type_: Type) -> type:
    if isinstance(type_, (Int, UInt)):
        return _int
    return _bool if type_ is bool_ else _float if isinstance(type_, Float) else complex


def type_size_in_bytes(dtype: Type) -> _int:
    return dtype._size
