"""The sources of random bits, and the hashing of seeds."""

from typing import Any

import _random
import numpy as np

_WORD = 0xFFFFFFFF


def _words_of(seed: Any) -> list[int]:
    """32-bit words, lowest first."""
    if np.ndim(seed) > 0 if isinstance(seed, np.ndarray) else isinstance(seed, (list, tuple, range)):
        return [word for item in seed for word in _words_of(item)]
    if not isinstance(seed, (int, np.integer)):
        raise TypeError(f"SeedSequence expects int or sequence of ints for entropy not {seed}")
    number = int(seed)
    if number < 0:
        raise ValueError("expected non-negative integer")
    return [(number >> shift) & _WORD for shift in range(0, max(number.bit_length(), 1), 32)]


def _number_of(words: Any) -> int:
    return sum([word << (32 * i) for i, word in enumerate(words.tolist())])


class _Hasher:
    def __init__(self, start: int, factor: int) -> None:
        self._key = start
        self._factor = factor

    def __call__(self, word: int) -> int:
        word ^= self._key
        self._key = self._key * self._factor & _WORD
        word = word * self._key & _WORD
        return word ^ word >> 16


class SeedSequence:
    def __init__(self, entropy: Any = None, *, spawn_key: Any = (), pool_size: int = 4) -> None:
        self.entropy = _number_of(_random.entropy()) if entropy is None else entropy
        self.spawn_key = tuple(spawn_key)
        self.pool_size = pool_size
        self.n_children_spawned = 0

        words = _words_of(self.entropy)
        words += [0] * (pool_size - len(words)) + _words_of(self.spawn_key)
        hashed = _Hasher(0x43B0D7E5, 0x931E8875)
        self.pool = [hashed(word) for word in words[:pool_size]]
        for source in range(len(words)):
            for target in range(pool_size):
                if source != target:
                    word = hashed(self.pool[source] if source < pool_size else words[source])
                    mixed = (0xCA01F9DD * self.pool[target] - 0x4973F715 * word) & _WORD
                    self.pool[target] = mixed ^ mixed >> 16

    def generate_state(self, n_words: int, dtype: Any = "uint32") -> Any:
        hashed = _Hasher(0x8B51F9DD, 0x58F38DED)
        count = n_words * np.dtype(dtype).itemsize // 4
        return np.array([hashed(self.pool[i % self.pool_size]) for i in range(count)], "uint32").view(dtype)

    def spawn(self, n_children: int) -> list["SeedSequence"]:
        first = self.n_children_spawned
        self.n_children_spawned += n_children
        return [
            SeedSequence(self.entropy, spawn_key=(*self.spawn_key, i), pool_size=self.pool_size)
            for i in range(first, first + n_children)
        ]


class BitGenerator:
    _stream: Any
    state: Any

    def __init__(self, seed: Any = None) -> None:
        self.seed_seq = seed if isinstance(seed, SeedSequence) else SeedSequence(seed)

    def spawn(self, n_children: int) -> list[Any]:
        return [type(self)(child) for child in self.seed_seq.spawn(n_children)]

    def __deepcopy__(self, memo: Any) -> Any:
        twin = type(self)(self.seed_seq)
        _random.set_state(twin._stream, *_random.get_state(self._stream))
        return twin


class MT19937(BitGenerator):
    def __init__(self, seed: Any = None) -> None:
        super().__init__(seed)
        self._stream = _random.mt19937(np.array(0))
        words = self.seed_seq.generate_state(625)
        words[0], words[-1] = 0x80000000, 623
        _random.set_state(self._stream, words, None)

    @property
    def state(self) -> Any:
        words = _random.get_state(self._stream)[0]
        return {"bit_generator": "MT19937", "state": {"key": words[:-1], "pos": int(words[-1])}}

    @state.setter
    def state(self, value: Any) -> None:
        _random.set_state(self._stream, np.append(value["state"]["key"], value["state"]["pos"]), None)


class PCG64(BitGenerator):
    def __init__(self, seed: Any = None) -> None:
        super().__init__(seed)
        self._stream = _random.pcg64(self.seed_seq.generate_state(8))

    @property
    def state(self) -> Any:
        words = _random.get_state(self._stream)[0]
        core = {"state": _number_of(words[:4]), "inc": _number_of(words[4:8])}
        return {"bit_generator": "PCG64", "state": core, "has_uint32": int(words[8]), "uinteger": int(words[9])}

    @state.setter
    def state(self, value: Any) -> None:
        core = [(_words_of(value["state"][name]) + [0] * 3)[:4] for name in ("state", "inc")]
        _random.set_state(self._stream, np.append(core, [value["has_uint32"], value["uinteger"]]), None)
