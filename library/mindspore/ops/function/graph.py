"""Writes, and the functions with which MindSpore programs spell out Python's own operations in a graph."""

from typing import Any

import _msc
from _unused import hints
from mindspore._typing import Function, Operand
from mindspore.common import dtype
from mindspore.common._dialect import graph_text
from mindspore.common._trees import mapped
from mindspore.common.tensor import Tensor
from msc._derivatives import stopped


def assign(variable: Tensor, value: Operand) -> Tensor:
    if not isinstance(variable, Tensor):
        raise TypeError(f"only a Parameter or a Tensor can be assigned to, not {type(variable).__name__}")
    new = _msc.array(Tensor, value, variable._code)
    if new.shape != variable.shape:
        if new.size != 1 or variable.size != 1:
            raise ValueError(f"cannot assign a value of shape {new.shape} to a variable of shape {variable.shape}")
        new = _msc.reshape(new, variable.shape)
    _msc.assign(variable, new)
    return variable


def assign_add(variable: Tensor, value: Operand) -> Tensor:
    return assign(variable, variable + value)


def assign_sub(variable: Tensor, value: Operand) -> Tensor:
    return assign(variable, variable - value)


def stop_gradient(value: Any) -> Any:
    if isinstance(value, Tensor):
        return _msc.stop_gradient(value)
    if isinstance(value, _msc.Array) and _msc.detach(value) is value:
        return value
    return mapped(stop_gradient, value) if isinstance(value, (tuple, list, dict)) else stopped(value)


def depend(value: Any, expr: Any) -> Any:
    """Effects already happen in the program's order."""
    hints(expr)
    return value


def identity(x: Any) -> Any:
    return _msc.cast(x, x._code) if isinstance(x, Tensor) else x


def print_(*input_x: Any) -> None:
    for value in input_x:
        print(value if _msc.in_graph() else graph_text(value))


def partial(function: Function, *bound: Any, **named: Any) -> Function:
    return lambda *args, **kwargs: function(*bound, *args, **named, **kwargs)


def switch(condition: Any, then: Any, otherwise: Any) -> Any:
    return then if condition else otherwise


def switch_layer(index: Any, layers: Any) -> Any:
    return layers[index]


def make_tuple(*items: Any) -> tuple[Any, ...]:
    return items


def make_list(*items: Any) -> list[Any]:
    return list(items)


def typeof(x: Any) -> Any:
    return dtype.float32 if isinstance(x, float) else dtype.get_py_obj_dtype(x)


def tuple_div(x: tuple[int, ...], y: tuple[int, ...]) -> tuple[int, ...]:
    return tuple([a // b for a, b in zip(x, y, strict=True)])


def setitem(container: Any, key: Any, value: Any) -> Any:
    """A copy with one item replaced."""
    copy = dict(container) if isinstance(container, dict) else list(container)
    copy[key] = value
    return tuple(copy) if isinstance(container, tuple) else copy


def isconstant(x: Any) -> bool:
    if isinstance(x, (tuple, list)):
        return _msc.is_constant(len(x)) and all([isconstant(item) for item in x])
    return _msc.is_constant(x)


def is_sequence_value_unknown(sequence: Any) -> bool:
    return not isconstant(sequence)


def is_sequence_shape_unknown(sequence: Any) -> bool:
    return not _msc.is_constant(len(sequence))


def scalar_cast(input_x: Any, input_y: Any) -> Any:
    return _msc.item(Tensor(input_x, input_y))


def make_dict(keys: Any, values: Any) -> dict[Any, Any]:
    return dict(zip(keys, values, strict=True))


def in_dict(key: Any, mapping: dict[Any, Any]) -> bool:
    return key in mapping


def not_in_dict(key: Any, mapping: dict[Any, Any]) -> bool:
    return key not in mapping


def tuple_reversed(items: tuple[Any, ...]) -> tuple[Any, ...]:
    return items[::-1]


def zip_operation(*sequences: Any) -> tuple[Any, ...]:
    return tuple(zip(*sequences))


def mixed_precision_cast(dst_dtype: Any, x: Any) -> Any:
    if isinstance(x, (tuple, list)):
        return tuple([mixed_precision_cast(dst_dtype, item) for item in x])
    return x.astype(dst_dtype) if isinstance(x, Tensor) and isinstance(x.dtype, dtype.Float) else x


def move_to(input: Tensor, to: str = "CPU", blocking: bool = True) -> Tensor:
    """Data goes to whichever device uses it."""
    hints(to, blocking)
    return identity(input)
