"""Continuous distributions that transform, skew or mix those of `_continuous`."""

import math
from typing import Any

import _msc
import numpy as np
from _array.elementwise import logaddexp
from _array.special import log_ndtr, logit, logsigmoid, ndtr, xlogy
from _msc import exp, expm1, lgamma, log, log1p, select, sqrt, stop_gradient
from scipy.special import exp1, hyp0f1, ive, owens_t, poch, roots_laguerre
from scipy.stats._continuous import chi2, digamma, gamma, if_above, normal_log_density, pareto
from scipy.stats._discrete import poisson
from scipy.stats._distribution import ByHazard, ByInversion, Continuous, Formula, Symmetric

_LOG_TWO = math.log(2)


class Chi(Continuous):
    a, _shapes = 0.0, {"df": 1.0}
    _vanishes: Formula = lambda _, df: (df > 1, False)
    _logpdf: Formula = lambda _, z, df: xlogy(df - 1, z) - z * z / 2 - (df / 2 - 1) * _LOG_TWO - lgamma(df / 2)
    _cdf: Formula = lambda _, z, df: chi2._cdf(z * z, df)
    _sf: Formula = lambda _, z, df: chi2._sf(z * z, df)
    _ppf: Formula = lambda _, q, df: sqrt(chi2._ppf(q, df))
    _isf: Formula = lambda _, q, df: sqrt(chi2._isf(q, df))
    _mean: Formula = lambda _, df: math.sqrt(2) * poch(df / 2, 0.5)
    _var: Formula = lambda self, df: df - self._mean(df) ** 2
    _entropy: Formula = lambda _, df: lgamma(df / 2) + (df - _LOG_TWO - (df - 1) * digamma(df / 2)) / 2
    _draw: Formula = lambda _, generator, size, df: np.sqrt(generator.chisquare(df, size))


chi = Chi("chi")


def _in_three_dimensions(name: str) -> Formula:
    return lambda _, *given: getattr(chi, name)(*given, np.array(3.0))


class Maxwell(Continuous):
    a, _is_open = 0.0, True
    _logpdf, _cdf, _sf, _ppf, _isf, _mean, _var, _entropy, _draw = [
        _in_three_dimensions(name) for name in "_logpdf _cdf _sf _ppf _isf _mean _var _entropy _draw".split()
    ]


class Lomax(ByHazard):
    a, _shapes = 0.0, {"c": 1.0}
    _logpdf: Formula = lambda _, z, c: log(c) - (c + 1) * log1p(z)
    _logsf: Formula = lambda _, z, c: -c * log1p(z)
    _at_hazard: Formula = lambda _, h, c: expm1(h / c)
    _mean: Formula = lambda _, c: if_above(c, 1, lambda c: 1 / (c - 1))
    _var: Formula = lambda _, c: pareto._var(c)
    _entropy: Formula = lambda _, c: pareto._entropy(c)


class Gompertz(ByHazard):
    a, _shapes = 0.0, {"c": 1.0}
    _logpdf: Formula = lambda _, z, c: log(c) + z - c * expm1(z)
    _logsf: Formula = lambda _, z, c: -c * expm1(z)
    _at_hazard: Formula = lambda _, h, c: log1p(h / c)
    _mean: Formula = lambda _, c: exp(c) * exp1(c)
    _entropy: Formula = lambda self, c: 1 - log(c) - self._mean(c)

    def _var(self, c: Any) -> Any:
        """The trapezoidal rule, over the logarithm of the hazard, converges geometrically."""
        u = np.linspace(-40, 4, 221)
        deviations = self._at_hazard(exp(u), c[..., None]) - self._mean(c)[..., None]
        return 0.2 * _msc.sum(deviations**2 * exp(u - exp(u)), -1)


def _log_logistic_moment(order: int, c: Any) -> Any:
    return if_above(c, order, lambda c: 1 / np.sinc(order / c), math.nan)


class LogLogistic(Continuous):
    a, _shapes = 0.0, {"c": 1.0}
    _vanishes: Formula = lambda _, c: (c > 1, False)
    _logpdf: Formula = lambda _, z, c: log(c) + xlogy(c - 1, z) + 2 * logsigmoid(-c * log(z))
    _cdf: Formula = lambda _, z, c: _msc.sigmoid(c * log(z))
    _sf: Formula = lambda self, z, c: self._cdf(z, -c)
    _logcdf: Formula = lambda _, z, c: logsigmoid(c * log(z))
    _logsf: Formula = lambda self, z, c: self._logcdf(z, -c)
    _ppf: Formula = lambda _, q, c: exp(logit(q) / c)
    _isf: Formula = lambda self, q, c: self._ppf(q, -c)
    _mean: Formula = lambda _, c: _log_logistic_moment(1, c)
    _var: Formula = lambda self, c: _log_logistic_moment(2, c) - self._mean(c) ** 2
    _entropy: Formula = lambda _, c: 2 - log(c)


