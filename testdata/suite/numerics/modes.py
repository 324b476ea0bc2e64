"""Runs a function on arrays, compiled and eagerly."""

import mindspore as ms
import pytest
from mindspore import Tensor


def compiled(function, *arrays):
    return eagerly(ms.jit(function), *arrays)


def eagerly(function, *arrays):
    return function(*[Tensor(array) for array in arrays]).astype(ms.float64).asnumpy()


both_ways = pytest.mark.parametrize("run", [compiled, eagerly])
