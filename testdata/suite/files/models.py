"""Ways to build a model, which differ in the names that they give its Parameters.

`python models.py > mindspore_models/names.json` records the names and shapes that the real MindSpore gives.
"""
import copy
import json
from collections import OrderedDict

import mindspore as ms
import numpy as np
from mindspore import Parameter, ParameterTuple, Tensor, amp, mint, nn
from mindspore.experimental import optim

MODELS = {}
X = Tensor(np.ones((2, 2), np.float32))


def model(build):
    MODELS[build.__name__] = build
    return build


def layer():
    return nn.Dense(2, 2, has_bias=False)


def weight(name=None):
    return Parameter(Tensor([1.0, 2.0]), name)


class Box(nn.Cell):
    def __init__(self, auto_prefix=True, **members):
        super().__init__(auto_prefix=auto_prefix)
        for name, member in members.items():
            setattr(self, name, member)

    def construct(self, x):
        return x + 1


class Stack(nn.Cell):
    def __init__(self):
        super().__init__()
        self.blocks = nn.CellList()
        for _ in range(2):
            self.blocks.append(layer())
        self.head = nn.Dense(2, 2)

    def construct(self, x):
        for block in self.blocks:
            x = block(x)
        return self.head(x)


def edited(kind, members, depth, edit):
    container = net = kind([make() for make in members])
    for name in ("inner", "outer")[:depth]:
        net = Box(**{name: net}, **{name + "_head": layer()})
    edit(container)
    return net


EDITS = {
    "append": lambda cells: [cells.append(layer()) for _ in range(2)],
    "extend": lambda cells: cells.extend([nn.ReLU(), layer(), layer()]),
    "insert": lambda cells: cells.insert(0, layer()),
    "set": lambda cells: cells.__setitem__(0, layer()),
    "delete": lambda cells: cells.__delitem__(0),
    "slice": lambda cells: cells[1:],
}
MEMBERS = {"empty": [], "stateless": [nn.ReLU, nn.ReLU], "full": [layer, nn.ReLU, layer, layer]}

for kind in (nn.CellList, nn.SequentialCell):
    for action, edit in EDITS.items():
        for filling, members in MEMBERS.items():
            lacks_action = kind is nn.SequentialCell and action in ("extend", "insert")
            if not lacks_action and (members or action in ("append", "extend", "insert")):
                for depth in range(3):
                    MODELS[f"{kind.__name__} {filling} {action} {depth}"] = (
                        lambda case=(kind, members, depth, edit): edited(*case)
                    )


@model
def stack():
    return Stack()


@model
def nested_stacks():
    net = Box(stages=nn.CellList(), stem=layer())
    net.stages.append(Stack())
    net.stages.append(Stack())
    return net


@model
def lists_in_lists():
    net = Box(rows=nn.CellList([nn.CellList([layer(), layer()]), nn.CellList([layer()])]))
    net.rows[0].append(layer())
    net.rows[1].append(layer())
    return net


@model
def list_added_to():
    net = Box(blocks=nn.CellList())
    net.blocks += [layer(), layer()]
    return net


@model
def list_without_prefix():
    return Box(False, blocks=nn.CellList([Box(a=layer()), Box(b=layer())], auto_prefix=False))


@model
def named_sequence():
    net = Box(body=nn.SequentialCell(OrderedDict(first=layer(), second=layer())))
    net.body.append(layer())
    net.body.append(layer())
    net.body[0] = layer()
    return net


@model
def named_sequence_shortened():
    net = Box(body=nn.SequentialCell(OrderedDict(first=layer(), second=layer(), third=layer())))
    net.body.append(layer())
    del net.body[0]
    return net


@model
def slice_as_attribute():
    return Box(features=nn.SequentialCell(layer(), layer(), layer())[1:], rest=nn.CellList([layer(), layer()])[1:])


@model
def dict_filled_late():
    net = Box(heads=nn.CellDict())
    net.heads["a"] = layer()
    net.heads.update({"b": layer()})
    return net


@model
def dict_added_to():
    net = Box(inner=Box(heads=nn.CellDict({"a": layer(), "b": layer()})))
    net.inner.heads["c"] = layer()
    net.inner.heads["a"] = layer()
    net.inner.heads.pop("b")
    return net


@model
def inserted_members():
    net = Box()
    net.insert_child_to_cell("child", Box(fc=layer()))
    net.insert_param_to_cell("own", weight())
    net.insert_param_to_cell("other", weight("given"))
    return net


@model
def inserted_members_nested():
    return Box(inner=inserted_members())


@model
def replaced_layer():
    net = Box(inner=Box(fc=layer(), last=layer()))
    net.inner.fc = layer()
    return net


@model
def shared_layer():
    shared = layer()
    return Box(first=shared, second=shared, both=nn.SequentialCell(shared, shared))


@model
def tied_weights():
    net = Box(embed=nn.Embedding(2, 2), out=layer())
    net.out.weight = net.embed.embedding_table
    return net


