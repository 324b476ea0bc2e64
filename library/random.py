"""Random numbers. A seed that is an int gives the stream that it gives in CPython 3.11."""

import math
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import _msc
import _random
from _host import index as _index
from _random import draw as _draw
from _seed_words import entropy_words, words_of

_STATE_WORDS = 625
_MOST_BELOW = 2**63 - 1


class Random:
    _stream: tuple[_random.State, str, bool]
    gauss_next: float | None

    def __new__(cls, *_arguments: Any, **_keywords: Any) -> "Random":
        """A subclass may seed it without calling `__init__`."""
        self = super().__new__(cls)
        self._stream = _random.state("MT19937"), "MT19937", True
        return self

    def __init__(self, x: Any = None) -> None:
        self.seed(x)

    def seed(self, a: Any = None) -> None:
        if a is not None and not isinstance(a, (int, float)):
            raise TypeError(f"msc supports None, int and float as seeds, not {type(a).__name__}")
        key = entropy_words() if a is None else words_of(abs(a) if isinstance(a, int) else hash(a) % 2**64)
        _draw(self._stream, "seed", None, key)
        self.gauss_next = None

    def getstate(self) -> tuple[Any, ...]:
        return 3, tuple(_msc.tolist(self._stream[0])[-_STATE_WORDS:]), self.gauss_next

    def setstate(self, state: tuple[Any, ...]) -> None:
        if len(state[1]) != _STATE_WORDS:
            raise ValueError("state vector is the wrong size")
        words = self._stream[0]
        _msc.assign(words, _msc.array(_random.State, [0] * (len(words) - _STATE_WORDS) + list(state[1]), words._code))
        self.gauss_next = state[2]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (), self.getstate()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.setstate(state)

    def __init_subclass__(cls) -> None:
        if "getrandbits" in vars(cls):
            cls._below = cls._below_by_bits  # type: ignore[method-assign]
        elif "random" in vars(cls):
            cls._below = cls._below_by_fractions  # type: ignore[method-assign]

    def _below_by_fractions(self, limit: int) -> int:
        while (steps := int(self.random() * 2**53)) >= 2**53 - 2**53 % limit > 0:
            pass
        return steps % limit

    def random(self) -> float:
        return _draw(self._stream, "uniform", None)

    def getrandbits(self, k: int) -> int:
        if k < 0:
            raise ValueError("number of bits must be non-negative")
        if 0 < k <= 32:
            return _draw(self._stream, "word", None) >> 32 - k
        number = 0
        for shift in range(0, k, 32):
            number |= _draw(self._stream, "word", None) >> max(shift + 32 - k, 0) << shift
        return number

    def randbytes(self, n: int) -> bytes:
        return self.getrandbits(8 * n).to_bytes(n, "little")

    def _below(self, limit: int) -> int:
        return _draw(self._stream, "below", None, limit) if limit <= _MOST_BELOW else self._below_by_bits(limit)

    def _below_by_bits(self, limit: int) -> int:
        while (number := self.getrandbits(limit.bit_length())) >= limit:
            pass
        return number

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        start, stop = (0, _index(start)) if stop is None else (_index(start), _index(stop))
        if step == 0:
            raise ValueError("zero step for randrange()")
        count = -((start - stop) // step)
        if count <= 0:
            raise ValueError(f"empty range for randrange({start}, {stop}, {step})")
        return start + step * self._below(count)

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)

    def choice(self, seq: Sequence[Any]) -> Any:
        if not len(seq):
            raise IndexError("Cannot choose from an empty sequence")
        return seq[self._below(len(seq))]

    def choices(self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1) -> list[Any]:
        count = len(population)
        if weights is None and cum_weights is None:
            return [population[int(self.random() * count)] for _ in range(k)]
        if weights is not None and cum_weights is not None:
            raise TypeError("Cannot specify both weights and cumulative weights")
        edges = list(accumulate(weights)) if cum_weights is None else cum_weights
        if len(edges) != count:
            raise ValueError("The number of weights does not match the population")
        if not 0 < edges[-1] < math.inf:
            raise ValueError("Total of weights must be finite and greater than zero")
        return [population[bisect(edges, self.random() * edges[-1], 0, count - 1)] for _ in range(k)]

    def shuffle(self, x: Any) -> None:
        for last in range(len(x) - 1, 0, -1):
            other = self._below(last + 1)
            x[last], x[other] = x[other], x[last]

    def sample(self, population: Sequence[Any], k: int, *, counts: Any = None) -> list[Any]:
        if not isinstance(population, Sequence):
            raise TypeError("Population must be a sequence.  For dicts or sets, use sorted(d).")
        if counts is not None:
            edges = list(accumulate(counts))
            return [population[bisect(edges, place)] for place in self.sample(range(edges[-1]), k)]
        size = len(population)
        if not 0 <= k <= size:
            raise ValueError("Sample larger than population or is negative")
        # The stream depends on which of two methods is used, so this threshold is CPython's.
        if size > 21 + (4 ** math.ceil(math.log(3 * k, 4)) if k > 5 else 0):
            places: dict[int, None] = {}
            while len(places) < k:
                places[self._below(size)] = None
            return [population[place] for place in places]
        left, chosen = list(population), []
        for _ in range(k):
            place = self._below(len(left))
            chosen.append(left[place])
            left[place] = left[-1]
            left.pop()
        return chosen

    def uniform(self, a: float, b: float) -> float:
        return a + (b - a) * self.random()

    def triangular(self, low: float = 0.0, high: float = 1.0, mode: float | None = None) -> float:
        draw = self.random()
        peak = 0.5 if mode is None or low == high else (mode - low) / (high - low)
        if draw > peak:
            return high + (low - high) * math.sqrt((1.0 - draw) * (1.0 - peak))
        return low + (high - low) * math.sqrt(draw * peak)

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """By Box and Muller, who give two at a time."""
        normal, self.gauss_next = self.gauss_next, None
        if normal is None:
            angle = self.random() * math.tau
            radius = math.sqrt(-2.0 * math.log(1.0 - self.random()))
            normal, self.gauss_next = math.cos(angle) * radius, math.sin(angle) * radius
        return mu + normal * sigma

    def normalvariate(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """By Kinderman and Monahan's ratio of uniforms."""
        while True:
            above, below = self.random() - 0.5, 1.0 - self.random()
            normal = 4 * math.exp(-0.5) / math.sqrt(2.0) * above / below
            if normal * normal / 4.0 <= -math.log(below):
                return mu + normal * sigma

    def lognormvariate(self, mu: float, sigma: float) -> float:
        return math.exp(self.normalvariate(mu, sigma))

    def expovariate(self, lambd: float) -> float:
        return -math.log(1.0 - self.random()) / lambd

    def paretovariate(self, alpha: float) -> float:
        return (1.0 - self.random()) ** (-1.0 / alpha)

    def weibullvariate(self, alpha: float, beta: float) -> float:
        return alpha * self.expovariate(1.0) ** (1.0 / beta)


_shared = Random()
seed, getstate, setstate, random = _shared.seed, _shared.getstate, _shared.setstate, _shared.random
getrandbits, randbytes, randrange, randint = _shared.getrandbits, _shared.randbytes, _shared.randrange, _shared.randint
choice, choices, shuffle, sample = _shared.choice, _shared.choices, _shared.shuffle, _shared.sample
uniform, triangular, gauss, normalvariate = _shared.uniform, _shared.triangular, _shared.gauss, _shared.normalvariate
lognormvariate, expovariate = _shared.lognormvariate, _shared.expovariate
paretovariate, weibullvariate = _shared.paretovariate, _shared.weibullvariate
