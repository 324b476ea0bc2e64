"""The timer of the host benchmarks. It is plain Python, since msc runs it too."""

import sys
from collections.abc import Callable
from time import perf_counter

REPEATS = 7


def report(cases: list[tuple[Callable[[int], object], int]]) -> None:
    """Prints the name of each case that the command line selects, and its least nanoseconds for one trip."""
    for case, trips in cases:
        if sys.argv[1:] and case.__name__ not in sys.argv[1:]:
            continue
        times = []
        for _ in range(REPEATS):
            start = perf_counter()
            case(trips)
            times.append(perf_counter() - start)
        print(case.__name__, f"{min(times) / trips * 1e9:.1f}")