def _triangle_tail(z: Any, c: Any) -> Any:
    """The mass before `z`, where the mode is at `c`."""
    is_before = z < c
    return select(is_before, z * z, z * (2 - z) - c) / select(is_before, c, 1 - c)


class Triangular(Continuous):
    a, b, _shapes = 0.0, 1.0, {"c": 0.5}
    _are_valid: Formula = lambda _, c: (c >= 0) & (c <= 1)
    _vanishes: Formula = lambda _, c: (c > 0, c < 1)
    _logpdf: Formula = lambda self, z, c: log(self._pdf(z, c))
    _cdf: Formula = staticmethod(_triangle_tail)
    _sf: Formula = lambda _, z, c: _triangle_tail(1 - z, 1 - c)
    _isf: Formula = lambda self, q, c: 1 - self._ppf(q, 1 - c)
    _mean: Formula = lambda _, c: (1 + c) / 3
    _var: Formula = lambda _, c: (1 - c + c * c) / 18
    _entropy: Formula = lambda _, c: 0.5 - _LOG_TWO + 0 * c
    _draw: Formula = lambda _, generator, size, c: generator.triangular(0, c, 1, size)

    def _pdf(self, z: Any, c: Any) -> Any:
        is_before = (z < c) | (c == 1)
        return 2 * select(is_before, z, 1 - z) / select(is_before, c, 1 - c)

    def _ppf(self, q: Any, c: Any) -> Any:
        root = sqrt(select(q < c, c * q, (1 - c) * (1 - q)))
        return select(q < c, root, 1 - root)


class GeneralizedNormal(Symmetric):
    _shapes = {"beta": 2.0}
    _logpdf: Formula = lambda _, z, beta: log(beta / 2) - lgamma(1 / beta) - abs(z) ** beta
    _var: Formula = lambda _, beta: exp(lgamma(3 / beta) - lgamma(1 / beta))
    _entropy: Formula = lambda _, beta: 1 / beta - log(beta / 2) + lgamma(1 / beta)

    def _cdf(self, z: Any, beta: Any) -> Any:
        """At 0 the power has no useful derivative, so the tangent stands in."""
        tail = gamma._sf(abs(select(z == 0, 1, z)) ** beta, 1 / beta) / 2
        return select(z == 0, 0.5 + z * self._pdf(z, beta), select(z < 0, tail, 1 - tail))

    def _ppf(self, q: Any, beta: Any) -> Any:
        size = gamma._isf(2 * select(q == 0.5, 0.25, _msc.min(q, 1 - q)), 1 / beta) ** (1 / beta)
        return select(q == 0.5, (q - 0.5) / self._pdf(0 * q, beta), select(q < 0.5, -size, size))

    def _draw(self, generator: Any, size: tuple[int, ...], beta: Any) -> Any:
        sizes = generator.gamma(1 / beta, size=size) ** (1 / beta)
        return np.where(generator.random(size) < 0.5, -sizes, sizes)


def _skew_correlation(a: Any) -> Any:
    return a / _msc.hypot(1, a)


class SkewNormal(ByInversion):
    _shapes = {"a": 0.0}
    _are_valid: Formula = staticmethod(np.isfinite)
    _logpdf: Formula = lambda _, z, a: _LOG_TWO + normal_log_density(z) + log_ndtr(a * z)
    _sf: Formula = lambda self, z, a: self._cdf(-z, -a)
    _mean: Formula = lambda _, a: math.sqrt(2 / math.pi) * _skew_correlation(a)
    _var: Formula = lambda self, a: 1 - self._mean(a) ** 2

    def _cdf(self, z: Any, a: Any) -> Any:
        """In the short tail Owen's terms cancel, so there the density is integrated, on the scale of its decay."""
        is_short = (z < 0) & (a * z < -2)
        far, skew = select(is_short, z, -2)[..., None], select(is_short, a, 1)[..., None]
        width = stop_gradient(-1 / ((1 + skew * skew) * far))
        nodes, weights = roots_laguerre(32)
        tail = _msc.sum(weights * width * exp(nodes + self._logpdf(far - width * nodes, skew)), -1)
        return select(is_short, tail, ndtr(z) - 2 * owens_t(z, a))

    def _draw(self, generator: Any, size: tuple[int, ...], a: Any) -> Any:
        side, noise = generator.normal(size=size), generator.normal(size=size)
        mixed = _skew_correlation(a) * side + noise / _msc.hypot(1, a)
        return np.where(side >= 0, mixed, -mixed)


