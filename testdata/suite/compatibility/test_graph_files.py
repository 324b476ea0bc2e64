"""`export`, `load` and GraphCell."""

import mindspore as ms
import pytest
from mindspore import Parameter, Tensor, nn, ops


def halvings(x):
    return x if x.sum() < 1 else halvings(x / 2)


class Net(nn.Cell):
    def __init__(self):
        super().__init__()
        self.scale = Parameter(Tensor(3.0), "scale")
        self.calls = Parameter(Tensor(0), "calls", requires_grad=False)

    def construct(self, x):
        ops.assign_add(self.calls, 1)
        return {"y": halvings(x) * self.scale, "rest": [self.calls + 0, len(x), None]}


def reloaded(folder, *inputs):
    with pytest.warns(UserWarning, match="msc's IR"):
        ms.export(Net(), *inputs, file_name=str(folder / "net"), file_format="MINDIR")
    return ms.load(str(folder / "net.mindir"))


def test_a_loaded_graph_keeps_its_outputs_state_and_derivative(tmp_path):
    net = nn.GraphCell(reloaded(tmp_path, Tensor(shape=[None], dtype=ms.float32)))
    first, second = net(Tensor([2.0])), net(Tensor([0.25, 0.25]))
    assert (first["y"].tolist(), first["rest"]) == ([1.5], [1, 1, None])
    assert (second["y"].tolist(), second["rest"]) == ([0.75, 0.75], [2, 2, None])
    by_input, by_weight = ms.grad(lambda x: net(x)["y"], 0, net.trainable_params())(Tensor([2.0]))
    assert (by_input.tolist(), by_weight) == ([0.75], (0.5,))


def test_new_parameters_and_wrong_inputs(tmp_path):
    net = nn.GraphCell(reloaded(tmp_path, Tensor([1.0])), {"scale": Tensor(10.0)})
    assert net(Tensor([0.5]))["y"] == 5
    with pytest.raises(ValueError, match="shape"):
        net(Tensor([1.0, 2.0]))
    with pytest.raises(TypeError, match="float32"):
        net(Tensor([1]))


def test_a_foreign_or_damaged_file_is_named(tmp_path):
    reloaded(tmp_path, Tensor([1.0]))
    path = tmp_path / "net.mindir"
    whole = path.read_bytes()
    for cut in (20, len(whole) - 10):
        path.write_bytes(whole[:cut])
        with pytest.raises(ValueError, match="damaged"):
            ms.load(str(path))
    path.write_bytes(b"\x0a\x050.1.1")
    with pytest.raises(NotImplementedError, match="MindSpore's own IR"):
        ms.load(str(path))
