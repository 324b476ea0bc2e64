"""The classical orthogonal polynomials, their Gaussian quadratures, and spherical harmonics."""

import math
from typing import Any

import _msc
import numpy as np
from _msc import select
from numpy.polynomial._family import gauss_rule
from scipy.special._ufuncs import Formula, composed, compute, primitive

eval_legendre = primitive("eval_legendre", 2)
eval_chebyt = primitive("eval_chebyt", 2)
eval_chebyu = primitive("eval_chebyu", 2)
eval_gegenbauer = primitive("eval_gegenbauer", 3)
eval_jacobi = primitive("eval_jacobi", 4)
eval_laguerre = composed("eval_laguerre", 2, lambda n, x: _msc.special("eval_genlaguerre", n, 0, x))
eval_genlaguerre = primitive("eval_genlaguerre", 3)
eval_hermite = primitive("eval_hermite", 2)
eval_hermitenorm = primitive("eval_hermitenorm", 2)
eval_sh_legendre = composed("eval_sh_legendre", 2, lambda n, x: eval_legendre(n, 2 * x - 1))
lpmv = primitive("lpmv", 3)


def assoc_laguerre(x: Any, n: Any, k: Any = 0.0) -> Any:
    return eval_genlaguerre(n, k, x)


def _harmonic(n: Any, m: Any, polar: Any, azimuth: Any) -> Any:
    size = _msc.special("sph_legendre_p", n, m, polar)
    return _msc.complex(size * _msc.cos(m * azimuth), size * _msc.sin(m * azimuth))


def sph_harm_y(n: Any, m: Any, theta: Any, phi: Any) -> Any:
    return np.asarray(compute("sph_harm_y", _harmonic, None, (n, m, theta, phi)))


# Its name before SciPy 1.15, with the azimuth first.
sph_harm = composed("sph_harm", 4, lambda m, n, azimuth, polar: _harmonic(n, m, polar, azimuth))


def _degrees(n: int) -> Any:
    if n < 1 or n != int(n):
        raise ValueError("n must be a positive integer.")
    return np.arange(float(n))


def _rule(centres: Any, squared_links: Any, mass: Any, mu: bool) -> tuple[Any, ...]:
    rule = gauss_rule(centres, _msc.sqrt(squared_links), mass)
    return (*rule, mass) if mu else rule


def roots_jacobi(n: int, alpha: Any, beta: Any, mu: bool = False) -> tuple[Any, ...]:
    if alpha <= -1 or beta <= -1:
        raise ValueError("alpha and beta must be greater than -1.")
    k = _degrees(n)
    s = 2 * k + alpha + beta
    # In the first of each, a factor that may be 0 cancels.
    centres = (beta - alpha) / (s + 2) * select(k == 0, 1, (alpha + beta) / select(k == 0, 1, s))
    k, s = k[1:], s[1:]
    links = 4 * k * (k + alpha) * (k + beta) / (s * s * (s + 1)) * select(k == 1, 1, (s - k) / select(k == 1, 1, s - 1))
    mass = 2.0 ** (alpha + beta + 1) * _msc.special("beta", np.float64(alpha) + 1, beta + 1)
    return _rule(centres, links, mass, mu)


def roots_gegenbauer(n: int, alpha: Any, mu: bool = False) -> tuple[Any, ...]:
    return roots_jacobi(n, alpha - 0.5, alpha - 0.5, mu)


def roots_legendre(n: int, mu: bool = False) -> tuple[Any, ...]:
    return roots_jacobi(n, 0, 0, mu)


def roots_chebyt(n: int, mu: bool = False) -> tuple[Any, ...]:
    return roots_gegenbauer(n, 0, mu)


def roots_chebyu(n: int, mu: bool = False) -> tuple[Any, ...]:
    return roots_gegenbauer(n, 1, mu)


def roots_sh_legendre(n: int, mu: bool = False) -> tuple[Any, ...]:
    nodes, weights = roots_legendre(n)
    return ((nodes + 1) / 2, weights / 2, 1.0)[: 3 if mu else 2]


def roots_genlaguerre(n: int, alpha: Any, mu: bool = False) -> tuple[Any, ...]:
    if alpha <= -1:
        raise ValueError("alpha must be greater than -1.")
    k = _degrees(n)
    return _rule(2 * k + alpha + 1, k[1:] * (k[1:] + alpha), _msc.special("gamma", np.float64(alpha) + 1), mu)


def roots_laguerre(n: int, mu: bool = False) -> tuple[Any, ...]:
    return roots_genlaguerre(n, 0, mu)


def roots_hermite(n: int, mu: bool = False) -> tuple[Any, ...]:
    k = _degrees(n)
    return _rule(0 * k, k[1:] / 2, np.sqrt(math.pi), mu)


def roots_hermitenorm(n: int, mu: bool = False) -> tuple[Any, ...]:
    k = _degrees(n)
    return _rule(0 * k, k[1:], np.sqrt(math.tau), mu)


class orthopoly1d(np.poly1d):
    """A `poly1d` that takes its values from the recurrence, since the sum of its powers would cancel."""

    def __init__(self, n: int, parameters: tuple[Any, ...], value: Formula, roots: Formula, monic: bool) -> None:
        if n < 0:
            raise ValueError("n must be nonnegative.")
        nodes = roots(n, *parameters)[0] if n else np.zeros(0)
        beyond = np.max(nodes, initial=0) + 1
        leading = value(n, *parameters, beyond) / np.prod(beyond - nodes)
        powers = np.atleast_1d(np.poly(nodes))
        if np.all(nodes == -nodes[::-1]):
            powers[1::2] = 0
        super().__init__(powers if monic else powers * leading)
        self._value = lambda x: value(n, *parameters, x) / (leading if monic else 1)

    def __call__(self, val: Any) -> Any:
        return super().__call__(val) if isinstance(val, np.poly1d) else self._value(val)


def _plain_family(value: Formula, roots: Formula) -> Formula:
    return lambda n, monic=False: orthopoly1d(n, (), value, roots, monic)


legendre = _plain_family(eval_legendre, roots_legendre)
chebyt = _plain_family(eval_chebyt, roots_chebyt)
chebyu = _plain_family(eval_chebyu, roots_chebyu)
laguerre = _plain_family(eval_laguerre, roots_laguerre)
hermite = _plain_family(eval_hermite, roots_hermite)
hermitenorm = _plain_family(eval_hermitenorm, roots_hermitenorm)


def gegenbauer(n: int, alpha: Any, monic: bool = False) -> orthopoly1d:
    return orthopoly1d(n, (alpha,), eval_gegenbauer, roots_gegenbauer, monic)


def genlaguerre(n: int, alpha: Any, monic: bool = False) -> orthopoly1d:
    return orthopoly1d(n, (alpha,), eval_genlaguerre, roots_genlaguerre, monic)


def jacobi(n: int, alpha: Any, beta: Any, monic: bool = False) -> orthopoly1d:
    return orthopoly1d(n, (alpha, beta), eval_jacobi, roots_jacobi, monic)
