"""Compiled code is reused only where the function would do the same again."""

import _msc
import mindspore as ms
import numpy as np
import pytest
from mindspore import Tensor, nn, ops


@pytest.mark.parametrize("name_of", [id, hash, lambda p: hash((p, 1)), lambda p: p, lambda p: str(id(p))])
def test_parameters_told_apart(name_of):
    first, second = nn.Dense(2, 2), nn.Dense(2, 2)
    frozen = {name_of(first.weight)}

    @ms.jit
    def rate(x, layer):
        return x * (0 if name_of(layer.weight) in frozen else 1)

    assert [rate(Tensor(3.0), layer).item() for layer in (first, second, first)] == [0, 3, 0]


def test_the_default_repr_names_each_object():
    class Plain:
        pass

    first, second = Plain(), Plain()
    scales = {repr(first): 2, repr(second): 5}
    scale = ms.jit(lambda x, key: x * scales[repr(key)])
    assert [scale(Tensor(1.0), key).item() for key in (first, second)] == [2, 5]


def test_a_tensor_as_a_key_does_not_compile_again():
    double = ms.jit(lambda x: {x: 2}[x] * x)
    double(Tensor(1.0))
    before = _msc.compilations()
    assert double(Tensor(4.0)).item() == 8
    assert _msc.compilations() == before


def test_a_library_function_is_replaced_and_put_back(monkeypatch):
    activate = ms.jit(lambda x: ops.relu(x))
    assert activate(Tensor(2.0)).item() == 2
    monkeypatch.setattr(ops, "relu", lambda x: x * 9)
    assert activate(Tensor(2.0)).item() == 18
    monkeypatch.setattr(ops, "relu", ops.neg)
    assert activate(Tensor(2.0)).item() == -2
    monkeypatch.undo()
    assert activate(Tensor(2.0)).item() == 2


def test_a_library_method_is_replaced(monkeypatch):
    net = nn.SequentialCell(nn.ReLU())
    run = ms.jit(lambda x: net(x).cumsum(0) * Tensor(np.ones(2, np.float32).cumsum()))
    x = Tensor([-1.0, 2.0])
    assert run(x).tolist() == [0, 4]
    monkeypatch.setattr(nn.ReLU, "construct", lambda self, x: x)
    assert run(x).tolist() == [-1, 2]
    monkeypatch.setattr(Tensor, "cumsum", lambda self, axis: self, raising=False)
    assert run(x).tolist() == [-1, 4]
    monkeypatch.setattr(np.ndarray, "cumsum", lambda self: self, raising=False)
    assert run(x).tolist() == [-1, 2]


def test_an_attribute_is_added_to_a_module(monkeypatch):
    scale = ms.jit(lambda x: x * getattr(ops, "custom_scale", 1))
    assert scale(Tensor(2.0)).item() == 2
    monkeypatch.setattr(ops, "custom_scale", 4, raising=False)
    assert scale(Tensor(2.0)).item() == 8


def test_the_id_of_a_new_object_is_its_own_in_every_call():
    registry = {}

    class Register(nn.Cell):
        def construct(self, x):
            entry = [x + 1]
            return id(entry), entry

    register = Register()
    for _ in range(3):
        key, entry = register(Tensor(1.0))
        registry[key] = entry
    assert [id(entry) for entry in registry.values()] == list(registry)
    assert len(registry) == 3
