"""Where a function is smooth, its derivatives are right, whatever special cases compute its value."""

import math
import time

import mindspore as ms
import mindspore.numpy as mnp
import numpy as np
import pytest
from mindspore import Tensor, ops
from modes import both_ways
from numpy.testing import assert_allclose


def complex_of(x):
    return ops.Complex()(x[0], x[1])


def as_numpy(function):
    return lambda x: Tensor(function(np.array(x)))


def length_inside(x):
    if x[0] < 1:
        return ops.norm(x)
    raise ValueError("outside")


SLOPES = {
    "logaddexp": (lambda x: mnp.logaddexp(x[0], x[1]), [1.5, 1.5], [0.5, 0.5]),
    "logaddexp of nothing": (lambda x: ops.logaddexp(x[0], x[1]), [-math.inf, 2], [0, 1]),
    "logaddexp2": (as_numpy(lambda x: np.logaddexp2(x[0], x[1])), [3, 3], [0.5, 0.5]),
    "interp": (lambda x: mnp.interp(x, mnp.arange(4.0), 2 * mnp.arange(4.0)), [-1, 0.5, 1, 2, 9], [0, 2, 2, 2, 0]),
    "interp by its values": (lambda x: mnp.interp(Tensor([1.0, 9.0]), mnp.arange(3.0), x), [5, 6, 8], [0, 1, 1]),
    "fmod": (lambda x: ops.fmod(x, 3), [0, 1, -7], [1, 1, 1]),
    "fmod by its divisor": (lambda x: ops.fmod(Tensor(-7.0, x.dtype), x), [3], [2]),
    "modf": (as_numpy(lambda x: np.modf(x)[0]), [0, -1.5], [1, 1]),
    "cbrt": (as_numpy(np.cbrt), [-8, 27], [1 / 12, 1 / 27]),
    "log2": (as_numpy(lambda x: np.log2(x) + np.log10(x)), [4], [1 / math.log(16) + 1 / math.log(1e4)]),
    "copysign": (as_numpy(lambda x: np.copysign(x, -1)), [2, -2], [-1, 1]),
    "root on the imaginary axis": (lambda x: ops.real(ops.sqrt(complex_of(x))), [0, 0.5], [0.5, 0.5]),
    "quantile by its fraction": (lambda q: ops.quantile(Tensor([0.0, 2, 4], q.dtype), q), [0.5], [4]),
    "gradient by even coordinates": (as_numpy(lambda x: np.gradient([0.0, 1, 2], x)[1]), [0, 1, 2], [0.5, 0, -0.5]),
    "length": (ops.norm, [0, 0], [0, 0]),
    "angle": (lambda x: ops.atan2(x[0], x[1]), [0, 0], [0, 0]),
}


@both_ways
@pytest.mark.parametrize("name", SLOPES)
def test_slope(run, name):
    function, point, expected = SLOPES[name]
    assert_allclose(run(ms.grad(function), np.float64(point)), expected, rtol=1e-6)


# Each Hessian is taken at (0, 0).
TWICE = 2 * np.eye(2)
HESSIANS = {
    "norm": (lambda x: ops.norm(x) ** 2, TWICE),
    "NumPy's norm": (as_numpy(lambda x: np.square(np.linalg.norm(x))), TWICE),
    "spring": (lambda x: 0.5 * 3 * ops.norm(x) * ops.norm(x), 1.5 * TWICE),
    "hypot": (lambda x: ops.hypot(x[0], x[1]) ** 2, TWICE),
    "abs": (lambda x: (ops.abs(x) ** 2).sum(), TWICE),
    "complex abs": (lambda x: ops.square(ops.abs(complex_of(x))), TWICE),
    "complex square": (as_numpy(lambda x: ((x[0] + 1j * x[1]) ** 2).real), [[2, 0], [0, -2]]),
    "std": (lambda x: ops.std(x) ** 2, [[0.5, -0.5], [-0.5, 0.5]]),
    "var": (as_numpy(np.var), [[0.5, -0.5], [-0.5, 0.5]]),
    "kernel": (lambda x: ops.exp(-((ops.cdist(x[None], 0 * x[None]) / 2) ** 2)).sum(), -TWICE / 4),
    "pdist": (lambda x: (ops.pdist(x[:, None]) ** 2).sum(), [[2, -2], [-2, 2]]),
    "norm of norms": (lambda x: ops.norm(ops.norm(x[:, None], dim=1)) ** 2, TWICE),
    "stacked": (lambda x: (ops.stack([ops.norm(x), x[0], ops.norm(2 * x)]) ** 2).sum(), [[12, 0], [0, 10]]),
    "masked": (lambda x: (ops.where(Tensor([True, False]), ops.norm(x), 0.0) ** 2).sum(), TWICE),
    "mapped": (lambda x: (ms.vmap(ops.norm)(ops.stack([x, x + 1])) ** 2).sum(), 2 * TWICE),
    "branch": (lambda x: (ops.norm(x) if x[0] < 1 else x[1]) ** 2, TWICE),
    "raising branch": (lambda x: length_inside(x) ** 2, TWICE),
    "product of lengths": (lambda x: (ops.abs(x[0] + 2) * ops.abs(x[1])) ** 2, [[0, 0], [0, 8]]),
    "zero element": (as_numpy(lambda x: np.linalg.norm(x + [0, 2])), [[0.5, 0], [0, 0]]),
    "logaddexp": (lambda x: ops.logaddexp(x[0], x[1]), [[0.25, -0.25], [-0.25, 0.25]]),
    "sinc": (as_numpy(lambda x: np.sinc(x).sum()), -TWICE * math.pi**2 / 6),
    "xlogy": (lambda x: ops.xlogy(x[0], x[1] + 2), [[0, 0.5], [0.5, 0]]),
}


def uncompiled(function):
    return lambda x: (time.perf_counter(), function(x))[1]


@pytest.mark.parametrize("mode", [lambda function: function, uncompiled], ids=["compiled", "uncompiled"])
@pytest.mark.parametrize("dtype", [ms.float32, ms.float64], ids=str)
@pytest.mark.parametrize("name", HESSIANS)
def test_hessian_at_zero(name, dtype, mode):
    function, expected = HESSIANS[name]
    slope, direction = ms.grad(mode(function)), Tensor([1, 3], dtype)
    along = ms.grad(lambda x: (slope(x) * direction).sum())(ops.zeros(2, dtype))
    assert_allclose(along.asnumpy(), np.dot(expected, [1, 3]), rtol=1e-5)


@pytest.mark.parametrize("outer", [ms.jacfwd, ms.jacrev])
@pytest.mark.parametrize("inner", [ms.jacfwd, ms.jacrev])
def test_squared_lengths_in_each_mode(outer, inner):
    def energy(x):
        lengths = ops.norm(x, dim=1)
        return (Tensor([2.0, 5.0]) * lengths * lengths).sum()

    hessian = outer(inner(energy))(Tensor([[0.0, 0, 0], [1, 2, 2]])).asnumpy().reshape(6, 6)
    assert_allclose(hessian, np.diag([4, 4, 4, 10, 10, 10]), atol=1e-5)
