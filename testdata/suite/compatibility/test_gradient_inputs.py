"""Which arguments have a gradient, and vmap's rarer forms."""

import mindspore as ms
import pytest
from mindspore import Parameter, Tensor, grad, jit, mutable, nn, ops


@pytest.fixture(autouse=True)
def graph_mode():
    ms.set_context(mode=ms.GRAPH_MODE, grad_for_scalar=False)


def test_a_mutable_number_has_a_gradient():
    x = Tensor([1.0, 2.0])
    assert grad(lambda x, s: x * (s * s), 1)(x, mutable(2.0)) == 12.0
    assert grad(lambda d: d["a"] * d["b"] - d["a"])(mutable({"a": 2, "b": 5})) == {"a": 4, "b": 2}
    assert grad(grad(lambda s: s**3))(mutable(2.0)) == 12.0


def test_the_gradient_of_a_number_passes_through_a_loop():
    def power(s, n):
        total = 1.0
        while n > 0:
            total, n = total * s, n - 1
        return total

    assert grad(power)(mutable(2.0), Tensor(3)) == 12.0


def test_a_number_that_merely_varies_stays_a_constant():
    for s in (1.0, 2.0, 3.0, 4.0):
        assert grad(lambda x, s: x * s, (0, 1))(Tensor(1.0), s) == s


def test_a_constant_beside_a_tensor_has_the_gradient_zero():
    assert jit(lambda x: grad(lambda pair: pair[0] * pair[1])((x, 3.0)))(Tensor(1.0)) == (3, 0.0)


def test_grad_for_scalar():
    ms.set_context(grad_for_scalar=True)
    assert ops.GradOperation(get_all=True)(lambda a, b: a * b)(3, 4) == (4, 3)


def test_a_constant_argument_has_no_gradient():
    x = Tensor(2.0, const_arg=True)
    assert grad(lambda x: x * x)(x) == ()
    assert grad(lambda x: x * x)(mutable(x)) == 4


def test_bprop_gives_the_gradients_of_internal_params():
    class Net(nn.Cell):
        def __init__(self):
            super().__init__()
            self.w = Parameter(Tensor(2.0))
            self.internal_params = [self.w]

        def construct(self, x):
            return x * self.w

        def bprop(self, x, out, dout):
            return (dout * 5,), {self.w: dout * 7}

    net = Net()
    assert grad(net, 0, net.trainable_params())(Tensor(1.0)) == (5, (7,))


def test_vmap_gives_each_lane_its_own_cell():
    class Counter(nn.Cell):
        def __init__(self, scale):
            super().__init__()
            self.scale, self.seen = Parameter(Tensor(scale)), Parameter(Tensor(0.0))

        def construct(self, x):
            ops.assign_add(self.seen, x)
            return x * self.scale

    cells = nn.CellList([Counter(2.0), Counter(3.0)])
    assert ms.vmap(cells)(Tensor([1.0, 10.0])).tolist() == [2, 30]
    assert [cell.seen.item() for cell in cells] == [1, 10]
    assert grad(ms.vmap(cells))(Tensor([1.0, 10.0])).tolist() == [2, 3]
    with pytest.raises(RuntimeError, match="2 Cells"):
        ms.vmap(cells)(Tensor([1.0]))


def test_vmap_repeats_a_number_that_is_given_an_axis():
    repeated, kept = ms.vmap(lambda x: (1, 2), 0, (0, None))(Tensor([1.0, 2.0]))
    assert (repeated.tolist(), kept) == ([1, 1], 2)


@pytest.mark.parametrize("mode", [ms.GRAPH_MODE, ms.PYNATIVE_MODE])
def test_the_vjp_cell_gives_a_bare_gradient_for_one_input(mode):
    ms.set_context(mode=mode)
    x, v = Tensor(3.0), Tensor(2.0)
    assert isinstance(nn.Vjp(ops.square)(x, v)[1], Tensor) and nn.Vjp(ops.square)(x, v) == (9, 12)
    assert nn.Vjp(ops.mul)(x, v, v) == (6, (4, 6))


@pytest.mark.parametrize("mode", [ms.GRAPH_MODE, ms.PYNATIVE_MODE])
def test_grad_operation_drops_the_containers_that_the_host_passed(mode):
    ms.set_context(mode=mode)

    def function(x, pair, items, table, y):
        return 2 * x + 3 * pair[0] + 4 * items[0] + 5 * table["a"] + 6 * y

    class Gradients(nn.Cell):
        def construct(self, x, pair, items, table):
            gradients = ops.GradOperation(get_all=True)(function)
            return gradients(x, pair, items[0], table, x), gradients(x, (x, x), items[0], table, x)

    x = Tensor(1.0)
    made = (2, (3, 0), 6) if mode == ms.GRAPH_MODE else (2, 6)
    assert Gradients()(x, (x, x), [[x]], {"a": x}) == ((2, 6), made)
    given = (2, [4], 6) if mode == ms.GRAPH_MODE else (2, 6)
    assert Gradients()(x, (x, x), mutable([[x]]), {"a": x})[0] == given


def test_get_by_list_with_no_weights():
    u, unused, w = [Parameter(Tensor(value)) for value in (5.0, 7.0, 2.0)]
    frozen = Parameter(Tensor(1.0), requires_grad=False)
    _declared = Tensor(shape=[None], dtype=ms.float32)  # Of a subclass too, and no Parameter.

    def function(x):
        unused * 2
        return x * w * u * frozen

    assert ops.GradOperation(get_by_list=True)(function)(Tensor(1.0)) == ()
    ms.set_context(mode=ms.PYNATIVE_MODE)
    assert ops.GradOperation(get_by_list=True)(function)(Tensor(1.0)) == (5, 2)
    assert ops.GradOperation(get_all=True, get_by_list=True)(function)(Tensor(1.0)) == ((10,), (5, 2))
    assert ops.GradOperation(get_by_list=True)(function, [])(Tensor(1.0)) == ()
