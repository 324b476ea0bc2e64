"""Overlapping windows. They are copies, since no array here has strides of its own."""

from typing import Any

import _msc
import numpy as np
from numpy._shaping import as_tuple, axis_of


def sliding_window_view(x: Any, window_shape: Any, axis: Any = None) -> Any:
    x, sizes = np.asarray(x), as_tuple(window_shape)
    axes = list(range(x.ndim)) if axis is None else [axis_of(each, x.ndim) for each in as_tuple(axis)]
    if len(sizes) != len(axes):
        raise ValueError(f"{len(sizes)} window sizes do not fit {len(axes)} axes")
    for along, size in zip(axes, sizes):
        if size > x.shape[along]:
            raise ValueError("window shape cannot be larger than input array shape")
        x = np.moveaxis(_msc.unfold(x, along, size, 1, 1), along, -1)
    return x
