"""The seed of shuffles and random transforms, whose stream is separate from NumPy's."""

import random
from typing import Any

import numpy.random
from _unused import hints
from mindspore.common import seed as global_seed

_seed: int | None = None
_stream: tuple[int | None, Any] = (None, None)


def set_seed(seed: int) -> None:
    """As in MindSpore, it also seeds NumPy and `random`, from which the program's own transforms draw."""
    global _seed, _stream
    _seed, _stream = seed, (None, None)
    random.seed(seed)
    numpy.random.seed(seed % 2**32)


def get_seed() -> int | None:
    return global_seed.get_seed() if _seed is None else _seed


def generator() -> Any:
    """Starts again when the seed changes."""
    global _stream
    if _stream[1] is None or _stream[0] != get_seed():
        _stream = (get_seed(), numpy.random.default_rng(get_seed()))
    return _stream[1]


def get_num_parallel_workers() -> int:
    return 1


def _tuning(value: Any) -> None:
    """msc reads rows when they are needed, with no workers or queues to tune."""
    hints(value)


set_num_parallel_workers = set_prefetch_size = set_enable_shared_mem = set_enable_autotune = _tuning
