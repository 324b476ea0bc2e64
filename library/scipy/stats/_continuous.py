"""Continuous distributions of one variable, each in its standard form."""

import math
from typing import Any

import _msc
import numpy as np
from _array.elementwise import isfinite, logaddexp
from _array.special import (
    LOG_ROOT_TAU, betainc, igamma, igammac, log_beta, log_ndtr, logit, logsigmoid, ndtr, xlog1py, xlogy,
)  # fmt: skip
from _msc import exp, expm1, lgamma, log, log1p, mul0, select, special, sqrt
from scipy.special import exprel, fdtr, fdtrc, fdtri, ndtri, roots_legendre
from scipy.special._logarithms import boxcox_of_log, log_of_inverse_boxcox
from scipy.stats._distribution import ByHazard, Continuous, Formula, Symmetric

EULER = 0.5772156649015329
_LOG_TWO = math.log(2)


def digamma(x: Any) -> Any:
    return _msc.polygamma(x, 0)


def if_above(shape: Any, bound: Any, formula: Formula, otherwise: Any = math.inf) -> Any:
    """A moment that exists only for a shape above a bound."""
    return select(shape > bound, formula(select(shape > bound, shape, bound + 1)), otherwise)


def _normal_density(z: Any) -> Any:
    return exp(-0.5 * z * z) / math.sqrt(math.tau)


def normal_log_density(z: Any) -> Any:
    return -0.5 * z * z - LOG_ROOT_TAU


class Normal(Symmetric):
    _pdf: Formula = staticmethod(_normal_density)
    _logpdf: Formula = staticmethod(normal_log_density)
    _cdf: Formula = staticmethod(ndtr)
    _logcdf: Formula = staticmethod(log_ndtr)
    _ppf: Formula = lambda _, q: ndtri(q)
    _var: Formula = lambda _: 1.0
    _entropy: Formula = lambda _: LOG_ROOT_TAU + 0.5
    _draw: Formula = lambda _, generator, size: generator.standard_normal(size)

    def fit(self, data: Any, floc: Any = None, fscale: Any = None) -> tuple[Any, Any]:
        data = np.asarray(data)
        _msc.require(np.isfinite(data).all(), "ValueError", "The data contains non-finite values.")
        loc = data.mean() if floc is None else floc
        return loc, sqrt(((data - loc) ** 2).mean()) if fscale is None else fscale


class HalfNormal(Continuous):
    a = 0.0
    _logpdf: Formula = lambda _, z: normal_log_density(z) + _LOG_TWO
    _cdf: Formula = lambda _, z: _msc.erf(z * math.sqrt(0.5))
    _sf: Formula = lambda _, z: 2 * ndtr(-z)
    _ppf: Formula = lambda _, q: math.sqrt(2) * _msc.erfinv(q)
    _isf: Formula = lambda _, q: -ndtri(q / 2)
    _mean: Formula = lambda _: math.sqrt(2 / math.pi)
    _var: Formula = lambda _: 1 - 2 / math.pi
    _entropy: Formula = lambda _: LOG_ROOT_TAU + 0.5 - _LOG_TWO
    _draw: Formula = lambda _, generator, size: abs(generator.standard_normal(size))


class LogNormal(Continuous):
    a, _is_open, _shapes = 0.0, True, {"s": 1.0}
    _logpdf: Formula = lambda _, z, s: normal_log_density(log(z) / s) - log(z) - log(s)
    _cdf: Formula = lambda _, z, s: ndtr(log(z) / s)
    _sf: Formula = lambda _, z, s: ndtr(-log(z) / s)
    _logcdf: Formula = lambda _, z, s: log_ndtr(log(z) / s)
    _logsf: Formula = lambda _, z, s: log_ndtr(-log(z) / s)
    _ppf: Formula = lambda _, q, s: exp(s * ndtri(q))
    _isf: Formula = lambda _, q, s: exp(-s * ndtri(q))
    _mean: Formula = lambda _, s: exp(0.5 * s * s)
    _var: Formula = lambda _, s: exp(s * s) * expm1(s * s)
    _entropy: Formula = lambda _, s: log(s) + (LOG_ROOT_TAU + 0.5)
    _draw: Formula = lambda _, generator, size, s: exp(s * generator.standard_normal(size))


