"""Distributions of vectors. Each is a class of frozen ones, behind a family that freezes one for every call."""

import math
from typing import Any

import _msc
import numpy as np
from _array import linalg
from _array.special import LOG_ROOT_TAU, log_beta, ndtr, xlogy
from _msc import lgamma, select
from _unused import refuse
from numpy._ndarray import unboxed
from scipy.special import entr, multigammaln, rel_entr
from scipy.stats._continuous import finite_freedom
from scipy.stats._discrete import binom
from scipy.stats._distribution import generator_of

_EPSILON = 2.0**-52


def _squeezed(x: Any) -> Any:
    return unboxed(np.squeeze(x))


class Frozen:
    def __init__(self, seed: Any) -> None:
        self._generator = None if seed is None else generator_of(seed)

    def _source(self, random_state: Any) -> Any:
        return generator_of(self._generator if random_state is None else random_state)


class FrozenNormal(Frozen):
    def __init__(self, mean: Any = None, cov: Any = 1, allow_singular: bool = False, seed: Any = None) -> None:
        super().__init__(seed)
        cov = np.asarray(1 if cov is None else cov, float)
        self.mean = np.zeros(len(cov) if cov.ndim == 2 else 1) if mean is None else np.asarray(mean, float)
        self.dim, self.allow_singular = self.mean.size, allow_singular
        if self.dim == 1:
            self.mean = self.mean.reshape(1)
        if self.mean.ndim != 1:
            raise ValueError(f"Array 'mean' must be a vector of length {self.dim}.")
        if cov.shape != (self.dim,) * min(cov.ndim, 2):
            raise ValueError(
                f"Dimension mismatch: array 'cov' is of shape {cov.shape}, but 'mean' is a vector of length {self.dim}."
            )
        self.cov = cov if cov.ndim == 2 else cov * np.eye(self.dim)

    def _regular(self, offsets: Any) -> tuple[Any, Any]:
        """The log density at the mean, and the squared distance of each row."""
        lower = np.linalg.cholesky(self.cov)
        whitened = linalg.solve(lower, offsets.T, linalg.LOWER)
        return -self.dim * LOG_ROOT_TAU - np.log(np.diagonal(lower)).sum(), (whitened * whitened).sum(0)

    def _spectrum(self) -> tuple[Any, Any, Any, Any]:
        """The variances, with 1 for those that count as 0; their axes; which are kept; and that threshold."""
        variances, axes = np.linalg.eigh(self.cov)
        least = 1e6 * _EPSILON * abs(variances).max()
        _msc.require(variances[0] >= -least, "ValueError", "The input matrix must be symmetric positive semidefinite.")
        return select(variances > least, variances, 1), axes, variances > least, least

    def _singular(self, offsets: Any) -> tuple[Any, Any]:
        variances, axes, is_kept, least = self._spectrum()
        squares = (offsets @ axes) ** 2
        is_outside = (select(is_kept, 0, squares).sum(-1) >= (1e3 * least) ** 2) & ~is_kept.all()
        distances = select(is_outside, math.inf, select(is_kept, squares / variances, 0).sum(-1))
        return -is_kept.sum() * LOG_ROOT_TAU - 0.5 * np.log(variances).sum(), distances

    def _offsets(self, x: Any) -> Any:
        x = np.asarray(x, float)
        offsets = (x[..., None] if self.dim == 1 and x.ndim < 2 else x) - self.mean
        if offsets.shape[-1] != self.dim:
            raise ValueError(f"the last axis of 'x' must have the length of 'mean', {self.dim}")
        return offsets

    def logpdf(self, x: Any) -> Any:
        offsets = self._offsets(x)
        peak, distances = (self._singular if self.allow_singular else self._regular)(offsets.reshape(-1, self.dim))
        return _squeezed((peak - 0.5 * distances).reshape(offsets.shape[:-1]))

    def pdf(self, x: Any) -> Any:
        return _msc.exp(self.logpdf(x))

    def _standardized(self, x: Any) -> list[Any]:
        """Each coordinate. An infinite one becomes a finite one that has the same effect."""
        offsets = self._offsets(x)
        is_far = abs(offsets) == math.inf
        z = select(is_far, 40 * _msc.sign(offsets), select(is_far, 0, offsets) / np.sqrt(np.diagonal(self.cov)))
        return [z[..., axis] for axis in range(self.dim)]

    def cdf(self, x: Any, *, lower_limit: Any = None) -> Any:
        if self.dim > 2:
            raise NotImplementedError("msc implements multivariate_normal.cdf only in one and two dimensions")
        lower, high = np.linalg.cholesky(self.cov), self._standardized(x)
        low = None if lower_limit is None else self._standardized(lower_limit)
        if self.dim == 1:
            return _squeezed(ndtr(high[0]) - (0 if low is None else ndtr(low[0])))

        def corner(first: list[Any], second: list[Any]) -> Any:
            return _msc.special("bivariate_ndtr", first[0], second[1], lower[1, 0] / np.sqrt(self.cov[1, 1]))

        outside = 0 if low is None else corner(low, high) + corner(high, low) - corner(low, low)
        return _squeezed(corner(high, high) - outside)

    def logcdf(self, x: Any, *, lower_limit: Any = None) -> Any:
        return _msc.log(self.cdf(x, lower_limit=lower_limit))

    def entropy(self) -> Any:
        return 0.5 * (self._spectrum()[2].sum() if self.allow_singular else self.dim) - self.logpdf(self.mean)

    def rvs(self, size: Any = 1, random_state: Any = None) -> Any:
        return _squeezed(self._source(random_state).multivariate_normal(self.mean, self.cov, size))


