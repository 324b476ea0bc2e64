"""What the transformations share: how one is called from host code, and the checks of its arguments.

The functions that they make capture only functions, tensors and plain values, because the cache of compilations sees
through closures but tells other objects apart by identity.
"""

from typing import Any

import _msc
from mindspore import context
from mindspore._arguments import as_tuple
from mindspore._typing import Function
from mindspore.common import _calls, _dialect
from mindspore.common.tensor import Tensor


def run(body: Function, *args: Any) -> Any:
    return _msc.Compiled(body, _dialect.GRAPH if context.graph_mode else None)(*args)


def without_sens(args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
    if "sens" in kwargs:
        return args, {name: value for name, value in kwargs.items() if name != "sens"}
    return args[:-1], kwargs


def transformed(body: Function, fn: Any, takes_sens: bool = False) -> Function:
    """`body`, compiled when it is called. It takes over the inputs that were declared for `fn`."""

    def call(*args: Any, **kwargs: Any) -> Any:
        signature = getattr(fn, "_signature", None)
        if _msc.staging():
            return body(*args, **kwargs)
        axes = None if signature is None or len(args) != len(signature.declared) else signature.check(args)
        result = _msc.Compiled(body, _dialect.GRAPH if context.graph_mode else None, axes)(*args, **kwargs)
        if takes_sens:
            args, kwargs = without_sens(args, kwargs)
        if hasattr(fn, "_is_jit"):
            _calls.last = (fn, args, kwargs)
        else:
            _calls.last_differentiated = (fn, args, kwargs)
        if _msc.holds_dict(result) and context.graph_mode:
            return _dialect.with_syntax_level(result, None)
        return result

    return call


def split_aux(out: Any) -> tuple[Any, tuple[Any, ...]]:
    if not isinstance(out, (tuple, list)) or len(out) < 2:
        raise ValueError("with has_aux=True, the function must return more than one output")
    return out[0], tuple(out[1:])


def weights_of(weights: Any) -> Any:
    """None, one Parameter, or a tuple of them."""
    if weights is None or isinstance(weights, Tensor):
        return weights
    if not isinstance(weights, (tuple, list)) or not all([isinstance(weight, Tensor) for weight in weights]):
        raise TypeError("'weights' must be a Parameter, or a tuple or list of Parameters")
    return tuple(weights)


def positions_of(grad_position: Any) -> tuple[int, ...]:
    positions = () if grad_position is None else as_tuple(grad_position)
    for position in positions:
        if type(position) is not int:
            raise TypeError(f"'grad_position' must be an int or a tuple of ints, but got {grad_position!r}")
        if position < 0 or positions.count(position) > 1:
            raise ValueError(f"'grad_position' must hold distinct positions from 0, but got {grad_position!r}")
    return positions


def checked_tensors(values: Any, name: str) -> tuple[Tensor, ...]:
    for value in as_tuple(values):
        if not isinstance(value, Tensor):
            raise TypeError(f"'{name}' must be a Tensor or a tuple of Tensors, but holds {type(value).__name__}")
    return as_tuple(values)


def bare(items: tuple[Any, ...]) -> Any:
    return items[0] if len(items) == 1 else items
