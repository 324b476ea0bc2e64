"""The error function's family, and the distribution functions that have names of their own."""

import math
from typing import Any

import _msc
from _array import special
from _msc import imag, real, select
from scipy.special._ufuncs import by_parts, composed, elementwise, primitive, with_several_results

_HALF_ROOT_PI = math.sqrt(math.pi) / 2


def _turned(z: Any, sign: int = 1) -> Any:
    """z times i, or times -i, with no NaN from an infinite part."""
    return _msc.complex(-sign * imag(z), sign * real(z))


def _complex_erfcx(z: Any) -> Any:
    return by_parts("faddeeva", _turned(z))


def _complex_erfc(z: Any) -> Any:
    is_left = real(z) < 0
    right = _msc.exp(-z * z) * _complex_erfcx(select(is_left, -z, z))
    return select(is_left, 2 - right, right)


def _complex_erfi(z: Any) -> Any:
    return _turned(by_parts("erf", _turned(z)), -1)


def _dawsn(x: Any) -> Any:
    return _HALF_ROOT_PI * _msc.special("faddeeva_imag", x, 0)


def _complex_dawsn(z: Any) -> Any:
    is_near = abs(z) < 2
    near, sign = select(is_near, z, 0), select(imag(z) < 0, -1, 1)
    far = sign * _turned(_msc.exp(-z * z) - by_parts("faddeeva", sign * z))
    return _HALF_ROOT_PI * select(is_near, _msc.exp(-near * near) * _complex_erfi(near), far)


def _erfi(x: Any) -> Any:
    return select(abs(x) > 27, math.inf * _msc.stop_gradient(x), _msc.special("erf_imag", 0, x))


def _wofz(z: Any) -> Any:
    return by_parts("faddeeva", z)


erf = composed("erf", 1, _msc.erf, lambda z: by_parts("erf", z))
erfc = composed("erfc", 1, _msc.erfc, _complex_erfc)
erfcx = primitive("erfcx", 1, _complex_erfcx)
erfi = composed("erfi", 1, _erfi, _complex_erfi)
erfinv = composed("erfinv", 1, _msc.erfinv)
erfcinv = primitive("erfcinv", 1)
dawsn = composed("dawsn", 1, _dawsn, _complex_dawsn)
wofz = composed("wofz", 1, _wofz, _wofz)
owens_t = primitive("owens_t", 2)

ndtr = composed("ndtr", 1, special.ndtr, lambda z: 0.5 * _complex_erfc(z * -math.sqrt(0.5)))
log_ndtr = primitive("log_ndtr", 1)
ndtri = composed("ndtri", 1, lambda p: 0.0 - math.sqrt(2) * _msc.special("erfcinv", 2 * p))
ndtri_exp = primitive("ndtri_exp", 1)
stdtr = primitive("stdtr", 2)
stdtrit = primitive("stdtrit", 2)
chdtr = composed("chdtr", 2, lambda v, x: special.igamma(v / 2, x / 2))
chdtrc = composed("chdtrc", 2, lambda v, x: special.igammac(v / 2, x / 2))
chdtri = composed("chdtri", 2, lambda v, p: 2 * _msc.special("gammainccinv", v / 2, p))
fdtr = composed("fdtr", 3, lambda dfn, dfd, x: _msc.special("beta_odds", dfn / 2, dfd / 2, x * (dfn / dfd)))
fdtrc = composed("fdtrc", 3, lambda dfn, dfd, x: _msc.special("beta_odds", dfd / 2, dfn / 2, dfd / dfn / x))
fdtri = composed("fdtri", 3, lambda dfn, dfd, p: _msc.special("beta_odds_inverse", dfn / 2, dfd / 2, p) * (dfd / dfn))
gdtr = composed("gdtr", 3, lambda a, b, x: special.igamma(b, a * x))
gdtrc = composed("gdtrc", 3, lambda a, b, x: special.igammac(b, a * x))
pdtr = composed("pdtr", 2, lambda k, m: select(k < 0, math.nan, special.igammac(_msc.floor(k) + 1, m)))
pdtrc = composed("pdtrc", 2, lambda k, m: select(k < 0, math.nan, special.igamma(_msc.floor(k) + 1, m)))


@with_several_results
def fresnel(x: Any) -> tuple[Any, Any]:
    return _msc.special("fresnel_sine", x), _msc.special("fresnel_cosine", x)


@elementwise
def voigt_profile(x: Any, sigma: Any, gamma: Any) -> Any:
    width = math.sqrt(2) * select(sigma == 0, 1, sigma)
    mixed = _msc.special("faddeeva_real", x / width, gamma / width) / (math.sqrt(math.pi) * width)
    is_spike = (x == 0) & (gamma == 0)
    lorentz = select(is_spike, math.inf, gamma / (math.pi * select(is_spike, 1, x * x + gamma * gamma)))
    return select(sigma == 0, lorentz, mixed)
