"""Making arrays."""

from collections.abc import Callable, Iterable
from typing import Any

import _msc
from _array.creation import range_length
from _array.dtypes import FLOAT64, INT64
from _array.elementwise import isfinite
from numpy import _composite, _order
from numpy._dtype import KINDS, code_of, dtype_of
from numpy._ndarray import ndarray
from numpy._scalars import generic


def array(
    object: Any, dtype: Any = None, *, copy: bool = True, order: Any = "K", subok: bool = False, ndmin: int = 0
) -> Any:
    code = None if dtype is None else code_of(dtype)
    if not isinstance(object, ndarray):
        try:
            result = _msc.array(ndarray, object, code) if copy else asarray(object, dtype)
        except TypeError:
            if code is not None:
                raise
            result = None
        if result is None:  # Outside the handler, whose error is beside the point.
            result = _composite.inferred(object)
        if order != "K" and not _order.is_in_order(result, order):
            result = _order.laid_out(result, _order.axis_order(order, result.ndim))
    elif not copy and code in (None, object._code) and _order.is_in_order(object, order):
        result = object if subok else asarray(object)
    elif order == "K" and _msc.axis_order(object) is None:
        result = _msc.array(ndarray, object, code)
    else:
        result = _order.laid_out(object, _order.axis_order(order, object.ndim, object), code)
    if ndmin > result.ndim:
        result = _msc.reshape(result, (1,) * (ndmin - result.ndim) + result.shape)
    return _order.like_subclass(result, object) if subok and result is not object else result


def asarray(a: Any, dtype: Any = None, order: Any = None) -> Any:
    if order is not None:
        return array(a, dtype, copy=False, order=order)
    if dtype is None and type(a) is ndarray:
        return a
    if not isinstance(a, _msc.Array) or isinstance(a, generic) or code_of(dtype, a._code) != a._code:
        return array(a, dtype)
    return a if type(a) is ndarray else _msc.alias(ndarray, a)


def asarray_chkfinite(a: Any, dtype: Any = None) -> Any:
    if not _msc.prod(isfinite(asarray(a, dtype))):
        raise ValueError("array must not contain infs or NaNs")
    return asarray(a, dtype)


def ascontiguousarray(a: Any, dtype: Any = None) -> Any:
    return array(a, dtype, copy=False, order="C", ndmin=1)


def asfortranarray(a: Any, dtype: Any = None) -> Any:
    return array(a, dtype, copy=False, order="F", ndmin=1)


def asfarray(a: Any, dtype: Any = float) -> Any:
    return asarray(a, dtype if dtype is not None and KINDS[code_of(dtype)] in "fc" else float)


def as_inexact(a: Any) -> Any:
    """An array in which bools and integers have become float64."""
    a = asarray(a)
    return a if KINDS[a._code] in "fc" else array(a, float)


def copy(a: Any, order: Any = "K", subok: bool = False) -> Any:
    return array(a, order=order, subok=subok)


def _filled(shape: Any, value: Any, code: int, order: Any, model: Any = None) -> Any:
    result = _msc.full(ndarray, shape, value, code)
    if order == "C" or (order == "K" and model is not None and _msc.axis_order(model) is None):
        return result
    return _order.laid_out(result, _order.axis_order(order, result.ndim, model))


def full(shape: Any, fill_value: Any, dtype: Any = None, order: Any = "C") -> Any:
    value = array(fill_value, dtype)
    return _filled(shape, value, value._code, order)


def zeros(shape: Any, dtype: Any = None, order: Any = "C") -> Any:
    return _filled(shape, 0, code_of(dtype), order)


def _nothing(code: Any) -> Any:
    return 0 if type(code) is int or code.kind != "O" else None


def empty(shape: Any, dtype: Any = None, order: Any = "C") -> Any:
    code = code_of(dtype)
    return _filled(shape, _nothing(code), code, order)


def ones(shape: Any, dtype: Any = None, order: Any = "C") -> Any:
    return _filled(shape, 1, code_of(dtype), order)


