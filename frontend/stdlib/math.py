"""What can be composed of the native functions of `math`."""

# ruff: noqa: F821 - this runs on top of the native module, whose names it uses.

from collections.abc import Iterable
from typing import Any

from _host import index as _index


def degrees(x: float) -> float:
    return _float(x) * (180.0 / pi)


def radians(x: float) -> float:
    return _float(x) * (pi / 180.0)


def hypot(*coordinates: float) -> float:
    if len(coordinates) == 2:
        return _hypot(*coordinates)
    # A partial length that is zero would lose the second derivative, so they serve only for squares out of range.
    squares = sum([_float(coordinate) * _float(coordinate) for coordinate in coordinates])
    if 1e-290 < squares < 1e290:
        return sqrt(squares)
    length = 0.0
    for coordinate in coordinates:
        length = _hypot(length, coordinate)
    return length


def dist(p: Iterable[float], q: Iterable[float]) -> float:
    return hypot(*[a - b for a, b in zip(p, q, strict=True)])


def prod(iterable: Iterable[Any], *, start: Any = 1) -> Any:
    for factor in iterable:
        start = start * factor
    return start


def fsum(iterable: Iterable[float]) -> float:
    """Sums exactly, in units of the smallest float, and rounds once."""
    unit = 1 << 1074
    total, special = 0, 0.0
    terms = [_float(term) for term in iterable]
    for term in map(_detached, terms):
        if isfinite(term):
            numerator, denominator = term.as_integer_ratio()
            total += numerator * (unit // denominator)
        elif isinf(term) and special == -term:
            raise ValueError("-inf + inf in fsum")
        else:
            special += term
    return _tied(special or total / unit, sum(terms))


def factorial(n: int) -> int:
    if _index(n) < 0:
        raise ValueError("factorial() not defined for negative values")
    return prod(range(2, n + 1))


def perm(n: int, k: int | None = None) -> int:
    if k is None:
        return factorial(n)
    if _index(n) < 0 or _index(k) < 0:
        raise ValueError(f"{'n' if n < 0 else 'k'} must be a non-negative integer")
    return prod(range(n - k + 1, n + 1)) if k <= n else 0


def comb(n: int, k: int) -> int:
    if 0 <= k <= n:
        k = min(k, n - k)
    return perm(n, k) and perm(n, k) // factorial(k)


def lcm(*integers: int) -> int:
    result = 1
    for n in integers:
        result = abs(result * n) // (gcd(result, n) or 1)
    return result


def isclose(a: float, b: float, *, rel_tol: float = 1e-09, abs_tol: float = 0.0) -> bool:
    if rel_tol < 0 or abs_tol < 0:
        raise ValueError("tolerances must be non-negative")
    a, b = _float(a), _float(b)
    return a == b or (isfinite(a) and isfinite(b) and abs(a - b) <= max(rel_tol * max(abs(a), abs(b)), abs_tol))


def ulp(x: float) -> float:
    x = abs(_detached(x))
    if not isfinite(x):
        return x
    above = nextafter(x, inf)
    return x - nextafter(x, 0) if isinf(above) else above - x
