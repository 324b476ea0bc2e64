"""scipy.special and scipy.stats where their values are tiny or huge, and their higher derivatives.

testdata/suite/numpy compares every name with SciPy at ordinary points.
"""

import json
import math
import os

import msc
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special, stats

with open(os.path.join(os.path.dirname(os.path.abspath(__file__)), "special.json")) as file:
    RECORDED = json.load(file)


def derivative(f, orders):
    for position, order in enumerate(orders):
        for _ in range(order):
            f = msc.grad(f, position)
    return f


def points_by_function():
    found = {}
    for name, point, answers in RECORDED:
        found.setdefault((name, len(point)), []).append((point, answers))
    return [pytest.param(name, rows, id=f"{name} {count}") for (name, count), rows in found.items()]


@pytest.mark.parametrize("name, rows", points_by_function())
def test_values_and_derivatives_match_mpmath(name, rows):
    function, every_order = getattr(special, name), [orders for orders, _ in rows[0][1]]
    table = msc.jit(msc.vmap(lambda *x: [derivative(function, orders)(*x) for orders in every_order]), strict=True)
    found = np.array(table(*np.array([point for point, _ in rows], float).T)).T
    for row, (point, answers) in zip(found, rows):
        expected = np.array([answer for _, answer in answers])
        assert_allclose(row[0], expected[0], rtol=2e-13, atol=1e-300, err_msg=str(point))
        # One that is 0, or nearly so, is the difference of terms of the size of the others.
        assert_allclose(row, expected, rtol=2e-11, atol=1e-13 * np.median(abs(expected)), err_msg=str(point))


def test_high_orders_at_zero():
    x = 0.0
    assert_allclose(derivative(special.j0, [8])(x), math.comb(8, 4) / 2**8, rtol=1e-14)
    assert_allclose(derivative(special.i0, [8])(x), math.comb(8, 4) / 2**8, rtol=1e-14)
    assert_allclose(derivative(lambda x: special.spherical_jn(0, x), [6])(x), -1 / 7, rtol=1e-14)
    assert_allclose(derivative(lambda x: special.lambertw(x).real, [5])(x), 5**4, rtol=1e-14)
    assert_allclose(derivative(lambda x: special.gammainc(1, x), [2])(x), -1, rtol=1e-14)
    assert_allclose(derivative(lambda p: special.boxcox(math.e, p), [3])(x), 1 / 4, rtol=1e-14)


def test_huge_shapes_finish():
    a = np.array([1e8, 1e20, 1e300])
    assert_allclose(special.gammainc(a, a), 0.5 + 1 / (3 * np.sqrt(2 * np.pi * a)), rtol=1e-12)
    assert_allclose(special.betainc(a, a, 0.5), 0.5, rtol=1e-12)
    assert_allclose(special.gammaincc(2.0**70, 2.0**70 + 5 * 2.0**35), special.ndtr(-5), rtol=1e-8)


TAILS = np.array([1e-200, 1e-30, 1e-5, 0.3, 0.5, 0.9])


@pytest.mark.parametrize(
    "d",
    [
        stats.norm(), stats.lognorm(2), stats.gamma(3), stats.gamma(5000), stats.chi2(7), stats.invgamma(2), stats.t(2.5),
        stats.t(1e7), stats.f(3, 9), stats.cauchy(), stats.laplace(), stats.logistic(), stats.weibull_min(1.5),
        stats.gumbel_r(), stats.halfnorm(), stats.expon(),
    ],
    ids=lambda d: d.dist.name,
)  # fmt: skip
def test_quantiles_invert_both_tails(d):
    assert_allclose(d.cdf(d.ppf(TAILS)), TAILS, rtol=2e-12)
    assert_allclose(d.logsf(d.isf(TAILS)), np.log(TAILS), rtol=2e-12)


@pytest.mark.parametrize("family", [stats.gamma, stats.t, stats.vonmises, stats.skewnorm, lambda a: stats.beta(a, 2.5)])
def test_a_quantile_undoes_the_distribution_function_at_every_order(family):
    def round_trip(a, q):
        return family(a).cdf(family(a).ppf(q))

    for orders in [0, 1], [1, 0], [1, 1], [3, 0], [0, 3]:
        assert_allclose(derivative(round_trip, orders)(1.7, 0.3), orders == [0, 1], atol=1e-11)


