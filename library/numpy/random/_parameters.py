"""The parameters of distributions. None of this reads a value, so it compiles, and a check fails when the draw runs."""

from typing import Any

import _msc
import numpy as np


def real(x: Any) -> Any:
    """A Python number, on which host code is quickest, or else a float64 array of rank 1 or more."""
    if type(x) is float or type(x) is int:
        return x
    x = np.asarray(x, float)
    return x if x.ndim else _msc.item(x)


def whole(x: Any) -> Any:
    """The same, as a Python int or an int64 array."""
    return x if type(x) is int else int(x) if np.ndim(x) == 0 else np.asarray(x, int)


def require(holds: Any, complaint: str, exception: str = "ValueError") -> None:
    _msc.require(holds if type(holds) is bool else holds.all(), exception, complaint)


def not_negative(x: Any, name: str) -> Any:
    """A NaN passes this and `positive`, and gives NaNs."""
    x = real(x)
    require((x < 0) ^ True, f"{name} < 0")
    return x


def positive(x: Any, name: str) -> Any:
    x = real(x)
    require((x <= 0) ^ True, f"{name} <= 0")
    return x


def size_for(size: Any, first: Any, second: Any = 0.0) -> Any:
    """Of draws that are combined with these results of `real`. None for a Python number."""
    if not isinstance(first, np.ndarray) and not isinstance(second, np.ndarray):
        return size
    shape = np.broadcast_shapes(np.shape(first), np.shape(second))
    return shape if size is None else np.broadcast_to(np.broadcast_to(0, shape), size).shape


def sized(result: Any, size: Any) -> Any:
    """Arithmetic makes a NumPy scalar of one draw, which is a Python number, or an array if its size is ()."""
    if not isinstance(result, np.generic):
        return result
    return _msc.item(result) if size is None else np.asarray(result)
