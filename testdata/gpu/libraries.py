"""Sends work to each of NVIDIA's libraries, in straight code and in a loop, and compares it with the host's."""
import numpy as np

import mindspore as ms
from mindspore import Tensor, ops

rng = np.random.default_rng(0)


def normal(*shape: int) -> Tensor:
    return Tensor(rng.standard_normal(shape) / shape[-1] ** 0.5, ms.float32)


def odd_bias(x: Tensor, w: Tensor, p: Tensor) -> Tensor:
    return x @ w + ops.tanh(p)[1:65]


def powers(x: Tensor, w: Tensor, count: Tensor) -> Tensor:
    while count > 0:
        x, count = ops.tanh(x @ w), count - 1
    return x


def convolution(x: Tensor, w: Tensor) -> Tensor:
    return ops.conv2d(x, w, pad_mode="pad", padding=1)


def solve(a: Tensor, b: Tensor) -> Tensor:
    return ms.scipy.linalg.solve_triangular(ops.cholesky(a @ a.T + ops.eye(len(a))), b, lower=True)


for function, arguments in [
    (odd_bias, (normal(512, 256), normal(256, 64), normal(66))),
    (powers, (normal(128, 256), normal(256, 256), Tensor(2))),
    (convolution, (normal(2, 32, 16, 16), normal(32, 32, 3, 3))),
    (solve, (normal(256, 256), normal(256, 2))),
]:
    print(function.__name__, flush=True)
    np.testing.assert_allclose(ms.jit(function)(*arguments).asnumpy(), function(*arguments).asnumpy(), atol=1e-3)
