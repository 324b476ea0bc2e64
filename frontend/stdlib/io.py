"""Files, and streams in memory."""

import errno
import os
from collections.abc import Iterable, Iterator
from typing import Any

from _posix import open_stream
from _unused import hints

SEEK_SET, SEEK_CUR, SEEK_END = 0, 1, 2
DEFAULT_BUFFER_SIZE = 8192


class UnsupportedOperation(OSError, ValueError):
    pass


class IOBase:
    closed = False

    def _check_open(self) -> None:
        if self.closed:
            raise ValueError("I/O operation on closed file.")

    def close(self) -> None:
        self.closed = True

    def flush(self) -> None:
        pass

    def readable(self) -> bool:
        return True

    writable = seekable = readable

    def isatty(self) -> bool:
        return False

    def fileno(self) -> int:
        raise UnsupportedOperation("fileno")

    def readlines(self, hint: int | None = -1) -> list[Any]:
        if hint is None or hint <= 0:
            return list(self)
        lines = []
        while hint >= 0 and (line := self.readline()):
            lines.append(line)
            hint -= len(line)
        return lines

    def writelines(self, lines: Iterable[Any]) -> None:
        for line in lines:
            self.write(line)

    def __iter__(self) -> Iterator[Any]:
        return self

    def __next__(self) -> Any:
        line = self.readline()
        if not line:
            raise StopIteration
        return line

    def __enter__(self) -> Any:
        self._check_open()
        return self

    def __exit__(self, *error: Any) -> None:
        self.close()


class BufferedIOBase(IOBase):
    pass


class TextIOBase(IOBase):
    pass


def _line_end(text: Any, start: int, newline: Any) -> int:
    """Where the next line of `text` stops, or 0 if it has no end. An empty `newline` stands for any of the three."""
    found = text.find(newline or "\n", start)
    if not newline:
        lone_return = text.find("\r", start, len(text) if found < 0 else found)
        if lone_return >= 0 and lone_return + 1 != found:
            return lone_return + 1
    return 0 if found < 0 else found + len(newline or "\n")


class _Memory(IOBase):
    """What is written at the end stays in pieces until it is read."""

    def __init__(self, contents: Any, newline: Any) -> None:
        self._pieces, self._size, self._position, self._newline = [contents], len(contents), 0, newline

    def __copy__(self) -> Any:
        twin = object.__new__(type(self))
        for name, value in {**vars(self), "_pieces": [self.getvalue()]}.items():
            setattr(twin, name, value)
        return twin

    def getvalue(self) -> Any:
        self._check_open()
        if len(self._pieces) > 1:
            self._pieces = [self._newline[:0].join(self._pieces)]
        return self._pieces[0]

    def write(self, data: Any) -> int:
        self._check_open()
        if not data:
            return 0
        if self._position == self._size:
            self._pieces.append(data)
        else:
            old = self.getvalue().ljust(self._position, "\0" if isinstance(data, str) else b"\0")
            self._pieces = [old[: self._position], data, old[self._position + len(data) :]]
        self._position += len(data)
        self._size = max(self._size, self._position)
        return len(data)

    def read(self, size: int | None = -1) -> Any:
        data = self.getvalue()[self._position : None if size is None or size < 0 else self._position + size]
        self._position += len(data)
        return data

    def readline(self, size: int = -1) -> Any:
        length = max((_line_end(self.getvalue(), self._position, self._newline) or self._size) - self._position, 0)
        return self.read(length if size is None or size < 0 else min(size, length))

    def seek(self, offset: int, whence: int = SEEK_SET) -> int:
        if whence == SEEK_SET and offset < 0:
            raise ValueError(f"negative seek value {offset}")
        self._position = max((0, self._position, self._size)[whence] + offset, 0)
        return self._position

    def tell(self) -> int:
        return self._position

    def truncate(self, size: int | None = None) -> int:
        size = self._position if size is None else size
        self._pieces, self._size = [self.getvalue()[:size]], min(size, self._size)
        return size


class BytesIO(_Memory, BufferedIOBase):
    def __init__(self, initial_bytes: Any = b"") -> None:
        super().__init__(bytes(initial_bytes), b"\n")

    def write(self, data: Any) -> int:
        return super().write(b"" + data)

    def getbuffer(self) -> bytes:
        return self.getvalue()


class StringIO(_Memory, TextIOBase):
    encoding = None

    def __init__(self, initial_value: str | None = "", newline: str | None = "\n") -> None:
        self._translation = newline
        super().__init__(self._translated(initial_value or ""), "\n" if newline is None else newline)

    def _translated(self, text: str) -> str:
        return _unify_newlines(text) if self._translation is None else text.replace("\n", self._translation or "\n")

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"string argument expected, got '{type(text).__name__}'")
        super().write(self._translated(text))
        return len(text)


