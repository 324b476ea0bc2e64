"""Chebyshev series."""

import math
from typing import Any

import numpy as np
from numpy.polynomial._family import POWERS, Family
from numpy.polynomial._series import Series
from numpy.polynomial.polyutils import mapdomain, trimcoef

_basis = Family(
    lambda k: (1 + (k > 0), 0, 1), lambda k: ((1 + (k > 0)) * (k + 1), 0, (k > 1) / (2 - 2 * k + (k == 1)))
)

chebdomain = np.array([-1, 1])
chebzero = np.array([0])
chebone = np.array([1])
chebx = np.array([0, 1])

chebval = _basis.value
chebval2d = _basis.value2d
chebval3d = _basis.value3d
chebgrid2d = _basis.grid2d
chebgrid3d = _basis.grid3d
chebvander = _basis.vander
chebvander2d = _basis.vander2d
chebvander3d = _basis.vander3d
chebadd = _basis.add
chebsub = _basis.subtract
chebline = _basis.line
chebmul = _basis.multiply
chebmulx = _basis.multiply_by_x
chebdiv = _basis.divide
chebder = _basis.derivative
chebint = _basis.integral
chebfit = _basis.fit
chebroots = _basis.roots
chebfromroots = _basis.from_roots
chebcompanion = _basis.companion
chebtrim = trimcoef
chebpow = _basis.power


def cheb2poly(c: Any) -> Any:
    return _basis.composed(c, POWERS)


def poly2cheb(pol: Any) -> Any:
    return POWERS.composed(pol, _basis)


def chebweight(x: Any) -> Any:
    return 1 / (np.sqrt(1.0 + x) * np.sqrt(1.0 - x))


def chebpts1(npts: int) -> Any:
    if npts < 1:
        raise ValueError("npts must be >= 1")
    return np.sin(np.arange(1 - npts, npts, 2) * (math.pi / 2 / npts))


def chebpts2(npts: int) -> Any:
    if npts < 2:
        raise ValueError("npts must be >= 2")
    return np.cos(np.linspace(-math.pi, 0, npts))


def chebgauss(deg: int) -> tuple[Any, Any]:
    return -chebpts1(deg), np.full(deg, math.pi / deg)


def chebinterpolate(func: Any, deg: int, args: Any = ()) -> Any:
    nodes = chebpts1(deg + 1)
    c = chebvander(nodes, deg).T @ func(nodes, *args) * (2 / (deg + 1))
    c[0] /= 2
    return c


class Chebyshev(Series):
    _family = _basis
    basis_name = "T"

    @classmethod
    def interpolate(cls, func: Any, deg: int, domain: Any = None, args: Any = ()) -> "Chebyshev":
        domain = cls.domain if domain is None else domain
        return cls(chebinterpolate(lambda x: func(mapdomain(x, cls.window, domain), *args), deg), domain)
