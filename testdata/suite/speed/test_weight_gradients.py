"""Weight gradients that a loop or a recursion sums are deferred into deep products, which must add up the same."""

import mindspore as ms
import numpy as np
import pytest
from mindspore import Tensor, ops

WIDTH = 64


def normal(*shape):
    return np.random.RandomState(sum(shape)).randn(*shape) / 8


def chain_gradient(weight, h, steps):
    """Of sum(h) after `steps` of h = tanh(h @ weight), by hand."""
    states = [h]
    for _ in range(steps):
        states.append(np.tanh(states[-1] @ weight))
    gradient, back = np.zeros_like(weight), np.ones_like(h)
    for before, after in reversed(list(zip(states, states[1:]))):
        back = back * (1 - after * after)
        gradient += before.T @ back
        back = back @ weight.T
    return gradient


def looped(weight, h, steps):
    while steps > 0:
        h, steps = ops.tanh(h @ weight), steps - 1
    return h.sum()


def twice_a_trip_behind_a_branch(weight, h, steps):
    while steps > 0:
        if steps > 1:
            h, steps = ops.tanh(ops.tanh(h @ weight) @ weight), steps - 2
        else:
            h, steps = ops.tanh(h @ weight), steps - 1
    return h.sum()


def recursive(weight, h, steps):
    def advance(h, steps):
        if steps == 0:
            return h
        if steps == 1:
            return ops.tanh(ops.dense(h, weight.T))
        return advance(advance(h, steps // 2), steps - steps // 2)

    return advance(h, steps).sum()


@pytest.mark.parametrize("function", [looped, twice_a_trip_behind_a_branch, recursive])
@pytest.mark.parametrize("rows", [1, 24])
def test_any_number_of_trips(function, rows):
    weight, h = normal(WIDTH, WIDTH), normal(rows, WIDTH)
    gradient = ms.jit(ms.grad(function))
    for steps in [0, 1, 5, 6, 128, 131]:
        actual = gradient(Tensor(weight), Tensor(h), Tensor(steps)).asnumpy()
        assert np.allclose(actual, chain_gradient(weight, h, steps), rtol=1e-9, atol=1e-12)


def test_a_sum_that_the_loop_reads_is_always_whole():
    @ms.jit
    def traces(x, steps):
        total, seen = ops.zeros((WIDTH, WIDTH), ms.float64), Tensor(0.0, ms.float64)
        while steps > 0:
            total, steps = total + x.T @ x, steps - 1
            seen, x = seen + total[0, 0], x * 2
        return seen

    x = normal(2, WIDTH)
    assert np.allclose(traces(Tensor(x), Tensor(3)).asnumpy(), (1 + 5 + 21) * (x.T @ x)[0, 0])
