"""Random numbers. A seed gives the same numbers as it does in NumPy."""

from typing import Any

from numpy.random._bit_generators import MT19937, PCG64, PCG64DXSM, SFC64, BitGenerator, Philox
from numpy.random._generator import Generator, default_rng
from numpy.random._legacy import RandomState
from numpy.random._seeds import SeedSequence

_state = RandomState()


def __getattr__(name: str) -> Any:
    """The module's functions are the methods of one RandomState."""
    method = "random_sample" if name in ("ranf", "sample") else name
    if name.startswith("_") or not hasattr(_state, method):
        raise AttributeError(f"module 'numpy.random' has no attribute {name!r}")
    return getattr(_state, method)
