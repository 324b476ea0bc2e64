"""Idioms whose sizes or positions only a run can tell, and loops over many elements."""

import numpy as np
from numpy.lib.stride_tricks import as_strided, sliding_window_view
from numpy_probe import after

INPUTS = {"long": lambda: np.sin(np.arange(600.0) ** 2), "ids": lambda: np.arange(600) ** 2 % 7, "r": lambda: 0.3}
CUTS, SQUARE = np.array([1, 3]), np.array([2, 2])


def through_masks(x):
    x[x < 0] *= -2
    x[(x > 1) & (x < 3)] = np.sqrt(x[(x > 1) & (x < 3)])
    x[np.where(x > 3)] += 1
    x[x[:, 0] > 1, 1:] = 0
    return x


def through_nditer(x):
    with np.nditer(x, ["multi_index"], ["readwrite"]) as elements:
        for element in elements:
            element[...] = element * element + elements.multi_index[0]
    return x[::9, ::9]


def through_flat(x):
    total = 0.0
    for element in x.flat:
        total += element * element
    x.flat[::7] = 1
    return total, x.sum()


CASES = [
    lambda x: through_masks(x),
    lambda long: through_nditer(long.reshape(20, 30)),
    lambda long: through_flat(long.reshape(20, 30).T),
    lambda x: ([1 * y for y in np.nditer(x.T)], [1 * y for y in np.nditer(x, order="F")]),
    lambda long: (sliding_window_view(long, 50).mean(-1)[::99], as_strided(long, (5, 3), (16, 8))),
    lambda long: sliding_window_view(long.reshape(20, 30), (3, 3)).sum((-1, -2))[::9, ::9],
    lambda v: (np.split(v, CUTS), v.reshape(SQUARE), np.tile(v, SQUARE), np.pad(v, SQUARE), np.delete(v, CUTS)),
    lambda v: (np.diff(v, CUTS[0]), np.round(v, CUTS[0]), np.diag(v, CUTS[0]), np.vander(v, CUTS[1])),
    lambda v: (np.polyfit(v, v**3, CUTS[0]), np.histogram(v, CUTS[1]), np.linspace(v[0], v[1], CUTS[1])),
    lambda long, ids: np.array([np.median(long[ids == j]) + long[ids == j].mean() for j in np.unique(ids)]),
    lambda long, ids: np.bincount(np.unique(ids, return_inverse=True)[1], long),
    lambda long: [(np.percentile(y, [5, 95]), np.cov(y, y**2), np.gradient(y)[:3], np.trapz(y)) for y in [long[long > 0]]],
    lambda long: [(np.polyfit(y, np.exp(y), 2), np.histogram(y, 3, density=True)) for y in [long[long > 0]]],
    lambda long: [(np.einsum("i,i,i", y, y, y), np.pad(y, 2, "reflect")[:4], np.r_[0, y].sum()) for y in [long[long > 0]]],
    lambda long: [(np.vectorize(np.sinc)(y).sum(), np.correlate(y, y, "full")[::99]) for y in [long[long > 0]]],
    lambda v: (np.squeeze(v[v > 1][:, None]), v[np.argwhere(v < 0).squeeze()]),
    lambda v: np.polynomial.legendre.legval(0.3, v[v > 0]),
    lambda v: (np.delete(v, np.argmax(v)), np.delete(v, np.where(v > 1)), v[np.flatnonzero(np.diff(np.sign(v)))[0]]),
    lambda r: (np.r_[0:r:3j, r, [r, 1]], np.r_["0,2", [r, 1], [2, r]], np.mgrid[0:r:3j, 0:2], np.arange(0, 1, r)),
    lambda x: (np.r_["1", x, x], np.c_[x[None], x[None]], np.r_["0,3,1", x[0], x[1]], np.c_[1, x[0, 0]]),
    lambda r: (np.sinc(r), np.clip(r, 0, 1), np.max([r, 0]), np.where(r > 0, r, 0), np.interp(1, [0, r, 2], [r, 1, 0])),
    lambda r, v: (np.append(v, r), np.full_like(v, r), np.nan_to_num(v / [1, 1, 1, np.nan], nan=r), np.roll(v, int(r * 4))),
    lambda v, w: after((v, w), np.divmod(v, 0.7, out=(v, w))),
    lambda v: np.modf(v, np.zeros(4), np.zeros(4)),
    lambda x: (np.sum(row * row for row in x), np.lib.scimath.sqrt(x), np.eye(2, order="F").strides),
    lambda x: (np.hstack([x, x], dtype=int, casting="unsafe"), np.einsum("ij,ij->ji", x, x, order="C").strides),
    lambda x: np.concatenate([x, x], dtype=int),
    lambda x: (np.isfortran(x.T), np.isfortran(x[0]), np.require(x.T, float, ["C", "W"]).strides, np.require(x) is x),
]  # fmt: skip
