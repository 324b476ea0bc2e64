"""Nested dual numbers, which give exact derivatives of any order and share nothing with msc."""

import contextlib
import itertools
import math
from collections.abc import Callable, Iterator
from typing import Any

Function = Callable[..., Any]
_levels = itertools.count(1)
_open: set[int] = set()


@contextlib.contextmanager
def new_level() -> Iterator[int]:
    """The level of one derivative. A number that outlives it loses its slope at that level."""
    level = next(_levels)
    _open.add(level)
    try:
        yield level
    finally:
        _open.remove(level)


class Slopes(tuple[Any, ...]):
    """The slopes along several directions, so that one run, with its effects, gives a whole Jacobian."""

    def __add__(self, other: Any) -> "Slopes":
        return Slopes(a + b for a, b in zip(self, other))

    def __mul__(self, factor: Any) -> "Slopes":
        return Slopes(a * factor for a in self)


class Dual:
    """A value and its slope, whose parts hold only lower levels."""

    __slots__ = ("level", "value", "slope")

    def __init__(self, level: int, value: Any, slope: Any) -> None:
        self.level, self.value, self.slope = level, value, slope

    def __repr__(self) -> str:
        return repr(self.value)

    def __add__(self, other: Any) -> Any:
        if getattr(other, "ndim", 0):
            return NotImplemented
        if self.level not in _open:
            return self.value + other
        if type(other) is not Dual or other.level < self.level:
            return Dual(self.level, self.value + other, self.slope)
        if other.level > self.level:
            return other + self
        return Dual(self.level, self.value + other.value, self.slope + other.slope)

    def __mul__(self, other: Any) -> Any:
        if getattr(other, "ndim", 0):
            return NotImplemented
        if self.level not in _open:
            return self.value * other
        if type(other) is not Dual or other.level < self.level:
            return Dual(self.level, self.value * other, self.slope * other)
        if other.level > self.level:
            return other * self
        return Dual(self.level, self.value * other.value, self.slope * other.value + other.slope * self.value)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Any:
        return self * -1.0

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __truediv__(self, other: Any) -> Any:
        return NotImplemented if getattr(other, "ndim", 0) else self * _reciprocal(other)

    def __rtruediv__(self, other: Any) -> Any:
        return _reciprocal(self) * other

    def __pow__(self, power: int) -> Any:
        return math.prod([self] * (power - 1), start=self)

    def __lt__(self, other: Any) -> bool:
        return plain(self) < plain(other)

    def __gt__(self, other: Any) -> bool:
        return plain(self) > plain(other)

    def __ge__(self, other: Any) -> bool:
        return plain(self) >= plain(other)

    def __le__(self, other: Any) -> bool:
        return plain(self) <= plain(other)


def plain(x: Any) -> Any:
    return plain(x.value) if type(x) is Dual else x


def innermost_level(x: Any) -> int:
    """The highest open level at which `x` varies, or 0."""
    while type(x) is Dual and x.level not in _open:
        x = x.value
    return x.level if type(x) is Dual else 0


def parts(x: Any, level: int, zero: Any) -> tuple[Any, Any]:
    """The value and the slope at `level`, which no open level is above."""
    while type(x) is Dual and x.level > level:
        x = x.value
    return (x.value, x.slope) if type(x) is Dual and x.level == level else (x, zero)


def _lifted(function: Callable[[float], float], derivative: Function) -> Function:
    """`derivative` takes the argument and the result."""

    def lifted(x: Any) -> Any:
        if type(x) is not Dual:
            return function(x)
        y = lifted(x.value)
        return Dual(x.level, y, x.slope * derivative(x.value, y)) if x.level in _open else y

    return lifted


_reciprocal = _lifted(lambda x: 1 / x, lambda x, y: -(y * y))
sin: Function = _lifted(math.sin, lambda x, y: cos(x))
cos: Function = _lifted(math.cos, lambda x, y: -sin(x))
tanh = _lifted(math.tanh, lambda x, y: 1 - y * y)
exp = _lifted(math.exp, lambda x, y: y)
log = _lifted(math.log, lambda x, y: 1 / x)
sqrt = _lifted(math.sqrt, lambda x, y: 0.5 / y)
absolute = _lifted(abs, lambda x, y: math.copysign(1, plain(x)))
