"""The physicists' Hermite series."""

import math

from numpy.polynomial._family import Family

_family = Family(lambda k: (2, 0, 2 * k), math.sqrt(math.pi))

hermval = _family.value
hermvander = _family.vander
hermfit = _family.fit
hermgauss = _family.gauss
