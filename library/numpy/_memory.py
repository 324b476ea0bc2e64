"""How arrays lie in memory: their order, the views that repeat or skip elements, and which of them overlap.

An array in another order than C's is a transposed view of one in C's order.
"""

import warnings
from collections.abc import Sequence
from typing import Any

import _msc
import numpy as np
from _array.axes import as_tuple, axis_of
from _unused import hints


def warn_of_imaginary_parts() -> None:
    warnings.warn("Casting complex values to real discards the imaginary part", np.ComplexWarning, stacklevel=1)


def _letter(order: Any, allowed: str, default: str) -> str:
    letter = default if order is None else str(order).upper()
    if len(letter) != 1 or letter not in allowed:
        raise ValueError(f"order must be one of {', '.join(allowed)} (got {order!r})")
    return letter


def axis_order(order: Any, rank: int, model: Any = None) -> Sequence[int] | None:
    """The axes from the outermost in memory to the innermost, or None for C's order. 'K' and 'A' follow the model."""
    letter = _letter(order, "CF", "C") if model is None else _letter(order, "CFAK", "K")
    if letter == "C" or rank < 2:
        return None
    if letter == "K":
        return _msc.axis_order(model) if model.ndim == rank else None
    is_fortran = letter == "F" or (_msc.is_contiguous(model.T) and not _msc.is_contiguous(model))
    return range(rank - 1, -1, -1) if is_fortran else None


def laid_out(a: Any, axes: Sequence[int] | None, code: int | None = None) -> Any:
    """A copy whose axes have that order in memory."""
    if axes is None:
        return _msc.array(np.ndarray, a, code)
    return _msc.transpose(_msc.array(np.ndarray, _msc.transpose(a, axes), code), [axes.index(i) for i in range(a.ndim)])


def is_in_order(a: Any, order: Any) -> bool:
    letter = _letter(order, "CFAK", "K")
    return letter in "KA" or _msc.is_contiguous(a.T if letter == "F" else a)


def reshape(a: Any, newshape: Any, order: Any = "C") -> Any:
    a = np.asarray(a)
    if order == "C":
        return _msc.reshape(a, newshape)
    if _letter(order, "CFA", "C") == "F" or axis_order(order or "C", a.ndim, a) is not None:
        return _msc.reshape(a.T, as_tuple(newshape)[::-1]).T
    return _msc.reshape(a, newshape)


def ravel(a: Any, order: Any = "C") -> Any:
    a = np.asarray(a)
    axes = None if order == "C" else axis_order(order or "C", a.ndim, a)
    return _msc.reshape(_msc.contiguous(a if axes is None else _msc.transpose(a, axes)), a.size)


def broadcast_to(array: Any, shape: Any, subok: bool = False) -> Any:
    view = _msc.broadcast_view(np.asarray(array), shape, True)
    return like_subclass(view, array) if subok else view


def broadcast_arrays(*args: Any, subok: bool = False) -> list[Any]:
    arrays = [np.asarray(a) for a in args]
    shape = _msc.broadcast_shapes(*[a.shape for a in arrays])
    views = [_msc.broadcast_view(a, shape, False) for a in arrays]
    return [like_subclass(view, given) for view, given in zip(views, args)] if subok else views


def like_subclass(a: Any, model: Any) -> Any:
    """What `subok` asks for: the model's class, if that is a subclass of ndarray."""
    return _msc.alias(type(model), a) if type(model) is not np.ndarray and isinstance(model, np.ndarray) else a


def diagonal(a: Any, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Any:
    a = np.asarray(a)
    if a.ndim < 2:
        raise ValueError("diag requires an array of at least two dimensions")
    if axis_of(axis1, a.ndim) == axis_of(axis2, a.ndim):
        raise ValueError("axis1 and axis2 cannot be the same")
    corner = np.moveaxis(a, (axis1, axis2), (-2, -1))[..., max(-offset, 0) :, max(offset, 0) :]
    shape, strides = corner.shape, corner.strides
    return _msc.strided_view(corner, (*shape[:-2], min(shape[-2:])), (*strides[:-2], strides[-2] + strides[-1]), True)


def _bounds(a: Any) -> tuple[Any, int, int]:
    """The owner of the memory, the first byte and the one past the last."""
    owner, start = _msc.memory_of(a)
    reaches = [(extent - 1) * stride for extent, stride in zip(a.shape, a.strides)]
    low, high = sum([min(reach, 0) for reach in reaches]), sum([max(reach, 0) for reach in reaches])
    return owner, start + low, start + high + a.itemsize


def _addresses(a: Any) -> Any:
    addresses = np.array([_msc.memory_of(a)[1]])
    for extent, stride in zip(a.shape, a.strides):
        addresses = (addresses[:, None] + np.arange(extent) * stride).ravel()
    return addresses


def may_share_memory(a: Any, b: Any, /, max_work: int | None = None) -> bool:
    if max_work:
        return shares_memory(a, b)
    a, b = np.asarray(a), np.asarray(b)
    (a_owner, a_start, a_end), (b_owner, b_start, b_end) = _bounds(a), _bounds(b)
    return a_owner is b_owner and a.size > 0 and b.size > 0 and a_start < b_end and b_start < a_end


def shares_memory(a: Any, b: Any, /, max_work: int | None = None) -> bool:
    hints(max_work)
    a, b = np.asarray(a), np.asarray(b)
    if not may_share_memory(a, b):
        return False
    ours, theirs = np.sort(_addresses(a)), _addresses(b)
    first, last = np.searchsorted(ours, theirs - a.itemsize, "right"), np.searchsorted(ours, theirs + b.itemsize)
    return bool(np.any(first < last))
