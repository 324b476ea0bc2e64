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
