"""Indenting text."""

from collections.abc import Callable
from os.path import commonprefix


def dedent(text: str) -> str:
    lines = [line if line.strip(" \t") else "" for line in text.split("\n")]
    margin = commonprefix([line[: len(line) - len(line.lstrip(" \t"))] for line in lines if line])
    return "\n".join([line[len(margin) :] for line in lines])


def indent(text: str, prefix: str, predicate: Callable[[str], object] | None = None) -> str:
    return "".join([prefix + line if (predicate or str.strip)(line) else line for line in text.splitlines(True)])
