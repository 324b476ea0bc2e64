"""The functions of numbers that have no primitive, for operands that are known only at run time."""

import math
from typing import Any

_math: Any = math

_TWO_TO_53 = 2.0**53


def gcd(a: int, b: int) -> int:
    while b:
        a, b = b, a % b
    return abs(a)


def isqrt(n: int) -> int:
    if n < 0:
        raise ValueError("isqrt() argument must be nonnegative")
    root = min(int(math.sqrt(n)), 3037000499)  # The largest whose square fits. Rounding errs by 1 at most.
    root -= root * root > n
    return root + (n - root * root > 2 * root)


def bit_length(n: int) -> int:
    n, length = abs(n), 0
    while n:
        n, length = n >> 1, length + 1
    return length


def bit_count(n: int) -> int:
    n, count = abs(n), 0
    while n:
        n, count = n & (n - 1), count + 1
    return count


def modular_power(base: int, exponent: int, modulus: int) -> int:
    if modulus == 0:
        raise ValueError("pow() 3rd argument cannot be 0")
    if exponent < 0:
        a, b, factor, following = base % abs(modulus), abs(modulus), 1, 0
        while b:
            a, b, factor, following = b, a % b, following, factor - a // b * following
        if a != 1:
            raise ValueError("base is not invertible for the given modulus")
        base, exponent = factor, -exponent
    result, base = 1 % modulus, base % modulus
    while exponent:
        if exponent & 1:
            result = result * base % modulus
        base, exponent = base * base % modulus, exponent >> 1
    return result


def round_int(n: int, digits: int) -> int:
    unit: int = 10**-digits
    quotient, rest = divmod(n, unit)
    return (quotient + (2 * rest + quotient % 2 > unit)) * unit


def _halves(x: float) -> tuple[float, float]:
    """Two floats of 26 bits whose sum is x."""
    scaled = x * (2.0**27 + 1)
    high = scaled - (scaled - x)
    return high, x - high


def _product_error(a: float, b: float) -> float:
    """What rounding takes from `a * b`, by Dekker's method."""
    (a_high, a_low), (b_high, b_low) = _halves(a), _halves(b)
    return a_high * b_high - a * b + a_high * b_low + a_low * b_high + a_low * b_low


def round_float(x: float, digits: int) -> float:
    x = _math._detached(x)
    unit = 10.0 ** abs(digits)
    scaled = x * unit if digits >= 0 else x / unit
    if not abs(scaled) < _TWO_TO_53:
        return x
    whole: float = _math._rint(scaled)
    if abs(scaled - whole) == 0.5:  # Scaling may have made a tie of what was none.
        error = _product_error(x, unit) if digits >= 0 else x - scaled * unit - _product_error(scaled, unit)
        whole = math.copysign(scaled + math.copysign(0.5, error), x) if error else whole
    return whole / unit if digits >= 0 else whole * unit


def remainder(x: float, y: float) -> float:
    if y == 0 and not math.isnan(x):
        raise ValueError("math domain error")
    period = y * math.copysign(1.0, _math._detached(y))
    sign = math.copysign(1.0, _math._detached(x))
    rest = math.fmod(x * sign, 2 * period)
    if 2 * rest > period:
        rest -= period
        if 2 * rest >= period:  # Of two that are equally near, the even multiple.
            rest -= period
    return sign * rest


def modf(x: float) -> tuple[float, float]:
    if math.isinf(x):
        return math.copysign(0.0, x), x
    fraction = math.fmod(x, 1.0)
    return fraction, _math._detached(math.copysign(x - fraction, x))


def _scaled(x: float, exponent: int) -> float:
    """In steps that a float holds, of which only the last can round."""
    for _ in range(2):
        step = 1023 if exponent > 1023 else -969 if exponent < -1022 else 0
        x, exponent = x * math.exp2(step), exponent - step
    return x * math.exp2(min(max(exponent, -1022), 1023))


def ldexp(x: float, exponent: int) -> float:
    result = _scaled(x, exponent)
    if math.isinf(result) and math.isfinite(x):
        raise OverflowError("math range error")
    return result


def frexp(x: float) -> tuple[float, int]:
    if x == 0 or not math.isfinite(x):
        return x, 0
    exponent = math.floor(math.log2(abs(x))) + 1
    exponent -= abs(_scaled(x, -exponent)) < 0.5  # The logarithm may have rounded up to a whole number.
    return _scaled(x, -exponent), exponent
