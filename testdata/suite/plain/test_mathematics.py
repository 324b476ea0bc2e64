"""NumPy's functions against closed forms, where the differences of testdata/suite/numpy cannot tell: at ties, zeros and
gaps in the data, at second order, and on more elements than could be unrolled."""

import math

import msc
import numpy as np
import pytest
from numpy.polynomial import Chebyshev, Polynomial, legendre
from numpy.testing import assert_allclose, assert_array_equal

DATA = np.array([1.0, np.nan, 2.0, np.inf])
X = np.array([1.5, -2.0, 3.5, 1.0])


def slopes(f, x):
    """The gradient, on which both modes agree."""
    reverse, forward = msc.jit(lambda x: (msc.grad(f)(x), msc.jacfwd(f)(x)), strict=True)(x)
    assert_allclose(reverse, forward, atol=1e-13, equal_nan=False)
    return reverse


def overwritten(x):
    terms = x * (x - DATA)
    terms[1::2] = 0
    return terms.sum()


@pytest.mark.parametrize(
    "loss, expected",
    [
        (lambda x: np.nansum((x[:3] - DATA[:3]) ** 2), [1, 0, 3, 0]),
        (lambda x: np.sum((x * (x - DATA))[np.isfinite(DATA)]), [2, 0, 5, 0]),
        (lambda x: np.sum((x * (x - DATA))[::2]), [2, 0, 5, 0]),
        (overwritten, [2, 0, 5, 0]),
        (lambda x: np.sum(np.abs(x - DATA) * x, where=np.isfinite(DATA)), [2, 0, 5, 0]),
        (lambda x: np.sum(np.where(x > 0, x * np.log(x), 0)), [1 + math.log(1.5), 0, 1 + math.log(3.5), 1]),
    ],
)
def test_a_discarded_element_leaves_no_nan(loss, expected):
    assert_allclose(slopes(loss, X), expected)
    assert np.isfinite(msc.hessian(loss)(X)).all()


def test_a_nan_that_is_kept_reaches_the_gradient():
    assert np.isnan(msc.grad(lambda x: np.sum(np.where(x < 0, x * DATA, 0)))(X)[1])


def test_a_running_extreme_shares_a_tie_as_maximum_does():
    x = np.array([0.0, 0.0, -1.0, 2.0, 2.0, 2.0])

    def chained(x):
        peak, total = x[0], x[0]
        for i in range(1, len(x)):
            peak = np.maximum(peak, x[i])
            total = total + peak * (i + 1)
        return total

    expected = slopes(chained, x)
    assert_allclose(slopes(lambda x: np.maximum.accumulate(x) @ np.arange(1, 7), x), expected)
    assert_allclose(slopes(lambda x: -np.minimum.accumulate(-x) @ np.arange(1, 7), x), expected)


def test_the_worst_drawdown():
    def drawdown(prices):
        return np.max(1 - prices / np.maximum.accumulate(prices))

    prices = np.array([3.0, 5.0, 4.0, 2.0, 6.0, 5.0])
    assert_allclose(slopes(drawdown, prices), [0, 2 / 25, 0, -1 / 5, 0, 0])
    assert_allclose(msc.hessian(drawdown)(prices)[np.ix_([1, 3], [1, 3])], [[-4 / 125, 1 / 25], [1 / 25, 0]])


def test_interp_by_each_argument():
    xp, fp = np.array([0.0, 1.0, 3.0]), np.array([2.0, 4.0, 10.0])
    by_x, by_xp, by_fp = msc.grad(np.interp, (0, 1, 2))(1.5, xp, fp)
    assert by_x == 3
    assert_allclose(by_xp, [0, -2.25, -0.75])
    assert_allclose(by_fp, [0, 0.75, 0.25])
    assert_array_equal(msc.vmap(msc.grad(np.interp), (0, None, None))(np.array([-1, 0, 1, 3, 4.0]), xp, fp), [0, 2, 3, 3, 0])


@pytest.mark.parametrize(
    "value",
    [
        lambda c: np.polyval(np.polymul(c[::-1], [1, 1]), 2.0),
        lambda c: (np.poly1d(c[::-1]) * np.poly1d([1, 1]))(2.0),
        lambda c: (Polynomial(c) * Polynomial([1, 1]) + 0)(2.0),
        lambda c: (Polynomial(c).convert(kind=Chebyshev) * [1, 1])(2.0),
    ],
)
def test_a_coefficient_that_is_zero_keeps_its_derivative(value):
    assert_allclose(slopes(value, np.zeros(3)), [3, 6, 12])


def test_a_remainder_that_is_zero_keeps_its_derivative():
    def remainder(u):
        return np.polyval(np.polydiv(u, [1, 0, -1])[1], 3.0)

    assert_allclose(slopes(remainder, np.array([1.0, 2, -1, -2])), [3, 1, 3, 1])


def test_arange_from_zero_by_one_keeps_its_derivatives():
    assert_allclose(slopes(lambda p: np.arange(p[0], 2.5, p[1]).sum(), np.array([0.0, 1.0])), [3, 3])


def test_quadrature_to_a_limit():
    def integral(limit):
        nodes, weights = legendre.leggauss(20)
        return limit / 2 * weights @ np.exp(-((limit * (nodes + 1) / 2) ** 2))

    assert_allclose(msc.grad(integral)(1.2), math.exp(-1.44), rtol=1e-12)
    assert_allclose(msc.hessian(integral)(1.2), -2.4 * math.exp(-1.44), rtol=1e-12)


COUNT = 120_000


def scattered(x):
    totals = np.ones(COUNT // 2)
    np.multiply.at(totals, np.arange(COUNT) // 2, x)
    return totals


@pytest.mark.parametrize(
    "function, same",
    [
        (np.subtract.accumulate, lambda x: 2 * x[0] - np.cumsum(x)),
        (scattered, lambda x: x[::2] * x[1::2]),
        (lambda x: np.maximum.reduceat(x, np.arange(0, COUNT, 2)), lambda x: np.maximum(x[::2], x[1::2])),
        (np.vectorize(lambda y: y * y if y > 0 else -y), lambda x: np.where(x > 0, x * x, -x)),
        (lambda x: np.apply_along_axis(np.prod, 1, x.reshape(-1, 2)), lambda x: x[::2] * x[1::2]),
    ],
)
def test_loops_over_elements_are_rolled(function, same):
    x = np.sin(np.arange(1.0, COUNT + 1) ** 2)
    found, expected = [msc.jit(msc.value_and_grad(lambda x: np.sum(f(x))), strict=True)(x) for f in (function, same)]
    assert_allclose(found[0], expected[0], rtol=1e-9)
    assert_allclose(found[1], expected[1], rtol=1e-9)


@pytest.mark.parametrize("dtype", ["float64", "float32", "int64", "uint64", "int8", "bool"])
def test_a_long_sort_is_stable(dtype):
    noise = np.sin(np.arange(5000.0) ** 2)
    x = (np.round(noise, 2) * 10.0 ** np.round(18 * np.cos(np.arange(5000)))).astype("int64" if dtype[0] in "iu" else dtype)
    x = x.astype(dtype)
    if dtype[0] == "f":
        x[::97], x[5::97], x[9::97] = np.nan, -np.inf, -0.0
    items = x.tolist()
    assert np.argsort(x).tolist() == sorted(range(5000), key=lambda i: (1, 0) if items[i] != items[i] else (0, items[i]))
