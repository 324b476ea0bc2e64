"""The state of random numbers. It is a tensor, so a graph threads it through loops and gradients like a Parameter."""

import random
from time import time_ns
from typing import Any

import _msc
import numpy.random
from mindspore._typing import Ints
from mindspore.common.dtype import Type, float32, float64, uint64
from mindspore.common.tensor import Tensor

_seed = None
_data_seed: int | None = None
_data_stream: tuple[int | None, Any] = (None, None)
_SEEDED_STREAMS = 251


class Generator:
    def __init__(self, seed: int = 0) -> None:
        self._seed = seed
        self._counter = _start(seed)

    def manual_seed(self, seed: int) -> "Generator":
        self._seed = seed
        _msc.assign(self._counter, _start(seed))
        return self

    def seed(self) -> int:
        return self.manual_seed(time_ns())._seed

    def initial_seed(self) -> int:
        return self._seed

    def get_state(self) -> Tensor:
        return self._counter.copy()

    def set_state(self, state: Tensor) -> None:
        _msc.assign(self._counter, state)


def manual_seed(seed: int) -> None:
    """Restarts the streams of tensors."""
    global _seed
    if type(seed) is not int:
        raise TypeError(f"a seed must be an int, not {type(seed).__name__}")
    if seed < 0:
        raise ValueError(f"a seed must not be negative, but got {seed}")
    _seed = seed
    default_generator.manual_seed(seed)
    _msc.assign(_seeded_counters, _seeded_starts(seed))


def set_seed(seed: int) -> None:
    """Also restarts the streams of data sets, NumPy and `random`."""
    manual_seed(seed)
    set_data_seed(seed)


def get_seed() -> int | None:
    return _seed


def set_data_seed(seed: int) -> None:
    """As in MindSpore, it also seeds NumPy and `random`, from which the program's own transforms draw."""
    global _data_seed, _data_stream
    _data_seed, _data_stream = seed, (None, None)
    random.seed(seed)
    numpy.random.seed(seed % 2**32)


def data_seed() -> int | None:
    return _seed if _data_seed is None else _data_seed


def data_generator() -> Any:
    """The stream of data sets' shuffles and transforms. It starts again when their seed changes."""
    global _data_stream
    if _data_stream[1] is None or _data_stream[0] != data_seed():
        _data_stream = (data_seed(), numpy.random.default_rng(data_seed()))
    return _data_stream[1]


def _start(seed: int) -> Tensor:
    return _msc.random_bits(_msc.array(Tensor, seed, uint64._code), ())


def _seeded_starts(seed: int) -> Tensor:
    return _msc.random_bits(_start(seed), _SEEDED_STREAMS)


default_generator = Generator(time_ns())
# For functions that are given an int as their seed. A table, unlike a dict, serves seeds known only at run time.
_seeded_counters = _seeded_starts(0)
initial_seed = default_generator.initial_seed
get_rng_state, set_rng_state = default_generator.get_state, default_generator.set_state


def bits(shape: Ints, seed: Any = None) -> Tensor:
    """Fresh uint64 values from the stream of `seed`: a Generator, an int, or None for the default one."""
    if seed is None or isinstance(seed, Generator):
        counter = (seed or default_generator)._counter
        _msc.assign(counter, counter + 1)
        return _msc.random_bits(counter, shape)
    stream = seed % _SEEDED_STREAMS
    _msc.assign(_seeded_counters, _msc.add_at(_seeded_counters, stream, 1))
    return _msc.random_bits(_seeded_counters[stream] + _start(seed), shape)


def generator_of(seed: int, seed2: int = 0) -> Generator:
    """A new stream, which is the same whenever the seeds are."""
    generator = Generator(seed)
    generator.set_state(_msc.random_bits(generator._counter, ()) + _start(seed2))
    return generator


def unit(source: Tensor, dtype: Type) -> Tensor:
    """Maps random bits to the odd multiples of a power of two in (0, 1), which `dtype` holds exactly."""
    digits = 53 if dtype is float64 else 24 if dtype is float32 else 8 if dtype._name == "bfloat16" else 11
    return _msc.cast((source >> (64 - digits)) | 1, dtype._code) * 0.5**digits


def uniform(shape: Ints, dtype: Type = float32, seed: Any = None) -> Tensor:
    return unit(bits(shape, seed), dtype)


def normal(shape: Ints, dtype: Type = float32, seed: Any = None) -> Tensor:
    wide = float64 if dtype is float64 else float32
    return _msc.cast(_msc.erfinv(2 * uniform(shape, wide, seed) - 1) * 2**0.5, dtype._code)
