"""Distributions on the whole numbers."""

import math
from typing import Any

import _msc
import numpy as np
from _array.special import betainc, igamma, igammac, log_beta, xlog1py, xlogy
from _msc import exp, floor, lgamma, log, log1p, select, special, stop_gradient
from scipy.special import entr
from scipy.stats._distribution import Distribution, Formula

_ROUNDING = 2e-15  # A probability so near to a step of the distribution function has reached it.
_NEGLIGIBLE = 1e-20


def _by_count(name: str) -> Formula:
    """The method, with its point named `k`."""
    return lambda self, k, *args, **kwds: getattr(Distribution, name)(self, k, *args, **kwds)


class Discrete(Distribution):
    """A subclass also has `_logpmf`. Its quantiles and its entropy follow from the rest."""

    a, _interior, _placement = 0.0, 0.0, {"loc": 0.0}
    _logpmf: Formula
    _pmf: Formula = lambda self, *given: exp(self._logpmf(*given))
    _at_steps: Formula = lambda _, formula: lambda k, *shapes: formula(floor(k), *shapes)
    _splits: Formula = lambda _, k, low, high: (k >= low) & (k < high)
    _has_mass: Formula = lambda _, k, low, high: (k >= low) & (k <= high) & (k == floor(k))

    def _quantile_ends(self, *shapes: Any) -> tuple[Any, Any]:
        low, high = self._support(*shapes)
        return low - 1, high

    def pmf(self, k: Any, *args: Any, **kwds: Any) -> Any:
        return self._at_point(k, self._parameters(args, kwds), self._pmf, self._has_mass, lambda _: 0.0)

    def logpmf(self, k: Any, *args: Any, **kwds: Any) -> Any:
        return self._at_point(k, self._parameters(args, kwds), self._logpmf, self._has_mass, lambda _: -math.inf)

    cdf, sf, logcdf, logsf = [_by_count(name) for name in ("cdf", "sf", "logcdf", "logsf")]

    def _as_sample(self, values: Any) -> Any:
        return values.astype(np.int64) if values.ndim else int(values)

    def _first(self, is_reached: Formula, q: Any, given: tuple[Any, ...]) -> Any:
        """The least k for which `is_reached(k, q, *shapes)`, by doubling and then by bisection."""
        q, shapes = stop_gradient(q), [stop_gradient(shape) for shape in given]
        bottom, top = self._support(*shapes)

        def holds(k: Any) -> Any:
            return (k >= top) | is_reached(k, q, *shapes)

        high = _msc.min(floor(self._mean(*shapes) + 3 * _msc.sqrt(self._var(*shapes))) + 1, top) + 0 * q
        low, is_enough = np.zeros(high.shape) + (bottom - 1), holds(high)
        while not is_enough.all():
            high = select(is_enough, high, _msc.min(2 * high, top))[()]
            is_enough = holds(high)
        while True:
            middle = floor(low / 2 + high / 2)
            is_open = (middle > low) & (middle < high)
            if not is_open.any():
                return high
            is_enough = holds(_msc.max(middle, bottom))
            low, high = select(is_open & ~is_enough, middle, low), select(is_open & is_enough, middle, high)[()]

    def _ppf(self, q: Any, *shapes: Any) -> Any:
        return self._first(lambda k, q, *given: ~(self._cdf(k, *given) < q * (1 - _ROUNDING)), q, shapes)

    def _isf(self, q: Any, *shapes: Any) -> Any:
        return self._first(lambda k, q, *given: ~(self._sf(k, *given) > q * (1 + _ROUNDING)), q, shapes)

    def _masses(self, low: Any, high: Any, *shapes: Any) -> Any:
        """From `low` to `high` along a new last axis, and then zeros."""
        low, high = stop_gradient(low)[..., None], stop_gradient(high)[..., None]
        k = low + np.arange(int(np.max(high - low, initial=0)) + 1)
        return select(k <= high, self._pmf(_msc.min(k, high), *[shape[..., None] for shape in shapes]), 0)

    def _entropy(self, *shapes: Any) -> Any:
        ends = [end(np.float64(_NEGLIGIBLE), *shapes) for end in (self._ppf, self._isf)]
        masses = self._masses(*ends, *shapes)
        return _msc.sum(entr(select(masses > 0, masses, 1)), -1)


def _log_choose(n: Any, k: Any) -> Any:
    """Exact at both ends."""
    logarithm = -log1p(n) - log_beta(n - k + 1, k + 1)
    return logarithm - select((k == 0) | (k == n), stop_gradient(logarithm), 0)


