"""RandomState, whose stream is that of numpy.random's own functions."""

import math
from typing import Any

import _msc
import _random
import numpy as np
from numpy.random._bit_generators import BitGenerator
from numpy.random._distributions import Distributions


class RandomState(Distributions):
    _is_legacy = True

    def __init__(self, seed: Any = None) -> None:
        if isinstance(seed, BitGenerator):
            self._stream = seed._stream
        else:
            self._stream = _random.mt19937(np.array(0))
            self.seed(seed)

    def seed(self, seed: Any = None) -> None:
        key = _random.entropy() if seed is None else np.asarray(seed)
        if key.dtype.kind == "f":
            raise TypeError(f"Cannot cast scalar from {key.dtype!r} to dtype('int64') according to the rule 'safe'")
        if np.any((key < 0) | (key > 0xFFFFFFFF)):
            raise ValueError("Seed must be between 0 and 2**32 - 1")
        key = key.reshape(()) if isinstance(seed, np.ndarray) and key.size == 1 else key
        _random.set_state(self._stream, *_random.get_state(_random.mt19937(key)))

    def get_state(self) -> tuple[Any, ...]:
        words, spare = _random.get_state(self._stream)
        return "MT19937", words[:-1], int(words[-1]), int(spare is not None), spare or 0.0

    def set_state(self, state: Any) -> None:
        _random.set_state(self._stream, np.append(state[1], state[2]), state[4] if state[3:] and state[3] else None)

    def __deepcopy__(self, memo: Any) -> "RandomState":
        twin = RandomState(0)
        twin.set_state(self.get_state())
        return twin

    def random_sample(self, size: Any = None) -> Any:
        return self._draw("uniform", size)

    random = random_sample

    def rand(self, *shape: int) -> Any:
        return self._draw("uniform", shape or None)

    def standard_normal(self, size: Any = None) -> Any:
        return self._draw("normal", size)

    def randn(self, *shape: int) -> Any:
        return self._draw("normal", shape or None)

    def randint(self, low: Any, high: Any = None, size: Any = None, dtype: Any = int) -> Any:
        result = self._integers(low, high, size, dtype)
        return _msc.item(result) if isinstance(result, np.generic) and dtype in (int, bool) else result

    def random_integers(self, low: Any, high: Any = None, size: Any = None) -> Any:
        return self.randint(1, low + 1, size) if high is None else self.randint(low, high + 1, size)

    def _unweighted(self, population: int, shape: tuple[int, ...], _shuffle: bool, /) -> Any:
        return self.permutation(population)[: math.prod(shape)].reshape(shape)
