"""Compares results with each other and with finite differences. A comparison describes a fault, or gives None."""

import mindspore as ms
import numpy as np
from inputs import direction_for, pattern
from mindspore import Tensor, ops

# The weights of results in the sum that is differentiated. They are exact in float16.
WEIGHTS = (pattern((1 << 18,), 0.8) * 32).round() / 64 + 1
LARGEST = {ms.float16: 65000, ms.float32: 3e38}
SMALLEST = {ms.float16: 1e-6, ms.float32: 1e-37}  # Below these, few digits are left.


def leaves(result):
    """The numbers in a result, as real tensors."""
    if isinstance(result, (tuple, list)):
        return [leaf for item in result for leaf in leaves(item)]
    if isinstance(result, (ms.COOTensor, ms.CSRTensor)):
        return [result.values]
    if not isinstance(result, (Tensor, np.ndarray, np.generic, int, float, complex)):
        return []
    if not isinstance(result, Tensor):
        result = Tensor(np.array(result))
    return [result.real(), result.imag()] if result.is_complex() else [result]


def total(results):
    weighted = Tensor(0.0, ms.float64)
    for offset, result in enumerate(results):
        if result.is_floating_point():
            weighted += (result.reshape(-1).double() * WEIGHTS[offset : offset + result.size]).sum()
    return weighted


def flat(tensors):
    return ops.cat([x.reshape(-1).double() for x in tensors])


def types(tensors):
    return [(x.dtype, x.shape) for x in tensors]


def difference(got, expected, allowed):
    right = ((got - expected).abs() <= allowed) & expected.isfinite() | (got == expected) | got.isnan() & expected.isnan()
    if not right.all():
        at = int(right.int().argmin())
        return f"element {at} is {float(got.reshape(-1)[at]):.6g}, not {float(expected.reshape(-1)[at]):.6g}"


def disagreement(got, expected):
    if types(got) != types(expected):
        return f"gives {types(got)}, not {types(expected)}"
    precision = 1e-4 if ms.float32 in [x.dtype for x in got] else 1e-8
    got, expected = flat(got), flat(expected)
    return difference(got, expected, precision * (1 + expected.abs()))


def fits(x, dtype):
    return x.abs() < LARGEST[dtype]


def imprecision(results, wider_results, dtype):
    """An element that fits the narrow dtype may be off by 1%, and by two float16 roundings of the largest."""
    for got, expected in zip(results, wider_results):
        if got.shape != expected.shape:
            return f"has the shape {got.shape}, not {expected.shape}"
        got, expected = got.double(), expected.double()
        counts = fits(expected, dtype)
        got, expected = ops.where(counts, got, 0), ops.where(counts, expected, 0)
        size = expected.abs()
        if size.size and (fault := difference(got, expected, 0.01 * size + (0.002 * size.max() + SMALLEST[dtype]))):
            return fault


def moved(point, direction, step):
    return [x + step * d for x, d in zip(point, direction)]


def step_for(results):
    """Some functions give float32 whatever they are given. Differences are trusted to 100 steps."""
    return 3e-4 if ms.float32 in [x.dtype for x in results] else 1e-6


def is_smooth(function, point, step):
    """Whether one-sided differences are linear in their direction, as they are only where there is a derivative.

    `function` gives None outside its domain.
    """
    u, v = direction_for(point), direction_for(point, 2.9)
    directions = u, [-a for a in u], v, [-(a + b) / 2 for a, b in zip(u, v)]
    centre, *around = [function(point), *[function(moved(point, d, step)) for d in directions]]
    if any([each is None for each in around]):
        return False
    along_u, against_u, along_v, against_both = [(each - centre) / step for each in around]
    gaps = (along_u + against_u).abs() + (along_u + along_v + 2 * against_both).abs()
    return bool((gaps / (1 + along_u.abs()) <= 100 * step).all())


def wrong_slope(function, point, slope, step):
    """Compares the slope along the point's direction with a central difference."""
    ahead, behind = [function(moved(point, direction_for(point), each)) for each in (step, -step)]
    if ahead is not None and behind is not None:
        expected = (ahead - behind) / (2 * step)
        return difference(slope, expected, 100 * step * (1 + expected.abs()))
