"""Primitives for random numbers. Their seeds are accepted, but the numbers come from the stream of `set_seed`."""

from typing import Any

from mindspore.common.dtype import float32, int64
from mindspore.common.initializer import TruncatedNormal as _Truncated
from mindspore.common.tensor import Tensor
from mindspore.ops import function as F
from mindspore.ops.function.random import keep_mask
from mindspore.ops.primitive import plain, primitive


def _drop_channels(self: Any, x: Tensor) -> tuple[Tensor, Tensor]:
    mask = F.broadcast_to(keep_mask(x.shape[:2] + (1,) * (x.ndim - 2), 1 - self.keep_prob), x.shape)
    return F.where(mask, x / self.keep_prob, 0), mask


Multinomial = plain("Multinomial", F.multinomial, seed=0, seed2=0)
RandomShuffle = plain("RandomShuffle", F.shuffle, seed=0, seed2=0)
StandardLaplace = plain("StandardLaplace", F.standard_laplace, seed=0, seed2=0)
StandardNormal = plain("StandardNormal", F.standard_normal, seed=0, seed2=0)
UniformInt = plain("UniformInt", lambda shape, low, high: F.randint(low, high, shape, dtype=low.dtype), seed=0, seed2=0)
UniformReal = plain("UniformReal", F.rand, seed=0, seed2=0)
Bernoulli = plain("Bernoulli", F.bernoulli, seed=-1, offset=0)
Dropout2D = Dropout3D = primitive("Dropout2D", _drop_channels, keep_prob=0.5)
Gamma = plain("Gamma", F.gamma, seed=0, seed2=0)
Poisson = plain("Poisson", F.poisson, seed=0, seed2=0)
RandomCategorical = primitive(
    "RandomCategorical", lambda self, x, count, seed=0: F.random_categorical(x, count, seed, self.dtype), dtype=int64
)
RandomChoiceWithMask = primitive(
    "RandomChoiceWithMask", lambda self, x: F.choice_with_mask(x, self.count), count=256, seed=0, seed2=0
)
RandomGamma = plain("RandomGamma", F.random_gamma, seed=0, seed2=0)
RandomPoisson = primitive(
    "RandomPoisson", lambda self, shape, rate: F.random_poisson(shape, rate, None, self.dtype), seed=0, seed2=0,
    dtype=int64,
)  # fmt: skip
RandpermV2 = primitive("RandpermV2", lambda self, n: F.randperm(n, dtype=self.dtype), seed=0, offset=0, dtype=int64)
TruncatedNormal = primitive(
    "TruncatedNormal", lambda self, shape: _Truncated(1.0).sample(tuple(shape.tolist()), self.dtype), dtype=float32,
    seed=0, seed2=0,
)  # fmt: skip
