"""`mutable`, which makes the numbers in a value run-time inputs of a graph instead of constants."""

from typing import Any

import _msc
from mindspore.common._trees import mapped
from mindspore.common.tensor import Tensor


class MutableTuple(tuple):  # type: ignore[type-arg]
    __ms_mutable__ = True


class MutableList(list):  # type: ignore[type-arg]
    __ms_mutable__ = True


class MutableDict(dict):  # type: ignore[type-arg]
    __ms_mutable__ = True


def mutable(input_data: Any, dynamic_len: bool = False) -> Any:
    if not isinstance(dynamic_len, bool):
        raise TypeError(f"'dynamic_len' must be a bool, not {type(dynamic_len).__name__}")
    if dynamic_len and not isinstance(input_data, (tuple, list)):
        raise TypeError(f"'dynamic_len' needs a tuple or a list, not {type(input_data).__name__}")
    value = mapped(_unknown, input_data)
    # The marked types tell `grad` which containers from the host are inputs.
    if _msc.staging() or isinstance(value, _msc.Mutable):
        return value
    if isinstance(value, Tensor):
        value = Tensor(value) if type(value) is Tensor else value
    else:
        marked = MutableTuple if isinstance(value, tuple) else MutableList if isinstance(value, list) else MutableDict
        value = marked(value)
    value.__ms_origin_object__ = input_data
    return value


def _unknown(value: Any) -> Any:
    if isinstance(value, (Tensor, _msc.Mutable)):
        return Tensor(value) if getattr(value, "const_arg", False) else value
    if isinstance(value, _msc.Array) and value.ndim == 0 and _msc.staging():
        return _msc.mutable(_msc.item(value))
    if isinstance(value, (int, float)):
        return _msc.mutable(value)
    raise TypeError(f"mutable takes numbers, Tensors, and tuples, lists and dicts of them, not {type(value).__name__}")
