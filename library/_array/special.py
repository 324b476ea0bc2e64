"""Special functions that are sums of a fixed number of smooth terms, so that every derivative exists.

They compute in float64, with the terms on a last axis. Where two formulas meet, each sees a harmless argument in the
other's range, so that neither leaks a NaN into a gradient.
"""

import math
from collections.abc import Callable
from typing import Any

import _msc
from _array.dtypes import COMPLEX64, FLOAT64
from _msc import Array

_ASYMPTOTIC = 30.0


def _in_float64(compute: Callable[..., Any], *operands: Any) -> Any:
    cls, code = _msc.result_class(*operands), _msc.float_type(*operands)
    if code >= COMPLEX64:
        raise TypeError("this special function is not defined for complex numbers")
    wide = [_msc.array(cls, x, FLOAT64) for x in operands]
    shape = _msc.broadcast_shapes(*[x.shape for x in wide])
    return _msc.cast(compute(*[_msc.broadcast(x, shape) for x in wide]), code)


def _count(like: Any, terms: int) -> Any:
    return _msc.cast(_msc.iota(_msc.result_class(like), terms), FLOAT64)


def _either(near: Any, x: Any, inner: Callable[[Any], Any], outer: Callable[[Any], Any]) -> Any:
    return _msc.select(near, inner(_msc.select(near, x, 1.0)), outer(_msc.select(near, _ASYMPTOTIC, abs(x))))


def _hankel_terms(order: int, x: Array) -> Any:
    """The terms of the Bessel functions' expansion for a large argument."""
    k = _count(x, 18)
    ratios = _msc.select(k == 0, 1.0, (4 * order * order - (2 * k - 1) ** 2) / (8 * _msc.max(k, 1)))
    return _msc.cumprod(ratios, 0) * x[..., None] ** -k


def _parity(order: int, x: Array) -> Any:
    return _msc.select((abs(x) >= _ASYMPTOTIC) & (x < 0), -1.0, _msc.cast(x == x, x._code)) if order == 1 else 1.0


def _bessel_i(order: int, x: Any, scaled: bool) -> Any:
    def series(v: Any) -> Any:
        k = _count(v, 56) + 1
        total = 1 + _msc.sum(_msc.cumprod((v * v / 4)[..., None] / (k * (k + order)), -1), -1)
        return (total * v / 2 if order == 1 else total) * (_msc.exp(-abs(v)) if scaled else 1.0)

    def expansion(v: Any) -> Any:
        total = _msc.sum(_hankel_terms(order, v) * (1 - 2 * (_count(v, 18) % 2)), -1) / _msc.sqrt(2 * math.pi * v)
        return total if scaled else total * _msc.exp(v)

    return _either(abs(x) < _ASYMPTOTIC, x, series, expansion) * _parity(order, x)


def _bessel_j(order: int, x: Any) -> Any:
    def integral(v: Array) -> Any:
        # The midpoint rule converges geometrically on a periodic integrand.
        sines = _msc.sin((_count(v, 20) + 0.5) * (math.pi / 40))
        phases = v[..., None] * sines
        return _msc.sum(_msc.sin(phases) * sines if order == 1 else _msc.cos(phases), -1) / 20

    def expansion(v: Any) -> Any:
        shifts = (_count(v, 18) - order - 0.5) * (math.pi / 2)
        waves = _msc.cos(v)[..., None] * _msc.cos(shifts) - _msc.sin(v)[..., None] * _msc.sin(shifts)
        return _msc.sum(_hankel_terms(order, v) * waves, -1) * _msc.sqrt(2 / math.pi / v)

    return _either(abs(x) < _ASYMPTOTIC, x, integral, expansion) * _parity(order, x)


def bessel_i0(x: Any) -> Any:
    return _in_float64(lambda v: _bessel_i(0, v, False), x)


def bessel_i0e(x: Any) -> Any:
    return _in_float64(lambda v: _bessel_i(0, v, True), x)