def _bounded(end: Any) -> Any:
    """An infinite end as a finite one that has the same effect, and a derivative of 0."""
    return select(abs(end) < 1e100, end, _msc.copysign(1e100, _msc.stop_gradient(end)))


def _log_normal_mass(a: Any, b: Any) -> Any:
    """An interval on the right is mirrored to the left, where the distribution function has its precision."""
    a, b = _bounded(a), _bounded(b)
    low, high = log_ndtr(select(a + b > 0, -b, a)), log_ndtr(select(a + b > 0, -a, b))
    gap = low - high
    return high + select(gap > -1, log(-expm1(gap)), log1p(-exp(gap)))


def _truncated_quantile(log_below: Any, log_above: Any, a: Any, b: Any) -> Any:
    mass = _log_normal_mass(a, b)
    left = logaddexp(log_ndtr(_bounded(a)), log_below + mass)
    right = logaddexp(log_ndtr(_bounded(-b)), log_above + mass)
    return select(left < right, 1, -1) * special("ndtri_exp", select(left < right, left, right))


def _edge_moment(power: int, a: Any, b: Any) -> Any:
    """z^power times the truncated density, at `a` less at `b`."""
    mass = _log_normal_mass(a, b)
    low, high = [end**power * exp(normal_log_density(end) - mass) for end in (_bounded(a), _bounded(b))]
    return low - high


class TruncatedNormal(Continuous):
    _shapes = {"a": 0.0, "b": 1.0}
    _are_valid: Formula = lambda _, a, b: a < b
    _support: Formula = lambda _, a, b: (a, b)
    _inside: Formula = lambda _, a, b: _msc.stop_gradient(_msc.max(a, _msc.min(b - 1, 0)) + _msc.min(b - a, 1) / 2)
    _logpdf: Formula = lambda _, z, a, b: normal_log_density(z) - _log_normal_mass(a, b)
    _logcdf: Formula = lambda _, z, a, b: _log_normal_mass(a, z) - _log_normal_mass(a, b)
    _logsf: Formula = lambda _, z, a, b: _log_normal_mass(z, b) - _log_normal_mass(a, b)
    _cdf: Formula = lambda self, *given: exp(self._logcdf(*given))
    _sf: Formula = lambda self, *given: exp(self._logsf(*given))
    _ppf: Formula = lambda _, q, a, b: _truncated_quantile(log(q), log1p(-q), a, b)
    _isf: Formula = lambda _, q, a, b: _truncated_quantile(log1p(-q), log(q), a, b)
    _mean: Formula = lambda _, a, b: _edge_moment(0, a, b)
    _var: Formula = lambda _, a, b: 1 + _edge_moment(1, a, b) - _edge_moment(0, a, b) ** 2
    _entropy: Formula = lambda _, a, b: LOG_ROOT_TAU + 0.5 + _log_normal_mass(a, b) + _edge_moment(1, a, b) / 2


class Uniform(Continuous):
    a, b = 0.0, 1.0
    _logpdf: Formula = lambda _, z: 0 * z
    _cdf: Formula = lambda _, z: z
    _sf: Formula = lambda _, z: 1 - z
    _ppf, _isf = _cdf, _sf
    _mean: Formula = lambda _: 0.5
    _var: Formula = lambda _: 1 / 12
    _entropy: Formula = lambda _: 0.0


