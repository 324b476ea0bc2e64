"""Optimizers with PyTorch's parameters."""

from mindspore.experimental.optim import SGD, Adam, AdamW
