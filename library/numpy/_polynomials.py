"""Polynomials, as their coefficients from the highest power down."""

import warnings
from collections.abc import Iterator
from typing import Any

import _msc
from numpy import _reductions, linalg
from numpy._calculus import convolve
from numpy._comparison import array_equal
from numpy._creation import arange, as_inexact, asarray, zeros, zeros_like
from numpy._grids import vander
from numpy._joining import append, trim_zeros
from numpy._memory import broadcast_to
from numpy._padding import pad
from numpy._roots import roots
from numpy._shaping import atleast_1d, ndim
from numpy._sorting import sort
from numpy._type_info import finfo, isscalar
from numpy.exceptions import RankWarning


def _coefficients(p: Any) -> Any:
    return p._terms if isinstance(p, poly1d) else atleast_1d(p)


def _like(coefficients: Any, *given: Any) -> Any:
    return poly1d(coefficients) if any([isinstance(p, poly1d) for p in given]) else coefficients


def polyval(p: Any, x: Any) -> Any:
    x, coefficients = x if isinstance(x, poly1d) else asarray(x), _coefficients(p)
    result = x * zeros(1, coefficients.dtype) if isinstance(x, poly1d) else zeros_like(x)
    for coefficient in coefficients:
        result = result * x + coefficient
    return result


def polyder(p: Any, m: int = 1) -> Any:
    result = _coefficients(p)
    for _ in range(m):
        result = result[:-1] * arange(len(result) - 1, 0, -1)
    return _like(result, p)


def polyint(p: Any, m: int = 1, k: Any = 0) -> Any:
    result = _coefficients(p)
    for constant in broadcast_to(k, m):
        result = append(result / arange(len(result), 0, -1), constant)
    return _like(result, p)


def polyadd(a1: Any, a2: Any) -> Any:
    a, b = _coefficients(a1), _coefficients(a2)
    return _like(pad(a, (max(len(b) - len(a), 0), 0)) + pad(b, (max(len(a) - len(b), 0), 0)), a1, a2)


def polysub(a1: Any, a2: Any) -> Any:
    return _like(polyadd(_coefficients(a1), -_coefficients(a2)), a1, a2)


def polymul(a1: Any, a2: Any) -> Any:
    return _like(convolve(poly1d(a1)._terms, poly1d(a2)._terms), a1, a2)


def polydiv(u: Any, v: Any) -> tuple[Any, Any]:
    divisor = as_inexact(v.coeffs if isinstance(v, poly1d) else atleast_1d(v))
    rest = _coefficients(u) + divisor[:1] * 0
    quotient = zeros(max(len(rest) - len(divisor) + 1, 1), rest.dtype)
    for k in range(len(rest) - len(divisor) + 1):
        quotient[k] = rest[k] / divisor[0]
        rest[k : k + len(divisor)] -= quotient[k] * divisor
    rest = rest[-max(len(divisor) - 1, 1) :]
    while len(rest) > 1 and not _msc.may_have_derivative(rest) and abs(rest[0]) <= 1e-8:
        rest = rest[1:]
    return _like(quotient, u, v), _like(rest, u, v)


def least_squares(basis: Any, y: Any, w: Any, rcond: Any, is_quiet: bool) -> tuple[Any, ...]:
    """The fit by the columns of a matrix, then the residuals, the rank, the singular values, `rcond`, and that matrix.

    The last has the weights. The columns are scaled to one length for the solver, and for its diagnostics.
    """
    targets = as_inexact(y)
    if basis.ndim != 2 or len(basis) == 0 or targets.ndim not in (1, 2) or len(targets) != len(basis):
        raise TypeError("x must be a vector that is not empty, and y must have a row for each of its elements")
    if w is not None:
        basis, targets = (basis.T * w).T, (targets.T * w).T
    scales = linalg.norm(basis, axis=0)
    scales = _msc.select(scales == 0, 1, scales)
    rcond = len(basis) * finfo(basis.dtype).eps if rcond is None else rcond
    scaled, residuals, rank, singular_values = linalg.lstsq(basis / scales, targets, rcond)
    if not is_quiet and not _msc.staging() and rank < basis.shape[1]:
        warnings.warn("The fit may be poorly conditioned", RankWarning, 1)
    return (scaled.T / scales).T, residuals, rank, singular_values, rcond, basis


