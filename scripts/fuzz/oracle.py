"""Runs a program in CPython on nested dual numbers, which give exact derivatives and share nothing with msc."""

import functools
import itertools
import math
from collections.abc import Callable, Iterable
from types import SimpleNamespace
from typing import Any

from programs import LENGTH, Program

X = [math.sin(i + 1.0) for i in range(LENGTH)]
S = 0.83
N = 3
WEIGHTS = [math.cos(2.0 * i + 0.5) for i in range(LENGTH)]
SCALES = [0.7, 1.0, -1.3]
MATRIX = [[0.4 * math.sin(3.0 * i + j) for j in range(LENGTH)] for i in range(LENGTH)]

Function = Callable[..., Any]
_levels = itertools.count(1)


class _Arithmetic:
    """What follows from addition, multiplication and the reciprocal."""

    def __neg__(self: Any) -> Any:
        return self * -1.0

    def __sub__(self: Any, other: Any) -> Any:
        return self + -other

    def __rsub__(self: Any, other: Any) -> Any:
        return -self + other

    def __radd__(self: Any, other: Any) -> Any:
        return self + other

    def __rmul__(self: Any, other: Any) -> Any:
        return self * other

    def __truediv__(self: Any, other: Any) -> Any:
        return self * _reciprocal(other)

    def __rtruediv__(self, other: Any) -> Any:
        return _reciprocal(self) * other

    def __pow__(self: Any, power: int) -> Any:
        return math.prod([self] * (power - 1), start=self)


class Dual(_Arithmetic):
    """A value and its slope. Each derivative has a level of its own, and its parts hold only lower ones."""

    def __init__(self, level: int, value: Any, slope: Any) -> None:
        self.level, self.value, self.slope = level, value, slope

    def __add__(self, other: Any) -> Any:
        if isinstance(other, Vector) or _level_of(other) > self.level:
            return other + self
        if _level_of(other) < self.level:
            return Dual(self.level, self.value + other, self.slope)
        return Dual(self.level, self.value + other.value, self.slope + other.slope)

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, Vector) or _level_of(other) > self.level:
            return other * self
        if _level_of(other) < self.level:
            return Dual(self.level, self.value * other, self.slope * other)
        return Dual(self.level, self.value * other.value, self.slope * other.value + self.value * other.slope)

    def __lt__(self, other: Any) -> bool:
        return _plain(self) < _plain(other)

    def __gt__(self, other: Any) -> bool:
        return _plain(self) > _plain(other)


class Vector(_Arithmetic):
    def __init__(self, items: Iterable[Any]) -> None:
        self.items = list(items)

    def _paired(self, other: Any) -> Iterable[tuple[Any, Any]]:
        return zip(self.items, other.items if isinstance(other, Vector) else itertools.repeat(other))

    def __add__(self, other: Any) -> "Vector":
        return Vector(a + b for a, b in self._paired(other))

    def __mul__(self, other: Any) -> "Vector":
        return Vector(a * b for a, b in self._paired(other))

    def __gt__(self, other: Any) -> list[bool]:
        return [a > b for a, b in self._paired(other)]

    def __getitem__(self, key: Any) -> Any:
        return Vector(self.items[key]) if isinstance(key, slice) else self.items[key]

    def __setitem__(self, key: Any, value: Any) -> None:
        self.items[key] = value.items if isinstance(key, slice) else value

    def sum(self) -> Any:
        return sum(self.items)

    def mean(self) -> Any:
        return self.sum() / len(self.items)


def _level_of(x: Any) -> int:
    return x.level if isinstance(x, Dual) else 0


def _plain(x: Any) -> float:
    return _plain(x.value) if isinstance(x, Dual) else x


def _lifted(function: Callable[[float], float], derivative: Function) -> Function:
    """`derivative` takes the argument and the result."""

    def lifted(x: Any) -> Any:
        if isinstance(x, Vector):
            return Vector(map(lifted, x.items))
        if not isinstance(x, Dual):
            return function(x)
        y = lifted(x.value)
        return Dual(x.level, y, x.slope * derivative(x.value, y))

    return lifted


def _maximum(x: Any, y: Any) -> Any:
    return Vector(map(_maximum, x.items, y.items)) if isinstance(x, Vector) else x if x > y else y


_reciprocal: Function = _lifted(lambda x: 1 / x, lambda x, y: -(y * y))
ops = SimpleNamespace(
    sin=_lifted(math.sin, lambda x, y: ops.cos(x)),
    cos=_lifted(math.cos, lambda x, y: -ops.sin(x)),
    tanh=_lifted(math.tanh, lambda x, y: 1 - y * y),
    exp=_lifted(math.exp, lambda x, y: y),
    log=_lifted(math.log, lambda x, y: 1 / x),
    sqrt=_lifted(math.sqrt, lambda x, y: 0.5 / y),
    abs=_lifted(abs, lambda x, y: math.copysign(1, _plain(x))),
    sigmoid=lambda x: 1 / (1 + ops.exp(-x)),
    softmax=lambda x: ops.exp(x) / ops.exp(x).sum(),
    maximum=_maximum,
    stop_gradient=_plain,
    cat=lambda parts: Vector(item for part in parts for item in part.items),
    matmul=lambda matrix, x: Vector((Vector(row) * x).sum() for row in matrix),
    where=lambda mask, x, y: Vector(a if chosen else b for chosen, a, b in zip(mask, x.items, y.items)),
)


def _along(function: Function, point: Any, direction: Any) -> Any:
    level = next(_levels)
    y = function(point + Dual(level, 0.0, 1.0) * direction)
    return y.slope if _level_of(y) == level else 0.0


def _above(below: Function, level: str, is_last: bool) -> Function:
    """A vector of slopes stands for its sum, or in the end for its product with the weights."""
    if level == "bend":
        return lambda x, s, n: ops.sin(below(x, s, n) * 0.1)
    if level == "lanes":
        return lambda x, s, n: sum(ops.sin(below(x, s * scale, n) * 0.1) for scale in SCALES)
    if level.endswith("_s"):
        return lambda x, s, n: _along(lambda t: below(x, t, n), s, 1.0 if level == "grad_s" else WEIGHTS[0])
    direction = Vector([1.0] * LENGTH if level == "grad_x" and not is_last else WEIGHTS)
    return lambda x, s, n: _along(lambda t: below(t, s, n), x, direction)


@functools.lru_cache(maxsize=256)
def expected(program: Program) -> tuple[float, list[str]]:
    """The result of the nest, and the lines printed."""
    printed: list[str] = []
    names: dict[str, Any] = {
        "ops": ops,
        "ms": SimpleNamespace(
            grad=lambda g: lambda y: _along(g, y, 1.0), vmap=lambda g: lambda ys: Vector(map(g, ys.items))
        ),
        "Box": lambda item: SimpleNamespace(item=item),
        "MATRIX": MATRIX,
        "print": printed.append,
    }
    exec(program.source("f"), names)
    function = names["f"]
    for i, level in enumerate(program.nest):
        function = _above(function, level, i + 1 == len(program.nest))
    return function(Vector(X), S, N), printed
