"""Elementwise functions that are composed of primitives.

Each branch of a `select` here is an identity on a neighbourhood of the points that it serves, so derivatives of every
order hold at ties and zeros too.
"""

import math
from collections.abc import Callable
from typing import Any

import _msc
from _array.dtypes import BFLOAT16, BOOL, COMPLEX64, COMPLEX128, FLOAT16, FLOAT32, FLOAT64, INT32
from _array.precision import on_floats, rounded, widened
from _msc import Array, imag, real, select

_LARGEST = {FLOAT16: 65504.0, BFLOAT16: 3.3895313892515355e38, FLOAT32: 3.4028234663852886e38}


def largest_finite(code: int) -> float:
    return _LARGEST.get(code, 1.7976931348623157e308)


def promoted(*operands: Any) -> list[Any]:
    """Arrays of the family and the dtype in which the operands meet."""
    cls, code = _msc.result_class(*operands), _msc.result_type(*operands)
    return [_msc.array(cls, x, code) for x in operands]


def inexact(x: Array) -> Any:
    """Integers become the floats that their family prescribes."""
    return x if x._code >= FLOAT16 else _msc.cast(x, _msc.float_type(x))


def require_integers(function: str, *operands: Any) -> None:
    if _msc.result_type(*operands) >= FLOAT16:
        raise TypeError(f"{function}() is defined only for integers")


def truth(x: Array) -> Any:
    return x if x._code == BOOL else _msc.ne(x, 0)


def conj(x: Array) -> Any:
    """A real array passes through."""
    return _msc.complex(real(x), -imag(x)) if x._code >= COMPLEX64 else x


def angle(input: Array) -> Any:
    return _msc.atan2(imag(input), real(input))


def isnan(input: Any) -> Any:
    return _msc.ne(input, input)


def isinf(input: Array) -> Any:
    return isinf(real(input)) | isinf(imag(input)) if input._code >= COMPLEX64 else _msc.abs(input) == math.inf


def isfinite(input: Array) -> Any:
    return isfinite(real(input)) & isfinite(imag(input)) if input._code >= COMPLEX64 else _msc.abs(input) < math.inf


def isposinf(input: Any) -> Any:
    return input == math.inf


def isneginf(input: Any) -> Any:
    return input == -math.inf


def signbit(input: Any) -> Any:
    return _msc.copysign(1, input) < 0


def isclose(a: Any, b: Array, rtol: Any, atol: Any, equal_nan: bool) -> Any:
    # Integers would wrap in the difference.
    a, b = widened(a), _msc.cast(b, FLOAT64) if b._code < FLOAT16 else widened(b)
    close = (a == b) | (isfinite(b) & (_msc.abs(a - b) <= atol + rtol * _msc.abs(b)))
    return close | (isnan(a) & isnan(b)) if equal_nan else close


def nan_to_num(x: Array, nan: Any, posinf: Any, neginf: Any) -> Any:
    if x._code >= COMPLEX64:
        return _msc.complex(*[nan_to_num(part(x), nan, posinf, neginf) for part in (real, imag)])
    if x._code < FLOAT16:
        return _msc.cast(x, x._code)
    limit = largest_finite(x._code)
    finite = select(isposinf(x), limit if posinf is None else posinf, x)
    finite = select(isneginf(x), -limit if neginf is None else neginf, finite)
    return rounded(select(isnan(x), nan, finite), x._code)


def clip(x: Any, low: Any, high: Any) -> Any:
    """Either bound may be None. At a bound, the gradient is shared with it."""
    raised = x if low is None else _msc.max(x, low)
    return raised if high is None else _msc.min(raised, high)


def fmax(input: Any, other: Any) -> Any:
    return select((input >= other) | (other != other), input, other)


def fmin(input: Any, other: Any) -> Any:
    return select((input <= other) | (other != other), input, other)


def heaviside(input: Array, values: Any) -> Any:
    return select(input == 0, values, _msc.cast(input > 0, input._code))


def round(input: Array, decimals: int = 0) -> Any:
    if decimals == 0 or (decimals > 0 and input._code < FLOAT16):
        return _msc.round(input)
    wide = _msc.cast(input, FLOAT64) if input._code < FLOAT16 else widened(input)
    scale = _msc.array(_msc.result_class(input), 10.0 ** min(abs(decimals), 308), wide._code)
    if decimals < 0:
        return rounded(_msc.mul0(_msc.round(wide / scale), scale), input._code)
    # A number that overflows when it is scaled has no digits to lose.
    result = _msc.round(wide * scale) / scale
    return rounded(select(isfinite(result), result, _msc.stop_gradient(wide)), input._code)


def fmod(input: Any, other: Any) -> Any:
    """The remainder with the sign of the dividend."""
    if _msc.result_type(input, other) >= FLOAT16:
        return _msc.fmod(input, other)
    input, other = promoted(input, other)
    rest = input % other
    return rest - other * ((rest != 0) & ((input < 0) != (other < 0)))


