"""MindSpore's names for the special functions."""

from _array.special import (  # noqa: F401
    bessel_i0, bessel_i0e, bessel_i1, bessel_i1e, bessel_j0, bessel_j1, bessel_k0, bessel_k0e, bessel_k1, bessel_k1e,
    bessel_y0, bessel_y1, betainc, igamma, igammac, zeta,
)  # fmt: skip
