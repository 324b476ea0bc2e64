"""What the classes of series share. A series is evaluated in its window, onto which its domain is mapped."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.polynomial._family import Family
from numpy.polynomial.polyutils import as_series, getdomain, mapdomain, mapparms, trimcoef


def _interval(given: Any, default: Any) -> Any:
    [ends] = as_series([default if given is None else given], trim=False)
    if len(ends) != 2:
        raise ValueError("a domain or a window has two elements")
    return ends


def _digits(number: int, alphabet: str) -> str:
    return "".join([alphabet[int(digit)] for digit in str(number)])


def _number_text(number: Any) -> str:
    if np.iscomplexobj(number):
        return str(number)
    if number != 0 and not 1e-5 <= abs(number) < 1e8 and np.isfinite(number):
        return f"({np.format_float_scientific(number, 8, trim='0')})"
    return str(np.format_float_positional(number, 8, trim="0"))


class Series:
    _family: Family
    basis_name: str | None
    domain: Any = np.array([-1, 1])
    window: Any = domain
    maxpower = 100

    def __init__(self, coef: Any, domain: Any = None, window: Any = None, symbol: str = "x") -> None:
        [self.coef] = as_series([coef], trim=False)
        self.symbol = symbol
        if domain is not None:
            self.domain = _interval(domain, None)
        if window is not None:
            self.window = _interval(window, None)

    def _with(self, coef: Any) -> Any:
        return type(self)(coef, self.domain, self.window, self.symbol)

    @classmethod
    def _frame(cls, domain: Any, window: Any) -> tuple[Any, Any]:
        return _interval(domain, cls.domain), _interval(window, cls.window)

    @classmethod
    def basis(cls, deg: int, domain: Any = None, window: Any = None, symbol: str = "x") -> Any:
        if deg != int(deg) or deg < 0:
            raise ValueError("deg must be non-negative integer")
        return cls(np.arange(int(deg) + 1) == deg, *cls._frame(domain, window), symbol)

    @classmethod
    def identity(cls, domain: Any = None, window: Any = None, symbol: str = "x") -> Any:
        domain, window = cls._frame(domain, window)
        return cls(cls._family.line(*mapparms(window, domain)), domain, window, symbol)

    @classmethod
    def _frame_around(cls, points: Any, domain: Any, window: Any) -> tuple[Any, Any]:
        """No domain means that of the points, and an empty one the class's."""
        return cls._frame(getdomain(points) if domain is None else domain if len(domain) else None, window)

    @classmethod
    def fromroots(cls, roots: Any, domain: Any = (), window: Any = None, symbol: str = "x") -> Any:
        domain, window = cls._frame_around(roots, domain, window)
        coef = cls._family.from_roots(mapdomain(roots, domain, window))
        return cls(coef / mapparms(domain, window)[1] ** (len(coef) - 1), domain, window, symbol)

    @classmethod
    def fit(
        cls, x: Any, y: Any, deg: Any, domain: Any = None, rcond: Any = None, full: bool = False, w: Any = None,
        window: Any = None, symbol: str = "x",
    ) -> Any:  # fmt: skip
        domain, window = cls._frame_around(x, domain, window)
        found = cls._family.fit(mapdomain(x, domain, window), y, deg, rcond, full, w)
        return (cls(found[0], domain, window, symbol), found[1]) if full else cls(found, domain, window, symbol)

    @classmethod
    def cast(cls, series: "Series", domain: Any = None, window: Any = None) -> Any:
        return series.convert(domain, cls, window)

    def convert(self, domain: Any = None, kind: Any = None, window: Any = None) -> Any:
        kind = kind or type(self)
        domain, window = kind._frame(domain, window)
        (offset, scale), (to_offset, to_scale) = self.mapparms(), mapparms(window, domain)
        coef = self._family.composed(self.coef, kind._family, offset + scale * to_offset, scale * to_scale)
        return kind(coef, domain, window, self.symbol)

    def mapparms(self) -> tuple[Any, Any]:
        return mapparms(self.domain, self.window)

    def __call__(self, arg: Any) -> Any:
        offset, scale = self.mapparms()
        x = np.asarray(arg) if isinstance(arg, (list, tuple)) else arg
        return self._family.value(offset + scale * x, self.coef)

    def linspace(self, n: int = 100, domain: Any = None) -> tuple[Any, Any]:
        start, stop = _interval(domain, self.domain)
        x = np.linspace(start, stop, n)
        return x, self(x)

    def deriv(self, m: int = 1) -> Any:
        return self._with(self._family.derivative(self.coef, m, self.mapparms()[1]))

    def integ(self, m: int = 1, k: Any = (), lbnd: Any = None) -> Any:
        offset, scale = self.mapparms()
        start = 0 if lbnd is None else offset + scale * lbnd
        return self._with(self._family.integral(self.coef, m, k, start, 1 / scale))

    def roots(self) -> Any:
        return mapdomain(self._family.roots(self.coef), self.window, self.domain)

    def copy(self) -> Any:
        return self._with(self.coef)

    def degree(self) -> int:
        return len(self) - 1

    def truncate(self, size: int) -> Any:
        if size != int(size) or size < 1:
            raise ValueError("size must be a positive integer")
        return self._with(self.coef[: int(size)])

    def cutdeg(self, deg: int) -> Any:
        return self.truncate(deg + 1)

    def trim(self, tol: float = 0) -> Any:
        return self._with(trimcoef(self.coef, tol))

    def has_samecoef(self, other: "Series") -> bool:
        return np.array_equal(self.coef, other.coef)

    def has_samedomain(self, other: "Series") -> bool:
        return np.array_equal(self.domain, other.domain)

    def has_samewindow(self, other: "Series") -> bool:
        return np.array_equal(self.window, other.window)

    def has_sametype(self, other: object) -> bool:
        return isinstance(other, type(self))

    def _shares_basis(self, other: Any) -> bool:
        is_alike = self.has_sametype(other) and self.symbol == other.symbol
        return is_alike and self.has_samedomain(other) and self.has_samewindow(other)

    def _operand(self, other: Any) -> Any:
        if not isinstance(other, Series):
            return other
        if not self._shares_basis(other):
            raise TypeError("the series differ in type, domain, window or symbol")
        return other.coef

    def __len__(self) -> int:
        return len(self.coef)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.coef)

    def __eq__(self, other: Any) -> bool:
        return self._shares_basis(other) and self.has_samecoef(other)

    def __pos__(self) -> Any:
        return self

    def __neg__(self) -> Any:
        return self._with(-self.coef)

    def __add__(self, other: Any) -> Any:
        return self._with(self._family.add(self.coef, self._operand(other)))

    def __sub__(self, other: Any) -> Any:
        return self._with(self._family.subtract(self.coef, self._operand(other)))

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __mul__(self, other: Any) -> Any:
        return self._with(self._family.multiply(self._operand(other), self.coef))

    __radd__ = __add__
    __rmul__ = __mul__

    def __truediv__(self, other: Any) -> Any:
        if isinstance(other, Series) or np.ndim(other):
            raise TypeError(f"unsupported types for true division: {type(self)}, {type(other)}")
        return self._with(self.coef / other)

    def __divmod__(self, other: Any) -> tuple[Any, ...]:
        return tuple([self._with(part) for part in self._family.divide(self.coef, self._operand(other))])

    def __floordiv__(self, other: Any) -> Any:
        return divmod(self, other)[0]

    def __mod__(self, other: Any) -> Any:
        return divmod(self, other)[1]

    def __pow__(self, other: Any) -> Any:
        return self._with(self._family.power(self.coef, other, self.maxpower))

    def __repr__(self) -> str:
        coef, domain, window = [repr(x)[6:-1] for x in (self.coef, self.domain, self.window)]
        return f"{type(self).__name__}({coef}, domain={domain}, window={window}, symbol={self.symbol!r})"

    def _term_text(self, degree: int) -> str:
        if self.basis_name is None:
            return self.symbol + (_digits(degree, "⁰¹²³⁴⁵⁶⁷⁸⁹") if degree > 1 else "")
        return f"{self.basis_name}{_digits(degree, '₀₁₂₃₄₅₆₇₈₉')}({self.symbol})"

    def __str__(self) -> str:
        text, width = _number_text(self.coef[0]), np.get_printoptions()["linewidth"]
        for degree, c in enumerate(self.coef[1:], 1):
            sign = "-" if c.real < 0 else "+"
            term = f"{_number_text(-c if sign == '-' else c)}·{self._term_text(degree)}"
            length = len(text.rpartition("\n")[2]) + len(term) + (3 if degree == len(self) - 1 else 5)
            text += f" {sign}{chr(10) if length >= width else ' '}{term}"
        return text
