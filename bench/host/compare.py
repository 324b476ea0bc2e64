"""Times small cases against peers: compare.py MSC [PEER...], run by a Python that has PyTorch and Numba."""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
ROUNDS = 3
PAIRS = [
    ("CPython", "python.py", "python.py"),
    ("PyTorch", "eager.py", "eager_torch.py"),
    ("OpenBLAS", "products.py", "products_blas.py"),
    ("oneDNN", "products.py", "products_onednn.py"),
    ("Numba", "monte_carlo.py", "monte_carlo.py"),
]


def least_times(commands: list[list[str]]) -> list[dict[str, float]]:
    """For each command, the least time of each case. They take turns, so that they meet the same noise."""
    times: list[dict[str, float]] = [{} for _ in commands]
    for _ in range(ROUNDS):
        for command, least in zip(commands, times):
            for line in subprocess.check_output(command, cwd=HERE, text=True).splitlines():
                name, time = line.split()
                least[name] = min(float(time), least.get(name, float("inf")))
    return times


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    msc = str(Path(sys.argv[1]).resolve())
    for peer, ours, theirs in PAIRS:
        if sys.argv[2:] and peer not in sys.argv[2:]:
            continue
        own, other = least_times([[msc, "run", ours], [sys.executable, "-B", theirs]])
        print(f"{'ns a trip':<16}{'msc':>10}{peer:>10}{'ratio':>7}")
        for name, time in own.items():
            print(
                f"{name:<16}{time:10.0f}" + (f"{other[name]:10.0f}{time / other[name]:7.2f}" if name in other else "")
            )


main()
