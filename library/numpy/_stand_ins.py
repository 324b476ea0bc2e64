"""What the natives of `_msc` do with arrays of strings, records and objects. Each function has its native's name.

NumPy's functions are written over those natives, so the ones that rearrange, sort or compare take these arrays with no
code of their own. The others raise a TypeError, at the first native that has no stand-in.
"""

import operator
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import _msc
from _array.axes import as_tuple, axis_of, with_axis
from _array.dtypes import BOOL, UINT8
from _array.sorting import lexsort, unique
from numpy._bytes import retyped, to_units
from numpy._composite import Composite, converted, folding, nested, promoted
from numpy._dtype import CompositeType, ObjectType, RecordType, SwappedType, TextType, dtype_of
from numpy._ndarray import ndarray
from numpy._objects import ObjectArray
from numpy._records import RecordArray, void
from numpy._strings import StringArray, bytes_, str_


def call(stand_in: Callable[..., Any] | None, *args: Any) -> Any:
    """Where the natives come in."""
    args = tuple([arg._as_array() if isinstance(arg, void) else arg for arg in args])
    if stand_in is None:
        return [arg for arg in args if isinstance(arg, (Composite, CompositeType))][0]._code.refuse()
    return stand_in(*args)


def _class_for(dtype: Any) -> Any:
    if isinstance(dtype, SwappedType):
        raise NotImplementedError(f"msc's arrays of numbers have the machine's byte order, and cannot be {dtype!r}")
    return {TextType: StringArray, RecordType: RecordArray, ObjectType: ObjectArray}[type(dtype)]


def _frame(x: Any) -> Any:
    """Numbers in the shape of `x` that take no memory, for a native to check its other arguments against."""
    return _msc.broadcast_view(_msc.full(ndarray, (), False, BOOL), x.shape, True)


def _alike(arrays: Sequence[Any]) -> list[Any]:
    arrays = [converted(each) for each in arrays]
    dtype = reduce(promoted, [each.dtype for each in arrays], arrays[0].dtype)
    return [converted(each, dtype) for each in arrays]


# Making and reading.


def array(cls: Any, data: Any, code: Any = None) -> Any:
    dtype = data.dtype if code is None else dtype_of(code)
    if not isinstance(dtype, CompositeType):
        return _msc.array(cls, data._to_numbers(code))
    if dtype.shape:
        elements = converted(data, dtype.base._code)
        return _msc.broadcast(elements[(..., *[None] * dtype.ndim)], elements.shape + dtype.shape)
    return alias(cls, _class_for(dtype)._made(data, dtype))


def alias(cls: Any, x: Any, is_detached: bool = False) -> Any:
    if not issubclass(cls, ndarray) or (is_detached and x.dtype.names):
        x.dtype.refuse()
    if not isinstance(x, RecordArray):
        return x if isinstance(x, Composite) else _msc.alias(ndarray, x)
    cls = cls if issubclass(cls, RecordArray) else RecordArray
    return x if type(x) is cls else cls._of(x.dtype, x._parts, x.ndim)


def cast(x: Any, code: Any) -> Any:
    """Formulas cast to the dtype that they compute in, which is not to parse strings."""
    return array(type(x), x, code) if isinstance(code, CompositeType) else x.dtype.refuse()


def full(cls: Any, shape: Any, value: Any, code: Any) -> Any:
    """The int 0 stands for zeros of any dtype, such as empty strings."""
    dtype, shape = dtype_of(code), as_tuple(shape)
    if dtype.shape:
        return _msc.full(cls, shape + dtype.shape, value, dtype.base._code)
    if type(value) is int and value == 0:
        return _class_for(dtype)._zeros(shape, dtype)
    return _msc.broadcast(converted(value, code), shape)


def from_bytes(cls: Any, data: bytes, code: Any, shape: Any) -> Any:
    elements = retyped(_msc.from_bytes(cls, data, UINT8, -1), code).copy()
    return _msc.reshape(elements, as_tuple(shape) + code.shape)


def to_bytes(x: Any) -> bytes:
    return _msc.to_bytes(to_units(x, x.dtype, UINT8))


def tolist(x: Any) -> Any:
    return nested(x._flat(), x.shape)


def item(x: Any) -> Any:
    if x.size != 1:
        raise ValueError(f"only an array of one element converts to a Python scalar, not one of shape {x.shape}")
    return x._flat()[0]


def detach(x: Any) -> Any:
    return x._each(lambda part, _: _msc.detach(part))


def stop_gradient(x: Any) -> Any:
    return x._each(lambda part, _: converted(_msc.stop_gradient(part))) if x.dtype.names else x


def write(x: Any, value: Any) -> None:
    x[...] = value


def scalar_class(code: Any) -> Any:
    classes = {"U": str_, "S": bytes_, "V": void, "O": object}
    return code.native.type if isinstance(code, SwappedType) else classes[code.kind]


