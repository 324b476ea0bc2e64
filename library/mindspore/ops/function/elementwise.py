"""Elementwise functions: MindSpore's names for those of `_array`, and those that only it has."""

from collections.abc import Sequence
from typing import Any

import _msc
from _array import elementwise, special
from _array.dtypes import BFLOAT16, FLOAT16, FLOAT64
from _array.elementwise import fmod
from _array.precision import in_float32, on_floats, rounded, widened
from _msc import select
from mindspore._arguments import one_of
from mindspore._typing import Operand
from mindspore.common.dtype import Complex, Float, Type, pytype_to_dtype
from mindspore.common.tensor import Tensor, as_tensor


def cast(input: Any, dtype: Type) -> Tensor:
    return _msc.array(Tensor, input, pytype_to_dtype(dtype)._code)


def to_float(x: Operand) -> Tensor:
    return elementwise.inexact(as_tensor(x))


def to_bool(x: Operand) -> Tensor:
    return elementwise.truth(as_tensor(x))


def positive(input: Tensor) -> Tensor:
    return +input


def square(input: Tensor) -> Tensor:
    return input * input


def reciprocal(input: Tensor) -> Tensor:
    return 1 / input


def rsqrt(input: Tensor) -> Tensor:
    return rounded(1 / _msc.sqrt(widened(input)), _msc.float_type(input))


def exp2(input: Tensor) -> Tensor:
    return _msc.exp2(to_float(input))


def frac(x: Tensor) -> Tensor:
    return x - _msc.trunc(x)


def sinc(input: Tensor) -> Tensor:
    return elementwise.sinc(input)


@in_float32
def logit(input: Tensor, eps: float | None = None) -> Tensor:
    if eps is not None and eps >= 0:
        input = clamp(input, eps, 1 - eps)
    return special.logit(input)


def digamma(input: Tensor) -> Tensor:
    return _msc.polygamma(input, 0)


def polygamma(n: Any, input: Tensor) -> Tensor:
    return _msc.polygamma(input, int(n))


def mvlgamma(input: Tensor, p: int) -> Tensor:
    return special.mvlgamma(input, p)


def subtract(input: Operand, other: Operand, *, alpha: float = 1) -> Tensor:
    return _msc.sub(input, other if alpha == 1 else other * alpha)


def div(input: Operand, other: Operand, *, rounding_mode: str | None = None) -> Tensor:
    if rounding_mode is None:
        return _msc.div(input, other)
    floors = one_of(rounding_mode, ("floor", "trunc"), "rounding_mode") == "floor"
    return _msc.floor_div(input, other) if floors else truncate_div(input, other)


def truncate_div(x: Operand, y: Operand) -> Tensor:
    if _msc.result_type(x, y) >= FLOAT16:
        return _msc.trunc(_msc.div(x, y))
    return _msc.floor_div(x - fmod(x, y), y)


def logaddexp(input: Operand, other: Operand) -> Tensor:
    return elementwise.logaddexp(input, other)


def logaddexp2(input: Tensor, other: Tensor) -> Tensor:
    return elementwise.logaddexp2(input, other)


_xlogy = on_floats(special.xlogy)


def xlogy(input: Operand, other: Operand) -> Tensor:
    return _xlogy(input, other)


def xdivy(x: Operand, y: Operand) -> Tensor:
    return _msc.div(x, select((x == 0) & ((y == 0) | (y != y)), 1, y))


def ldexp(x: Tensor, other: Tensor) -> Tensor:
    return elementwise.ldexp(x, other, _msc.float_type(x, other))


@in_float32
def lerp(input: Tensor, end: Tensor, weight: Operand) -> Tensor:
    return input + weight * (end - input)


@in_float32
def addcmul(input: Tensor, tensor1: Tensor, tensor2: Tensor, value: Operand = 1) -> Tensor:
    return input + value * tensor1 * tensor2


@in_float32
def addcdiv(input: Tensor, tensor1: Tensor, tensor2: Tensor, value: Operand = 1) -> Tensor:
    return input + value * (tensor1 / tensor2)


