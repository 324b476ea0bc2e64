"""Series of powers."""

from typing import Any

import numpy as np
from numpy.polynomial._family import POWERS
from numpy.polynomial._series import Series
from numpy.polynomial.polyutils import trimcoef

polydomain = np.array([-1, 1])
polyzero = np.array([0])
polyone = np.array([1])
polyx = np.array([0, 1])

polyval = POWERS.value
polyval2d = POWERS.value2d
polyval3d = POWERS.value3d
polygrid2d = POWERS.grid2d
polygrid3d = POWERS.grid3d
polyvander = POWERS.vander
polyvander2d = POWERS.vander2d
polyvander3d = POWERS.vander3d
polyadd = POWERS.add
polysub = POWERS.subtract
polyline = POWERS.line
polymul = POWERS.multiply
polymulx = POWERS.multiply_by_x
polydiv = POWERS.divide
polyder = POWERS.derivative
polyint = POWERS.integral
polyfit = POWERS.fit
polyroots = POWERS.roots
polyfromroots = POWERS.from_roots
polycompanion = POWERS.companion
polytrim = trimcoef


def polypow(c: Any, pow: Any, maxpower: int | None = None) -> Any:
    return POWERS.power(c, pow, maxpower)


def polyvalfromroots(x: Any, r: Any, tensor: bool = True) -> Any:
    x, r = np.asarray(x), np.atleast_1d(r) * 1.0
    return np.prod(x - (r.reshape(r.shape + (1,) * x.ndim) if tensor else r), axis=0)


class Polynomial(Series):
    _family = POWERS
    basis_name = None
