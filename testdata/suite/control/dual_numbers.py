"""Checks compiled control flow against the same function run as plain Python on dual numbers."""

import math

import mindspore as ms
import pytest


class Dual:
    """A value with its first two derivatives."""

    def __init__(self, value, first=0.0, second=0.0):
        self.parts = (value, first, second)

    def _through(self, value, slope, curvature):
        _, first, second = self.parts
        return Dual(value, slope * first, slope * second + curvature * first * first)

    def sin(self):
        value = self.parts[0]
        return self._through(math.sin(value), math.cos(value), -math.sin(value))

    def __add__(self, other):
        return Dual(*(a + b for a, b in zip(self.parts, parts_of(other))))

    def __mul__(self, other):
        (a, da, dda), (b, db, ddb) = self.parts, parts_of(other)
        return Dual(a * b, da * b + a * db, dda * b + 2 * da * db + a * ddb)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self):
        return self * -1

    def __sub__(self, other):
        return self + -other

    def __rsub__(self, other):
        return -self + other

    def __lt__(self, other):
        return self.parts[0] < parts_of(other)[0]

    def __gt__(self, other):
        return self.parts[0] > parts_of(other)[0]


def parts_of(number):
    return number.parts if isinstance(number, Dual) else (number, 0.0, 0.0)


POINTS = (-2.3, -0.4, 0.35, 0.8, 1.3, 2.9, 6.1)


def check(function, points=POINTS, orders=3):
    """Compares the value, and the derivatives below `orders`, or the exception."""
    tower = [function]
    while len(tower) < orders:
        tower.append(ms.grad(tower[-1]))
    for order, compiled in enumerate([ms.jit(each) for each in tower]):
        for point in points:
            argument = ms.Tensor(point, ms.float64)
            try:
                expected = parts_of(function(Dual(point, 1.0)))[order]
            except Exception as error:
                with pytest.raises(type(error)):
                    compiled(argument)
            else:
                assert float(compiled(argument)) == pytest.approx(expected, 1e-9, 1e-9), f"order {order} at {point}"


def agrees(function):
    """Makes a test of a function of one scalar."""

    def test():
        check(function)

    return test