class MultivariateNormal:
    __call__ = FrozenNormal

    def logpdf(self, x: Any, mean: Any = None, cov: Any = 1, allow_singular: bool = False) -> Any:
        return FrozenNormal(mean, cov, allow_singular).logpdf(x)

    def pdf(self, x: Any, mean: Any = None, cov: Any = 1, allow_singular: bool = False) -> Any:
        return FrozenNormal(mean, cov, allow_singular).pdf(x)

    def cdf(self, x: Any, mean: Any = None, cov: Any = 1, *, lower_limit: Any = None) -> Any:
        return FrozenNormal(mean, cov).cdf(x, lower_limit=lower_limit)

    def logcdf(self, x: Any, mean: Any = None, cov: Any = 1, *, lower_limit: Any = None) -> Any:
        return FrozenNormal(mean, cov).logcdf(x, lower_limit=lower_limit)

    def entropy(self, mean: Any = None, cov: Any = 1) -> Any:
        return FrozenNormal(mean, cov).entropy()

    def rvs(self, mean: Any = None, cov: Any = 1, size: Any = 1, random_state: Any = None) -> Any:
        return FrozenNormal(mean, cov).rvs(size, random_state)


class FrozenStudent(Frozen):
    def __init__(
        self, loc: Any = None, shape: Any = 1, df: Any = 1, allow_singular: bool = False, seed: Any = None
    ) -> None:
        refuse("multivariate_t", allow_singular=allow_singular)
        super().__init__(seed)
        self._normal, self.df = FrozenNormal(loc, shape), 1 if df is None else df
        self.loc, self.shape, self.dim = self._normal.mean, self._normal.cov, self._normal.dim
        _msc.require(np.all(self.df > 0), "ValueError", "'df' must be greater than zero.")

    def logpdf(self, x: Any) -> Any:
        offsets = self._normal._offsets(x)
        peak, distances = self._normal._regular(offsets.reshape(-1, self.dim))
        half, half_df = self.dim / 2, finite_freedom(np.asarray(self.df, float)) / 2
        peak = peak + math.lgamma(half) - log_beta(half_df, half) - half * np.log(half_df)
        return _squeezed((peak - (half_df + half) * np.log1p(distances / (2 * half_df))).reshape(offsets.shape[:-1]))

    def pdf(self, x: Any) -> Any:
        return _msc.exp(self.logpdf(x))

    def rvs(self, size: Any = 1, random_state: Any = None) -> Any:
        source = self._source(random_state)
        squares = np.ones(size) if self.df == math.inf else source.chisquare(self.df, size) / self.df
        offsets = source.multivariate_normal(np.zeros(self.dim), self.shape, size)
        return _squeezed(self.loc + offsets / np.sqrt(squares)[..., None])


class MultivariateStudent:
    __call__ = FrozenStudent

    def logpdf(self, x: Any, loc: Any = None, shape: Any = 1, df: Any = 1) -> Any:
        return FrozenStudent(loc, shape, df).logpdf(x)

    def pdf(self, x: Any, loc: Any = None, shape: Any = 1, df: Any = 1) -> Any:
        return FrozenStudent(loc, shape, df).pdf(x)

    def rvs(self, loc: Any = None, shape: Any = 1, df: Any = 1, size: Any = 1, random_state: Any = None) -> Any:
        return FrozenStudent(loc, shape, df).rvs(size, random_state)


