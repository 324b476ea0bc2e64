"""Files, folders and the environment."""

from abc import ABC
from collections import namedtuple
from collections.abc import Iterator
from typing import Any

import _posix
from _posix import (  # noqa: F401
    access,
    chdir,
    chmod,
    close,
    cpu_count,
    dup,
    dup2,
    getcwd,
    getpid,
    listdir,
    mkdir,
    open,
    putenv,
    read,
    readlink,
    rename,
    rmdir,
    strerror,
    symlink,
    unlink,
    unsetenv,
    urandom,
    write,
)
from _posix import rename as replace  # noqa: F401
from _posix import unlink as remove  # noqa: F401

from os import path
from os._base import environ, fspath

name, sep, pathsep, linesep, curdir, pardir, extsep, devnull = "posix", "/", ":", "\n", ".", "..", ".", "/dev/null"
F_OK, X_OK, W_OK, R_OK = 0, 1, 2, 4
SEEK_SET, SEEK_CUR, SEEK_END = 0, 1, 2
O_RDONLY, O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_APPEND = 0, 1, 2, 0o100, 0o200, 0o1000, 0o2000
error = OSError


def getenv(key: str, default: Any = None) -> Any:
    return environ.get(key, default)


def system(command: str) -> int:
    status = _posix.run_program(["/bin/sh", "-c", command], [0, 1, 2], None, None)
    return -status if status < 0 else status << 8


class PathLike(ABC):  # noqa: B024
    def __class_getitem__(cls, parameters: Any) -> type:
        return cls

    @classmethod
    def __subclasshook__(cls, other: type) -> Any:
        return hasattr(other, "__fspath__") if cls is PathLike else NotImplemented


class stat_result(
    namedtuple("stat_result", "st_mode st_ino st_dev st_nlink st_uid st_gid st_size st_atime st_mtime st_ctime")
):
    def __getitem__(self, index: Any) -> Any:
        """As items, the times are whole seconds."""
        return tuple(map(int, self))[index]


def fsdecode(file: Any) -> str:
    name = fspath(file)
    return name.decode() if isinstance(name, bytes) else name


def fsencode(file: Any) -> bytes:
    name = fspath(file)
    return name if isinstance(name, bytes) else name.encode()


def stat(file: Any, *, follow_symlinks: bool = True) -> stat_result:
    return stat_result(*_posix.status(file, follow_symlinks))


def utime(file: Any, times: tuple[float, float] | None = None) -> None:
    _posix.utime(file, *(times or ()))


def lstat(file: Any) -> stat_result:
    return stat(file, follow_symlinks=False)


def makedirs(name: Any, mode: int = 0o777, exist_ok: bool = False) -> None:
    parent = path.dirname(fspath(name).rstrip("/"))
    if parent and not path.exists(parent):
        makedirs(parent, exist_ok=True)
    try:
        mkdir(name, mode)
    except FileExistsError:
        if not exist_ok or not path.isdir(name):
            raise


def walk(
    top: Any, topdown: bool = True, onerror: Any = None, followlinks: bool = False
) -> Iterator[tuple[str, list[str], list[str]]]:
    top = fspath(top)
    try:
        names = listdir(top)
    except OSError as error:
        if onerror is not None:
            onerror(error)
        return
    folders, files = [], []
    for entry in names:
        (folders if path.isdir(path.join(top, entry)) else files).append(entry)
    if topdown:
        yield top, folders, files
    for folder in folders:
        if followlinks or not path.islink(path.join(top, folder)):
            yield from walk(path.join(top, folder), topdown, onerror, followlinks)
    if not topdown:
        yield top, folders, files
