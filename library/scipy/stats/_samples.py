"""Statistics of samples, such as the moments that a model is fitted to."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import _msc
import numpy as np
from _unused import refuse
from scipy.special import betainc, ndtri


def _sample(a: Any, nan_policy: str) -> Any:
    if nan_policy not in ("propagate", "omit", "raise"):
        raise ValueError("nan_policy must be one of {'omit', 'propagate', 'raise'}")
    a = np.asarray(a)
    if nan_policy == "raise":
        _msc.require(~np.isnan(a).any(), "ValueError", "The input contains nan values")
    return a if a.dtype.kind in "fc" else a.astype(float)


def _reduction(name: str, nan_policy: str) -> Callable[..., Any]:
    return getattr(np, "nan" + name if nan_policy == "omit" else name)  # type: ignore[no-any-return]


def _count(a: Any, axis: Any, nan_policy: str, keepdims: bool) -> Any:
    is_counted = ~np.isnan(a) if nan_policy == "omit" else np.ones(a.shape, bool)
    return is_counted.sum(axis, keepdims=keepdims).astype(a.dtype)


def moment(
    a: Any, order: Any = 1, axis: Any = 0, nan_policy: str = "propagate", *, center: Any = None, keepdims: bool = False
) -> Any:
    a, mean = _sample(a, nan_policy), _reduction("mean", nan_policy)
    deviations = a - (mean(a, axis, keepdims=True) if center is None else center)
    if np.ndim(order) == 0:
        return mean(deviations**order, axis, keepdims=keepdims)
    return np.array([mean(deviations**each, axis, keepdims=keepdims) for each in order])


def _standardized_moment(a: Any, order: int, axis: Any, nan_policy: str, keepdims: bool) -> tuple[Any, Any]:
    """With the sample's size."""
    a = _sample(a, nan_policy)
    variance, higher = [moment(a, each, axis, nan_policy, keepdims=keepdims) for each in (2, order)]
    return higher / variance ** (order / 2), _count(a, axis, nan_policy, keepdims)


def skew(a: Any, axis: Any = 0, bias: bool = True, nan_policy: str = "propagate", *, keepdims: bool = False) -> Any:
    value, n = _standardized_moment(a, 3, axis, nan_policy, keepdims)
    return value if bias else np.where(n > 2, value * np.sqrt(n * (n - 1)) / np.maximum(n - 2, 1), value)[()]


def kurtosis(
    a: Any, axis: Any = 0, fisher: bool = True, bias: bool = True, nan_policy: str = "propagate", *,
    keepdims: bool = False,
) -> Any:  # fmt: skip
    value, n = _standardized_moment(a, 4, axis, nan_policy, keepdims)
    if not bias:
        excess = (n - 1) * ((n + 1) * value - 3 * (n - 1)) / np.maximum((n - 2) * (n - 3), 1)
        value = np.where(n > 3, excess + 3, value)[()]
    return value - 3 if fisher else value


def zscore(a: Any, axis: Any = 0, ddof: int = 0, nan_policy: str = "propagate") -> Any:
    a = _sample(a, nan_policy)
    spread = _reduction("std", nan_policy)(a, axis, ddof=ddof, keepdims=True)
    return (a - _reduction("mean", nan_policy)(a, axis, keepdims=True)) / spread


def sem(a: Any, axis: Any = 0, ddof: int = 1, nan_policy: str = "propagate", *, keepdims: bool = False) -> Any:
    a = _sample(a, nan_policy)
    spread = _reduction("std", nan_policy)(a, axis, ddof=ddof, keepdims=keepdims)
    return spread / np.sqrt(_count(a, axis, nan_policy, keepdims))


def _weighted_mean(a: Any, axis: Any, weights: Any, is_omitted: Any, keepdims: bool) -> Any:
    if is_omitted is None:
        return np.average(a, axis, weights, keepdims=keepdims)
    kept = np.average(~is_omitted, axis, weights, keepdims=keepdims).astype(a.dtype)
    return np.average(np.where(is_omitted, 0, a), axis, weights, keepdims=keepdims) / kept


def gmean(
    a: Any, axis: Any = 0, dtype: Any = None, weights: Any = None, *, nan_policy: str = "propagate",
    keepdims: bool = False,
) -> Any:  # fmt: skip
    a = _sample(np.asarray(a, dtype), nan_policy)
    return np.exp(_weighted_mean(np.log(a), axis, weights, np.isnan(a) if nan_policy == "omit" else None, keepdims))


def hmean(
    a: Any, axis: Any = 0, dtype: Any = None, *, weights: Any = None, nan_policy: str = "propagate",
    keepdims: bool = False,
) -> Any:  # fmt: skip
    a = _sample(np.asarray(a, dtype), nan_policy)
    inverses = np.where(a < 0, math.nan, 1 / a)
    return 1 / _weighted_mean(inverses, axis, weights, np.isnan(a) if nan_policy == "omit" else None, keepdims)


