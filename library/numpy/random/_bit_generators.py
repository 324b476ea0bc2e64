"""The sources of random bits. middle/tensor/random/stream.h lays out the words of their states."""

import copy
from typing import Any, Self

import _msc
import _random
import numpy as np
from _seed_words import WORD
from numpy.random._seeds import SeedSequence

_CORE = 4  # The words before a generator's own: what is left over of a 64-bit draw, and of a pair of normal numbers.


def set_words(state: _random.State, words: Any) -> None:
    words = np.array(words, "uint64")
    if words.shape != state.shape:
        raise ValueError("the state has the wrong length")
    _msc.assign(state, words)


def _split(number: Any, count: int, width: int, name: str) -> list[int]:
    """An int, or an array of 64-bit words, as words of that width, lowest first."""
    if np.ndim(number) > 0:
        number = sum([int(word) << 64 * i for i, word in enumerate(number)])
    if not 0 <= int(number) < 1 << count * width:
        raise ValueError(f"{name} must be positive and less than 2**{count * width}.")
    return [int(number) >> width * i & (1 << width) - 1 for i in range(count)]


class BitGenerator:
    _name: str
    _seed_words: int

    def __init__(self, seed: Any = None) -> None:
        self.seed_seq = seed if isinstance(seed, SeedSequence) else SeedSequence(seed)
        self._state = _random.state(self._name)
        self._start(self.seed_seq._generate(self._seed_words))

    def _start(self, words: list[int]) -> None:
        _random.draw(self._stream(), "seed", None, words)

    def _stream(self, is_legacy: bool = False) -> tuple[_random.State, str, bool]:
        return self._state, self._name, is_legacy

    def spawn(self, n_children: int) -> list[Self]:
        return [type(self)(child) for child in self.seed_seq.spawn(n_children)]

    def random_raw(self, size: Any = None, output: bool = True) -> Any:
        words = _random.draw(self._stream(), "word" if self._name == "MT19937" else "wide_word", size or ())
        if output:
            return int(words) if size is None else words.astype("uint64")
        return None

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin.seed_seq, twin._state = copy.copy(self.seed_seq), self._state.copy()
        return twin

    def __deepcopy__(self, memo: Any) -> Self:
        return self.__copy__()

    def _describe(self, core: list[int]) -> dict[str, Any]:
        raise NotImplementedError

    def _core_in(self, description: Any) -> list[int]:
        raise NotImplementedError

    @property
    def state(self) -> dict[str, Any]:
        words = _msc.tolist(self._state)
        half = {} if self._name == "MT19937" else {"has_uint32": words[0], "uinteger": words[1]}
        return {"bit_generator": self._name, **self._describe(words[_CORE:]), **half}

    @state.setter
    def state(self, value: dict[str, Any]) -> None:
        if not isinstance(value, dict):
            raise TypeError("state must be a dict")
        if value.get("bit_generator") != self._name:
            raise ValueError(f"state must be for a {self._name} RNG")
        set_words(self._state, [value.get("has_uint32", 0), value.get("uinteger", 0), 0, 0, *self._core_in(value)])


class MT19937(BitGenerator):
    _name = "MT19937"
    _seed_words = 624

    def _start(self, words: list[int]) -> None:
        set_words(self._state, np.concatenate([[0] * _CORE + [0x80000000], np.array(words)[1:], [623]]))

    def _describe(self, core: list[int]) -> dict[str, Any]:
        return {"state": {"key": np.array(core[:-1], "uint32"), "pos": core[-1]}}

    def _core_in(self, description: Any) -> list[int]:
        return [*(np.asarray(description["state"]["key"], int) & WORD).tolist(), description["state"]["pos"]]


class _Congruential(BitGenerator):
    _seed_words = 8
    _multiplier: int

    def _describe(self, core: list[int]) -> dict[str, Any]:
        return {"state": {"state": core[1] << 64 | core[0], "inc": core[3] << 64 | core[2]}}

    def _core_in(self, description: Any) -> list[int]:
        return [word for name in ("state", "inc") for word in _split(description["state"][name], 2, 64, name)]

    def advance(self, delta: int) -> Self:
        """By squaring the affine map of one step."""
        core, modulus = self.state["state"], 1 << 128
        state, factor, addend = core["state"], self._multiplier, core["inc"]
        for bit in range(128):
            if int(delta) >> bit & 1:
                state = (state * factor + addend) % modulus
            factor, addend = factor * factor % modulus, (factor + 1) * addend % modulus
        self.state = {"bit_generator": self._name, "state": {**core, "state": state}}
        return self

    def jumped(self, jumps: int = 1) -> Self:
        return copy.copy(self).advance(0x9E3779B97F4A7C15F39CC0605CEDC835 * jumps)


class PCG64(_Congruential):
    _name = "PCG64"
    _multiplier = 2549297995355413924 << 64 | 4865540595714422341


class PCG64DXSM(_Congruential):
    _name = "PCG64DXSM"
    _multiplier = 0xDA942042E4DD58B5


class Philox(BitGenerator):
    _name = "Philox"
    _seed_words = 4

    def __init__(self, seed: Any = None, counter: Any = None, key: Any = None) -> None:
        if seed is not None and key is not None:
            raise ValueError("seed and key cannot be both used")
        super().__init__(seed)
        if counter is not None or key is not None:
            words = self.seed_seq._generate(4) if key is None else _split(key, 4, 32, "key")
            self._start(words + _split(0 if counter is None else counter, 8, 32, "counter"))

    def _describe(self, core: list[int]) -> dict[str, Any]:
        counter, key, buffer = [np.array(part, "uint64") for part in (core[:4], core[4:6], core[6:10])]
        return {"state": {"counter": counter, "key": key}, "buffer": buffer, "buffer_pos": core[10]}

    def _core_in(self, description: Any) -> list[int]:
        parts = description["state"]["counter"], description["state"]["key"], description["buffer"]
        return [*[int(word) for part in parts for word in part], description["buffer_pos"]]

    def advance(self, delta: int) -> Self:
        core = self.state["state"]
        counter = sum([int(word) << 64 * i for i, word in enumerate(core["counter"])]) + int(delta)
        self._start(_split(core["key"], 4, 32, "key") + _split(counter % (1 << 256), 8, 32, "counter"))
        return self

    def jumped(self, jumps: int = 1) -> Self:
        return copy.copy(self).advance(jumps << 128)


class SFC64(BitGenerator):
    _name = "SFC64"
    _seed_words = 6

    def _describe(self, core: list[int]) -> dict[str, Any]:
        return {"state": {"state": np.array(core, "uint64")}}

    def _core_in(self, description: Any) -> list[int]:
        return [int(word) for word in description["state"]["state"]]
