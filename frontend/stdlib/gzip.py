"""gzip files. A file is decompressed when it is opened, and what is written is compressed at each flush."""

import io
import os
from typing import Any

import _zlib

_GZIP_WBITS = 31


class BadGzipFile(OSError):
    pass


def compress(data: Any, compresslevel: int = 9, *, mtime: Any = None) -> bytes:
    member = _zlib.deflate(data, compresslevel, _GZIP_WBITS)
    return member[:4] + int(mtime).to_bytes(4, "little") + member[8:] if mtime else member


def decompress(data: Any) -> bytes:
    return _members(b"" + data, "the data")


def _members(data: bytes, subject: str) -> bytes:
    members, position = [], 0
    while position < len(data):
        try:
            member, position = _zlib.inflate(data, position, _GZIP_WBITS)
        except EOFError:
            raise EOFError(f"{subject} ends before its gzip stream does") from None
        except ValueError as cause:
            raise BadGzipFile(f"{subject} is damaged, or is not gzip: {cause}") from None
        members.append(member)
        while data[position : position + 1] == b"\0":
            position += 1
    return members[0] if len(members) == 1 else b"".join(members)


class GzipFile(io.BytesIO):
    closed = True
    _flushed: int | None = None

    def __init__(
        self, filename: Any = None, mode: str | None = None, compresslevel: int = 9, fileobj: Any = None
    ) -> None:
        self.mode = (mode or getattr(fileobj, "mode", "r")).replace("b", "")
        if self.mode not in ("r", "w", "a", "x"):
            raise ValueError(f"Invalid mode: {mode!r}")
        self.name = os.fspath(filename or getattr(fileobj, "name", ""))
        self._level, self._is_own = compresslevel, fileobj is None
        self._file = io.open(self.name, self.mode + "b") if fileobj is None else fileobj
        super().__init__(_members(self._file.read(), repr(self.name)) if self.readable() else b"")
        self.closed = False

    def readable(self) -> bool:
        return self.mode == "r"

    def writable(self) -> bool:
        return self.mode != "r"

    def write(self, data: Any) -> int:
        if not self.writable():
            raise io.UnsupportedOperation("not writable")
        return super().write(data)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if not self.writable():
            return super().seek(offset, whence)
        ahead = offset - self.tell() if whence == io.SEEK_SET else offset
        if ahead < 0:
            raise OSError("Negative seek in write mode")
        self.write(bytes(ahead))
        return self.tell()

    def tell(self) -> int:
        return (self._flushed or 0) + super().tell()

    def flush(self) -> None:
        """Writes a member, which is whole in itself."""
        if self.writable() and (self._flushed is None or self._size):
            self._file.write(compress(self.getvalue(), self._level))
            self._flushed = self.tell()
            super().__init__()
            self._file.flush()

    def close(self) -> None:
        if not self.closed:
            self.flush()
            super().close()
            if self._is_own:
                self._file.close()

    def __del__(self) -> None:
        self.close()


def open(
    filename: Any,
    mode: str = "rb",
    compresslevel: int = 9,
    encoding: Any = None,
    errors: Any = None,
    newline: Any = None,
) -> Any:
    name, stream = (filename, None) if isinstance(filename, (str, os.PathLike)) else (None, filename)
    file = GzipFile(name, mode.replace("t", ""), compresslevel, stream)
    return io.TextIOWrapper(file, encoding, errors, newline) if "t" in mode else file
