"""Programs that draw, compiled. testdata/suite/numpy holds each distribution to NumPy's stream."""

import math
import random

import _msc
import msc
import numpy as np
import pytest
from numpy.random import default_rng
from numpy.testing import assert_allclose, assert_array_equal

strict = msc.jit(strict=True)


def walk(rng, n):
    level, steps = 1.0, 0
    while steps < 100 * n and 0.5 < level < 2:
        level *= np.exp(rng.normal(0, 0.05))
        steps += 1
        if rng.random() < 0.1:
            level += rng.uniform(-0.1, 0.1)
    return level + steps


def epidemic(rng, n):
    healthy, ill, time = 100 * n, 10, 0.0
    while ill > 0:
        rates = np.array([0.3 * healthy * ill / (100 * n), 0.1 * ill])
        time += rng.exponential(1 / rates.sum())
        if rng.choice(2, p=rates / rates.sum()) == 0:
            healthy, ill = healthy - 1, ill + 1
        else:
            ill -= 1
    return time


def ising(rng, n):
    spins = rng.choice([-1, 1], size=(n, n))
    for _ in range(300):
        i, j = rng.integers(0, n, 2)
        field = spins[(i + 1) % n, j] + spins[i - 1, j] + spins[i, (j + 1) % n] + spins[i, j - 1]
        if rng.random() < np.exp(-0.8 * spins[i, j] * field):
            spins[i, j] *= -1
    return spins


def claims(rng, n):
    return sum(rng.lognormal(0, 1, rng.poisson(n)).sum() for _ in range(50))


def resampled(rng, n):
    x = np.arange(3.0 * n)
    means = []
    for _ in range(30):
        rng.shuffle(x)
        means.append(rng.choice(x, n, replace=False).mean() + x[0])
    return np.array(means)


def descendants(rng, depth):
    return 1 if depth > 8 else 1 + sum(descendants(rng, depth + 1) for _ in range(rng.poisson(1.3)))


def recovers(rng, n):
    rng.random()
    try:
        return rng.normal(0, 3.0 - n)
    except ValueError:
        return rng.random()


def either(rng, n):
    return (rng if rng.random() < 0.5 else default_rng(n)).normal()


def seeded_inside(rng, n):
    children = np.random.SeedSequence(n).spawn(12)
    return sum(default_rng(child).random() for child in children) + default_rng(rng.integers(2**63)).random()


def by_the_module(rng, n):
    np.random.seed(n)
    return sum(np.random.randn() * np.random.randint(1, 5) for _ in range(51)) + rng.random()


def by_python(rng, n):
    random.seed(n << 31)
    total = 0.0
    for _ in range(51):
        total += random.gauss(0, 1) + random.randint(1, 6) * random.choice([-1, 1]) + random.expovariate(2.0)
    return total + rng.random()


@pytest.mark.parametrize(
    "program",
    [walk, epidemic, ising, claims, resampled, descendants, recovers, either, seeded_inside, by_the_module, by_python],
)
def test_compiled_code_continues_the_stream(program):
    ours, hosts = default_rng(1), default_rng(1)
    for n in range(2, 6):
        found, expected = strict(program)(ours, n), program(hosts, n)
        assert type(found) is type(expected)
        assert_allclose(found, expected, rtol=1e-12)
    assert ours.bit_generator.state == hosts.bit_generator.state


def test_a_generator_is_found_wherever_it_is_kept():
    class Model:
        rng = default_rng(3)

    captured, model = default_rng(3), Model()
    np.random.seed(3)
    f = strict(lambda: (captured.random(), model.rng.random(), np.random.rand()))
    assert f() == (0.08564916714362436, 0.08564916714362436, 0.5507979025745755)
    assert f() == (0.2368105065960997, 0.2368105065960997, 0.7081478226181048)


def test_neither_a_generator_nor_a_seed_costs_a_compilation():
    f = strict(lambda rng, seed: rng.random() + default_rng(seed).random())
    f(default_rng(0), 0), f(default_rng(0), 1)
    before = _msc.compilations()
    for seed in 2, 2**32 + 1, 2**62:
        assert f(default_rng(seed), seed) == 2 * default_rng(seed).random()
    assert _msc.compilations() == before


