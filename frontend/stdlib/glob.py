"""The paths that match a shell pattern."""

import fnmatch
import os
from collections.abc import Iterator
from typing import Any


def _entries(folder: str, pattern: str) -> list[str]:
    try:
        names = fnmatch.filter(os.listdir(folder or "."), pattern)
    except OSError:
        return []
    return [os.path.join(folder, name) for name in names if pattern[0] == "." or name[0] != "."]


def _below(folder: str) -> Iterator[str]:
    for entry in _entries(folder, "*"):
        yield entry
        yield from _below(entry)


def _expand(base: str, parts: list[str], recursive: bool) -> Iterator[str]:
    if not parts:
        if os.path.lexists(base):
            yield base
    elif recursive and parts[0] == "**":
        yield from _expand(os.path.join(base, ""), parts[1:], recursive)
        for entry in _below(base):
            yield from _expand(entry, parts[1:], recursive)
    elif any([c in parts[0] for c in "*?["]):
        for entry in _entries(base, parts[0]):
            yield from _expand(entry, parts[1:], recursive)
    else:
        yield from _expand(os.path.join(base, parts[0]), parts[1:], recursive)


def iglob(pathname: Any, *, recursive: bool = False) -> Iterator[str]:
    return _expand("/" * os.path.isabs(pathname), os.fspath(pathname).lstrip("/").split("/"), recursive)


def glob(pathname: Any, *, recursive: bool = False) -> list[str]:
    return list(iglob(pathname, recursive=recursive))
