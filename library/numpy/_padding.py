"""Padding an array on every side."""

from typing import Any

import _msc
from _array.axes import along
from _array.creation import full
from _array.padding import pad_from, pad_with
from _unused import refuse
from numpy import _creation, _formulas
from numpy._creation import asarray
from numpy._grids import linspace
from numpy._reductions import max as amax, mean, min as amin
from numpy._shaping import flip, squeeze
from numpy._statistics import median


def _statistic(a: Any, axis: int, mode: str) -> Any:
    statistics: dict[str, Any] = {"maximum": amax, "minimum": amin, "mean": mean, "median": median}
    if mode not in statistics:
        raise ValueError(f"mode {mode!r} is not supported")
    statistic = statistics[mode](a, axis, keepdims=True)
    return statistic if a.dtype.kind in "fcb" else _formulas.round(statistic)


def _ramp(edge: Any, axis: int, width: int, end: Any) -> Any:
    """From the end's value toward the edge's, which it stops short of."""
    return linspace(end, squeeze(edge, axis), width, endpoint=False, dtype=edge.dtype, axis=axis)


def _reflected_through_ends(a: Any, axis: int, before: int, after: int, mode: str) -> Any:
    """Each round turns the array about its end points, as far as it reaches."""
    period = a.shape[axis] - (mode == "reflect")
    if period < 1 or a.shape[axis] == 1:
        return pad_from(a, axis, before, after, "edge")
    while before > 0 or after > 0:
        left, right = min(before, period), min(after, period)
        even, end = pad_from(a, axis, left, right, mode), left + a.shape[axis]
        first = 2 * a[along(axis, slice(1))] - even[along(axis, slice(left))]
        last = 2 * a[along(axis, slice(-1, None))] - even[along(axis, slice(end, None))]
        a, before, after = _msc.concat([first, a, last], axis), before - left, after - right
    return a


def _padded(a: Any, axis: int, before: int, after: int, mode: str, setting: Any) -> Any:
    """`setting` is the mode's own keyword, as a pair for the two ends."""
    if mode in ("edge", "wrap", "reflect", "symmetric"):
        return pad_from(a, axis, before, after, mode)
    if mode in ("constant", "empty"):
        if setting is None:
            return pad_with(a, axis, before, after)
        first, last = setting
    elif mode == "linear_ramp":
        ends = (0, 0) if setting is None else setting
        first = _ramp(a[along(axis, slice(1))], axis, before, ends[0])
        last = flip(_ramp(a[along(axis, slice(-1, None))], axis, after, ends[1]), axis)
    else:
        lengths = (None, None) if setting is None else setting
        first = _statistic(a[along(axis, slice(lengths[0]))], axis, mode)
        last = _statistic(flip(a, axis)[along(axis, slice(lengths[1]))], axis, mode)
    margins = [full(a, (*a.shape[:axis], n, *a.shape[axis + 1 :]), x) for n, x in ((before, first), (after, last))]
    return _msc.concat([margins[0], a, margins[1]], axis)


def pad(
    array: Any, pad_width: Any, mode: str = "constant", constant_values: Any = None, *, end_values: Any = None,
    stat_length: Any = None, reflect_type: Any = "even",
) -> Any:  # fmt: skip
    refuse("pad", mode=callable(mode))
    a = _creation.array(array)
    setting = {"constant": constant_values, "linear_ramp": end_values}.get(mode, stat_length)
    pairs = None if setting is None else _msc.broadcast(asarray(setting), (a.ndim, 2))
    widths = asarray(pad_width)
    if widths.dtype.kind not in "iu":
        raise TypeError("`pad_width` must be of integral type.")
    for axis, (before, after) in enumerate(_msc.broadcast(widths, (a.ndim, 2)).tolist()):
        if before < 0 or after < 0:
            raise ValueError("index can't contain negative values")
        if reflect_type == "odd" and mode in ("reflect", "symmetric"):
            a = _reflected_through_ends(a, axis, before, after, mode)
        else:
            a = _padded(a, axis, before, after, mode, None if pairs is None else pairs[axis])
    return a
