"""Judges one derivative by finite differences."""

from collections.abc import Callable
from math import isfinite
from typing import NamedTuple

_SHRINK = 4  # From one step to the next.
_NOISE_ULPS = 4

_Sampler = Callable[[float], tuple[float, float, float]]


class Verdict(NamedTuple):
    kind: str  # "agrees", "kink" or "wrong"
    left: float
    right: float
    estimate: float


def judge(slope: float, x: float, sample: _Sampler, epsilon: float) -> Verdict:
    """`sample(x)` gives x as it was rounded, the function there, and the magnitude of the terms of that sum.

    Where the function is smooth, the slopes to the left and to the right draw together as the step shrinks. At a
    kink they stay apart, and at a jump they part further, so there no single derivative is right.
    """
    verdict = _look(slope, x, sample, epsilon, max(abs(x), 1.0))
    if verdict.kind == "kink" and 0 < abs(x) < 1:  # The step may have crossed zero, where `log` and `abs` break.
        return _look(slope, x, sample, epsilon, abs(x))
    return verdict


def _look(slope: float, x: float, sample: _Sampler, epsilon: float, scale: float) -> Verdict:
    _, middle, magnitude = sample(x)
    step = scale * epsilon ** (1 / 3)
    sides = []
    for size in (step, step / _SHRINK):
        (low, below, _), (high, above, farther) = sample(x - size), sample(x + size)
        sides.append(((middle - below) / (x - low), (above - middle) / (high - x)))
    noise = _NOISE_ULPS * epsilon * max(magnitude, farther) / size
    return _weigh(slope, sides, noise, epsilon ** (1 / 3))


def _weigh(slope: float, sides: list[tuple[float, float]], noise: float, tolerance: float) -> Verdict:
    left, right = sides[1]
    coarse, fine = [(low + high) / 2 for low, high in sides]
    allowed = noise + tolerance * max(abs(left), abs(right))
    gap, wider_gap = abs(right - left), abs(sides[0][1] - sides[0][0])
    if not isfinite(coarse + fine) or (gap > 2 * allowed and gap > wider_gap / 2):
        return Verdict("kink", left, right, fine)
    # What the estimate moved by bounds what is left of its truncation error.
    agrees = abs(slope - fine) <= allowed + abs(coarse - fine)
    return Verdict("agrees" if agrees else "wrong", left, right, fine)
