"""The ufuncs that are composed of several operations, and the other elementwise functions."""

import math
from collections.abc import Callable
from typing import Any

import _linalg
import _msc
import _numeric
import numpy as np
from numpy._creation import asarray
from numpy._dtype import BOOL, COMPLEX64, FLOAT64, KINDS
from numpy._type_info import float_code
from numpy._ufunc import deliver, ufunc


def _unary(compute: Callable[[Any], Any]) -> Any:
    return ufunc(compute.__name__, 1, compute)


def _binary(compute: Callable[[Any, Any], Any]) -> Any:
    return ufunc(compute.__name__, 2, compute)


def _inexact(x: Any) -> Any:
    return _msc.cast(x, float_code(x._code))


def _common(a: Any, b: Any, inexact: bool = False) -> list[Any]:
    code = _msc.result_type(a, b)
    return [_msc.array(np.ndarray, x, float_code(code) if inexact else code) for x in (a, b)]


def _pick(condition: Any, a: Any, b: Any) -> Any:
    return _msc.select(condition, a, b)[()]


def _truth(x: Any) -> Any:
    return _msc.array(np.ndarray, x, BOOL)


def _by_libm(name: str, *arguments: Any) -> Any:
    """A function of C's math library, which composing would not round as well."""
    arrays = np.broadcast_arrays(*arguments)
    if arrays[0]._code >= COMPLEX64:
        raise TypeError(f"ufunc {name!r} not supported for the input types")
    return _msc.cast(_numeric.libm(name, *arrays), float_code(arrays[0]._code))[()]


logical_and = ufunc("logical_and", 2, lambda a, b: _truth(a) & _truth(b), "all", True)
logical_or = ufunc("logical_or", 2, lambda a, b: _truth(a) | _truth(b), "any", False)
logical_xor = ufunc("logical_xor", 2, lambda a, b: _truth(a) ^ _truth(b), None, False)


@_unary
def logical_not(x: Any) -> Any:
    return ~_truth(x)


@_unary
def positive(x: Any) -> Any:
    return x.copy()[()]


@_unary
def floor(x: Any) -> Any:
    return _msc.floor(_inexact(x))


@_unary
def ceil(x: Any) -> Any:
    return _msc.ceil(_inexact(x))


@_unary
def trunc(x: Any) -> Any:
    return _msc.trunc(_inexact(x))


@_unary
def rint(x: Any) -> Any:
    return _msc.round(_inexact(x))


@_unary
def fabs(x: Any) -> Any:
    return _msc.abs(_inexact(x))


@_unary
def square(x: Any) -> Any:
    return x * x


@_unary
def reciprocal(x: Any) -> Any:
    return _msc.cast(1 / x, x._code)[()]


@_unary
def log2(x: Any) -> Any:
    return np.log(x) / math.log(2) if x._code >= COMPLEX64 else _by_libm("log2", x)


@_unary
def log10(x: Any) -> Any:
    return np.log(x) / math.log(10) if x._code >= COMPLEX64 else _by_libm("log10", x)


@_unary
def exp2(x: Any) -> Any:
    return np.exp(x * math.log(2)) if x._code >= COMPLEX64 else _by_libm("exp2", x)


@_unary
def cbrt(x: Any) -> Any:
    return _by_libm("cbrt", x)


@_unary
def deg2rad(x: Any) -> Any:
    return _inexact(x) * (math.pi / 180)


@_unary
def rad2deg(x: Any) -> Any:
    return _inexact(x) * (180 / math.pi)


@_unary
def isnan(x: Any) -> Any:
    return x != x


@_unary
def isinf(x: Any) -> Any:
    return (abs(real(x)) == math.inf) | (abs(imag(x)) == math.inf)


@_unary
def isfinite(x: Any) -> Any:
    return ~(isinf(x) | (x != x))


@_unary
def signbit(x: Any) -> Any:
    return copysign(1.0, _inexact(x)) < 0


@_unary
def spacing(x: Any) -> Any:
    return nextafter(_inexact(x), copysign(_inexact(x) * 0 + math.inf, x)) - x


@_unary
def conjugate(x: Any) -> Any:
    return _linalg.conjugate(x.copy()[()])


@_binary
def hypot(a: Any, b: Any) -> Any:
    return _by_libm("hypot", *_common(a, b))


@_binary
def copysign(a: Any, b: Any) -> Any:
    return _by_libm("copysign", *_common(a, b))


@_binary
def fmod(a: Any, b: Any) -> Any:
    return (
        _msc.cast(_numeric.libm("fmod", *np.broadcast_arrays(a, b)), _msc.result_type(a, b))[()]
        if KINDS[_msc.result_type(a, b)] == "f"
        else np.sign(a) * (abs(a) % abs(b))
    )


@_binary
def nextafter(a: Any, b: Any) -> Any:
    a, b = _common(a, b, inexact=True)
    return _by_libm("nextafter" if a._code == FLOAT64 else "nextafterf", a, b)


