"""Extending an axis beyond its ends."""

from typing import Any

import _msc
from _array.axes import along
from _array.creation import full, iota
from _msc import Array


def pad_with(x: Array, axis: int, before: int, after: int, value: Any = 0) -> Any:
    extent = x.shape[axis]
    padded = full(x, (*x.shape[:axis], before + extent + after, *x.shape[axis + 1 :]), value)
    padded[along(axis, slice(before, before + extent))] = x
    return padded


def _source(positions: Any, extent: int, mode: str) -> Any:
    """The element that each position beyond the ends repeats."""
    if mode == "edge":
        return _msc.min(_msc.max(positions, 0), extent - 1)
    if mode == "wrap":
        return positions % max(extent, 1)
    repeats_edge = mode == "symmetric"
    period = max(2 * (extent - 1 + repeats_edge), 1)
    folded = positions % period
    return _msc.min(folded, period - repeats_edge - folded)


def pad_from(x: Array, axis: int, before: int, after: int, mode: str) -> Any:
    """With the array's own elements. The mode is "edge", "wrap", "reflect" or "symmetric", which repeats the edge."""
    extent = x.shape[axis]
    if extent == 0 and before + after > 0:
        raise ValueError(f"cannot extend the empty axis {axis} with its own elements")
    margins = iota(x, before) - before, iota(x, after) + extent
    first, last = [x[along(axis, _source(margin, extent, mode))] for margin in margins]
    return _msc.concat((first, x, last), axis)
