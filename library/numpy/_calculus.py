"""Sampled functions: interpolation, integrals, derivatives, convolution and windows."""

import math
from typing import Any

import _msc
from _array import scans, special, windows
from _array.axes import along, axes_of, axis_of
from _array.elementwise import clip, isinf
from _array.loops import run_loop
from _array.precision import in_float32, rounded, widened
from _msc import select
from numpy._creation import as_inexact, asarray
from numpy._elementwise import conjugate
from numpy._formulas import iscomplexobj
from numpy._indexing import where
from numpy._joining import concatenate
from numpy._ndarray import ndarray, unboxed
from numpy._order import laid_out
from numpy._reductions import cumsum, diff
from numpy._shaping import atleast_1d, moveaxis
from numpy._sorting import argsort, searchsorted
from numpy._type_info import promote_types


def _at(vector: Any, places: Any) -> Any:
    """The places are in range, so they need none of the passes that wrap and check an index."""
    return _msc.apply("gather", [vector, places]) if places.ndim else vector[places]


def interp(x: Any, xp: Any, fp: Any, left: Any = None, right: Any = None, period: Any = None) -> Any:
    x, xp, fp = asarray(x, float), asarray(xp, float), asarray(fp, complex if iscomplexobj(fp) else float)
    if xp.ndim != 1 or xp.shape != fp.shape or xp.size == 0:
        raise ValueError("xp and fp must be vectors of the same length, and not empty")
    if period is not None:
        if period == 0:
            raise ValueError("period must be a non-zero value")
        period = abs(period)
        order = argsort(xp % period)
        knots, values = (xp % period)[order], fp[order]
        knots = concatenate((knots[-1:] - period, knots, knots[:1] + period))
        return interp(x % period, knots, concatenate((values[-1:], values, values[:1])))
    # A point on a knot still belongs to an interval, whose slope is its derivative.
    below = clip(searchsorted(xp, x, "right") - 1, 0, max(len(xp) - 2, 0))
    above = _msc.min(below + 1, len(xp) - 1)
    start, stop, low, high = _at(xp, below), _at(xp, above), _at(fp, below), _at(fp, above)
    is_infinite = isinf(low)
    slope = select((low == high) & is_infinite, 0, high - low) / select(start == stop, 1, stop - start)
    from_stop = (x == stop) | (is_infinite & (x != start))
    is_before, is_after = x < xp[0], x > xp[-1]
    inside = _msc.mul0(select(is_before | is_after, 0, x - select(from_stop, stop, start)), slope)
    inside = inside + select(from_stop, high, low)
    ends = fp[0] if left is None else left, fp[-1] if right is None else right
    return unboxed(select(is_before, ends[0], select(is_after, ends[1], inside)))


def trapz(y: Any, x: Any = None, dx: Any = 1.0, axis: int = -1) -> Any:
    return unboxed(scans.trapezoid(as_inexact(y), None if x is None else as_inexact(x), dx, axis))


def _parabola_slope(f: Any, before: Any, after: Any, at: Any) -> Any:
    """The slope, at `at`, of the parabola through the three values `f` at -before, 0 and after."""
    rise, next_rise = (f[1] - f[0]) / before, (f[2] - f[1]) / after
    return rise + (next_rise - rise) * (before + 2 * at) / (before + after)


def _slopes(f: Any, spacing: Any, edge_order: int) -> Any:
    """Along the last axis. The spacing is one step, or the coordinates."""
    count = f.shape[-1]
    if edge_order not in (1, 2) or count <= edge_order:
        raise ValueError("edge_order must be 1 or 2, and less than the count of samples")
    if spacing.ndim == 0:
        steps, inner = _msc.broadcast(spacing, count - 1), (f[..., 2:] - f[..., :-2]) / (2.0 * spacing)
    elif spacing.shape == (count,):
        steps = diff(spacing)
        inner = _parabola_slope((f[..., :-2], f[..., 1:-1], f[..., 2:]), steps[:-1], steps[1:], 0)
    else:
        raise ValueError("distances must be scalars, or match the length of the corresponding dimension")
    head, tail = [f[..., i : i + 1] for i in range(3)], [f[..., -3:-2], f[..., -2:-1], f[..., -1:]]
    if edge_order == 1:
        first, last = (head[1] - head[0]) / steps[0], (tail[2] - tail[1]) / steps[-1]
    else:
        first = _parabola_slope(head, steps[0], steps[1], -steps[0])
        last = _parabola_slope(tail, steps[-2], steps[-1], steps[-1])
    return concatenate((first, inner, last), -1)


