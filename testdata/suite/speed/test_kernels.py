"""The shapes and patterns that have code of their own agree with NumPy."""

import math

import mindspore as ms
import numpy as np
import pytest
from mindspore import Tensor, ops


def whole_numbers(*shape):
    """Their sums and products are exact in any order."""
    return np.random.RandomState(sum(shape)).randint(-3, 4, shape).astype(np.float32)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("m, n, k", [(1, 32, 64), (16, 8, 32), (9, 70, 5), (13, 3, 7), (40, 1, 6), (8, 192, 16)])
def test_small_products_in_a_loop(m, n, k, dtype):
    @ms.jit
    def products(a, at, b, bias, trips):
        total, flipped = ops.zeros((m, n), a.dtype), ops.zeros((n, m), a.dtype)
        while trips > 0:
            total = total + (a @ b + bias) + at.T @ b
            flipped = flipped + (a @ b.copy().T.T * 2).T + b.T @ at
            a, at, trips = a + 1, at + 1, trips - 1
        return total, flipped

    a, b, bias = (whole_numbers(*shape).astype(dtype) for shape in [(m, k), (k, n), (n,)])
    total, flipped = products(Tensor(a), Tensor(a.T.copy()), Tensor(b), Tensor(bias), Tensor(2))
    both = (2 * a + 1) @ b
    assert np.array_equal(total.asnumpy(), 2 * both + 2 * bias)
    assert np.array_equal(flipped.asnumpy(), 3 * both.T)


@pytest.mark.parametrize("axis", [0, 1])
def test_gradient_of_a_split(axis):
    def weighted(x):
        first, second, third = ops.split(x, 2, axis)
        return (third * 3 + first * second).sum()

    x = whole_numbers(6, 6)
    first, second, third = np.split(x, 3, axis)
    expected = np.concatenate([second, first, np.full_like(third, 3)], axis)
    assert np.array_equal(ms.jit(ms.grad(weighted))(Tensor(x)).asnumpy(), expected)


@pytest.mark.parametrize("size, extent", [(2, 10), (3, 9), (2, 7)])
def test_gradient_of_pooling(size, extent):
    x = np.random.RandomState(0).permutation(6 * extent * extent).reshape(2, 3, extent, extent).astype(np.float32) + 1
    gradient = ms.jit(ms.grad(lambda x: (ops.max_pool2d(x, size) ** 2).sum() / 2))(Tensor(x)).asnumpy()
    count = extent // size
    largest = x[..., : count * size, : count * size].reshape(2, 3, count, size, count, size).max((3, 5))
    assert np.array_equal(gradient, np.where(np.isin(x, largest), x, 0))


def test_dense_over_several_leading_axes():
    x, weight, bias = whole_numbers(2, 5, 7), whole_numbers(20, 7), whole_numbers(20)
    assert np.array_equal(ms.jit(ops.dense)(Tensor(x), Tensor(weight), Tensor(bias)).asnumpy(), x @ weight.T + bias)


@pytest.mark.parametrize("dtype", [ms.float16, ms.bfloat16])
@pytest.mark.parametrize("rows", [1, 3])
def test_products_of_half_precision_weights(rows, dtype):
    x, weight = whole_numbers(rows, 21), whole_numbers(40, 21)
    both = ms.jit(lambda x, weight, flipped: (ops.dense(x, weight), x @ flipped))
    for product in both(Tensor(x, dtype), Tensor(weight, dtype), Tensor(weight.T.copy(), dtype)):
        assert product.dtype == dtype
        assert np.array_equal(product.astype(ms.float32).asnumpy(), x @ weight.T)


def test_sine_and_cosine_in_a_loop_are_within_an_ulp_of_the_c_library():
    @ms.jit
    def both(x, trips):
        sine, cosine = x, x
        while trips > 0:
            sine, cosine, x, trips = ops.sin(x), ops.cos(x), x * 2, trips - 1
        return sine, cosine

    for x in [*np.linspace(-0.9, 0.9, 2001).tolist(), 1e-300, 5e-324, -0.0, 1e22]:
        sine, cosine = (float(value) for value in both(Tensor(x, ms.float64), Tensor(1)))
        assert abs(sine - math.sin(x)) <= math.ulp(sine) and math.copysign(1, sine) == math.copysign(1, math.sin(x))
        assert abs(cosine - math.cos(x)) <= math.ulp(cosine)