def _is_probability(p: Any) -> Any:
    return (p >= 0) & (p <= 1)


def _is_count(n: Any) -> Any:
    return (n >= 0) & (n == floor(n))


def _trial_entropy(p: Any) -> Any:
    return -xlogy(p, p) - xlog1py(1 - p, -p)


def _times_power(base: Any, k: Any, log_factor: Any) -> Any:
    """base^k exp(log_factor). At a base of 0 the logarithm would lose the derivatives."""
    is_zero = base == 0
    return exp(log_factor + k * log(select(is_zero, 1, base))) * select(is_zero, base, 1) ** k


class Poisson(Discrete):
    _shapes = {"mu": 1.0}
    _are_valid: Formula = lambda _, mu: mu >= 0
    _logpmf: Formula = lambda _, k, mu: xlogy(k, mu) - lgamma(k + 1) - mu
    _pmf: Formula = lambda _, k, mu: _times_power(mu, k, -lgamma(k + 1) - mu)
    _cdf: Formula = lambda _, k, mu: igammac(k + 1, mu)
    _sf: Formula = lambda _, k, mu: igamma(k + 1, mu)
    _mean: Formula = lambda _, mu: mu
    _var = _mean
    _draw: Formula = lambda _, generator, size, mu: generator.poisson(mu, size)


class Bernoulli(Discrete):
    b, _shapes = 1.0, {"p": 0.5}
    _are_valid: Formula = staticmethod(_is_probability)
    _pmf: Formula = lambda _, k, p: select(k == 0, 1 - p, p)
    _logpmf: Formula = lambda _, k, p: xlogy(k, p) + xlog1py(1 - k, -p)
    _cdf: Formula = lambda _, _k, p: 1 - p
    _sf: Formula = lambda _, _k, p: p
    _ppf: Formula = lambda _, q, p: select(q > 1 - p, 1.0, 0.0)
    _isf: Formula = lambda _, q, p: select(q < p, 1.0, 0.0)
    _mean: Formula = lambda _, p: p
    _var: Formula = lambda _, p: p * (1 - p)
    _entropy: Formula = staticmethod(_trial_entropy)
    _draw: Formula = lambda _, generator, size, p: generator.binomial(1, p, size)


class Binomial(Discrete):
    _shapes = {"n": 1.0, "p": 0.5}
    _are_valid: Formula = lambda _, n, p: _is_count(n) & _is_probability(p)
    _support: Formula = lambda _, n, _p: (0.0, n)
    _logpmf: Formula = lambda _, k, n, p: _log_choose(n, k) + xlogy(k, p) + xlog1py(n - k, -p)
    _cdf: Formula = lambda _, k, n, p: special("betaincc", k + 1, n - k, p)
    _sf: Formula = lambda _, k, n, p: betainc(k + 1, n - k, p)
    _mean: Formula = lambda _, n, p: n * p
    _var: Formula = lambda _, n, p: n * p * (1 - p)
    _draw: Formula = lambda _, generator, size, n, p: generator.binomial(n.astype(np.int64), p, size)

    def _pmf(self, k: Any, n: Any, p: Any) -> Any:
        k, p = select(p > 0.5, n - k, k), select(p > 0.5, 1 - p, p)
        return _times_power(p, k, _log_choose(n, k) + (n - k) * log1p(-p))


class BetaBinomial(Discrete):
    _shapes = {"n": 1.0, "a": 1.0, "b": 1.0}
    _are_valid: Formula = lambda _, n, a, b: _is_count(n) & (a > 0) & (b > 0)
    _support: Formula = lambda _, n, _a, _b: (0.0, n)
    _logpmf: Formula = lambda _, k, n, a, b: _log_choose(n, k) + log_beta(k + a, n - k + b) - log_beta(a, b)
    _cdf: Formula = lambda self, k, n, a, b: _msc.sum(self._masses(0 * k, _msc.min(k, n), n, a, b), -1)
    _sf: Formula = lambda self, k, n, a, b: _msc.sum(self._masses(k + 1, n, n, a, b), -1)
    _mean: Formula = lambda _, n, a, b: n * a / (a + b)
    _var: Formula = lambda _, n, a, b: n * a * b * (a + b + n) / ((a + b) ** 2 * (a + b + 1))

    def _draw(self, generator: Any, size: tuple[int, ...], n: Any, a: Any, b: Any) -> Any:
        return generator.binomial(n.astype(np.int64), generator.beta(a, b, size), size)


