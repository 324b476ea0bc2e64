"""Series of powers and of orthogonal polynomials, lowest degree first."""

from numpy.polynomial.chebyshev import Chebyshev  # noqa: F401
from numpy.polynomial.hermite import Hermite  # noqa: F401
from numpy.polynomial.hermite_e import HermiteE  # noqa: F401
from numpy.polynomial.laguerre import Laguerre  # noqa: F401
from numpy.polynomial.legendre import Legendre  # noqa: F401
from numpy.polynomial.polynomial import Polynomial  # noqa: F401