@model
def tied_weights_nested():
    return Box(inner=tied_weights())


@model
def own_parameters():
    return Box(a=weight(), b=weight("given"), c=weight("Parameter"), d=weight(" padded "), e=weight(""))


@model
def tuples():
    pair, named = ParameterTuple([weight(), weight()]), ParameterTuple([weight("u"), weight("v")])
    return Box(pair=pair, named=named, more=ParameterTuple([weight()]), copies=named.clone("copy"))


@model
def tuples_nested():
    return Box(inner=tuples())


@model
def plain_lists():
    return Box(weights=[weight("u"), weight()], layers=[layer()], fc=layer())


@model
def renamed():
    net = Stack()
    net.update_parameters_name("teacher.")
    net.blocks.append(layer())
    return net


@model
def copied():
    return Box(False, copy=copy.deepcopy(Stack()))


@model
def twin_lists():
    net = Box(down=nn.CellList(), up=nn.CellList())
    net.down.append(layer())
    net.up.append(layer())
    return net


@model
def twin_lists_called():
    net = twin_lists()
    net(X)
    return net


@model
def twins_without_prefix():
    return Box(False, a=layer(), b=layer())


@model
def twins_without_prefix_called():
    net = twins_without_prefix()
    net(X)
    return net


LAYERS = {
    "Conv1d": lambda: nn.Conv1d(2, 2, 1, has_bias=True),
    "Conv2d": lambda: nn.Conv2d(2, 2, 1, has_bias=True),
    "Conv3d": lambda: nn.Conv3d(2, 2, 1, has_bias=True),
    "Conv1dTranspose": lambda: nn.Conv1dTranspose(2, 3, 1, has_bias=True),
    "Conv2dTranspose": lambda: nn.Conv2dTranspose(2, 3, 1, has_bias=True),
    "Conv3dTranspose": lambda: nn.Conv3dTranspose(2, 3, 1, has_bias=True),
    "Conv2dBnAct": lambda: nn.Conv2dBnAct(2, 2, 1, has_bn=True, activation="prelu"),
    "DenseBnAct": lambda: nn.DenseBnAct(2, 2, has_bn=True),
    "BiDense": lambda: nn.BiDense(2, 2, 2),
    "BatchNorm1d": lambda: nn.BatchNorm1d(2),
    "BatchNorm2d": lambda: nn.BatchNorm2d(2, affine=False),
    "BatchNorm3d": lambda: nn.BatchNorm3d(2),
    "InstanceNorm2d": lambda: nn.InstanceNorm2d(2),
    "GroupNorm": lambda: nn.GroupNorm(1, 2),
    "LayerNorm": lambda: nn.LayerNorm((2,)),
    "PReLU": nn.PReLU,
    "Embedding": lambda: nn.Embedding(2, 2),
    "RNN": lambda: nn.RNN(2, 2),
    "GRU": lambda: nn.GRU(2, 2, has_bias=False),
    "LSTM": lambda: nn.LSTM(2, 2, 2, bidirectional=True),
    "LSTMCell": lambda: nn.LSTMCell(2, 2),
    "GRUCell": lambda: nn.GRUCell(2, 2, False),
    "MultiheadAttention": lambda: nn.MultiheadAttention(2, 1, add_bias_kv=True),
    "MultiheadAttention kdim": lambda: nn.MultiheadAttention(2, 1, kdim=3),
    "Transformer": lambda: nn.Transformer(2, 1, 2, 1, 2),
    "TimeDistributed": lambda: nn.TimeDistributed(layer(), 0),
    "CrossEntropyLoss": lambda: Box(loss=nn.CrossEntropyLoss(Tensor([1.0, 2.0])), fc=layer()),
    "mint Linear": lambda: mint.nn.Linear(2, 2),
    "mint Conv2d": lambda: mint.nn.Conv2d(2, 2, 1),
    "mint Embedding": lambda: mint.nn.Embedding(2, 2),
    "mint BatchNorm2d": lambda: mint.nn.BatchNorm2d(2),
    "mint GroupNorm": lambda: mint.nn.GroupNorm(1, 2),
    "mint LayerNorm": lambda: mint.nn.LayerNorm(2),
    "mint PReLU": lambda: mint.nn.PReLU(),
}
for name, make in LAYERS.items():
    MODELS[name], MODELS[name + " nested"] = make, lambda make=make: Box(inner=make())


def groups(weights, **first):
    return [{"params": weights[:1], **first}, {"params": weights[1:]}]


