"""Control flow, tapes, failures and the tensors that stay on a device between calls."""

import mindspore as ms
import numpy as np
import pytest
from mindspore import Parameter, Tensor, nn, ops


def power(x):
    y = x
    while y.max() < 100:
        y = y * x
    return y.sum()


@pytest.mark.parametrize("size", [1, 100, 10000])
def test_two_derivatives_through_a_loop(size):
    x = np.linspace(2, 1, size)
    second = ms.jit(ms.grad(ms.grad(power)))(Tensor(x))
    np.testing.assert_allclose(second.asnumpy(), 42 * x**5)


def test_recursion_under_grad():
    def raised(x, n):
        return x if n <= 1 else x * raised(x, n - 1)

    x = np.linspace(0.999, 1.001, 40)
    slope = ms.jit(ms.grad(raised))(Tensor(x), Tensor(300))
    np.testing.assert_allclose(slope.asnumpy(), 300 * x**299)


def test_lanes_take_their_own_branches():
    def halve(x):
        while x > 1:
            x = x / 2
        return x

    assert ms.jit(ms.vmap(halve))(Tensor([0.5, 3.0, 8.0, 20.0, 1.0])).tolist() == [0.5, 0.75, 1.0, 0.625, 1.0]


def test_dropout_under_vmap():
    ms.set_seed(0)
    expected = [ops.dropout(row).tolist() for row in ops.ones((12, 40))]
    ms.set_seed(0)
    assert ms.jit(ms.vmap(ops.dropout))(ops.ones((12, 40))).tolist() == expected


def test_numpys_generator_draws_on_the_host():
    def walk(x, rng):
        while x.max() < 3:
            x = x + Tensor(rng.exponential(0.5, 8)) * rng.random()
        return x

    ours, hosts, start = np.random.default_rng(0), np.random.default_rng(0), Tensor(np.zeros(8))
    np.testing.assert_allclose(ms.jit(walk)(start, ours).asnumpy(), walk(start, hosts).asnumpy())
    assert ours.random() == hosts.random()


def test_printing_keeps_its_order(capsys):
    @ms.jit
    def count(n):
        while n > 0:
            print("n is", int(n))
            n = n - 1
        return n

    count(Tensor(3))
    assert capsys.readouterr().out.split() == "n is 3 n is 2 n is 1".split()


def test_a_failure_leaves_the_program_usable():
    @ms.jit
    def pick(x, index):
        if x.sum() < 0:
            raise ValueError("negative")
        return x[index]

    x = ops.arange(100.0)
    with pytest.raises(ValueError, match="negative"):
        pick(-x, Tensor([1, 2]))
    with pytest.raises(RuntimeError, match="out of bounds for axis 0 with size 100"):
        pick(x, Tensor([1, 100]))
    assert pick(x, Tensor([1, 99])).tolist() == [1.0, 99.0]


def test_the_host_sees_and_changes_what_is_on_the_device():
    class Sum(nn.Cell):
        def __init__(self):
            super().__init__()
            self.total = Parameter(ops.zeros(50))

        @ms.jit
        def construct(self, x):
            ops.assign_add(self.total, x)
            return self.total * 2

    net, x = Sum(), ops.ones(50)
    first = net(x)
    net(x)
    x[0] = 10
    net.total[1] = -1
    assert net(x)[:3].tolist() == [24.0, 0.0, 6.0]
    assert first.tolist() == [2.0] * 50
