"""A checkpoint's keys are the names of Parameters, so files are exchanged only if the names are MindSpore's."""
import json
import logging
from pathlib import Path

import pytest
from safetensors.numpy import load_file

import mindspore as ms
from mindspore import Parameter, Tensor, nn

from models import MODELS, TRAINERS, Box, Stack, X, layer, names, number, train, twin_lists, weights_of

BY_MINDSPORE = Path(__file__).parent / "mindspore_models"
BY_VERSION_0_1 = Path(__file__).parents[2] / "formats" / "1" / "models"
NAMES = json.loads((BY_MINDSPORE / "names.json").read_text())
# msc also stores these, where MindSpore loses them.
EXTRA_STATE = ("learning_rate", "step_t", "mu_product", "max_exp_avg_sq")


def checkpoints(path):
    models = {}
    for key, array in load_file(path).items():
        model, _, name = key.partition("/")
        models.setdefault(model, {})[name] = Parameter(Tensor(array), name)
    return models


def values(net):
    return [parameter.asnumpy().tolist() for parameter in net.get_parameters()]


def reloaded(net, tmp_path):
    ms.save_checkpoint(net, str(tmp_path / "net.ckpt"))
    return ms.load_checkpoint(str(tmp_path / "net.ckpt"))


@pytest.fixture
def messages():
    class Collector(logging.Handler):
        def emit(self, record):
            seen.append(record.getMessage())

    seen, handler, logger = [], Collector(), logging.getLogger("mindspore")
    logger.addHandler(handler)
    yield seen
    logger.removeHandler(handler)


@pytest.mark.parametrize("model", MODELS)
def test_names_and_saved_keys(model, tmp_path):
    net = MODELS[model]()
    order = sorted if model in TRAINERS else list
    assert order(names(net)) == order(NAMES[model])
    expected = [parameter.name for parameter in net.get_parameters()]
    if expected and len(set(expected)) == len(expected):
        keys = reloaded(net, tmp_path)
        assert [key for key in keys if key in expected or not key.startswith(EXTRA_STATE)] == expected


@pytest.mark.parametrize("folder", [BY_MINDSPORE, BY_VERSION_0_1])
def test_stored_weights_load_whole(folder):
    for model, stored in checkpoints(folder / "weights.safetensors").items():
        net = MODELS[model]()
        if folder == BY_MINDSPORE and len(stored) < len(values(net)):  # MindSpore lost one of two namesakes.
            assert ms.load_param_into_net(net, stored) == (["0.weight"] * 2 if "list" in model else ["weight"] * 2, list(stored))
            continue
        assert (model, ms.load_param_into_net(net, stored)) == (model, ([], []))
        if folder == BY_VERSION_0_1 and model.startswith("InstanceNorm"):
            assert values(net)[2:] == [x.asnumpy().tolist() for x in reversed(stored.values())]
        elif model != "optimizer_as_attribute" or folder == BY_VERSION_0_1:
            assert (model, values(net)) == (model, values(number(MODELS[model]())))


@pytest.mark.parametrize(
    "folder, model",
    [(folder, model) for folder in (BY_MINDSPORE, BY_VERSION_0_1) for model in checkpoints(folder / "trainers.safetensors")],
)
def test_training_resumes(folder, model):
    net, stored = TRAINERS[model](), checkpoints(folder / "trainers.safetensors")[model]
    missing, unused = ms.load_param_into_net(net, stored)
    assert missing == []
    if (folder, model) == (BY_MINDSPORE, "mint SGD"):  # It changes no weight on MindSpore's CPU.
        return
    assert unused == [] or (model == "AdaFactor without momentum" and all(key.startswith("exp_avg.") for key in unused))
    expected = json.loads((folder / "resumed.json").read_text())[model]
    assert weights_of(train(net, 2)) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("name", ["adam.ckpt", "adam.safetensors", "adam_state.ckpt"])
def test_files_of_version_0_1(name):
    net, path = TRAINERS["Adam"](), BY_VERSION_0_1 / name
    stored = ms.load_checkpoint(str(path), format=path.suffix[1:], crc_check="state" not in name)
    if "state" in name:
        assert net.load_state_dict(stored) == ([], [])
    else:
        assert ms.load_param_into_net(net, stored, strict_load=True) == ([], ["epoch"])
    expected = json.loads((BY_VERSION_0_1 / "resumed.json").read_text())["Adam"]
    assert weights_of(train(net, 2)) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize(
    "name, method, resumed",
    [("adam", nn.Adam, [0.625, 2.375]), ("momentum", lambda *args: nn.Momentum(*args, 0.5), [0.46875, 3.0625])],
)
def test_half_precision_state_of_version_0_1(name, method, resumed, strict):
    net = nn.Dense(2, 1, dtype=ms.float16)
    trainer = nn.TrainOneStepCell(net, method(net.trainable_params(), 0.125))
    stored = ms.load_checkpoint(str(BY_VERSION_0_1 / f"half_{name}.ckpt"))
    assert ms.load_param_into_net(trainer, stored, strict_load=strict) == ([], [])
    assert values(trainer) == [stored[parameter.name].tolist() for parameter in trainer.get_parameters()]
    trainer(Tensor([[1.0, -2.0]], ms.float16))
    assert net.weight.tolist() == [resumed]


