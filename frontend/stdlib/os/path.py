"""Path names."""

import re
import stat as _stat
from collections.abc import Iterable
from os._base import environ, fspath, fspath as normcase  # noqa: F401
from typing import Any

from _posix import getcwd, readlink, status as _status

sep = "/"
_MOST_LINKS = 40
_SIZE, _MODIFIED, _CHANGED = 6, 8, 9  # Positions in a file's status.


def isabs(path: Any) -> bool:
    return fspath(path).startswith("/")


def join(path: Any, *parts: Any) -> str:
    path = fspath(path)
    for part in map(fspath, parts):
        path = part if part.startswith("/") else path + part if not path or path.endswith("/") else f"{path}/{part}"
    return path


def split(path: Any) -> tuple[str, str]:
    head, slash, tail = fspath(path).rpartition("/")
    return head.rstrip("/") or head + slash, tail


def dirname(path: Any) -> str:
    return split(path)[0]


def basename(path: Any) -> str:
    return split(path)[1]


def splitext(path: Any) -> tuple[str, str]:
    path = fspath(path)
    cut = path.rindex(".") if "." in basename(path).lstrip(".") else len(path)
    return path[:cut], path[cut:]


def _parts(path: Any) -> list[str]:
    return [part for part in fspath(path).split("/") if part not in ("", ".")]


def normpath(path: Any) -> str:
    kept: list[str] = []
    for part in _parts(path):
        if part == ".." and kept and kept[-1] != "..":
            kept.pop()
        elif part != ".." or not isabs(path):
            kept.append(part)
    return "/" * isabs(path) + "/".join(kept) or "."


def abspath(path: Any) -> str:
    return normpath(path if isabs(path) else join(getcwd(), path))


def realpath(path: Any) -> str:
    resolved, pending, links = "/", _parts(join(getcwd(), path)), 0
    while pending:
        step = normpath(join(resolved, pending.pop(0)))
        if islink(step) and links < _MOST_LINKS:
            target = readlink(step)
            resolved, pending, links = "/" if isabs(target) else resolved, _parts(target) + pending, links + 1
        else:
            resolved = step
    return resolved


def commonprefix(sequences: Iterable[Any]) -> Any:
    sequences = list(sequences) or [""]
    first, last = min(sequences), max(sequences)
    return first[: next((i for i, item in enumerate(first) if item != last[i]), len(first))]


def commonpath(paths: Iterable[Any]) -> str:
    paths = list(paths)
    if len(set(map(isabs, paths))) != 1:
        raise ValueError("Can't mix absolute and relative paths" if paths else "commonpath() arg is an empty sequence")
    return "/" * isabs(paths[0]) + "/".join(commonprefix(map(_parts, paths)))


def relpath(path: Any, start: Any = ".") -> str:
    target, origin = _parts(abspath(path)), _parts(abspath(start))
    shared = len(commonprefix([target, origin]))
    return "/".join([".."] * (len(origin) - shared) + target[shared:]) or "."


def expanduser(path: Any) -> str:
    path = fspath(path)
    return (environ.get("HOME", "~").rstrip("/") + path[1:] or "/") if path.partition("/")[0] == "~" else path


def expandvars(path: Any) -> str:
    return re.sub(r"\$(\w+)|\$\{([^}]*)\}", lambda found: environ.get(found[1] or found[2], found[0]), fspath(path))


def _mode(path: Any, follow_links: bool = True) -> int:
    try:
        return _status(path, follow_links)[0]
    except (OSError, ValueError):
        return 0


def exists(path: Any) -> bool:
    return _mode(path) != 0


def lexists(path: Any) -> bool:
    return _mode(path, follow_links=False) != 0


def isfile(path: Any) -> bool:
    return _stat.S_ISREG(_mode(path))


def isdir(path: Any) -> bool:
    return _stat.S_ISDIR(_mode(path))


def islink(path: Any) -> bool:
    return _stat.S_ISLNK(_mode(path, follow_links=False))


def getsize(path: Any) -> int:
    return _status(path, True)[_SIZE]


def getmtime(path: Any) -> float:
    return _status(path, True)[_MODIFIED]


def getctime(path: Any) -> float:
    return _status(path, True)[_CHANGED]


def samefile(first: Any, second: Any) -> bool:
    return _status(first, True)[1:3] == _status(second, True)[1:3]  # The inode and the device.
