"""The places where automatic differentiation is known to go wrong. Every input is a run-time value."""

import math

import mindspore as ms
import numpy as np
import pytest
from mindspore import Parameter, Tensor, nn, ops


@pytest.fixture(autouse=True, params=[ms.GRAPH_MODE, ms.PYNATIVE_MODE], ids=["graph", "eager"])
def mode(request):
    before = ms.get_context("mode")
    ms.set_context(mode=request.param)
    yield
    ms.set_context(mode=before)


def real(value):
    return Tensor(value, ms.float64)


def tower(f, order):
    for _ in range(order):
        f = ms.grad(f)
    return f


def check(f, x, expected, *rest):
    """Orders 1 and up: by `grad` of a scalar, by `jvp`, and by `grad` of a vector too long for forward mode."""

    def forward(g):
        return lambda y, *more: ms.jvp(lambda z: g(z, *more), y, ops.ones_like(y))[1]

    def first_of_many(v, *more):
        return f(v[0] * 1.0, *more) + 0.0 * v.mean()

    pushed = f
    for order, slope in enumerate(expected, 1):
        pushed = forward(pushed)
        assert float(tower(f, order)(real(x), *rest)) == pytest.approx(slope)
        assert float(pushed(real(x), *rest)) == pytest.approx(slope)
        assert float(tower(first_of_many, order)(real([x] * 8), *rest)[0]) == pytest.approx(slope)


def test_untaken_branch():
    def f(x):
        return ops.sqrt(x) if x > 0 else x * x

    check(f, -1.0, [-2, 2, 0])
    assert ms.vmap(ms.grad(f))(real([-1.0, 4.0])).tolist() == [-2, 0.25]
    assert ms.grad(lambda x: ms.vmap(f)(x).sum())(real([-1.0, 4.0] * 3)).tolist() == [-2, 0.25] * 3
    check(lambda x: ops.where(x > 0, ops.sqrt(x), ops.zeros_like(x)), -1.0, [0, 0])


def test_singular_points():
    check(lambda x: x**2, 0.0, [0, 2, 0, 0])
    check(lambda x, p: x**p, 0.0, [0, 2, 0, 0], real(2.0))
    assert ms.grad(ops.norm)(real([0.0] * 6)).tolist() == [0] * 6


def test_materialized_zero():
    def f(x, n):
        s = ops.zeros_like(x)
        for _ in range(n):
            s = ops.sqrt(s) + x
        return s

    check(f, 4.0, [1.25, -1 / 32], ms.mutable(2))


def test_a_zero_tangent_still_has_a_derivative():
    check(lambda x: ops.sqrt(1 + x * x), 0.0, [0, 1, 0, -3])


def test_zero_trips():
    def f(x, xs):
        for _ in range(xs.shape[0]):
            x = x * xs[0]
        return x

    def unbound(x):
        while x < 1:
            x = y = x * 2
        return y

    compiled = ms.jit(ms.grad(f), input_signature=(real(1.0), Tensor(shape=[None], dtype=ms.float64)))
    assert float(compiled(real(3.0), real([2.0, 5.0]))) == 4
    assert float(compiled(real(3.0), ops.zeros((0,), ms.float64))) == 1
    check(unbound, 0.3, [4])
    with pytest.raises(NameError):
        ms.grad(unbound)(real(3.0))


@pytest.mark.parametrize("trips, slope", [(2, 0), (3, 1)])
def test_late_activity(trips, slope):
    def f(x, n):
        a = b = c = ops.zeros_like(x)
        for _ in range(n):
            a, b, c = b, c, x
        return a

    check(f, 1.5, [slope, 0], ms.mutable(trips))


def test_late_binding():
    check(lambda x: sum(f(x) for f in [lambda y: y * i for i in range(3)]), 1.0, [6])
    check(lambda x: sum(f(x) for f in [lambda y, i=i: y * i for i in range(3)]), 1.0, [3])


def test_levels_are_not_confused():
    check(lambda x: x * ms.grad(lambda y: x + y)(x), 3.0, [1, 0])
    check(lambda x: ms.grad(lambda y: x * y * y)(x), 3.0, [12, 4, 0])


def test_stop_gradient_lasts_through_every_order():
    check(lambda x: x * x * ops.stop_gradient(x), 3.0, [18, 6, 0])


def test_aliasing():
    def overwritten(x):
        x = x * 1.0
        y = x * x
        x[0] = 5
        return (y + x).sum()

    def through_alias(x):
        a = x * 1.0
        b = a
        if x[1] > 0:
            b[0] = x[1] * x[1]
        return a.sum()

    assert ms.grad(overwritten)(real([1.0, 2.0])).tolist() == [2, 5]
    assert ms.grad(through_alias)(real([1.0, 2.0])).tolist() == [0, 5]
    assert ms.grad(through_alias)(real([1.0, -2.0])).tolist() == [1, 1]


def test_an_optimizer_step_leaves_earlier_results():
    w = Parameter(Tensor([1.0, 2.0]), name="w")
    optimizer = nn.SGD([w], learning_rate=0.5)

    @ms.jit
    def step():
        before = w * 1.0
        gradients = ms.grad(lambda: (w * w).sum(), None, (w,))()
        optimizer(gradients)
        return before, gradients[0]

    assert [each.tolist() for each in step()] == [[1, 2], [2, 4]]
    assert w.tolist() == [0, 0]


def test_an_untaken_arm_leaves_no_trace():
    class Box:
        scale = 2.0

    def f(x):
        items, box = [x], Box()
        if x > 0:
            items.append(x * x)
            box.scale = 3.0
        return sum(items) * box.scale

    check(f, -1.0, [2, 0])
    check(f, 1.0, [9, 6])


