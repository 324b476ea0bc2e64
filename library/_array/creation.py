"""Ranges, grids, and matrices that are made by their diagonals. `cls` is the class of a result that has no operand."""

import math
from collections.abc import Sequence
from typing import Any

import _msc
from _msc import Array


def iota(like: Any, count: int) -> Any:
    """The int64 vector 0..count-1, in the family of an array."""
    return _msc.iota(_msc.result_class(like), count)


def full(like: Array, shape: Any, value: Any) -> Any:
    """In the family and the dtype of an array."""
    return _msc.full(_msc.result_class(like), shape, value, like._code)


def range_length(start: Any, stop: Any, step: Any) -> int:
    is_whole = isinstance(start, int) and isinstance(stop, int) and isinstance(step, int)
    return max(-((start - stop) // step) if is_whole else math.ceil((stop - start) / step), 0)


def linspace(start: Any, stop: Array, count: int, endpoint: bool = True) -> Any:
    """The ends are inexact arrays, and the points lie along a new first axis."""
    if count < 0:
        raise ValueError(f"the number of points must not be negative, but got {count}")
    span, steps = stop - start, count - endpoint
    positions = _msc.reshape(iota(span, count), (count,) + (1,) * span.ndim)
    points = _msc.cast(positions, span._code) * (span / max(steps, 1)) + start
    return _msc.select((positions == steps) & (positions > 0), _msc.cast(stop, span._code), points)


def diagonal_numbers(cls: Any, rows: int, columns: int | None = None) -> Any:
    """Column minus row, for each element of a matrix."""
    return _msc.iota(cls, rows if columns is None else columns) - _msc.iota(cls, rows)[:, None]


def eye(cls: Any, rows: int, columns: int | None, k: int, code: int) -> Any:
    return _msc.cast(diagonal_numbers(cls, rows, columns) == k, code)


def identity(like: Array, order: int) -> Any:
    """In the family and the dtype of an array."""
    return eye(_msc.result_class(like), order, order, 0, like._code)


def _diagonal_numbers_of(x: Array) -> Any:
    if x.ndim < 2:
        raise ValueError(f"an array of rank 2 or more is needed, not one of shape {x.shape}")
    return diagonal_numbers(_msc.result_class(x), x.shape[-2], x.shape[-1])


def tril(input: Any, diagonal: int = 0) -> Any:
    return _msc.select(_diagonal_numbers_of(input) <= diagonal, input, False)


def triu(input: Any, diagonal: int = 0) -> Any:
    return _msc.select(_diagonal_numbers_of(input) >= diagonal, input, False)


def diag_embed(x: Array, k: int = 0) -> Any:
    """The last axis becomes diagonal `k` of a square matrix."""
    steps, order = iota(x, x.shape[-1]), x.shape[-1] + abs(k)
    result = full(x, (*x.shape[:-1], order, order), 0)
    result[..., steps + max(-k, 0), steps + max(k, 0)] = x
    return result


def vander(x: Array, columns: int | None = None) -> Any:
    """The powers of each element from the zeroth up, along a new last axis."""
    exponents = iota(x, x.shape[-1] if columns is None else columns)
    return _msc.cumprod(_msc.select(exponents == 0, True, x[..., None]), -1)


def meshgrid(vectors: Sequence[Any], indexing: str) -> list[Any]:
    """Each vector along its own axis of the grid, not yet broadcast."""
    if indexing not in ("xy", "ij"):
        raise ValueError(f"'indexing' must be 'xy' or 'ij', but got {indexing!r}")
    axes = list(range(len(vectors)))
    if indexing == "xy" and len(vectors) > 1:
        axes[:2] = 1, 0
    return [
        _msc.reshape(x, (1,) * axis + (x.size,) + (1,) * (len(axes) - axis - 1)) for x, axis in zip(vectors, axes)
    ]
