"""Uniform integers, choices and shuffles, which RandomState and Generator share."""

import math
from typing import Any

import _msc
import numpy as np
from _array.axes import along, as_tuple, axis_of, product
from _random import State, draw
from numpy.random._parameters import require, whole

_UINT64 = np.dtype("uint64")._code


class Selection:
    _stream: tuple[State, str, bool]

    def _integers(self, low: Any, high: Any = None, size: Any = None, dtype: Any = int, endpoint: bool = False) -> Any:
        if high is None:
            low, high = 0, low
        dtype = np.dtype(dtype)
        if dtype.kind not in "biu":
            raise TypeError(f"Unsupported dtype {dtype!r} for integers")
        low, last = whole(low), whole(high) if endpoint else whole(high) - 1
        width = 1 if dtype.kind == "b" else 8 * dtype.itemsize
        lowest = -(1 << (width - 1)) if dtype.kind == "i" else 0
        is_empty = size is not None and product(as_tuple(size)) == 0
        require(is_empty | (low >= lowest), f"low is out of bounds for {dtype.name}")
        require(is_empty | (last <= lowest + (1 << width) - 1), f"high is out of bounds for {dtype.name}")
        require(is_empty | (low <= last), "low > high" if endpoint else "low >= high")
        least = _msc.cast(np.asarray(low), _UINT64)
        most = _msc.sub(_msc.cast(np.asarray(last), _UINT64), least)
        name = "integers" if width >= 32 else f"integers{width}"
        offsets = draw(self._stream, name, most.shape if size is None else size, most)
        result = _msc.cast(_msc.add(offsets, least), dtype._code)
        return result[()] if size is None else np.asarray(result)

    def _shuffled(self, x: Any, axis: int = 0) -> Any:
        x = np.asarray(x)
        if x.ndim == 0:
            raise IndexError("x must be an integer or at least 1-dimensional")
        axis = axis_of(axis, x.ndim)
        return x[along(axis, draw(self._stream, "permutation", x.shape[axis]))]

    def shuffle(self, x: Any, axis: int = 0) -> None:
        if isinstance(x, np.ndarray):
            x[...] = self._shuffled(x, axis)
        else:
            for i, item in enumerate([x[j] for j in draw(self._stream, "permutation", len(x)).tolist()]):
                x[i] = item

    def permutation(self, x: Any, axis: int = 0) -> Any:
        if isinstance(x, (int, np.integer)):
            return draw(self._stream, "permutation", max(int(x), 0))
        return self._shuffled(x, axis)

    def _distinct(self, population: int, shape: tuple[int, ...], shuffle: bool, /) -> Any:
        raise NotImplementedError

    def _positions(self, population: int, shape: tuple[int, ...], replace: bool, p: Any, shuffle: bool) -> Any:
        count = product(shape)
        require((population > 0) | (count == 0), "'a' cannot be empty unless no samples are taken")
        require(replace or count <= population, "Cannot take a larger sample than population when replace is False")
        if p is None:
            return self._integers(population, size=shape) if replace else self._distinct(population, shape, shuffle)
        given = np.asarray(p)
        weights = np.asarray(given, float)
        require(weights.ndim == 1 and len(weights) == population, "'a' and 'p' must have same size")
        require(weights >= 0, "probabilities are not non-negative")
        tolerance = math.sqrt(np.finfo(given.dtype).eps) if given.dtype in ("float16", "float32") else 2.0**-26
        require(abs(weights.sum() - 1) <= tolerance, "probabilities do not sum to 1")
        if not replace:
            require((weights > 0).sum() >= count, "Fewer non-zero entries in p than size")
        return draw(self._stream, "weighted" if replace else "weighted_distinct", shape, weights)

    def choice(
        self, a: Any, size: Any = None, replace: bool = True, p: Any = None, axis: int = 0, shuffle: bool = True
    ) -> Any:
        is_count = not isinstance(a, (list, tuple)) and np.ndim(a) == 0
        if is_count and np.asarray(a).dtype.kind not in "biu":
            raise ValueError("'a' must be a sequence or an integer")
        are_objects = isinstance(a, (list, tuple)) and any([isinstance(item, str) or callable(item) for item in a])
        population = int(a) if is_count else len(a) if are_objects else np.shape(a)[axis]
        positions = self._positions(population, () if size is None else as_tuple(size), replace, p, shuffle)
        if is_count:
            return int(positions) if size is None else positions
        if are_objects and size is None:
            return a[int(positions)]
        return np.asarray(a)[along(axis_of(axis, np.ndim(a)), positions)]

    def bytes(self, length: int) -> Any:
        return self._integers(0, 1 << 32, (length + 3) // 4, "uint32").tobytes()[:length]
