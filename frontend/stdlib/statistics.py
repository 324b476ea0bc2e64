"""Averages and spreads."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import Any

from _host import is_staging


class StatisticsError(ValueError):
    pass


def _sample(data: Iterable[Any], least: int, name: str) -> list[Any]:
    values = list(data)
    if len(values) < least:
        raise StatisticsError(f"{name} requires at least {'one data point' if least == 1 else 'two data points'}")
    return values


def _scaled(values: list[Any]) -> tuple[list[int], int]:
    """The values as exact multiples of one unit, and how many of it make 1."""
    ratios = [(value, 1) if isinstance(value, int) else math._detached(value).as_integer_ratio() for value in values]
    scale = max([denominator for _, denominator in ratios])
    return [numerator * (scale // denominator) for numerator, denominator in ratios], scale


def _are_ints(values: list[Any]) -> bool:
    return all([isinstance(value, int) for value in values])


def _quotient(numerator: int, denominator: int, values: list[Any]) -> Any:
    stays_whole = numerator % denominator == 0 and _are_ints(values)
    return numerator // denominator if stays_whole else numerator / denominator


def _like(values: list[Any], result: Any) -> Any:
    """In the items' own class of floats, such as NumPy's."""
    cls = type(sum(values))
    return cls(result) if issubclass(cls, float) else result


def _float_mean(values: list[Any]) -> float:
    """For compiled code, which has no big ints. The exact sum is what rounding took from the first estimate."""
    first = _rough_mean(values)
    return first + math.fsum([term for value in values for term in (value, -first)]) / len(values)


def _rough_mean(values: list[Any]) -> float:
    """Unlike the exact one, it has a derivative."""
    return sum(map(math._float, values)) / len(values)


def mean(data: Iterable[Any]) -> Any:
    values = _sample(data, 1, "mean")
    if not all(map(math.isfinite, values)):
        return sum(values)
    if is_staging():
        return _quotient(sum(values), len(values), values) if _are_ints(values) else _like(values, _float_mean(values))
    multiples, scale = _scaled(values)
    return _like(values, math._tied(_quotient(sum(multiples), scale * len(values), values), _rough_mean(values)))


def fmean(data: Iterable[Any]) -> float:
    values = _sample(data, 1, "fmean")
    return math.fsum(values) / len(values)


def geometric_mean(data: Iterable[Any]) -> float:
    return math.exp(fmean(map(math.log, data)))


def median(data: Iterable[Any]) -> Any:
    values = sorted(_sample(data, 1, "median"))
    middle = len(values) // 2
    return values[middle] if len(values) % 2 else (values[middle - 1] + values[middle]) / 2


def median_low(data: Iterable[Any]) -> Any:
    values = sorted(_sample(data, 1, "median"))
    return values[(len(values) - 1) // 2]


def median_high(data: Iterable[Any]) -> Any:
    values = sorted(_sample(data, 1, "median"))
    return values[len(values) // 2]


def mode(data: Iterable[Any]) -> Any:
    return Counter(_sample(data, 1, "mode")).most_common(1)[0][0]


def _variance(data: Iterable[Any], lost: int) -> Any:
    values = _sample(data, lost + 1, "variance")
    if not all(map(math.isfinite, values)):
        return math.nan
    count = len(values)
    if is_staging():
        if _are_ints(values):
            return _quotient(count * sum([x * x for x in values]) - sum(values) ** 2, count * (count - lost), values)
        center = _rough_mean(values)
        offsets = [math._float(value) - center for value in values]
        squares = math.fsum([x * x for x in offsets]) - sum(offsets) ** 2 / count
        return _like(values, squares / (count - lost))
    multiples, scale = _scaled(values)
    spread = count * sum([x * x for x in multiples]) - sum(multiples) ** 2
    center = _rough_mean(values)
    rough = sum([(x - center) * (x - center) for x in map(math._float, values)]) / (count - lost)
    return _like(values, math._tied(_quotient(spread, scale * scale * count * (count - lost), values), rough))


def variance(data: Iterable[Any]) -> Any:
    return _variance(data, 1)


def pvariance(data: Iterable[Any]) -> Any:
    return _variance(data, 0)


def _deviation(data: Iterable[Any], lost: int) -> float:
    """Scaled by a power of two, so that the variance neither overflows nor vanishes."""
    values = list(data)
    size = max([abs(math._detached(value)) for value in values], default=0)
    is_ordinary = not math.isfinite(size) or not size or 1e-100 < size < 1e100
    if _are_ints(values) and (is_staging() or is_ordinary):
        return math.sqrt(_variance(values, lost))
    unit = 1.0 if is_ordinary else math.exp2(math.floor(math.log2(size)) - 1)
    return math.sqrt(_variance([math._float(value) / unit for value in values], lost)) * unit


def stdev(data: Iterable[Any]) -> float:
    return _deviation(data, 1)


def pstdev(data: Iterable[Any]) -> float:
    return _deviation(data, 0)
