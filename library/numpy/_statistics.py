"""Averages, order statistics and correlation."""

from collections.abc import Callable
from typing import Any

import _msc
from _array import statistics
from _array.axes import count_along
from _array.norms import with_room_for_squares
from _array.precision import rounded
from _unused import hints
from numpy import _reductions
from numpy._creation import array, as_inexact, asarray, full_like
from numpy._elementwise import sqrt
from numpy._formulas import clip, iscomplexobj, real
from numpy._joining import concatenate
from numpy._memory import broadcast_to, diagonal
from numpy._ndarray import store_out, unboxed
from numpy._reductions import mean
from numpy._shaping import atleast_2d, squeeze, swapaxes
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


def median(a: Any, axis: Any = None, out: Any = None, overwrite_input: bool = False, keepdims: bool = False) -> Any:
    hints(overwrite_input)
    return store_out(_median(a, axis, keepdims, False), out)


def nanmedian(a: Any, axis: Any = None, out: Any = None, overwrite_input: bool = False, keepdims: bool = False) -> Any:
    hints(overwrite_input)
    return store_out(_median(a, axis, keepdims, True), out)


def _quantile_function(name: str, whole: int, skip_nan: bool) -> Callable[..., Any]:
    def function(
        a: Any, q: Any, axis: Any = None, out: Any = None, overwrite_input: bool = False, method: str = "linear",
        keepdims: bool = False, *, interpolation: str | None = None,
    ) -> Any:  # fmt: skip
        hints(overwrite_input)
        shares = asarray(asarray(q, float) / whole)
        result = statistics.quantile(asarray(a), shares, axis, keepdims, interpolation or method, skip_nan)
        return store_out(unboxed(result), out)

    function.__name__ = function.__qualname__ = name
    return function


quantile = _quantile_function("quantile", 1, skip_nan=False)
nanquantile = _quantile_function("nanquantile", 1, skip_nan=True)
percentile = _quantile_function("percentile", 100, skip_nan=False)
nanpercentile = _quantile_function("nanpercentile", 100, skip_nan=True)


def cov(
    m: Any, y: Any = None, rowvar: bool = True, bias: bool = False, ddof: int | None = None, fweights: Any = None,
    aweights: Any = None, *, dtype: Any = None,
) -> Any:  # fmt: skip
    groups = [atleast_2d(group) for group in (m, y) if group is not None]
    rows = concatenate([group if rowvar or len(group) == 1 else group.T for group in groups])
    if rows.ndim > 2:
        raise ValueError("m has more than 2 dimensions")
    weights = [None if given is None else asarray(given) for given in (fweights, aweights)]
    rows = asarray(rows, promote_types(rows.dtype, float) if dtype is None else dtype)
    return squeeze(statistics.cov(rows, int(not bias) if ddof is None else ddof, *weights))


def corrcoef(x: Any, y: Any = None, rowvar: bool = True, *, dtype: Any = None) -> Any:
    covariances = cov(x, y, rowvar, dtype=dtype)
    if covariances.ndim == 0:
        return covariances / covariances
    deviations = sqrt(real(diagonal(covariances)))
    ratios = covariances / deviations[:, None] / deviations
    if iscomplexobj(ratios):
        return ratios
    # Only rounding leaves the range, so the clip must not take the derivative.
    return ratios + _msc.stop_gradient(clip(ratios, -1, 1) - ratios)
