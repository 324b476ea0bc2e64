"""The state of random numbers. It is a tensor, so a graph threads it through loops and gradients like a Parameter."""

from time import time_ns

import _msc
from mindspore._typing import Ints
from mindspore.common.dtype import Type, float32, float64, uint64
from mindspore.common.tensor import Tensor

_seed = None
_counter = _msc.array(Tensor, time_ns(), uint64._code)


def set_seed(seed: int) -> None:
    global _seed
    if type(seed) is not int:
        raise TypeError(f"a seed must be an int, not {type(seed).__name__}")
    if seed < 0:
        raise ValueError(f"a seed must not be negative, but got {seed}")
    _seed = seed
    _msc.assign(_counter, _start(seed))


manual_seed = set_seed


def get_seed() -> int | None:
    return _seed


def _start(seed: int) -> Tensor:
    return _msc.random_bits(_msc.array(Tensor, seed, uint64._code), ())


def bits(shape: Ints, seed: int | None = None) -> Tensor:
    """Fresh uint64 values, or with a `seed`, the same ones on every call."""
    if seed is not None:
        return _msc.random_bits(_start(seed), shape)
    _msc.assign(_counter, _counter + 1)
    return _msc.random_bits(_counter, shape)


def unit(source: Tensor, dtype: Type) -> Tensor:
    """Maps random bits to the odd multiples of a power of two in (0, 1), which `dtype` holds exactly."""
    digits = 53 if dtype is float64 else 24 if dtype is float32 else 8 if dtype._name == "bfloat16" else 11
    return _msc.cast((source >> (64 - digits)) | 1, dtype._code) * 0.5**digits


def uniform(shape: Ints, dtype: Type = float32, seed: int | None = None) -> Tensor:
    return unit(bits(shape, seed), dtype)


def normal(shape: Ints, dtype: Type = float32, seed: int | None = None) -> Tensor:
    wide = float64 if dtype is float64 else float32
    return _msc.cast(_msc.erfinv(2 * uniform(shape, wide, seed) - 1) * 2**0.5, dtype._code)
