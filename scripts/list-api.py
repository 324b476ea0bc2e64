"""Writes docs/api.md from the library. Run it as `build/msc run scripts/list-api.py`."""

import importlib
from pathlib import Path

import _library_names
import _python_names
import mindspore
import numpy

CLASSES = {"Tensor": mindspore.Tensor([[0.0]]), "Cell": mindspore.nn.Cell(), "ndarray": numpy.zeros((1, 1))}
WIDTH = 120
INTRODUCTION = """# Library

The public names of MindSpore 2.7.1, NumPy 1.26, pytest and Python 3.11 that msc has. Each heading counts them against
the original's. `msc check FILE` lists the names that a script needs and msc lacks.

`build/msc run scripts/list-api.py` writes this page.
"""


def find(owner: str) -> object:
    try:
        return CLASSES[owner] if owner in CLASSES else importlib.import_module(owner)
    except ModuleNotFoundError:
        return None


def filled(words: list[str]) -> str:
    lines = [words[0]]
    for word in words[1:]:
        if len(lines[-1]) + len(word) < WIDTH:
            lines[-1] += " " + word
        else:
            lines.append(word)
    return "\n".join(lines)


def section(owner: str, names: str) -> str:
    found, wanted = find(owner), names.split()
    present = [name for name in wanted if hasattr(found, name)]
    return f"\n## {owner} ({len(present)} of {len(wanted)})\n\n```\n{filled(present)}\n```\n" if present else ""


tables = [*_library_names.NAMES.values(), {**_python_names.NAMES["Python"], **_python_names.NAMES["pytest"]}]
sections = [section(owner, table[owner]) for table in tables for owner in sorted(table, key=str.swapcase) if owner]
page = INTRODUCTION + "".join(sections)
(Path(__file__).resolve().parent.parent / "docs/api.md").write_text(page)
