"""Each seed has a stream: calls draw fresh numbers from it, and a program that runs again repeats them."""

import random

import mindspore as ms
import mindspore.dataset as ds
import mindspore.nn.probability.distribution as msd
import numpy as np
import pytest
from mindspore import Tensor, ops

ONES = ops.ones(40)
SHAPE = Tensor([40], ms.int32)

FUNCTIONS = [
    lambda seed: ops.rand(40, seed=seed),
    lambda seed: ops.standard_normal((40,), seed=seed),
    lambda seed: ops.randint(0, 99, (40,), seed=seed),
    lambda seed: ops.shuffle(ops.arange(40), seed),
    lambda seed: ops.dropout(ONES, seed=seed),
    lambda seed: ops.multinomial(ONES, 40, seed=seed),
    lambda seed: msd.Normal(0.0, 1.0, seed).sample((40,)),
]

PRIMITIVES = [
    (ops.StandardNormal, [(40,)]),
    (ops.StandardLaplace, [(40,)]),
    (ops.UniformReal, [(40,)]),
    (ops.UniformInt, [(40,), Tensor(0), Tensor(99)]),
    (ops.Gamma, [(40,), Tensor(2.0), Tensor(1.0)]),
    (ops.Poisson, [(40,), Tensor(9.0)]),
    (ops.RandomGamma, [SHAPE, Tensor(2.0)]),
    (ops.RandomPoisson, [SHAPE, Tensor(9.0)]),
    (ops.RandomShuffle, [ops.arange(40)]),
    (ops.Multinomial, [ONES, 40]),
    (ops.Bernoulli, [ONES, 0.5]),
    (lambda *seeds: ops.Dropout(0.5, *seeds), [ONES]),
    (lambda *seeds: ops.RandomChoiceWithMask(20, *seeds), [ONES > 0]),
    (lambda *seeds: ops.TruncatedNormal(ms.float32, *seeds), [SHAPE]),
]


def drawn(function, *inputs):
    result = function(*inputs)
    return (result[0] if isinstance(result, tuple) else result).tolist()


@pytest.mark.parametrize("function", FUNCTIONS)
def test_a_seeded_function(function):
    ms.set_seed(1)
    first, second = drawn(function, 3), drawn(function, 3)
    assert first != second
    ms.set_seed(1)
    assert drawn(function, 4) != first
    ops.rand(2)
    assert [drawn(function, 3), drawn(function, 3)] == [first, second]
    ms.set_seed(2)
    assert drawn(function, 3) != first


def test_a_graph_draws_what_eager_code_does():
    def noise(x, seed):
        for _ in range(20):
            x = x + ops.rand(3, seed=seed)
        return x

    runs = []
    for function in (noise, ms.jit(noise)):
        ms.set_seed(1)
        runs.append([function(ops.zeros(3), seed).asnumpy() for seed in (3, 3, 4, 5, 3)])
    np.testing.assert_allclose(*runs, rtol=1e-6)


@pytest.mark.parametrize("make, inputs", PRIMITIVES)
def test_a_seeded_primitive(make, inputs):
    one, twin = make(3, 4), make(3, 4)
    first, second = drawn(one, *inputs), drawn(one, *inputs)
    assert first != second
    assert [drawn(twin, *inputs), drawn(twin, *inputs)] == [first, second]
    assert first not in [drawn(other, *inputs) for other in (make(4, 3), make(3, 5), make())]
    assert drawn(make(), *inputs) != drawn(make(), *inputs)


def test_a_primitive_keeps_its_stream_in_a_graph():
    eager, captured = ops.StandardNormal(3, 4), ops.StandardNormal(3, 4)
    compiled = ms.jit(lambda: captured((5,)))
    for _ in range(3):
        np.testing.assert_allclose(compiled().asnumpy(), eager((5,)).asnumpy(), rtol=1e-5)


def test_randperm_depends_on_its_seed_and_offset_alone():
    assert drawn(ops.randperm, 30, 3, 1) == drawn(ops.randperm, 30, 3, 1) == drawn(ops.RandpermV2(3, 1), 30)
    assert drawn(ops.randperm, 30, 3, 1) not in [drawn(ops.randperm, 30, 3, 2), drawn(ops.randperm, 30, 4, 1)]
    assert drawn(ops.randperm, 30, -1) != drawn(ops.randperm, 30, -1)


def test_set_seed_seeds_numpy_and_random():
    ms.set_seed(7)
    assert (np.random.rand(), random.random()) == (np.random.RandomState(7).rand(), random.Random(7).random())


def test_set_seed_restarts_shuffles():
    def order():
        ms.set_seed(7)
        return [row[0].item() for row in ds.NumpySlicesDataset(np.arange(30))]

    assert order() == order()
