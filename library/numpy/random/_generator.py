"""Generator, which default_rng makes."""

import math
from typing import Any

import numpy as np
from numpy._ndarray import store_out
from numpy.random._bit_generators import PCG64, BitGenerator
from numpy.random._distributions import Distributions


class Generator(Distributions):
    _is_legacy = False

    def __init__(self, bit_generator: BitGenerator) -> None:
        self.bit_generator = bit_generator
        self._stream = bit_generator._stream

    def __repr__(self) -> str:
        return f"Generator({type(self.bit_generator).__name__})"

    def __deepcopy__(self, memo: Any) -> "Generator":
        return Generator(self.bit_generator.__deepcopy__(memo))

    def spawn(self, n_children: int) -> list["Generator"]:
        return [Generator(child) for child in self.bit_generator.spawn(n_children)]

    def _floats(self, name: str, size: Any, dtype: Any, out: Any) -> Any:
        if dtype is not None and np.dtype(dtype) not in ("float32", "float64"):
            raise TypeError(f"Unsupported dtype {np.dtype(dtype)!r}")
        is_single = dtype is not None and np.dtype(dtype) == "float32"
        result = self._draw(name + "32" if is_single else name, size if out is None else out.shape)
        return store_out(result.astype("float32") if is_single and np.ndim(result) > 0 else result, out)

    def random(self, size: Any = None, dtype: Any = None, out: Any = None) -> Any:
        return self._floats("uniform", size, dtype, out)

    def standard_normal(self, size: Any = None, dtype: Any = None, out: Any = None) -> Any:
        return self._floats("normal", size, dtype, out)

    integers = Distributions._integers

    def permuted(self, x: Any, *, axis: int | None = None, out: Any = None) -> Any:
        if axis is None:
            return store_out(self._shuffled(np.ravel(x)).reshape(np.shape(x)), out)
        return store_out(np.apply_along_axis(self._shuffled, axis, x), out)

    def _shuffle_tail(self, items: list[int], first: int) -> None:
        places = np.arange(len(items) - 1, first - 1, -1)
        for i, j in zip(places.tolist(), self.integers(places, endpoint=True).tolist()):
            items[i], items[j] = items[j], items[i]

    def _unweighted(self, population: int, shape: tuple[int, ...], shuffle: bool, /) -> Any:
        count = math.prod(shape)
        if population > 10000 and count > population // (50 if shuffle else 20):
            items = list(range(population))
            self._shuffle_tail(items, max(population - count, 1))
            return np.array(items[population - count :], int).reshape(shape)
        # Floyd's method.
        limits = np.arange(population - count, population)
        taken: dict[int, None] = {}
        for limit, drawn in zip(limits.tolist(), self.integers(limits, endpoint=True).tolist()):
            taken[limit if drawn in taken else drawn] = None
        items = list(taken)
        if shuffle:
            self._shuffle_tail(items, 1)
        return np.array(items, int).reshape(shape)


def default_rng(seed: Any = None) -> Generator:
    if isinstance(seed, Generator):
        return seed
    return Generator(seed if isinstance(seed, BitGenerator) else PCG64(seed))
