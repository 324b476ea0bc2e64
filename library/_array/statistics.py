"""Order statistics, covariance and counting."""

import math
from typing import Any

import _msc
from _array import reductions
from _array.axes import axes_of, product
from _array.dtypes import FLOAT16, FLOAT64, INT64, part_code
from _array.elementwise import clip, conj, isnan, lerp, require_integers
from _array.indexing import take_along_axis
from _array.manipulation import moveaxis
from _array.norms import with_room_for_squares
from _array.precision import rounded
from _array.sorting import sort
from _msc import Array, select

# Hyndman and Fan's methods that interpolate: of n samples, number k has the probability (k - a) / (n + 1 - a - b).
_PLOTTING_POSITIONS = {
    "interpolated_inverted_cdf": (0, 1), "hazen": (1 / 2, 1 / 2), "weibull": (0, 0), "median_unbiased": (1 / 3, 1 / 3),
    "normal_unbiased": (3 / 8, 3 / 8),
}  # fmt: skip
_ROUNDINGS = {"lower": _msc.floor, "higher": _msc.ceil, "nearest": _msc.round}


def _at_quantiles(samples: Array, q: Any, last: Any, method: str) -> Any:
    """Each column of the samples is sorted, and counts up to its `last` row."""

    def at(place: Array) -> Any:
        return take_along_axis(samples, _msc.cast(clip(place, 0, last), INT64), 0)

    places, ranks = q * last, q * (last + 1)
    if method in _ROUNDINGS:
        return at(_ROUNDINGS[method](places))
    if method == "inverted_cdf":
        return at(_msc.ceil(ranks) - 1)
    if method == "closest_observation":
        return at(_msc.round(ranks - 1))
    samples = rounded(samples, max(samples._code, FLOAT64))
    if method == "midpoint":
        return at(_msc.floor(places)) / 2 + at(_msc.ceil(places)) / 2
    if method == "averaged_inverted_cdf":
        return at(_msc.ceil(ranks) - 1) / 2 + at(_msc.floor(ranks)) / 2
    if method in _PLOTTING_POSITIONS:
        a, b = _PLOTTING_POSITIONS[method]
        places = clip(ranks + (a + q * (1 - a - b)) - 1, 0, last)
    elif method != "linear":
        raise ValueError(f"{method!r} is not a method of estimating quantiles")
    # A place on a sample still belongs to an interval, whose slope is the derivative by the place.
    below = _msc.max(_msc.min(_msc.floor(places), last - 1), 0)
    return lerp(at(below), at(below + 1), places - below)


def quantile(x: Array, q: Array, axis: Any, keepdims: bool, method: str = "linear", skip_nan: bool = False) -> Any:
    """The axes of the float64 array `q` come first. A result between samples has 64 bits."""
    is_valid = reductions.all((q >= 0) & (q <= 1))
    _msc.require(is_valid, "ValueError", "Quantiles must be in the range [0, 1], and percentiles in [0, 100]")
    axes = axes_of(axis, x.ndim)
    lanes = moveaxis(x, axes, range(len(axes)))
    count, rest = product(lanes.shape[: len(axes)]), lanes.shape[len(axes) :]
    samples = sort(_msc.reshape(lanes, (count, product(rest))), 0)
    if count == 0:
        samples = _msc.full(_msc.result_class(x), (1, product(rest)), math.nan, _msc.float_type(x))
    valid = reductions.count_nonzero(samples == samples, 0, True)
    last = _msc.max(valid - 1, 0)
    result = _at_quantiles(samples, _msc.reshape(q, (q.size, 1)), last, method)
    if not skip_nan:
        result = select(isnan(samples[-1:]), samples[-1:], result)
    kept = tuple([1 if i in axes else extent for i, extent in enumerate(x.shape)]) if keepdims else rest
    return _msc.reshape(result, q.shape + kept)


def cov(rows: Array, correction: float, fweights: Any = None, aweights: Any = None) -> Any:
    """Of the rows of an inexact matrix. `fweights` count each column's repeats, and `aweights` its importance."""
    wide = with_room_for_squares(rows)
    weights = _msc.full(_msc.result_class(rows), rows.shape[1], 1, part_code(wide._code))
    for given in (fweights, aweights):
        if given is not None:
            if given.shape != weights.shape:
                raise ValueError(f"there are {rows.shape[1]} observations, but weights of shape {given.shape}")
            _msc.require(reductions.all(given >= 0), "ValueError", "weights cannot be negative")
            weights = weights * given
    total = _msc.sum(weights)
    centred = wide - _msc.sum(wide * weights, 1, True) / total
    freedom = total - (correction if aweights is None else correction * _msc.sum(weights * aweights) / total)
    return rounded((centred * weights) @ conj(_msc.transpose(centred)) * (1 / _msc.max(freedom, 0)), rows._code)


def bincount(x: Array, weights: Array, minlength: int) -> Any:
    """The sum of the weights at each integer, in their dtype. One weight serves all."""
    require_integers("bincount", x)
    x = _msc.cast(x, INT64)
    _msc.require(reductions.all(x >= 0), "ValueError", "bincount counts only integers that are not negative")
    if minlength < 0:
        raise ValueError("'minlength' must not be negative")
    if weights.ndim and weights.shape != x.shape:
        raise ValueError(f"the weights have shape {weights.shape}, but the integers {x.shape}")
    count = max(int(reductions.extreme(x, None, False, -1, None, True)) + 1, minlength)
    return counts_at((count,), x, weights)


def counts_at(shape: tuple[int, ...], key: Any, weights: Array) -> Any:
    """Adds in 64 bits, since a float32 stops counting at 2**24."""
    code = max(weights._code, FLOAT64) if weights._code >= FLOAT16 else INT64
    totals = _msc.add_at(_msc.full(_msc.result_class(weights), shape, 0, code), key, _msc.cast(weights, code))
    return rounded(totals, weights._code)