class LogUniform(Continuous):
    _shapes = {"a": 1.0, "b": 2.0}
    _are_valid: Formula = lambda _, a, b: (a > 0) & (b > a)
    _support: Formula = lambda _, a, b: (a, b)
    _inside: Formula = lambda _, a, b: (a + b) / 2
    _logpdf: Formula = lambda _, z, a, b: -log(z) - log(log(b / a))
    _cdf: Formula = lambda _, z, a, b: log(z / a) / log(b / a)
    _sf: Formula = lambda self, z, a, b: self._cdf(z, b, a)
    _ppf: Formula = lambda _, q, a, b: a * (b / a) ** q
    _isf: Formula = lambda self, q, a, b: self._ppf(q, b, a)
    _mean: Formula = lambda _, a, b: (b - a) / log(b / a)
    _var: Formula = lambda self, a, b: self._mean(a, b) * ((a + b) / 2 - self._mean(a, b))
    _entropy: Formula = lambda _, a, b: (log(a) + log(b)) / 2 + log(log(b / a))


class Exponential(ByHazard):
    a = 0.0
    _logpdf: Formula = lambda _, z: -z
    _logsf = _logpdf
    _at_hazard: Formula = lambda _, h: h
    _mean: Formula = lambda _: 1.0
    _var = _entropy = _mean
    _draw: Formula = lambda _, generator, size: generator.standard_exponential(size)


class Weibull(ByHazard):
    a, _shapes = 0.0, {"c": 1.0}
    _vanishes: Formula = lambda _, c: (c > 1, False)
    _logpdf: Formula = lambda _, z, c: log(c) + xlogy(c - 1, z) - z**c
    _logsf: Formula = lambda _, z, c: -(z**c)
    _at_hazard: Formula = lambda _, h, c: h ** (1 / c)
    _mean: Formula = lambda _, c: special("gamma", 1 + 1 / c)
    _var: Formula = lambda self, c: self._mean(c / 2) - self._mean(c) ** 2
    _entropy: Formula = lambda _, c: EULER * (1 - 1 / c) - log(c) + 1


class Rayleigh(ByHazard):
    a, _is_open = 0.0, True
    _logpdf: Formula = lambda _, z: log(z) - 0.5 * z * z
    _logsf: Formula = lambda _, z: -0.5 * z * z
    _at_hazard: Formula = lambda _, h: sqrt(2 * h)
    _mean: Formula = lambda _: math.sqrt(math.pi / 2)
    _var: Formula = lambda _: 2 - math.pi / 2
    _entropy: Formula = lambda _: 1 + (EULER - _LOG_TWO) / 2
    _draw: Formula = lambda _, generator, size: np.sqrt(generator.chisquare(2, size))


class Pareto(ByHazard):
    a, _interior, _shapes = 1.0, 2.0, {"b": 1.0}
    _logpdf: Formula = lambda _, z, b: log(b) - (b + 1) * log(z)
    _logsf: Formula = lambda _, z, b: -b * log(z)
    _at_hazard: Formula = lambda _, h, b: exp(h / b)
    _mean: Formula = lambda _, b: if_above(b, 1, lambda b: b / (b - 1))
    _var: Formula = lambda _, b: if_above(b, 2, lambda b: b / ((b - 2) * (b - 1) ** 2))
    _entropy: Formula = lambda _, b: 1 + 1 / b - log(b)


def _end_at(c: Any, otherwise: float) -> Any:
    """1 / c where c is positive."""
    return if_above(c, 0, lambda c: 1 / c, otherwise)


class GeneralizedPareto(ByHazard):
    _shapes = {"c": 0.0}
    _are_valid: Formula = staticmethod(isfinite)
    _support: Formula = lambda _, c: (0.0, _end_at(-c, math.inf))
    _inside: Formula = lambda _, c: 0 * c
    _logpdf: Formula = lambda _, z, c: -mul0(1 + c, log_of_inverse_boxcox(z, c))
    _logsf: Formula = lambda _, z, c: -log_of_inverse_boxcox(z, c)
    _at_hazard: Formula = staticmethod(boxcox_of_log)
    _mean: Formula = lambda _, c: if_above(1 - c, 0, lambda rest: 1 / rest)
    _var: Formula = lambda _, c: if_above(1 - c, 0.5, lambda rest: 1 / (rest * rest * (2 * rest - 1)), math.nan)
    _entropy: Formula = lambda _, c: 1 + c


