"""Runs random programs in msc and in CPython, and reports wrong values, errors, crashes and stalls."""

import argparse
import importlib.util
import itertools
import math
import random
import re
import sys
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import nests
import stateful
from families import FAMILIES
from oracle import Oracle
from runner import Run, Runner
from shrink import shrunk, standalone

# The flags of each mode, and its share of the programs. Native code costs several times as much to make.
MODES = {
    "interpreted": (["--interpret"], 90),
    "native": ([], 6),
    "reverse": (["--interpret", "--grad-mode", "reverse"], 3),
    "checkpointed": (["--grad-mode", "reverse", "--tape-budget", "1"], 1),
}
NESTS = "nests"
NEST_SHARE = 0.01
NEST_SLOWNESS = 12  # A derivative of order 4 is many times the size of its function.
TOLERANCE = 1e-8
SECONDS_TO_SHRINK = 20
LEAST_COMPILED = 0.6  # Programs that run uncompiled, or not at all, test little.
FLOAT = re.compile(r"-?\d+(?:\.\d+(?:e[-+]\d+)?|e[-+]\d+)")
ERROR = re.compile(r"'(\w+Error)'")
TOKEN = re.compile(rf"{FLOAT.pattern}|\w+|, |.")


@dataclass(frozen=True)
class Program:
    families: list[str]
    mode: str
    source: str

    @property
    def is_nest(self) -> bool:
        return self.families == [NESTS]


def generate(seed: int, allowed: list[str], modes: list[str]) -> Program:
    chance = random.Random(seed)
    mode_draw = random.Random(chance.random())
    others = [name for name in allowed if name != NESTS]
    if NESTS in allowed and (chance.random() < NEST_SHARE or not others):
        return Program([NESTS], mode_draw.choice(modes), nests.generate(chance))
    count = min(chance.choice((1, 2, 2, 3, 3)), len(others))
    weights = [3 if name == "lists" else 1 for name in others]
    families = sorted(set(chance.sample(others, count, counts=weights)))
    mode = mode_draw.choices(modes, [MODES[name][1] for name in modes])[0]
    return Program(families, mode, stateful.generate(chance, families))


def difference(line: str, wanted: str) -> str | None:
    """Where two lines part. Floats need only be close."""
    got, want = TOKEN.findall(line), TOKEN.findall(wanted)
    for i, (a, b) in enumerate(itertools.zip_longest(got, want, fillvalue="")):
        are_floats = a != b and FLOAT.fullmatch(a) and FLOAT.fullmatch(b)
        if a != b and not (are_floats and math.isclose(float(a), float(b), rel_tol=TOLERANCE, abs_tol=TOLERANCE)):
            return " for ".join(f"`{''.join(tokens[max(0, i - 3) : i + 5])}`" for tokens in (got, want))
    return None


def fault_of(run: Run, expected: list[str], must_compile: bool) -> str | None:
    """The kind of the worst fault, a colon and the details."""
    if run.fault:
        return run.fault
    lines = enumerate(itertools.zip_longest(run.lines, expected, fillvalue=""), 1)
    for number, (line, wanted) in sorted(lines, key=lambda each: each[1][0].startswith("sharing")):
        if line != wanted and (where := difference(line, wanted)):
            if (error := ERROR.match(line)) and not wanted.startswith(error[0]):
                return f"error: {error[1]}: line {number} has {where}"
            return f"{'sharing' if line.startswith('sharing') else 'wrong'}: line {number} has {where}"
    return f"error: uncompiled: {run.causes}" if must_compile and not run.is_compiled else None


def is_refused(run: Run) -> bool:
    """The one documented refusal that the generator cannot foresee, since it applies only to uncompiled code."""
    return not run.is_compiled and (run.fault or "").startswith("error: NotImplementedError: a `bprop`")


def errors_in(lines: list[str]) -> set[str]:
    return {error[1] for error in map(ERROR.match, lines) if error}


def kind_of(fault: str) -> str:
    return ": ".join(fault.split(": ")[: 2 if fault.startswith("error") else 1])


