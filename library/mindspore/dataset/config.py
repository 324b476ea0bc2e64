"""The seed of shuffles and random transforms, whose stream is separate from NumPy's."""

from typing import Any

from _unused import hints
from mindspore.common.seed import (  # noqa: F401
    data_generator as generator,
    data_seed as get_seed,
    set_data_seed as set_seed,  # noqa: F401
)


def get_num_parallel_workers() -> int:
    return 1


def _tuning(value: Any) -> None:
    """msc reads rows when they are needed, with no workers or queues to tune."""
    hints(value)


set_num_parallel_workers = set_prefetch_size = set_enable_shared_mem = set_enable_autotune = _tuning