class Gumbel(Continuous):
    _logpdf: Formula = lambda _, z: -z - exp(-z)
    _logcdf: Formula = lambda _, z: -exp(-z)
    _cdf: Formula = lambda _, z: exp(-exp(-_msc.max(z, -100)))
    _sf: Formula = lambda _, z: -expm1(-exp(-_msc.max(z, -100)))
    _pdf: Formula = lambda self, z: exp(self._logpdf(_msc.max(z, -100)))
    _ppf: Formula = lambda _, q: -log(-log(q))
    _isf: Formula = lambda _, q: -log(-log1p(-q))
    _mean: Formula = lambda _: EULER
    _var: Formula = lambda _: math.pi**2 / 6
    _entropy: Formula = lambda _: EULER + 1


gumbel_r = Gumbel("gumbel_r")


class LeftGumbel(ByHazard):
    _logpdf: Formula = lambda _, z: gumbel_r._logpdf(-z)
    _pdf: Formula = lambda _, z: gumbel_r._pdf(-z)
    _cdf: Formula = lambda _, z: gumbel_r._sf(-z)
    _sf: Formula = lambda _, z: gumbel_r._cdf(-z)
    _logsf: Formula = lambda _, z: -exp(z)
    _at_hazard: Formula = staticmethod(log)
    _mean: Formula = lambda _: -EULER
    _var, _entropy = Gumbel._var, Gumbel._entropy


def _log_gamma_bend(c: Any) -> Any:
    """log Gamma(1 + c), less its tangent at 0, over c^2. The series has the derivatives at 0."""
    is_near = abs(c) < 0.05
    near, far, series = select(is_near, c, 0), select(is_near, 1, c), 0
    for k in range(16, 1, -1):
        series = special("riemann_zeta", np.float64(k)) / k - near * series
    return select(is_near, series, (lgamma(1 + far) / far + EULER) / far)


class GeneralizedExtreme(Continuous):
    """The Box-Cox transform of Gumbel's distribution."""

    _shapes = {"c": 0.0}
    _are_valid: Formula = staticmethod(isfinite)
    _support: Formula = lambda _, c: (-_end_at(-c, math.inf), _end_at(c, math.inf))
    _inside: Formula = lambda _, c: 0 * c
    _logcdf: Formula = lambda _, z, c: gumbel_r._logcdf(log_of_inverse_boxcox(z, -c))
    _cdf: Formula = lambda _, z, c: gumbel_r._cdf(log_of_inverse_boxcox(z, -c))
    _sf: Formula = lambda _, z, c: gumbel_r._sf(log_of_inverse_boxcox(z, -c))
    _ppf: Formula = lambda _, q, c: boxcox_of_log(gumbel_r._ppf(q), -c)
    _isf: Formula = lambda _, q, c: boxcox_of_log(gumbel_r._isf(q), -c)
    _entropy: Formula = lambda _, c: EULER * (1 - c) + 1

    def _logpdf(self, z: Any, c: Any) -> Any:
        reduced = log_of_inverse_boxcox(z, -c)
        return select(reduced == -math.inf, reduced, mul0(c - 1, reduced) - exp(-reduced))

    def _mean(self, c: Any) -> Any:
        return if_above(c, -1, lambda c: -boxcox_of_log(c * _log_gamma_bend(c) - EULER, c), math.nan)

    def _var(self, c: Any) -> Any:
        def formula(c: Any) -> Any:
            spread = 4 * _log_gamma_bend(2 * c) - 2 * _log_gamma_bend(c)
            return exp(2 * lgamma(1 + c)) * spread * exprel(c * c * spread)

        return if_above(c, -0.5, formula, math.nan)


