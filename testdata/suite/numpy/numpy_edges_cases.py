"""NaNs, infinities, ties, empty arrays and the ends of each dtype's range."""

import warnings

import numpy as np
from numpy_probe import after

inf, nan = np.inf, np.nan
ENDS = np.array([0.0, -0.0, 5e-324, -1e-310, 1.0, -8.0, 2.0**52 - 0.5, 1.7e308, inf, -inf, nan])
HALVES = np.array([0, 6e-8, -6e-5, 1, -1, 2, 1000, 65504, inf], np.float16)


def text(*arrays):
    """Every digit."""
    return str([np.asarray(array).tolist() for array in arrays])


def warned(action):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        action()
    return [f"{each.category.__name__}: {each.message}" for each in caught]


def within(action, **modes):
    with np.errstate(**modes):
        return warned(action), np.geterr()


CASES = [
    lambda: text(*np.frexp(ENDS), *np.modf(ENDS), np.signbit(ENDS[:-1])),
    lambda: text(*np.frexp(np.nextafter(2.0 ** np.array([-1022, -3, 60, 1023]), 0))),
    lambda: text(np.ldexp([1e-300, 1e300, 0, 3], [2000, -2000, 5000, -1074])),
    lambda: text(np.nextafter(ENDS, 1), np.spacing(ENDS[2:-3])),
    lambda: text(np.nextafter(HALVES, np.float16(inf)), np.nextafter(HALVES, np.float16(-3))),
    lambda: (np.spacing(np.float32(10)) * 2**20, np.spacing(np.float16(3)), np.spacing(np.float32(-10)) * 2**20),
    lambda: text(np.log2(2.0 ** np.arange(-60, 60, 7)), np.log10(10.0 ** np.arange(16)), np.cbrt([-8, 64])),
    lambda: (np.hypot([3e200, 3e-200, inf], [4e200, 4e-200, nan]) * [1e-200, 1e200, 1], np.hypot.reduce([3, 4, 12])),
    lambda: np.logaddexp([inf, -inf, inf, nan, 1000, -inf], [inf, -inf, -inf, inf, 1000, 2]),
    lambda: (np.logaddexp(0, -40) * 1e18, np.logaddexp2(3, 3), np.logaddexp(np.float32(1), np.float32(2))),
    lambda: (np.fmod(np.int8([-128, 7, -7]), np.int8([3, -2, 0])), np.fmod([-0.5, 5, inf], [inf, 0, 2])),
    lambda: (np.gcd(np.uint8(12), np.uint8(18)), np.gcd([0, -4], 0), np.lcm(0, [0, 3]), np.gcd.reduce([12, 18])),
    lambda v: np.gcd(v, 2),
    lambda v: np.lcm(2, v),
    lambda v: np.ldexp(2, v),
    lambda v: np.packbits(v),
    lambda v: np.bincount(abs(v)),
    lambda: np.binary_repr(2.5),
    lambda: (np.heaviside([nan, 0, -2], 0.5), np.heaviside([0, 1], 2), np.heaviside(np.float32(0), np.float32(2))),
    lambda: (np.round(np.float32(2.345), 1), np.round([1250, -15], -1), np.round([inf, nan, 0.5], 2)),
    lambda z: (np.round(z / 3, 2), np.log2(z), np.exp2(z), np.float_power(z, 2), np.float_power(2, z), np.sinc(z)),
    lambda: np.nan_to_num(np.array([complex(nan, 1), complex(2, inf)]), posinf=7),
    lambda n: after(n, np.nan_to_num(n, copy=False, posinf=5)),
    lambda u: np.isclose(u, u[::-1], atol=254),
    lambda: np.array([2**60 + 1, -1, 2**62]) > np.array([2**60, 2**64 - 1, 2**62 + 1], np.uint64),
    lambda: (np.uint64(2**63 + 1) == 2**63 - 1, np.uint64(2**60 + 1) != np.int64(2**60), np.uint64(0) <= -1),
    lambda v, w: (np.less(v, w, dtype=bool), np.add(v, w, dtype=np.float32), np.sqrt(4, dtype=np.float32)),
    lambda v: np.add(v, v, dtype=int),
    lambda v: np.add(v, v, dtype=int, casting="unsafe"),
    lambda v: np.add(v, v, out=np.zeros(4, np.float32), casting="safe"),
    lambda x: after(x, np.maximum.at(x.T[::2], ([0, 1], [1, 0]), 9)),
    lambda n: (np.maximum.accumulate(n, 1), np.minimum.reduce([], initial=2), np.logical_and.reduce([])),
    lambda: (np.max(np.zeros((0, 2)), 0, initial=-1), np.var([]), np.median([]), np.nanmax([nan])),
    lambda n: (np.nanvar(n[:1], 0, ddof=1), np.nanmin([[nan, nan], [1, nan]], 1), np.nanargmin([nan, 3, 2])),
    lambda: np.nanargmax([nan, nan]),
    lambda z, f: (np.var(z), np.std(z.astype(np.complex64)), np.var(f, dtype=float), np.var([1, 2], dtype=np.float32)),
    lambda x, m: (np.var(x, 1, where=m), np.mean(x, where=m[0]), np.all(x > 0, 1, where=m), np.sum(x, (), where=m)),
    lambda v: text(np.std(v), np.var(v), np.std([1, 2, 3, 4]), np.linalg.norm(v)),
    lambda: (np.mean(np.float16([60000, 60000])), np.mean(np.float32(2)), np.std(np.float32(2))),
    lambda n: (np.median(n, 1), np.quantile(n, 0.5, 1), np.nanquantile(n, [0.25], 1), np.median([1, inf, inf])),
    lambda f: (np.quantile(f, 0.3), np.quantile(f, 0.3, 1), np.quantile(f, [0.3], 0, keepdims=True), np.median(f)),
    lambda c: (np.percentile(c, [[10], [75]], (0, 2)), np.median(c, (0, 1), keepdims=True)),
    lambda k: [np.quantile(k, 0.6, method=name) for name in ("lower", "higher", "nearest", "midpoint")],
    lambda v: np.quantile(v, nan),
    lambda: [np.searchsorted([1, 2, nan], [nan, 5, inf, 2], side) for side in ("left", "right")],
    lambda z: (np.sort(z), np.searchsorted(np.sort(z), z), np.isin(z, [1 + 2j, -3]), np.median(z)),
    lambda: np.unique([nan, 1, nan, -0.0, 0], True, True, True),
    lambda: (np.unique([nan, nan], equal_nan=False), np.unique([], True, True, True), np.digitize([nan], [1, 2])),
    lambda: (np.interp(1.5, [1, 3], [4 + 8j, 8 - 4j]), np.interp([0, 1, 2, nan], [1], [5])[:3]),
    lambda: np.interp([-inf, 0, 0.5, 1, 1.5, 2, inf, nan], [0, 1, 2], [1, inf, inf], -1, 9),
    lambda: (np.interp([0, 1, 2], [0, 1, 1, 2, 2], [0, 1, 5, 6, 7]), np.interp([0, 0.5, 1], [0, 1], [-inf, 2])),
    lambda v, w: np.interp([-7, 0.1, 9], v, w, period=5),
    lambda: np.gradient([0.0, 6.0, 12.0], np.array([50, 47, 44], np.uint32)),
    lambda v: np.gradient(v, [0.0, 0.5, 1.0]),
    lambda f, u: (np.gradient(f, 2, axis=1, edge_order=2), np.gradient(u), np.gradient([1, 4]), np.gradient(f)),
    lambda x, k: (np.trapz(x, x * x, axis=0), np.trapz(k), np.trapz([]), np.trapz(np.float32([1, 2]), dx=0.5)),
    lambda k, m: (np.diff(k, 2, prepend=7), np.diff(k, 0, append=1), np.diff(m), np.ediff1d(k, 9, [8, 7])),
    lambda k: (np.unwrap([0, 3, 7, 1], period=4), np.unwrap(k * 4), np.unwrap(np.float32([0, 6]))),
    lambda x: (np.cov(x, fweights=[1, 2, 3], aweights=[0.5, 1, 2]), np.cov(x, bias=True, aweights=[1, 2, 3])),
    lambda g: (np.cov(g), np.corrcoef(g)),
    lambda f: np.average(f, 1, np.float32([1, 2, 3]), True),
    lambda: (np.bincount([], minlength=2), np.bincount([True, True]), np.bincount(np.uint8([255]))[-1]),
    lambda: (np.hanning(1), np.bartlett(0), np.kaiser(1, 3), np.kaiser(4, -2.0), np.blackman(-1)),
    lambda: warned(lambda: (np.log([3.0, -3.0]), np.log(0), np.exp(1000), np.sqrt(np.float32([-1])))),
    lambda v: warned(lambda: (v / 0, 0 / (v * 0), v * 1e308, v**0.3, (v * inf) - v * inf)),
    lambda i: warned(lambda: (i // 0, i % 0, i[0] / 0)),
    lambda v: warned(lambda: v.__itruediv__(0)),
    lambda v: warned(lambda: (np.float16([300]) * 300, np.square(v * 1e200), np.reciprocal(v * 0))),
    lambda n: warned(lambda: (n + 1, n > 0, np.maximum(n, 0), np.isclose(n, n), np.exp(-1000), np.exp(n), 1 / n)),
    lambda v: warned(lambda: np.divide(1, v * 0, out=np.zeros(4), where=v > 9)),
    lambda: warned(lambda: np.log(np.full(40000, -1, np.float32))),
    lambda x, a: warned(lambda: (np.matmul(abs(x) * 1e300, abs(a) * 1e300), np.matmul(x * inf, abs(a) * nan))),
    lambda z, v: [np.correlate(z[:2], z * v, mode) for mode in ("full", "same", "valid")],
    lambda u: warned(lambda: (u[1] + u[1], u[0] - u[1], u[1] - u[0], u[1] + 1, u + u, np.int64(2**62) * 2, 5 * u[0])),
    lambda n: warned(lambda: (np.nanmax(n[:1], 0), np.nanmean(n[:1], 0), np.nanmin(n), np.nanmean(n[0]))),
    lambda v: within(lambda: (v / 0, np.sqrt(v)), divide="ignore"),
    lambda v: within(lambda: v / 0, all="raise"),
    lambda v: within(lambda: np.exp(v - 800), under="raise"),
    lambda v: within(lambda: np.isclose(v * inf, v * inf), all="raise"),
]  # fmt: skip
