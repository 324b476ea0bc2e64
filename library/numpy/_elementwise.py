"""The ufuncs."""

import math
from collections.abc import Callable
from typing import Any

import _msc
from _array import elementwise
from _array.dtypes import COMPLEX64, FLOAT16
from _array.elementwise import conj, inexact, truth
from _array.precision import rounded
from numpy._creation import asarray
from numpy._ndarray import unboxed
from numpy._ufunc import ufunc


def _composed(name: str, nin: int, formula: Callable[..., Any], **algebra: Any) -> ufunc:
    return ufunc(name, nin, lambda *operands: unboxed(formula(*operands)), **algebra)


def _logical(name: str, combine: Callable[..., Any], fold: str | None, identity: bool) -> ufunc:
    return ufunc(name, 2, lambda a, b: combine(truth(a), truth(asarray(b))), fold, identity)


def _sign(x: Any) -> Any:
    """That of a complex number is the sign of its first part that is not 0."""
    if x._code < COMPLEX64:
        return _msc.sign(x)
    return unboxed(rounded(_msc.sign(_msc.select(x.real == 0, x.imag, x.real)), x._code))


def _ldexp(x: Any, exponent: Any) -> Any:
    if asarray(exponent)._code >= FLOAT16:
        raise TypeError("the exponent of ldexp() must be an integer")
    return elementwise.ldexp(x, exponent, _msc.float_type(x))


def _heaviside(x: Any, at_zero: Any) -> Any:
    return rounded(_msc.select(x != x, x, elementwise.heaviside(x, at_zero)), _msc.float_type(x, at_zero))


negative = ufunc("negative", 1, _msc.neg)
absolute = ufunc("absolute", 1, _msc.abs)
sign = ufunc("sign", 1, _sign)
invert = ufunc("invert", 1, _msc.not_)
sqrt = ufunc("sqrt", 1, _msc.sqrt)
cbrt = ufunc("cbrt", 1, _msc.cbrt)
exp = ufunc("exp", 1, _msc.exp)
exp2 = ufunc("exp2", 1, _msc.exp2)
expm1 = ufunc("expm1", 1, _msc.expm1)
log = ufunc("log", 1, _msc.log)
log2 = ufunc("log2", 1, _msc.log2)
log10 = ufunc("log10", 1, _msc.log10)
log1p = ufunc("log1p", 1, _msc.log1p)
sin = ufunc("sin", 1, _msc.sin)
cos = ufunc("cos", 1, _msc.cos)
tan = ufunc("tan", 1, _msc.tan)
arcsin = ufunc("arcsin", 1, _msc.asin)
arccos = ufunc("arccos", 1, _msc.acos)
arctan = ufunc("arctan", 1, _msc.atan)
sinh = ufunc("sinh", 1, _msc.sinh)
cosh = ufunc("cosh", 1, _msc.cosh)
tanh = ufunc("tanh", 1, _msc.tanh)
arcsinh = ufunc("arcsinh", 1, _msc.asinh)
arccosh = ufunc("arccosh", 1, _msc.acosh)
arctanh = ufunc("arctanh", 1, _msc.atanh)
floor = ufunc("floor", 1, _msc.floor)
ceil = ufunc("ceil", 1, _msc.ceil)
trunc = ufunc("trunc", 1, _msc.trunc)
rint = ufunc("rint", 1, lambda x: _msc.round(inexact(x)))
fabs = ufunc("fabs", 1, lambda x: _msc.abs(inexact(x)))
positive = ufunc("positive", 1, lambda x: +x)
conjugate = ufunc("conjugate", 1, lambda x: conj(+x))
square = ufunc("square", 1, lambda x: x * x)
logical_not = ufunc("logical_not", 1, lambda x: ~truth(x))
isnan = ufunc("isnan", 1, elementwise.isnan)
isinf = ufunc("isinf", 1, elementwise.isinf)
isfinite = ufunc("isfinite", 1, elementwise.isfinite)
signbit = ufunc("signbit", 1, elementwise.signbit)
reciprocal = _composed("reciprocal", 1, lambda x: rounded(1 / x, x._code))
deg2rad = _composed("deg2rad", 1, elementwise.deg2rad)
rad2deg = _composed("rad2deg", 1, elementwise.rad2deg)
spacing = _composed("spacing", 1, elementwise.spacing)

add = ufunc("add", 2, _msc.add, "sum", 0)
multiply = ufunc("multiply", 2, _msc.mul, "prod", 1)
minimum = ufunc("minimum", 2, _msc.min, "min")
maximum = ufunc("maximum", 2, _msc.max, "max")
bitwise_and = ufunc("bitwise_and", 2, _msc.and_, None, -1)
bitwise_or = ufunc("bitwise_or", 2, _msc.or_, None, 0)
bitwise_xor = ufunc("bitwise_xor", 2, _msc.xor, None, 0)
subtract = ufunc("subtract", 2, _msc.sub)
divide = ufunc("divide", 2, _msc.div)
floor_divide = ufunc("floor_divide", 2, _msc.floor_div)
remainder = ufunc("remainder", 2, _msc.mod)
power = ufunc("power", 2, _msc.pow)
arctan2 = ufunc("arctan2", 2, _msc.atan2)
hypot = ufunc("hypot", 2, _msc.hypot, None, 0)
copysign = ufunc("copysign", 2, _msc.copysign)
left_shift = ufunc("left_shift", 2, _msc.shl)
right_shift = ufunc("right_shift", 2, _msc.shr)
equal = ufunc("equal", 2, _msc.eq)
not_equal = ufunc("not_equal", 2, _msc.ne)
less = ufunc("less", 2, _msc.lt)
less_equal = ufunc("less_equal", 2, _msc.le)
greater = ufunc("greater", 2, _msc.gt)
greater_equal = ufunc("greater_equal", 2, _msc.ge)
matmul = ufunc("matmul", 2, _msc.matmul)
logical_and = _logical("logical_and", _msc.and_, "all", True)
logical_or = _logical("logical_or", _msc.or_, "any", False)
logical_xor = _logical("logical_xor", _msc.xor, None, False)
fmod = _composed("fmod", 2, elementwise.fmod)
fmax = _composed("fmax", 2, elementwise.fmax, is_reorderable=True)
fmin = _composed("fmin", 2, elementwise.fmin, is_reorderable=True)
gcd = _composed("gcd", 2, elementwise.gcd, identity=0)
lcm = _composed("lcm", 2, elementwise.lcm)
nextafter = _composed("nextafter", 2, elementwise.nextafter)
float_power = _composed("float_power", 2, elementwise.float_power)
logaddexp = _composed("logaddexp", 2, elementwise.logaddexp, identity=-math.inf)
logaddexp2 = _composed("logaddexp2", 2, elementwise.logaddexp2, identity=-math.inf)
ldexp = _composed("ldexp", 2, _ldexp)
heaviside = _composed("heaviside", 2, _heaviside)
