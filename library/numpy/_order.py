"""The order of an array's axes in memory. An array in another order than C's is a transposed view of one in C's."""

from collections.abc import Sequence
from typing import Any

import _msc
from numpy._ndarray import ndarray


def order_letter(order: Any, allowed: str, default: str) -> str:
    letter = default if order is None else str(order).upper()
    if len(letter) != 1 or letter not in allowed:
        raise ValueError(f"order must be one of {', '.join(allowed)} (got {order!r})")
    return letter


def axis_order(order: Any, rank: int, model: Any = None) -> Sequence[int] | None:
    """The axes from the outermost in memory to the innermost, or None for C's order. 'K' and 'A' follow the model."""
    letter = order_letter(order, "CF", "C") if model is None else order_letter(order, "CFAK", "K")
    if letter == "C" or rank < 2:
        return None
    if letter == "K":
        return _msc.axis_order(model) if model.ndim == rank else None
    is_fortran = letter == "F" or (_msc.is_contiguous(model.T) and not _msc.is_contiguous(model))
    return range(rank - 1, -1, -1) if is_fortran else None


def laid_out(a: Any, axes: Sequence[int] | None, code: int | None = None) -> Any:
    """A copy whose axes have that order in memory."""
    if axes is None:
        return _msc.array(ndarray, a, code)
    return _msc.transpose(_msc.array(ndarray, _msc.transpose(a, axes), code), [axes.index(i) for i in range(a.ndim)])


def is_in_order(a: Any, order: Any) -> bool:
    letter = order_letter(order, "CFAK", "K")
    return letter in "KA" or _msc.is_contiguous(a.T if letter == "F" else a)


def like_subclass(a: Any, model: Any) -> Any:
    """What `subok` asks for: the model's class, if that is a subclass of ndarray."""
    return _msc.alias(type(model), a) if type(model) is not ndarray and isinstance(model, ndarray) else a
