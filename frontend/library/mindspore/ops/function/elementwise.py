"""Elementwise functions that are composed from the native ones."""

import math
from collections.abc import Sequence
from typing import Any

import _msc
from _msc import select
from mindspore._arguments import one_of
from mindspore._typing import Operand
from mindspore.common.dtype import Complex, Float, Type, all_types, bool_, float16, float32, float64, pytype_to_dtype
from mindspore.common.tensor import Tensor, as_tensor
from mindspore.ops.function import reduction


def cast(input: Any, dtype: Type) -> Tensor:
    return _msc.array(Tensor, input, pytype_to_dtype(dtype)._code)


def to_float(x: Operand) -> Tensor:
    x = as_tensor(x)
    return x if isinstance(x.dtype, (Float, Complex)) else _msc.cast(x, float32._code)


def to_bool(x: Operand) -> Tensor:
    x = as_tensor(x)
    return x if x.dtype is bool_ else x != 0


def largest_finite(dtype: Type) -> float:
    return 65504.0 if dtype is float16 else 1.7976931348623157e308 if dtype is float64 else 3.4028234663852886e38


def positive(input: Tensor) -> Tensor:
    return +input


def square(input: Tensor) -> Tensor:
    return input * input


def reciprocal(input: Tensor) -> Tensor:
    return 1 / input


def rsqrt(input: Tensor) -> Tensor:
    return 1 / _msc.sqrt(input)


def exp2(input: Tensor) -> Tensor:
    return 2.0**input


def log2(input: Tensor) -> Tensor:
    return _msc.log(input) / math.log(2)


def log10(input: Tensor) -> Tensor:
    return _msc.log(input) / math.log(10)


def frac(x: Tensor) -> Tensor:
    return x - _msc.trunc(x)


def round(input: Tensor, *, decimals: int = 0) -> Tensor:
    if decimals == 0:
        return _msc.round(input)
    return _msc.cast(_msc.round(input * 10.0**decimals) / 10.0**decimals, input._code)


def deg2rad(x: Tensor) -> Tensor:
    return x * (math.pi / 180)


def rad2deg(x: Tensor) -> Tensor:
    return x * (180 / math.pi)


def sinc(input: Tensor) -> Tensor:
    angle = input * math.pi
    # The series keeps the derivatives at zero, where the quotient has none.
    near = _msc.abs(angle) < 0.1
    small, large = select(near, angle * angle, 0), select(near, 1, angle)
    series = 1 - small / 6 * (1 - small / 20 * (1 - small / 42 * (1 - small / 72)))
    return select(near, series, _msc.sin(large) / large)


def logit(input: Tensor, eps: float | None = None) -> Tensor:
    if eps is not None and eps >= 0:
        input = clamp(input, eps, 1 - eps)
    return _msc.log(input / (1 - input))


def digamma(input: Tensor) -> Tensor:
    return _msc.polygamma(input, 0)


def polygamma(n: Any, input: Tensor) -> Tensor:
    return _msc.polygamma(input, int(n))


def mvlgamma(input: Tensor, p: int) -> Tensor:
    return addn([_msc.lgamma(input - k / 2) for k in range(p)]) + p * (p - 1) / 4 * math.log(math.pi)


def subtract(input: Operand, other: Operand, *, alpha: float = 1) -> Tensor:
    return _msc.sub(input, other if alpha == 1 else other * alpha)


def div(input: Operand, other: Operand, *, rounding_mode: str | None = None) -> Tensor:
    if rounding_mode is None:
        return _msc.div(input, other)
    floors = one_of(rounding_mode, ("floor", "trunc"), "rounding_mode") == "floor"
    return _msc.floor_div(input, other) if floors else truncate_div(input, other)


def truncate_div(x: Operand, y: Operand) -> Tensor:
    if isinstance(all_types[_msc.result_type(x, y)], Float):
        return _msc.trunc(_msc.div(x, y))
    return _msc.floor_div(x - fmod(x, y), y)


def _magnitude(x: Any) -> Any:
    return abs(x)


def fmod(input: Operand, other: Operand) -> Tensor:
    """The remainder with the sign of the dividend."""
    size = _msc.mod(_magnitude(input), _magnitude(other))
    return select(input < 0, -size, size)


def float_power(input: Operand, exponent: Operand) -> Tensor:
    return cast(input, float64) ** cast(exponent, float64)


def hypot(input: Tensor, other: Tensor) -> Tensor:
    scale = _msc.stop_gradient(_msc.max(_msc.abs(input), _msc.abs(other)))
    scale = select((scale > 0) & isfinite(scale), scale, 1)
    return safe_sqrt(square(input / scale) + square(other / scale)) * scale


def safe_sqrt(x: Tensor) -> Tensor:
    """The root of a sum of squares, whose gradient at zero is zero."""
    return select(x == 0, 0, _msc.sqrt(select(x == 0, 1, x)))


def logaddexp(input: Operand, other: Operand) -> Tensor:
    shift = _msc.stop_gradient(_msc.max(input, other))
    shift = select(isfinite(shift), shift, 0)
    return _msc.log(_msc.exp(input - shift) + _msc.exp(other - shift)) + shift