def bessel_i1(x: Any) -> Any:
    return _in_float64(lambda v: _bessel_i(1, v, False), x)


def bessel_i1e(x: Any) -> Any:
    return _in_float64(lambda v: _bessel_i(1, v, True), x)


def bessel_j0(x: Any) -> Any:
    return _in_float64(lambda v: _bessel_j(0, v), x)


def bessel_j1(x: Any) -> Any:
    return _in_float64(lambda v: _bessel_j(1, v), x)


def _on_positive(formula: Callable[[Any], Any], x: Any, at_zero: float) -> Any:
    def compute(v: Any) -> Any:
        is_inside = (v > 0) & (v < math.inf)
        at_edge = _msc.select(v == 0, at_zero, _msc.select(v > 0, 0.0, math.nan))
        return _msc.select(is_inside, formula(_msc.select(is_inside, v, 1.0)), at_edge)

    return _in_float64(compute, x)


def _scaled_bessel_k(order: int, x: Array) -> Any:
    """The midpoint rule on the integral of exp(x - x cosh t) cosh(order t), as far as the integrand matters."""
    step = _msc.stop_gradient(2 * _msc.asinh(_msc.sqrt(22 / x))) / 160
    t = step[..., None] * (_count(x, 160) + 0.5)
    return _msc.sum(_msc.exp(-2 * x[..., None] * _msc.sinh(t / 2) ** 2) * _msc.cosh(order * t), -1) * step


def _bessel_y(order: int, x: Array) -> Any:
    """The imaginary part of Hankel's integral, by the trapezoidal rule in the logarithm of its variable."""
    u = _msc.exp(3.75 - _count(x, 320) / 4)
    slope, power = u / (2 * x[..., None]), order - 0.5
    sizes = _msc.exp(-u) * u ** (power + 1) * (1 + slope * slope) ** (power / 2)
    shifts = power * _msc.atan(slope) - (order + 0.5) * (math.pi / 2)
    waves = _msc.sin(x)[..., None] * _msc.cos(shifts) + _msc.cos(x)[..., None] * _msc.sin(shifts)
    return _msc.sum(sizes * waves, -1) * _msc.sqrt(2 / math.pi / x) / (4 * math.gamma(order + 0.5))


def bessel_k0(x: Any) -> Any:
    return _on_positive(lambda v: _scaled_bessel_k(0, v) * _msc.exp(-v), x, math.inf)


def bessel_k0e(x: Any) -> Any:
    return _on_positive(lambda v: _scaled_bessel_k(0, v), x, math.inf)


def bessel_k1(x: Any) -> Any:
    return _on_positive(lambda v: _scaled_bessel_k(1, v) * _msc.exp(-v), x, math.inf)


def bessel_k1e(x: Any) -> Any:
    return _on_positive(lambda v: _scaled_bessel_k(1, v), x, math.inf)


def bessel_y0(x: Any) -> Any:
    return _on_positive(lambda v: _bessel_y(0, v), x, -math.inf)


def bessel_y1(x: Any) -> Any:
    return _on_positive(lambda v: _bessel_y(1, v), x, -math.inf)


def _hurwitz(s: Array, q: Array) -> Any:
    """Euler and Maclaurin's formula, after 12 terms."""
    bernoulli = (1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66, -691 / 2730, 7 / 6, -3617 / 510, 43867 / 798)
    edge = q + 12
    tail, factor = edge / (s - 1) + 0.5, s / (2 * edge)
    for k, number in enumerate(bernoulli, 1):
        tail = tail + number * factor
        factor = factor * (s + 2 * k - 1) * (s + 2 * k) / ((2 * k + 1) * (2 * k + 2) * edge * edge)
    return _msc.sum((q[..., None] + _count(q, 12)) ** -s[..., None], -1) + tail * edge**-s


