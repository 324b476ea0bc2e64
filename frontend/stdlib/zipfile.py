"""Zip archives. An archive is read whole when it is opened, and replaced whole when it is closed."""

import io
import os
from typing import Any

import _host
import _zip
from _unused import hints

ZIP_STORED, ZIP_DEFLATED = 0, 8


class BadZipFile(Exception):
    pass


def _is_path(file: Any) -> bool:
    return isinstance(file, (str, os.PathLike))


def _contents(file: Any) -> bytes:
    if not _is_path(file):
        return file.read()
    with open(file, "rb") as stream:
        return stream.read()


def is_zipfile(filename: Any) -> bool:
    try:
        ZipFile(filename)
    except (BadZipFile, OSError):
        return False
    return True


class ZipFile:
    mode = "r"

    def __init__(self, file: Any, mode: str = "r", compression: int = ZIP_STORED, allowZip64: bool = True) -> None:
        if mode not in ("r", "w", "a"):
            raise ValueError("ZipFile requires mode 'r', 'w' or 'a'")
        self.filename = os.fspath(file) if _is_path(file) else getattr(file, "name", None)
        hints(allowZip64)
        self.compression, self._file = compression, file
        is_new = mode == "w" or (mode == "a" and _is_path(file) and not os.path.exists(file))
        self._archive = b"" if is_new else _contents(file)
        self._stored = {} if is_new else dict(self._checked(_zip.members))
        self._added: dict[str, tuple[str, list[bytes], bool]] = {}
        self.mode = mode

    def _checked(self, read: Any, *more: Any) -> Any:
        try:
            return read(self._archive, *more)
        except ValueError as cause:
            raise BadZipFile(f"cannot read {self.filename or 'the archive'!r}: {cause}") from None

    def namelist(self) -> list[str]:
        return list(dict.fromkeys([*self._stored, *self._added]))

    def read(self, name: str) -> bytes:
        if name in self._added:
            return self._added[name][1][0]
        if name not in self._stored:
            raise KeyError(f"There is no item named {name!r} in the archive")
        return self._checked(_zip.read, self._stored[name])

    def open(self, name: str) -> io.BytesIO:
        return io.BytesIO(self.read(name))

    def writestr(self, zinfo_or_arcname: str, data: Any, compress_type: int | None = None) -> None:
        if self.mode == "r":
            raise ValueError("write() requires mode 'w' or 'a'")
        deflated = (self.compression if compress_type is None else compress_type) != ZIP_STORED
        contents = data.encode() if isinstance(data, str) else b"" + data
        self._added[zinfo_or_arcname] = zinfo_or_arcname, [contents], deflated

    def write(self, filename: Any, arcname: Any = None, compress_type: int | None = None) -> None:
        name = os.path.normpath(arcname or filename).lstrip("/")
        is_folder = os.path.isdir(filename)
        self.writestr(name + "/" * is_folder, b"" if is_folder else _contents(filename), compress_type)

    def extract(self, member: str, path: Any = ".") -> str:
        """The file is always put inside `path`, whatever its name says."""
        target = os.path.join(path, *[part for part in member.split("/") if part not in ("", ".", "..")])
        os.makedirs(target if member.endswith("/") else os.path.dirname(target), exist_ok=True)
        if not member.endswith("/"):
            _host.replace_file(target, [self.read(member)])
        return target

    def extractall(self, path: Any = ".", members: list[str] | None = None) -> None:
        for member in self.namelist() if members is None else members:
            self.extract(member, path)

    def close(self) -> None:
        if self.mode == "r":
            return
        members = [self._added.get(name) or (name, [self.read(name)], True) for name in self.namelist()]
        archive, self.mode = _zip.archive(members), "r"
        if _is_path(self._file):
            _host.replace_file(self._file, [archive])
        else:
            self._file.seek(-len(self._archive), io.SEEK_CUR)
            self._file.write(archive)
            self._file.flush()

    def __enter__(self) -> "ZipFile":
        return self

    def __exit__(self, kind: Any, *error: Any) -> None:
        if kind is not None and self.mode == "w" and _is_path(self._file) and os.path.exists(self._file):
            self.mode = "r"  # The earlier archive is worth more than a part of this one.
        self.close()

    def __del__(self) -> None:
        self.close()