class Laplace(Symmetric):
    _logpdf: Formula = lambda _, z: -abs(z) - _LOG_TWO
    _ppf: Formula = lambda _, q: select(q < 0.5, log(2 * q), -log(2 - 2 * q))
    _var: Formula = lambda _: 2.0
    _entropy: Formula = lambda _: 1 + _LOG_TWO
    _draw: Formula = lambda _, generator, size: generator.laplace(0, 1, size)

    def _cdf(self, z: Any) -> Any:
        tail = 0.5 * exp(select(z < 0, z, -z))
        return select(z < 0, tail, 1 - tail)

    def _logcdf(self, z: Any) -> Any:
        return select(z < 0, z - _LOG_TWO, log1p(-self._cdf(-z)))


class Logistic(Symmetric):
    _logpdf: Formula = lambda _, z: logsigmoid(z) + logsigmoid(-z)
    _cdf: Formula = staticmethod(_msc.sigmoid)
    _logcdf: Formula = staticmethod(logsigmoid)
    _ppf: Formula = staticmethod(logit)
    _var: Formula = lambda _: math.pi**2 / 3
    _entropy: Formula = lambda _: 2.0
    _draw: Formula = lambda _, generator, size: generator.logistic(size=size)


class Cauchy(Symmetric):
    _pdf: Formula = lambda _, z: 1 / (math.pi * (1 + z * z))
    _logpdf: Formula = lambda _, z: -2 * log(_msc.hypot(1, z)) - math.log(math.pi)
    _cdf: Formula = lambda _, z: _msc.atan2(1, -z) / math.pi
    _mean: Formula = lambda _: math.nan
    _var = _mean
    _entropy: Formula = lambda _: math.log(4 * math.pi)

    def _ppf(self, q: Any) -> Any:
        """The tangent's argument is measured from the nearest of 0, a half and 1."""
        is_central = abs(q - 0.5) < 0.25
        tangent = _msc.tan(math.pi * (q - select(is_central, 0.5, _msc.round(q))))
        return select(is_central, tangent, -1 / select(is_central, 1, tangent))


class HalfCauchy(Continuous):
    a = 0.0
    _logpdf: Formula = lambda _, z: -2 * log(_msc.hypot(1, z)) - math.log(math.pi / 2)
    _cdf: Formula = lambda _, z: _msc.atan(z) / (math.pi / 2)
    _sf: Formula = lambda _, z: _msc.atan2(1, z) / (math.pi / 2)
    _ppf: Formula = lambda _, q: _msc.tan(math.pi / 2 * q)
    _isf: Formula = lambda _, q: 1 / _msc.tan(math.pi / 2 * q)
    _mean: Formula = lambda _: math.inf
    _var = _mean
    _entropy: Formula = lambda _: math.log(math.tau)


def finite_freedom(df: Any) -> Any:
    """Student's distribution is the normal one to every digit from here on."""
    return _msc.min(df, 1e25)


class Student(Symmetric):
    _shapes = {"df": 1.0}
    _cdf: Formula = lambda _, z, df: special("stdtr", df, z)
    _ppf: Formula = lambda _, q, df: special("stdtrit", df, q)
    _mean: Formula = lambda _, df: select(df > 1, 0.0, math.inf)
    _var: Formula = lambda _, df: if_above(df, 2, lambda df: 1 / (1 - 2 / df), select(df > 1, math.inf, math.nan))
    _draw: Formula = lambda _, generator, size, df: generator.standard_t(df, size)

    def _logpdf(self, z: Any, df: Any) -> Any:
        df = finite_freedom(df)
        return -(df + 1) / 2 * log1p(z * z / df) - (0.5 * log(df) + log_beta(df / 2, 0.5))

    def _entropy(self, df: Any) -> Any:
        df = finite_freedom(df)
        return 0.5 * log(df) + log_beta(df / 2, 0.5) - (df + 1) / 2 * special("betaln", df / 2, 0.5, orders=(1, 0))


