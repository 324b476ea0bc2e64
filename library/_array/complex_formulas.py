"""The primitives on complex numbers, as formulas over their real and imaginary parts.

The IR itself only moves and adds complex numbers. Operands arrive with one dtype and one shape. The formulas use real
primitives, so they compile, fuse and differentiate as real code does.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

import _msc
from _array import complex_linalg
from _array.axes import along
from _array.dtypes import COMPLEX64, FLOAT16, part_code
from _array.indexing import take_along_axis
from _array.scans import scan
from _array.sorting import lexsort
from _msc import Array, imag, mul0, real, select


def apply(primitive: str, *operands: Any) -> Any:
    formula = _FORMULAS.get(primitive) or complex_linalg.FORMULAS.get(primitive)
    if formula is None:
        raise TypeError(f"'{primitive}' is not defined for complex numbers")
    result, code = formula(*operands), operands[0]._code
    # Scalars may have widened on the way.
    code = code if result._code >= COMPLEX64 else part_code(code)
    return result if result._code < FLOAT16 else _msc.cast(result, code)


def _scaled(z: Array, factor: Any) -> Any:
    return _msc.complex(real(z) * factor, imag(z) * factor)


def _turned(z: Array, sign: int = 1) -> Any:
    """z times i, or times -i."""
    return _msc.complex(-sign * imag(z), sign * real(z))


def _scale_of(z: Array) -> Any:
    """A constant by which z can be divided, so that its square neither overflows nor underflows."""
    size = _msc.stop_gradient(_msc.max(abs(real(z)), abs(imag(z))))
    return select((size > 0) & (size < math.inf), size, 1)


def _product(times: Callable[[Any, Any], Any]) -> Callable[[Array, Array], Any]:
    return lambda a, b: _msc.complex(
        times(real(a), real(b)) - times(imag(a), imag(b)), times(real(a), imag(b)) + times(imag(a), real(b))
    )


def _div(a: Array, b: Array) -> Any:
    scale = _scale_of(b)
    x, y = real(b) / scale, imag(b) / scale
    divisor = x * real(b) + y * imag(b)
    x = select(divisor == 0, 1, x)
    return _msc.complex((real(a) * x + imag(a) * y) / divisor, (imag(a) * x - real(a) * y) / divisor)


def _sign(z: Array) -> Any:
    size = select(z == 0, math.inf, abs(z))
    return _msc.complex(real(z) / size, imag(z) / size)


def _sqrt(z: Array) -> Any:
    is_left = real(z) < 0
    larger = _msc.sqrt(abs(z) / 2 + select(is_left, -real(z), real(z)) / 2)
    side = _msc.copysign(1, imag(z))  # That of -0.0 too, on the branch cut.
    smaller = imag(z) / select(z == 0, 1, 2 * larger)
    return _msc.complex(select(is_left, smaller * side, larger), select(is_left, larger * side, smaller))


def _exp(z: Array) -> Any:
    size = _msc.exp(real(z))
    return _msc.complex(size * _msc.cos(imag(z)), mul0(_msc.sin(imag(z)), size))


def _expm1(z: Array) -> Any:
    half = _msc.sin(imag(z) / 2)
    return _msc.complex(_msc.expm1(real(z)) * _msc.cos(imag(z)) - 2 * half * half, imag(_exp(z)))


def _log(z: Array) -> Any:
    return _msc.complex(_msc.log(abs(z)), _msc.atan2(imag(z), real(z)))


def _log1p(z: Array) -> Any:
    x, y = real(z), imag(z)
    near = select(abs(z) < 0.5, x * (2 + x) + y * y, 0)
    size = select(abs(z) < 0.5, _msc.log1p(near) / 2, _msc.log(abs(z + 1)))
    return _msc.complex(size, _msc.atan2(y, x + 1))


def _pow(base: Any, exponent: Array) -> Any:
    if not _msc.staging() and exponent.size > 0:
        power = _msc.item(_msc.reshape(exponent, -1)[0])
        if abs(power) <= 100 and power == int(power.real) and _msc.prod(exponent == power):
            return _whole_power(base, int(power.real))
    at_zero = select(exponent == 1, base, select(real(exponent) > 0, 0, select(exponent == 0, 1, math.nan)))
    general = _exp(exponent * _log(select(base == 0, 1, base)))
    return select(base == 0, at_zero, general)


def _whole_power(base: Array, count: int) -> Any:
    if count < 0:
        return 1 / _whole_power(base, -count)
    if count < 2:
        return base if count else _msc.full(type(base), base.shape, 1, base._code)
    half = _whole_power(base, count // 2)
    return half * half * base if count % 2 else half * half


def _sinh(z: Array) -> Any:
    return _msc.complex(_msc.sinh(real(z)) * _msc.cos(imag(z)), _msc.cosh(real(z)) * _msc.sin(imag(z)))


def _cosh(z: Array) -> Any:
    return _msc.complex(_msc.cosh(real(z)) * _msc.cos(imag(z)), _msc.sinh(real(z)) * _msc.sin(imag(z)))


def _tanh(z: Array) -> Any:
    t, u = _msc.tanh(real(z)), _msc.tan(imag(z))
    return _msc.complex(t, u) / _msc.complex(1, t * u)


def _roots_around(z: Array) -> tuple[Any, Any]:
    """The roots of 1 - z and 1 + z, from which Kahan builds the inverse functions with the right branch cuts."""
    return _sqrt(_msc.complex(1 - real(z), -imag(z))), _sqrt(_msc.complex(1 + real(z), imag(z)))


def _asin(z: Array) -> Any:
    a, b = _roots_around(z)
    return _msc.complex(_msc.atan2(real(z), real(a * b)), _msc.asinh(real(a) * imag(b) - imag(a) * real(b)))


def _acos(z: Any) -> Any:
    a, b = _roots_around(z)
    return _msc.complex(2 * _msc.atan2(real(a), real(b)), _msc.asinh(real(b) * imag(a) - imag(b) * real(a)))


def _acosh(z: Array) -> Any:
    a, b = _sqrt(_msc.complex(real(z) - 1, imag(z))), _roots_around(z)[1]
    return _msc.complex(_msc.asinh(real(a) * real(b) + imag(a) * imag(b)), 2 * _msc.atan2(imag(a), real(b)))


def _atanh(z: Any) -> Any:
    return _scaled(_log1p(z) - _log1p(-z), 0.5)


def _prod(z: Array, *axes: int) -> Any:
    for axis in axes:
        one = _msc.full(type(z), (*z.shape[:axis], 1, *z.shape[axis + 1 :]), 1, z._code)
        z = scan(_msc.mul, _msc.concat([one, z], axis), axis)[along(axis, slice(-1, None))]
    return z


def _order(compare: Callable[[Any, Any], Any]) -> Callable[[Array, Array], Any]:
    """By the real parts, and then by the imaginary ones."""
    return lambda a, b: select(real(a) == real(b), compare(imag(a), imag(b)), (real(a) < real(b)) & (a == a) & (b == b))


def _position(sign: int) -> Callable[[Array, int], Any]:
    def find(z: Array, axis: int) -> Any:
        x, y = sign * real(z), sign * imag(z)
        ties = select(x == _msc.reduce_max(x, axis, True), y, -math.inf)
        return _msc.argmax(select(z != z, math.nan, ties), axis, True)

    return find


def _extreme(sign: int) -> Callable[..., Any]:
    def find(z: Array, *axes: int) -> Any:
        for axis in axes:
            z = take_along_axis(z, _position(sign)(z, axis), axis)
        return z

    return find


_FORMULAS: dict[str, Any] = {
    "div": _div, "pow": _pow, "sign": _sign, "sqrt": _sqrt, "exp": _exp, "expm1": _expm1, "log": _log, "log1p": _log1p,
    "sinh": _sinh, "cosh": _cosh, "tanh": _tanh, "asin": _asin, "acos": _acos, "acosh": _acosh, "atanh": _atanh,
    "prod": _prod, "mul": _product(operator.mul), "mul0": _product(mul0), "matmul": _product(operator.matmul),
    "cumprod": lambda z, axis: scan(_msc.mul, z, axis),
    "abs": lambda z: _msc.hypot(real(z), imag(z)),
    "eq": lambda a, b: (real(a) == real(b)) & (imag(a) == imag(b)),
    "ne": lambda a, b: (real(a) != real(b)) | (imag(a) != imag(b)),
    "lt": _order(operator.lt), "le": _order(operator.le),
    "argmax": _position(1), "argmin": _position(-1), "reduce_max": _extreme(1), "reduce_min": _extreme(-1),
    "max": lambda a, b: select((b <= a) | (a != a), a, b),
    "min": lambda a, b: select((a <= b) | (a != a), a, b),
    "cummax": lambda z, axis: scan(_msc.max, z, axis),
    "cummin": lambda z, axis: scan(_msc.min, z, axis),
    "argsort": lambda z, axis: lexsort((imag(z), real(z)), axis),
    "round": lambda z: _msc.complex(_msc.round(real(z)), _msc.round(imag(z))),
    "exp2": lambda z: _exp(_scaled(z, math.log(2))),
    "log2": lambda z: _scaled(_log(z), 1 / math.log(2)),
    "log10": lambda z: _scaled(_log(z), 1 / math.log(10)),
    "sigmoid": lambda z: 1 / (1 + _exp(-z)),
    "sin": lambda z: _turned(_sinh(_turned(z)), -1),
    "cos": lambda z: _cosh(_turned(z)),
    "tan": lambda z: _turned(_tanh(_turned(z)), -1),
    "atan": lambda z: _turned(_atanh(_turned(z)), -1),
    "asinh": lambda z: _turned(_asin(_turned(z, -1))),
}  # fmt: skip