def test_a_strict_load_widens_no_weight():
    net = nn.Dense(2, 1)
    stored = ms.load_checkpoint(str(BY_VERSION_0_1 / "half_adam.ckpt"))
    with pytest.raises(RuntimeError, match="'weight' is Float32"):
        ms.load_param_into_net(nn.Adam(net.trainable_params()), stored, strict_load=True)


def test_an_old_name_that_the_program_derived():
    net = Stack()
    net.average = ms.ParameterTuple([Parameter(p.value(), "average_" + p.name) for p in net.blocks.get_parameters()])
    stored = {f"{kind}blocks.{k}.weight": Parameter(X * k) for kind in ("", "average_") for k in range(2)}
    assert ms.load_param_into_net(net, stored) == (["head.weight", "head.bias"], [])
    assert net.average[1].asnumpy().tolist() == X.asnumpy().tolist()


@pytest.mark.parametrize("select", [lambda net: net, nn.Cell.parameters_dict, nn.Cell.trainable_params])
def test_namesakes_are_both_saved(select, tmp_path):
    net, fresh = number(twin_lists()), twin_lists()
    stored = reloaded(select(net), tmp_path)
    assert list(stored) == ["down.0.weight", "up.0.weight"]
    assert ms.load_param_into_net(fresh, stored) == ([], [])
    assert values(fresh) == values(net)


def test_namesakes_that_nothing_tells_apart_are_refused(tmp_path):
    with pytest.raises(ValueError, match="two values are named 'weight'"):
        reloaded([layer().weight, layer().weight], tmp_path)


def test_an_optimizer_keeps_the_state_of_namesakes(tmp_path):
    def trainer():
        net = twin_lists()
        return Box(False, net=net, optimizer=nn.Adam(net.trainable_params()))

    net, fresh = number(trainer()), trainer()
    net(X)
    stored = reloaded(net, tmp_path)
    assert {"down.0.weight", "moment1.up.0.weight"} <= set(stored)
    assert ms.load_param_into_net(fresh, stored) == ([], [])
    assert values(fresh) == values(net)


def test_running_a_slice_renames_nothing():
    class Tail(Box):
        def construct(self, x):
            for block in self.blocks[1:]:
                x = block(x)
            return x.asnumpy() if self.on_host else x

    for on_host in (False, True):
        net = Tail(blocks=nn.CellList([layer(), layer()]), on_host=on_host)
        net(X)
        assert list(net.parameters_dict()) == ["blocks.0.weight", "blocks.1.weight"]


def test_a_scheduled_rate_is_kept(tmp_path):
    net, fresh = TRAINERS["optim Adam"](), TRAINERS["optim Adam"]()
    net.optimizer.lrs[0].set_data(0.5)
    assert ms.load_param_into_net(fresh, reloaded(net, tmp_path)) == ([], [])
    assert fresh.optimizer.lrs[0].item() == 0.5


def test_a_partial_load_says_so(tmp_path, messages):
    stored = reloaded(Stack(), tmp_path)
    assert ms.load_param_into_net(Stack(), stored) == ([], []) and messages == []
    ms.load_checkpoint(str(tmp_path / "net.ckpt"), Stack(), filter_prefix="head")
    assert len(messages) == 1 and "2 parameters" in messages[0] and "['head.weight', 'head.bias']" in messages[0]


def test_a_wrappers_prefix_is_removed(tmp_path, messages):
    net, fresh = number(Box(fc=layer())), Box(fc=layer())
    stored = reloaded(Box(net=net, optimizer=nn.Adam([Parameter(X, "fc.weight")])), tmp_path)
    assert ms.load_param_into_net(fresh, stored)[0] == []
    assert values(fresh) == values(net) and "'net.'" in messages[0]


def test_moments_do_not_stand_in_for_weights(tmp_path):
    stored = reloaded(TRAINERS["Momentum"](), tmp_path)
    del stored["head.weight"]
    assert ms.load_param_into_net(Stack(), stored)[0] == ["head.weight"]
