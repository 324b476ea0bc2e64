"""Order statistics, correlation and histograms."""

import math
from typing import Any

import _msc
from _array import statistics
from _array.axes import count_along
from _array.norms import with_room_for_squares
from _array.precision import rounded
from numpy import _reductions
from numpy._creation import array, as_inexact, asarray, full_like, zeros
from numpy._elementwise import divide, sqrt
from numpy._formulas import clip, iscomplexobj, real
from numpy._grids import linspace
from numpy._indexing import ix_
from numpy._joining import concatenate
from numpy._memory import broadcast_to, diagonal, ravel
from numpy._ndarray import ndarray, unboxed
from numpy._reductions import diff, mean
from numpy._shaping import atleast_2d, ndim, squeeze, swapaxes
from numpy._sorting import searchsorted
from numpy._type_info import promote_types


def average(a: Any, axis: Any = None, weights: Any = None, returned: bool = False, *, keepdims: bool = False) -> Any:
    a = asarray(a)
    if weights is None:
        result = mean(a, axis, keepdims=keepdims)
        total = full_like(result, count_along(a, axis))[()]
    else:
        weights = asarray(weights)
        if weights.shape != a.shape:
            if axis is None or weights.shape != (a.shape[axis],):
                raise TypeError("weights must have the shape of a, or be a vector along the given axis")
            weights = swapaxes(array(weights, ndmin=a.ndim), -1, axis)
        code = promote_types(as_inexact(a).dtype, weights.dtype)._code
        weights = with_room_for_squares(rounded(broadcast_to(weights, a.shape), code))
        total = _reductions.sum(weights, axis, keepdims=keepdims)
        _msc.require(_reductions.all(total != 0), "ZeroDivisionError", "Weights sum to zero, can't be normalized")
        result = unboxed(rounded(_reductions.sum(a * weights, axis, keepdims=keepdims) / total, code))
        total = unboxed(rounded(total, code))
    return (result, total) if returned else result


def _median(a: Any, axis: Any, keepdims: bool, skip_nan: bool) -> Any:
    a = as_inexact(a)
    return unboxed(rounded(statistics.quantile(a, asarray(0.5), axis, keepdims, "midpoint", skip_nan), a._code))


def median(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return _median(a, axis, keepdims, False)


def nanmedian(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return _median(a, axis, keepdims, True)


def quantile(a: Any, q: Any, axis: Any = None, *, method: str = "linear", keepdims: bool = False) -> Any:
    return unboxed(statistics.quantile(asarray(a), asarray(q, float), axis, keepdims, method))


def nanquantile(a: Any, q: Any, axis: Any = None, *, method: str = "linear", keepdims: bool = False) -> Any:
    return unboxed(statistics.quantile(asarray(a), asarray(q, float), axis, keepdims, method, skip_nan=True))


def percentile(a: Any, q: Any, axis: Any = None, **options: Any) -> Any:
    return quantile(a, divide(q, 100), axis, **options)


def nanpercentile(a: Any, q: Any, axis: Any = None, **options: Any) -> Any:
    return nanquantile(a, divide(q, 100), axis, **options)


def cov(
    m: Any, y: Any = None, rowvar: bool = True, bias: bool = False, ddof: int | None = None, fweights: Any = None,
    aweights: Any = None,
) -> Any:  # fmt: skip
    groups = [atleast_2d(group) for group in (m, y) if group is not None]
    rows = concatenate([group if rowvar or len(group) == 1 else group.T for group in groups])
    if rows.ndim > 2:
        raise ValueError("m has more than 2 dimensions")
    weights = [None if given is None else asarray(given) for given in (fweights, aweights)]
    rows = asarray(rows, promote_types(rows.dtype, float))
    return squeeze(statistics.cov(rows, int(not bias) if ddof is None else ddof, *weights))


def corrcoef(x: Any, y: Any = None, rowvar: bool = True) -> Any:
    covariances = cov(x, y, rowvar)
    if covariances.ndim == 0:
        return covariances / covariances
    deviations = sqrt(real(diagonal(covariances)))
    ratios = covariances / deviations[:, None] / deviations
    if iscomplexobj(ratios):
        return ratios
    # Only rounding leaves the range, so the clip must not take the derivative.
    return ratios + _msc.stop_gradient(clip(ratios, -1, 1) - ratios)


def bincount(x: Any, weights: Any = None, minlength: int = 0) -> Any:
    x = asarray(x, int if isinstance(x, (list, tuple)) and not x else None)
    if x.ndim != 1:
        raise ValueError("'x' must be a vector of non-negative integers")
    return statistics.bincount(x, asarray(1) if weights is None else asarray(weights, float), minlength)


def histogram_bin_edges(a: Any, bins: Any = 10, range: Any = None) -> Any:
    if isinstance(bins, str):
        raise NotImplementedError("msc's histogram takes a count of bins or their edges, not the name of a rule")
    if ndim(bins) == 1:
        if _reductions.any(diff(bins) < 0):
            raise ValueError("`bins` must increase monotonically, when an array")
        return array(bins)
    a = as_inexact(a)
    low, high = range if range is not None else (_reductions.min(a), _reductions.max(a)) if a.size else (0, 1)
    if bins < 1 or not -math.inf < low <= high < math.inf:
        raise ValueError(f"cannot divide the range [{low}, {high}] into {bins} bins")
    margin = 0.5 if low == high else 0
    return linspace(low - margin, high + margin, bins + 1, dtype=a.dtype)


def histogram(a: Any, bins: Any = 10, range: Any = None, density: bool | None = None, weights: Any = None) -> Any:
    a, edges = ravel(a), histogram_bin_edges(a, bins, range)
    places = searchsorted(edges, a, "right") - (a == edges[-1])
    counts = statistics.counts_at((len(edges) + 1,), places, asarray(1) if weights is None else ravel(weights))[1:-1]
    return counts / diff(edges).astype(float) / _reductions.sum(counts) if density else counts, edges


def histogramdd(
    sample: Any, bins: Any = 10, range: Any = None, density: bool | None = None, weights: Any = None
) -> Any:
    columns = list(atleast_2d(sample.T if isinstance(sample, ndarray) else sample))
    counts = bins if isinstance(bins, (list, tuple, ndarray)) else [bins] * len(columns)
    if len(counts) != len(columns):
        raise ValueError("The dimension of bins must be equal to the dimension of the sample x.")
    edges = [histogram_bin_edges(*each) for each in zip(columns, counts, range or [None] * len(columns))]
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
