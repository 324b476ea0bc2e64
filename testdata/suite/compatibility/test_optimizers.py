"""Optimizers that MindSpore's CPU kernels compute roughly, wrongly or not at all."""

import pytest
from mindspore import Parameter, Tensor, nn, ops


def test_adafactor_is_close_to_mindspores():
    start = Tensor([[1.0, -2.0, 3.0], [4.0, 5.0, -6.0]])
    weight = Parameter(start, "weight")
    optimizer = nn.AdaFactor([weight], weight_decay=0.1)
    optimizer((start,))
    optimizer((-start * start,))
    moved = ((weight - start) * 1000).reshape(-1).tolist()
    assert moved == pytest.approx([-11.093, 25.636, -26.853, -34.481, -41.916, 57.968], rel=2e-3)


def test_lars_scales_weights_and_not_biases():
    weight, bias = Parameter(Tensor([3.0, 4.0]), "weight"), Parameter(Tensor([1.0]), "bias")
    nn.LARS(nn.SGD([weight, bias], 1.0), 0.0, 0.1)((Tensor([0.0, 10.0]), Tensor([0.25])))
    assert (weight.tolist(), bias.tolist()) == ([3, 3.5], [0.75])


def test_ftrl_shrinks_both_signs_alike():
    weight, squares, linear = [Parameter(ops.zeros(3)) for _ in range(3)]
    ops.ApplyFtrl()(weight, squares, linear, Tensor([-4.0, 0.5, 4.0]), 1.0, 1.0, 0.0, -0.5)
    assert weight.tolist() == [0.75, 0, -0.75]


def test_rmsprop():
    weight, squares, moment = [Parameter(ops.zeros(1)) for _ in range(3)]
    for _ in range(2):
        ops.ApplyRMSProp()(weight, squares, moment, 1.0, Tensor([3.0]), 0.0, 0.5, 16.0)
    assert weight.item() == pytest.approx(-0.6 - 0.9)
