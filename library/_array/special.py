"""The special functions that MindSpore, NumPy and SciPy share. `_msc.special` has those that are not composed."""

import math
from collections.abc import Callable
from typing import Any

import _msc
from _array.precision import in_float32
from _msc import Array, select, special

LOG_ROOT_TAU = 0.5 * math.log(math.tau)


def _of_order(name: str, order: int) -> Callable[[Any], Any]:
    return lambda x: special(name, order, x)


bessel_i0 = _of_order("iv", 0)
bessel_i1 = _of_order("iv", 1)
bessel_i1e = _of_order("ive", 1)
bessel_j0 = _of_order("jv", 0)
bessel_j1 = _of_order("jv", 1)
bessel_k0 = _of_order("kv", 0)
bessel_k0e = _of_order("kve", 0)
bessel_k1 = _of_order("kv", 1)
bessel_k1e = _of_order("kve", 1)
bessel_y0 = _of_order("yv", 0)
bessel_y1 = _of_order("yv", 1)


def bessel_i0e(x: Any) -> Any:
    """At its kink, the derivative is that of `abs`."""
    return special("ive", 0, abs(x))


def zeta(input: Any, other: Any) -> Any:
    return special("hurwitz_zeta", input, other)


def igamma(input: Any, other: Any) -> Any:
    return special("gammainc", input, other)


def igammac(input: Any, other: Any) -> Any:
    return special("gammaincc", input, other)


def betainc(a: Any, b: Any, x: Any) -> Any:
    return special("betainc", a, b, x)


def log_beta(x: Any, y: Any) -> Any:
    return special("betaln", x, y)


@in_float32
def mvlgamma(input: Array, p: int) -> Any:
    return sum([_msc.lgamma(input - k / 2) for k in range(p)], p * (p - 1) / 4 * math.log(math.pi))


def xlogy(input: Any, other: Any) -> Any:
    return _msc.mul0(input, _msc.log(other))


def xlog1py(x: Any, y: Any) -> Any:
    return _msc.mul0(x, _msc.log1p(y))


@in_float32
def logsigmoid(x: Array) -> Any:
    """Each side is the whole function, so every derivative is right at zero."""
    return select(x < 0, x, 0) - _msc.log1p(_msc.exp(select(x < 0, x, -x)))


def logit(p: Array) -> Any:
    """Near a half, the quotient would round away the answer."""
    is_central = abs(p - 0.5) < 0.125
    return select(is_central, _msc.log1p(2 * (p - 0.5) / (1 - p)), _msc.log(p / (1 - p)))


def ndtr(z: Array) -> Any:
    return 0.5 * _msc.erfc(z * -math.sqrt(0.5))


def log_ndtr(z: Array) -> Any:
    return special("log_ndtr", z)


def log_of_share(share: Array, rest: Array) -> Any:
    """Of two probabilities that add up to 1, the smaller has the precision."""
    is_most = share > 0.5
    return select(is_most, _msc.log1p(-select(is_most, rest, 0)), _msc.log(share))
