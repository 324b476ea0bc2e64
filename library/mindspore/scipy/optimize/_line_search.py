"""A step along a direction that meets the strong Wolfe conditions."""

import math
from collections import namedtuple
from typing import Any

from mindspore import ops
from mindspore._typing import Function
from mindspore.common.tensor import Tensor

LineSearchResults = namedtuple("LineSearchResults", "failed nit nfev ngev k a_k f_k g_k status")


def _between(low: float, high: float, value: float, slope: float, high_value: float) -> float:
    """The minimum of the parabola that fits what is known at `low` and `high`, kept away from both."""
    width = high - low
    bend = high_value - value - slope * width
    share = -slope * width / (2 * bend) if 0 < bend < math.inf else 0.5
    return low + width * min(max(share, 0.1), 0.9)


def line_search(
    f: Function, xk: Tensor, pk: Tensor, jac: Any = None, gfk: Any = None, old_fval: Any = None,
    old_old_fval: Any = None, c1: float = 1e-4, c2: float = 0.9, maxiter: int = 20,
) -> LineSearchResults:  # fmt: skip
    """The step doubles until a minimum lies between it and the best one so far. Then that interval shrinks."""
    both = ops.value_and_grad(f) if jac is None else lambda x: (f(x), jac(x))
    calls = int(old_fval is None or gfk is None)
    value, gradient = both(xk) if calls else (old_fval, gfk)
    start, start_slope = float(value), float((gradient * pk).sum())
    low, low_value, low_slope, high, high_value = 0.0, start, start_slope, math.inf, math.inf
    step = 1.0
    if old_old_fval is not None and start_slope < 0 and float(old_old_fval) > start:
        step = min(1.0, 2.02 * (start - float(old_old_fval)) / start_slope)
    for trial in range(1, maxiter + 1):
        value, gradient = both(xk + step * pk)
        level, slope = float(value), float((gradient * pk).sum())
        if not level <= min(start + c1 * step * start_slope, low_value):
            high, high_value = step, level
        elif abs(slope) <= -c2 * start_slope:
            count = calls + trial
            return LineSearchResults(False, trial, count, count, trial + 1, Tensor(step, xk.dtype), value, gradient, 0)
        else:
            if slope * (high - low) >= 0:
                high, high_value = low, low_value
            low, low_value, low_slope = step, level, slope
        step = 2 * step if high == math.inf else _between(low, high, low_value, low_slope, high_value)
    value, gradient = both(xk + low * pk)
    count = calls + maxiter + 1
    return LineSearchResults(True, maxiter, count, count, maxiter + 1, Tensor(low, xk.dtype), value, gradient, 3)
