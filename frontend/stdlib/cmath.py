"""Elementary functions of complex numbers."""

import math

pi, e, tau, inf, nan = math.pi, math.e, math.tau, math.inf, math.nan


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


def log(z: complex, base: complex | None = None) -> complex:
    natural = complex(math.log(abs(_number(z))), phase(z))
    return natural if base is None else natural / log(base)


def sqrt(z: complex) -> complex:
    z = _number(z)
    if not z:
        return complex(0, z.imag)
    larger = math.sqrt((abs(z.real) + abs(z)) / 2)
    smaller = abs(z.imag) / (2 * larger)
    real, imag = (larger, smaller) if z.real >= 0 else (smaller, larger)
    return complex(real, math.copysign(imag, z.imag))


def sin(z: complex) -> complex:
    z = _number(z)
    return complex(math.sin(z.real) * math.cosh(z.imag), math.cos(z.real) * math.sinh(z.imag))


def cos(z: complex) -> complex:
    z = _number(z)
    return complex(math.cos(z.real) * math.cosh(z.imag), -math.sin(z.real) * math.sinh(z.imag))


def isnan(z: complex) -> bool:
    z = _number(z)
    return math.isnan(z.real) or math.isnan(z.imag)


def isinf(z: complex) -> bool:
    z = _number(z)
    return math.isinf(z.real) or math.isinf(z.imag)


def isclose(a: complex, b: complex, *, rel_tol: float = 1e-09, abs_tol: float = 0.0) -> bool:
    return a == b or (not isinf(a - b) and abs(a - b) <= max(rel_tol * max(abs(a), abs(b)), abs_tol))
