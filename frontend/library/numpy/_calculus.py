"""Sampled functions: interpolation, integrals, derivatives, convolution and windows."""

import math
from typing import Any

import numpy as np
from numpy._creation import arange, as_inexact, asarray
from numpy._shaping import axes_of


def interp(x: Any, xp: Any, fp: Any, left: Any = None, right: Any = None, period: Any = None) -> Any:
    x, xp, fp = asarray(x, float), asarray(xp, float), asarray(fp, float)
    if xp.ndim != 1 or xp.shape != fp.shape or xp.size == 0:
        raise ValueError("xp and fp must be vectors of the same length, and not empty")
    if period is not None:
        period = abs(period)
        order = np.argsort(xp % period)
        knots = (xp % period)[order]
        return interp(x % period, np.r_[knots[-1] - period, knots, knots[0] + period], np.pad(fp[order], 1, "wrap"))
    below = np.maximum(np.searchsorted(xp, x, "right") - 1, 0)
    above = np.minimum(below + 1, len(xp) - 1)
    inside = (fp[above] - fp[below]) / (xp[above] - xp[below]) * (x - xp[below]) + fp[below]
    outside = [fp[0] if left is None else left, fp[-1] if right is None else right]
    return np.select([x < xp[0], x > xp[-1], x == xp[below]], [*outside, fp[below]], inside)[()]


def trapz(y: Any, x: Any = None, dx: Any = 1.0, axis: int = -1) -> Any:
    heights = np.moveaxis(y, axis, -1)
    widths = dx if x is None else np.diff(x if np.ndim(x) == 1 else np.moveaxis(x, axis, -1))
    return np.sum(widths * (heights[..., 1:] + heights[..., :-1]) / 2.0, -1)


def _parabola_slope(f: Any, before: Any, after: Any, at: Any) -> Any:
    """The slope, at `at`, of the parabola through the three values `f` at -before, 0 and after."""
    rise, next_rise = (f[1] - f[0]) / before, (f[2] - f[1]) / after
    return rise + (next_rise - rise) * (before + 2 * at) / (before + after)


def _slopes(f: Any, spacing: Any, edge_order: int) -> Any:
    """Along the last axis."""
    count = f.shape[-1]
    if edge_order not in (1, 2) or count <= edge_order:
        raise ValueError("edge_order must be 1 or 2, and less than the count of samples")
    steps = np.diff(spacing) if np.ndim(spacing) else np.full(count - 1, spacing)
    result = np.zeros_like(f)
    if np.all(steps == steps[0]):
        result[..., 1:-1] = (f[..., 2:] - f[..., :-2]) / (2.0 * steps[0])
    else:
        result[..., 1:-1] = _parabola_slope((f[..., :-2], f[..., 1:-1], f[..., 2:]), steps[:-1], steps[1:], 0)
    if edge_order == 1:
        result[..., 0], result[..., -1] = (f[..., 1] - f[..., 0]) / steps[0], (f[..., -1] - f[..., -2]) / steps[-1]
    else:
        result[..., 0] = _parabola_slope(np.moveaxis(f, -1, 0)[:3], steps[0], steps[1], -steps[0])
        result[..., -1] = _parabola_slope(np.moveaxis(f, -1, 0)[-3:], steps[-2], steps[-1], steps[-1])
    return result


def gradient(f: Any, *varargs: Any, axis: Any = None, edge_order: int = 1) -> Any:
    f = as_inexact(f)
    axes = axes_of(axis, f.ndim)
    spacings = (varargs or (1.0,)) * len(axes) if len(varargs) <= 1 else varargs
    if len(spacings) != len(axes):
        raise TypeError("invalid number of arguments")
    results = [np.moveaxis(_slopes(np.moveaxis(f, i, -1), h, edge_order), -1, i) for i, h in zip(axes, spacings)]
    return results[0] if len(results) == 1 else results


def unwrap(p: Any, discont: Any = None, axis: int = -1, *, period: float = 2 * math.pi) -> Any:
    jumps = np.diff(p, axis=axis, prepend=np.take(p, [0], axis))
    wrapped = (jumps + period / 2) % period - period / 2
    wrapped = np.where((wrapped == -period / 2) & (jumps > 0), period / 2, wrapped)
    return np.cumsum(np.where(abs(jumps) < (period / 2 if discont is None else discont), 0, wrapped - jumps), axis) + p


def convolve(a: Any, v: Any, mode: str = "full") -> Any:
    short, long = sorted([np.atleast_1d(v), np.atleast_1d(a)], key=len)
    if short.size == 0 or mode not in ("full", "same", "valid"):
        raise ValueError("the operands cannot be empty, and the mode is 'full', 'same' or 'valid'")
    result = np.zeros(len(long) + len(short) - 1, np.promote_types(short.dtype, long.dtype))
    for i in range(len(short)):
        result[i : i + len(long)] += short[i : i + 1] * long
    if mode == "same":
        return result[(len(short) - 1) // 2 :][: len(long)]
    return result if mode == "full" else result[len(short) - 1 : len(long)]


def correlate(a: Any, v: Any, mode: str = "valid") -> Any:
    if len(a) < len(v):
        return np.conjugate(correlate(v, a, mode))[::-1]
    return convolve(a, np.conjugate(v)[::-1], mode)


def _cosine_window(count: int, *weights: float) -> Any:
    if count <= 1:
        return np.ones(max(count, 0))
    return sum(
        [weight * np.cos(i * math.pi * arange(1 - count, count, 2) / (count - 1)) for i, weight in enumerate(weights)]
    )


def hanning(M: int) -> Any:
    return _cosine_window(M, 0.5, 0.5)


def hamming(M: int) -> Any:
    return _cosine_window(M, 0.54, 0.46)


def blackman(M: int) -> Any:
    return _cosine_window(M, 0.42, 0.5, 0.08)


def bartlett(M: int) -> Any:
    return 1 - abs(arange(1 - M, M, 2)) / (M - 1) if M > 1 else np.ones(max(M, 0))


def i0(x: Any) -> Any:
    from mindspore import Tensor, ops

    return np.array(ops.bessel_i0(Tensor(as_inexact(x))))


def kaiser(M: int, beta: float) -> Any:
    return i0(beta * np.sqrt(1 - (arange(1 - M, M, 2) / (M - 1)) ** 2)) / i0(beta) if M > 1 else np.ones(max(M, 0))
