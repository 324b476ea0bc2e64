"""The inputs of recipes, by the names of their parameters, and the points at which they are tried."""

import math
from functools import cache
from types import SimpleNamespace as Size

import mindspore as ms
import numpy as np
from mindspore import Tensor

# The first call has the first size. Extents above 1 then change, so the later calls run code for varying shapes.
SIZES = [
    Size(r=3, c=4, k=5, n=3, depth=2, R=3, C=4, L=6, B=2, H=6, W=4, D=4),
    Size(r=4, c=6, k=3, n=4, depth=3, R=4, C=6, L=9, B=3, H=4, W=6, D=5),
    Size(r=5, c=7, k=2, n=2, depth=2, R=5, C=7, L=5, B=1, H=7, W=5, D=3),
    Size(r=1, c=4, k=1, n=1, depth=1, R=1, C=4, L=1, B=2, H=8, W=8, D=4),
]
# Inputs with names in capitals grow to where float16 cannot count their elements: past 2,048, or past 65,504.
REALISTIC = Size(**{**vars(SIZES[0]), "R": 24, "C": 2750, "L": 66000, "B": 1, "H": 56, "W": 40, "D": 3})


@cache
def pattern(shape, phase):
    """Irregular values in (-1, 1)."""
    index = np.arange(math.prod(shape), dtype=np.float64)
    return Tensor(0.93 * np.sin(0.37 * index * index + 1.3 * index + phase).reshape(shape))


def signed(*shape):
    return lambda phase: pattern(shape, phase) * 0.8 + 0.2  # Their sum grows with their number.


def positive(*shape):
    return lambda phase: pattern(shape, phase) / 2 + 0.5


def regular(rows, columns):
    return lambda phase: pattern((rows, columns), phase) / 2 + Tensor(2 * np.eye(rows, columns))


def below(limit, *shape):
    return lambda phase: (positive(*shape)(phase) * limit).astype(ms.int32)


def given(values):
    return lambda phase: Tensor(np.array(values, np.int32))


def makers(e):
    return {
        "x y z": signed(e.r, e.c),
        "p q p2": positive(e.r, e.c),
        "above": lambda phase: positive(e.r, e.c)(phase) + 1,
        "right": signed(e.c, e.k),
        "u u2": signed(e.r),
        "v w": signed(e.c),
        "s t": positive(),
        "s_above": lambda phase: positive()(phase) + 1,
        "triple triple2": signed(e.r, 3),
        "square square2": regular(e.n, e.n),
        "tall": regular(e.n + 1, e.n),
        "side": signed(e.n, e.k),
        "tau": positive(e.n),
        "cube cube2": signed(e.r, e.c, e.k),
        "sequence sequence2": signed(e.k, e.r, 4),
        "state state2": signed(e.r, 4),
        "series": signed(e.B, 4, e.c + 2),
        "image": signed(e.B, 4, e.r + 3, e.c),
        "volume": signed(e.B, 4, e.r + 1, e.c, e.n + 1),
        "channels channels2": positive(4),
        "kernel": signed(4, 4, 3, 2),
        "X Y Z": signed(e.R, e.C),
        "P Q": positive(e.R, e.C),
        "V W": signed(e.L),
        "WEIGHTS": positive(e.L),
        "SCORES SCORES2": signed(e.L, 3),
        "SERIES": signed(e.B, 4, e.C),
        "IMAGE": signed(e.B, 4, e.H, e.W),
        "VOLUME": signed(e.B, 4, e.D, e.H, e.W),
        "LABELS": below(3, e.L),
        "labels": below(e.c, e.r),
        "ids": below(e.r, e.k),
        "places": below(e.c, e.r, e.c),
        "rows": given(range(e.r)[::-2]),
        "points": given([[row, (2 * row + 1) % e.c, row % e.k][: e.depth] for row in range(e.r)[::-2]]),
        "mask": lambda phase: pattern((e.r, e.c), phase) > 0,
    }


MAKERS = {
    id(size): {name: make for names, make in makers(size).items() for name in names.split()}
    for size in (*SIZES, REALISTIC)
}


def inputs(names, size):
    return [MAKERS[id(size)][name](0.5 + 1.7 * position) for position, name in enumerate(names)]


def direction_for(point, phase=0.3):
    return [pattern(x.shape, phase + position) for position, x in enumerate(point)]


def corners(floats):
    """The point, and others where a formula may have a special case: zeros, ties, knots, and degenerate matrices."""
    first, *rest = floats
    zeros, ones = [x * 0 for x in floats], [x * 0 + 1 for x in floats]
    index = Tensor(np.arange(first.size).reshape(first.shape))
    spoilt = first.masked_fill(index == 1, math.nan).masked_fill(index == 6, math.inf).masked_fill(index == 8, -math.inf)
    points = {
        "ordinary values": floats,
        "zeros": zeros,
        "ones": ones,
        "minus ones": [-x for x in ones],
        "halves": [(2 * x).round() / 2 for x in floats],
        "some zeros": [x * (x > 0.4) for x in floats],
        "NaN and infinities": [spoilt, *rest],
    }
    if rest:
        points["zeros first"], points["zeros last"] = zeros[:1] + rest, floats[:-1] + zeros[-1:]
        points["ones and zeros"] = ones[:1] + zeros[1:]
    if first.ndim == 2:
        points["the identity"] = [Tensor(np.eye(*first.shape)), *rest]
    return points