class NegativeBinomial(Discrete):
    _shapes = {"n": 1.0, "p": 0.5}
    _are_valid: Formula = lambda _, n, p: (n > 0) & (p > 0) & (p <= 1)
    _logpmf: Formula = lambda _, k, n, p: n * log(p) + xlog1py(k, -p) - log(n + k) - log_beta(n, k + 1)
    _cdf: Formula = lambda _, k, n, p: betainc(n, k + 1, p)
    _sf: Formula = lambda _, k, n, p: special("betaincc", n, k + 1, p)
    _mean: Formula = lambda _, n, p: n * (1 - p) / p
    _var: Formula = lambda _, n, p: n * (1 - p) / (p * p)
    _draw: Formula = lambda _, generator, size, n, p: generator.negative_binomial(n, p, size)


class Geometric(Discrete):
    a, _interior, _shapes = 1.0, 1.0, {"p": 0.5}
    _are_valid: Formula = lambda _, p: (p > 0) & (p <= 1)
    _logpmf: Formula = lambda _, k, p: xlog1py(k - 1, -p) + log(p)
    _logsf: Formula = lambda _, k, p: xlog1py(k, -p)
    _cdf: Formula = lambda self, k, p: -_msc.expm1(self._logsf(k, p))
    _sf: Formula = lambda self, k, p: exp(self._logsf(k, p))
    _mean: Formula = lambda _, p: 1 / p
    _var: Formula = lambda _, p: (1 - p) / (p * p)
    _entropy: Formula = lambda _, p: _trial_entropy(p) / p
    _draw: Formula = lambda _, generator, size, p: generator.geometric(p, size)


class Hypergeometric(Discrete):
    _shapes = {"M": 2.0, "n": 1.0, "N": 1.0}
    _support: Formula = lambda _, total, n, drawn: (_msc.max(drawn + n - total, 0), _msc.min(n, drawn))
    _inside: Formula = lambda self, *shapes: self._support(*shapes)[0]
    _cdf: Formula = lambda self, k, *shapes: _msc.sum(self._masses(self._inside(*shapes), k, *shapes), -1)
    _sf: Formula = lambda self, k, *shapes: _msc.sum(self._masses(k + 1, self._support(*shapes)[1], *shapes), -1)
    _mean: Formula = lambda _, total, n, drawn: drawn * n / total

    def _are_valid(self, total: Any, n: Any, drawn: Any) -> Any:
        return _is_count(total) & _is_count(n) & _is_count(drawn) & (total > 0) & (n <= total) & (drawn <= total)

    def _logpmf(self, k: Any, total: Any, n: Any, drawn: Any) -> Any:
        return _log_choose(n, k) + _log_choose(total - n, drawn - k) - _log_choose(total, drawn)

    def _var(self, total: Any, n: Any, drawn: Any) -> Any:
        return drawn * n * (total - n) * (total - drawn) / (total * total * (total - 1))

    def _draw(self, generator: Any, size: tuple[int, ...], total: Any, n: Any, drawn: Any) -> Any:
        return generator.hypergeometric(*[each.astype(np.int64) for each in (n, total - n, drawn)], size)


class UniformInteger(Discrete):
    _shapes = {"low": 0.0, "high": 2.0}
    _are_valid: Formula = lambda _, low, high: (high > low) & (low == floor(low)) & (high == floor(high))
    _support: Formula = lambda _, low, high: (low, high - 1)
    _inside: Formula = lambda _, low, _high: low
    _logpmf: Formula = lambda _, k, low, high: 0 * k - log(high - low)
    _cdf: Formula = lambda _, k, low, high: (k + 1 - low) / (high - low)
    _sf: Formula = lambda _, k, low, high: (high - 1 - k) / (high - low)
    _mean: Formula = lambda _, low, high: (low + high - 1) / 2
    _var: Formula = lambda _, low, high: ((high - low) ** 2 - 1) / 12
    _entropy: Formula = lambda _, low, high: log(high - low)
    _ppf: Formula = lambda _, q, low, high: _msc.ceil(low + q * (high - low)) - 1
    _isf: Formula = lambda self, q, low, high: self._ppf(1 - q, low, high)

    def _draw(self, generator: Any, size: tuple[int, ...], low: Any, high: Any) -> Any:
        draw = generator.integers if isinstance(generator, np.random.Generator) else generator.randint
        return draw(low.astype(np.int64), high.astype(np.int64), size)


bernoulli = Bernoulli("bernoulli")
betabinom = BetaBinomial("betabinom")
binom = Binomial("binom")
geom = Geometric("geom")
hypergeom = Hypergeometric("hypergeom")
nbinom = NegativeBinomial("nbinom")
poisson = Poisson("poisson")
randint = UniformInteger("randint")