class Gamma(Continuous):
    a, _shapes = 0.0, {"a": 1.0}
    _vanishes: Formula = lambda _, a: (a > 1, False)
    _logpdf: Formula = lambda _, z, a: xlogy(a - 1, z) - z - lgamma(a)
    _cdf: Formula = lambda _, z, a: igamma(a, z)
    _sf: Formula = lambda _, z, a: igammac(a, z)
    _ppf: Formula = lambda _, q, a: special("gammaincinv", a, q)
    _isf: Formula = lambda _, q, a: special("gammainccinv", a, q)
    _mean: Formula = lambda _, a: a
    _var = _mean
    _draw: Formula = lambda _, generator, size, a: generator.standard_gamma(a, size)

    def _entropy(self, a: Any) -> Any:
        """For a large shape its terms would cancel, so Stirling's series takes over."""
        u = 1 / _msc.max(a, 100)
        series = LOG_ROOT_TAU + 0.5 + 0.5 * log(a) - u * (1 / 3 + u * (1 / 12 + u * (1 / 90 - u * (1 / 120 + u / 210))))
        return select(a > 100, series, a + lgamma(a) + (1 - a) * digamma(a))


gamma = Gamma("gamma")


class ChiSquared(Continuous):
    a, _shapes = 0.0, {"df": 1.0}
    _vanishes: Formula = lambda _, df: (df > 2, False)
    _logpdf: Formula = lambda _, z, df: gamma._logpdf(z / 2, df / 2) - _LOG_TWO
    _cdf: Formula = lambda _, z, df: gamma._cdf(z / 2, df / 2)
    _sf: Formula = lambda _, z, df: gamma._sf(z / 2, df / 2)
    _ppf: Formula = lambda _, q, df: 2 * gamma._ppf(q, df / 2)
    _isf: Formula = lambda _, q, df: 2 * gamma._isf(q, df / 2)
    _mean: Formula = lambda _, df: df
    _var: Formula = lambda _, df: 2 * df
    _entropy: Formula = lambda _, df: gamma._entropy(df / 2) + _LOG_TWO
    _draw: Formula = lambda _, generator, size, df: generator.chisquare(df, size)


class InverseGamma(Continuous):
    a, _is_open, _shapes = 0.0, True, {"a": 1.0}
    _logpdf: Formula = lambda _, z, a: -(a + 1) * log(z) - 1 / z - lgamma(a)
    _cdf: Formula = lambda _, z, a: gamma._sf(1 / z, a)
    _sf: Formula = lambda _, z, a: gamma._cdf(1 / z, a)
    _ppf: Formula = lambda _, q, a: 1 / gamma._isf(q, a)
    _isf: Formula = lambda _, q, a: 1 / gamma._ppf(q, a)
    _mean: Formula = lambda _, a: if_above(a, 1, lambda a: 1 / (a - 1))
    _var: Formula = lambda _, a: if_above(a, 2, lambda a: 1 / ((a - 2) * (a - 1) ** 2))
    _entropy: Formula = lambda _, a: gamma._entropy(a) - 2 * digamma(a)


def _beta_entropy(a: Any, b: Any) -> Any:
    return log_beta(a, b) - (a - 1) * digamma(a) - (b - 1) * digamma(b) + (a + b - 2) * digamma(a + b)


class Beta(Continuous):
    a, b, _shapes = 0.0, 1.0, {"a": 1.0, "b": 1.0}
    _vanishes: Formula = lambda _, a, b: (a > 1, b > 1)
    _logpdf: Formula = lambda _, z, a, b: xlogy(a - 1, z) + xlog1py(b - 1, -z) - log_beta(a, b)
    _cdf: Formula = lambda _, z, a, b: betainc(a, b, z)
    _sf: Formula = lambda _, z, a, b: special("betaincc", a, b, z)
    _ppf: Formula = lambda _, q, a, b: special("betaincinv", a, b, q)
    _isf: Formula = lambda _, q, a, b: special("betainccinv", a, b, q)
    _mean: Formula = lambda _, a, b: a / (a + b)
    _var: Formula = lambda _, a, b: a * b / ((a + b) ** 2 * (a + b + 1))
    _entropy: Formula = staticmethod(_beta_entropy)
    _draw: Formula = lambda _, generator, size, a, b: generator.beta(a, b, size)


