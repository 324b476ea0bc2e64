"""The native module for tensors in files, and for the .ckpt format. Damaged data is a ValueError."""

from collections.abc import Sequence
from os import PathLike
from typing import TypeVar

from _msc import Array

_A = TypeVar("_A", bound=Array)

class File:
    """A regular file, open for reading while this or an unread tensor of it lives."""

    def __new__(cls, path: str | PathLike[str]) -> File: ...
    @property
    def size(self) -> int: ...
    def read(self, offset: int, count: int) -> bytes: ...
    def array(self, cls: type[_A], dtype: int, shape: Sequence[int], stretches: Sequence[tuple[int, int]]) -> _A:
        """Joins the stretches, each an offset and a count. A large Tensor of a large file is read at its first use."""

def checkpoint_entries(file: File, size: int) -> list[tuple[str, str, tuple[int, ...], int, int]]:
    """The name, type, dims, offset and count of bytes of each value in the first `size` bytes."""

def checkpoint_prefix(name: str, kind: str, dims: Sequence[int], count: int) -> bytes:
    """What goes before a value's `count` bytes."""
