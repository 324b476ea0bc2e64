"""The reductions that both Tensor's class and `ops` have. This module's `sum` hides Python's."""

from typing import Any

import _msc
from _array import reductions
from _array.dtypes import BOOL, FLOAT16, INT64
from _msc import Array
from mindspore._typing import Axes
from mindspore.common.dtype import Type, pytype_to_dtype


def _accumulated(x: Array, dtype: Any) -> Any:
    if dtype is not None:
        return _msc.cast(x, pytype_to_dtype(dtype)._code)
    return _msc.cast(x, INT64) if x._code < FLOAT16 else x


def all_if_empty(axis: Axes) -> Axes:
    """No axes mean all of them."""
    return None if (type(axis) is tuple or type(axis) is list) and not axis else axis


def sum(input: Array, dim: Axes = None, keepdim: bool = False, *, dtype: Type | None = None) -> Any:
    return _msc.sum(_accumulated(input, dtype), dim, keepdim)


def prod(input: Array, axis: Axes = None, keep_dims: bool = False, dtype: Type | None = None) -> Any:
    return _msc.prod(_accumulated(input, dtype), axis, keep_dims)


def mean(x: Array, axis: Axes = None, keep_dims: bool = False) -> Any:
    if x._code == BOOL:
        raise TypeError("the mean of a Bool tensor is not defined: cast it to a float first")
    return reductions.mean(x, None if axis is None else all_if_empty(axis), keep_dims)