def gradient(f: Any, *varargs: Any, axis: Any = None, edge_order: int = 1) -> Any:
    f = as_inexact(f)
    axes = axes_of(axis, f.ndim)
    spacings = (varargs or (1.0,)) * len(axes) if len(varargs) <= 1 else varargs
    if len(spacings) != len(axes):
        raise TypeError("invalid number of arguments")
    results = []
    for i, spacing in zip(axes, spacings):
        slopes = _slopes(moveaxis(widened(f), i, -1), widened(as_inexact(spacing)), edge_order)
        results.append(laid_out(moveaxis(rounded(slopes, f._code), -1, i), _msc.axis_order(f)))
    return results[0] if len(results) == 1 else results


def unwrap(p: Any, discont: Any = None, axis: int = -1, *, period: float = 2 * math.pi) -> Any:
    p = asarray(p)
    code = _msc.result_type(p, period)
    wide = widened(as_inexact(p))
    jumps = diff(wide, axis=axis, prepend=wide[along(axis_of(axis, p.ndim), slice(1))])
    wrapped = (jumps + period / 2) % period - period / 2
    wrapped = where((wrapped == -period / 2) & (jumps > 0), period / 2, wrapped)
    corrections = where(abs(jumps) < (period / 2 if discont is None else discont), 0, wrapped - jumps)
    return rounded(cumsum(corrections, axis) + wide, code)


def _add_shifted(result: Any, short: Any, long: Any) -> None:
    for i in range(len(short)):
        result[i : i + len(long)] += short[i : i + 1] * long


def _add_windows(result: Any, short: Any, long: Any) -> None:
    for i in range(len(short)):
        result += short[len(short) - 1 - i] * long[i : i + len(result)]


def _dot_windows(result: Any, short: Any, long: Any) -> None:
    kernel = short[::-1].copy()
    for i in range(len(result)):
        result[i] = _msc.sum(long[i : i + len(kernel)] * kernel)


@in_float32
def _convolution(short: Any, long: Any, is_full: bool) -> Any:
    """It loops over the shorter of the kernel and the result."""
    code = promote_types(short.dtype, long.dtype)._code
    result = _msc.full(ndarray, len(long) + (len(short) - 1 if is_full else 1 - len(short)), 0, code)
    short, long = rounded(short, code), rounded(long, code)
    if is_full:
        run_loop(len(short), _add_shifted, result, short, long)
    elif len(short) <= len(result):
        run_loop(len(short), _add_windows, result, short, long)
    else:
        run_loop(len(result), _dot_windows, result, short, long)
    return result


def convolve(a: Any, v: Any, mode: str = "full") -> Any:
    short, long = atleast_1d(v), atleast_1d(a)
    if len(short) > len(long):
        short, long = long, short
    if short.size == 0 or short.ndim + long.ndim > 2 or mode not in ("full", "same", "valid"):
        raise ValueError("the operands must be vectors and not empty, and the mode 'full', 'same' or 'valid'")
    result = _convolution(short, long, mode != "valid")
    return result[(len(short) - 1) // 2 :][: len(long)] if mode == "same" else result


def correlate(a: Any, v: Any, mode: str = "valid") -> Any:
    a, v = atleast_1d(a), conjugate(atleast_1d(v))
    if len(a) < len(v):
        return convolve(v, a[::-1], mode)[::-1]
    return convolve(a, v[::-1], mode)


def _positions(count: int) -> Any:
    return windows.positions(ndarray, max(int(count), 0))


def hanning(M: int) -> Any:
    return windows.hamming(_positions(M), 0.5, 0.5)


def hamming(M: int) -> Any:
    return windows.hamming(_positions(M))


def blackman(M: int) -> Any:
    return windows.blackman(_positions(M))


def bartlett(M: int) -> Any:
    return windows.bartlett(_positions(M))


def i0(x: Any) -> Any:
    return asarray(special.bessel_i0(as_inexact(x)))


def kaiser(M: int, beta: float) -> Any:
    return windows.kaiser(_positions(M), beta)