class FrozenWishart:
    _is_inverse = False

    def __init__(self, df: Any, scale: Any) -> None:
        scale = np.asarray(scale, float)
        self.df, self.scale = df, scale if scale.ndim == 2 else np.diag(scale.reshape(-1))
        self.dim = len(self.scale)
        complaint = "Degrees of freedom must be greater than the dimension of scale matrix minus 1."
        _msc.require(np.all(df > self.dim - 1), "ValueError", complaint)

    def logpdf(self, x: Any) -> Any:
        """Several matrices lie along the last axis."""
        x = np.asarray(x, float)
        if self.dim > 1 and x.shape[:2] != self.scale.shape:
            raise ValueError(f"the first axes of 'x' must have the shape of 'scale', {self.scale.shape}")
        factors = np.linalg.cholesky(np.moveaxis(x.reshape(self.dim, self.dim, -1), -1, 0))
        own = np.broadcast_to(np.linalg.cholesky(self.scale), factors.shape)
        divisor, dividend = (factors, own) if self._is_inverse else (own, factors)
        ratio = linalg.solve(divisor, dividend, linalg.LOWER)
        log_ratio, log_root = [np.log(np.diagonal(each, 0, -2, -1)).sum(-1) for each in (ratio, factors)]
        constant = self.df * self.dim / 2 * math.log(2) + multigammaln(self.df / 2, self.dim)
        return _squeezed(self.df * log_ratio - (self.dim + 1) * log_root - (ratio * ratio).sum((-2, -1)) / 2 - constant)

    def pdf(self, x: Any) -> Any:
        return _msc.exp(self.logpdf(x))


class FrozenInverseWishart(FrozenWishart):
    _is_inverse = True


class Wishart:
    def __init__(self, frozen: type[FrozenWishart]) -> None:
        self._frozen = frozen

    def __call__(self, df: Any, scale: Any) -> FrozenWishart:
        return self._frozen(df, scale)

    def logpdf(self, x: Any, df: Any, scale: Any) -> Any:
        return self(df, scale).logpdf(x)

    def pdf(self, x: Any, df: Any, scale: Any) -> Any:
        return self(df, scale).pdf(x)


class FrozenDirichlet(Frozen):
    def __init__(self, alpha: Any, seed: Any = None) -> None:
        super().__init__(seed)
        self.alpha = np.asarray(alpha, float)
        if self.alpha.ndim != 1:
            raise ValueError(f"Parameter vector 'a' must be one dimensional, but a.shape = {self.alpha.shape}.")
        _msc.require(~np.any(self.alpha <= 0), "ValueError", "All parameters must be greater than 0")

    def _log_beta(self) -> Any:
        return lgamma(self.alpha).sum() - lgamma(self.alpha.sum())

    def logpdf(self, x: Any) -> Any:
        """The components lie along the first axis, and the last one may be left out."""
        x, count = np.asarray(x, float), len(self.alpha)
        if len(x) not in (count - 1, count):
            raise ValueError(f"Vector 'x' must have {count} entries, as 'alpha' has, or one fewer, but has {len(x)}")
        if len(x) < count:
            x = np.concatenate((x, 1 - x.sum(0, keepdims=True)))
        powers = (self.alpha - 1).reshape((count,) + (1,) * (x.ndim - 1))
        for is_wrong, complaint in (
            ((x < 0) | (x > 1), "Each entry in 'x' must be between zero and one."),
            ((x == 0) & (powers < 0), "Each entry in 'x' must be greater than zero if its alpha is less than one."),
            (abs(x.sum(0) - 1) > 1e-9, "The input vector 'x' must lie within the normal simplex."),
        ):
            _msc.require(~np.any(is_wrong), "ValueError", complaint)
        return _squeezed(xlogy(powers, x).sum(0) - self._log_beta())

    def pdf(self, x: Any) -> Any:
        return _msc.exp(self.logpdf(x))

    def mean(self) -> Any:
        return self.alpha / self.alpha.sum()

    def cov(self) -> Any:
        return _trial_covariance(self.mean()) / (self.alpha.sum() + 1)

    def var(self) -> Any:
        return np.diagonal(self.cov()).copy()

    def entropy(self) -> Any:
        mean_logs = _msc.polygamma(self.alpha, 0) - _msc.polygamma(self.alpha.sum(), 0)
        return self._log_beta() - ((self.alpha - 1) * mean_logs).sum()

    def rvs(self, size: Any = 1, random_state: Any = None) -> Any:
        return self._source(random_state).dirichlet(self.alpha, size)