class Fisher(Continuous):
    a, _shapes = 0.0, {"dfn": 1.0, "dfd": 1.0}
    _vanishes: Formula = lambda _, m, _n: (m > 2, False)
    _cdf: Formula = lambda _, z, m, n: fdtr(m, n, z)
    _sf: Formula = lambda _, z, m, n: fdtrc(m, n, z)
    _ppf: Formula = lambda _, q, m, n: fdtri(m, n, q)
    _isf: Formula = lambda _, q, m, n: 1 / fdtri(n, m, q)
    _mean: Formula = lambda _, _m, n: if_above(n, 2, lambda n: n / (n - 2))
    _var: Formula = lambda _, m, n: if_above(n, 4, lambda n: 2 * n * n * (m + n - 2) / (m * (n - 2) ** 2 * (n - 4)))
    _draw: Formula = lambda _, generator, size, m, n: generator.f(m, n, size)

    def _logpdf(self, z: Any, m: Any, n: Any) -> Any:
        odds = z * (m / n)
        return xlogy(m / 2 - 1, odds) - (m + n) / 2 * log1p(odds) + (log(m / n) - log_beta(m / 2, n / 2))

    def _entropy(self, m: Any, n: Any) -> Any:
        return _beta_entropy(m / 2, n / 2) + 2 * (digamma((m + n) / 2) - digamma(n / 2)) - log(m / n)


def _log_turn(kappa: Any) -> Any:
    """Of the integral of exp(kappa (cos z - 1)) over one turn."""
    return log(math.tau * special("ive", 0, kappa))


class VonMises(Symmetric):
    """As in SciPy, the density is periodic, and the moments are those of the turn around 0."""

    _shapes = {"kappa": 1.0}
    _are_valid: Formula = lambda _, kappa: kappa >= 0
    _logpdf: Formula = lambda _, z, kappa: -2 * kappa * _msc.sin(z / 2) ** 2 - _log_turn(kappa)
    _cdf: Formula = lambda _, z, kappa: special("von_mises_cdf", kappa, z)
    _ppf: Formula = lambda _, q, kappa: special("von_mises_quantile", kappa, q)
    _draw: Formula = lambda _, generator, size, kappa: generator.vonmises(0.0, kappa, size)
    _as_sample: Formula = lambda _, angles: (angles + math.pi) % math.tau - math.pi

    def _entropy(self, kappa: Any) -> Any:
        return _log_turn(kappa) - kappa * special("ive", 0, kappa, orders=(0, 1)) / special("ive", 0, kappa)

    def _var(self, kappa: Any) -> Any:
        nodes, weights = roots_legendre(48)
        reach = _msc.min(16 / sqrt(_msc.stop_gradient(kappa)), math.pi)
        z = reach[..., None] * (nodes + 1) / 2
        return reach * _msc.sum(weights * z * z * self._pdf(z, kappa[..., None]), -1)


beta = Beta("beta")
cauchy = Cauchy("cauchy")
chi2 = ChiSquared("chi2")
expon = Exponential("expon")
f = Fisher("f")
genextreme = GeneralizedExtreme("genextreme")
genpareto = GeneralizedPareto("genpareto")
gumbel_l = LeftGumbel("gumbel_l")
halfcauchy = HalfCauchy("halfcauchy")
halfnorm = HalfNormal("halfnorm")
invgamma = InverseGamma("invgamma")
laplace = Laplace("laplace")
logistic = Logistic("logistic")
lognorm = LogNormal("lognorm")
loguniform = LogUniform("loguniform")
norm = Normal("norm")
pareto = Pareto("pareto")
rayleigh = Rayleigh("rayleigh")
t = Student("t")
truncnorm = TruncatedNormal("truncnorm")
uniform = Uniform("uniform")
vonmises = VonMises("vonmises")
weibull_min = Weibull("weibull_min")
