"""`msc golden`: runs each program's commands in a new msc, and compares or rewrites what its comments expect.

    # ARGS: run --grad 1
    # STDOUT: one line of the output
    # STDERR: likewise
    # EXIT: 1

A command's expectations are all such lines before the next command, or before the end of the file.
"""

import os
import re
import subprocess

from _driver.request import UsageError
from _host import replace_file

_ARGS = "# ARGS:"
_EXPECTATIONS = ("# STDOUT:", "# STDERR:", "# EXIT:")
_INTERNAL_ERROR = 70


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _joined(lines: list[str]) -> str:
    return "".join(line + "\n" for line in lines)


def _trimmed(line: str) -> str:
    """Editors strip trailing spaces from comments, so none are compared."""
    return line.rstrip(" \r")


def _cases(text: str) -> list[tuple[str, list[str], list[str]]]:
    """Each command, with its part of the file: the lines that stay, and the expectations."""
    lines = _lines(text)
    commands = [number for number, line in enumerate(lines) if line.startswith(_ARGS)]
    cases = []
    for command, start, end in zip(commands, [0, *commands[1:]], [*commands[1:], len(lines)]):
        kept = [line for line in lines[start:end] if not line.startswith(_EXPECTATIONS)]
        expected = [_trimmed(line) for line in lines[start:end] if line.startswith(_EXPECTATIONS)]
        cases.append((lines[command].removeprefix(_ARGS).strip(), kept, expected))
    return cases


def _outcome(program: str, arguments: str) -> tuple[int, list[str]]:
    """Runs a command in the program's folder, so that messages name the program the same way from anywhere."""
    folder, name = os.path.split(os.path.abspath(program))
    quoted = "'([^']*)'|\"([^\"]*)\""
    words = [re.sub(quoted, r"\1\2", word[0]) for word in re.finditer(f"(?:{quoted}|[^ ])+", arguments)]
    if words and not words[0].startswith("-") and (len(words) == 1 or words[1].startswith("-")):
        words.insert(1, name)
    done = subprocess.run(["/proc/self/exe", *words], stdin=subprocess.DEVNULL, capture_output=True, cwd=folder)
    lines = []
    for mark, data in zip(_EXPECTATIONS, [done.stdout, done.stderr]):
        text = os.fsdecode(data).replace(os.path.realpath(folder) + "/", "")  # Imported modules have absolute paths.
        lines += [_trimmed(f"{mark} {line}") for line in _lines(text)]
    return done.returncode, lines + ([f"# EXIT: {done.returncode}"] if done.returncode else [])


def _complaints(program: str, cases: list[tuple[str, list[str], list[str]]], update: bool) -> str:
    """No expectation can excuse a crash, and only a file named fail_* may expect an error."""
    may_fail = os.path.basename(program).startswith("fail_")
    complaints, updated, has_changed, has_failed = "", "", False, False
    for arguments, kept, expected in cases:
        status, actual = _outcome(program, arguments)
        updated += _joined(kept + actual)
        has_changed |= actual != expected
        has_failed |= status != 0
        if status == _INTERNAL_ERROR or status < 0:
            complaints += f"msc {arguments} crashed\n{_joined(actual)}"
        elif actual != expected and not update:
            same = next(i for i, pair in enumerate(zip([*expected, ""], [*actual, ""])) if pair[0] != pair[1])
            complaints += _joined([f"msc {arguments}", "--- expected", *expected[same:], "--- actual", *actual[same:]])
        elif status != 0 and not may_fail:
            complaints += f"msc {arguments} failed, and the file is not named fail_*\n{_joined(actual)}"
    if may_fail and not has_failed:
        complaints += "the file is named fail_*, and no command failed\n"
    if update and has_changed and not complaints:
        replace_file(program, [os.fsencode(updated)])
        print("updated", program)
    return complaints


def _programs(path: str) -> list[str]:
    if not os.path.isdir(path):
        return [path]
    found = [os.path.join(folder, name) for folder, _, names in os.walk(path, onerror=_refuse) for name in names]
    return sorted(file for file in found if file.endswith((".py", ".ir")))


def _refuse(error: OSError) -> None:
    raise UsageError(f"{error.filename}: cannot read: {error.strerror}")


def run(paths: list[str], update: bool) -> bool:
    """Whether every program passed."""
    results: list[bool] = []
    for path in paths:
        before = len(results)
        for program in _programs(path):
            try:
                with open(program, "rb") as file:
                    cases = _cases(os.fsdecode(file.read()))
            except OSError as error:
                _refuse(error)
            if cases:  # Or else it is a module for the others to import.
                complaints = _complaints(program, cases, update)
                results.append(not complaints)
                if complaints:
                    print(f"FAILED {program}: {complaints}", flush=True)
        if len(results) == before:
            raise UsageError(f"{path}: found no program with an '# ARGS:' line")
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    return all(results)
