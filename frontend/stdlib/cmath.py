"""Elementary functions of complex numbers."""

import math

pi, e, tau, inf, nan = math.pi, math.e, math.tau, math.inf, math.nan
infj, nanj = complex(0.0, inf), complex(0.0, nan)

_HUGE = 1e150  # Past this a square may overflow, and 1 is lost beside it.


def _number(z: complex) -> complex:
    if isinstance(z, str):
        raise TypeError("must be real number, not str")
    return complex(z)


def phase(z: complex) -> float:
    z = _number(z)
    return math.atan2(z.imag, z.real)


def polar(z: complex) -> tuple[float, float]:
    return abs(_number(z)), phase(z)


def rect(r: float, phi: float) -> complex:
    return complex(math._float(r) * math.cos(phi), math._float(r) * math.sin(phi))


def exp(z: complex) -> complex:
    z = _number(z)
    return rect(math.exp(z.real), z.imag)


def _sign(x: float) -> float:
    """That of a zero too. A product with it has the derivative there that `abs` and `copysign` lack."""
    return math.copysign(1.0, math._detached(x))


def _times_i(z: complex) -> complex:
    return complex(-z.imag, z.real)


def _over_i(z: complex) -> complex:
    return complex(z.imag, -z.real)


def log(z: complex, base: complex | None = None) -> complex:
    z = _number(z)
    larger, smaller = max(abs(z.real), abs(z.imag)), min(abs(z.real), abs(z.imag))
    if 0.7 < larger < 1.5:  # The length would round away what the logarithm is made of.
        size = math._tied(math.log1p((larger - 1) * (larger + 1) + smaller * smaller) / 2, math.log(abs(z)))
    else:
        size = math.log(math.hypot(z.real / 2, z.imag / 2)) + math.log(2) if larger > _HUGE else math.log(abs(z))
    natural = complex(size, phase(z))
    return natural if base is None else natural / log(base)


def log10(z: complex) -> complex:
    natural = log(z)
    return complex(natural.real / math.log(10), natural.imag / math.log(10))


def sqrt(z: complex) -> complex:
    z = _number(z)
    if not z or math.isinf(z.imag):
        return complex(abs(z.imag), z.imag)
    x = z.real * _sign(z.real)
    larger = 2 * math.sqrt(x / 8 + math.hypot(x / 8, z.imag / 8)) if x > 1 else math.sqrt((x + abs(z)) / 2)
    smaller = z.imag / (2 * larger)
    return complex(larger, smaller) if z.real >= 0 else complex(smaller * _sign(z.imag), larger * _sign(z.imag))


def sinh(z: complex) -> complex:
    z = _number(z)
    return complex(math.sinh(z.real) * math.cos(z.imag), math.cosh(z.real) * math.sin(z.imag))


def cosh(z: complex) -> complex:
    z = _number(z)
    return complex(math.cosh(z.real) * math.cos(z.imag), math.sinh(z.real) * math.sin(z.imag))


def tanh(z: complex) -> complex:
    z = _number(z)
    if abs(z.real) > 350:
        return complex(_sign(z.real), 2 * math.sin(2 * z.imag) * math.exp(-2 * abs(z.real)))
    sinh_x, cos_y = math.sinh(z.real), math.cos(z.imag)
    scale = sinh_x * sinh_x + cos_y * cos_y
    return complex(sinh_x * math.cosh(z.real) / scale, math.sin(z.imag) * cos_y / scale)


def sin(z: complex) -> complex:
    return _over_i(sinh(_times_i(_number(z))))


def cos(z: complex) -> complex:
    return cosh(_times_i(_number(z)))


def tan(z: complex) -> complex:
    return _over_i(tanh(_times_i(_number(z))))


# The inverses use Kahan's formulas, in which the sign of a zero picks the side of a branch cut.
def asin(z: complex) -> complex:
    z = _number(z)
    if abs(z.real) + abs(z.imag) > _HUGE:
        return complex(math.atan2(z.real, abs(z.imag)), (log(z).real + math.log(2)) * _sign(z.imag))
    below, above = sqrt(complex(1 - z.real, -z.imag)), sqrt(complex(1 + z.real, z.imag))
    return complex(
        math.atan2(z.real, below.real * above.real - below.imag * above.imag),
        math.asinh(below.real * above.imag - below.imag * above.real),
    )


def acos(z: complex) -> complex:
    z = _number(z)
    below, above = sqrt(complex(1 - z.real, -z.imag)), sqrt(complex(1 + z.real, z.imag))
    return complex(2 * math.atan2(below.real, above.real), -asin(z).imag)


def asinh(z: complex) -> complex:
    return _over_i(asin(_times_i(_number(z))))


def acosh(z: complex) -> complex:
    z = _number(z)
    angle, side = acos(z), _sign(z.imag)
    return complex(-angle.imag * side, angle.real * side)


def atanh(z: complex) -> complex:
    z = _number(z)
    side = _sign(z.real)
    x, y = z.real * side, z.imag
    if x + abs(y) > _HUGE:
        length = math.hypot(x / 2, y / 2)
        return complex(z.real / 4 / length / length, pi / 2 * _sign(y))
    if x == 1 and y == 0:
        raise ValueError("math domain error")
    real = math.log1p(4 * x / ((1 - x) * (1 - x) + y * y)) / 4
    return complex(real * side, math.atan2(2 * y, (1 - x) * (1 + x) - y * y) / 2)


def atan(z: complex) -> complex:
    return _over_i(atanh(_times_i(_number(z))))


def isfinite(z: complex) -> bool:
    z = _number(z)
    return math.isfinite(z.real) and math.isfinite(z.imag)


def isnan(z: complex) -> bool:
    z = _number(z)
    return math.isnan(z.real) or math.isnan(z.imag)


def isinf(z: complex) -> bool:
    z = _number(z)
    return math.isinf(z.real) or math.isinf(z.imag)


def isclose(a: complex, b: complex, *, rel_tol: float = 1e-09, abs_tol: float = 0.0) -> bool:
    return a == b or (not isinf(a - b) and abs(a - b) <= max(rel_tol * max(abs(a), abs(b)), abs_tol))