class BufferedFile(BufferedIOBase):
    _is_writing = False

    def __init__(self, stream: Any, mode: str, is_buffered: bool = True) -> None:
        self._stream, self.name, self.mode, self._is_buffered = stream, stream.name, mode, is_buffered
        self.flush, self.tell, self.fileno, self.isatty = stream.flush, stream.tell, stream.fileno, stream.isatty

    def readable(self) -> bool:
        return "r" in self.mode or "+" in self.mode

    def writable(self) -> bool:
        return "r" not in self.mode or "+" in self.mode

    def _reader(self) -> Any:
        if not self.readable():
            raise UnsupportedOperation("not readable")
        if self._is_writing:
            self._turn()
        return self._stream

    def _turn(self) -> None:
        """C's streams lose data that is read and written with no flush in between."""
        self._stream.flush()
        self._is_writing = not self._is_writing

    def read(self, size: int | None = -1) -> bytes:
        return self._reader().read(size)

    def readline(self, size: int | None = -1) -> bytes:
        return self._reader().readline(size)

    def write(self, data: Any) -> int:
        if not self.writable():
            raise UnsupportedOperation("not writable")
        if not self._is_writing:
            self._turn()
        count = self._stream.write(data if isinstance(data, bytes) else b"" + data)
        if not self._is_buffered:
            self._stream.flush()
        return count

    def seek(self, offset: int, whence: int = SEEK_SET) -> int:
        return self._stream.seek(offset, whence)

    def truncate(self, size: int | None = None) -> int:
        return self._stream.truncate(self.tell() if size is None else size)

    def close(self) -> None:
        self.closed = True
        self._stream.close()


def _unify_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


class TextIOWrapper(TextIOBase):
    def __init__(
        self,
        buffer: Any,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
        line_buffering: bool = False,
        write_through: bool = False,
    ) -> None:
        hints(write_through)  # Nothing waits here to be written.
        self.line_buffering = line_buffering
        self.buffer, self.encoding, self.errors = buffer, encoding or "utf-8", errors or "strict"
        self._newline = newline
        self._mark = "".encode(self.encoding)  # The byte order mark, of the encodings that start with one.
        self._is_wide = len("\n".encode(self.encoding)) > len(self._mark) + 1
        self._ahead = ""  # Decoded, with its line ends as they were stored, and not yet read from `_start` on.
        self._start = 0
        self._is_at_start = True

    def __getattr__(self, name: str) -> Any:
        return getattr(self.buffer, name)

    def _fill(self, least: int = 0) -> bool:
        """Decodes whole lines, of at least this many bytes. -1 is all that is left."""
        if least < 0 or self._is_wide:
            data = self.buffer.read()
        else:
            data = self.buffer.read(least - 1) + self.buffer.readline() if least > 1 else self.buffer.readline()
        keeps_mark = self._mark and not self._is_wide and not self._is_at_start  # Later on, it is a character.
        text = (self._mark + data if keeps_mark else data).decode(self.encoding, self.errors)
        self._ahead, self._start, self._is_at_start = self._ahead[self._start :] + text, 0, False
        return bool(data)

    def _take(self, stop: int) -> str:
        text = self._ahead[self._start : stop]
        if self._newline is None and text.endswith("\r") and self._ahead.startswith("\n", stop):
            text += "\n"
        self._start += len(text)
        return _unify_newlines(text) if self._newline is None else text

    def read(self, size: int | None = -1) -> str:
        if size is None or size < 0:
            self._fill(-1)
            return self._take(len(self._ahead))
        pieces = []
        while size and (self._start < len(self._ahead) or self._fill(size)):
            pieces.append(self._take(self._start + size))
            size -= len(pieces[-1])
        return "".join(pieces)

    def readline(self, size: int | None = -1) -> str:
        while not (stop := _line_end(self._ahead, self._start, self._newline)) and self._fill():
            pass
        stop = stop or len(self._ahead)
        return self._take(stop if size is None or size < 0 else min(stop, self._start + size))

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        data = (text.replace("\n", self._newline) if self._newline else text).encode(self.encoding, self.errors)
        self.buffer.write(data[len(self._mark) :] if self._mark and self.buffer.tell() else data)
        if self.line_buffering and ("\n" in text or "\r" in text):
            self.flush()
        return len(text)

    def seek(self, offset: int, whence: int = SEEK_SET) -> int:
        if (offset, whence) == (0, SEEK_CUR):
            offset, whence = self.tell(), SEEK_SET
        self._ahead, self._start, self._is_at_start = "", 0, (offset, whence) == (0, SEEK_SET)
        return self.buffer.seek(offset, whence)

    def tell(self) -> int:
        unread = self._ahead[self._start :].encode(self.encoding, self.errors)
        return self.buffer.tell() - len(unread) + len(self._mark)

    def readable(self) -> bool:
        return self.buffer.readable()

    def writable(self) -> bool:
        return self.buffer.writable()

    def fileno(self) -> int:
        return self.buffer.fileno()

    def flush(self) -> None:
        self.buffer.flush()

    def close(self) -> None:
        self.closed = True
        self._ahead = ""
        self.buffer.close()


def open(
    file: Any,
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
) -> Any:
    access = mode.replace("b", "", 1) if "b" in mode else mode.replace("t", "", 1)
    if access not in ("r", "w", "a", "x", "r+", "w+", "a+", "x+"):
        raise ValueError(f"invalid mode: {mode!r}")
    if "b" in mode and encoding is not None:
        raise ValueError("binary mode doesn't take an encoding argument")
    if not isinstance(file, int) and os.path.isdir(os.fspath(file)):
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), os.fspath(file))
    stream = open_stream(file, "w" + access[1:] + "x" if access[0] == "x" else access)
    if access == "a+" and not isinstance(file, int) and os.path.isfile(file):
        stream.seek(0, SEEK_END)
    raw = BufferedFile(stream, mode, buffering != 0)
    return raw if "b" in mode else TextIOWrapper(raw, encoding, errors, newline, buffering == 1)
