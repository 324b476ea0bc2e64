"""A result is right whenever it fits its dtype, even if a sum, a square or a count inside does not."""

import math

import mindspore as ms
import mindspore.numpy as mnp
import numpy as np
import pytest
from mindspore import Tensor, ops
from modes import both_ways, compiled
from numpy.testing import assert_allclose

# Each is homogeneous of degree 1, and has this value at (5, 12).
LENGTHS = {
    "norm": (ops.norm, 13),
    "norm of order 3": (lambda x: ops.norm(x, 3), 1853 ** (1 / 3)),
    "norm of order -2": (lambda x: ops.norm(x, -2), 60 / 13),
    "hypot": (lambda x: ops.hypot(x[0], x[1]), 13),
    "std": (ops.std, 3.5),
    "NumPy's std": (mnp.std, 3.5),
    "quantile": (lambda x: ops.quantile(x * Tensor([-1, 1], x.dtype), 0.25), -0.75),
}
SCALES = [(np.float16, 4e3), (np.float16, 2**-13), (np.float32, 2.5e37), (np.float32, 1e-30)]
SCALES += [(np.float64, 1e300), (np.float64, 1e-300)]


@both_ways
@pytest.mark.parametrize("dtype, scale", SCALES)
@pytest.mark.parametrize("name", LENGTHS)
def test_value_and_slope_at_any_scale(run, name, dtype, scale):
    function, expected = LENGTHS[name]
    x, tolerance = (np.array([5, 12]) * scale).astype(dtype), 8 * np.finfo(dtype).eps
    assert_allclose(run(function, x), expected * scale, rtol=tolerance)
    assert_allclose(run(ms.grad(function), x) @ [5, 12], expected, rtol=4 * tolerance)


@both_ways
def test_gradient_of_a_high_order_norm(run):
    x = np.array([190.0, 200])
    expected = (x / (x**20).sum() ** (1 / 20)) ** 19
    assert_allclose(run(ms.grad(lambda x: ops.norm(x, 20)), np.float32(x)), expected, rtol=1e-5)


@both_ways
def test_slopes_whose_formulas_square(run):
    angle = ms.grad(lambda p: ops.atan2(p[0], p[1]))
    assert_allclose(run(angle, np.float32([3e-25, 4e-25])), [1.6e24, -1.2e24], rtol=1e-5)
    assert_allclose(run(angle, np.float16([0.003, 0.004])), [160, -120], rtol=3e-3)
    assert_allclose(run(ms.grad(lambda x: ops.asinh(x) + ops.acosh(x)), np.float32([1e30])), 2e-30, rtol=1e-5)


@both_ways
def test_slopes_of_half_precision_primitives(run):
    assert_allclose(run(ms.grad(ops.tanh), np.float16([4.5])), 1 / math.cosh(4.5) ** 2, rtol=2e-3)
    assert_allclose(run(ms.grad(lambda x: ops.log(x) / 1024), np.float16([2**-20])), 1024, rtol=2e-3)


@both_ways
@pytest.mark.parametrize(
    "function",
    [ops.var, ops.std, ops.norm, ops.nanmean, mnp.nanvar, lambda x: ops.logsumexp(x / 64, 0), ops.trapz, ops.sinc],
)
def test_half_precision_rounds_once(run, function):
    x = (5 * np.random.RandomState(0).randn(70000) + 0.5).astype(np.float16)
    assert_allclose(run(function, x), run(function, np.float64(x)), rtol=1e-3, atol=1e-7)


@both_ways
def test_ldexp_by_a_power_that_does_not_fit(run):
    assert_allclose(run(ops.ldexp, np.float32([2**-100]), np.int32([200])), 2.0**100)


@both_ways
@pytest.mark.parametrize("size", [1000, 100_000, 4_000_001])
def test_long_sums(run, size):
    x = np.full(size, 0.1, np.float32)
    assert_allclose(run(lambda x: x.mean(), x), 0.1, rtol=2e-6)
    assert_allclose(run(lambda x: ops.cumsum(x, 0)[-1], x), 0.1 * size, rtol=2e-6)


