"""Checks a compiled function and its first two derivatives against the same function run as host code."""

import _msc
import mindspore as ms
import numpy as np
import pytest
from mindspore import Tensor, ops

STEP = 1e-6


def real(value):
    return Tensor(np.array(value, np.float64))


def compiled(function, *arguments):
    before = _msc.compilations()
    result = ms.jit(function)(*arguments)
    assert _msc.compilations() > before, "it ran uncompiled"
    return result


def slope_along(function, x, direction):
    return (function(x + STEP * direction) - function(x - STEP * direction)) / (2 * STEP)


def agrees(x, tolerance=1e-5):
    """Makes a test of a function of one float64 tensor. Give it over four elements to reach reverse mode."""

    def decorate(function):
        def test():
            point = real(x)
            direction = real(np.cos(np.arange(point.size) * 1.7 + 0.4).reshape(point.shape))

            def total(y):
                return ops.sin(function(y * 1.0) * 0.1).sum()

            def along(y):
                return (ms.grad(total)(y) * direction).sum()

            def everything(y):
                return total(y), along(y), ms.jvp(total, y, direction)[1], (ms.grad(along)(y) * direction).sum()

            value, pulled, pushed, second = (float(each) for each in compiled(everything, point))
            assert value == pytest.approx(float(total(point)), rel=1e-9, abs=1e-12)
            assert pulled == pytest.approx(float(slope_along(total, point, direction)), rel=tolerance, abs=1e-8)
            assert pushed == pytest.approx(pulled, rel=1e-8, abs=1e-12)
            assert second == pytest.approx(float(slope_along(ms.jit(along), point, direction)), rel=tolerance, abs=1e-7)

        return test

    return decorate
