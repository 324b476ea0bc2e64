"""SeedSequence, which hashes a seed into the words that start a generator. The seed may be known only at run time."""

from typing import Any

import _msc
import numpy as np
from _seed_words import WORD, entropy_words, words_of


def _words_in(seed: Any) -> list[int]:
    if np.ndim(seed) > 0 if isinstance(seed, np.ndarray) else isinstance(seed, (list, tuple, range)):
        words = []
        for item in seed:
            words += _words_in(item)
        return words
    return words_of(_natural(seed))


def _natural(seed: Any) -> int:
    if not isinstance(seed, (int, np.integer)):
        raise TypeError(f"SeedSequence expects int or sequence of ints for entropy not {seed}")
    _msc.require(seed >= 0, "ValueError", "expected non-negative integer")
    return int(seed)


def _entropy_in(seed: Any) -> list[int]:
    """The pool is padded with zeros, so one run-time integer may always count as two words."""
    if isinstance(seed, np.uint64):
        return [int(seed & np.uint64(WORD)), int(seed >> np.uint64(32))]
    if isinstance(seed, (int, np.integer)) and not _msc.is_known(seed):
        return [_natural(seed) & WORD, int(seed) >> 32]
    return _words_in(seed)


def _times(a: int, b: int) -> int:
    """Modulo 2**32. With `b` taken as signed, the product fits the 64 bits of a compiled int."""
    return a * (b - (b >> 31 << 32)) & WORD


class _Hasher:
    def __init__(self, start: int, factor: int) -> None:
        self._key = start
        self._factor = factor

    def __call__(self, word: int) -> int:
        word ^= self._key
        self._key = _times(self._key, self._factor)
        word = _times(word, self._key)
        return word ^ word >> 16


def _mixed(kept: int, added: int) -> int:
    word = (_times(kept, 0xCA01F9DD) - _times(added, 0x4973F715)) & WORD
    return word ^ word >> 16


class SeedSequence:
    def __init__(
        self, entropy: Any = None, *, spawn_key: Any = (), pool_size: int = 4, n_children_spawned: int = 0
    ) -> None:
        if pool_size < 4:
            raise ValueError("The size of the entropy pool should be at least 4")
        if entropy is None:
            entropy = entropy_words()
            if _msc.is_known(entropy[0]):  # An int of 128 bits cannot be a run-time value.
                entropy = sum([word << 32 * i for i, word in enumerate(entropy)])
        self.entropy = entropy
        self.spawn_key = tuple(spawn_key)
        self.pool_size = pool_size
        self.n_children_spawned = n_children_spawned

        words = _entropy_in(entropy)
        hashed = _Hasher(0x43B0D7E5, 0x931E8875)
        pool = [hashed(words[i] if i < len(words) else 0) for i in range(pool_size)]
        for source in range(pool_size):
            pool = [word if i == source else _mixed(word, hashed(pool[source])) for i, word in enumerate(pool)]
        for rest in words[pool_size:], _words_in(self.spawn_key):
            for extra in rest:
                pool = [_mixed(word, hashed(extra)) for word in pool]
        self.pool = pool

    def __repr__(self) -> str:
        key = f"    spawn_key={self.spawn_key},\n" if self.spawn_key else ""
        return f"SeedSequence(\n    entropy={self.entropy},\n{key})"

    def generate_state(self, n_words: int, dtype: Any = "uint32") -> Any:
        if np.dtype(dtype) not in ("uint32", "uint64"):
            raise ValueError("only support uint32 or uint64")
        if np.dtype(dtype) == "uint32":
            return np.array(self._generate(n_words), "uint32")
        halves = np.array(self._generate(2 * n_words), "uint64")
        return halves[::2] | halves[1::2] << np.uint64(32)

    def _generate(self, count: int) -> list[int]:
        hashed = _Hasher(0x8B51F9DD, 0x58F38DED)
        return [hashed(self.pool[i % self.pool_size]) for i in range(count)]

    def spawn(self, n_children: int) -> list["SeedSequence"]:
        first = self.n_children_spawned
        self.n_children_spawned += n_children
        return [
            SeedSequence(self.entropy, spawn_key=(*self.spawn_key, first + i), pool_size=self.pool_size)
            for i in range(n_children)
        ]
