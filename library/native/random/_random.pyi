"""NumPy's generators and distributions, and initial weights."""

from typing import Any

from _msc import Array

def random_weights(
    key: Array, shape: tuple[int, ...], dtype: int, is_normal: bool, low: float, high: float, scale: float, shift: float
) -> Any:
    """A Tensor of `x * scale + shift`, for `x` uniform or standard normal in low..high. It is drawn on first use."""

class State(Array):
    """The uint64 words of a generator. middle/tensor/random/stream.h lays them out."""

    def copy(self) -> State: ...

# A state, the name of its generator, and whether to draw by RandomState's methods instead of Generator's.
_Stream = tuple[State, str, bool]

def state(generator: str) -> State:
    """One that has yet to be seeded."""

def entropy_source() -> _Stream:
    """A stream that the operating system has seeded. Only in host code."""

def draw(stream: _Stream, distribution: str, size: Any, /, *parameters: Any) -> Any:
    """Advances the state, and gives an ndarray of that size, or of the parameters' shape. It compiles.

    With no size and scalar parameters it gives a Python number. middle/tensor/random has the tables of distributions.
    Counts have a derivative of 0 by their parameters, and a derivative of other values is an error.
    """
