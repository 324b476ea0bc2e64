#!/usr/bin/env python3
"""Compares msc with its peers in the results of run.py, as a table and as a chart."""

import argparse
import json
import math
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from run import GROUPS, PEERS, WORKLOADS, Result

DOCS = Path(__file__).resolve().parent.parent / "docs"
TABLE = re.compile(r"(?<=<!-- scripts/bench --publish writes this table -->\n).*?(?=<!-- end -->)", re.DOTALL)
NAMES = {"jax": "JAX", "torch-eager": "PyTorch", "torch-compile": "torch.compile", "mindspore": "MindSpore"}


@dataclass
class Standing:
    ours: Result
    others: dict[str, Result]

    @property
    def peers(self) -> list[Result]:
        return [result for name, result in self.others.items() if name in PEERS]

    @property
    def best(self) -> Result:
        return min(self.peers, key=lambda result: result.figure)

    @property
    def ratio(self) -> float:
        return self.ours.figure / self.best.figure


def read_standings(results: list[Result]) -> dict[str, Standing]:
    standings = {}
    for workload in WORKLOADS:
        ran = {r.impl: r for r in results if r.workload == workload and r.status == "ok"}
        if "msc" in ran and any(name in PEERS for name in ran):
            standings[workload] = Standing(ran.pop("msc"), ran)
    return standings


def significant(number: float) -> str:
    return f"{number:.{max(0, 2 - math.floor(math.log10(number)))}f}"


def row(workload: str, standing: Standing) -> str:
    ours, best, jax = standing.ours, standing.best, standing.others.get("jax")
    leanest = min(result.rss_mb for result in standing.peers)
    cells = [
        f"`{workload}`",
        significant(ours.figure * 1e3),
        f"{significant(best.figure * 1e3)} ({NAMES[best.impl]})",
        f"**{standing.ratio:.2g}**",
        f"{ours.first_s * 1e3:.0f}" + (f" ({ours.first_s / jax.first_s:.2f})" if jax else ""),
        f"{ours.rss_mb:.0f} ({ours.rss_mb / leanest:.2f})",
    ]
    return f"| {' | '.join(cells)} |"


def table(standings: dict[str, Standing]) -> str:
    lines = [
        "| Workload | msc, ms | Fastest peer, ms | Ratio | First call, ms (of JAX's) | Peak MB (of the leanest's) |",
        "|---|--:|--:|--:|--:|--:|",
    ]
    for group, workloads in GROUPS.items():
        lines += [row(workload, standings[workload]) for workload in workloads if workload in standings]
        if len(workloads) > 1 and all(workload in standings for workload in workloads):
            mean = geometric_mean(standings[workload].ratio for workload in workloads)
            lines.append(f"| *{group} group, geometric mean* | | | **{mean:.2f}** | | |")
    for workload, standing in standings.items():
        if limit := standing.others.get("c"):
            times = standing.ours.figure / limit.figure
            lines += ["", f"On `{workload}`, msc takes {times:.2f} times as long as the hand-differentiated C."]
    return "\n".join(lines) + "\n"


def chart(standings: dict[str, Standing]) -> str:
    """Bars of the speed-up on a logarithmic axis, on white so that they read in any theme."""
    left, span, top, pitch = 150, 380, 44, 24
    speedups = {workload: 1 / standing.ratio for workload, standing in standings.items()}
    lowest = min(math.floor(math.log2(min(speedups.values()))), 0)
    highest = max(math.ceil(math.log2(max(speedups.values()))), 1)
    bottom = top + pitch * len(standings)

    def place(speedup: float) -> float:
        return left + span * (math.log2(speedup) - lowest) / (highest - lowest)

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="700" height="{bottom + 30}" font-family="sans-serif" '
        'font-size="13" fill="#222">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        '<text x="12" y="24" font-weight="bold">How many times as fast msc is as the fastest peer, on the CPU</text>',
    ]
    for power in range(lowest, highest + 1):
        x = place(2.0**power)
        parts.append(f'<path d="M{x:.0f} {top - 4}V{bottom}" stroke="{"#ddd" if power else "#222"}"/>')
        parts.append(f'<text x="{x:.0f}" y="{bottom + 17}" text-anchor="middle" fill="#666">{2.0**power:g}</text>')
    for position, (workload, speedup) in enumerate(speedups.items()):
        y = top + pitch * position
        start, end = sorted([place(1), place(speedup)])
        label = f"{speedup:.{1 if speedup < 10 else 0}f}&#215; {NAMES[standings[workload].best.impl]}"
        parts += [
            f'<text x="{left - 10}" y="{y + 13}" text-anchor="end">{workload}</text>',
            f'<rect x="{start:.0f}" y="{y}" width="{end - start:.0f}" height="17" '
            f'fill="{"#2a6fbb" if speedup >= 1 else "#c2452d"}"/>',
            f'<text x="{end + 6:.0f}" y="{y + 13}">{label}</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="written by run.py --json")
    parser.add_argument("--publish", action="store_true", help="rewrite the table and the chart in docs/")
    args = parser.parse_args()

    results = [Result(**entry) for entry in json.loads(args.results.read_text())]
    standings = read_standings(results)
    if standings:
        print(table(standings), end="")
    if failed := [r.workload for r in results if r.impl == "msc" and r.status != "ok"]:
        sys.exit(f"msc failed on {', '.join(failed)}")
    if args.publish:
        if len(standings) < len(WORKLOADS) or any(r.device != "cpu" for r in results):
            sys.exit("nothing was published: that takes msc and a peer on every workload, on the CPU")
        page = DOCS / "performance.md"
        page.write_text(TABLE.sub(lambda _: table(standings), page.read_text()))
        (DOCS / "benchmark.svg").write_text(chart(standings))
    return 0


if __name__ == "__main__":
    sys.exit(main())
