"""Counting the samples that fall in each bin."""

import math
from typing import Any

import _msc
from _array import statistics
from _array.elementwise import isfinite
from _array.manipulation import unstack
from _unused import refuse
from numpy import _reductions
from numpy._creation import array, as_inexact, asarray, zeros
from numpy._grids import linspace
from numpy._indexing import ix_
from numpy._memory import ravel
from numpy._ndarray import ndarray
from numpy._reductions import diff
from numpy._shaping import atleast_2d, ndim
from numpy._sorting import searchsorted
from numpy._statistics import percentile


def bincount(x: Any, weights: Any = None, minlength: int = 0) -> Any:
    x = asarray(x, int if isinstance(x, (list, tuple)) and not x else None)
    if x.ndim != 1:
        raise ValueError("'x' must be a vector of non-negative integers")
    return statistics.bincount(x, asarray(1) if weights is None else asarray(weights, float), minlength)


def _bin_width(x: Any, rule: str) -> Any:
    """It is 0 if the samples do not spread."""
    count, span = x.size, _reductions.ptp(x)
    if rule == "auto":
        robust, narrow = _bin_width(x, "fd"), _bin_width(x, "sturges")
        return _msc.select(robust > 0, _msc.min(robust, narrow), narrow)
    if rule == "fd":
        return 2.0 * diff(percentile(x, [25, 75]))[0] * count ** (-1 / 3)
    if rule == "scott":
        return (24 * math.pi**0.5 / count) ** (1 / 3) * _reductions.std(x)
    if rule == "doane":
        deviation = _reductions.std(x)
        if count < 3 or deviation == 0:
            return 0 * span
        skewness = _reductions.mean(((x - _reductions.mean(x)) / deviation) ** 3)
        error = math.sqrt(6 * (count - 2) / ((count + 1) * (count + 3)))
        return span / (1 + math.log2(count) + _msc.log2(1 + abs(skewness) / error))
    refuse("histogram", bins=rule == "stone")
    bins = {"sqrt": math.sqrt(count), "sturges": math.log2(count) + 1, "rice": 2 * count ** (1 / 3)}
    if rule not in bins:
        raise ValueError(f"{rule!r} is not a valid estimator for `bins`")
    return span / bins[rule]


def histogram_bin_edges(a: Any, bins: Any = 10, range: Any = None, weights: Any = None) -> Any:
    if not isinstance(bins, str) and ndim(bins) == 1:
        _msc.require(~_reductions.any(diff(bins) < 0), "ValueError", "`bins` must increase monotonically")
        return array(bins)
    a = ravel(as_inexact(a))
    ends = range if range is not None else (_reductions.min(a), _reductions.max(a)) if a.size else (0, 1)
    low, high = asarray(ends, float)
    is_valid = isfinite(low) & isfinite(high) & (low <= high)
    _msc.require(is_valid, "ValueError", "the range of a histogram must be finite, and must not descend")
    margin = 0.5 * (low == high)
    low, high = low - margin, high + margin
    if isinstance(bins, str):
        if weights is not None:
            raise TypeError("Automated estimation of the number of bins is not supported for weighted data")
        inside = a if range is None else a[(a >= low) & (a <= high)]
        width = float(_bin_width(inside, bins)) if inside.size else 0.0
        bins = int(_msc.ceil((high - low) / width)) if width else 1
    if bins < 1:
        raise ValueError("`bins` must be positive, when an integer")
    return linspace(low, high, bins + 1, dtype=a.dtype)


def histogram(a: Any, bins: Any = 10, range: Any = None, density: bool | None = None, weights: Any = None) -> Any:
    if weights is not None and asarray(weights).shape != asarray(a).shape:
        raise ValueError("weights should have the same shape as a.")
    a, edges = ravel(a), histogram_bin_edges(a, bins, range, weights)
    places = searchsorted(edges, a, "right") - (a == edges[-1])
    counts = statistics.counts_at((len(edges) + 1,), places, asarray(1) if weights is None else ravel(weights))[1:-1]
    return counts / diff(edges).astype(float) / _reductions.sum(counts) if density else counts, edges


def histogramdd(
    sample: Any, bins: Any = 10, range: Any = None, density: bool | None = None, weights: Any = None
) -> Any:
    columns = unstack(atleast_2d(sample.T if isinstance(sample, ndarray) else sample))
    counts = bins if isinstance(bins, (list, tuple, ndarray)) else [bins] * len(columns)
    if len(counts) != len(columns):
        raise ValueError("The dimension of bins must be equal to the dimension of the sample x.")
    ranges = [None] * len(columns) if range is None else range
    edges = [histogram_bin_edges(*each) for each in zip(columns, counts, ranges)]
    places = tuple([searchsorted(own, x, "right") - (x == own[-1]) for x, own in zip(columns, edges)])
    padded = _msc.add_at(zeros([len(own) + 1 for own in edges]), places, 1 if weights is None else weights)
    result = padded[(slice(1, -1),) * len(edges)].copy()
    volumes = math.prod(ix_(*[diff(own) for own in edges]))
    return result / volumes / result.sum() if density else result, edges


def histogram2d(
    x: Any, y: Any, bins: Any = 10, range: Any = None, density: bool | None = None, weights: Any = None
) -> tuple[Any, ...]:
    is_shared = hasattr(bins, "__len__") and len(bins) > 2
    result, edges = histogramdd([x, y], [bins, bins] if is_shared else bins, range, density, weights)
    return result, *edges