def _zeta(s: Any, q: Any) -> Any:
    """The terms with a negative base are those between two positive `q`, but for their sign."""
    is_negative = q < 0
    fraction = _msc.select(is_negative, q - _msc.floor(q), q)
    near, far = _msc.select(is_negative, 1 - fraction, 1.0), _msc.select(is_negative, 1 - q, 1.0)
    mirrored = (-1.0) ** _msc.select(is_negative, _msc.stop_gradient(s), 0.0) * (_hurwitz(s, near) - _hurwitz(s, far))
    return _msc.select(s < 1, math.nan, _hurwitz(s, fraction) + _msc.select(is_negative, mirrored, 0.0))


def zeta(input: Any, other: Any) -> Any:
    return _in_float64(_zeta, input, other)


def _incomplete_gamma(a: Array, x: Array, upper: bool) -> Any:
    """A series gives the lower part below the mean, and a continued fraction the upper part above it."""
    is_inside = (a > 0) & (x > 0) & (a < math.inf) & (x < math.inf)
    at_edge = _msc.select((a > 0) & (x >= 0) | (a == 0) & (x > 0), _msc.cast(x > a, x._code), math.nan)
    a, x = _msc.select(is_inside, a, 1.0), _msc.select(is_inside, x, 1.0)
    is_below = x < a + 1
    low, high = _msc.select(is_below, x, a), _msc.select(is_below, a + 2, x)
    series, fraction = x * 0, x * 0
    terms = 100 + int(10 * _msc.sqrt(_msc.sum(_msc.reduce_max(_msc.stop_gradient(a))))) if a.size > 0 else 0
    for k in range(terms, 0, -1):
        series = (1 + series) * low / (a + k)
        fraction = k * (a - k) / (high + 2 * k + 1 - a + fraction)
    part = _msc.exp(a * _msc.log(x) - x - _msc.lgamma(a)) * _msc.select(
        is_below, (1 + series) / a, 1 / (high + 1 - a + fraction)
    )
    return _msc.select(is_inside, _msc.select(is_below != upper, part, 1 - part), 1 - at_edge if upper else at_edge)


def igamma(input: Any, other: Any) -> Any:
    return _in_float64(lambda a, x: _incomplete_gamma(a, x, False), input, other)


def igammac(input: Any, other: Any) -> Any:
    return _in_float64(lambda a, x: _incomplete_gamma(a, x, True), input, other)


def _incomplete_beta(a: Array, b: Any, x: Any) -> Any:
    """A continued fraction, on whichever side of the mean it converges quickly."""
    is_inside = (x > 0) & (x < 1)
    at_edge = _msc.select((x == 0) | (x == 1), _msc.stop_gradient(x), math.nan)
    x = _msc.select(is_inside, x, 0.5)
    is_below = x < (a + 1) / (a + b + 2)
    a, b, x = _msc.select(is_below, a, b), _msc.select(is_below, b, a), _msc.select(is_below, x, 1 - x)
    fraction = x * 0
    terms = 40 + int(3 * _msc.sqrt(_msc.reduce_max(_msc.stop_gradient(a + b)))) if a.size > 0 else 0
    for k in range(terms, 0, -1):
        fraction = k * (b - k) * x / ((a + 2 * k - 1) * (a + 2 * k)) / (1 + fraction)
        fraction = -(a + k - 1) * (a + b + k - 1) * x / ((a + 2 * k - 2) * (a + 2 * k - 1)) / (1 + fraction)
    logarithm = a * _msc.log(x) + b * _msc.log1p(-x) + _msc.lgamma(a + b) - _msc.lgamma(a + 1) - _msc.lgamma(b)
    part = _msc.exp(logarithm) / (1 + fraction)
    return _msc.select(is_inside, _msc.select(is_below, part, 1 - part), at_edge)


def betainc(a: Any, b: Any, x: Any) -> Any:
    return _in_float64(_incomplete_beta, a, b, x)
