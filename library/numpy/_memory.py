"""The views that reshape, repeat or skip elements, and which arrays overlap in memory."""

from typing import Any

import _msc
from _array.axes import as_tuple, axis_of
from _array.manipulation import moveaxis
from _array.sorting import searchsorted, sort
from _unused import hints
from numpy import _creation
from numpy._creation import arange, asarray
from numpy._order import axis_order, like_subclass, order_letter


def reshape(a: Any, newshape: Any, order: Any = "C") -> Any:
    a = asarray(a)
    if order == "C":
        return _msc.reshape(a, newshape)
    if order_letter(order, "CFA", "C") == "F" or axis_order(order or "C", a.ndim, a) is not None:
        return _msc.reshape(a.T, as_tuple(newshape)[::-1]).T
    return _msc.reshape(a, newshape)


def ravel(a: Any, order: Any = "C") -> Any:
    a = asarray(a)
    axes = None if order == "C" else axis_order(order or "C", a.ndim, a)
    return _msc.reshape(_msc.contiguous(a if axes is None else _msc.transpose(a, axes)), a.size)


def broadcast_to(array: Any, shape: Any, subok: bool = False) -> Any:
    view = _msc.broadcast_view(asarray(array), shape, True)
    return like_subclass(view, array) if subok else view


def broadcast_arrays(*args: Any, subok: bool = False) -> list[Any]:
    arrays = [asarray(a) for a in args]
    shape = _msc.broadcast_shapes(*[a.shape for a in arrays])
    views = [_msc.broadcast_view(a, shape, False) for a in arrays]
    return [like_subclass(view, given) for view, given in zip(views, args)] if subok else views


def diagonal(a: Any, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Any:
    a = asarray(a)
    if a.ndim < 2:
        raise ValueError("diag requires an array of at least two dimensions")
    if axis_of(axis1, a.ndim) == axis_of(axis2, a.ndim):
        raise ValueError("axis1 and axis2 cannot be the same")
    corner = moveaxis(a, (axis1, axis2), (-2, -1))[..., max(-offset, 0) :, max(offset, 0) :]
    shape, strides = corner.shape, corner.strides
    return _msc.strided_view(corner, (*shape[:-2], min(shape[-2:])), (*strides[:-2], strides[-2] + strides[-1]), True)


def isfortran(a: Any) -> bool:
    return bool(a.flags.f_contiguous and not a.flags.c_contiguous)


def require(a: Any, dtype: Any = None, requirements: Any = None) -> Any:
    letters = {name[0].upper() for name in requirements or ()}
    if {"C", "F"} <= letters:
        raise ValueError('Cannot specify both "C" and "F" order')
    order = "F" if "F" in letters else "C" if "C" in letters else "A"
    a = _creation.array(a, dtype, copy=False, order=order, subok="E" not in letters)
    is_lacking = ("O" in letters and a.base is not None) or any([not a.flags[each] for each in letters & {"W", "A"}])
    return a.copy(order) if is_lacking else a


def _bounds(a: Any) -> tuple[Any, int, int]:
    """The owner of the memory, the first byte and the one past the last."""
    owner, start = _msc.memory_of(a)
    reaches = [(extent - 1) * stride for extent, stride in zip(a.shape, a.strides)]
    low, high = sum([min(reach, 0) for reach in reaches]), sum([max(reach, 0) for reach in reaches])
    return owner, start + low, start + high + a.itemsize


def _addresses(a: Any) -> Any:
    addresses = _creation.array([_msc.memory_of(a)[1]])
    for extent, stride in zip(a.shape, a.strides):
        addresses = (addresses[:, None] + arange(extent) * stride).ravel()
    return addresses


def _part_pairs(a: Any, b: Any) -> list[tuple[Any, Any]]:
    """Empty if both are arrays of numbers, which have no parts."""
    if not hasattr(a, "_parts") and not hasattr(b, "_parts"):
        return []
    return [(x, y) for x in getattr(a, "_parts", [a]) for y in getattr(b, "_parts", [b])]


def may_share_memory(a: Any, b: Any, /, max_work: int | None = None) -> bool:
    if max_work:
        return shares_memory(a, b)
    a, b = asarray(a), asarray(b)
    if pairs := _part_pairs(a, b):
        return any([may_share_memory(*pair) for pair in pairs])
    (a_owner, a_start, a_end), (b_owner, b_start, b_end) = _bounds(a), _bounds(b)
    return a_owner is b_owner and a.size > 0 and b.size > 0 and a_start < b_end and b_start < a_end


def shares_memory(a: Any, b: Any, /, max_work: int | None = None) -> bool:
    hints(max_work)
    a, b = asarray(a), asarray(b)
    if pairs := _part_pairs(a, b):
        return any([shares_memory(*pair) for pair in pairs])
    if not may_share_memory(a, b):
        return False
    ours, theirs = sort(_addresses(a)), _addresses(b)
    first, last = searchsorted(ours, theirs - a.itemsize, right=True), searchsorted(ours, theirs + b.itemsize)
    return bool(_msc.sum(first < last))
