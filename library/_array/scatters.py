"""Scatters, which give a changed copy. The native `_msc.add_at` is the one that adds."""

from collections.abc import Callable, Sequence
from typing import Any

import _msc
from _array.creation import full
from _array.dtypes import INT64
from _array.loops import run_loop
from _array.manipulation import broadcast_arrays, copy, ravel
from _array.precision import rounded, widened
from _msc import Array

Combine = Callable[[Any, Any], Any]


def set_at(x: Any, key: Any, value: Any) -> Any:
    result = copy(x)
    result[key] = value
    return result


def _fold_rows(combine: Combine, x: Any, places: list[Any], rows: Any) -> None:
    for row in range(len(rows)):
        place = tuple([index[row] for index in places])
        x[place] = combine(x[place], rows[row])


def fold_into(combine: Combine, x: Array, key: Sequence[Any], updates: Any) -> None:
    """Combines each update into its place, in order and in place. The key holds only index arrays."""
    indices, row_shape = broadcast_arrays(*key), x.shape[len(key) :]
    rows = _msc.reshape(_msc.broadcast(updates, indices[0].shape + row_shape), (indices[0].size, *row_shape))
    run_loop(len(rows), _fold_rows, combine, x, [ravel(index) for index in indices], rows)


def _folded(combine: Combine, x: Array, key: tuple[Any, ...], updates: Any) -> Any:
    result = copy(x)
    fold_into(combine, result, key, updates)
    return result


def _extremes(combine: Combine, x: Array, key: tuple[Any, ...], updates: Any) -> Any:
    """The candidates that tie for a place share its derivative equally, whatever their order."""
    best = _folded(combine, _msc.stop_gradient(x), key, _msc.stop_gradient(updates))
    if not _msc.is_tracing():
        return best

    def winning(candidates: Any, extremes: Any) -> tuple[Any, Any]:
        """1 for each that wins, and a zero that has its derivative."""
        wins = (candidates == extremes) & (extremes - extremes == 0)
        return _msc.cast(wins, x._code), _msc.select(wins, candidates - extremes, 0)

    counts, zeros = [_msc.add_at(own, key, new) for own, new in zip(winning(x, best), winning(updates, best[key]))]
    return best + _msc.cast(zeros / _msc.max(counts, 1), x._code)


def combine_at(combine: Combine, x: Array, key: tuple[Any, ...], updates: Any) -> Any:
    """Combines each update into its place, so that duplicates accumulate. The key holds only index arrays."""
    if combine is _msc.add:
        return _msc.add_at(x, key, updates)
    fold = _extremes if combine is _msc.max or combine is _msc.min else _folded
    return rounded(fold(combine, widened(x), key, widened(updates)), x._code)


def reduce_segments(combine: Combine, x: Array, ids: Array, count: int, empty: Any) -> Any:
    """Row k combines `empty` with the rows of `x` whose id is k. Those with a negative id are dropped."""
    start = full(x, (count + 1, *x.shape[ids.ndim :]), empty)
    return combine_at(combine, start, (_msc.max(_msc.cast(ids, INT64) + 1, 0),), x)[1:]
