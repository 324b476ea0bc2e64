"""The distributions that RandomState and Generator share.

What is arithmetic on a standard draw is written as that, and so has its derivatives.
"""

import math
import warnings
from typing import Any

import _msc
import numpy as np
from _array.axes import as_tuple
from _random import State, draw
from numpy.random._parameters import not_negative, positive, real, require, size_for, sized, whole

_MOST_POISSON = 9.223372006484771e18


def _leading(size: Any) -> tuple[int, ...]:
    return () if size is None else as_tuple(size)


class Distributions:
    _stream: tuple[State, str, bool]
    _is_legacy: bool

    def _placed(self, name: str, size: Any, loc: Any, scale: Any) -> Any:
        loc, scale = real(loc), not_negative(scale, "scale")
        return sized(draw(self._stream, name, size_for(size, loc, scale)) * scale + loc, size)

    def _scaled(self, name: str, size: Any, scale: Any) -> Any:
        scale = not_negative(scale, "scale")
        return sized(draw(self._stream, name, size_for(size, scale)) * scale, size)

    def _exponentials(self, size: Any, parameter: Any) -> Any:
        return draw(self._stream, "exponential", size_for(size, parameter))

    def uniform(self, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
        low, high = real(low), real(high)
        span = high * 1.0 - low
        require(abs(span) < math.inf, "Range exceeds valid bounds", "OverflowError")
        if not self._is_legacy:
            not_negative(span, "high - low")
        return sized(draw(self._stream, "uniform", size_for(size, span)) * span + low, size)

    def normal(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        return self._placed("normal", size, loc, scale)

    def laplace(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        return self._placed("laplace", size, loc, scale)

    def gumbel(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        return self._placed("gumbel", size, loc, scale)

    def logistic(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        return self._placed("logistic", size, loc, scale)

    def lognormal(self, mean: Any = 0.0, sigma: Any = 1.0, size: Any = None) -> Any:
        return sized(np.exp(self.normal(mean, not_negative(sigma, "sigma"), size)), size)

    def exponential(self, scale: Any = 1.0, size: Any = None) -> Any:
        return self._scaled("exponential", size, scale)

    def rayleigh(self, scale: Any = 1.0, size: Any = None) -> Any:
        return self._scaled("rayleigh", size, scale)

    def gamma(self, shape: Any, scale: Any = 1.0, size: Any = None) -> Any:
        shape, scale = not_negative(shape, "shape"), not_negative(scale, "scale")
        return sized(draw(self._stream, "gamma", size_for(size, shape, scale), shape) * scale, size)

    def chisquare(self, df: Any, size: Any = None) -> Any:
        return self.noncentral_chisquare(df, 0.0, size)

    def noncentral_chisquare(self, df: Any, nonc: Any, size: Any = None) -> Any:
        return draw(self._stream, "chisquare", size, positive(df, "df"), not_negative(nonc, "nonc"))

    def f(self, dfnum: Any, dfden: Any, size: Any = None) -> Any:
        return self.noncentral_f(dfnum, dfden, 0.0, size)

    def noncentral_f(self, dfnum: Any, dfden: Any, nonc: Any, size: Any = None) -> Any:
        freedoms = positive(dfnum, "dfnum"), positive(dfden, "dfden")
        return draw(self._stream, "fisher", size, *freedoms, not_negative(nonc, "nonc"))

    def beta(self, a: Any, b: Any, size: Any = None) -> Any:
        return draw(self._stream, "beta", size, positive(a, "a"), positive(b, "b"))

    def standard_t(self, df: Any, size: Any = None) -> Any:
        return draw(self._stream, "student", size, positive(df, "df"))

    def standard_cauchy(self, size: Any = None) -> Any:
        return draw(self._stream, "cauchy", size)

    def wald(self, mean: Any, scale: Any, size: Any = None) -> Any:
        return draw(self._stream, "wald", size, positive(mean, "mean"), positive(scale, "scale"))

    def vonmises(self, mu: Any, kappa: Any, size: Any = None) -> Any:
        # The sampler wraps the angle, so it is given the centre, whose derivative is added here. It ignores the centre
        # of a distribution that is all but uniform.
        mu, kappa = np.asarray(mu, float), not_negative(kappa, "kappa")
        centre = _msc.stop_gradient(mu)
        return sized(draw(self._stream, "von_mises", size, centre, kappa) + (mu - centre) * (kappa >= 1e-8), size)

    def weibull(self, a: Any, size: Any = None) -> Any:
        a = not_negative(a, "a")
        is_zero = np.equal(a, 0)
        # NumPy draws nothing where `a` is 0, as for a gamma distribution of that shape.
        draws = draw(self._stream, "gamma", size, ~is_zero)
        return sized(np.power(draws, 1 / np.where(is_zero, 1.0, a)), size)

    def pareto(self, a: Any, size: Any = None) -> Any:
        a = positive(a, "a")
        exponent = self._exponentials(size, a) / a
        return sized(np.exp(exponent) - 1 if self._is_legacy else np.expm1(exponent), size)

    def power(self, a: Any, size: Any = None) -> Any:
        a = positive(a, "a")
        exponent = -self._exponentials(size, a)
        return sized((1 - np.exp(exponent) if self._is_legacy else -np.expm1(exponent)) ** (1 / a), size)

    def triangular(self, left: Any, mode: Any, right: Any, size: Any = None) -> Any:
        left, mode, right = real(left), real(mode), real(right)
        rise, fall, base = mode - left, right - mode, right - left
        require((rise >= 0) & (fall >= 0) & (base > 0), "left <= mode <= right and left < right must hold")
        u = draw(self._stream, "uniform", size_for(size, rise, fall))
        is_rising = u <= rise / base
        reach = np.sqrt(np.where(is_rising, u * (rise * base), (1 - u) * (fall * base)))
        return sized(np.where(is_rising, left + reach, right - reach)[()], size)

    def poisson(self, lam: Any = 1.0, size: Any = None) -> Any:
        lam = real(lam)
        require(lam >= 0, "lam < 0 or lam is NaN")
        require(lam <= _MOST_POISSON, "lam value too large")
        return draw(self._stream, "poisson", size, lam)

    def binomial(self, n: Any, p: Any, size: Any = None) -> Any:
        n, p = whole(n), real(p)
        require((p >= 0) & (p <= 1), "p < 0, p > 1 or p is NaN")
        require(n >= 0, "n < 0")
        return draw(self._stream, "binomial", size, n, p)

    def negative_binomial(self, n: Any, p: Any, size: Any = None) -> Any:
        n, p = real(n), real(p)
        require(n > 0, "n <= 0 or n is NaN")
        require((p > 0) & (p <= 1), "p <= 0, p > 1 or p contains NaNs")
        return draw(self._stream, "negative_binomial", size, n, p)

    def geometric(self, p: Any, size: Any = None) -> Any:
        p = real(p)
        require((p > 0) & (p <= 1), "p <= 0, p > 1 or p contains NaNs")
        return draw(self._stream, "geometric", size, p)

    def logseries(self, p: Any, size: Any = None) -> Any:
        p = real(p)
        require((p >= 0) & (p < 1), "p < 0, p >= 1 or p is NaN")
        return draw(self._stream, "logarithmic", size, p)

    def zipf(self, a: Any, size: Any = None) -> Any:
        a = real(a)
        require(a > 1, "a <= 1 or a is NaN")
        return draw(self._stream, "zipf", size, a)

    def hypergeometric(self, ngood: Any, nbad: Any, nsample: Any, size: Any = None) -> Any:
        good, bad, taken = whole(ngood), whole(nbad), whole(nsample)
        require((good >= 0) & (bad >= 0), "ngood < 0 or nbad < 0")
        require(taken >= int(self._is_legacy), f"nsample < {int(self._is_legacy)}")
        require(good + bad >= taken, "ngood + nbad < nsample")
        return draw(self._stream, "hypergeometric", size, good, bad, taken)

    def multinomial(self, n: Any, pvals: Any, size: Any = None) -> Any:
        trials, chances = np.asarray(n, int), np.asarray(pvals, float)
        require(chances.ndim > 0 and chances.shape[-1] > 0, "pvals must have at least 1 dimension, and 1 value")
        require((chances >= 0) & (chances <= 1), "pvals < 0, pvals > 1 or pvals contains NaNs")
        require(chances[..., :-1].sum(-1) <= 1 + 1e-12, "sum(pvals[:-1]) > 1.0")
        require(trials >= 0, "n < 0")
        rows = np.broadcast_shapes(trials.shape, chances.shape[:-1]) if size is None else as_tuple(size)
        return draw(self._stream, "multinomial", (*rows, chances.shape[-1]), chances, trials[..., None])

    def dirichlet(self, alpha: Any, size: Any = None) -> Any:
        alpha = np.asarray((positive if self._is_legacy else not_negative)(alpha, "alpha"))
        require(alpha.ndim == 1, "alpha must have 1 dimension")
        rows = _leading(size)
        if not self._is_legacy and alpha.max() < 0.1:
            # Gamma numbers this small would underflow, so a stick is broken instead.
            shares = draw(self._stream, "beta", (*rows, len(alpha) - 1), alpha[:-1], np.cumsum(alpha[::-1])[-2::-1])
            ones = np.ones((*rows, 1))
            return np.append(ones, np.cumprod(1 - shares, -1), -1) * np.append(shares, ones, -1)
        draws = draw(self._stream, "gamma", (*rows, len(alpha)), alpha)
        return draws * (1 / np.cumsum(draws, -1)[..., -1:])

    def _correlated(self, mean: Any, cov: Any, size: Any, check_valid: str, tol: float, method: str) -> Any:
        mean, cov = np.asarray(mean, float), np.asarray(cov, float)
        require(method in ("svd", "eigh", "cholesky"), "method must be one of {'eigh', 'svd', 'cholesky'}")
        require(check_valid in ("warn", "raise", "ignore"), "check_valid must equal 'warn', 'raise', or 'ignore'")
        require(mean.ndim == 1, "mean must be 1 dimensional")
        require(cov.ndim == 2 and cov.shape[0] == cov.shape[1], "cov must be 2 dimensional and square")
        require(len(mean) == len(cov), "mean and cov must have same length")
        draws = draw(self._stream, "normal", (*_leading(size), len(mean)))
        factor = np.linalg.cholesky(cov) if method == "cholesky" else self._spectral_factor(cov, method)
        if check_valid != "ignore" and method != "cholesky":
            is_valid = (abs(factor @ factor.T - cov) <= tol + tol * abs(cov)).all()
            complaint = "covariance is not symmetric positive-semidefinite."
            if check_valid == "raise":
                require(is_valid, complaint)
            elif not _msc.assume(is_valid, "ValueError", complaint):
                warnings.warn(complaint, RuntimeWarning, stacklevel=1)
        return draws @ factor.T + mean

    def _spectral_factor(self, cov: Any, method: str) -> Any:
        if method == "eigh":
            variances, directions = np.linalg.eigh(cov)
        else:
            left, variances, right = np.linalg.svd(cov)
            directions = right.T if self._is_legacy else left
        return directions * np.sqrt(abs(variances))
