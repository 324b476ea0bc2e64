"""Writes special.json: values and derivatives of scipy.special's functions, from mpmath. Run it with a Python that has it."""

import json
import os

import mpmath as mp

mp.mp.dps = 60


def faddeeva(z):
    return mp.exp(-z * z) * mp.erfc(-1j * z)


def gammainc(a, x):
    return x**a * mp.exp(-x) * mp.rgamma(a + 1) * mp.hyp1f1(1, a + 1, x, maxterms=10**6)


def betainc(a, b, x):
    return x**a * (1 - x) ** b / (a * mp.beta(a, b)) * mp.hyp2f1(1, a + b, a + 1, x, maxterms=10**6)


def stdtr(n, t):
    return 0.5 + t / mp.sqrt(n) / mp.beta(n / 2, 0.5) * mp.hyp2f1(0.5, (n + 1) / 2, 1.5, -t * t / n)


# The points visit each method of a function, whole parameters at which a series ends, and the far tails.
FUNCTIONS = {
    "gamma": (mp.gamma, [[2.5], [-1.3], [150.2]]),
    "rgamma": (mp.rgamma, [[0], [-2], [3]]),
    "digamma": (mp.digamma, [[1e-5], [3], [-2.3], [1e9]]),
    "poch": (mp.rf, [[2, 3], [1e9, 0.5], [-2.5, 2], [1, 0]]),
    "betaln": (lambda a, b: mp.log(mp.beta(a, b)), [[0.5, 1e12], [20, 30], [1e-8, 2]]),
    "binom": (mp.binomial, [[5, 2], [5, 7], [300, 100]]),
    "zeta": (mp.zeta, [[2, 1], [30, 0.5], [1.001, 1e4], [0], [-2], [-41.5]]),
    "log_ndtr": (lambda x: mp.log(mp.ncdf(x)), [[-1e4], [-3], [0], [8]]),
    "erfcx": (lambda x: faddeeva(1j * x).real, [[0], [1.1], [7], [1e5], [-3]]),
    "erfcinv": (lambda q: mp.erfinv(1 - q), [[1], [0.3], [1e-12]]),
    "dawsn": (lambda x: faddeeva(x).imag * mp.sqrt(mp.pi) / 2, [[1e-9], [3], [200]]),
    "exprel": (lambda x: mp.hyp1f1(1, 2, x), [[0], [0.4], [-0.6]]),
    "gammainc": (gammainc, [[1, 0.5], [3, 3], [0.5, 1], [2000, 1990], [50, 0.01]]),
    "gammaincc": (lambda a, x: 1 - gammainc(a, x), [[1, 30], [2, 5], [1e-9, 0.3], [2000, 2300]]),
    "betainc": (betainc, [[1, 1, 0.3], [2, 3, 0.7], [0.5, 2, 0.1], [1200, 1500, 0.44], [30, 2, 1e-4]]),
    "betaincc": (lambda a, b, x: 1 - betainc(a, b, x), [[1e-9, 3, 0.1], [0.5, 1e9, 2e-8]]),
    "stdtr": (stdtr, [[3, 0], [1, 2], [30, -9], [1e4, -3]]),
    "jv": (mp.besselj, [[0, 1], [1, 3.8], [0.5, 30], [10, 8], [-1, 3], [70.5, 20], [0.3, 1e5]]),
    "yv": (mp.bessely, [[0, 1], [0, 5], [0.5, 1], [-1.5, 4]]),
    "iv": (mp.besseli, [[0, 1], [1, 40], [-1, 2], [35, 20]]),
    "ive": (lambda v, x: mp.besseli(v, x) * mp.exp(-x), [[1.5, 1e4]]),
    "kv": (mp.besselk, [[0, 1], [1, 3], [0.5, 3], [1.5, 0.1], [0.7, 500], [40, 2]]),
    "hyp0f1": (mp.hyp0f1, [[1, 0], [2, -30]]),
    "hyp1f1": (mp.hyp1f1, [[1, 2, 0], [-2, 1, 3], [1, 1.5, -3], [0.5, 1.5, -900], [-30.5, 2, 20]]),
    "hyp2f1": (mp.hyp2f1, [[1, 1, 2, 0.95], [-2, 1, 3, 0.5], [0.5, 0.6, 1.5, -10]]),
    "expi": (mp.ei, [[0.7], [-2], [70]]),
    "spence": (lambda z: mp.polylog(2, 1 - z).real, [[1], [0.2], [5]]),
    "ellipk": (mp.ellipk, [[0], [0.99], [-40]]),
    "ellipeinc": (mp.ellipe, [[1.5707963267948966, 0.3], [4, 0.5]]),
}


def orders_of(count):
    alone = [[order * (i == j) for j in range(count)] for i in range(count) for order in (1, 3)]
    return [[0] * count, *alone, [1] * count if count > 1 else [2]]


def answers(function, point):
    exact = [mp.mpf(x) for x in point]
    return [[orders, float(mp.diff(function, exact, orders).real)] for orders in orders_of(len(point))]


lines = [json.dumps([name, point, answers(f, point)]) for name, (f, points) in FUNCTIONS.items() for point in points]
with open(os.path.join(os.path.dirname(os.path.abspath(__file__)), "special.json"), "w") as file:
    file.write("[\n" + ",\n".join(lines) + "\n]\n")
