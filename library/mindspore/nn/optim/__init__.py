"""Optimizers."""

from mindspore.nn.optim.adam import Adam, AdaMax, AdamWeightDecay, Lamb, LazyAdam
from mindspore.nn.optim.adaptive import FTRL, Adadelta, Adagrad, ProximalAdagrad, RMSProp
from mindspore.nn.optim.layerwise import LARS, AdaFactor
from mindspore.nn.optim.momentum import ASGD, SGD, Momentum, Rprop
from mindspore.nn.optim.optimizer import Optimizer
