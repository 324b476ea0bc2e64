"""Random sparse matrices, with the entries that SciPy draws from the same seed."""

from typing import Any

import numpy as np
from numpy import random as generators
from scipy.sparse._base import checked_shape
from scipy.sparse._formats import stored
from scipy.sparse._terms import Entries


def _generator(rng: Any, random_state: Any) -> Any:
    if rng is not None and random_state is not None:
        raise TypeError("give one of 'rng' and 'random_state'")
    if rng is not None:
        return rng if hasattr(rng, "choice") else generators.default_rng(rng)
    if random_state is None:
        return generators
    return random_state if hasattr(random_state, "choice") else generators.RandomState(random_state)


def _random(shape: Any, density: float, dtype: Any, generator: Any, sampler: Any) -> Entries:
    height, width = checked_shape(shape)
    if not 0 <= density <= 1:
        raise ValueError("density expected to be 0 <= density <= 1")
    if sampler is None and np.dtype(dtype or float).kind != "f":
        raise NotImplementedError("a random sparse matrix that is not of real floats needs a function for its data")
    count = round(density * height * width)
    places = np.asarray(generator.choice(height * width, size=count, replace=False), np.int64)
    values = generator.uniform(size=count) if sampler is None else sampler(count)
    return Entries(np.asarray(values, dtype or float), places % height, places // height, (height, width))


def random(
    m: int, n: int, density: float = 0.01, format: str = "coo", dtype: Any = None, rng: Any = None,
    data_rvs: Any = None, *, random_state: Any = None,
) -> Any:  # fmt: skip
    return stored(_random((m, n), density, dtype, _generator(rng, random_state), data_rvs), format or "coo", False)


def rand(
    m: int, n: int, density: float = 0.01, format: str = "coo", dtype: Any = None, rng: Any = None, *,
    random_state: Any = None,
) -> Any:  # fmt: skip
    return random(m, n, density, format, dtype, rng, random_state=random_state)


def random_array(
    shape: Any, *, density: float = 0.01, format: str = "coo", dtype: Any = None, rng: Any = None,
    data_sampler: Any = None, random_state: Any = None,
) -> Any:  # fmt: skip
    sampler = data_sampler and (lambda count: data_sampler(size=count))
    return stored(_random(shape, density, dtype, _generator(rng, random_state), sampler), format or "coo", True)