def test_effects_happen_once_and_in_order(capsys):
    count = Parameter(Tensor(0, ms.int32), name="count", requires_grad=False)

    def f(x):
        while x.sum() < 100:
            print("trip")
            ops.assign_add(count, Tensor(1, ms.int32))
            x = x * x
        print("end")
        return x.sum()

    assert tower(f, 3)(real([2.0] * 6)).tolist() == [8 * 7 * 6 * 2**5] * 6
    assert capsys.readouterr().out == "trip\ntrip\ntrip\nend\n"
    assert int(count) == 3


def test_dropout_uses_one_mask():
    dropout = nn.Dropout(p=0.5).set_train()

    def f(x, n):
        for _ in range(n):
            x = dropout(x)
        return x

    value, slope = ms.value_and_grad(f)(ops.ones((200,)), ms.mutable(2))
    assert value.tolist() == slope.tolist()
    assert set(value.tolist()) == {0, 4}


def test_deep_recursion():
    def power(x, n):
        return x if n == 1 else x * power(x, n - 1)

    def endless(x):
        return x if x < 0 else x * endless(x + 1)

    n = 100_000
    assert float(tower(power, 2)(real(1.0), ms.mutable(n))) == n * (n - 1)
    assert tower(power, 2)(real([1.0] * 6), ms.mutable(n)).tolist() == [n * (n - 1)] * 6
    with pytest.raises(RecursionError):
        ms.grad(endless)(real(1.0))


def test_element_reads_and_writes():
    def f(x):
        y = ops.zeros_like(x)
        for i in range(1, x.shape[0]):
            y[i] = 0.5 * y[i - 1] + x[i] * x[i]
        return y[-1]

    slopes = ms.grad(f)(real(np.ones(50_000)))
    assert slopes[-3:].tolist() == [0.5, 1, 2]
    assert ms.grad(lambda x: x[[0, 0]].sum())(real([1.0] * 6)).tolist() == [2, 0, 0, 0, 0, 0]


def test_broadcast_at_run_time():
    unknown = Tensor(shape=[None, None], dtype=ms.float32)
    slopes = ms.jit(ms.grad(lambda a, b: a + b), input_signature=(unknown, unknown))
    assert slopes(ops.ones((1, 1)), ops.ones((4, 4))).tolist() == [[16]]
    assert slopes(ops.ones((2, 1)), ops.ones((2, 3))).tolist() == [[3], [3]]
    assert slopes(ops.ones((1, 2)), ops.ones((1, 2))).tolist() == [[1, 1]]


def test_integers():
    def scaled(x, n):
        for _ in range(n):
            x = x * 4
        return x

    three = Tensor(3, ms.int32)
    assert (int(ms.grad(scaled)(three, ms.mutable(2))), int(ms.grad(scaled)(three, ms.mutable(16)))) == (16, 0)
    assert ms.grad(scaled)(three, ms.mutable(2)).dtype == ms.int32
    assert [int(tower(lambda x: x * x * x, order)(three)) for order in (1, 2, 3)] == [27, 18, 6]
    half = ms.grad(lambda x: x / 2)(three)
    assert (float(half), half.dtype) == (0.5, ms.float32)


def test_rows_that_mix():
    def u(x):
        return (x - x.mean(0)) ** 2 * x

    def loss(x):
        return (ms.grad(u)(x) ** 2).sum()

    x = np.array([[0.3], [1.0], [-0.4], [2.0], [0.7], [1.1]])
    d = x - x.mean(0)
    slope = d * d + 2 * d * x - (2 * d * x).mean(0)
    assert float(ms.jit(lambda y: ms.value_and_grad(loss)(y)[0])(real(x))) == pytest.approx((slope**2).sum())


def test_a_tape_read_twice():
    def f(x, n):
        for _ in range(n):
            x = ops.sin(x)
        return x

    def twice(x, n):
        _, pull = ms.vjp(lambda y: f(y, n), x)
        return pull(ops.ones_like(x))[0] + pull(2 * ops.ones_like(x))[0]

    x = 0.4
    second = -math.sin(math.sin(x)) * math.cos(x) ** 2 - math.cos(math.sin(x)) * math.sin(x)
    check(twice, x, [3 * second], ms.mutable(2))


@pytest.mark.parametrize("x, slopes", [(0.1, [12, 0]), (1.0, [24, 24]), (3.0, [4, 0])])
def test_exits_two_loops_deep(x, slopes):
    def f(x, n):
        for _ in range(n):
            for j in range(n):
                if j == 0:
                    continue
                x = x * 2
                if x > 10:
                    return x
                if x > 3:
                    break
            else:
                if x > 0.3:
                    return x * 3
                continue
            if x < 5:
                return x * x * 0.75
        return x

    check(f, x, slopes, ms.mutable(3))


def test_changed_state_is_seen():
    w = Parameter(real(2.0), name="w")
    slope = ms.grad(lambda x, k: w * x * k)
    assert float(slope(real(1.0), ms.mutable(3.0))) == 6
    w.set_data(real(5.0))
    assert float(slope(real(1.0), ms.mutable(4.0))) == 20


def test_a_bprop_that_calls_its_own_cell():
    class Exp(nn.Cell):
        def construct(self, x):
            return ops.stop_gradient(ops.exp(2 * x))

        def bprop(self, x, out, dout):
            return (2 * self(x) * dout,)

    derivative = Exp()
    for order in (1, 2, 3):
        derivative = ms.grad(derivative)
        assert float(derivative(Tensor(0.0))) == 2**order
