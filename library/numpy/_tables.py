"""What `loadtxt` and `genfromtxt` share: reading text in batches of rows, and making arrays of their columns."""

import gzip
import io
import os
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import _files
import _msc
from _array.axes import product
from numpy._composite import Known, converted
from numpy._dtype import TextType
from numpy._ndarray import ndarray
from numpy._npy import is_path
from numpy._records import column_code, from_columns
from numpy._shaping import atleast_1d, atleast_2d
from numpy._strings import StringArray

_BLOCK = 1 << 18  # The characters that are read at once.
_BATCH = 1 << 17  # The cells that are held as text at once.
_ADVICE = "pass its encoding, such as encoding='cp1252' or 'utf-16'"

Parser = Callable[[str], Any]


class Source:
    """The text of a path, an open file or some lines, in pieces that end where lines do."""

    def __init__(self, source: Any, encoding: str | None, is_read_whole: bool) -> None:
        name = os.fsdecode(source) if is_path(source) else getattr(source, "name", None)
        self.name = "the input" if name is None else repr(name)
        self._source, self._encoding = source, None if encoding == "bytes" else encoding
        self._is_read_whole = is_read_whole

    def _open(self, errors: str) -> Any:
        opener: Any = gzip.open if os.fsdecode(self._source).endswith(".gz") else open
        return opener(self._source, "rt", encoding=self._encoding, errors=errors)

    def _unchecked(self) -> Iterator[str]:
        if is_path(self._source):
            with self._open("strict") as stream:
                yield from _blocks(stream)
        elif self._is_read_whole and isinstance(self._source, io.TextIOBase):
            yield from _blocks(self._source)
        else:  # An open file is left after the last line that is needed.
            for line in self._source:
                if not isinstance(line, (str, bytes)):
                    raise TypeError(f"the lines of a table must be str or bytes, not {type(line).__name__}")
                yield line if isinstance(line, str) else line.decode(self._encoding or "latin-1")

    def __iter__(self) -> Iterator[str]:
        marks = ("\ufeff", "\xef\xbb\xbf")  # A byte order mark, and what it is in Latin-1.
        try:
            for piece in self._unchecked():
                if "\0" in piece:
                    raise ValueError(f"{self.name} holds NUL characters, as UTF-16 and binary files do: {_ADVICE}")
                for mark in marks:
                    piece = piece.removeprefix(mark)
                marks = ()  # type: ignore[assignment]
                yield piece
        except UnicodeDecodeError as error:
            error.args = (f"{self._undecodable_place()} is not {self._encoding or 'UTF-8'} text: {_ADVICE}",)
            raise

    def _undecodable_place(self) -> str:
        if not is_path(self._source):
            return self.name
        with self._open("replace") as stream:
            return next((f"line {n} of {self.name}" for n, line in enumerate(stream, 1) if "\ufffd" in line), self.name)


def _blocks(stream: Any) -> Iterator[str]:
    while block := stream.read(_BLOCK):
        yield block if block.endswith("\n") else block + stream.readline()


def as_text(value: Any) -> Any:
    """An argument that may be given as bytes."""
    return value.decode("latin-1") if isinstance(value, bytes) else value


def comment_marks(comments: Any) -> list[str]:
    marks = [as_text(mark) for mark in ([comments] if isinstance(comments, (str, bytes)) else comments or [])]
    if "" in marks:
        raise ValueError("comments cannot be an empty string. Use comments=None to disable comments.")
    return marks


def on_bytes(converter: Callable[[Any], Any], encoding: str | None) -> Parser:
    """By default NumPy gives its converters bytes."""
    return (lambda text: converter(text.encode("latin-1"))) if encoding == "bytes" else converter


def leaf_types(dtype: Any) -> list[Any]:
    """The dtype of each column that one element of this dtype takes."""
    if dtype.base.names is None:
        return [dtype.base] * product(dtype.shape)
    return [leaf for field in dtype.base.types for leaf in leaf_types(field)] * product(dtype.shape)


def cell_advice(text: str) -> str:
    if not text.strip():
        return ": the cell is empty, which genfromtxt allows"
    return ": for cells in quotes, loadtxt has quotechar" if text.strip()[0] in "\"'" else ""


