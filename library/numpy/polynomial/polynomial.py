"""Series of powers."""

from numpy.polynomial._family import Family

_family = Family(lambda _: (1, 0, 0), 1)

polyval = _family.value
polyvander = _family.vander
polyfit = _family.fit
