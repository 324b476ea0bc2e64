"""Legendre series."""

from typing import Any

import numpy as np
from numpy.polynomial._family import POWERS, Family
from numpy.polynomial._series import Series
from numpy.polynomial.polyutils import trimcoef

_basis = Family(lambda k: ((2 * k + 1) / (k + 1), 0, k / (k + 1)), lambda k: (2 * k + 1, 0, -1 / (2 * k + 1)), 2.0)

legdomain = np.array([-1, 1])
legzero = np.array([0])
legone = np.array([1])
legx = np.array([0, 1])

legval = _basis.value
legval2d = _basis.value2d
legval3d = _basis.value3d
leggrid2d = _basis.grid2d
leggrid3d = _basis.grid3d
legvander = _basis.vander
legvander2d = _basis.vander2d
legvander3d = _basis.vander3d
legadd = _basis.add
legsub = _basis.subtract
legline = _basis.line
legmul = _basis.multiply
legmulx = _basis.multiply_by_x
legdiv = _basis.divide
legder = _basis.derivative
legint = _basis.integral
legfit = _basis.fit
legroots = _basis.roots
legfromroots = _basis.from_roots
legcompanion = _basis.companion
legtrim = trimcoef
legpow = _basis.power
leggauss = _basis.gauss


def leg2poly(c: Any) -> Any:
    return _basis.composed(c, POWERS)


def poly2leg(pol: Any) -> Any:
    return POWERS.composed(pol, _basis)


def legweight(x: Any) -> Any:
    return x * 0.0 + 1.0


class Legendre(Series):
    _family = _basis
    basis_name = "P"
