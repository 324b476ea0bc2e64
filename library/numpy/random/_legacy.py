"""RandomState, whose stream is that of numpy.random's own functions."""

from typing import Any

import _msc
import _random
import numpy as np
from _array.axes import product
from _random import draw
from _seed_words import WORD, entropy_words
from numpy.random._bit_generators import BitGenerator, set_words
from numpy.random._distributions import Distributions
from numpy.random._parameters import not_negative, require
from numpy.random._selection import Selection


class RandomState(Distributions, Selection):
    _is_legacy = True

    def __init__(self, seed: Any = None) -> None:
        if isinstance(seed, BitGenerator):
            self._stream = seed._stream(is_legacy=True)
        else:
            self._stream = _random.state("MT19937"), "MT19937", True
            self.seed(seed)

    def __repr__(self) -> str:
        return f"RandomState({self._stream[1]})"

    def _twister(self) -> _random.State:
        if self._stream[1] != "MT19937":
            raise TypeError("only a RandomState of an MT19937 can be seeded again, or give or take a legacy state")
        return self._stream[0]

    def seed(self, seed: Any = None) -> None:
        self._twister()
        key = np.asarray(entropy_words() if seed is None else seed)
        require(key.size > 0, "Seed must be non-empty")
        if key.dtype.kind not in "biu":
            raise TypeError(f"Cannot cast scalar from {key.dtype!r} to dtype('int64') according to the rule 'safe'")
        require((key >= 0) & (key <= WORD), "Seed must be between 0 and 2**32 - 1")
        if key.ndim == 0 or (isinstance(seed, np.ndarray) and key.size == 1):
            draw(self._stream, "seed_twister", None, key.reshape(()))
        else:
            require(key.ndim == 1, "Seed array must be 1-d")
            draw(self._stream, "seed", None, key)

    def get_state(self, legacy: bool = True) -> Any:
        words = _msc.array(np.ndarray, self._twister())
        key, position = words[4:-1].astype("uint32"), int(words[-1])
        has_spare, spare = int(words[2]), words[3:4].view(float).item()
        if legacy:
            return "MT19937", key, position, has_spare, spare
        core = {"key": key, "pos": position}
        return {"bit_generator": "MT19937", "state": core, "has_gauss": has_spare, "gauss": spare}

    def set_state(self, state: Any) -> None:
        if isinstance(state, dict):
            core = state["state"]
            state = state["bit_generator"], core["key"], core["pos"], state.get("has_gauss", 0), state.get("gauss", 0.0)
        require(state[0] == "MT19937", "set_state can only be used with legacy MT19937 state instances.")
        has_spare, spare = state[3:] or (0, 0.0)
        left_over = [0, 0, has_spare, np.array([spare], float).view("uint64").item()]
        set_words(self._twister(), [*left_over, *np.asarray(state[1], int).tolist(), state[2]])

    def __deepcopy__(self, memo: Any) -> "RandomState":
        return self.__copy__()

    def __copy__(self) -> "RandomState":
        twin = object.__new__(type(self))
        twin._stream = self._stream[0].copy(), self._stream[1], True
        return twin

    def random_sample(self, size: Any = None) -> Any:
        return draw(self._stream, "uniform", size)

    random = random_sample

    def rand(self, *shape: int) -> Any:
        return draw(self._stream, "uniform", shape or None)

    def standard_normal(self, size: Any = None) -> Any:
        return draw(self._stream, "normal", size)

    def randn(self, *shape: int) -> Any:
        return draw(self._stream, "normal", shape or None)

    def standard_exponential(self, size: Any = None) -> Any:
        return draw(self._stream, "exponential", size)

    def standard_gamma(self, shape: Any, size: Any = None) -> Any:
        return draw(self._stream, "gamma", size, not_negative(shape, "shape"))

    def multivariate_normal(
        self, mean: Any, cov: Any, size: Any = None, check_valid: str = "warn", tol: float = 1e-8
    ) -> Any:
        return self._correlated(mean, cov, size, check_valid, tol, "svd")

    def randint(self, low: Any, high: Any = None, size: Any = None, dtype: Any = int) -> Any:
        result = self._integers(low, high, size, dtype)
        return _msc.item(result) if isinstance(result, np.generic) and dtype in (int, bool) else result

    def random_integers(self, low: Any, high: Any = None, size: Any = None) -> Any:
        return self.randint(1, low + 1, size) if high is None else self.randint(low, high + 1, size)

    def _distinct(self, population: int, shape: tuple[int, ...], _shuffle: bool, /) -> Any:
        return self.permutation(population)[: product(shape)].reshape(shape)
