"""The gamma function's family, with its incomplete forms and the zeta function."""

import math
from typing import Any

import _msc
import numpy as np
from _array import special
from _msc import select
from numpy._ndarray import unboxed
from scipy.special._ufuncs import by_parts, composed, compute, elementwise, primitive


def _is_pole(x: Any) -> Any:
    return (x <= 0) & (x == _msc.floor(x))


def _complex_loggamma(z: Any) -> Any:
    return by_parts("loggamma", z)


def _complex_rgamma(z: Any) -> Any:
    return select((z.imag == 0) & _is_pole(z.real), 0, _msc.exp(-_complex_loggamma(z)))


gamma = primitive("gamma", 1, lambda z: _msc.exp(_complex_loggamma(z)))
rgamma = primitive("rgamma", 1, _complex_rgamma)
gammaln = composed("gammaln", 1, lambda x: select(x == -math.inf, x, _msc.lgamma(x)))
loggamma = composed("loggamma", 1, lambda x: select(x < 0, math.nan, _msc.lgamma(x)), _complex_loggamma)
psi = composed("psi", 1, lambda x: _msc.polygamma(x, 0), lambda z: by_parts("loggamma", z, orders=(1, 0)))
poch = primitive("poch", 2)
beta = primitive("beta", 2)
betaln = primitive("betaln", 2)
binom = primitive("binom", 2)

gammainc = primitive("gammainc", 2)
gammaincc = primitive("gammaincc", 2)
gammaincinv = primitive("gammaincinv", 2)
gammainccinv = primitive("gammainccinv", 2)
betainc = primitive("betainc", 3)
betaincc = primitive("betaincc", 3)
betaincinv = primitive("betaincinv", 3)
betainccinv = primitive("betainccinv", 3)

_hurwitz_zeta = composed("zeta", 2, special.zeta)
_riemann_zeta = composed("zeta", 1, lambda s: _msc.special("riemann_zeta", s))


@elementwise
def gammasgn(x: Any) -> Any:
    x = _msc.stop_gradient(x)
    return select(x >= 0, _msc.copysign(1, x), select(_is_pole(x), math.nan, 1 - 2 * (_msc.floor(x) % 2)))


def _polygamma(n: Any, x: Any) -> Any:
    n = _msc.stop_gradient(n)
    order = select(n == 0, 1, n)
    higher = (-1.0) ** (order + 1) * _msc.special("gamma", order + 1) * special.zeta(order + 1, x)
    return select(n == 0, _msc.polygamma(x, 0), higher)


def polygamma(n: Any, x: Any) -> Any:
    if type(n) is int and _msc.is_constant(n) and 0 <= n < 20:
        return np.asarray(compute("polygamma", lambda at: _msc.polygamma(at, n), None, (x,)))
    return np.asarray(compute("polygamma", _polygamma, None, (n, x)))


def multigammaln(a: Any, d: int) -> Any:
    if d != int(d):
        raise ValueError("d should be a positive integer (dimension)")
    _msc.require(~np.any(np.asarray(a) <= 0.5 * (d - 1)), "ValueError", "multigammaln needs a > 0.5 * (d - 1)")
    return compute("multigammaln", lambda x: special.mvlgamma(x, int(d)), None, (a,))


def zeta(x: Any, q: Any = None, out: Any = None) -> Any:
    return _riemann_zeta(x, out=out) if q is None else _hurwitz_zeta(x, q, out=out)


@elementwise
def zetac(x: Any) -> Any:
    return select(x > 2, special.zeta(x, 2), _msc.special("riemann_zeta", x) - 1)


def bernoulli(n: int) -> Any:
    if n < 0 or n != int(n):
        raise ValueError("n must be a non-negative integer.")
    k = np.arange(int(n) + 1.0)
    return select(k < 2, 1 - 1.5 * k, 0.0 - k * _msc.special("riemann_zeta", 1 - k))


def _whole(function: str, number: Any) -> int:
    if number != int(number):
        raise ValueError(f"{function} with exact=True supports only integers")
    return int(number)


def _exact_factorial(function: str, n: Any, step: int) -> Any:
    def one(number: Any) -> int:
        return 0 if number < 0 else math.prod(range(_whole(function, number), 0, -step))

    if np.ndim(n) == 0:
        return one(n)
    results = [one(number) for number in np.ravel(n).tolist()]
    if any([result >= 2**63 for result in results]):
        raise NotImplementedError(f"msc has no arrays of Python objects, which {function} needs beyond int64")
    return np.array(results, np.int64).reshape(np.shape(n))


def factorial(n: Any, exact: bool = False) -> Any:
    if exact:
        return _exact_factorial("factorial", n, 1)
    n = np.asarray(n, float)
    return unboxed(select(n < 0, 0.0, _msc.special("gamma", n + 1)))


def factorial2(n: Any, exact: bool = False) -> Any:
    if exact:
        return _exact_factorial("factorial2", n, 2)
    n = np.asarray(n, float)
    half = _msc.ceil(n / 2)
    return unboxed(select(n < 0, 0.0, _msc.exp2(half) * _msc.special("poch", n / 2 - half + 1, half)))


def comb(N: Any, k: Any, *, exact: bool = False, repetition: bool = False) -> Any:
    if exact:
        N, k = _whole("comb", N), _whole("comb", k)
        return 0 if N < 0 or k < 0 else math.comb(max(N + k - 1, 0) if repetition else N, k)
    N, k = np.asarray(N), np.asarray(k)
    if repetition:
        return unboxed(select((N > 0) & (k >= 0), binom(N + k - 1, k), (N == 0) & (k == 0)))
    return unboxed(select((k <= N) & (k >= 0), binom(N, k), 0))


def perm(N: Any, k: Any, exact: bool = False) -> Any:
    if exact:
        N, k = _whole("perm", N), _whole("perm", k)
        return 0 if N < 0 or k < 0 else math.perm(N, k)
    N, k = np.asarray(N), np.asarray(k)
    return unboxed(select((k <= N) & (k >= 0), poch(N - k + 1, k), 0))
