"""The algebra and the calculus of a series, which follow from two recurrences of its basis."""

import functools
from collections.abc import Callable
from typing import Any

import _msc
import numpy as np
from numpy._creation import as_inexact
from numpy._polynomials import least_squares
from numpy.polynomial.polyutils import as_series, trimcoef, trimseq

Terms = Callable[[Any], tuple[Any, Any, Any]]


def _extended(c: Any, length: int) -> Any:
    return np.concatenate((c, np.zeros((length - len(c), *c.shape[1:]), c.dtype)))


def _coefficients(c: Any) -> Any:
    return as_inexact(np.atleast_1d(c))


def gauss_rule(centres: Any, links: Any, mass: Any) -> tuple[Any, Any]:
    """The nodes are the eigenvalues of Jacobi's matrix. Christoffel's sum keeps tiny weights accurate."""
    count = len(centres)
    nodes = np.linalg.eigvalsh(np.diag(centres) + np.diag(links, -1))
    # A symmetric rule is made exactly so, though a change of the centres still moves it.
    fixed = _msc.stop_gradient(nodes)
    nodes = np.where(np.any(centres), fixed, (fixed - fixed[::-1]) / 2) + (nodes - fixed)
    before, current, total = np.zeros(count), np.ones(count), np.ones(count)
    for k in range(count - 1):
        before, current = current, ((nodes - centres[k]) * current - links[k - 1] * before) / links[k]
        total = total + current * current
    return nodes, np.where(total < np.inf, mass / total, 0)