def polyfit(
    x: Any, y: Any, deg: int, rcond: float | None = None, full: bool = False, w: Any = None, cov: Any = False
) -> Any:
    if deg < 0:
        raise ValueError("expected deg >= 0")
    c, *diagnostics, basis = least_squares(vander(as_inexact(x), int(deg) + 1), y, w, rcond, full)
    if full or not cov:
        return (c, *diagnostics) if full else c
    scales = linalg.norm(basis, axis=0)
    covariances = linalg.inv((basis / scales).T @ (basis / scales)) / (scales[:, None] * scales)
    freedom = len(basis) - len(c)
    if cov != "unscaled" and freedom <= 0:
        raise ValueError("the number of data points must exceed order to scale the covariance matrix")
    variance = 1 if cov == "unscaled" else diagnostics[0] / freedom
    return c, (covariances if c.ndim == 1 else covariances[..., None]) * variance


def poly(seq_of_zeros: Any) -> Any:
    given = linalg.eigvals(seq_of_zeros) if ndim(seq_of_zeros) == 2 else as_inexact(atleast_1d(seq_of_zeros))
    result = (arange(len(given) + 1) == 0).astype(given.dtype)
    for zero in given:
        result[1:] -= zero * result[:-1]
    return result.real.copy() if given.dtype.kind == "c" and array_equal(sort(given), sort(given.conj())) else result


class poly1d:
    def __init__(self, c_or_r: Any, r: bool = False, variable: str | None = None) -> None:
        self.variable = variable or "x"
        given = _coefficients(poly(c_or_r) if r else c_or_r)
        if given.ndim != 1:
            raise ValueError("Polynomial must be 1d only.")
        trimmed = trim_zeros(given, "f") if _reductions.any(given) else zeros(1, given.dtype)
        self._keep(trimmed, given if given.size and _msc.may_have_derivative(given) else trimmed)

    def _keep(self, coefficients: Any, terms: Any) -> None:
        """The terms keep the leading zeros that have a derivative."""
        self.coeffs = self.c = self.coef = self.coefficients = coefficients
        self._terms = terms
        self.order = self.o = len(coefficients) - 1

    @property
    def roots(self) -> Any:
        return roots(self.coeffs)

    r = roots

    def deriv(self, m: int = 1) -> Any:
        return polyder(self, m)

    def integ(self, m: int = 1, k: Any = 0) -> Any:
        return polyint(self, m, k)

    def __call__(self, val: Any) -> Any:
        return polyval(self, val)

    def __array__(self, dtype: Any = None) -> Any:
        return asarray(self.coeffs, dtype)

    def __len__(self) -> int:
        return self.order

    def __iter__(self) -> Iterator[Any]:
        return iter(self.coeffs)

    def __getitem__(self, power: int) -> Any:
        return self.coeffs[self.order - power] if 0 <= power <= self.order else self.coeffs.dtype.type(0)

    def __setitem__(self, power: int, value: Any) -> None:
        if power < 0:
            raise ValueError("Does not support negative powers.")
        terms = pad(self._terms, (max(power + 1 - len(self._terms), 0), 0))
        terms[-1 - power] = value
        self._keep(terms, terms)

    def __repr__(self) -> str:
        return f"poly1d({repr(self.coeffs)[6:-1]})"

    def __str__(self) -> str:
        """The exponents stand on a line above the terms."""
        above = line = ""
        for power, c in zip(range(self.order, -1, -1), self.coeffs):
            if c == 0 and self.order > 0:
                continue
            real, imaginary = f"{c.real:.4g}", f"{c.imag:.4g}j"
            number = real if c.imag == 0 else imaginary if c.real == 0 else f"({real} + {imaginary})"
            if line:
                number = " - " + number[1:] if number[0] == "-" else " + " + number
            line += number + (" " + self.variable if power else "")
            if power > 1:
                above = above.ljust(len(line)) + str(power)
                line = line + " " * (len(str(power)) - 1)
        return f"{above or ' '}\n{line}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, poly1d) and array_equal(self.coeffs, other.coeffs)

    def __neg__(self) -> "poly1d":
        return poly1d(-self._terms)

    def __add__(self, other: Any) -> Any:
        return polyadd(self, other)

    def __sub__(self, other: Any) -> Any:
        return polysub(self, other)

    def __rsub__(self, other: Any) -> Any:
        return polysub(other, self)

    def __mul__(self, other: Any) -> Any:
        return polymul(self, other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __truediv__(self, other: Any) -> Any:
        return poly1d(self._terms / other) if isscalar(other) else polydiv(self, other)

    def __pow__(self, power: int) -> Any:
        if power < 0:
            raise ValueError("Power to non-negative integers only.")
        return poly1d([1]) if power == 0 else self * self ** (power - 1)