def result_class(*_: Any) -> Any:
    return ndarray


def result_type(*operands: Any) -> Any:
    return reduce(promoted, [converted(each).dtype for each in operands])


# Rearranging.


def reshape(x: Any, shape: Any) -> Any:
    shape = _msc.reshape(_frame(x), shape).shape
    return x._each(lambda part, last: _msc.reshape(part, shape + last))


def transpose(x: Any, axes: Any = None) -> Any:
    _msc.transpose(_frame(x), axes)
    order = range(x.ndim)[::-1] if axes is None else [axis_of(axis, x.ndim) for axis in as_tuple(axes)]
    return x._each(lambda part, _: _msc.transpose(part, (*order, *range(x.ndim, part.ndim))))


def broadcast_view(x: Any, shape: Any, is_read_only: bool) -> Any:
    shape = _msc.broadcast_view(_frame(x), shape, True).shape
    return x._each(lambda part, last: _msc.broadcast_view(part, shape + last, is_read_only))


def broadcast(x: Any, shape: Any) -> Any:
    return array(type(x), broadcast_view(x, shape, True))


def concat(arrays: Sequence[Any], axis: int) -> Any:
    arrays = _alike(arrays)
    axis, others = axis_of(axis, arrays[0].ndim), lambda x: (x.shape[:axis], x.shape[axis + 1 :], x.ndim)
    if any([others(each) != others(arrays[0]) for each in arrays]):
        raise ValueError(f"cannot join arrays of the shapes {[each.shape for each in arrays]} on axis {axis}")
    return arrays[0]._joined(arrays, lambda parts, _: _msc.concat(parts, axis))


def select(condition: Any, a: Any, b: Any) -> Any:
    arrays, mask = _alike((a, b)), converted(condition, BOOL)
    _msc.broadcast_shapes(mask.shape, *[each.shape for each in arrays])
    return arrays[0]._joined(arrays, lambda parts, extra: _msc.select(mask[(..., *[None] * extra)], *parts))


def retyped_view(x: Any, code: Any) -> Any:
    return x[...] if x._code == code else retyped(x, code)


# Memory.


def is_contiguous(x: Any) -> bool:
    return all([_msc.is_contiguous(part) for part in x._parts])


def contiguous(x: Any) -> Any:
    return x._each(lambda part, _: _msc.contiguous(part))


def axis_order(x: Any) -> Any:
    order = [axis for axis in _msc.axis_order(x._parts[0]) or () if axis < x.ndim]
    return None if order == sorted(order) else tuple(order)


def _only_part(x: Any) -> Any:
    if not isinstance(x, StringArray):
        raise NotImplementedError(f"msc keeps an array of dtype {x.dtype} in parts, which have no common strides")
    return x._parts[0]


def view_strides(x: Any, in_bytes: bool) -> Any:
    return _msc.view_strides(_only_part(x), in_bytes)[:-1]


def strided_view(x: Any, shape: Any, strides: Any, is_read_only: bool) -> Any:
    units = _only_part(x)
    view = _msc.strided_view(units, (*shape, units.shape[-1]), (*strides, units.itemsize), is_read_only)
    return x._with([view], len(shape))


def memory_of(x: Any) -> Any:
    return _msc.memory_of(_only_part(x))


def is_read_only(x: Any) -> bool:
    return any([_msc.is_read_only(part) for part in x._parts])


def set_read_only(x: Any, is_read_only: bool) -> None:
    x._parts = tuple([part[...] for part in x._parts])  # Other arrays may have the same parts.
    for part in x._parts:
        _msc.set_read_only(part, is_read_only)


# Comparing and sorting.


def _comparison(test: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """Unlike the operators, the functions refuse to compare a string with a number."""

    def compare(*operands: Any) -> Any:
        a, b = map(converted, operands)
        if isinstance(a, Composite) != isinstance(b, Composite) and "O" not in (a.dtype.kind, b.dtype.kind):
            (a if isinstance(a, Composite) else b).dtype.refuse()
        return test(a, b)

    return compare


eq, ne, lt, le, gt, ge = [_comparison(getattr(operator, name)) for name in ("eq", "ne", "lt", "le", "gt", "ge")]


def nonzero(x: Any) -> Any:
    return _msc.nonzero(converted(x != _msc.full(ndarray, (), 0, x.dtype)))


@folding
def argsort(x: Any, axis: int | None) -> Any:
    x, axis = with_axis(x, axis)
    return lexsort(x._keys()[::-1], axis)


@folding
def search_sorted(table: Any, keys: Any, right: bool) -> Any:
    both = _msc.concat((table, keys), 0)
    ranks, *others = both._keys()
    ranks = unique(both[:, None])[1] if others else ranks
    return _msc.search_sorted(ranks[: len(table)], ranks[len(table) :], right)
