"""Primitives for random numbers. One that has seeds owns a stream, and the others share that of `set_seed`."""

import math
from typing import Any

import _msc
from mindspore._typing import Function
from mindspore.common import seed as source
from mindspore.common.dtype import float32, float64, int32, int64
from mindspore.common.tensor import Tensor
from mindspore.ops import function as F
from mindspore.ops.function.random import categorical, keep_mask
from mindspore.ops.primitive import Declared, passing, primitive


class _Seeded(Declared):
    """A subclass's `_draw` takes the inputs, and the stream as `seed`."""

    _seed_names = ("seed", "seed2")
    _draw: Function

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        seeds = [getattr(self, name) for name in self._seed_names]
        is_seeded = seeds != [self._defaults[name] for name in self._seed_names]
        self._stream = source.generator_of(*seeds) if is_seeded else None

    def __call__(self, *inputs: Any, **named: Any) -> Any:
        return self._draw(*inputs, **named, seed=self._stream)


def _seeded(name: str, draw: Function, /, **defaults: Any) -> Any:
    seed_names = tuple([key for key in defaults if key.lower().startswith(("seed", "offset"))])
    members = {"_draw": draw, "_defaults": defaults, "_seed_names": seed_names, "__module__": "mindspore.ops"}
    return type(name, (_Seeded,), members)


def _of_function(name: str, function: Function) -> Any:
    return _seeded(name, staticmethod(function), seed=0, seed2=0)


def _drop(self: Any, x: Tensor, seed: Any) -> tuple[Tensor, Tensor]:
    mask = keep_mask(x.shape, 1 - self.keep_prob, seed)
    return F.where(mask, x / self.keep_prob, 0), mask.astype(x.dtype)


def _drop_channels(self: Any, x: Tensor) -> tuple[Tensor, Tensor]:
    mask = F.broadcast_to(keep_mask(x.shape[:2] + (1,) * (x.ndim - 2), 1 - self.keep_prob), x.shape)
    return F.where(mask, x / self.keep_prob, 0), mask


def _multinomial(self: Any, x: Tensor, num_samples: int, seed: Any) -> Tensor:
    return F.multinomial(x, num_samples, True, seed).astype(self.dtype)


def _poisson(self: Any, shape: Tensor, rate: Tensor, seed: Any) -> Tensor:
    return F.random_poisson(shape, rate, seed, self.dtype)


def _truncated_normal(self: Any, shape: Tensor, seed: Any) -> Tensor:
    """Cut at two deviations."""
    centred = 2 * source.uniform(shape.tolist(), float64, seed) - 1
    return (_msc.erfinv(centred * math.erf(math.sqrt(2))) * math.sqrt(2)).astype(self.dtype)


Gamma = _of_function("Gamma", F.gamma)
Poisson = _of_function("Poisson", F.poisson)
RandomGamma = _of_function("RandomGamma", F.random_gamma)
RandomShuffle = _of_function("RandomShuffle", F.shuffle)
StandardLaplace = _of_function("StandardLaplace", F.standard_laplace)
StandardNormal = _of_function("StandardNormal", F.standard_normal)
UniformInt = _of_function(
    "UniformInt", lambda shape, low, high, seed: F.randint(low, high, shape, seed, dtype=low.dtype)
)
UniformReal = _of_function("UniformReal", F.rand)
Bernoulli = _seeded("Bernoulli", staticmethod(F.bernoulli), seed=-1, offset=0)
Dropout = _seeded("Dropout", _drop, keep_prob=0.5, Seed0=0, Seed1=0)
Multinomial = _seeded("Multinomial", _multinomial, seed=0, seed2=0, dtype=int32)
RandomChoiceWithMask = _seeded(
    "RandomChoiceWithMask", lambda self, x, seed: F.choice_with_mask(x, self.count, seed), count=256, seed=0, seed2=0
)
RandomPoisson = _seeded("RandomPoisson", _poisson, seed=0, seed2=0, dtype=int64)
TruncatedNormal = _seeded("TruncatedNormal", _truncated_normal, dtype=float32, seed=0, seed2=0)

Dropout2D = Dropout3D = primitive("Dropout2D", _drop_channels, keep_prob=0.5)
RandomCategorical = primitive(
    "RandomCategorical",
    lambda self, x, count, seed=0: categorical(x, count, seed or None).astype(self.dtype),
    dtype=int64,
)
RandpermV2 = passing("RandpermV2", F.randperm, seed=None, offset=0, dtype=int64)
