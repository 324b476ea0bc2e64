"""The float32 matrix products that products.py and its peers time, as (m, k, n)."""

from collections.abc import Callable
from typing import Any

from timing import report

SHAPES = [(16, 32, 32), (1, 768, 3072), (4096, 20, 20), (128, 784, 512), (1024, 256, 1024), (1024, 1024, 1024)]


def time_products(filled: Callable[[tuple[int, int]], Any], multiply: Callable[[Any, Any], Any]) -> None:
    def case_for(m: int, k: int, n: int) -> tuple[Callable[[int], object], int]:
        a, b = filled((m, k)), filled((k, n))

        def case(trips: int) -> None:
            for _ in range(trips):
                multiply(a, b)

        case.__name__ = f"{m}x{k}x{n}"
        return case, max(3, min(2000, 10**9 // (max(m, 8) * k * n)))

    report([case_for(*shape) for shape in SHAPES])
