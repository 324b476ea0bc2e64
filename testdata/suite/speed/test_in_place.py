"""A compiled step updates Parameters in place, which nothing else may notice."""

import mindspore as ms
import numpy as np
import pytest
from mindspore import Parameter, Tensor, ops


def make_step():
    weight = Parameter(np.ones(100, np.float32))

    @ms.jit
    def step(x):
        if x.sum() < 0:
            raise ValueError("negative")
        before = weight + 0
        ops.assign_add(weight, x)
        return before

    return weight, step


def test_earlier_values_keep_their_elements():
    weight, step = make_step()
    x = Tensor(np.ones(100, np.float32))
    seen = [(step(x), weight.copy(), weight.asnumpy().copy()) for _ in range(4)]
    assert [[float(value[99]) for value in values] for values in seen] == [[n, n + 1, n + 1] for n in (1, 2, 3, 4)]
    assert float(x.sum()) == 100


def test_a_failed_step_leaves_the_parameter_whole():
    weight, step = make_step()
    for _ in range(3):
        step(Tensor(np.ones(100, np.float32)))
    with pytest.raises(ValueError):
        step(Tensor(-np.ones(100, np.float32)))
    assert weight.asnumpy().tolist() == [4] * 100


def test_a_failure_after_the_write_leaves_a_whole_parameter():
    weight = Parameter(np.ones(100, np.float32))

    @ms.jit
    def step(index):
        ops.assign(weight, weight * 2)
        return weight[index]

    assert [float(step(Tensor(7))) for _ in range(3)] == [2, 4, 8]
    with pytest.raises((IndexError, RuntimeError)):
        step(Tensor(100))
    assert weight.asnumpy().tolist() in ([8] * 100, [16] * 100)