class Dirichlet:
    __call__ = FrozenDirichlet

    def logpdf(self, x: Any, alpha: Any) -> Any:
        return FrozenDirichlet(alpha).logpdf(x)

    def pdf(self, x: Any, alpha: Any) -> Any:
        return FrozenDirichlet(alpha).pdf(x)

    def mean(self, alpha: Any) -> Any:
        return FrozenDirichlet(alpha).mean()

    def var(self, alpha: Any) -> Any:
        return FrozenDirichlet(alpha).var()

    def cov(self, alpha: Any) -> Any:
        return FrozenDirichlet(alpha).cov()

    def entropy(self, alpha: Any) -> Any:
        return FrozenDirichlet(alpha).entropy()

    def rvs(self, alpha: Any, size: Any = 1, random_state: Any = None) -> Any:
        return FrozenDirichlet(alpha).rvs(size, random_state)


def _trial_covariance(p: Any) -> Any:
    return p[..., None] * (np.eye(p.shape[-1]) - p[..., None, :])


class FrozenMultinomial(Frozen):
    """As in SciPy, the last probability is what the others leave, unless they all add up to 1."""

    def __init__(self, n: Any, p: Any, seed: Any = None) -> None:
        super().__init__(seed)
        self.n, p = np.asarray(n), np.asarray(p, float)
        rest = 1 - p.sum(-1, keepdims=True)
        is_adjusted = (np.arange(p.shape[-1]) == p.shape[-1] - 1) & (abs(rest) > 1e-15)
        self.p = p + select(is_adjusted, rest, 0)
        self._is_valid = np.all((self.p >= 0) & (self.p <= 1), -1) & (self.n >= 0)

    def logpmf(self, x: Any) -> Any:
        x = np.asarray(x, float)
        if x.ndim == 0 or x.shape[-1] != self.p.shape[-1]:
            raise ValueError(f"the last axis of 'x' must have the length of that of 'p', {self.p.shape[-1]}")
        is_inside = np.all((x >= 0) & (x == _msc.floor(x)), -1) & (x.sum(-1) == self.n)
        x = select(is_inside[..., None], x, 0)
        logarithm = lgamma(self.n + 1.0) + (xlogy(x, self.p) - lgamma(x + 1)).sum(-1)
        return select(self._is_valid, select(is_inside, logarithm, -math.inf), math.nan)

    def pmf(self, x: Any) -> Any:
        return _msc.exp(self.logpmf(x))

    def mean(self) -> Any:
        return select(self._is_valid[..., None], self.n[..., None] * self.p, math.nan)

    def cov(self) -> Any:
        return select(self._is_valid[..., None, None], self.n[..., None, None] * _trial_covariance(self.p), math.nan)

    def entropy(self) -> Any:
        k = np.arange(int(self.n.max()) + 1.0)
        log_factorials = (binom.pmf(k, self.n[..., None, None], self.p[..., None]) * lgamma(k + 1)).sum((-2, -1))
        return select(self._is_valid, self.n * entr(self.p).sum(-1) - lgamma(self.n + 1.0) + log_factorials, math.nan)

    def rvs(self, size: Any = 1, random_state: Any = None) -> Any:
        return self._source(random_state).multinomial(self.n[()], self.p, size)


class Multinomial:
    __call__ = FrozenMultinomial

    def logpmf(self, x: Any, n: Any, p: Any) -> Any:
        return FrozenMultinomial(n, p).logpmf(x)

    def pmf(self, x: Any, n: Any, p: Any) -> Any:
        return FrozenMultinomial(n, p).pmf(x)

    def mean(self, n: Any, p: Any) -> Any:
        return FrozenMultinomial(n, p).mean()

    def cov(self, n: Any, p: Any) -> Any:
        return FrozenMultinomial(n, p).cov()

    def entropy(self, n: Any, p: Any) -> Any:
        return FrozenMultinomial(n, p).entropy()

    def rvs(self, n: Any, p: Any, size: Any = None, random_state: Any = None) -> Any:
        return FrozenMultinomial(n, p).rvs(size, random_state)


dirichlet = Dirichlet()
invwishart = Wishart(FrozenInverseWishart)
multinomial = Multinomial()
multivariate_normal = MultivariateNormal()
multivariate_t = MultivariateStudent()
wishart = Wishart(FrozenWishart)


def entropy(pk: Any, qk: Any = None, base: float | None = None, axis: Any = 0, *, keepdims: bool = False) -> Any:
    """Of the probabilities that are in proportion to `pk`, or their divergence from those of `qk`."""
    if base is not None and base <= 0:
        raise ValueError("`base` must be a positive number or `None`.")
    given = [np.asarray(pk)] if qk is None else np.broadcast_arrays(pk, qk)
    terms = (entr if qk is None else rel_entr)(*[each / each.sum(axis, keepdims=True) for each in given])
    return terms.sum(axis, keepdims=keepdims) / (1 if base is None else math.log(base))
