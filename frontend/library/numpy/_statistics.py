"""Order statistics, correlation and histograms."""

import math
from collections.abc import Callable
from typing import Any

import _msc
import numpy as np
from numpy._creation import as_inexact, asarray
from numpy._shaping import axes_of, ravel


def average(a: Any, axis: Any = None, weights: Any = None, returned: bool = False, *, keepdims: bool = False) -> Any:
    a = asarray(a)
    if weights is None:
        result = np.mean(a, axis, keepdims=keepdims)
        total = np.full_like(result, a.size / result.size)[()]
    else:
        weights = asarray(weights)
        if weights.shape != a.shape:
            if axis is None or weights.shape != (a.shape[axis],):
                raise TypeError("weights must have the shape of a, or be a vector along the given axis")
            weights = np.swapaxes(np.array(weights, ndmin=a.ndim), -1, axis)
        dtype = np.promote_types(as_inexact(a).dtype, weights.dtype)
        total = np.sum(np.broadcast_to(weights, a.shape), axis, dtype, keepdims=keepdims)
        if np.any(total == 0):
            raise ZeroDivisionError("Weights sum to zero, can't be normalized")
        result = np.sum(np.multiply(a, weights, dtype=dtype), axis, keepdims=keepdims) / total
    return (result, total) if returned else result


def _order_statistic(pick: Callable[[Any], Any], a: Any, axis: Any, keepdims: bool, skip_nan: bool = False) -> Any:
    """`pick` gets the samples sorted along axis 0, and may give leading axes of its own."""
    a = asarray(a)
    axes = axes_of(axis, a.ndim)
    samples = np.moveaxis(a, axes, range(len(axes)))
    rest = samples.shape[len(axes) :]
    samples = np.sort(samples.reshape((math.prod(samples.shape[: len(axes)]), *rest)), 0)
    if len(samples) == 0:
        samples = np.full((1, *rest), math.nan)
    if skip_nan:
        result = np.apply_along_axis(lambda lane: pick(lane[: max(np.sum(lane == lane), 1)]), 0, samples)
    else:
        result = pick(samples)
        if a.dtype.kind == "f":
            result = np.where(np.isnan(samples[-1]), samples[-1], result)
    kept = tuple([1 if i in axes else extent for i, extent in enumerate(a.shape)]) if keepdims else rest
    return result.reshape(result.shape[: result.ndim - len(rest)] + kept)[()]


