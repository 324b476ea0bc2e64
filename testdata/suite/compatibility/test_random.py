"""Generators, and the moments of the distributions that are drawn by rejection or inversion."""

import mindspore as ms
import pytest
from mindspore import Tensor, mint, ops


def test_a_generator_has_its_own_stream():
    generator = ms.Generator().manual_seed(5)
    state, first = generator.get_state(), mint.rand(3, generator=generator).tolist()
    mint.rand(3)
    assert mint.rand(3, generator=generator).tolist() != first
    generator.set_state(state)
    assert mint.rand(3, generator=generator).tolist() == first


@pytest.mark.parametrize("alpha", [0.3, 4.0])
def test_gamma(alpha):
    draws = ops.gamma((8000,), Tensor(alpha), Tensor(2.0), seed=1)
    assert (draws.mean().item(), draws.var().item()) == pytest.approx((2 * alpha, 4 * alpha), rel=0.15)


def test_the_mean_of_gamma_draws_grows_with_alpha():
    def mean(alpha):
        return ops.gamma((8000,), alpha, Tensor(2.0), seed=1).mean()

    assert ms.grad(mean)(Tensor(4.0)).item() == pytest.approx(2, rel=0.05)


@pytest.mark.parametrize("rate", [0.5, 40.0])
def test_poisson(rate):
    draws = ops.poisson((2000,), Tensor(rate), seed=1).float()
    assert (draws.mean().item(), draws.var().item()) == pytest.approx((rate, rate), rel=0.12)


def test_choice_with_mask():
    places, real = ops.choice_with_mask(Tensor([[True, False], [False, True]]), 3)
    assert (sorted(places.tolist()[:2]), real.tolist()) == ([[0, 0], [1, 1]], [True, True, False])
