"""Checks msc's derivatives of random programs against exact ones, in every mode. A failure is shrunk and saved."""

import argparse
import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from oracle import expected
from programs import Program, generate
from script import RESULT, script_for

MODES = {
    "native": [],
    "interpreted": ["--interpret"],
    "reverse": ["--interpret", "--grad-mode", "reverse"],
    "checkpointed": ["--grad-mode", "reverse", "--tape-budget", "1"],
}
BATCH = 20
SECONDS_PER_PROGRAM = 60
TOLERANCE = 1e-8


def _fault(program: Program, printed: list[str], result: str) -> str | None:
    value, lines = expected(program)
    try:
        if not math.isclose(float(result), value, rel_tol=TOLERANCE, abs_tol=TOLERANCE):
            return f"wrong value: {result} for {value!r}"
    except ValueError:
        return f"error: {result}"
    # Under vmap, a print that no lane's data reaches happens once for all lanes.
    return None if printed == lines or "lanes" in program.nest else f"wrong output: {printed} for {lines}"


def faults(msc: str, mode: str, programs: list[Program]) -> list[str | None]:
    """What is wrong with each program, if anything."""
    with tempfile.NamedTemporaryFile("w", suffix=".py") as file:
        file.write(script_for(programs))
        file.flush()
        command = ["timeout", str(SECONDS_PER_PROGRAM * len(programs)), msc, "run", "--strict", *MODES[mode], file.name]
        run = subprocess.run(command, capture_output=True, text=True, env={**os.environ, "MSC_VERIFY": "1"})
    found: list[str | None] = []
    printed: list[str] = []
    for line in run.stdout.splitlines():
        if line.startswith(RESULT):
            found.append(_fault(programs[len(found)], printed, line.removeprefix(RESULT)))
            printed = []
        else:
            printed.append(line)
    if len(found) < len(programs):
        found.append(f"status {run.returncode}: {run.stderr.strip()[:300]}")
    return found + faults(msc, mode, programs[len(found) :]) if len(found) < len(programs) else found


def shrunk(msc: str, mode: str, program: Program, fault: str) -> Program:
    """Deletes statements and levels for as long as the same kind of fault remains."""
    kind = fault.partition(":")[0]
    while True:
        failing = (each for each in program.smaller() if (faults(msc, mode, [each])[0] or "").startswith(kind))
        smaller = next(failing, None)
        if smaller is None:
            return program
        program = smaller


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/fuzz", description=__doc__)
    parser.add_argument("msc", help="the executable")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=40, help="how many programs")
    parser.add_argument("--mode", action="append", choices=MODES, help="default: all")
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="shrink each failure into a script there")
    options = parser.parse_args()

    failed = set()
    end = options.first + options.count
    for first in range(options.first, end, BATCH):
        programs = [generate(seed) for seed in range(first, min(first + BATCH, end))]
        for mode in options.mode or MODES:
            for program, fault in zip(programs, faults(options.msc, mode, programs)):
                if fault is None or program.seed in failed:
                    continue
                failed.add(program.seed)
                print(f"seed {program.seed}, {mode}: {fault}", flush=True)
                if options.save:
                    options.save.mkdir(parents=True, exist_ok=True)
                    script = script_for([shrunk(options.msc, mode, program, fault)])
                    (options.save / f"{mode}_{program.seed}.py").write_text(script)
    print(f"{options.count - len(failed)} passed, {len(failed)} failed")
    return 1 if failed else 0


sys.exit(main())