def _middle(samples: Any) -> Any:
    return np.mean(samples[(len(samples) - 1) // 2 : len(samples) // 2 + 1], 0)


def median(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return _order_statistic(_middle, a, axis, keepdims)


def nanmedian(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return _order_statistic(_middle, a, axis, keepdims, skip_nan=True)


def _quantiles(q: Any, method: str) -> Callable[[Any], Any]:
    fractions = asarray(q, float)
    roundings = {"lower": np.floor, "higher": np.ceil, "nearest": np.rint}
    if not np.all((fractions >= 0) & (fractions <= 1)):
        raise ValueError("Quantiles must be in the range [0, 1], and percentiles in [0, 100]")
    if method not in ("linear", "midpoint", *roundings):
        raise ValueError(f"the method {method!r} is not supported")

    def pick(samples: Any) -> Any:
        places = fractions * (len(samples) - 1)
        if method in roundings:
            return samples[roundings[method](places).astype(int)]
        below, above = samples[np.floor(places).astype(int)], samples[np.ceil(places).astype(int)]
        share = places % 1 if method == "linear" else np.full_like(places, 0.5)
        share = np.expand_dims(share, range(1 - samples.ndim, 0)) if share.ndim else share
        return np.where(share >= 0.5, above - (above - below) * (1 - share), below + (above - below) * share)

    return pick


def quantile(a: Any, q: Any, axis: Any = None, *, method: str = "linear", keepdims: bool = False) -> Any:
    return _order_statistic(_quantiles(q, method), a, axis, keepdims)


def nanquantile(a: Any, q: Any, axis: Any = None, *, method: str = "linear", keepdims: bool = False) -> Any:
    return _order_statistic(_quantiles(q, method), a, axis, keepdims, skip_nan=True)


def percentile(a: Any, q: Any, axis: Any = None, **options: Any) -> Any:
    return quantile(a, np.divide(q, 100), axis, **options)


def nanpercentile(a: Any, q: Any, axis: Any = None, **options: Any) -> Any:
    return nanquantile(a, np.divide(q, 100), axis, **options)


def cov(m: Any, y: Any = None, rowvar: bool = True, bias: bool = False, ddof: int | None = None) -> Any:
    groups = [np.atleast_2d(group) for group in (m, y) if group is not None]
    rows = np.concatenate([group if rowvar or len(group) == 1 else group.T for group in groups])
    rows = asarray(rows, np.promote_types(rows.dtype, float))
    rows = rows - np.mean(rows, 1, keepdims=True)
    freedom = rows.shape[1] - (int(not bias) if ddof is None else ddof)
    return np.squeeze(rows @ np.conjugate(rows.T) * np.divide(1, max(freedom, 0)))


def corrcoef(x: Any, y: Any = None, rowvar: bool = True) -> Any:
    covariances = cov(x, y, rowvar)
    if covariances.ndim == 0:
        return covariances / covariances
    deviations = np.sqrt(np.diagonal(covariances))
    return np.clip(covariances / deviations[:, None] / deviations, -1, 1)


def bincount(x: Any, weights: Any = None, minlength: int = 0) -> Any:
    x = asarray(x)
    if x.ndim != 1 or np.any(x < 0):
        raise ValueError("'x' must be a vector of non-negative integers")
    if x.size and x.dtype.kind == "f":
        raise TypeError(f"Cannot cast array data from {x.dtype!r} to dtype('int64') according to the rule 'safe'")
    x = asarray(x, int)
    counts = np.zeros(max(int(np.max(x, initial=-1)) + 1, minlength), int if weights is None else float)
    return _msc.add_at(counts, x, 1 if weights is None else asarray(weights, float))


def histogram_bin_edges(a: Any, bins: Any = 10, range: Any = None) -> Any:
    if isinstance(bins, str):
        raise NotImplementedError("msc's histogram takes a count of bins or their edges, not the name of a rule")
    if np.ndim(bins) == 1:
        if np.any(np.diff(bins) < 0):
            raise ValueError("`bins` must increase monotonically, when an array")
        return np.array(bins)
    a = as_inexact(a)
    low, high = range if range is not None else (np.min(a), np.max(a)) if a.size else (0, 1)
    if bins < 1 or not -math.inf < low <= high < math.inf:
        raise ValueError(f"cannot divide the range [{low}, {high}] into {bins} bins")
    margin = 0.5 if low == high else 0
    return np.linspace(low - margin, high + margin, bins + 1, dtype=a.dtype)


def histogram(a: Any, bins: Any = 10, range: Any = None, density: bool | None = None, weights: Any = None) -> Any:
    a, edges = ravel(a), histogram_bin_edges(a, bins, range)
    places = np.searchsorted(edges, a, "right") - (a == edges[-1])
    counts = bincount(places, None if weights is None else ravel(weights), len(edges) + 1)[1:-1]
    if weights is not None:
        counts = counts.astype(asarray(weights).dtype)
    return counts / np.diff(edges).astype(float) / np.sum(counts) if density else counts, edges


def histogramdd(
    sample: Any, bins: Any = 10, range: Any = None, density: bool | None = None, weights: Any = None
) -> Any:
    columns = list(np.atleast_2d(sample.T if isinstance(sample, np.ndarray) else sample))
    counts = bins if isinstance(bins, (list, tuple, np.ndarray)) else [bins] * len(columns)
    if len(counts) != len(columns):
        raise ValueError("The dimension of bins must be equal to the dimension of the sample x.")
    edges = [histogram_bin_edges(*each) for each in zip(columns, counts, range or [None] * len(columns))]
    places = tuple([np.searchsorted(own, x, "right") - (x == own[-1]) for x, own in zip(columns, edges)])
    padded = _msc.add_at(np.zeros([len(own) + 1 for own in edges]), places, 1 if weights is None else weights)
    result = padded[(slice(1, -1),) * len(edges)].copy()
    volumes = math.prod(np.ix_(*[np.diff(own) for own in edges]))
    return result / volumes / result.sum() if density else result, edges


def histogram2d(
    x: Any, y: Any, bins: Any = 10, range: Any = None, density: bool | None = None, weights: Any = None
) -> tuple[Any, ...]:
    is_shared = hasattr(bins, "__len__") and len(bins) > 2
    result, edges = histogramdd([x, y], [bins, bins] if is_shared else bins, range, density, weights)
    return result, *edges
