"""How many compilations a program causes, and that reuse never serves a stale result."""

from contextlib import contextmanager

import _msc
import mindspore as ms
import numpy as np
import pytest
from mindspore import Parameter, Symbol, Tensor, grad, jit, mutable, nn, ops

SCALE = 2.0


@contextmanager
def compiles(count):
    before = _msc.compilations()
    yield
    assert _msc.compilations() - before == count


def ones(*shape):
    return Tensor(np.ones(shape, np.float32))


def test_new_values_share_one_compilation():
    square = jit(lambda x: x * x)
    with compiles(1):
        assert [square(Tensor(float(i))).item() for i in range(5)] == [0, 1, 4, 9, 16]


def test_each_dtype_has_its_own():
    double = jit(lambda x: x + x)
    with compiles(2):
        for _ in range(3):
            assert double(Tensor(1.5)).dtype == ms.float32
            assert double(Tensor(2)).dtype == ms.int64


def test_grad_made_anew_in_a_loop():
    def cube(x):
        return x * x * x

    with compiles(1):
        assert [grad(cube)(Tensor(float(i))).item() for i in range(4)] == [0, 3, 12, 27]


def test_new_closures_over_tensors():
    def scaled(k):
        return jit(lambda x: k * x)

    with compiles(1):
        assert [scaled(Tensor(float(k)))(Tensor(2.0)).item() for k in range(4)] == [0, 2, 4, 6]


def test_a_number_that_varies_becomes_an_input():
    shift = jit(lambda x, k: x + k)
    with compiles(2):
        assert [shift(Tensor(1.0), k).item() for k in range(20)] == list(range(1, 21))


def test_an_extent_that_varies_becomes_symbolic():
    total = jit(lambda x: (x * 2).sum())
    with compiles(2):
        assert [total(ones(n, 3)).item() for n in range(2, 12)] == [6 * n for n in range(2, 12)]


def test_a_number_that_must_be_known_stays_known():
    pick = jit(lambda x, axis: x.sum(axis))
    for _ in range(2):
        assert [pick(ones(2, 3, 4), axis).shape for axis in range(3)] == [(3, 4), (2, 4), (2, 3)]


def test_mutable_compiles_once():
    @jit
    def power(x, n):
        y = x
        for _ in range(n):
            y = y * x
        return y

    with compiles(1):
        assert [power(Tensor(2.0), mutable(n)).item() for n in range(4)] == [2, 4, 8, 16]


def test_a_rebound_global_is_seen(monkeypatch):
    scale = jit(lambda x: x * SCALE)
    assert scale(Tensor(1.0)).item() == 2
    monkeypatch.setitem(globals(), "SCALE", 5.0)
    assert scale(Tensor(1.0)).item() == 5


class Affine(nn.Cell):
    def __init__(self, weight):
        super().__init__()
        self.weight = Parameter(Tensor(weight))
        self.calls = 0

    @jit
    def construct(self, x):
        self.calls += 1
        return x * self.weight + (1 if self.training else 0)


def test_parameters_attributes_and_other_instances():
    net = Affine(2.0)
    for _ in range(3):
        assert net(Tensor(3.0)).item() == 6
    with compiles(0):
        net.weight.set_data(Tensor(4.0))
        assert net(Tensor(3.0)).item() == 12
        assert Affine(5.0)(Tensor(3.0)).item() == 15
    assert net.calls == 4
    with compiles(1):
        assert net.set_train()(Tensor(3.0)).item() == 13


def test_aliased_arguments_are_told_apart():
    @jit
    def write_then_read(a, b):
        a[0] = 7
        return b[0]

    x = ones(2)
    assert write_then_read(ones(2), ones(2)).item() == 1
    assert write_then_read(x, x).item() == 7
    assert write_then_read(ones(2), ones(2)).item() == 1


def test_a_changed_numpy_constant_is_seen():
    table = np.array([1.0, 2.0], np.float32)
    weigh = jit(lambda x: (x * Tensor(table)).sum())
    for first in (1, 5, 9, 13):
        table[0] = first
        assert weigh(ones(2)).item() == first + 2


def test_a_replaced_method_is_seen():
    class Rule:
        def apply(self, x):
            return x + 1

    use = jit(lambda rule, x: rule.apply(x))
    assert use(Rule(), Tensor(1.0)).item() == 2
    Rule.apply = lambda self, x: x + 2
    assert use(Rule(), Tensor(1.0)).item() == 3


def test_a_signature_serves_every_shape():
    @jit(input_signature=Tensor(shape=[None, Symbol(min=2, max=6)], dtype=ms.float32))
    def means(x):
        return ops.mean(x, 1) * x.shape[1]

    with compiles(1):
        for rows, columns in [(1, 2), (4, 6), (3, 3)]:
            assert means(ones(rows, columns)).tolist() == [columns] * rows
    with pytest.raises(ValueError, match="axis 1"):
        means(ones(2, 7))


def test_an_unbounded_recursion_is_not_unrolled_in_search_of_a_graph():
    def climb(x):
        return x if x > 8 else climb(x + ms.grad(lambda y: y * y)(x))

    @ms.jit
    def last_slope(x, trips):
        pullback = ms.vjp(climb, x * 4)[1]
        while trips > 0:
            pullback, trips = ms.vjp(climb, x)[1], trips - 1
        return pullback(x)[0]

    assert float(last_slope(Tensor(1.0), Tensor(2))) == 9


def test_a_shape_stays_a_constant_after_it_has_varied():
    is_constant = ms.jit(lambda x: ms.ops.isconstant(x.shape))
    assert [is_constant(ms.ops.ones(extent)) for extent in (2, 3, 4)] == [True] * 3
