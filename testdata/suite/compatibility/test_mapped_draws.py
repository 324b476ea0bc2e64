"""Under `vmap`, dropout and the random operators give what a loop over the lanes gives."""

import mindspore as ms
import numpy as np
import pytest
from mindspore import Tensor, nn, ops
from numpy.testing import assert_allclose

X = Tensor(np.random.default_rng(0).random((12, 16)), ms.float32)
DROP = nn.Dropout(p=0.3).set_train()


def recurrent(x):
    for _ in range(50):
        x = ops.tanh(DROP(x) + 0.5)
    return x


def by_the_data(x):
    if x[0] > 0.5:
        x = ops.dropout(x, 0.5)
    return x + ops.rand(16)


def by_the_draws(x):
    while ops.rand(()) > 0.5:
        x = x + 1
    return x


@pytest.mark.parametrize(
    "f",
    [
        DROP,
        recurrent,
        by_the_data,
        by_the_draws,
        lambda x: ops.dropout(x) + ops.randn(16) + ops.rand(16, seed=5),
        lambda x: ops.multinomial(x, 3),
        lambda x: ms.vmap(DROP)(x.reshape(4, 4)),
        ms.grad(lambda x: (DROP(x) ** 2).sum()),
    ],
)
def test_lanes_continue_the_stream(f):
    ms.set_seed(0)
    expected, after = ops.stack([f(x) for x in X]), ops.rand(1)
    for mapped in ms.vmap(f), ms.jit(ms.vmap(f)):
        ms.set_seed(0)
        assert_allclose(mapped(X).asnumpy(), expected.asnumpy(), atol=1e-5)
        assert ops.rand(1) == after


def test_each_lane_has_its_own_mask():
    masks = ms.vmap(DROP)(ops.ones((50, 64))).asnumpy() > 0
    assert len({tuple(mask.tolist()) for mask in masks}) == 50
    assert abs(masks.mean() - 0.7) < 0.04