def _like(a: Any, value: Any, dtype: Any, order: Any, subok: bool, shape: Any) -> Any:
    model = asarray(a)
    result = _filled(model.shape if shape is None else shape, value, code_of(dtype, model._code), order, model)
    return _order.like_subclass(result, a) if subok and model is not a else result


def full_like(
    a: Any, fill_value: Any, dtype: Any = None, order: Any = "K", subok: bool = True, shape: Any = None
) -> Any:
    value = array(fill_value, asarray(a).dtype if dtype is None else dtype)
    return _like(a, value, dtype, order, subok, shape)


def zeros_like(a: Any, dtype: Any = None, order: Any = "K", subok: bool = True, shape: Any = None) -> Any:
    return _like(a, 0, dtype, order, subok, shape)


def empty_like(prototype: Any, dtype: Any = None, order: Any = "K", subok: bool = True, shape: Any = None) -> Any:
    return _like(prototype, _nothing(code_of(dtype, asarray(prototype)._code)), dtype, order, subok, shape)


def ones_like(a: Any, dtype: Any = None, order: Any = "K", subok: bool = True, shape: Any = None) -> Any:
    return _like(a, 1, dtype, order, subok, shape)


def arange(start: Any = None, stop: Any = None, step: Any = None, dtype: Any = None) -> Any:
    if stop is None:
        start, stop = None, start
    start, stop, step = [
        _msc.item(bound) if isinstance(bound, _msc.Array) else bound
        for bound in (0 if start is None else start, stop, 1 if step is None else step)
    ]
    is_whole = isinstance(start, int) and isinstance(stop, int) and isinstance(step, int)
    code = code_of(dtype, INT64 if is_whole else FLOAT64)
    positions = _msc.cast(_msc.iota(ndarray, range_length(start, stop, step)), code)
    if isinstance(start, int) and isinstance(step, int) and start == 0 and step == 1:  # A float may have a derivative.
        return positions
    # The step that is used is the difference of the first two elements, in the result's dtype.
    first_two = _msc.array(ndarray, [start, start + step], code)
    return first_two[:1] + positions * (first_two[1:] - first_two[:1])


def fromiter(iter: Iterable[Any], dtype: Any, count: int = -1) -> Any:
    items = list(iter) if count < 0 else [item for _, item in zip(range(count), iter)]
    if len(items) < count:
        raise ValueError(f"iterator too short: Expected {count} but iterator had only {len(items)} items.")
    return array(items, dtype)


def frombuffer(buffer: Any, dtype: Any = None, count: int = -1, offset: int = 0) -> Any:
    code = code_of(dtype)
    size = dtype_of(code).itemsize
    if isinstance(buffer, ndarray):
        if not _msc.is_contiguous(buffer):
            raise ValueError("ndarray is not C-contiguous")
        octets = _msc.reshape(buffer, buffer.size).view("uint8")[offset:]
    else:
        data = _msc.to_bytes(buffer) if isinstance(buffer, _msc.Array) else bytes(buffer)
        octets = _msc.from_bytes(ndarray, data[offset:], code_of("uint8"), -1)
    if count * size > len(octets):
        raise ValueError("buffer is smaller than requested size")
    result = _msc.retyped_view(octets if count < 0 else octets[: count * size], code)
    return result if isinstance(buffer, ndarray) else result.copy()


def _integer(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        return int(float(text))


def text_parser(dtype: Any) -> Callable[[str], Any]:
    kind = dtype_of(code_of(dtype)).kind
    if kind == "c":
        return lambda text: complex(text.replace("+-", "-"))
    return float if kind == "f" else _integer


def fromstring(string: Any, dtype: Any = float, count: int = -1, *, sep: str = "") -> Any:
    if not sep:
        return frombuffer(string, dtype, count)
    text = string.decode() if isinstance(string, bytes) else string
    fields = [field for field in text.split(sep.strip() or None) if field.strip()]
    return array(list(map(text_parser(dtype), fields if count < 0 else fields[:count])), dtype)