def _passage_terms(z: Any, mu: Any) -> tuple[Any, Any]:
    """A Brownian path's standardized excess over the level, and the log chance that it has crossed and come back."""
    return (z / mu - 1) / sqrt(z), 2 / mu + log_ndtr(-(z / mu + 1) / sqrt(z))


class InverseGaussian(ByInversion):
    a, _is_open, _shapes = 0.0, True, {"mu": 1.0}
    _logpdf: Formula = lambda _, z, mu: normal_log_density((z / mu - 1) / sqrt(z)) - 1.5 * log(z)
    _cdf: Formula = lambda self, z, mu: exp(self._logcdf(z, mu))
    _sf: Formula = lambda self, z, mu: exp(self._logsf(z, mu))
    _mean: Formula = lambda _, mu: mu
    _var: Formula = lambda _, mu: mu**3
    _draw: Formula = lambda _, generator, size, mu: generator.wald(mu, 1.0, size)

    def _logcdf(self, z: Any, mu: Any) -> Any:
        excess, returned = _passage_terms(z, mu)
        return logaddexp(log_ndtr(excess), returned)

    def _logsf(self, z: Any, mu: Any) -> Any:
        excess, returned = _passage_terms(z, mu)
        below = log_ndtr(-excess)
        return below + log1p(-exp(_msc.min(returned - below, 0)))


class NoncentralChiSquared(ByInversion):
    a, _shapes = 0.0, {"df": 1.0, "nc": 1.0}
    _are_valid: Formula = lambda _, df, nc: (df > 0) & (nc >= 0) & np.isfinite(df + nc)
    _vanishes: Formula = lambda _, df, _nc: (df > 2, False)
    _cdf: Formula = lambda self, *given: self._mixed(chi2._cdf, *given)
    _sf: Formula = lambda self, *given: self._mixed(chi2._sf, *given)
    _mean: Formula = lambda _, df, nc: df + nc
    _var: Formula = lambda _, df, nc: 2 * df + 4 * nc
    _draw: Formula = lambda _, generator, size, df, nc: generator.noncentral_chisquare(df, nc, size)

    def _logpdf(self, z: Any, df: Any, nc: Any) -> Any:
        """The series would overflow for a large product, and Bessel's form is singular where it is 0."""
        is_small = nc * z < 200 * df
        series = chi2._logpdf(z, df) - nc / 2 + log(hyp0f1(df / 2, select(is_small, nc * z / 4, 0)))
        z, nc, order = select(is_small, df, z), select(is_small, 200, nc), df / 2 - 1
        bessel = order / 2 * log(z / nc) - (sqrt(z) - sqrt(nc)) ** 2 / 2 + log(ive(order, sqrt(nc * z)) / 2)
        return select(is_small, series, bessel)

    def _mixed(self, tail: Formula, z: Any, df: Any, nc: Any) -> Any:
        """Poisson's mixture of central tails. The terms peak at nc / 2, or in a far tail near sqrt(nc z) / 2."""
        root = sqrt(stop_gradient(nc))
        other = _msc.min(_msc.max(sqrt(stop_gradient(z)), root - 40), root + 40)  # Beyond that a tail underflows.
        least, most = root * _msc.min(root, other) / 2, root * _msc.max(root, other) / 2
        first = _msc.floor(_msc.max(least - 9 * sqrt(least) - df / 2, 0))
        count = int(np.max(most + 9 * sqrt(most) - first, initial=0)) + 30
        k = stop_gradient(first)[..., None] + np.arange(count)
        return _msc.sum(poisson._pmf(k, nc[..., None] / 2) * tail(z[..., None], df[..., None] + 2 * k), -1)


fisk = LogLogistic("fisk")
gennorm = GeneralizedNormal("gennorm")
gompertz = Gompertz("gompertz")
invgauss = InverseGaussian("invgauss")
lomax = Lomax("lomax")
maxwell = Maxwell("maxwell")
ncx2 = NoncentralChiSquared("ncx2")
skewnorm = SkewNormal("skewnorm")
triang = Triangular("triang")