class Table:
    """Reads the chosen columns of a source.

    A column's parser gives the value of a cell, or raises ValueError. It sees every cell if it is among `converted`, or
    if the column is not of integers or floats. Otherwise it sees only those that are not plain numbers.
    """

    def __init__(
        self, source: Source, delimiter: Any, quote: str | None, comments: list[str], strips_lines: bool, footer: int
    ) -> None:
        self.name, self._delimiter = source.name, delimiter
        self.reader = _files.TableReader(source, delimiter, quote, comments, strips_lines, footer)
        self.columns: list[int] = []
        self.parsers: list[Parser] = []
        self.converted: set[int] = set()  # Positions in `columns`.
        self.misfits: list[tuple[int, int]] = []  # The line and the count of fields of each row that was left out.
        self.rows = 0  # In the latest batch.

    def batches(self, takes_all: bool, most_rows: int | None, at_once: bool = False) -> Iterator[None]:
        """Reads one batch for each item. There is at least one."""
        left = 2**62 if most_rows is None else most_rows
        while True:
            wanted = left if at_once else min(left, max(_BATCH // max(len(self.columns), 1), 1))
            self.rows, misfits = self.reader.read(self.columns, takes_all, wanted)
            self.misfits += misfits
            yield
            left -= self.rows
            if self.rows < wanted or left == 0:
                return

    def _parsed(self, texts: list[str], places: Sequence[int], start: int, count: int, dtype: Any) -> list[Any]:
        """Each place is a flat position among `count` columns."""
        values: list[Any] = []
        try:
            for text, place in zip(texts, places):
                values.append(self.parsers[start + place % count](text))
        except Exception as cause:
            row, column = divmod(places[len(values)], count)
            column = self.columns[start + column]
            where = f"line {self.reader.line_of(row)}, column {column + (column >= 0)} of {self.name}"
            message = f"could not convert string {text!r} to {dtype} at {where}"
            if start + places[len(values)] % count in self.converted:
                raise ValueError(message) from cause
            raise ValueError(message + (self.delimiter_advice([text]) or cell_advice(text))) from None
        return values

    def delimiter_advice(self, fields: list[str]) -> str:
        """For the end of a message, if a mark within the fields looks like what separates them."""
        text = "".join(map(str.strip, fields))
        marks = [mark for mark in "\t;|," if mark != self._delimiter and mark in text]
        return f": if {marks[0]!r} separates the columns, pass it as the delimiter" if marks else ""

    def values(self, position: int, dtype: Any) -> list[Any]:
        """What the parser makes of each cell of a column."""
        texts = self.reader.strings(position)
        return texts if self.parsers[position] is str else self._parsed(texts, range(self.rows), position, 1, dtype)

    def matrix(self, start: int, count: int, dtype: Any) -> Any:
        """Some columns of the batch, all in one plain dtype."""
        code, positions = column_code(dtype), range(start, start + count)
        if dtype.kind in "iuf" and self.converted.isdisjoint(positions):
            values, places, texts = self.reader.numbers(start, count, dtype.kind == "f")
            values = converted(values, code)
            if places:
                values.reshape(-1)[places] = converted(self._parsed(texts, places, start, count, dtype), code)
            return values
        if count > 1:
            return _msc.concat([self.matrix(position, 1, dtype) for position in positions], 1)
        if dtype.kind == "U" and self.parsers[start] is str:
            units = self.reader.code_points(Known, start, dtype.width)
            return StringArray._of(TextType("U", units.shape[1], dtype.isnative), [units], 1)[:, None]
        if dtype.hasobject:  # A value may be a sequence.
            column = _msc.full(ndarray, (self.rows, 1), 0, code)
            for row, value in enumerate(self.values(start, dtype)):
                column[row, 0] = value
            return column
        return converted(self.values(start, dtype), code).reshape(self.rows, 1)

    def elements(self, start: int, dtype: Any) -> Any:
        """One element for each row, from the columns that its fields take."""
        base, shape, width = dtype.base, (self.rows, *dtype.shape), len(leaf_types(dtype.base))
        if base.names is None:
            return self.matrix(start, product(dtype.shape), base).reshape(shape)
        if dtype.shape:
            blocks = [self.elements(start + i * width, base)[:, None] for i in range(product(dtype.shape))]
            return _msc.concat(blocks, 1).reshape(shape)
        fields = []
        for field in base.types:
            fields.append(self.elements(start, field))
            start += len(leaf_types(field))
        return from_columns(fields, base, shape)

    def batch(self, dtype: Any) -> Any:
        return self.elements(0, dtype) if dtype.names or dtype.shape else self.matrix(0, len(self.columns), dtype)


def finished(batches: list[Any], dtype: Any, ndmin: int, unpack: bool) -> Any:
    """The batches as one array, in the shape that was asked for."""
    table = batches[0] if len(batches) == 1 else _msc.concat(batches, 0)
    if dtype.names and table.dtype != dtype:  # Joining has packed the fields.
        table = table.astype(dtype)
    if ndmin not in (0, 1, 2):
        raise ValueError(f"Illegal value of ndmin keyword: {ndmin}")
    if table.ndim > ndmin:
        table = table.squeeze()
    if table.ndim < ndmin:
        table = atleast_1d(table) if ndmin == 1 else atleast_2d(table).T
    if not unpack:
        return table
    return [table[name] for name in dtype.names] if dtype.names else table.T
