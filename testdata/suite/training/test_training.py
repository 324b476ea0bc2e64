"""Training loops: what they compile, keep and restore."""

import os
from pathlib import Path

import _msc
import numpy as np
import pytest

import mindspore as ms
import mindspore.dataset as ds
from mindspore import Tensor, nn, ops, train
from mindspore.common import initializer as init

X = np.sin(np.arange(120, dtype=np.float32)).reshape(30, 4)
Y = (X[:, 0] > 0).astype(np.int32)


def resident_bytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096


def batches(size=8):
    return ds.NumpySlicesDataset((X, Y), ["x", "y"], shuffle=False).batch(size)


def trainer():
    ms.set_seed(3)
    net = nn.SequentialCell(nn.Dense(4, 8), nn.BatchNorm1d(8), nn.ReLU(), nn.Dense(8, 2))
    return train.Model(net, nn.CrossEntropyLoss(), nn.Adam(net.trainable_params(), 0.05), {"accuracy"})


def weights(model):
    return [parameter.tolist() for parameter in model.train_network.get_parameters()]


def test_a_seed_repeats_a_run():
    first, second = trainer(), trainer()
    first.train(2, batches())
    second.train(2, batches())
    assert weights(first) == weights(second) != weights(trainer())


def test_a_checkpoint_resumes_a_run_exactly(tmp_path):
    whole, resumed = trainer(), trainer()
    saver = train.ModelCheckpoint("net", str(tmp_path), train.CheckpointConfig(4, keep_checkpoint_max=2))
    whole.train(3, batches(), saver)
    assert sorted(os.listdir(tmp_path)) == ["net-2_4.ckpt", "net-3_4.ckpt"]
    ms.load_checkpoint(str(tmp_path / "net-2_4.ckpt"), resumed.train_network)
    resumed.train(3, batches(), initial_epoch=2)
    np.testing.assert_allclose(np.hstack([np.ravel(w) for w in weights(resumed)]),
                               np.hstack([np.ravel(w) for w in weights(whole)]), atol=1e-6)  # fmt: skip


def test_later_epochs_compile_nothing():
    model = trainer()
    model.fit(2, batches(), batches(7))
    before = _msc.compilations()
    model.fit(5, batches(), batches(7))
    assert _msc.compilations() == before
    assert model.eval(batches())["accuracy"] > 0.9


def test_early_stopping_restores_the_best_weights():
    model, seen = trainer(), []
    keep = train.LambdaCallback(on_train_epoch_end=lambda context: seen.append(weights(model)))
    stop = train.EarlyStopping("eval_loss", min_delta=100, patience=2, restore_best_weights=True)
    model.fit(9, batches(), batches(), callbacks=[keep, stop])
    assert len(seen) == 3
    assert weights(model) == seen[0]


@pytest.mark.parametrize("dtype", [ms.float16, ms.bfloat16])
def test_mixed_precision_learns_and_skips_overflows(dtype):
    ms.set_seed(0)
    net = ms.amp.auto_mixed_precision(nn.SequentialCell(nn.Dense(4, 8), nn.ReLU(), nn.Dense(8, 2)), "O2", dtype)
    step = nn.TrainOneStepWithLossScaleCell(
        nn.WithLossCell(net, nn.CrossEntropyLoss()),
        nn.Adam(net.trainable_params(), 0.05),
        nn.DynamicLossScaleUpdateCell(2.0**22, 2, 1000),
    )
    results = [step(Tensor(X), Tensor(Y)) for _ in range(60)]
    assert bool(results[0][1]) == (dtype is ms.float16)
    assert float(results[-1][0]) < float(results[0][0]) / 4


def test_a_growing_cache_is_not_compiled_for_each_length():
    class Decoder(nn.Cell):
        def construct(self, x, past):
            keys = x if past is None else ops.cat((past, x))
            return ops.softmax(x @ keys.T) @ keys, keys

    decoder, past, before = Decoder(), None, _msc.compilations()
    for row in range(30):
        output, past = decoder(Tensor(X[row : row + 1]), past)
    scores = np.exp(X[-1] @ X.T)
    np.testing.assert_allclose(output.asnumpy()[0], scores / scores.sum() @ X, atol=1e-5)
    assert _msc.compilations() - before <= 4


@pytest.mark.skipif("ASAN_OPTIONS" in os.environ, reason="ASan holds on to freed memory")
def test_memory_is_flat():
    model, dataset = trainer(), batches(10)
    model.train(300, dataset)
    before = resident_bytes()
    model.train(4000, dataset)
    assert resident_bytes() - before < 256 << 10


def test_weights_that_are_never_read_take_no_memory():
    before = resident_bytes()
    layer = nn.Dense(8192, 8192)
    assert resident_bytes() - before < layer.weight.nbytes // 8


def test_weights_do_not_depend_on_when_they_are_read():
    ms.set_seed(1)
    early = [init.initializer("normal", 5).tolist() for _ in range(2)]
    ms.set_seed(1)
    first, second = [init.initializer("normal", 5) for _ in range(2)]
    ms.set_seed(2)
    assert [second.tolist(), first.tolist()] == early[::-1]
    assert early[0] != early[1]


@pytest.mark.parametrize(
    "initializer, mean, deviation, low, high",
    [
        (init.Uniform(3), 0, 3**0.5, -3, 3),
        (init.Normal(2, 5), 5, 2, -7, 17),
        (init.TruncatedNormal(1), 0, 0.8796, -2, 2),
        (init.TruncatedNormal(1, 0, 3, 4), 3.2605, 0.2220, 3, 4),
        (init.HeNormal(), 0, 0.1, -0.6, 0.6),
    ],
)
def test_initializers(initializer, mean, deviation, low, high):
    ms.set_seed(0)
    values = init.initializer(initializer, (500, 200)).asnumpy()
    assert abs(values.mean() - mean) < 0.02 * deviation
    assert abs(values.std() / deviation - 1) < 0.02
    assert low <= values.min() and values.max() <= high
