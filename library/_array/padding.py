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
    if mode == "wrap":
        return positions % max(extent, 1)
    repeats_edge = mode == "symmetric"
    period = max(2 * (extent - 1 + repeats_edge), 1)
    folded = positions % period
    return _msc.min(folded, period - repeats_edge - folded)


def pad_from(x: Array, axis: int, before: int, after: int, mode: str) -> Any:
    """With the array's own elements. The mode is "edge", "wrap", "reflect" or "symmetric", which repeats the edge."""
    shape, extent = x.shape, x.shape[axis]
    if extent == 0 and before + after > 0:
        raise ValueError(f"cannot extend the empty axis {axis} with its own elements")

    def run(start: int, count: int) -> Any:
        return x[along(axis, slice(start, start + count))]

    # Slices fuse with what reads them, which a gather does not.
    if mode == "edge":
        first = _msc.broadcast(run(0, 1), (*shape[:axis], before, *shape[axis + 1 :]))
        last = _msc.broadcast(run(extent - 1, 1), (*shape[:axis], after, *shape[axis + 1 :]))
    elif max(before, after) >= extent:
        return x[along(axis, _source(iota(x, before + extent + after) - before, extent, mode))]
    elif mode == "wrap":
        first, last = run(extent - before, before), run(0, after)
    else:
        skipped, back = int(mode == "reflect"), along(axis, slice(None, None, -1))
        first, last = run(skipped, before)[back], run(extent - skipped - after, after)[back]
    return _msc.concat((first, x, last), axis)