def save(path: Path, program: Program, fault: str, runner: Runner, oracle: Oracle, seconds: float) -> None:
    """Shrinks the program for as long as the same kind of fault remains, and writes it with what it should print."""
    deadline = time.process_time() + SECONDS_TO_SHRINK
    errors = errors_in(oracle.expected(program.source) or [])
    is_stall = fault.startswith("stall")

    def still_fails(source: str) -> bool:
        nonlocal deadline
        if time.process_time() > deadline or (expected := oracle.expected(source, 0.2)) is None:
            return False
        if not errors_in(expected) <= errors:  # A new error would lead to another fault.
            return False
        run = runner.run(source, min(seconds, 0.5) if is_stall else seconds)  # Each stall takes its whole limit.
        deadline -= run.seconds
        return not is_refused(run) and kind_of(fault_of(run, expected, program.is_nest) or "") == kind_of(fault)

    source = shrunk(program.source, still_fails)
    expected = oracle.expected(source) or []
    notes = [f"msc run {' '.join(MODES[program.mode][0])}"]
    if not is_stall:
        notes += [fault_of(runner.run(source, seconds), expected, False) or fault]
    notes += ["CPython prints:", *(line[:400] for line in expected)]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(standalone(source, oracle.face) + "".join(f"# {note}\n" for note in notes))


def parse_options() -> argparse.Namespace:
    names = [*FAMILIES, NESTS]
    parser = argparse.ArgumentParser(prog="scripts/fuzz", description=__doc__)
    parser.add_argument("msc", help="the executable")
    parser.add_argument("--numpy", action="store_true", help="write plain NumPy for `msc`, and not MindSpore")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=600, help="how many programs")
    parser.add_argument("--only", nargs="+", choices=names, default=names, metavar="FAMILY", help=", ".join(names))
    parser.add_argument("--without", nargs="+", choices=names, default=[], metavar="FAMILY")
    parser.add_argument("--mode", action="append", choices=MODES, help="default: each has a share of the programs")
    parser.add_argument("--stall", type=float, default=5, metavar="SECONDS", help="the CPU time allowed to a program")
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="shrink each failure into a script there")
    parser.add_argument("--verbose", action="store_true", help="also list why programs were not compiled")
    options = parser.parse_args()
    if not importlib.util.find_spec("numpy"):
        if options.numpy:
            parser.error(f"{sys.executable} has no NumPy")
        print(f"{sys.executable} has no NumPy, so the programs with views are skipped", file=sys.stderr)
    options.families = [name for name in names if name in options.only and name not in options.without]
    if not options.families:
        parser.error("no family is left")
    return options


def main() -> int:
    options = parse_options()
    modes = options.mode or list(MODES)
    oracle = Oracle(Path(__file__).resolve().with_name("numpy_face" if options.numpy else "mindspore_face"))
    runners = {mode: Runner([options.msc, "run", "--threads", "1", *MODES[mode][0]], oracle.face) for mode in modes}
    tallies: dict[str, Counter[str]] = {name: Counter() for name in [*options.families, "all"]}
    causes: Counter[str] = Counter()
    try:
        for seed in range(options.first, options.first + options.count):
            program = generate(seed, options.families, modes)
            tally, seconds = Counter(programs=1), options.stall * (NEST_SLOWNESS if program.is_nest else 1)
            if (expected := oracle.expected(program.source)) is None:
                tally["skipped"] = 1
            else:
                run = runners[program.mode].run(program.source, seconds)
                tally.update(compiled=run.is_compiled, seconds=run.seconds)
                causes.update(run.causes[:1])
                if is_refused(run):
                    tally["skipped"] = 1
                elif fault := fault_of(run, expected, program.is_nest):
                    tally.update(["failed", fault.partition(":")[0]])
                    print(f"seed {seed}, {program.mode}, {' '.join(program.families)}: {fault}", flush=True)
                    if options.save:
                        path = options.save / f"{fault.partition(':')[0]}_{seed}.py"
                        save(path, program, fault, runners[program.mode], oracle, seconds)
            for name in [*program.families, "all"]:
                tallies[name].update(tally)
    finally:
        for runner in runners.values():
            runner.close()

    columns = ("programs", "compiled", "skipped", "wrong", "sharing", "error", "crash", "stall", "seconds")
    print(f"{'':12}", *(f"{column:>8}" for column in columns))
    for name, tally in tallies.items():
        print(f"{name:12}", *(f"{tally[column]:8.0f}" for column in columns))
    for cause, count in causes.most_common() if options.verbose else ():
        print(f"{count:6} not compiled, because {cause}")
    total = tallies["all"]
    print(f"{total['programs'] - total['skipped'] - total['failed']} passed, {total['failed']} failed")
    is_idle = total["programs"] >= 100 and total["compiled"] < LEAST_COMPILED * total["programs"]
    if is_idle:
        print(f"fewer than {LEAST_COMPILED:.0%} of the programs were compiled")
    return 1 if total["failed"] or is_idle else 0


if __name__ == "__main__":
    sys.exit(main())
