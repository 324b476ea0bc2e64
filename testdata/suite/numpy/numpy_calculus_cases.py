"""Sampled functions, order statistics, histograms and mapping, with their keywords."""

import numpy as np
from numpy_probe import after

INPUTS = {
    "t": lambda: np.array([-0.5, 0.75, 1.75, 2.75]),
    "long": lambda: np.sin(np.arange(300.0) ** 2),
    "gaps": lambda: np.array([[1.0, np.nan, 3.0, 0.5], [4.0, -2.0, np.nan, 7.0]]),
    "r": lambda: 0.3,
}
METHODS = """inverted_cdf averaged_inverted_cdf closest_observation interpolated_inverted_cdf hazen weibull linear
    median_unbiased normal_unbiased lower higher midpoint nearest""".split()


def ramp(x, slope=2.0):
    if x < 0:
        return 0.0
    return slope * x if x < 1 else x * x + slope - 1


def halvings(x):
    count = 0
    while abs(x) > 0.3:
        x, count = x / 2, count + 1
    return x, count


CASES = [
    lambda x, t, w: np.interp(x, t, w),
    lambda x, t, w, r: (np.interp(x, t, w, r, -r), np.interp(r, t, w), np.interp(x, t, w, period=3.1)),
    lambda v, t, z: np.interp(v, t, z),
    lambda v, w: np.interp(v, np.sort(w), np.cumsum(w)),
    lambda x, t, i: (np.searchsorted(t, x), t.searchsorted(x[0, 0], "right"), np.searchsorted(t, i), np.searchsorted(t[:0], x)),
    lambda n, w: (np.searchsorted(np.sort(n, None), n), np.searchsorted(np.sort(n, None), n, "right")),
    lambda v, w, z: (np.searchsorted(w, v, sorter=np.argsort(w)), np.searchsorted(np.sort(z), z[::-1] * [1, 1, 2, 2])),
    lambda x, t: (np.digitize(x, t), np.digitize(x, t[::-1]), np.digitize(x[0, 0], t, right=True)),
    lambda x, v: np.digitize(x, v),
    lambda v, w: [np.convolve(v, w[:k], mode) for k in (1, 2, 4) for mode in ("full", "same", "valid")],
    lambda v, w: [np.correlate(v[:k], w, mode) for k in (2, 3, 4) for mode in ("full", "same", "valid")],
    lambda z, v, k: (np.correlate(v, z, "full"), np.convolve(k, k, "valid"), np.convolve(k, v[:2], "valid")),
    lambda long: (np.convolve(long, long)[::99], np.convolve(long, long[:280], "valid")[::5], np.correlate(long, long)),
    lambda long, w: np.convolve(long[long > 0], w, "same")[::30],
    lambda x, t, r: (np.gradient(x, r, t[:3]), np.gradient(x, t[:3], axis=1, edge_order=2), np.gradient(x[0], r)),
    lambda x, t, r: (np.trapz(x, t[:3]), np.trapz(x, dx=r, axis=0), np.trapz(x, x * x), np.trapz(t[:1])),
    lambda x, r: (np.diff(x, axis=0, append=r), np.ediff1d(x, r, [r, 1]), np.unwrap(x, period=r * 7)),
    lambda r, x: (np.linspace(0, r, 4), np.linspace(x[0], r, 3, False, True), np.logspace(r, 1, 3, base=2 + r)),
    lambda r: (np.geomspace(r, 2, 4), np.geomspace(-r, -2, 3), np.arange(r, 2, r), np.full(2, r), np.kaiser(4, r)),
    lambda v: [np.quantile(v, [0, 0.125, 0.25, 0.375, 0.5, 0.6, 0.625, 0.9, 1], method=method) for method in METHODS],
    lambda gaps: [np.nanquantile(gaps, [0.2, 0.5], 1, method=method) for method in METHODS],
    lambda x, r: (np.quantile(x, r), np.percentile(x, [100 * r, 80], (0, 1), None, False, "hazen", True)),
    lambda x: after(x, np.median(x, 1, x[:, 0])),
    lambda x: np.quantile(x, x[0]),
    lambda x: np.quantile(x, 0.5, method="cubic"),
    lambda gaps, v, w: (np.nansum((v * w - gaps) ** 2), np.nanmean(v * gaps * w, 1), np.nanstd(gaps * v)),
    lambda gaps, v: (np.where(v > 0, v * np.log(v), 0), (v * np.exp(gaps * v))[gaps == gaps], (v * np.log(v))[2:]),
    lambda v: [after(y, y.__setitem__(1, 0), np.fill_diagonal(y, 0), y[:, 1].fill(0)) for y in [np.outer(v, v) * np.sqrt(v)]],
    lambda gaps, r: (np.nanmedian(gaps, 0), np.nanpercentile(gaps, 70 + r), np.median(gaps[gaps > 0])),
    lambda gaps, w: (np.nansum(gaps, 1, initial=w[0], where=w > 0.5), np.nanprod(gaps, where=w < 3), np.nancumprod(gaps)),
    lambda gaps, w: [f(gaps, axis=1, where=w > 0.5) for f in (np.nanmean, np.nanstd, np.nanvar)],
    lambda gaps, w: (np.nanmax(gaps, 1, initial=w[0], where=w < 3), np.nanmin(gaps, initial=0), np.nanargmax(gaps, 1, keepdims=True)),
    lambda x, m, r: (x.prod(1, where=m, initial=r), x.max(0, initial=r), x.mean(1, where=m), x.std(where=m, ddof=1)),
    lambda x, w: (np.cov(x, aweights=w[:3], fweights=[1, 2, 3]), np.cov(x, rowvar=False), np.corrcoef(x, dtype=np.float32)),
    lambda x, w: (np.average(x, (0, 1), x * x), np.average(x, 1, w[:3], keepdims=True), np.corrcoef(x, w[:3])),
    lambda k, w: (np.bincount(k[:4], w), np.bincount(k[1:], weights=w, minlength=6) / np.bincount(k, minlength=6).max()),
    lambda k: np.bincount(k - 1),
    lambda v, w, t: (np.histogram(v, t, weights=w), np.histogram(v, 3, weights=w, density=True)),
    lambda v, w, r: np.histogram(v, 2, (-r, 2.9), weights=w**2),
    lambda v, w: np.histogram(v, weights=w[:3]),
    lambda n: np.histogram(n),
    lambda v: np.histogram(v[:1], 2)[1],
    lambda long: [np.histogram(long**3, rule)[0] for rule in ("auto", "fd", "scott", "doane", "sqrt", "sturges", "rice")],
    lambda long: np.histogram_bin_edges(long, "auto", (0, 0.5)),
    lambda v, w, t: np.histogram2d(v, w, (2, t), weights=t, density=True),
    lambda x, w: np.histogramdd(x.T, 2, [(0, 3), (-1, 4)], weights=w[:3]),
    lambda v, w: (np.partition(v, (1, 2)), w[np.argpartition(v, -2)[-2:]].sum(), np.sort_complex(v), v[np.lexsort((v, w))]),
    lambda v, k: (np.unique(v[k], return_counts=True), np.intersect1d(v[k], v[:2], return_indices=True)),
    lambda v, k: np.partition(v, k[0] + 1),
    lambda x, k: (np.roll(x, k[0], 1), np.roll(x, -4), np.roll(x[x > 0], 1), np.roll(x[:0], 1, 0), np.roll(x, k[:2], (0, 1))),
    lambda v, k: (np.repeat(v, k[:4]), np.tile(v, k[2]), np.repeat(v, k[2]), np.resize(v, k[0] * 2), np.split(v, k[1:3])),
    lambda v, k, r: (np.pad(v, k[:2], constant_values=r), np.pad(v, 1, "linear_ramp", end_values=r), np.pad(v, 1, "median")),
    lambda v: [np.pad(v, (2, 9), mode, reflect_type="odd") for mode in ("reflect", "symmetric")],
    lambda x: (np.pad(x, 1, "maximum"), np.pad(x, (0, 2), "minimum"), np.pad(x, 1, "wrap")),
    lambda v: np.pad(v, 1.5),
    lambda v, k, r: (np.delete(v, k[1]), np.delete(v, -1), np.delete(v, k[:2]), np.insert(v, k[0], r), np.insert(v, k[:2], r)),
    lambda v, k: np.delete(v, k[0] + 1),
    lambda x, a: (np.einsum(x, [0, 1], a, [1, 2]), np.einsum(x, [..., 1], a, [1, 1], [1, ...]), np.einsum(a, [0, 0])),
    lambda x, a, v: np.einsum("i,l,ij,jk,kl", v[:2], v[:3], x, a, a, optimize=True)[()],
    lambda x, a: (np.einsum("ij,ij->i", x, x), np.einsum("bi,ij,bj->b", x, a, x), np.einsum("ij,ik,il->jkl", x, x, x)),
    lambda x, r: np.piecewise(x, [x < 0, x > 3], [lambda y, p: p * y, r, lambda y, p: np.sqrt(y) ** p], 2 * r),
    lambda v: (np.piecewise(v[0], [v[0] < 0, v[0] >= 0], [np.sin, np.cos]), np.piecewise(v, [v > 9], [np.max, np.sin])),
    lambda v: np.piecewise(v, [v > 0], [1, 2, 3]),
    lambda x, r: np.select([x < 0, x < 1], [x**2, r], -x),
    lambda x, r: (np.vectorize(ramp)(x), np.vectorize(ramp)(x, slope=x[0]), np.vectorize(ramp, "f")(r)),
    lambda long: np.vectorize(ramp)(2 * long)[::30],
    lambda x: np.vectorize(halvings)(x),
    lambda x: np.vectorize(lambda y: y if y < 0 else 1)(x),
    lambda x, v: np.vectorize(lambda p, y: np.polyval(p, y), excluded={0})(v, x),
    lambda x, v: np.vectorize(np.outer, signature="(m),(n)->(m,n)")(x, v),
    lambda x, i: np.vectorize(otypes=[float])(lambda y, j: y * j)(x, i),
    lambda v: np.vectorize(ramp, otypes=[float])(v[v > 9]),
    lambda v: np.vectorize(ramp)(v[:0]),
    lambda x, t, w: np.apply_along_axis(np.interp, 1, x, t, w),
    lambda x: (np.apply_along_axis(lambda y: np.outer(y, y), 0, x), np.apply_along_axis(np.linalg.norm, -1, x[0])),
    lambda long: np.apply_along_axis(lambda y: y.max() - y[0], 1, long.reshape(25, 3, 4))[::6],
    lambda x: np.fromfunction(lambda i, j: x * i + j, (2, 3)),
    lambda long: sum(long.reshape(20, 15)[i, j] * i for i, j in np.ndindex(20, 15)),
    lambda long: sum(y * j for (_, j), y in np.ndenumerate(long.reshape(20, 15))),
    lambda x: (np.emath.sqrt(x), np.emath.sqrt(x * x), np.emath.log(x), np.emath.log2(x), np.emath.log10(x)),
    lambda x: (np.emath.arccos(x), np.emath.arcsin(x), np.emath.arctanh(x), np.emath.logn(3, x), np.emath.power(x, 0.5)),
    lambda x: after(x, np.fill_diagonal(x.reshape(6, 1), x[0, :2].copy(), True), x.itemset(1, 7.0), x.itemset((1, 2), 8)),
    lambda x: (x.base is None, x[0].base is x, x.T[1:].base is x, x[[0]][0, 0], (x + 1).base, x.copy().base),
]  # fmt: skip