def logaddexp2(input: Tensor, other: Tensor) -> Tensor:
    return logaddexp(input * math.log(2), other * math.log(2)) / math.log(2)


def xlogy(input: Operand, other: Operand) -> Tensor:
    return _msc.mul0(input, _msc.log(to_float(other)))


def xdivy(x: Operand, y: Operand) -> Tensor:
    return _msc.div(x, select((x == 0) & (y == 0), 1, y))


def ldexp(x: Tensor, other: Tensor) -> Tensor:
    return x * 2.0**other


def lerp(input: Tensor, end: Tensor, weight: Operand) -> Tensor:
    return input + weight * (end - input)


def addcmul(input: Tensor, tensor1: Tensor, tensor2: Tensor, value: Operand = 1) -> Tensor:
    return input + value * tensor1 * tensor2


def addcdiv(input: Tensor, tensor1: Tensor, tensor2: Tensor, value: Operand = 1) -> Tensor:
    return input + value * tensor1 / tensor2


def addn(x: Sequence[Tensor]) -> Tensor:
    if not isinstance(x[0], Tensor):
        raise TypeError(f"addn adds Tensors, not {type(x[0]).__name__}")
    total = x[0].copy()
    for term in x[1:]:
        total = total + term
    return total


def signbit(input: Tensor) -> Tensor:
    return (input < 0) | (1 / input < 0)


def copysign(x: Tensor, other: Operand) -> Tensor:
    size = _msc.abs(to_float(x))
    return select(signbit(as_tensor(other)), -size, size)


def heaviside(input: Tensor, values: Tensor) -> Tensor:
    return select(input == 0, values, _msc.cast(input > 0, input._code))


def fmax(input: Tensor, other: Tensor) -> Tensor:
    return select(isnan(other) | (input >= other), input, other)


def fmin(input: Tensor, other: Tensor) -> Tensor:
    return select(isnan(other) | (input <= other), input, other)


def gcd(input: Tensor, other: Tensor) -> Tensor:
    a, b = _msc.abs(input + other * 0), _msc.abs(other + input * 0)
    while reduction.any(b != 0):
        a, b = select(b == 0, a, b), a % select(b == 0, 1, b)
    return a


def lcm(input: Tensor, other: Tensor) -> Tensor:
    return _msc.abs(input // _msc.max(gcd(input, other), 1) * other)


def isnan(input: Tensor) -> Tensor:
    return _msc.ne(input, input)


def isinf(input: Tensor) -> Tensor:
    return _msc.abs(input) == math.inf


def isfinite(input: Tensor) -> Tensor:
    return _msc.abs(input) < math.inf


def isposinf(input: Tensor) -> Tensor:
    return input == math.inf


def isneginf(input: Tensor) -> Tensor:
    return input == -math.inf


def isclose(input: Tensor, other: Tensor, rtol: float = 1e-05, atol: float = 1e-08, equal_nan: bool = False) -> Tensor:
    close = (input == other) | (isfinite(other) & (_msc.abs(input - other) <= atol + rtol * _msc.abs(other)))
    return close | (isnan(input) & isnan(other)) if equal_nan else close


def approximate_equal(x: Tensor, y: Tensor, tolerance: float = 1e-05) -> Tensor:
    return _msc.abs(x - y) < tolerance


def nan_to_num(
    input: Tensor, nan: float | None = None, posinf: float | None = None, neginf: float | None = None
) -> Tensor:
    if not isinstance(input.dtype, Float):
        return input.copy()
    limit = largest_finite(input.dtype)
    x = select(isposinf(input), limit if posinf is None else posinf, input)
    x = select(isneginf(input), -limit if neginf is None else neginf, x)
    return select(isnan(input), nan or 0, x)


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
    clipped = x if clip_value_min is None else _msc.max(x, clip_value_min)
    return _msc.cast(clipped if clip_value_max is None else _msc.min(clipped, clip_value_max), x._code)


def is_floating_point(input: Tensor) -> bool:
    return isinstance(input.dtype, Float)


def is_complex(input: Tensor) -> bool:
    return isinstance(input.dtype, Complex)


def type_as(input: Tensor, other: Tensor) -> Tensor:
    return _msc.cast(input, other._code)


def eps(x: Tensor) -> Tensor:
    return _msc.full(Tensor, x.shape, 2.0 ** -(10 if x.dtype is float16 else 52 if x.dtype is float64 else 23), x._code)


def div_no_nan(x: Operand, y: Operand) -> Tensor:
    return select(y == 0, 0, x / select(y == 0, 1, y))


def real_div(x: Operand, y: Operand) -> Tensor:
    """Keeps the dtype of integers, and truncates them."""
    return _msc.div(x, y) if isinstance(all_types[_msc.result_type(x, y)], Float) else truncate_div(x, y)


def is_nonzero(input: Tensor) -> bool:
    return bool(input)


def population_count(input_x: Tensor) -> Tensor:
    return addn([(input_x >> bit) & 1 for bit in range(8 * input_x.itemsize)]).byte()
