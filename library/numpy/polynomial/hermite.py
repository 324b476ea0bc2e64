"""The physicists' Hermite series."""

import math
from typing import Any

import numpy as np
from numpy.polynomial._family import POWERS, Family
from numpy.polynomial._series import Series
from numpy.polynomial.polyutils import trimcoef

_basis = Family(lambda k: (2, 0, 2 * k), lambda k: (2 * k + 2, 0, 0), math.sqrt(math.pi))

hermdomain = np.array([-1, 1])
hermzero = np.array([0])
hermone = np.array([1])
hermx = np.array([0, 0.5])

hermval = _basis.value
hermval2d = _basis.value2d
hermval3d = _basis.value3d
hermgrid2d = _basis.grid2d
hermgrid3d = _basis.grid3d
hermvander = _basis.vander
hermvander2d = _basis.vander2d
hermvander3d = _basis.vander3d
hermadd = _basis.add
hermsub = _basis.subtract
hermline = _basis.line
hermmul = _basis.multiply
hermmulx = _basis.multiply_by_x
hermdiv = _basis.divide
hermder = _basis.derivative
hermint = _basis.integral
hermfit = _basis.fit
hermroots = _basis.roots
hermfromroots = _basis.from_roots
hermcompanion = _basis.companion
hermtrim = trimcoef
hermpow = _basis.power
hermgauss = _basis.gauss


def herm2poly(c: Any) -> Any:
    return _basis.composed(c, POWERS)


def poly2herm(pol: Any) -> Any:
    return POWERS.composed(pol, _basis)


def hermweight(x: Any) -> Any:
    return np.exp(-(x**2))


class Hermite(Series):
    _family = _basis
    basis_name = "H"