def addn(x: Sequence[Tensor]) -> Tensor:
    if not isinstance(x[0], Tensor):
        raise TypeError(f"addn adds Tensors, not {type(x[0]).__name__}")
    total, code = widened(x[0].copy()), x[0]._code
    for term in x[1:]:
        total, code = total + widened(term), code if term._code == code else _msc.result_type(total, term)
    return rounded(total, code)


def copysign(x: Tensor, other: Operand) -> Tensor:
    x = to_float(x)
    return _msc.copysign(x, cast(other, x.dtype))


def isclose(input: Tensor, other: Tensor, rtol: float = 1e-05, atol: float = 1e-08, equal_nan: bool = False) -> Tensor:
    return elementwise.isclose(input, as_tensor(other), rtol, atol, equal_nan)


@in_float32
def approximate_equal(x: Tensor, y: Tensor, tolerance: float = 1e-05) -> Tensor:
    return _msc.abs(x - y) < tolerance


def nan_to_num(
    input: Tensor, nan: float | None = None, posinf: float | None = None, neginf: float | None = None
) -> Tensor:
    return elementwise.nan_to_num(input, nan or 0, posinf, neginf)


def logical_not(input: Operand) -> Tensor:
    return _msc.not_(to_bool(input))


def logical_and(input: Operand, other: Operand) -> Tensor:
    return to_bool(input) & to_bool(other)


def logical_or(input: Operand, other: Operand) -> Tensor:
    return to_bool(input) | to_bool(other)


def logical_xor(input: Operand, other: Operand) -> Tensor:
    return to_bool(input) ^ to_bool(other)


def masked_fill(input_x: Tensor, mask: Tensor, value: Operand) -> Tensor:
    return select(mask, _msc.array(Tensor, value, input_x._code), input_x)


def clamp(input: Tensor, min: Operand | None = None, max: Operand | None = None) -> Tensor:
    """At a bound, the whole gradient goes to the input."""
    if min is None and max is None:
        raise ValueError("clamp needs at least one of 'min' and 'max'")
    if min is not None:
        input = select(input < min, min, input)
    return input if max is None else select(input > max, max, input)


def clip_by_value(x: Any, clip_value_min: Operand | None = None, clip_value_max: Operand | None = None) -> Any:
    if isinstance(x, (tuple, list)):
        return type(x)([clip_by_value(item, clip_value_min, clip_value_max) for item in x])
    if clip_value_min is None and clip_value_max is None:
        raise ValueError("clip_by_value needs at least one of 'clip_value_min' and 'clip_value_max'")
    return rounded(elementwise.clip(x, clip_value_min, clip_value_max), x._code)


def is_floating_point(input: Tensor) -> bool:
    return isinstance(input.dtype, Float)


def is_complex(input: Tensor) -> bool:
    return isinstance(input.dtype, Complex)


def type_as(input: Tensor, other: Tensor) -> Tensor:
    return _msc.cast(input, other._code)


def eps(x: Tensor) -> Tensor:
    return _msc.full(Tensor, x.shape, 2.0 ** -{FLOAT16: 10, BFLOAT16: 7, FLOAT64: 52}.get(x._code, 23), x._code)


def div_no_nan(x: Operand, y: Operand) -> Tensor:
    return select(y == 0, 0, x / select(y == 0, 1, y))


def real_div(x: Operand, y: Operand) -> Tensor:
    """Keeps the dtype of integers, and truncates them."""
    return _msc.div(x, y) if _msc.result_type(x, y) >= FLOAT16 else truncate_div(x, y)


def is_nonzero(input: Tensor) -> bool:
    return bool(input)


def population_count(input_x: Tensor) -> Tensor:
    elementwise.require_integers("population_count", input_x)
    return addn([(input_x >> bit) & 1 for bit in range(8 * input_x.itemsize)]).byte()


def conj(input: Tensor) -> Tensor:
    return elementwise.conj(+input)


def polar(abs: Tensor, angle: Tensor) -> Tensor:
    return _msc.complex(abs * _msc.cos(angle), abs * _msc.sin(angle))


def isreal(input: Tensor) -> Tensor:
    return _msc.imag(input) == 0


def view_as_real(input: Tensor) -> Tensor:
    """A copy, with the two parts on a new last axis."""
    return _msc.concat([_msc.real(input)[..., None], _msc.imag(input)[..., None]], -1)
