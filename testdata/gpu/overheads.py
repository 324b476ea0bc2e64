"""The cost of a call, and of one trip of a loop that holds a block job, a grid job or a library call."""
import time
from collections.abc import Callable

import mindspore as ms
from mindspore import Tensor, ops

SECONDS = 0.2


def cost(run: Callable[[int], object]) -> float:
    """Doubles the count until the run is long enough to time."""
    run(1)
    count = 1
    while True:
        start = time.perf_counter()
        run(count)
        if (spent := time.perf_counter() - start) > SECONDS:
            return spent / count
        count *= 2


def trips(step: Callable[[Tensor], Tensor], x: Tensor) -> Callable[[int], Tensor]:
    @ms.jit
    def loop(x: Tensor, count: Tensor) -> Tensor:
        while count > 0:
            x, count = step(x), count - 1
        return x

    return lambda count: loop(x, Tensor(count))


empty, one = ms.jit(lambda x: x + 1), Tensor(1.0)
for name, run in [
    ("call", lambda count: [empty(one) for _ in range(count)]),
    ("block job", trips(ops.sin, ops.ones(1024))),
    ("grid job", trips(ops.sin, ops.ones(16384))),
    ("library call", trips(lambda x: x @ x, ops.eye(192))),
]:
    print(f"{name}: {cost(run) * 1e6:.2f} us", flush=True)
