"""The distributions that RandomState and Generator share."""

import math
from typing import Any

import _msc
import _random
import numpy as np
from _array.axes import along, as_tuple, axis_of


def _require(holds: Any, complaint: str) -> None:
    if holds is not True and not np.all(holds):
        raise ValueError(complaint)


def _not_negative(value: Any, name: str) -> Any:
    _require(value >= 0 if isinstance(value, (int, float)) else ~np.less(value, 0), f"{name} < 0")
    return value


def _positive(value: Any, name: str) -> Any:
    _require(np.greater(value, 0), f"{name} <= 0")
    return value


def _shape_for(size: Any, first: Any, second: Any) -> tuple[int, ...]:
    return np.broadcast_shapes(first.shape, second.shape) if size is None else as_tuple(size)


def _spread(parameter: Any, shape: tuple[int, ...]) -> Any:
    return parameter if parameter.ndim == 0 else np.broadcast_to(parameter, shape)


def _plain(result: Any, size: Any) -> Any:
    """One draw with no size is a Python number."""
    return _msc.item(result) if size is None and result.ndim == 0 else result


class Distributions:
    _stream: Any
    _is_legacy: bool

    def _sample(self, name: str, size: Any, first: Any = 0.0, second: Any = 1.0) -> Any:
        first, second = np.asarray(first), np.asarray(second)
        shape = _shape_for(size, first, second)
        first, second = _spread(first, shape), _spread(second, shape)
        # A location and a scale have derivatives if they are applied here. A shape has none, and is refused.
        if _msc.is_tracing() and name in ("uniform", "normal"):
            return self._draws(name, shape, 0.0, 1.0) * second.astype(float) + first.astype(float)
        if _msc.is_tracing() and name == "exponential":
            return self._draws(name, shape, 1.0, 1.0) * first.astype(float)
        if _msc.is_tracing() and name == "gamma":
            return self._draws(name, shape, first, 1.0) * second.astype(float)
        return self._draws(name, shape, first, second)

    def _draws(self, name: str, shape: tuple[int, ...], first: Any, second: Any) -> Any:
        parameters = np.asarray(first), np.asarray(second)
        return _random.draw(self._stream, self._is_legacy, name, math.prod(shape), *parameters).reshape(shape)

    def _draw(self, name: str, size: Any, first: Any = 0.0, second: Any = 1.0) -> Any:
        return _plain(self._sample(name, size, first, second), size)

    def _count(self, name: str, size: Any, first: Any, second: Any = 0.0) -> Any:
        parameters = _msc.detach(np.asarray(first)), _msc.detach(np.asarray(second))
        return _plain(self._sample(name, size, *parameters).astype(int), size)

    def _standard(self, name: str, size: Any, first: Any, second: Any = 0.0) -> Any:
        """Draws with location 0 and scale 1, as many as the parameters call for."""
        shape = _shape_for(size, np.asarray(first), np.asarray(second))
        return self._sample(name, shape, 1.0 if name == "exponential" else 0.0)

    def _integers(self, low: Any, high: Any = None, size: Any = None, dtype: Any = int, endpoint: bool = False) -> Any:
        if high is None:
            low, high = 0, low
        dtype = np.dtype(dtype)
        if dtype.kind not in "biu":
            raise TypeError(f"Unsupported dtype {dtype!r} for integers")
        low, high = [int(x) if np.ndim(x) == 0 else np.asarray(x, int) for x in (low, high)]
        last = high if endpoint else high - 1
        least, most = np.array(low).astype("uint64"), np.array(last).astype("uint64")
        shape = _shape_for(size, least, most)
        if 0 in shape:
            return np.zeros(shape, dtype)
        width = 1 if dtype.kind == "b" else 8 * dtype.itemsize
        lowest = -(1 << (width - 1)) if dtype.kind == "i" else 0
        _require(low >= lowest, f"low is out of bounds for {dtype}")
        _require(last <= lowest + (1 << width) - 1, f"high is out of bounds for {dtype}")
        _require(low <= last, "low > high" if endpoint else "low >= high")
        offsets = _random.integers(
            self._stream, self._is_legacy, math.prod(shape), _spread(most - least, shape), width
        )
        result = np.asarray(least + offsets.reshape(shape), dtype)
        return result[()] if size is None else result

    def _shuffled(self, x: Any, axis: int = 0) -> Any:
        return np.take(x, _random.permutation(self._stream, np.shape(x)[axis]), axis)

    def shuffle(self, x: Any, axis: int = 0) -> None:
        if isinstance(x, np.ndarray):
            x[...] = self._shuffled(x, axis)
        else:
            for i, item in enumerate([x[j] for j in _random.permutation(self._stream, len(x)).tolist()]):
                x[i] = item

    def permutation(self, x: Any, axis: int = 0) -> Any:
        if isinstance(x, (int, np.integer)):
            return _random.permutation(self._stream, max(int(x), 0))
        return self._shuffled(x, axis)

    def _unweighted(self, population: int, shape: tuple[int, ...], shuffle: bool, /) -> Any:
        """Distinct positions."""
        raise NotImplementedError

    def _weighted(self, weights: Any, count: int) -> Any:
        cumulative = np.cumsum(weights)
        return np.searchsorted(cumulative / cumulative[-1], self._sample("uniform", count), "right")

    def _positions(self, population: int, shape: tuple[int, ...], replace: bool, p: Any, shuffle: bool) -> Any:
        count = math.prod(shape)
        _require(population > 0 or count == 0, "'a' cannot be empty unless no samples are taken")
        _require(replace or count <= population, "Cannot take a larger sample than population when replace is False")
        if p is None:
            return self._integers(population, size=shape) if replace else self._unweighted(population, shape, shuffle)
        weights = np.array(p, float)
        _require(weights.shape == (population,), "'a' and 'p' must have same size")
        _require(weights >= 0, "probabilities are not non-negative")
        _require(
            abs(weights.sum() - 1) <= math.sqrt(np.finfo(np.asarray(p) * 1.0).eps), "probabilities do not sum to 1"
        )
        if replace:
            return self._weighted(weights, count).reshape(shape)
        _require(np.count_nonzero(weights) >= count, "Fewer non-zero entries in p than size")
        found: list[int] = []
        while len(found) < count:
            found += dict.fromkeys(self._weighted(weights, count - len(found)).tolist())
            weights[found] = 0
        return np.array(found, int).reshape(shape)

    def choice(
        self, a: Any, size: Any = None, replace: bool = True, p: Any = None, axis: int = 0, shuffle: bool = True
    ) -> Any:
        is_count = isinstance(a, (int, np.integer))
        are_objects = isinstance(a, (list, tuple)) and any([isinstance(item, str) or callable(item) for item in a])
        population = int(a) if is_count else len(a) if are_objects else np.shape(a)[axis]
        positions = self._positions(population, () if size is None else as_tuple(size), replace, p, shuffle)
        if is_count:
            return _plain(positions, size)
        if are_objects and size is None:
            return a[int(positions)]
        return np.asarray(a)[along(axis_of(axis, np.ndim(a)), positions)]

    def bytes(self, length: int) -> Any:
        return self._integers(0, 1 << 32, (length + 3) // 4, "uint32").tobytes()[:length]

    def uniform(self, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
        span = np.asarray(high, float) - np.asarray(low, float)
        if not np.all(span - span == 0):
            raise OverflowError("Range exceeds valid bounds")
        return self._draw("uniform", size, low, span)

    def normal(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        return self._draw("normal", size, loc, _not_negative(scale, "scale"))

    def lognormal(self, mean: Any = 0.0, sigma: Any = 1.0, size: Any = None) -> Any:
        return _plain(np.exp(self.normal(mean, sigma, size)), size)

    def standard_exponential(self, size: Any = None) -> Any:
        return self._draw("exponential", size, 1.0)

    def exponential(self, scale: Any = 1.0, size: Any = None) -> Any:
        return self._draw("exponential", size, _not_negative(scale, "scale"))

    def standard_gamma(self, shape: Any, size: Any = None) -> Any:
        return self.gamma(shape, 1.0, size)

    def gamma(self, shape: Any, scale: Any = 1.0, size: Any = None) -> Any:
        return self._draw("gamma", size, _not_negative(shape, "shape"), _not_negative(scale, "scale"))

    def chisquare(self, df: Any, size: Any = None) -> Any:
        return self._draw("gamma", size, np.divide(_positive(df, "df"), 2), 2.0)

    def beta(self, a: Any, b: Any, size: Any = None) -> Any:
        return self._draw("beta", size, _positive(a, "a"), _positive(b, "b"))

    def standard_t(self, df: Any, size: Any = None) -> Any:
        return self._draw("student", size, _positive(df, "df"))

    def standard_cauchy(self, size: Any = None) -> Any:
        pairs = self._sample("normal", (2,) if size is None else (*as_tuple(size), 2))
        return _plain(pairs[..., 0] / pairs[..., 1], size)

    def weibull(self, a: Any, size: Any = None) -> Any:
        return _plain(self._standard("exponential", size, _not_negative(a, "a")) ** np.divide(1.0, a), size)

    def pareto(self, a: Any, size: Any = None) -> Any:
        exponent = self._standard("exponential", size, _positive(a, "a")) / a
        return _plain(np.exp(exponent) - 1 if self._is_legacy else np.expm1(exponent), size)

    def power(self, a: Any, size: Any = None) -> Any:
        exponent = -self._standard("exponential", size, _positive(a, "a"))
        return _plain((1 - np.exp(exponent) if self._is_legacy else -np.expm1(exponent)) ** np.divide(1.0, a), size)

    def rayleigh(self, scale: Any = 1.0, size: Any = None) -> Any:
        draws = self._standard("uniform" if self._is_legacy else "exponential", size, _not_negative(scale, "scale"))
        return _plain(np.sqrt(-2 * np.log1p(-draws) if self._is_legacy else 2 * draws) * scale, size)

    def laplace(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        u = self._standard("uniform", size, loc, _not_negative(scale, "scale"))
        return _plain(np.where(u >= 0.5, -np.log(2 - u - u), np.log(u + u)) * scale + loc, size)

    def gumbel(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        u = self._standard("uniform", size, loc, _not_negative(scale, "scale"))
        return _plain(-np.log(-np.log(1 - u)) * scale + loc, size)

    def logistic(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        u = self._standard("uniform", size, loc, _not_negative(scale, "scale"))
        return _plain(np.log(u / (1 - u)) * scale + loc, size)

    def triangular(self, left: Any, mode: Any, right: Any, size: Any = None) -> Any:
        rise, fall, base = np.subtract(mode, left), np.subtract(right, mode), np.subtract(right, left)
        _require((rise >= 0) & (fall >= 0) & (base > 0), "left <= mode <= right and left < right must hold")
        u = self._standard("uniform", size, rise, fall)
        rising, falling = np.sqrt(u * (rise * base)) + left, -np.sqrt((1 - u) * (fall * base)) + right
        return _plain(np.where(u <= rise / base, rising, falling), size)

    def poisson(self, lam: Any = 1.0, size: Any = None) -> Any:
        _require(np.greater_equal(lam, 0) & np.less(lam, 9.2e18), "lam < 0, lam is NaN or lam is too large")
        return self._count("poisson", size, lam)

    def binomial(self, n: Any, p: Any, size: Any = None) -> Any:
        _require(np.greater_equal(p, 0) & np.less_equal(p, 1), "p < 0, p > 1 or p is NaN")
        return self._count("binomial", size, _not_negative(np.asarray(n, int), "n"), p)

    def geometric(self, p: Any, size: Any = None) -> Any:
        _require(np.greater(p, 0) & np.less_equal(p, 1), "p <= 0, p > 1 or p contains NaNs")
        return self._count("geometric", size, p)

    def multinomial(self, n: int, pvals: Any, size: Any = None) -> Any:
        chances = np.asarray(pvals, float)
        _require((chances >= 0) & (chances <= 1), "pvals < 0, pvals > 1 or pvals contains NaNs")
        _require(chances[:-1].sum() <= 1 + 1e-12, "sum(pvals[:-1]) > 1.0")
        result = np.zeros((*(() if size is None else as_tuple(size)), len(chances)), int)
        for row in result.reshape(-1, len(chances)):
            trials, left = _not_negative(n, "n"), 1.0
            for i, chance in enumerate(chances[:-1].tolist()):
                count = self._count("binomial", None, trials, min(chance / left, 1.0))
                row[i] = count
                trials, left = trials - count, left - chance
                if trials <= 0:
                    break
            row[-1] = trials
        return result

    def dirichlet(self, alpha: Any, size: Any = None) -> Any:
        shape = (*(() if size is None else as_tuple(size)), len(_positive(alpha, "alpha")))
        if not self._is_legacy and np.max(alpha) < 0.1:
            # Gamma numbers this small would underflow, so a stick is broken instead.
            shares = self._sample("beta", (*shape[:-1], shape[-1] - 1), alpha[:-1], np.cumsum(alpha[::-1])[-2::-1])
            whole = np.ones((*shape[:-1], 1))
            return np.append(whole, np.cumprod(1 - shares, -1), -1) * np.append(shares, whole, -1)
        draws = self._sample("gamma", shape, alpha)
        return draws * (1 / np.cumsum(draws, -1)[..., -1:])

    def multivariate_normal(self, mean: Any, cov: Any, size: Any = None, *, method: str = "svd") -> Any:
        _require(np.shape(cov) == (len(mean),) * 2, "mean and cov must have same length")
        draws = self._sample("normal", (*(() if size is None else as_tuple(size)), len(mean)))
        if method == "cholesky":
            return draws @ np.linalg.cholesky(cov).T + mean
        if method == "eigh":
            variances, directions = np.linalg.eigh(cov)
        else:
            left, variances, right = np.linalg.svd(cov)
            directions = right.T if self._is_legacy else left
        return draws @ (directions * np.sqrt(abs(variances))).T + mean
