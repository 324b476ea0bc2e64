"""Views with strides of one's own choosing."""

from typing import Any

import _msc
import numpy as np
from _array.axes import as_tuple, axis_of
from numpy._memory import broadcast_arrays, broadcast_to  # noqa: F401
from numpy._order import like_subclass


def as_strided(x: Any, shape: Any = None, strides: Any = None, subok: bool = False, writeable: bool = True) -> Any:
    """Unlike NumPy's, it raises ValueError for a view that would reach outside the memory of `x`'s base."""
    a = np.asarray(x)
    shape = a.shape if shape is None else as_tuple(shape)
    if strides is None and _msc.is_contiguous(a):
        strides = [a.itemsize * int(np.prod(shape[axis + 1 :])) for axis in range(len(shape))]
    view = _msc.strided_view(a, shape, a.strides if strides is None else strides, not writeable)
    return like_subclass(view, x) if subok else view


def sliding_window_view(
    x: Any, window_shape: Any, axis: Any = None, *, subok: bool = False, writeable: bool = False
) -> Any:
    a, sizes = np.asarray(x), as_tuple(window_shape)
    axes = list(range(a.ndim)) if axis is None else [axis_of(each, a.ndim) for each in as_tuple(axis)]
    if len(sizes) != len(axes):
        raise ValueError(f"{len(sizes)} window sizes do not fit {len(axes)} axes")
    shape, strides = list(a.shape), a.strides
    for along, size in zip(axes, sizes):
        if size > shape[along]:
            raise ValueError("window shape cannot be larger than input array shape")
        shape[along] -= size - 1
    steps = [*strides, *[strides[along] for along in axes]]
    return as_strided(x, [*shape, *sizes], steps, subok, writeable)
