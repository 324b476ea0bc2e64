"""Optimizers, learning rates, metrics and data sets."""

import mindspore as ms
import mindspore.dataset as ds
import numpy as np
from mindspore import Parameter, Tensor, nn, train
from mindspore.dataset import transforms, vision
from mindspore.experimental import optim
from mindspore.experimental.optim import lr_scheduler
from probe import filled, pattern

PICTURE = (pattern((6, 8, 3), 0.1) * 120 + 128).astype(np.uint8)


def steps(make):
    """The weights after seven steps."""
    weights = [Parameter(Tensor(pattern((3, 4), 0.1)), "weight"), Parameter(Tensor(pattern((4,), 0.2)), "gamma")]
    optimizer = make(weights)
    for step in range(7):
        optimizer(tuple(Tensor(pattern(weight.shape, step)) for weight in weights))
    return weights


def rates(make):
    scheduler, seen = make(optim.SGD([Parameter(Tensor(1.0), "weight")], 0.5)), []
    for _ in range(8):
        scheduler.step()
        seen.append(float(scheduler.get_last_lr()[0]))
    return seen


def on_plateau(**settings):
    scheduler, seen = lr_scheduler.ReduceLROnPlateau(optim.SGD([Parameter(Tensor(1.0), "weight")], 0.5), **settings), []
    for metric in (3.0, 2.0, 2.0, 2.5, 2.1, 4.0, 2.2, 1.0, 1.0, 1.0):
        scheduler.step(metric)
        seen.append(float(scheduler.get_last_lr()[0]))
    return seen


def schedule(cell):
    return [float(cell(Tensor(step, ms.int32))) for step in (0, 1, 3, 4, 9)]


def table():
    return ds.NumpySlicesDataset({"data": pattern((7, 4), 0.3), "label": np.arange(7, dtype=np.int32) % 3}, shuffle=False)


def contents(dataset):
    return dataset.get_dataset_size(), list(dataset.create_dict_iterator(num_epochs=1))


def fitted(**options):
    net = filled(nn.Dense(4, 3))
    model = train.Model(net, nn.CrossEntropyLoss(), nn.SGD(net.trainable_params(), 0.5), {"acc", "loss"}, **options)
    model.train(3, table().batch(3))
    return model.eval(table().batch(4)), net.trainable_params()


