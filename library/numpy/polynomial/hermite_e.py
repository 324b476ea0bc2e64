"""The probabilists' Hermite series."""

import math

from numpy.polynomial._family import Family

_family = Family(lambda k: (1, 0, k), math.sqrt(2 * math.pi))

hermeval = _family.value
hermevander = _family.vander
hermefit = _family.fit
hermegauss = _family.gauss