class Family:
    """A basis P, with P[0] = 1. Both functions take a degree k, or an array of them.

    terms(k) is (a, b, c):     P[k + 1] = (a x + b) P[k] - c P[k - 1]
    integral(k) is (u, v, w):  the integral of P[k] is P[k + 1] / u + v P[k] + w P[k - 1], and a constant

    `mass` is the integral of the weight under which the basis is orthogonal.
    """

    def __init__(self, terms: Terms, integral: Terms, mass: float = 1.0) -> None:
        self._terms, self._integral, self._mass = terms, integral, mass

    @staticmethod
    def _table(function: Terms, count: int, like: Any) -> list[Any]:
        """A column of each term, for the degrees below `count`, in the precision of an array."""
        degrees = np.arange(count, dtype=like.real.dtype).reshape((count,) + (1,) * (like.ndim - 1))
        return [np.full(degrees.shape, term, degrees.dtype) for term in function(degrees)]

    def summed(self, c: Any, one: Any, times_x: Callable[[Any], Any]) -> Any:
        """The series applied to `one`, where multiplying by x is any linear map. This is Clenshaw's recurrence."""
        total = c[-1] * one
        later = 0 * total
        for k in range(len(c) - 2, -1, -1):
            a, b, _ = self._terms(k)
            total, later = c[k] * one + a * times_x(total) + b * total - self._terms(k + 1)[2] * later, total
        return total

    def times_x(self, c: Any) -> Any:
        """Of a series whose last coefficient is 0, which makes room."""
        a, b, down = self._table(self._terms, len(c), c)
        scaled = c / a
        result = -b * scaled
        result[1:] += scaled[:-1]
        result[:-1] += (down * scaled)[1:]
        return result

    # Values.

    def value(self, x: Any, c: Any, tensor: bool = True) -> Any:
        c = _coefficients(c)
        x = np.asarray(x) if isinstance(x, (list, tuple)) else x
        if tensor and c.ndim > 1 and isinstance(x, np.ndarray):
            c = c.reshape(c.shape + (1,) * x.ndim)
        elif c.ndim == 1 and isinstance(x, np.ndarray) and x.ndim > 0:
            x = np.asarray(x, np.promote_types(x.dtype, c.dtype))  # A scalar coefficient would not widen it.
        return self.summed(c, 1 + 0 * x, lambda series: series * x)

    def _at_points(self, c: Any, *coordinates: Any) -> Any:
        first, *rest = [np.asarray(x) for x in coordinates]
        if any([x.shape != first.shape for x in rest]):
            raise ValueError("the coordinates must have one shape")
        return functools.reduce(lambda c, x: self.value(x, c, tensor=False), rest, self.value(first, c))

    def value2d(self, x: Any, y: Any, c: Any) -> Any:
        return self._at_points(c, x, y)

    def value3d(self, x: Any, y: Any, z: Any, c: Any) -> Any:
        return self._at_points(c, x, y, z)

    def grid2d(self, x: Any, y: Any, c: Any) -> Any:
        return self.value(y, self.value(x, c))

    def grid3d(self, x: Any, y: Any, z: Any, c: Any) -> Any:
        return self.value(z, self.grid2d(x, y, c))

    def _multiples(self, first: Any, count: int, times_x: Callable[[Any], Any]) -> Any:
        """Row k is P[k] times `first`."""
        rows = np.zeros((count, *first.shape), first.dtype)
        rows[0] = first
        before, current = 0 * first, first
        for k in range(count - 1):
            a, b, c = self._terms(k)
            before, current = current, a * times_x(current) + b * current - c * before
            rows[k + 1] = current
        return rows

    def vander(self, x: Any, deg: int) -> Any:
        if deg < 0:
            raise ValueError("deg must be non-negative")
        x = _coefficients(x)
        return np.moveaxis(self._multiples(1 + 0 * x, deg + 1, lambda row: row * x), 0, -1)

    def _vander_of(self, coordinates: tuple[Any, ...], degrees: Any) -> Any:
        def joined(left: Any, right: Any) -> Any:
            return (left[..., None] * right[..., None, :]).reshape(*left.shape[:-1], left.shape[-1] * right.shape[-1])

        return functools.reduce(joined, [self.vander(x, deg) for x, deg in zip(coordinates, degrees, strict=True)])

    def vander2d(self, x: Any, y: Any, deg: Any) -> Any:
        return self._vander_of((x, y), deg)

    def vander3d(self, x: Any, y: Any, z: Any, deg: Any) -> Any:
        return self._vander_of((x, y, z), deg)

    def fit(self, x: Any, y: Any, deg: Any, rcond: Any = None, full: bool = False, w: Any = None) -> Any:
        """A sequence of degrees names the terms that are used."""
        if np.ndim(deg) == 0:
            c, *diagnostics = least_squares(self.vander(x, deg), y, w, rcond, full)[:-1]
        else:
            used, basis = np.sort(deg), self.vander(x, int(np.max(deg)))
            found, *diagnostics = least_squares(basis[:, used], y, w, rcond, full)[:-1]
            c = np.zeros((basis.shape[1], *found.shape[1:]), found.dtype)
            c[used] = found
        return (c, diagnostics) if full else c

    # Arithmetic.

    def line(self, off: Any, scl: Any) -> Any:
        a, b, _ = self._terms(0)
        return trimseq(np.array([off - scl * b / a, scl / a]))

    def add(self, c1: Any, c2: Any) -> Any:
        c1, c2 = as_series([c1, c2], trim=False)
        length = max(len(c1), len(c2))
        return trimseq(_extended(c1, length) + _extended(c2, length))

    def subtract(self, c1: Any, c2: Any) -> Any:
        return self.add(c1, -_coefficients(c2))

    def multiply_by_x(self, c: Any) -> Any:
        [c] = as_series([c], trim=False)
        return trimseq(self.times_x(_extended(c, len(c) + 1)))

    def _product(self, c1: Any, c2: Any) -> Any:
        return self.summed(c1, _extended(c2, len(c1) + len(c2) - 1), self.times_x)

    def multiply(self, c1: Any, c2: Any) -> Any:
        return trimseq(self._product(*as_series([c1, c2], trim=False)))

    def divide(self, c1: Any, c2: Any) -> tuple[Any, Any]:
        rest, divisor = as_series([c1, trimcoef(c2)])
        if divisor[-1] == 0:
            raise ZeroDivisionError("the divisor is the zero polynomial")
        degree = len(divisor) - 1
        rest = _extended(rest, max(len(rest), degree + 1))
        multiples = self._multiples(_extended(divisor, len(rest)), len(rest) - degree, self.times_x)
        quotient = np.zeros(len(multiples), rest.dtype)
        for k in range(len(multiples) - 1, -1, -1):
            quotient[k] = rest[k + degree] / multiples[k, k + degree]
            rest -= quotient[k] * multiples[k]
        return quotient, trimseq(rest[: max(degree, 1)] * (degree > 0))

    def power(self, c: Any, pow: Any, maxpower: int | None = 16) -> Any:
        [c] = as_series([c], trim=False)
        if pow != int(pow) or pow < 0:
            raise ValueError("Power must be a non-negative integer.")
        if maxpower is not None and pow > maxpower:
            raise ValueError("Power is too large")
        result = np.ones(1, c.dtype)
        for _ in range(int(pow)):
            result = self._product(c, result)
        return trimseq(result)

    def composed(self, c: Any, target: "Family", offset: Any = 0.0, scale: Any = 1.0) -> Any:
        """The series at offset + scale x, in another basis."""
        [c] = as_series([c], trim=False)
        one = _extended(np.ones(1, c.dtype), len(c))
        return trimseq(self.summed(c, one, lambda series: offset * series + scale * target.times_x(series)))

    # Calculus.

    def derivative(self, c: Any, m: int = 1, scl: Any = 1, axis: int = 0) -> Any:
        if m < 0:
            raise ValueError("The order of derivation must be non-negative")
        c = np.moveaxis(_coefficients(c), axis, 0).copy()
        for _ in range(m):
            c = self._slopes(c) * scl if len(c) > 1 else c * 0
        return np.moveaxis(c, 0, axis)

    def _slopes(self, c: Any) -> Any:
        """Solves, from the top, for the series whose integral is `c`."""
        result = np.zeros((len(c) + 1, *c.shape[1:]), c.dtype)
        for k in range(len(c) - 2, -1, -1):
            known = self._integral(k + 1)[1] * result[k + 1] + self._integral(k + 2)[2] * result[k + 2]
            result[k] = (c[k + 1] - known) * self._integral(k)[0]
        return result[:-2]

    def integral(self, c: Any, m: int = 1, k: Any = (), lbnd: Any = 0, scl: Any = 1, axis: int = 0) -> Any:
        constants = list(k) if np.iterable(k) else [k]
        if not 0 <= len(constants) <= m:
            raise ValueError("The order of integration must be non-negative, and at least the count of constants")
        c = np.moveaxis(_coefficients(c), axis, 0).copy()
        for constant in constants + [0] * (m - len(constants)):
            u, v, w = self._table(self._integral, len(c), c)
            integrand = c * scl
            c = _extended(v * integrand, len(c) + 1)
            c[1:] += integrand / u
            c[:-2] += (w * integrand)[1:]
            c[0] += constant - self.value(lbnd, c)
        return np.moveaxis(c, 0, axis)

    # Roots.

    def from_roots(self, roots: Any) -> Any:
        roots = _coefficients(roots)
        c = _extended(np.ones(1, roots.dtype), len(roots) + 1)
        for root in roots:
            c = self.times_x(c) - root * c
        return c

    def _jacobi(self, count: int) -> tuple[Any, Any, Any]:
        """The matrix that multiplies by x, made symmetric: its diagonal, the next, and the ratios of its scales."""
        a, b, c = self._table(self._terms, count, np.zeros(1))
        ratios = np.sqrt(c[1:] * a[:-1] / a[1:])
        return -b / a, ratios / a[:-1], ratios

    def _shift(self, count: int) -> tuple[Any, Any]:
        """That matrix, and the scale of each row against the last."""
        centres, links, ratios = self._jacobi(count)
        scales = np.append(np.cumprod(1 / ratios[::-1])[::-1], 1.0)
        return np.diag(centres) + np.diag(links, 1) + np.diag(links, -1), scales

    def companion(self, c: Any) -> Any:
        c = trimcoef(c)
        if len(c) < 2:
            raise ValueError("Series must have maximum degree of at least 1.")
        matrix, scales = self._shift(len(c) - 1)
        matrix = matrix.astype(c.dtype)
        matrix[:, -1] -= c[:-1] / (c[-1] * self._terms(len(c) - 2)[0]) * scales
        return matrix

    def roots(self, c: Any) -> Any:
        c = trimcoef(c)
        if len(c) < 2:
            return np.zeros(0, c.dtype)
        return np.sort(np.linalg.eigvals(self.companion(c)[::-1, ::-1]))

    def gauss(self, deg: int) -> tuple[Any, Any]:
        if deg < 1:
            raise ValueError("deg must be a positive integer")
        return gauss_rule(*self._jacobi(deg)[:2], self._mass)


class Powers(Family):
    """The basis 1, x, x**2 and so on, for which most of the terms vanish."""

    def __init__(self) -> None:
        super().__init__(lambda _: (1, 0, 0), lambda k: (k + 1, 0, 0))

    def summed(self, c: Any, one: Any, times_x: Callable[[Any], Any]) -> Any:
        total = c[-1] * one
        for k in range(len(c) - 2, -1, -1):
            total = c[k] * one + times_x(total)
        return total

    def _product(self, c1: Any, c2: Any) -> Any:
        return np.convolve(c1, c2)

    def _slopes(self, c: Any) -> Any:
        return c[1:] * self._table(self._integral, len(c) - 1, c)[0]

    def _shift(self, count: int) -> tuple[Any, Any]:
        return np.eye(count, k=-1), np.ones(count)


POWERS = Powers()
