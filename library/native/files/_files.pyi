"""The native module for tensors and tables in files, and for the .ckpt format. Damaged data is a ValueError."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, TypeVar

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

class TableReader:
    """Reads rows of text in batches, and gives the columns of the latest batch. Blank lines are no rows."""

    def __new__(
        cls,
        pieces: Iterable[str],
        delimiter: str | int | Sequence[int] | None,
        quote: str | None,
        comments: Sequence[str],
        strips_lines: bool,
        footer: int,
    ) -> TableReader:
        """Each piece is whole lines. A delimiter of None is whitespace, and numbers are the widths of columns.

        The last `footer` rows are left out.
        """

    def skip(self, lines: int) -> None: ...
    def header(self) -> list[str]:
        """The fields of the next line that has any, even in a comment."""

    def first_row(self) -> list[str]:
        """The fields of the row that will be read next."""

    def read(self, columns: Sequence[int], takes_all: bool, most_rows: int) -> tuple[int, list[tuple[int, int]]]:
        """Makes a batch of these columns, and counts its rows.

        It leaves out the rows that have too few fields, or too many for `takes_all`, and gives the line and the count
        of each.
        """

    def numbers(self, start: int, count: int, as_floats: bool) -> tuple[Any, list[int], list[str]]:
        """Some columns as a float64 or int64 matrix, and the flat position and the text of each cell that is unread."""

    def strings(self, column: int, most_rows: int = ...) -> list[str]: ...
    def code_points(self, cls: type[_A], column: int, width: int) -> _A:
        """What `_msc.from_strings` makes of the column's strings."""

    def line_of(self, row: int) -> int: ...

def checkpoint_entries(file: File, size: int) -> list[tuple[str, str, tuple[int, ...], int, int]]:
    """The name, type, dims, offset and count of bytes of each value in the first `size` bytes."""

def checkpoint_prefix(name: str, kind: str, dims: Sequence[int], count: int) -> bytes:
    """What goes before a value's `count` bytes."""
