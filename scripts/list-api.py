"""Writes docs/api.md from the library. Run it as `build/msc run scripts/list-api.py`."""

import importlib
from pathlib import Path

import mindspore
import numpy
from _upstream_names import NAMES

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


def section(owner: str) -> str:
    found, wanted = find(owner), NAMES[owner].split()
    present = [name for name in wanted if hasattr(found, name)]
    return f"\n## {owner} ({len(present)} of {len(wanted)})\n\n```\n{filled(present)}\n```\n" if present else ""


def order(owner: str) -> tuple[bool, bool, str]:
    is_mindspore = owner.startswith("mindspore") or owner in ("Tensor", "Cell")
    return not is_mindspore, not owner.startswith(("numpy", "ndarray")), owner.swapcase()


page = INTRODUCTION + "".join([section(owner) for owner in sorted(NAMES, key=order) if owner])
(Path(__file__).resolve().parent.parent / "docs/api.md").write_text(page)
