"""Chebyshev series."""

import math

from numpy.polynomial._family import Family

_family = Family(lambda k: (2 if k else 1, 0, 1), math.pi)

chebval = _family.value
chebvander = _family.vander
chebfit = _family.fit
chebgauss = _family.gauss
