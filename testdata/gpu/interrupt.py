"""Ctrl-C stops a loop of scalars and a loop of large jobs, and the device works afterwards."""
import os
import time

import mindspore as ms
from mindspore import Tensor, ops


@ms.jit
def spin(x: Tensor) -> Tensor:
    while x.max() > 0:
        x = ops.sqrt(x)
    return x


for size in (1, 100_000):
    spin(ops.zeros(size))
    start = time.perf_counter()
    try:
        os.system(f"(sleep 0.5; kill -INT {os.getpid()}) &")
        spin(ops.ones(size))
    except KeyboardInterrupt:
        print(f"{size} elements: stopped {time.perf_counter() - start - 0.5:.3f} s after Ctrl-C", flush=True)
    assert spin(-ops.ones(size)).sum() == -size
