"""Generator, which default_rng makes."""

import copy
from typing import Any

import numpy as np
from _array.axes import as_tuple
from _random import draw
from numpy._ndarray import store_out
from numpy.random._bit_generators import PCG64, BitGenerator
from numpy.random._distributions import Distributions
from numpy.random._parameters import not_negative, require
from numpy.random._selection import Selection


class Generator(Distributions, Selection):
    _is_legacy = False

    def __init__(self, bit_generator: BitGenerator) -> None:
        self.bit_generator = bit_generator
        self._stream = bit_generator._stream()

    def __repr__(self) -> str:
        return f"Generator({type(self.bit_generator).__name__})"

    def __copy__(self) -> "Generator":
        return Generator(copy.copy(self.bit_generator))

    def __deepcopy__(self, memo: Any) -> "Generator":
        return self.__copy__()

    def spawn(self, n_children: int) -> list["Generator"]:
        return [Generator(child) for child in self.bit_generator.spawn(n_children)]

    def _standard(self, name: str, size: Any, dtype: Any, out: Any, *parameters: Any) -> Any:
        dtype = np.dtype(dtype)
        if dtype not in ("float32", "float64"):
            raise TypeError(f"Unsupported dtype {dtype!r}")
        name += "32" if dtype == "float32" else ""
        if out is None:
            return draw(self._stream, name, size, *parameters)
        if out.dtype != dtype:
            raise TypeError(f"Supplied output array has the wrong type. Expected {dtype}, got {out.dtype}")
        require(size is None or as_tuple(size) == out.shape, "size must match out.shape when used together")
        return store_out(draw(self._stream, name, out.shape, *parameters), out)

    def random(self, size: Any = None, dtype: Any = None, out: Any = None) -> Any:
        if dtype is None and out is None:
            return draw(self._stream, "uniform", size)
        return self._standard("uniform", size, dtype, out)

    def standard_normal(self, size: Any = None, dtype: Any = None, out: Any = None) -> Any:
        if dtype is None and out is None:
            return draw(self._stream, "normal", size)
        return self._standard("normal", size, dtype, out)

    def standard_exponential(self, size: Any = None, dtype: Any = None, method: str = "zig", out: Any = None) -> Any:
        return self._standard("exponential" if method == "zig" else "inverted_exponential", size, dtype, out)

    def standard_gamma(self, shape: Any, size: Any = None, dtype: Any = None, out: Any = None) -> Any:
        return self._standard("gamma", size, dtype, out, not_negative(shape, "shape"))

    integers = Selection._integers

    def multivariate_normal(
        self,
        mean: Any,
        cov: Any,
        size: Any = None,
        check_valid: str = "warn",
        tol: float = 1e-8,
        *,
        method: str = "svd",
    ) -> Any:
        return self._correlated(mean, cov, size, check_valid, tol, method)

    def permuted(self, x: Any, *, axis: int | None = None, out: Any = None) -> Any:
        if axis is None:
            return store_out(self._shuffled(np.ravel(x)).reshape(np.shape(x)), out)
        rows = np.moveaxis(np.asarray(x), axis, -1)
        shuffled = np.take_along_axis(rows, draw(self._stream, "permutation", rows.shape), -1)
        return store_out(np.moveaxis(shuffled, -1, axis).copy(), out)

    def _distinct(self, population: int, shape: tuple[int, ...], shuffle: bool, /) -> Any:
        return draw(self._stream, "distinct" if shuffle else "distinct_unshuffled", shape, population)


def default_rng(seed: Any = None) -> Generator:
    if isinstance(seed, Generator):
        return seed
    return Generator(seed if isinstance(seed, BitGenerator) else PCG64(seed))
