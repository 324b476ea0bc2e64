"""Running totals along an axis, their inverse, and the integral of samples."""

from collections.abc import Callable
from typing import Any

import _msc
from _array.axes import along, axis_of
from _array.dtypes import BOOL
from _array.elementwise import inexact, isnan, logaddexp
from _array.indexing import positions, take_along_axis
from _array.precision import in_float32
from _msc import Array


def scan(combine: Callable[[Any, Any], Any], x: Array, axis: int) -> Any:
    """An inclusive scan by an associative function, in log n rounds that each combine elements `step` apart."""
    axis = axis_of(axis, x.ndim)
    result, step = _msc.cast(x, x._code), 1
    while x.ndim and step < x.shape[axis]:
        later = combine(result[along(axis, slice(-step))], result[along(axis, slice(step, None))])
        result = _msc.concat((result[along(axis, slice(step))], later), axis)
        step *= 2
    return result


@in_float32
def logcumsumexp(input: Any, axis: int) -> Any:
    return scan(logaddexp, input, axis)


def running_extreme(x: Any, axis: int, largest: bool) -> tuple[Any, Any]:
    """The best element so far, and its latest position."""
    records = ((_msc.cummax if largest else _msc.cummin)(_msc.stop_gradient(x), axis) == x) | isnan(x)
    index = _msc.cummax(_msc.select(records, positions(x, axis), 0), axis)
    return take_along_axis(x, index, axis), index


def _neighbours(x: Any, axis: int) -> tuple[Any, Any]:
    return x[along(axis, slice(-1))], x[along(axis, slice(1, None))]


def diff(x: Array, n: int = 1, axis: int = -1, prepend: Any = None, append: Any = None) -> Any:
    if n < 0:
        raise ValueError(f"order must be non-negative but got {n}")
    if x.ndim == 0:
        raise ValueError("diff requires input that is at least one dimensional")
    axis = axis_of(axis, x.ndim)
    edge = (*x.shape[:axis], 1, *x.shape[axis + 1 :])
    parts = [part if part.ndim else _msc.broadcast(part, edge) for part in (prepend, x, append) if part is not None]
    return _differences(_msc.concat(parts, axis), n, axis)


@in_float32
def _differences(x: Array, n: int, axis: int) -> Any:
    for _ in range(n):
        earlier, later = _neighbours(x, axis)
        x = later != earlier if x._code == BOOL else later - earlier
    return x


@in_float32
def trapezoid(y: Array, x: Any, dx: Any, axis: int) -> Any:
    """Takes inexact heights. A vector `x` lies along the axis."""
    axis = axis_of(axis, y.ndim)
    if x is not None:
        x = _msc.reshape(x, (x.size,) + (1,) * (y.ndim - axis - 1)) if x.ndim == 1 else x
        dx = diff(inexact(x), 1, axis - y.ndim)
    earlier, later = _neighbours(y, axis)
    return _msc.sum(dx * (later / 2 + earlier / 2), axis - y.ndim)