def gcd(input: Any, other: Any) -> Any:
    require_integers("gcd", input, other)
    a, b = promoted(input, other)
    a, b = _msc.abs(select(False, b, a)), _msc.abs(select(False, a, b))  # Each takes the common shape.
    while _msc.sum(b != 0):
        a, b = select(b == 0, a, b)[()], a % (b + (b == 0))
    return a


def lcm(input: Any, other: Any) -> Any:
    require_integers("lcm", input, other)
    input, other = promoted(input, other)
    divisor = gcd(input, other)
    return _msc.abs(input // (divisor + (divisor == 0)) * other)


def float_power(input: Any, exponent: Any) -> Any:
    cls, code = _msc.result_class(input, exponent), _msc.result_type(input, exponent)
    wide = COMPLEX128 if code >= COMPLEX64 else FLOAT64
    return _msc.array(cls, input, wide) ** _msc.array(cls, exponent, wide)


def ldexp(x: Array, exponent: Any, code: int) -> Any:
    """In three steps, since the power of two may not fit where the result does."""
    exponent = clip(_msc.array(_msc.result_class(x), exponent, FLOAT64), -3000, 3000)
    third = _msc.trunc(exponent / 3)
    step = _msc.exp2(third)
    return rounded(rounded(x, max(x._code, FLOAT64)) * step * step * _msc.exp2(exponent - 2 * third), code)


def frexp(x: Array) -> tuple[Any, Any]:
    x = inexact(x)
    size = _msc.abs(_msc.cast(x, FLOAT64))
    is_regular = (size > 0) & (size < math.inf)
    exponent = _msc.floor(_msc.log2(select(is_regular, size, 0.5))) + 1
    # Just below a power of two, the logarithm rounds up to a whole number.
    exponent = _msc.cast(exponent - (is_regular & (ldexp(size, -exponent, FLOAT64) < 0.5)), INT32)
    return ldexp(x, -exponent, x._code), exponent


def modf(x: Array) -> tuple[Any, Any]:
    x = inexact(x)
    return rounded(select(isinf(x), _msc.copysign(0, x), _msc.fmod(x, 1)), x._code), _msc.trunc(x)


def nextafter(a: Any, b: Any) -> Any:
    code = _msc.float_type(a, b)
    if code != FLOAT16:
        return _msc.nextafter(a, b)
    # The primitive takes float32's step, which has 13 more bits, and goes on below float16's least step.
    a, b = [_msc.cast(x, FLOAT32) for x in promoted(a, b)]
    step = (_msc.nextafter(a, b) - a) * 2**13
    least = _msc.sign(b - a) * 2.0**-24
    moved = select(isinf(a), _msc.copysign(_LARGEST[code], a), a + select(_msc.abs(step) < 2.0**-24, least, step))
    return _msc.cast(select(a == b, b, moved), code)


def spacing(x: Array) -> Any:
    x = inexact(x)
    return nextafter(x, _msc.cast(select(x < 0, -math.inf, math.inf), x._code)) - x


def deg2rad(x: Any) -> Any:
    return _scaled(x, math.pi / 180)


def rad2deg(x: Any) -> Any:
    return _scaled(x, 180 / math.pi)


def _scaled(x: Array, factor: float) -> Any:
    x = inexact(x)
    return rounded(widened(x) * factor, x._code)


@on_floats
def sinc(x: Array) -> Any:
    angle = x * math.pi
    # The series keeps the derivatives at zero, where the quotient has none.
    near = _msc.abs(angle) < 0.25
    small, large = select(near, angle, 0), select(near, 1, angle)
    series = 1
    for k in range(12, 0, -2):
        series = 1 - small * small / (k * (k + 1)) * series
    # Whole periods come off before the product with pi is rounded.
    return select(near, series, _msc.sin((x - 2 * _msc.round(real(x) / 2)) * math.pi) / large)


def _add_powers(a: Any, b: Any, power: Callable[[Any], Any], per_nat: float) -> Any:
    larger, smaller = select(a > b, a, b), select(a > b, b, a)
    gap = select((a == b) & isinf(a), -math.inf, smaller - larger)
    return larger + _msc.log1p(power(gap)) * per_nat


@on_floats
def logaddexp(a: Any, b: Any) -> Any:
    return _add_powers(a, b, _msc.exp, 1)


@on_floats
def logaddexp2(a: Any, b: Any) -> Any:
    return _add_powers(a, b, _msc.exp2, 1 / math.log(2))


def lerp(start: Any, end: Any, weight: Any) -> Any:
    """Measured from the nearer end, so that it is exact at both, and from an infinite one."""
    rise = select((start == end) & isinf(start), 0, end - start)
    from_end = isinf(start) | ((weight >= 0.5) & isfinite(end))
    return select(from_end, end - _msc.mul0(1 - weight, rise), start + _msc.mul0(weight, rise))
