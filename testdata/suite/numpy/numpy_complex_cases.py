"""Complex arrays in the functions that are mostly given real ones."""

import numpy as np
from numpy_probe import after

CASES = [
    lambda z: (z**2, z**-3, z**0.5, np.square(z), 2.0**z, z ** z[0], np.power(z, [1, 2, 3, 4])),
    lambda z: (np.where(z.real > 0, z, 0) ** 2, (z.real * 1j) ** 2 == -(z.real**2), np.abs(z * [0, 1, 1, 1]) ** 2),
    lambda z: (np.cumsum(z), np.cumprod(z), np.prod(z), np.mean(z), np.var(z), np.std(z), np.nanmean(z), np.diff(z)),
    lambda z, w: (np.average(z, weights=w), np.trapz(z, w), np.gradient(z, 0.5), np.polyval(z, w), np.polyval(w, z)),
    lambda z, w: (np.vdot(z, z), np.outer(z, w), np.kron(z[:2], z), np.cross(z[:3], w[:3]), np.convolve(z, z, "valid")),
    lambda g, z: (np.einsum("ij,j,i->", g, z[:3], z[:3].conj()), np.einsum("ij,ij->i", g, g), np.trace(g @ g), np.triu(g)),
    lambda z: (np.unwrap(np.angle(z)), np.angle(z, deg=True), np.sign(z), np.reciprocal(z), np.nan_to_num(z)),
    lambda z: (np.max(z), np.min(z), np.argmax(z), z.argmin(), np.maximum(z, 0), np.minimum(z, z[::-1]), np.ptp(z)),
    lambda g: (g.max(0), g.min(1, keepdims=True), g.argmax(1), np.maximum.accumulate(g), np.fmax(g, g.T)),
    lambda z: (z < 1, z >= z[0], z > 0.75, np.less_equal(z, z.conj()), np.clip(z, -1, 1)),
    lambda z, k: after(z, np.add.at(z, k[:4], z[::-1].copy()), np.multiply.at(z, k, 1j), np.subtract.at(z, k[1:], 2)),
    lambda z: (np.add.reduceat(z, [0, 2]), np.divide.accumulate(z), np.subtract.reduce(z), np.multiply.outer(z, z[:2])),
    lambda z, v: after(z, setattr(z, "real", v * v), z.imag.__imul__(v), z.__setitem__(v > 1, 1j * v[v > 1])),
    lambda z: (np.pad(z, 1, "reflect"), np.roll(z, 1), np.repeat(z, 2), np.insert(z, 1, 1j), np.diag(z), np.unique(z)),
    lambda z: (np.linspace(z[0], z[1], 3), np.geomspace(z[0], z[1], 3), np.geomspace(1j, 100j, 3) * z[0], np.vander(z, 3)),
    lambda z, v: (np.select([v > 1], [z], 1j), np.piecewise(z, [v > 1], [np.exp, 1j]), np.vectorize(lambda y: y * y)(z)),
    lambda z, w: (np.polyfit(w, z, 1), np.polynomial.Chebyshev(z)(w), np.histogram(w, 2, weights=z)[0]),
    lambda z: (np.isclose(z, z + 1e-9), np.allclose(z, 0), np.count_nonzero(z), np.any(z), np.isfinite(z), np.rint(z)),
]  # fmt: skip