OPTIMIZERS = {
    "SGD": nn.SGD,
    "SGD momentum": lambda weights: nn.SGD(weights, 0.1, 0.9, 0.5),
    "Momentum": lambda weights: nn.Momentum(weights, 0.1, 0.9),
    "Momentum table": lambda weights: nn.Momentum(weights, [0.1, 0.2, 0.3, 0.4, 0.5], 0.9),
    "Momentum schedule": lambda weights: nn.Momentum(weights, nn.ExponentialDecayLR(0.1, 0.9, 2), 0.9),
    "Momentum group rate": lambda weights: nn.Momentum(groups(weights, lr=0.2), 0.1, 0.9),
    "Momentum group table": lambda weights: nn.Momentum(groups(weights, lr=[0.1, 0.2, 0.3, 0.4, 0.5]), 0.1, 0.9),
    "Momentum group decay": lambda weights: nn.Momentum(groups(weights, weight_decay=0.1), 0.1, 0.9),
    "Momentum only group rates": lambda weights: nn.Momentum([{"params": weights, "lr": 0.2}], 0.1, 0.9),
    "Adam amsgrad": lambda weights: nn.Adam(weights, use_amsgrad=True),
    "RMSProp centered": lambda weights: nn.RMSProp(weights, centered=True),
    "AdaFactor without momentum": lambda weights: nn.AdaFactor(weights, beta1=0.0),
    "LARS": lambda weights: nn.LARS(nn.Momentum(weights, 0.1, 0.9)),
    "optim SGD": lambda weights: optim.SGD(weights, 0.1, 0.9, 0.5),
    "optim Adagrad": lambda weights: optim.Adagrad(weights, lr_decay=0.1, initial_accumulator_value=0.5),
    "optim Adam groups": lambda weights: optim.Adam(groups(weights, lr=0.2)),
    "mint SGD": lambda weights: mint.optim.SGD(weights, 0.1, 0.9, 0.5),
    "mint Adam": mint.optim.Adam,
    "mint AdamW": mint.optim.AdamW,
}
for name in "Adam AdamWeightDecay LazyAdam AdaMax Adagrad Adadelta AdaFactor ASGD FTRL ProximalAdagrad RMSProp Rprop".split():
    OPTIMIZERS[name] = getattr(nn, name)
OPTIMIZERS["Lamb"] = lambda weights: nn.Lamb(weights, 0.1)
for name in "Adam AdamW Adamax Adadelta NAdam RAdam RMSprop Rprop".split():
    OPTIMIZERS["optim " + name] = getattr(optim, name)

TRAINERS = {}


def trainer(make_optimizer, wrap=nn.TrainOneStepCell):
    net = Stack()
    return wrap(nn.WithLossCell(net, nn.MSELoss()), make_optimizer(net.trainable_params()))


for name, make in OPTIMIZERS.items():
    TRAINERS[name] = lambda make=make: trainer(make)


def scaled(update):
    return trainer(nn.Adam, lambda net, optimizer: nn.TrainOneStepWithLossScaleCell(net, optimizer, update))


TRAINERS["fixed scale"] = lambda: scaled(Tensor(8.0))
TRAINERS["dynamic scale"] = lambda: scaled(nn.DynamicLossScaleUpdateCell(8.0, 2, 3))
TRAINERS["prefixed"] = lambda: Box(step=trainer(nn.Adam))
MODELS.update(TRAINERS)


@model
def optimizer_as_attribute():
    net = Stack()
    optimizer = nn.ASGD(net.trainable_params())
    return Box(net=net, optimizer=optimizer, weights=optimizer.parameters)


for level in ("O1", "O2", "O3"):
    MODELS["amp " + level] = lambda level=level: amp.auto_mixed_precision(
        Box(stack=Stack(), norm=nn.BatchNorm1d(2), body=nn.SequentialCell(layer(), nn.BatchNorm1d(2))), level
    )
    MODELS["amp stack " + level] = lambda level=level: amp.auto_mixed_precision(Stack(), level)

MODELS["WithEvalCell"] = lambda: nn.WithEvalCell(Stack(), nn.MSELoss())
MODELS["WithGradCell"] = lambda: nn.WithGradCell(Stack(), nn.MSELoss())
MODELS["ForwardValueAndGrad"] = lambda: nn.ForwardValueAndGrad(Stack())
MODELS["Vjp"] = lambda: nn.Vjp(Stack())
MODELS["Model"] = lambda: trainer(nn.Adam, lambda net, optimizer: ms.Model(net, optimizer=optimizer).train_network)


def number(net, only_weights=False):
    """Gives each Parameter values that tell its place among the others."""
    for place, parameter in enumerate(net.get_parameters()):
        if place < 4 or not only_weights:
            values = 0.125 * (place + 1) + 0.0625 * np.arange(parameter.size).reshape(parameter.shape)
            parameter.set_data(Tensor(values, parameter.dtype))
    return net


def train(net, steps):
    step = getattr(net, "step", net)
    for _ in range(steps):
        step(Tensor([[1.0, -2.0], [0.5, 1.0]]), X)
    return net


def weights_of(net):
    return [round(float(x), 6) for parameter in list(net.get_parameters())[:4] for x in parameter.asnumpy().ravel()]


def names(net):
    return [f"{p.name} {list(p.shape)} {p.dtype}".removesuffix(" Float32") for p in net.get_parameters()]


if __name__ == "__main__":
    print("{\n" + ",\n".join(f"{json.dumps(name)}: {json.dumps(names(build()))}" for name, build in MODELS.items()) + "\n}")
