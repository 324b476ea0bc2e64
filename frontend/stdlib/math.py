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


def _rounded_sum(terms: list[float]) -> float:
    """Each pass moves the sum to the last term, and leaves in the others exactly what rounding lost on the way."""
    while True:
        total, lost, next_lost, rest, has_changed = terms[0], 0.0, 0.0, 0.0, False
        for i in range(1, len(terms)):
            before, term, next_lost = total, terms[i], lost
            total = before + term
            part = total - term
            terms[i - 1] = lost = (term - (total - part)) + (before - part)
            rest += abs(next_lost)
            has_changed |= total != term
        terms[-1] = total
        if not isfinite(total):
            raise OverflowError("intermediate overflow in fsum")
        doubt = 1.01 * (abs(lost) + rest)
        if not (has_changed & (rest != 0) & (total + doubt != total - doubt)):
            break
    # The terms may have settled on a tie, which the next one breaks.
    is_past_tie = (next_lost != 0) & ((next_lost < 0) == (lost < 0)) & (total + 2 * lost - total == 2 * lost)
    return total + 2 * lost if is_past_tie else total


def fsum(iterable: Iterable[float]) -> float:
    terms = [0.0]
    rough = infinities = nans = 0.0
    for item in iterable:
        rough += _float(item)
        term = _detached(item)
        infinities += term if isinf(term) else 0.0
        terms.append(term if isfinite(term) else 0.0)
        nans = term if isnan(term) else nans
    if isnan(infinities):
        raise ValueError("-inf + inf in fsum")
    return _tied(nans or infinities or _rounded_sum(terms), rough)


def factorial(n: int) -> int:
    n = _index(n)
    if n < 0:
        raise ValueError("factorial() not defined for negative values")
    return prod(range(2, n + 1)) if _is_constant(n) else _factorial(n)


def _counts(n: int, k: int) -> tuple[int, int]:
    if _index(n) < 0 or _index(k) < 0:
        raise ValueError(f"{'n' if n < 0 else 'k'} must be a non-negative integer")
    return _index(n), _index(k)


def perm(n: int, k: int | None = None) -> int:
    if k is None:
        return factorial(n)
    n, k = _counts(n, k)
    return prod(range(n - k + 1, n + 1)) if k <= n else 0


def comb(n: int, k: int) -> int:
    n, k = _counts(n, k)
    result = int(k <= n)
    for i in range(min(k, n - k)):
        result = result * (n - i) // (i + 1)
    return result


def lcm(*integers: int) -> int:
    result = 1
    for n in integers:
        result *= abs(_index(n)) // (gcd(result, n) or 1)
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
