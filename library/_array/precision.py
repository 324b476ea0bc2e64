"""Half-precision composites compute in float32 and round once, so that no sum, square or count overflows inside."""

from collections.abc import Callable
from functools import update_wrapper
from typing import Any

import _msc
from _array.dtypes import BFLOAT16, FLOAT16, FLOAT32
from _msc import Array


def widened(x: Any) -> Any:
    """A float16 or bfloat16 array as float32. Anything else passes through."""
    return _msc.cast(x, FLOAT32) if isinstance(x, Array) and FLOAT16 <= x._code <= BFLOAT16 else x


def rounded(result: Array, code: int) -> Any:
    """The array in this dtype."""
    return result if result._code == code else _msc.cast(result, code)


def _narrowed(result: Any, code: int) -> Any:
    if isinstance(result, tuple):
        return tuple([_narrowed(item, code) for item in result])
    return rounded(result, code) if isinstance(result, Array) and result._code == FLOAT32 else result


def in_float32(formula: Callable[..., Any]) -> Any:
    """Widens the half arrays among the arguments, and rounds the float32 results unless an argument was wider."""

    def compute(*args: Any, **named: Any) -> Any:
        half = _msc.half_type((*args, *named.values()) if named else args)
        if half is None:
            return formula(*args, **named)
        return _narrowed(formula(*[widened(x) for x in args], **{k: widened(x) for k, x in named.items()}), half)

    return update_wrapper(compute, formula)


def on_floats(formula: Callable[..., Any]) -> Any:
    """Makes an elementwise formula promote its operands as `atan2` does, and compute half precision in float32."""

    def compute(*operands: Any) -> Any:
        cls, code = _msc.result_class(*operands), _msc.float_type(*operands)
        return rounded(formula(*[_msc.array(cls, x, max(code, FLOAT32)) for x in operands]), code)

    return update_wrapper(compute, formula)