def test_points_outside_the_support_put_no_nan_into_a_gradient():
    x = np.array([-np.inf, -2.0, 0.0, 1.5, np.inf, np.nan])

    def loss(theta, d, method):
        values = getattr(d, method)(x, theta[0], scale=theta[1])
        return np.where(x == 1.5, values, 0).sum()

    theta = np.array([1.5, 2.0])
    for d in stats.gamma, stats.lognorm, stats.weibull_min, stats.invgamma, stats.pareto, stats.t, stats.norm:
        for method in "logpdf", "cdf", "logsf":
            alone = msc.hessian(lambda theta: getattr(d, method)(1.5, theta[0], scale=theta[1]))(theta)
            assert_allclose(msc.hessian(loss)(theta, d, method), alone, rtol=1e-12, equal_nan=False)


def test_gradients_at_the_edge_of_the_parameters():
    assert msc.grad(lambda mu: stats.poisson.logpmf(0, mu))(0.0) == -1
    assert msc.grad(lambda p: stats.binom.logpmf([0, 5], 5, p).sum())(np.array([0.0, 1.0])).tolist() == [-5, 5]
    assert_allclose(msc.grad(lambda kappa: stats.vonmises.logpdf(1.0, kappa))(0.0), math.cos(1), rtol=1e-14)
    assert_allclose(msc.grad(lambda c: stats.genpareto.logsf(3.0, c))(0.0), 3**2 / 2, rtol=1e-14)
    assert_allclose(msc.grad(stats.genextreme.mean)(0.0), -(np.euler_gamma**2 + np.pi**2 / 6) / 2, rtol=1e-14)


def test_a_large_quadrature_rule_is_exact():
    nodes, weights = special.roots_hermite(400)
    assert_allclose([weights.sum(), weights @ nodes**4], math.sqrt(math.pi) * np.array([1, 0.75]), rtol=1e-12)


def test_a_censored_gamma_likelihood():
    times, limit = np.array([0.5, 1.25, 3.0]), 4.0

    def log_likelihood(a, scale):
        return stats.gamma.logpdf(times, a, scale=scale).sum() + stats.gamma(a, scale=scale).logsf(limit)

    by_shape, by_scale = msc.jit(msc.grad(log_likelihood, (0, 1)), strict=True)(1.0, 2.0)
    at_limit = math.log(2) + math.exp(2) * special.exp1(2)
    assert_allclose(by_shape, np.log(times / 2).sum() + at_limit + 4 * np.euler_gamma, rtol=1e-14)
    assert_allclose(by_scale, (times.sum() + limit) / 4 - 3 / 2, rtol=1e-14)


def test_large_arrays_give_what_small_ones_do():
    x = np.linspace(0.1, 50, 5000)
    assert_array_equal(special.kv(1.5, x)[::499], special.kv(1.5, x[::499]))


def test_the_older_spherical_harmonic_takes_the_azimuth_first():
    assert special.sph_harm(1, 2, 0.4, 0.3) == special.sph_harm_y(2, 1, 0.3, 0.4)


def test_no_warning_comes_from_a_pole():
    with np.errstate(all="raise"):
        assert special.gammaln(0.0) == special.logit(1.0) == -stats.expon.logpdf(-1) == np.inf


def test_what_is_missing_is_named():
    with pytest.raises(TypeError, match="jv for complex numbers"):
        special.jv(0, 1j)
    with pytest.raises(NotImplementedError, match="moments"):
        stats.norm.stats(moments="mvsk")


@pytest.mark.parametrize("d", [stats.gamma, stats.chi2, stats.weibull_min, stats.chi, stats.fisk])
def test_a_density_that_is_zero_at_the_origin_has_a_hessian(d):
    def mass(theta, first):
        return d.pdf(np.arange(first, 5), theta[0], scale=theta[1]).sum()

    theta = np.array([3.5, 2.0])
    assert_allclose(msc.hessian(mass)(theta, 0), msc.hessian(mass)(theta, 1), equal_nan=False)


def test_masses_keep_their_slopes_where_an_event_is_impossible():
    assert_allclose(msc.jacobian(lambda mu: stats.poisson.pmf([0, 1, 2], mu))(0.0), [-1, 1, 0])
    slopes = msc.jacobian(lambda p: stats.binom.pmf(np.arange(4), 3, p))
    assert_allclose([slopes(0.0), slopes(1.0)], [[-3, 3, 0, 0], [0, 0, -3, 3]])
