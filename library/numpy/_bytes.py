"""Arrays of any dtype to and from the bytes that NumPy would hold them in.

The bytes are an array of *units*, whose last axis has those of one element. A unit is a byte, but for records of one
kind of number, which so need no look at bytes in compiled code.
"""

from typing import Any

import _msc
from _array.dtypes import UINT8
from numpy._dtype import SIZES, RecordType, TextType, dtype_of
from numpy._ndarray import ndarray
from numpy._records import RecordArray, column_code
from numpy._strings import StringArray, unit_of


def unit_for(dtype: Any) -> Any:
    if dtype.base.names is None:
        return dtype.base._code if type(dtype.base._code) is int else UINT8
    unit, *others = [unit_for(field) for field in dtype.base.types]
    is_even = all([bytes % SIZES[unit] == 0 for bytes in (*dtype.base.offsets, dtype.base.itemsize)])
    return unit if is_even and all([other == unit for other in others]) else UINT8


def _refuse_objects(dtype: Any) -> None:
    if dtype.hasobject:
        raise TypeError(f"the objects in an array of dtype {dtype} have no bytes to read or write")


def to_units(x: Any, dtype: Any, unit: int) -> Any:
    """`x` holds elements of `dtype`, and has its axes too if that is a subarray."""
    _refuse_objects(dtype)
    size, shape = SIZES[unit], x.shape[: x.ndim - dtype.ndim]
    if dtype.shape:
        return _msc.reshape(to_units(x, dtype.base, unit), (*shape, dtype.itemsize // size))
    if not isinstance(dtype, RecordType):
        values = x._parts[0] if isinstance(dtype, TextType) else x[..., None]
        return _msc.retyped_view(values if dtype.isnative else values.byteswap(), unit)
    units = _msc.full(ndarray, (*shape, dtype.itemsize // size), 0, unit)
    for part, field, offset in zip(x._parts, dtype.types, dtype.offsets):
        units[..., offset // size : (offset + field.itemsize) // size] = to_units(part, field, unit)
    return units


def from_units(units: Any, dtype: Any) -> Any:
    """A view, but for what has to have its bytes swapped: that is a copy, which takes no writes."""
    _refuse_objects(dtype)
    size, shape = units.itemsize, units.shape[:-1]
    if dtype.shape:
        return from_units(_msc.reshape(units, (*shape, *dtype.shape, dtype.base.itemsize // size)), dtype.base)
    if isinstance(dtype, RecordType):
        spans = [slice(at // size, (at + field.itemsize) // size) for field, at in zip(dtype.types, dtype.offsets)]
        parts = [from_units(units[..., span], field) for span, field in zip(spans, dtype.types)]
        return RecordArray._of(dtype, parts, len(shape))
    is_text = isinstance(dtype, TextType)
    values = _msc.retyped_view(units, unit_of(dtype) if is_text else column_code(dtype))
    if not dtype.isnative:
        values = read_only(values.byteswap())
    return StringArray._of(dtype, [values], len(shape)) if is_text else values[..., 0]


def read_only(x: Any) -> Any:
    return _msc.broadcast_view(x, x.shape, True)


def retyped(x: Any, code: Any) -> Any:
    """`x.view(dtype)`. Records are kept by columns, so another view of them is a copy, which takes no writes."""
    source, target = x.dtype, dtype_of(code)
    if source.names and target.names and (source.types, source.offsets, source.itemsize) == target._key()[1:]:
        return x._of(target, x._parts, x.ndim)
    unit = unit_for(source) if unit_for(source) == unit_for(target) else UINT8
    units = to_units(x, source, unit)
    if source.itemsize != target.itemsize:
        if x.ndim == 0 or target.itemsize == 0 or x.shape[-1] * source.itemsize % target.itemsize:
            raise ValueError(f"an array of shape {x.shape} and dtype {source} cannot be viewed as {target}")
        count = x.shape[-1] * source.itemsize // target.itemsize
        units = _msc.reshape(units, (*x.shape[:-1], count, target.itemsize // SIZES[unit]))
    return from_units(read_only(units) if source.names or not source.isnative else units, target)
