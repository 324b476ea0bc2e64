"""Seeds as 32-bit words, for `random` and `numpy.random`."""

import _random

WORD = 0xFFFFFFFF
_entropy = _random.entropy_source()


def words_of(number: int) -> list[int]:
    """Lowest first."""
    words = [number & WORD]
    while number := number >> 32:
        words.append(number & WORD)
    return words


def entropy_words() -> list[int]:
    """128 bits that no other call or process gets."""
    return [_random.draw(_entropy, "word", None) for _ in range(4)]
