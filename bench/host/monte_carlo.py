"""1,000 Monte Carlo paths that draw their own shocks from a NumPy Generator. msc and Numba compile the same source."""

import math
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from timing import report

IS_MSC = sys.implementation.name == "msc"
if IS_MSC:
    import msc

    jit: Any = msc.jit(strict=True)
else:
    from numba import njit as jit  # type: ignore[import-not-found,no-redef,unused-ignore]

PATHS, SPOT, VOLATILITY, STRIKE, BARRIER, RATE = 1000, 100.0, 0.25, 100.0, 88.0, 0.03
Rng = np.random.Generator


@jit
def barrier_payoff(level: float, steps: int, rng: Rng) -> float:
    dt = 1 / steps
    for _ in range(steps):
        level = level * np.exp(rng.normal((RATE - VOLATILITY**2 / 2) * dt, VOLATILITY * math.sqrt(dt)))
        if level <= BARRIER:
            return 0.0
    return max(level - STRIKE, 0.0)


def barrier(steps: int, rng: Rng) -> float:
    total = 0.0
    for _ in range(PATHS):
        total += barrier_payoff(SPOT, steps, rng)
    return total / PATHS


def mapped(steps: int, rng: Rng) -> float:
    return float(msc.vmap(barrier_payoff, (0, None, None))(np.full(PATHS, SPOT), steps, rng).mean())


def reverting(steps: int, rng: Rng) -> float:
    """Next to nothing but the draws."""
    total = 0.0
    for _ in range(PATHS):
        x = 1.0
        for _ in range(steps):
            x += -0.01 * x + 0.1 * rng.standard_normal()
        total += x * x
    return total / PATHS


def asian(steps: int, rng: Rng) -> float:
    """Each path draws its shocks as one array."""
    total = 0.0
    for _ in range(PATHS):
        levels = SPOT * np.exp(np.cumsum(rng.normal(0.0001, 0.01, steps)))
        total += max(levels.mean() - STRIKE, 0.0)
    return total / PATHS


def case(name: str, simulate: Callable[[int, Rng], float], steps: int) -> tuple[Callable[[int], object], int]:
    compiled, rng = jit(simulate), np.random.default_rng(1)

    def run(_paths: int) -> float:
        return float(compiled(steps, rng))

    run.__name__ = f"{name}_{steps}"
    return run, PATHS


# Numba has no vmap. The loop that `mapped` stands for is `barrier`.
SIMULATIONS = {"barrier": barrier, "mapped": mapped if IS_MSC else barrier, "reverting": reverting, "asian": asian}
report([case(name, simulate, steps) for name, simulate in SIMULATIONS.items() for steps in (8, 250, 1000)])
