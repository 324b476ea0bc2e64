"""Laguerre series."""

from typing import Any

import numpy as np
from numpy.polynomial._family import POWERS, Family
from numpy.polynomial._series import Series
from numpy.polynomial.polyutils import trimcoef

_basis = Family(lambda k: (-1 / (k + 1), (2 * k + 1) / (k + 1), k / (k + 1)), lambda _: (-1, 1, 0))

lagdomain = np.array([0, 1])
lagzero = np.array([0])
lagone = np.array([1])
lagx = np.array([1, -1])

lagval = _basis.value
lagval2d = _basis.value2d
lagval3d = _basis.value3d
laggrid2d = _basis.grid2d
laggrid3d = _basis.grid3d
lagvander = _basis.vander
lagvander2d = _basis.vander2d
lagvander3d = _basis.vander3d
lagadd = _basis.add
lagsub = _basis.subtract
lagline = _basis.line
lagmul = _basis.multiply
lagmulx = _basis.multiply_by_x
lagdiv = _basis.divide
lagder = _basis.derivative
lagint = _basis.integral
lagfit = _basis.fit
lagroots = _basis.roots
lagfromroots = _basis.from_roots
lagcompanion = _basis.companion
lagtrim = trimcoef
lagpow = _basis.power
laggauss = _basis.gauss


def lag2poly(c: Any) -> Any:
    return _basis.composed(c, POWERS)


def poly2lag(pol: Any) -> Any:
    return POWERS.composed(pol, _basis)


def lagweight(x: Any) -> Any:
    return np.exp(-x)


class Laguerre(Series):
    _family = _basis
    basis_name = "L"
    domain = window = lagdomain
