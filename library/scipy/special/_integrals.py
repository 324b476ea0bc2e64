"""Exponential and elliptic integrals, the hypergeometric functions, and Lambert's W."""

from typing import Any

import _msc
import numpy as np
from _unused import hints
from scipy.special._ufuncs import by_parts, composed, primitive, with_several_results

expi = primitive("expi", 1)
exp1 = composed("exp1", 1, lambda x: _msc.special("expn", 1, x))
expn = primitive("expn", 2)
spence = primitive("spence", 1)

ellipk = composed("ellipk", 1, lambda m: _msc.special("ellipkm1", 1 - m))
ellipkm1 = primitive("ellipkm1", 1)
ellipe = primitive("ellipe", 1)
ellipkinc = primitive("ellipkinc", 2)
ellipeinc = primitive("ellipeinc", 2)
elliprf = primitive("elliprf", 3)
elliprd = primitive("elliprd", 3)

hyp0f1 = primitive("hyp0f1", 2)
hyp1f1 = primitive("hyp1f1", 3)
hyp2f1 = primitive("hyp2f1", 4)


@with_several_results
def sici(x: Any) -> tuple[Any, Any]:
    return _msc.special("sine_integral", x), _msc.special("cosine_integral", x)


@with_several_results
def ellipj(u: Any, m: Any) -> tuple[Any, Any, Any, Any]:
    amplitude = _msc.special("jacobi_amplitude", u, m)
    sn, cn = _msc.sin(amplitude), _msc.cos(amplitude)
    return sn, cn, _msc.sqrt(cn * cn + (1 - m) * sn * sn), amplitude


def lambertw(z: Any, k: Any = 0, tol: float = 1e-8) -> Any:
    hints(tol)  # It always converges.
    return by_parts("lambertw", np.asarray(z, complex), np.asarray(k, int))
