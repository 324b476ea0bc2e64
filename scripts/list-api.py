"""Sorts the public names of the projects that msc follows. Run it as `build/msc run scripts/list-api.py`.

Each name is written in one place: in docs/api.md if msc has it, and else in a table from which errors take their hints.
"""

import importlib
import re
from pathlib import Path
from types import ModuleType

import _library_names
import _python_names
import mindspore
import numpy

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs/api.md"
TABLES = {"library/_library_names.py": _library_names, "frontend/site/_python_names.py": _python_names}
CLASSES = {"Tensor": mindspore.Tensor([[0.0]]), "Cell": mindspore.nn.Cell(), "ndarray": numpy.zeros((1, 1))}
WIDTH = 120
INTRODUCTION = """# Library

The public names of MindSpore 2.7.1, NumPy 1.26, SciPy 1.17, pytest and Python 3.11 that msc has. Each heading counts
them against the original's. `msc check FILE` lists the names that a script needs and msc lacks.

`build/msc run scripts/list-api.py` writes this page.
"""
LISTED = dict(re.findall(r"## (\S+) .*\n\n```\n([^`]*)", PAGE.read_text()))


def find(owner: str) -> object:
    try:
        return CLASSES[owner] if owner in CLASSES else importlib.import_module(owner)
    except ModuleNotFoundError:
        return None


def filled(words: list[str]) -> str:
    lines: list[str] = []
    for word in words:
        if lines and len(lines[-1]) + len(word) < WIDTH:
            lines[-1] += " " + word
        else:
            lines.append(word)
    return "".join(line + "\n" for line in lines)


def sorted_out(owner: str, unlisted: str) -> tuple[list[str], list[str]]:
    """The names that msc has, and those that it lacks. The owner "" stands for Python's list of modules."""
    names, found = sorted({*unlisted.split(), *LISTED.get(owner, "").split()}), find(owner) if owner else None
    present = [name for name in names if hasattr(found, name)]
    return present, [name for name in names if name not in present]


def rewrite(path: str, table: ModuleType) -> str:
    """Writes the table, and gives its part of the page."""
    text, page = f'"""{table.__doc__}"""\n\nNAMES = {{\n', ""
    for project, owners in table.NAMES.items():
        text += f'    "{project}": {{\n'
        for owner in sorted(owners, key=str.swapcase):
            present, lacking = sorted_out(owner, owners[owner])
            text += f'        "{owner}": """\n{filled(lacking)}""",\n' if lacking else f'        "{owner}": "",\n'
            if present:
                page += f"\n## {owner} ({len(present)} of {len(present + lacking)})\n\n```\n{filled(present)}```\n"
        text += "    },\n"
    (ROOT / path).write_text(text + "}\n")
    return page


PAGE.write_text(INTRODUCTION + "".join(rewrite(path, table) for path, table in TABLES.items()))
