"""Each distribution's formulas agree with averages over its own samples."""

import mindspore as ms
import pytest
from mindspore import Tensor
from mindspore.nn.probability.distribution import Bernoulli, Exponential, Normal, Uniform


@pytest.mark.parametrize(
    "kind, own, other",
    [(Bernoulli, [0.3], [0.6]), (Normal, [1.0, 0.5], [0.5, 1.0]), (Uniform, [0.0, 1.0], [-1.0, 2.0]), (Exponential, [2.0], [1.0])],
)
def test_formulas_match_samples(kind, own, other):
    ms.set_seed(1)
    law = kind(*own)
    draws = law.sample((40000,)).astype(ms.float32)
    near = lambda tensor: pytest.approx(float(tensor), abs=0.02)
    assert float(law.mean()) == near(draws.mean())
    assert float(law.sd()) == near(draws.std())
    assert float(law.cdf(0.7)) == near((draws <= 0.7).astype(ms.float32).mean())
    assert float(law.entropy()) == near(-law.log_prob(draws).mean())
    assert float(law.cross_entropy(kind.__name__, *other)) == near(-law.log_prob(draws, *other).mean())


def test_parameters_can_come_with_the_call():
    slope = ms.grad(lambda mean: Normal().log_prob(3.0, mean, 2.0))(Tensor(1.0))
    assert float(slope) == pytest.approx(0.5)
    with pytest.raises(ValueError, match="no 'mean'"):
        Normal().prob(0.0)
    with pytest.raises(ValueError, match="positive"):
        Normal(0.0, -1.0)
