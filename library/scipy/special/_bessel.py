"""Bessel functions of a real argument, with their spherical forms, derivatives and zeros, and Airy's functions."""

import math
from typing import Any

import _msc
import numpy as np
from _array import special
from _msc import select
from scipy.special._ufuncs import Formula, composed, compute, primitive, with_several_results

jv = primitive("jv", 2)
yv = primitive("yv", 2)
iv = primitive("iv", 2)
ive = primitive("ive", 2)
kv = primitive("kv", 2)
kve = primitive("kve", 2)
yn = composed("yn", 2, lambda n, x: _msc.special("yv", _msc.trunc(n), x))
kn = composed("kn", 2, lambda n, x: _msc.special("kv", _msc.trunc(n), x))
hankel1 = composed("hankel1", 2, lambda v, x: _msc.complex(jv(v, x), yv(v, x)))
hankel2 = composed("hankel2", 2, lambda v, x: _msc.complex(jv(v, x), -yv(v, x)))

j0 = composed("j0", 1, special.bessel_j0)
j1 = composed("j1", 1, special.bessel_j1)
y0 = composed("y0", 1, special.bessel_y0)
y1 = composed("y1", 1, special.bessel_y1)
i0 = composed("i0", 1, special.bessel_i0)
i0e = composed("i0e", 1, special.bessel_i0e)
i1 = composed("i1", 1, special.bessel_i1)
i1e = composed("i1e", 1, special.bessel_i1e)
k0 = composed("k0", 1, special.bessel_k0)
k0e = composed("k0e", 1, special.bessel_k0e)
k1 = composed("k1", 1, special.bessel_k1)
k1e = composed("k1e", 1, special.bessel_k1e)


def _derivative(name: str) -> Formula:
    def derivative(v: Any, z: Any, n: int = 1) -> Any:
        if n < 0:
            raise ValueError("n must be a non-negative integer")
        return compute(name + "p", lambda *operands: _msc.special(name, *operands, orders=(0, n)), None, (v, z))

    return derivative


jvp = _derivative("jv")
yvp = _derivative("yv")
ivp = _derivative("iv")
kvp = _derivative("kv")


def h1vp(v: Any, z: Any, n: int = 1) -> Any:
    return _msc.complex(jvp(v, z, n), yvp(v, z, n))


def h2vp(v: Any, z: Any, n: int = 1) -> Any:
    return _msc.complex(jvp(v, z, n), -yvp(v, z, n))


def _spherical(name: str) -> Formula:
    def spherical(n: Any, z: Any, derivative: bool = False) -> Any:
        def formula(order: Any, x: Any) -> Any:
            return _msc.special(name, _msc.trunc(order), x, orders=(0, 1 if derivative else 0))

        return compute(name, formula, None, (n, z))

    return spherical


spherical_jn = _spherical("spherical_jn")
spherical_yn = _spherical("spherical_yn")
spherical_in = _spherical("spherical_in")
spherical_kn = _spherical("spherical_kn")


@with_several_results
def airy(x: Any) -> tuple[Any, ...]:
    return tuple([_msc.special(name, x, orders=(order,)) for name in ("airy_ai", "airy_bi") for order in (0, 1)])


def _zeros(name: str, order: int) -> Formula:
    """Neighbouring zeros are over 2 apart, and each one is above the order. So a grid brackets them, for bisection."""

    def zeros(n: int, nt: int) -> Any:
        if n != int(n) or nt != int(nt) or nt <= 0:
            raise ValueError("the order must be an integer, and the number of zeros a positive one")

        def is_positive(x: Any) -> Any:
            return _msc.special(name, abs(n), x, orders=(0, order)) > 0

        grid = np.arange(abs(n) + 0.25, (nt + abs(n) / 2 + 1) * math.pi, 1.0)
        signs = is_positive(grid)
        low = grid[np.argsort(signs[:-1] == signs[1:], kind="stable")[: int(nt)]]
        before = is_positive(low)
        for halvings in range(1, 56):
            middle = low + 0.5**halvings
            low = select(is_positive(middle) == before, middle, low)
        return low

    return zeros


jn_zeros = _zeros("jv", 0)
jnp_zeros = _zeros("jv", 1)
yn_zeros = _zeros("yv", 0)
ynp_zeros = _zeros("yv", 1)
