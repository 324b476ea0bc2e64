"""Laguerre series."""

from numpy.polynomial._family import Family

_family = Family(lambda k: (-1 / (k + 1), (2 * k + 1) / (k + 1), k / (k + 1)), 1)

lagval = _family.value
lagvander = _family.vander
lagfit = _family.fit
laggauss = _family.gauss
