"""The probabilists' Hermite series."""

import math
from typing import Any

import numpy as np
from numpy.polynomial._family import POWERS, Family
from numpy.polynomial._series import Series
from numpy.polynomial.polyutils import trimcoef

_basis = Family(lambda k: (1, 0, k), lambda k: (k + 1, 0, 0), math.sqrt(2 * math.pi))

hermedomain = np.array([-1, 1])
hermezero = np.array([0])
hermeone = np.array([1])
hermex = np.array([0, 1])

hermeval = _basis.value
hermeval2d = _basis.value2d
hermeval3d = _basis.value3d
hermegrid2d = _basis.grid2d
hermegrid3d = _basis.grid3d
hermevander = _basis.vander
hermevander2d = _basis.vander2d
hermevander3d = _basis.vander3d
hermeadd = _basis.add
hermesub = _basis.subtract
hermeline = _basis.line
hermemul = _basis.multiply
hermemulx = _basis.multiply_by_x
hermediv = _basis.divide
hermeder = _basis.derivative
hermeint = _basis.integral
hermefit = _basis.fit
hermeroots = _basis.roots
hermefromroots = _basis.from_roots
hermecompanion = _basis.companion
hermetrim = trimcoef
hermepow = _basis.power
hermegauss = _basis.gauss


def herme2poly(c: Any) -> Any:
    return _basis.composed(c, POWERS)


def poly2herme(pol: Any) -> Any:
    return POWERS.composed(pol, _basis)


def hermeweight(x: Any) -> Any:
    return np.exp(-0.5 * x**2)


class HermiteE(Series):
    _family = _basis
    basis_name = "He"