@_binary
def fmax(a: Any, b: Any) -> Any:
    return _pick((a >= b) | (b != b), a, b)


@_binary
def fmin(a: Any, b: Any) -> Any:
    return _pick((a <= b) | (b != b), a, b)


@_binary
def float_power(a: Any, b: Any) -> Any:
    return _msc.cast(a, max(a._code, FLOAT64)) ** b


@_binary
def ldexp(a: Any, b: Any) -> Any:
    return _msc.cast(_msc.cast(a, FLOAT64) * np.power(2.0, b), float_code(a._code))[()]


@_binary
def heaviside(a: Any, b: Any) -> Any:
    return _pick(a == 0, b, np.sign(_inexact(a)) * 0.5 + 0.5)


@_binary
def lcm(a: Any, b: Any) -> Any:
    return abs(a // np.maximum(gcd(a, b), 1) * b)


@_binary
def gcd(a: Any, b: Any) -> Any:
    a, b = np.broadcast_arrays(*[abs(x) for x in _common(a, b)])
    while np.any(b):
        a, b = _pick(b != 0, b, a), a % np.maximum(b, np.ones_like(b))
    return a[()]


@_binary
def logaddexp(a: Any, b: Any) -> Any:
    a, b = _common(a, b, inexact=True)
    return _pick(a == b, a + math.log(2), np.maximum(a, b) + np.log1p(np.exp(-abs(a - b))))


@_binary
def logaddexp2(a: Any, b: Any) -> Any:
    a, b = _common(a, b, inexact=True)
    return _pick(a == b, a + 1, np.maximum(a, b) + np.log1p(exp2(-abs(a - b))) / math.log(2))


def divmod(x1: Any, x2: Any) -> tuple[Any, Any]:
    return np.floor_divide(x1, x2), np.remainder(x1, x2)


def modf(x: Any) -> tuple[Any, Any]:
    whole = trunc(x)
    return copysign(_pick(isinf(x), 0.0, x - whole), x), whole


def frexp(x: Any) -> tuple[Any, Any]:
    exponents = _pick(isfinite(x) & np.not_equal(x, 0), _numeric.libm("logb", asarray(x)) + 1, 0).astype("int32")
    return ldexp(ldexp(x, -(exponents // 2)), exponents // 2 - exponents), exponents


def round(a: Any, decimals: int = 0, out: Any = None) -> Any:
    a = asarray(a)
    if decimals >= 0 and KINDS[a._code] in "biu":
        return deliver(a.copy()[()], out)
    scale = np.full(a.ndim * (1,), 10.0 ** abs(decimals), a.dtype if KINDS[a._code] in "fc" else float)
    rounded = _msc.round(a * scale) / scale if decimals >= 0 else _msc.round(a / scale) * scale
    return deliver(_msc.cast(rounded, a._code)[()], out)


def clip(a: Any, a_min: Any, a_max: Any, out: Any = None) -> Any:
    if a_min is None and a_max is None:
        raise ValueError("One of max or min must be given")
    result = a if a_min is None else np.maximum(a, a_min)
    return deliver(result if a_max is None else np.minimum(result, a_max), out, "clip")


def isposinf(x: Any) -> Any:
    return np.equal(x, math.inf)


def isneginf(x: Any) -> Any:
    return np.equal(x, -math.inf)


def nan_to_num(x: Any, copy: bool = True, nan: float = 0.0, posinf: Any = None, neginf: Any = None) -> Any:
    x = np.array(x, copy=copy)
    if KINDS[x._code] == "f":
        largest = np.finfo(x.dtype).max
        undefined, high, low = isnan(x), isposinf(x), isneginf(x)
        x[undefined] = nan
        x[high] = largest if posinf is None else posinf
        x[low] = -largest if neginf is None else neginf
    return x if x.ndim else x[()]


def sinc(x: Any) -> Any:
    angles = math.pi * np.where(np.equal(x, 0), 1e-20, x)
    return np.sin(angles) / angles


def real(val: Any) -> Any:
    if isinstance(val, (int, float, complex)):
        return val.real
    return _msc.real(asarray(val)) if iscomplexobj(val) else asarray(val)


def imag(val: Any) -> Any:
    return val.imag if isinstance(val, (int, float, complex)) else _msc.imag(asarray(val))


def angle(z: Any, deg: bool = False) -> Any:
    radians = np.arctan2(imag(z), real(z))
    return rad2deg(radians) if deg else radians


def iscomplexobj(x: Any) -> bool:
    return bool(asarray(x)._code >= COMPLEX64)


def isrealobj(x: Any) -> bool:
    return not iscomplexobj(x)


def iscomplex(x: Any) -> Any:
    return np.not_equal(imag(x), 0)


def isreal(x: Any) -> Any:
    return np.equal(imag(x), 0)


def real_if_close(a: Any, tol: float = 100) -> Any:
    a = asarray(a)
    if iscomplexobj(a) and np.all(abs(imag(a)) < (tol * np.finfo(a.dtype).eps if tol > 1 else tol)):
        return real(a)
    return a
