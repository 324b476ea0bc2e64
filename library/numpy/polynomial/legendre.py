"""Legendre series."""

from numpy.polynomial._family import Family

_family = Family(lambda k: ((2 * k + 1) / (k + 1), 0, k / (k + 1)), 2)

legval = _family.value
legvander = _family.vander
legfit = _family.fit
leggauss = _family.gauss
