"""Another name of `numpy.emath`."""

from numpy.emath import arccos, arcsin, arctanh, log, log2, log10, logn, power, sqrt  # noqa: F401