def test_two_generators_may_be_one():
    f = strict(lambda a, b: (a.random(), b.random()))
    shared = default_rng(3)
    assert f(default_rng(3), default_rng(3)) == (0.08564916714362436, 0.08564916714362436)
    assert f(shared, np.random.Generator(shared.bit_generator)) == (0.08564916714362436, 0.2368105065960997)


def test_a_generator_with_no_seed_differs_from_call_to_call():
    f = strict(lambda: default_rng().random() + np.random.RandomState().rand())
    assert len({f() for _ in range(5)}) == 5


def test_a_generator_that_is_returned_goes_on():
    def started(seed):
        rng = default_rng(seed)
        rng.random()
        return rng

    assert strict(started)(3).random() == 0.2368105065960997


def test_a_bad_parameter_leaves_the_stream_after_the_last_good_draw():
    def f(rng, scales):
        return [rng.normal(0, scale) for scale in scales]

    ours, hosts = default_rng(0), default_rng(0)
    with pytest.raises(ValueError, match="scale < 0"):
        strict(f)(ours, 20.5 - np.arange(30))
    hosts.normal(size=21)
    assert ours.random() == hosts.random()


@pytest.mark.parametrize("name", ["normal", "laplace", "gumbel", "logistic"])
def test_derivatives_by_location_and_scale(name):
    def energy(loc, scale, rng):
        return sum(getattr(rng, name)(loc, scale) ** 2 for _ in range(40))

    rng, hosts = default_rng(0), default_rng(0)
    z = getattr(hosts, name)(size=40)
    assert_allclose(msc.grad(energy, (0, 1))(1.0, 2.0, rng), [2 * (1 + 2 * z).sum(), 2 * ((1 + 2 * z) * z).sum()])
    assert rng.random() == hosts.random()
    assert_allclose(msc.hessian(energy, 1)(1.0, 2.0, default_rng(0)), 2 * z @ z)


def test_the_reverse_pass_uses_the_draws_of_the_forward_one():
    def spread(x, rng):
        for _ in range(300):
            x = x * rng.lognormal(0, 0.1, x.shape)
        return x.sum()

    growth = np.exp(default_rng(0).normal(0, 0.1, (300, 10)).sum(0))
    assert_allclose(msc.grad(spread)(np.ones(10), default_rng(0)), growth)


@pytest.mark.parametrize("transform", [msc.grad, msc.jacfwd])
@pytest.mark.parametrize(
    "draw",
    [
        lambda rng, a: rng.gamma(a),
        lambda rng, a: rng.beta(2, a),
        lambda rng, a: rng.standard_t(a, 3).sum(),
        lambda rng, a: rng.dirichlet([a, 1])[0],
        lambda rng, a: rng.wald(a, 1),
    ],
)
def test_a_derivative_by_a_shape_is_refused(transform, draw):
    with pytest.raises(NotImplementedError, match="no derivative by a parameter of its shape"):
        transform(lambda a: draw(default_rng(0), a))(2.0)
    assert transform(lambda a: a * draw(default_rng(0), msc.stop_gradient(a)))(2.0) == draw(default_rng(0), 2.0)


def test_a_covariance_that_is_not_one_warns():
    def f(cov):
        return default_rng(0).multivariate_normal([0, 0], cov)

    bad = np.array([[1.0, 2.0], [2.0, 1.0]])
    with pytest.warns(RuntimeWarning, match="not symmetric positive"):
        msc.jit(f)(bad)
    with pytest.raises(ValueError, match="not symmetric positive"):
        strict(f)(bad)


def test_a_count_is_flat():
    assert msc.grad(lambda rate: rate * default_rng(0).poisson(rate))(7.0) == default_rng(0).poisson(7.0)


def test_an_uncompiled_function_has_the_same_derivatives():
    def f(scale):
        return {math.floor(scale): default_rng(0).normal(1, scale, 3).sum()}[2]

    with pytest.warns(msc.CompileWarning):
        assert_allclose(msc.grad(f)(2.5), default_rng(0).standard_normal(3).sum())


def test_each_lane_may_have_its_own_seed():
    lanes = strict(msc.vmap(lambda seed: default_rng(seed).normal(size=2)))(np.arange(12))
    assert_array_equal(lanes, [default_rng(seed).normal(size=2) for seed in range(12)])
