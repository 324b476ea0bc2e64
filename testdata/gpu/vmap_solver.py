"""Times Newton's method for many square roots, each with its own number of steps."""
import time

import numpy as np

import mindspore as ms
from mindspore import Tensor, ops


def root(a: Tensor) -> Tensor:
    x = a
    while ops.abs(x * x - a) > 1e-5 * a:
        x = (x + a / x) / 2
    return x


squares = np.linspace(1, 100, 2**20, dtype=np.float32)
roots, given = ms.jit(ms.vmap(root)), Tensor(squares)
np.testing.assert_allclose(roots(given).asnumpy(), np.sqrt(squares), rtol=1e-4)
start = time.perf_counter()
roots(given)
print(f"{len(squares)} lanes: {(time.perf_counter() - start) * 1e3:.1f} ms")
