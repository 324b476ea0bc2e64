"""Names for annotations."""

from typing import Any

from numpy import ndarray

ArrayLike = Any
DTypeLike = Any
NDArray = ndarray
