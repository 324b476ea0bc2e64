"""NaNs in order statistics, empty reductions, floats where integers belong, and floating-point errors."""

import mindspore as ms
import numpy as np
import pytest
from mindspore import Tensor, ops
from modes import both_ways
from numpy import inf, nan
from numpy.testing import assert_allclose, assert_array_equal


@both_ways
def test_a_nan_makes_an_order_statistic_nan(run):
    x = np.float32([[4, nan, 1], [1, 3, 2]])
    assert_array_equal(run(lambda x: ops.median(x, 1)[0], x), [nan, 2])
    assert_array_equal(run(lambda x: ops.median(x, 1)[1], x), [1, 2])
    assert_array_equal(run(lambda x: ops.quantile(x, 0.25, 1), x), [nan, 1.5])
    assert_array_equal(run(lambda x: ops.nanquantile(x, 0.25, 1), x), [1.75, 1.5])
    assert_array_equal(run(lambda x: ops.intopk(x, Tensor([0, 1]), 1), x), [False, True])


@both_ways
def test_quantiles_beside_infinities(run):
    found = run(ops.quantile, np.float32([-inf, 2, inf]), np.float32([0, 0.3, 0.5, 0.8]))
    assert_array_equal(found, [-inf, -inf, 2, inf])


@both_ways
def test_a_fraction_outside_the_samples(run):
    with pytest.raises(ValueError):
        run(ops.quantile, np.float32([1, 2, 3]), np.float32(-0.5))


@both_ways
@pytest.mark.parametrize("right, expected", [(False, [3, 1, 3]), (True, [4, 2, 3])])
def test_a_search_puts_nan_last(run, right, expected):
    found = run(lambda t, x: ops.searchsorted(t, x, right=right), np.float32([1, 2, 3, nan]), np.float32([nan, 2, inf]))
    assert_array_equal(found, expected)


@both_ways
def test_empty_reductions(run):
    x = np.zeros((0, 2), np.float32)
    assert_array_equal(run(lambda x: ops.logsumexp(x, 0), x), [-inf, -inf])
    assert_array_equal(run(lambda x: ops.amax(x, 0, initial=3), x), [3, 3])
    assert_array_equal(run(lambda x: ops.stack([ops.vector_norm(x, p) for p in (1, 2, 3, inf)]), x), [0] * 4)
    assert_array_equal(run(lambda x: ops.stack([ops.var(x, ddof=1), ops.quantile(x, 0.5)]), x), [nan, nan])


@both_ways
@pytest.mark.parametrize("function", [ops.gcd, ops.lcm, ops.bitwise_and, lambda x, _: ops.population_count(x)])
def test_integer_functions_refuse_floats(run, function):
    with pytest.raises(TypeError):
        run(function, np.float64([0.3, 0.7]), np.float64([0.2, 0.5]))


@both_ways
def test_zeta_of_a_negative_offset(run):
    terms = np.arange(40) - 20.25
    expected = (terms**-3).sum() + run(ops.zeta, np.float64(3), np.float64(19.75))
    assert_allclose(run(ops.zeta, np.float64(3), np.float64(-20.25)), expected, rtol=1e-12)


def test_compiled_code_raises_for_numpy_errors_if_asked():
    root = ms.jit(lambda x: Tensor(np.sqrt(np.array(x))))
    assert np.isnan(root(Tensor([-1.0])).item())
    with np.errstate(invalid="raise"):
        assert root(Tensor([4.0])).item() == 2
        with pytest.raises(FloatingPointError, match="invalid value encountered in sqrt"):
            root(Tensor([-1.0]))