def _divisor(scale: Any, of_normal: Any) -> Any:
    if isinstance(scale, str) and scale.lower() != "normal":
        raise ValueError(f"{scale} is not a valid scale value.")
    return of_normal if isinstance(scale, str) else scale


def iqr(
    x: Any, axis: Any = None, rng: Any = (25, 75), scale: Any = 1.0, nan_policy: str = "propagate",
    interpolation: str = "linear", keepdims: bool = False,
) -> Any:  # fmt: skip
    percentile = _reduction("percentile", nan_policy)
    low, high = percentile(_sample(x, nan_policy), sorted(rng), axis, method=interpolation, keepdims=keepdims)
    return (high - low) / _divisor(scale, 2 * ndtri(0.75))


def median_abs_deviation(
    x: Any, axis: Any = 0, center: Any = None, scale: Any = 1.0, nan_policy: str = "propagate", *,
    keepdims: bool = False,
) -> Any:  # fmt: skip
    refuse("median_abs_deviation", center=center is not None and center is not np.median)
    x, median = _sample(x, nan_policy), _reduction("median", nan_policy)
    return median(abs(x - median(x, axis, keepdims=True)), axis, keepdims=keepdims) / _divisor(scale, ndtri(0.75))


def _ranks(row: Any, method: str) -> Any:
    """NaNs come last."""
    ordered = np.sort(row)
    if method == "ordinal":
        return np.argsort(np.argsort(row, kind="stable")) + 1
    if method == "dense":
        return np.searchsorted(np.unique(row), row) + 1
    least, most = np.searchsorted(ordered, row) + 1, np.searchsorted(ordered, row, "right")
    return least if method == "min" else most if method == "max" else (least + most) / 2


def rankdata(a: Any, method: str = "average", *, axis: int | None = None, nan_policy: str = "propagate") -> Any:
    if method not in ("average", "min", "max", "dense", "ordinal"):
        raise ValueError(f'unknown method "{method}"')
    a, axis = (np.ravel(a), 0) if axis is None else (np.asarray(a), axis)
    is_missing = np.isnan(_sample(a, nan_policy))
    ranks = np.apply_along_axis(_ranks, axis, a, method)
    if not is_missing.any():
        return ranks
    return np.where(is_missing if nan_policy == "omit" else is_missing.any(axis, keepdims=True), math.nan, ranks)


class Correlation(NamedTuple):
    statistic: Any
    pvalue: Any

    @property
    def correlation(self) -> Any:
        return self.statistic


def _tested(r: Any, count: int, alternative: str) -> Correlation:
    """Between independent normal samples, (1 + r) / 2 has a symmetric beta distribution."""
    if alternative not in ("two-sided", "less", "greater"):
        raise ValueError("`alternative` must be 'less', 'greater', or 'two-sided'.")
    end = -abs(r) if alternative == "two-sided" else r if alternative == "less" else -r
    tail = betainc(count / 2 - 1, count / 2 - 1, (1 + end) / 2) * (2 if alternative == "two-sided" else 1)
    return Correlation(r, np.where(count == 2, 1.0, np.minimum(tail, 1))[()])


def pearsonr(x: Any, y: Any, *, alternative: str = "two-sided", axis: int = 0) -> Correlation:
    x, y = _sample(x, "propagate"), _sample(y, "propagate")
    if x.shape[axis] != y.shape[axis] or x.shape[axis] < 2:
        raise ValueError("`x` and `y` must have the same length along `axis`, of at least 2.")
    return _tested(np.clip(np.mean(zscore(x, axis) * zscore(y, axis), axis), -1, 1), x.shape[axis], alternative)


def spearmanr(a: Any, b: Any, *, alternative: str = "two-sided") -> Correlation:
    refuse("spearmanr", a=np.ndim(a) != 1, b=np.ndim(b) != 1)
    return pearsonr(rankdata(a), rankdata(b), alternative=alternative)


class _Line(NamedTuple):
    slope: Any
    intercept: Any
    rvalue: Any
    pvalue: Any
    stderr: Any


class Regression(_Line):
    intercept_stderr: Any


def linregress(x: Any, y: Any, alternative: str = "two-sided") -> Regression:
    x, y = _sample(x, "propagate"), _sample(y, "propagate")
    complaint = "Cannot calculate a linear regression if all x values are identical"
    _msc.require(x.max() != x.min(), "ValueError", complaint)
    r, pvalue = pearsonr(x, y, alternative=alternative)
    slope = np.mean((x - x.mean()) * (y - y.mean())) / x.var()
    intercept = y.mean() - slope * x.mean()
    error = np.sqrt(np.var(y - slope * x) / (x.var() * max(len(x) - 2, 1)))
    result = Regression(slope, intercept, r, pvalue, error)
    result.intercept_stderr = error * np.sqrt(np.mean(x * x))
    return result