CASES = [
    lambda: steps(nn.SGD),
    lambda: steps(nn.Adam),
    lambda: steps(nn.AdamWeightDecay),
    lambda: steps(nn.AdaMax),
    lambda: steps(nn.Adagrad),
    lambda: steps(nn.Adadelta),
    lambda: steps(nn.RMSProp),
    lambda: steps(nn.Rprop),
    lambda: steps(nn.ASGD),
    lambda: steps(nn.FTRL),
    lambda: steps(nn.ProximalAdagrad),
    lambda: steps(lambda ws: nn.SGD(ws, learning_rate=0.1, weight_decay=0.1)),
    lambda: steps(lambda ws: nn.Adam(ws, learning_rate=0.1, weight_decay=0.1)),
    lambda: steps(lambda ws: nn.AdamWeightDecay(ws, learning_rate=0.1, weight_decay=0.1)),
    lambda: steps(lambda ws: nn.AdaMax(ws, learning_rate=0.1, weight_decay=0.1)),
    lambda: steps(lambda ws: nn.Adagrad(ws, learning_rate=0.1, weight_decay=0.1)),
    lambda: steps(lambda ws: nn.RMSProp(ws, learning_rate=0.1, weight_decay=0.1)),
    lambda: steps(lambda ws: nn.Rprop(ws, learning_rate=0.1, weight_decay=0.1)),
    lambda: steps(lambda ws: nn.ASGD(ws, learning_rate=0.1, weight_decay=0.1)),
    lambda: steps(lambda ws: optim.SGD(ws, 0.1, weight_decay=0.1)),
    lambda: steps(lambda ws: optim.Adam(ws, 0.1, weight_decay=0.1)),
    lambda: steps(lambda ws: optim.AdamW(ws, 0.1, weight_decay=0.1)),
    lambda: steps(lambda ws: optim.Adamax(ws, 0.1, weight_decay=0.1)),
    lambda: steps(lambda ws: optim.RAdam(ws, 0.1, weight_decay=0.1)),
    lambda: steps(lambda ws: optim.Adagrad(ws, 0.1, weight_decay=0.1)),
    lambda: steps(lambda ws: optim.Adadelta(ws, 0.1, weight_decay=0.1)),
    lambda: steps(lambda ws: optim.RMSprop(ws, 0.1, weight_decay=0.1)),
    lambda: steps(lambda ws: nn.SGD(ws, 0.1, 0.9, 0.2)),
    lambda: steps(lambda ws: nn.SGD(ws, 0.1, 0.9, nesterov=True, loss_scale=4.0)),
    lambda: steps(lambda ws: nn.Momentum(ws, 0.1, 0.9, 0.1, 2.0)),
    lambda: steps(lambda ws: nn.Momentum(ws, [0.1 * k for k in range(7)], 0.5)),
    lambda: steps(lambda ws: nn.Adam(ws, nn.WarmUpLR(0.1, 4), use_nesterov=True)),
    lambda: steps(lambda ws: nn.Adam(ws, 0.1, beta2=0.5, use_amsgrad=True)),
    lambda: steps(lambda ws: nn.RMSProp(ws, momentum=0.5, centered=True)),
    lambda: steps(lambda ws: nn.FTRL(ws, 0.2, 0.1, l2=0.2)),
    lambda: steps(lambda ws: nn.ProximalAdagrad(ws, 0.2, 0.1, 0.1, 0.2)),
    lambda: steps(lambda ws: nn.Momentum([{"params": ws[:1], "lr": 0.3, "grad_centralization": True}, {"params": ws[1:], "weight_decay": 0.2}], 0.1, 0.9)),
    lambda: steps(lambda ws: optim.SGD(ws, 0.1, 0.9, 0.2, maximize=True)),
    lambda: steps(lambda ws: optim.Adam(ws, 0.1, (0.8, 0.5))),
    lambda: steps(lambda ws: optim.RMSprop(ws, momentum=0.5, centered=True)),
    lambda: rates(lambda o: lr_scheduler.StepLR(o, 3)),
    lambda: rates(lambda o: lr_scheduler.MultiStepLR(o, [2, 5], 0.5)),
    lambda: rates(lambda o: lr_scheduler.ExponentialLR(o, 0.9)),
    lambda: rates(lr_scheduler.ConstantLR),
    lambda: rates(lr_scheduler.LinearLR),
    lambda: rates(lambda o: lr_scheduler.PolynomialLR(o, 6, 2.0)),
    lambda: rates(lambda o: lr_scheduler.LambdaLR(o, lambda n: 0.8**n)),
    lambda: rates(lambda o: lr_scheduler.CosineAnnealingLR(o, 5, 0.1)),
    lambda: rates(lambda o: lr_scheduler.CosineAnnealingWarmRestarts(o, 2, 2)),
    lambda: schedule(nn.ExponentialDecayLR(0.1, 0.5, 2, True)),
    lambda: schedule(nn.NaturalExpDecayLR(0.1, 0.5, 2)),
    lambda: schedule(nn.NaturalExpDecayLR(0.1, 0.5, 2, True)),
    lambda: schedule(nn.InverseDecayLR(0.1, 0.5, 2)),
    lambda: schedule(nn.CosineDecayLR(0.1, 0.5, 5)),
    lambda: schedule(nn.PolynomialDecayLR(0.5, 0.1, 4, 2.0, True)),
    lambda: nn.piecewise_constant_lr([2, 5], [0.1, 0.2]),
    lambda: nn.exponential_decay_lr(0.1, 0.5, 6, 2, 2),
    lambda: nn.natural_exp_decay_lr(0.1, 0.5, 6, 1, 2, True),
    lambda: nn.inverse_decay_lr(0.1, 0.5, 6, 2, 2),
    lambda: nn.cosine_decay_lr(0.1, 0.5, 8, 2, 2),
    lambda: nn.polynomial_decay_lr(0.5, 0.1, 8, 1, 3, 2.0, True),
    lambda: nn.warmup_lr(0.1, 6, 1, 4),
    lambda x, labels: train.Accuracy()(x, labels),
    lambda x, y: train.MAE()(x, y),
    lambda x, y: train.MSE()(x, y),
    lambda x, labels: train.TopKCategoricalAccuracy(2)(x, labels),
    lambda x, labels: train.Precision()(x, labels),
    lambda x, labels: train.Recall()(x, labels),
    lambda x, labels: train.F1()(x, labels),
    lambda x, labels: train.ConfusionMatrix(4)(x, labels),
    lambda: fitted(),
    lambda: fitted(loss_scale_manager=ms.FixedLossScaleManager(8.0, False)),
    lambda: contents(table().batch(3)),
    lambda: contents(table().batch(3, True).repeat(2)),
    lambda: contents(table().skip(2).take(2)),
    lambda: contents(table().filter(lambda label: label == 1, "label")),
    lambda: contents(table().map(lambda a, b: (a * 2, b, a), ["data", "label"], ["p", "q", "r"]).take(1)),
    lambda: contents(table().map(transforms.OneHot(3), "label").project("label").batch(7)),
    lambda: contents((table() + table()).rename("data", "x").batch(14)),
    lambda: contents(ds.GeneratorDataset(lambda: ((k, k / 2) for k in range(2)), ["a", "b"])),
    lambda: contents(ds.NumpySlicesDataset([1, 2, 3, 4, 5], shuffle=False, num_shards=2, shard_id=1)),
    lambda: [contents(part.batch(9)) for part in table().split([0.7, 0.3], False)],
    lambda: table().batch(2).output_shapes(),
    lambda: vision.Rescale(0.5, 1.0)(PICTURE),
    lambda: vision.Normalize([1, 2, 3], [4, 5, 6])(PICTURE),
    lambda: vision.HWC2CHW()(PICTURE),
    lambda: vision.ToTensor()(PICTURE),
    lambda: vision.Resize((9, 5))(PICTURE.astype(np.float32)),
    lambda: vision.Resize(4, vision.Inter.NEAREST)(PICTURE),
    lambda: vision.CenterCrop(3)(PICTURE),
    lambda: vision.Pad((1, 2), 9)(PICTURE),
    lambda: vision.Crop((1, 2), (3, 4))(PICTURE),
    lambda: vision.Normalize([1], [4])(PICTURE[..., 0]),
    lambda: transforms.Concatenate(0, np.array([7]), np.array([8, 9]))(np.arange(3)),
    lambda: transforms.Fill(3)(np.arange(3)),
    lambda: contents(ds.GeneratorDataset(lambda: (np.arange(k + 1) for k in range(5)), "a").padded_batch(2, pad_info={})),
    lambda: contents(table().padded_batch(3, pad_info={"data": ([6], 9)})),
    lambda: contents(table().batch(3, per_batch_map=lambda xs, info: ([x + info.get_batch_num() for x in xs],), input_columns=["label"])),
    lambda: contents(table().flat_map(lambda x, label: ds.NumpySlicesDataset(x, "a", shuffle=False))),
    lambda: contents(ds.GeneratorDataset(lambda: (np.arange(k + 1) for k in range(5)), "a").bucket_batch_by_length(["a"], [3], [2, 2], pad_info={"a": ([None], -1)})),
    lambda: contents(ds.GeneratorDataset((np.array(k) for k in range(3)), "a").repeat(2)),
    lambda: train.Perplexity(0)(Tensor([[0.2, 0.8], [0.6, 0.4], [0.3, 0.7]]), Tensor([1, 0, 1])),
    lambda: vision.HorizontalFlip()(PICTURE),
    lambda: transforms.TypeCast(ms.int32)(PICTURE),
    lambda: transforms.PadEnd([5], 7)(np.arange(3)),
    lambda: steps(lambda ws: optim.NAdam(ws, 0.1, weight_decay=0.1)),
    lambda: steps(lambda ws: optim.Rprop(ws, 0.1)),
    lambda: rates(lambda o: lr_scheduler.CyclicLR(o, 0.1, 0.4, 2, 3, "triangular2")),
    lambda: rates(lambda o: lr_scheduler.CyclicLR(o, 0.1, 0.4, 3, mode="exp_range", gamma=0.9)),
    lambda: on_plateau(factor=0.5, patience=1, cooldown=1),
    lambda: on_plateau(mode="max", patience=0, min_lr=0.002, threshold=0.5, threshold_mode="abs"),
]
