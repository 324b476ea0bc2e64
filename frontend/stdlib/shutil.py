"""Copying, moving and removing files and folders."""

import errno
import os
import stat
from typing import Any

_BLOCK = 1 << 20


class SameFileError(OSError):
    pass


def copyfileobj(source: Any, target: Any, length: int = _BLOCK) -> None:
    while block := source.read(length):
        target.write(block)


def copyfile(src: Any, dst: Any) -> Any:
    if os.path.exists(dst) and os.path.samefile(src, dst):
        raise SameFileError(f"{src!r} and {dst!r} are the same file")
    path = os.path.realpath(dst)
    # A copy that fails or is interrupted leaves an earlier file whole, where that can be replaced in one step.
    replaces = os.path.isfile(path) and os.stat(path).st_nlink == 1 and os.access(os.path.dirname(path), os.W_OK)
    written = f"{path}.{os.getpid()}.tmp" if replaces and os.access(path, os.W_OK) else dst
    try:
        with open(src, "rb") as source, open(written, "wb") as target:
            copyfileobj(source, target)
        if written is not dst:
            copymode(path, written)
            os.replace(written, path)
    finally:
        if written is not dst and os.path.exists(written):
            os.unlink(written)
    return dst


def copymode(src: Any, dst: Any) -> None:
    os.chmod(dst, stat.S_IMODE(os.stat(src).st_mode))


def copystat(src: Any, dst: Any) -> None:
    status = os.stat(src)
    os.utime(dst, (status.st_atime, status.st_mtime))
    copymode(src, dst)


def _inside_if_folder(src: Any, dst: Any) -> Any:
    return os.path.join(dst, os.path.basename(os.fspath(src).rstrip("/"))) if os.path.isdir(dst) else dst


def copy(src: Any, dst: Any) -> Any:
    dst = copyfile(src, _inside_if_folder(src, dst))
    copymode(src, dst)
    return dst


def copy2(src: Any, dst: Any) -> Any:
    dst = copyfile(src, _inside_if_folder(src, dst))
    copystat(src, dst)
    return dst


def copytree(src: Any, dst: Any, *, dirs_exist_ok: bool = False) -> Any:
    names = os.listdir(src)
    os.makedirs(dst, exist_ok=dirs_exist_ok)
    for name in names:
        source, target = os.path.join(src, name), os.path.join(dst, name)
        if os.path.isdir(source):
            copytree(source, target, dirs_exist_ok=dirs_exist_ok)
        else:
            copy2(source, target)
    copystat(src, dst)
    return dst


def rmtree(path: Any, ignore_errors: bool = False) -> None:
    try:
        if os.path.islink(path):
            raise OSError("Cannot call rmtree on a symbolic link")
        for name in os.listdir(path):
            entry = os.path.join(path, name)
            if os.path.isdir(entry) and not os.path.islink(entry):
                rmtree(entry, ignore_errors)
            else:
                os.unlink(entry)
        os.rmdir(path)
    except OSError:
        if not ignore_errors:
            raise


def move(src: Any, dst: Any) -> Any:
    dst = _inside_if_folder(src, dst)
    try:
        os.rename(src, dst)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        duplicate, remove = (copytree, rmtree) if os.path.isdir(src) else (copy2, os.unlink)
        duplicate(src, dst)
        remove(src)
    return dst


def which(command: str) -> str | None:
    for folder in [""] if "/" in command else os.environ.get("PATH", "").split(":"):
        path = os.path.join(folder, command)
        if os.path.isfile(path) and os.access(path, os.X_OK):
            return path
    return None
