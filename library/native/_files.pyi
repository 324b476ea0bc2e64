"""The native module for tensors in files, checkpoints, zip archives and zlib. Damaged data is a ValueError."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, TypeVar

from _msc import Array

_A = TypeVar("_A", bound=Array)
_Data = bytes | bytearray | Array

class File:
    """A regular file, open for reading while this or an unread tensor of it lives."""

    def __new__(cls, path: str | PathLike[str]) -> File: ...
    @property
    def size(self) -> int: ...
    def read(self, offset: int, count: int) -> bytes: ...
    def array(self, cls: type[_A], dtype: int, shape: Sequence[int], stretches: Sequence[tuple[int, int]]) -> _A:
        """Joins the stretches, each an offset and a count. A large Tensor of a large file is read at its first use."""

def settle(x: _A) -> _A:
    """Reads `x` from its file now, if it has not been."""

def replace(path: str | PathLike[str], pieces: Iterable[_Data]) -> None:
    """The old file stays whole until the new one is."""

def checkpoint_entries(file: File, size: int) -> list[tuple[str, str, tuple[int, ...], int, int]]:
    """The name, type, dims, offset and count of bytes of each value in the first `size` bytes."""

def checkpoint_prefix(name: str, kind: str, dims: Sequence[int], count: int) -> bytes:
    """What goes before a value's `count` bytes."""

def crc32(data: _Data, value: int = 0, /) -> int: ...
def adler32(data: _Data, value: int = 1, /) -> int: ...
def deflate(data: _Data, level: int, wbits: int) -> bytes: ...
def inflate(data: _Data, start: int, wbits: int) -> tuple[bytes, int]:
    """The contents of the stream at `start`, and where it ends. Raises EOFError if it is cut short."""

def zip_members(archive: bytes) -> list[tuple[str, int]]:
    """The name and the position of each."""

def zip_read(archive: bytes, position: int) -> bytes: ...
def zip_archive(members: Iterable[tuple[str, Sequence[_Data], Any]]) -> bytes:
    """Each member is a name, the pieces of its contents, and whether to compress it."""
