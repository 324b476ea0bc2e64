"""Polynomials, and series in each basis."""

import numpy as np
from numpy.polynomial import Chebyshev, Hermite, HermiteE, Laguerre, Legendre, Polynomial, polyutils
from numpy.polynomial import chebyshev, hermite, hermite_e, laguerre, legendre, polynomial

MODULES = {"poly": polynomial, "cheb": chebyshev, "leg": legendre, "herm": hermite, "herme": hermite_e, "lag": laguerre}
CLASSES = Polynomial, Chebyshev, Legendre, Hermite, HermiteE, Laguerre
COVERS = {"polyutils.": polyutils, ".": Polynomial}
INPUTS = {"t": lambda: np.array([-0.5, 0.25, 0.75, 1.25, 1.5, 2.75]), "long": lambda: np.sin(np.arange(40.0) ** 2)}


def each(name, *args, **options):
    """Calls the function of this name in every basis that has it."""
    found = [getattr(module, name.replace("*", prefix), None) for prefix, module in MODULES.items()]
    return [function(*args, **options) for function in found if function]


CASES = [
    lambda x, v: (each("*val", x, v), each("*val", x[0, 0], v[:1]), each("*val", [0, 1], [1, 2])),
    lambda x, v, z: (each("*val", v[:2], x), each("*val", v[:3], x, tensor=False), each("*val", z, v)),
    lambda long, v: each("*val", v / 5, long / 10.0 ** np.arange(40)),
    lambda v, w, x: (each("*val2d", v, w, x), each("*grid2d", v[:2], w[:1], x)),
    lambda v, w, x: (each("*val3d", v, w, v, x[..., None] * w[:2]), each("*grid3d", v[:2], w[:1], 2, x[None])),
    lambda v, w: (each("*vander", v, 3), each("*vander2d", v, w, [1, 2]), each("*vander3d", v[:1], w[:1], v[1:2], [1, 1, 1])),
    lambda v, w: (each("*add", v, w[:2]), each("*sub", v[:2], w), each("*line", v[0], v[1])),
    lambda v, w: (each("*mul", v, w[:3]), each("*mulx", v), each("*pow", v[:2], 3)),
    lambda v, w: (each("*div", v, w[:2]), each("*div", v[:2], w), polynomial.polydiv(v, w[:1])[0]),
    lambda i: (each("*add", i[0], [1, 1, -2]), each("*mul", i[1, ::-1], i[1, :1]), each("*trim", i[1, ::-1])),
    lambda i: polynomial.polydiv(i[0], i[1, :1]),
    lambda v, x: (each("*der", v), each("*der", v, 2, v[0]), each("*der", x, axis=1), each("*der", v, 5)),
    lambda v, x: (each("*int", v), each("*int", v[:2], 2, [v[2], 1], v[3], 2), each("*int", x, axis=1)),
    lambda v: (each("*2poly", v), each("poly2*", v), each("*weight", v / 4)),
    lambda v: (each("*fromroots", v), each("*companion", v), polynomial.polyvalfromroots(v[:2] / 3, v)),
    lambda v: each("*roots", v * [1, 9, 0.3, -1]),
    lambda t, w: (each("*fit", t, np.sin(t), 2), each("*fit", t[:4], w, [0, 2], w=w)),
    lambda t: legendre.legfit(t, np.c_[np.exp(t), t**4], 2, full=True),
    lambda v: [w @ np.exp(v[3] * nodes) for nodes, w in each("*gauss", 12)],
    lambda v: chebyshev.chebinterpolate(lambda y, a: np.exp(a * y), 4, (v[3],)),
    lambda: (each("*gauss", 3), chebyshev.chebpts1(3), chebyshev.chebpts2(4)),
    lambda: [[getattr(m, prefix + name) for name in ("domain", "zero", "one", "x")] for prefix, m in MODULES.items()],
    lambda v, w, x: [cls(v, w[:2])(x) for cls in CLASSES],
    lambda v, w, x: [(p.deriv(2)(x), p.integ(lbnd=1, k=w[2])(x)) for p in (Polynomial(v), Chebyshev(v, w[:2]))],
    lambda v, w: [(w[0] * p**2 - p * Chebyshev(w) / 3 + 1).coef for p in [-Chebyshev(v)]],
    lambda v, w: [q.coef for p in [Legendre(v)] for q in (p // Legendre(w[:2]), p % w[:3], 2 - p, p(p.cutdeg(1)))],
    lambda v, w: Polynomial(v) + Chebyshev(w),
    lambda v, w: Polynomial(v, w[:2]) * Polynomial(w),
    lambda t, x: [(p(x), p.coef, p.domain, p.convert().coef) for p in [Polynomial.fit(t, np.exp(t), 3)]],
    lambda t: (Chebyshev.fit(t, np.exp(t), 2, [], w=t + 1).coef, Laguerre.fit(t, t**3, 2, [0, 3], full=True)[1][0]),
    lambda v, w: (Chebyshev(v, w[:2]).convert(kind=Hermite).coef, Laguerre.cast(Polynomial(v), w[:2]).coef),
    lambda v, w: (Polynomial.fromroots(v).coef, Hermite.identity(w[:2]).coef),
    lambda v, w: Legendre.fromroots(v, w[:2]).roots(),
    lambda v: (Legendre.basis(3)(v), Chebyshev.interpolate(lambda y: np.sin(v[0] * y), 5, [0, 1]).linspace(3)),
    lambda v: [(p.degree(), p.trim(0.6).coef, p.truncate(2).coef, list(p.copy()), p.mapparms()) for p in [Polynomial(v)]],
    lambda v, w: [(bool(p == q), bool(p.has_samecoef(q)), p.has_sametype(q), not p.has_samedomain(q), not p.has_samewindow(q)) for p, q in [(Hermite(v), Hermite(w))]],
    lambda v: [(repr(p), str(p)) for p in (Polynomial(v), Chebyshev([1 / 3, -2e9, 0], [0, 2], symbol="t"))],
    lambda v, z: [str(np.poly1d(c)) for c in (v / 3, z, [1, 0, 0], [-2, 1], [0], [1] + [0] * 9 + [2, -1, 0])],
    lambda v: str(np.poly1d(v, variable="t")),
    lambda: str(Polynomial(np.arange(14) / 7)),
    lambda v, w: (polyutils.getdomain(v), polyutils.mapdomain(v, w[:2], w[2:]), polyutils.mapparms(v[:2], w[:2])),
    lambda v, k: (polyutils.as_series([v, k]), polyutils.trimseq(k), polyutils.trimcoef(v, 0.6)),
    lambda t, w: (np.polyfit(t, np.exp(t), 2, w=t + 1), np.polyfit(t, np.c_[t**3, t], 1), np.polyfit(t[:4], w, 1, full=True)),
    lambda t: (np.polyfit(t, np.exp(t), 2, cov=True), np.polyfit(t, np.c_[t**3, t**2], 1, w=t + 1, cov="unscaled")),
    lambda v, w: np.polyfit(v, w[:3], 1),
    lambda long, x: np.polyval(long, x / 4),
    lambda v, w: (np.polyder(v, 2), np.polyint(v, 2, w[:2]), np.polyadd(v, w[:2]), np.polysub(v[:2], w), np.polymul(v, w)),
    lambda v, w: np.polydiv(v, w[:2]),
    lambda v, z: (np.poly(v), np.poly(z)),
    lambda v, s: (np.sort(np.roots(v)), np.sort(np.roots(np.poly(v))), np.poly(s)),
    lambda v, w, x: [(p(x), (p * p - 1).deriv()(x), p.integ().coeffs, p[1], p(np.poly1d(w[:2])).c) for p in [np.poly1d(v)]],
    lambda v: [(p.__setitem__(5, v[0]), p.c) for p in [np.poly1d(v)]],
]  # fmt: skip
