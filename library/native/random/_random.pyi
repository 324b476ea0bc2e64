"""NumPy's streams and distributions, and initial weights. All of it computes on the host."""

from typing import Any

from _msc import Array

def random_weights(
    key: Array, shape: tuple[int, ...], dtype: int, is_normal: bool, low: float, high: float, scale: float, shift: float
) -> Any:
    """A Tensor of `x * scale + shift`, for `x` uniform or standard normal in low..high. It is drawn on first use."""

# Streams of random bits. `legacy` selects RandomState's methods instead of Generator's. A parameter of `count` draws
# has one element or `count`.

class Stream: ...

def mt19937(seed: Array) -> Stream: ...
def pcg64(eight_words: Array) -> Stream: ...
def get_state(stream: Stream) -> tuple[Any, float | None]:
    """uint32 words, and the normal number that is left over."""

def set_state(stream: Stream, words: Array, spare_normal: float | None) -> None: ...
def entropy() -> Any:
    """Four uint32 words from the operating system."""

def draw(stream: Stream, legacy: bool, distribution: str, count: int, first: Array, second: Array) -> Any:
    """A float64 vector. The distributions are listed in library/native/random/random.cpp."""

def integers(stream: Stream, legacy: bool, count: int, most: Array, width: int) -> Any:
    """A uint64 vector of values in 0..most, drawn as for a dtype of `width` bits."""

def permutation(stream: Stream, count: int) -> Any: ...
