"""Trains a small convolutional network to tell four strokes apart, saves it, and scores what it saved."""

import os
import tempfile

import numpy as np

import mindspore as ms
import mindspore.dataset as ds
from mindspore import nn, train
from mindspore.dataset import vision

ms.set_context(mode=ms.GRAPH_MODE)
ms.set_seed(0)

SIDE, LENGTH = 12, 5
DIRECTIONS = [(0, 1), (1, 0), (1, 1), (1, -1)]


def strokes(count, seed):
    """Noisy pictures, each with one short line."""
    random = np.random.default_rng(seed)
    images = random.integers(0, 100, (count, SIDE, SIDE, 1), dtype=np.uint8)
    labels = random.integers(len(DIRECTIONS), size=count, dtype=np.int32)
    along = np.arange(LENGTH) - LENGTH // 2
    for image, label in zip(images, labels):
        row, column = random.integers(LENGTH // 2, SIDE - LENGTH // 2, 2)
        down, right = DIRECTIONS[label]
        image[row + down * along, column + right * along] = 255
    dataset = ds.NumpySlicesDataset({"image": images, "label": labels})
    return dataset.map([vision.Rescale(1 / 255, 0), vision.HWC2CHW()], "image").batch(32)


def network():
    return nn.SequentialCell(
        nn.Conv2d(1, 16, 3), nn.BatchNorm2d(16), nn.ReLU(), nn.MaxPool2d(SIDE), nn.Flatten(), nn.Dense(16, 4)
    )


net, loss = network(), nn.CrossEntropyLoss()
model = train.Model(net, loss, nn.Adam(net.trainable_params(), 0.02))
model.train(4, strokes(1024, seed=1), callbacks=train.LossMonitor(32))

with tempfile.TemporaryDirectory() as folder:
    path, restored = os.path.join(folder, "strokes.ckpt"), network()
    ms.save_checkpoint(net, path)
    ms.load_checkpoint(path, restored)
scores = train.Model(restored, loss, metrics={"accuracy"}).eval(strokes(256, seed=2))
print(f"accuracy {scores['accuracy']:.3f}")
