# check-grad gives every call the same draws, wherever the generator is kept.
import numpy as np

rng = np.random.default_rng(0)


def variance(scale, other):
    return np.mean((rng.normal(0, scale, 10) + other.uniform(0, scale) + scale * np.random.rand()) ** 2)


variance(2.0, np.random.default_rng(1))
# ARGS: check-grad --grad 2 --strict
# STDOUT: grad 1: ok (1 element)
# STDOUT: grad 2: ok (1 element)