@pytest.mark.parametrize("is_symbolic", [False, True])
@pytest.mark.parametrize(
    "shape, axes", [((400_000, 3), 0), ((3, 400_000), 1), ((20_000, 40), 0), ((900, 2, 700), (0, 2)), ((0, 3), 0)]
)
def test_long_sums_along_axes(shape, axes, is_symbolic):
    def total(x):
        return x.sum(axes)

    signature = Tensor(shape=[None] * len(shape), dtype=ms.float32) if is_symbolic else None
    x = np.full(shape, 0.1, np.float32)
    assert_allclose(ms.jit(total, input_signature=signature)(Tensor(x)).asnumpy(), np.float64(x).sum(axes), 4e-6)


def test_a_long_sum_keeps_an_infinity():
    x = np.ones(100_000, np.float32)
    x[77] = np.inf
    assert compiled(lambda x: x.sum(), x) == np.inf


NORMALIZATIONS = {
    "layer": lambda x: ops.layer_norm(x, 4),
    "group": lambda x: ops.group_norm(x[:, None], 1)[:, 0],
    "batch": lambda x: ops.batch_norm(x.T, None, None, None, None, training=True).T,
    "rms": lambda x: ops.rms_norm(x, ops.ones(4, x.dtype))[0],
}


@both_ways
@pytest.mark.parametrize("dtype, scale", [(np.float32, 1e17), (np.float32, 1e20), (np.float32, 1e37), (np.float64, 1e300)])
@pytest.mark.parametrize("name", NORMALIZATIONS)
def test_normalizing_ignores_the_scale(run, name, dtype, scale):
    row, weights = np.array([1.0, -2, 3, -2]), Tensor(np.array([1, 0, 0, 0], dtype))
    scales = np.array([[scale], [1e3]])
    x, normalize = (row * scales).astype(dtype), NORMALIZATIONS[name]
    assert_allclose(run(normalize, x), [row / 4.5**0.5] * 2, 1e-5)
    slope = (np.array([1, 0, 0, 0]) - (name != "rms") / 4 - row / 18) / 4.5**0.5
    assert_allclose(run(ms.grad(lambda x: normalize(x) * weights), x) * scales, [slope] * 2, 1e-4)


@both_ways
@pytest.mark.parametrize("constant", [0, 2.0**100])
def test_normalizing_a_constant(run, constant):
    x, weights = np.full((1, 4), constant, np.float32), Tensor([1.0, 0, 0, 0])
    assert run(NORMALIZATIONS["layer"], x).tolist() == [[0] * 4]
    slope = run(ms.grad(lambda x: NORMALIZATIONS["layer"](x) * weights), x)
    assert_allclose(slope * 1e-5**0.5, [[0.75, -0.25, -0.25, -0.25]], 1e-5)


@both_ways
def test_statistics_that_overflow_give_nan_and_not_zeros(run):
    x = np.array([[3e38, -3e38, 3e38, -3e38]], np.float32)
    assert np.isnan(run(NORMALIZATIONS["layer"], x)).all()
    assert np.isnan(run(lambda x: ops.batch_norm(x.T, ops.zeros(1), Tensor([math.inf]), None, None), x)).all()


@pytest.mark.parametrize("axis", [None, 0, -1, (0, 2)])
@pytest.mark.parametrize("first", [4096, 0, 1e9])
def test_variance_far_from_zero_and_from_the_first_element(axis, first):
    x = (4096 + np.sin(np.arange(6000)) / 64).astype(np.float32).reshape(20, 3, 100)
    x[0, 0, 0] = first
    assert_allclose(compiled(lambda x: ops.var(x, axis), x), x.astype(np.float64).var(axis), 2e-7)
