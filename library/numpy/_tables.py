"""Arrays in delimited text."""

import csv
import gzip
import math
import os
from collections.abc import Iterator, Sequence
from typing import Any

from _unused import hints
from numpy import _dtype
from numpy._creation import array, asarray, text_parser
from numpy._memory import ravel
from numpy._npy import is_path, write_pieces
from numpy._shaping import atleast_1d, ndim

Row = tuple[int, list[str]]  # A line's number, and its fields.


def _lines(source: Any, encoding: str | None) -> list[str]:
    """A byte order mark is dropped, and a UTF-16 one names the encoding."""
    encoding = None if encoding == "bytes" else encoding
    if is_path(source):
        with (gzip.open if os.fsdecode(source).endswith(".gz") else open)(source, "rb") as stream:
            data = stream.read()
        if encoding is None and data[:2] in (b"\xff\xfe", b"\xfe\xff"):
            encoding = "utf-16"
        text = data.decode(encoding or "utf-8", "strict" if encoding else "replace")
        lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    else:
        lines = [
            (line.decode(encoding or "utf-8") if isinstance(line, bytes) else line).rstrip("\r\n") for line in source
        ]
    return [line.removeprefix("\ufeff") for line in lines[:1]] + lines[1:]


def _uncommented(line: str, mark: str, quote: str | None) -> str:
    position = line.find(mark)
    while quote and position >= 0 and line.count(quote, 0, position) % 2:
        position = line.find(mark, position + 1)
    return line if position < 0 else line[:position]


def _rows(lines: list[str], skipped: int, comments: Any, delimiter: str | None, quote: str | None) -> Iterator[Row]:
    marks = [comments] if isinstance(comments, str) else comments or []
    for number, line in enumerate(lines[skipped:], skipped + 1):
        for mark in marks:
            if mark in line:
                line = _uncommented(line, mark, quote)
        if not line.strip():
            continue
        if quote and quote in line:
            spaced = line if delimiter else " ".join(line.split())
            yield number, next(csv.reader([spaced], delimiter=delimiter or " ", quotechar=quote))
        else:
            yield number, line.split(delimiter)


def _chosen(rows: list[Row], usecols: Any, name: str) -> tuple[list[Row], Sequence[int]]:
    """The rows with just the wanted fields, and those fields' columns."""
    if usecols is None:
        width = len(rows[0][1]) if rows else 0
        for number, fields in rows:
            if len(fields) != width:
                raise ValueError(
                    f"the number of columns changed from {width} to {len(fields)} at line {number} of {name}"
                )
        return rows, range(width)
    columns = [int(column) for column in ravel(usecols)]
    for number, fields in rows:
        if max(columns) >= len(fields) or min(columns) < -len(fields):
            raise ValueError(f"usecols is {usecols}, but line {number} of {name} has {len(fields)} columns")
    return [(number, [fields[column] for column in columns]) for number, fields in rows], columns


def _table(
    rows: list[Row], usecols: Any, converters: Any, default: Any, dtype: Any, ndmin: int, unpack: bool, source: Any
) -> Any:
    """`default` parses the columns that have no converter."""
    name = repr(os.fsdecode(source) if is_path(source) else getattr(source, "name", "the input"))
    rows, columns = _chosen(rows, usecols, name)
    parsers = [converters if callable(converters) else (converters or {}).get(column, default) for column in columns]
    if ndmin not in (0, 1, 2):
        raise ValueError(f"Illegal value of ndmin keyword: {ndmin}")
    values = []
    try:
        for _, fields in rows:
            for parse, field in zip(parsers, fields):
                values.append(parse(field))
    except (ValueError, OverflowError):
        row, column = divmod(len(values), len(parsers))
        place = f"line {rows[row][0]}, column {column + 1} of {name}"
        raise ValueError(f"could not convert string {field!r} to {_dtype.dtype(dtype)} at {place}") from None
    table = array(values, dtype).reshape(len(rows), len(parsers) or 1)
    if ndmin < 2:
        table = atleast_1d(table.squeeze()) if ndmin else table.squeeze()
    return table.T if unpack else table


def loadtxt(
    fname: Any,
    dtype: Any = float,
    comments: Any = "#",
    delimiter: str | None = None,
    converters: Any = None,
    skiprows: int = 0,
    usecols: Any = None,
    unpack: bool = False,
    ndmin: int = 0,
    encoding: str | None = "bytes",
    max_rows: int | None = None,
    *,
    quotechar: str | None = None,
) -> Any:
    rows = list(_rows(_lines(fname, encoding), skiprows, comments, delimiter, quotechar))[:max_rows]
    return _table(rows, usecols, converters, text_parser(dtype), dtype, ndmin, unpack, fname)


def genfromtxt(
    fname: Any,
    dtype: Any = float,
    comments: Any = "#",
    delimiter: str | None = None,
    skip_header: int = 0,
    skip_footer: int = 0,
    converters: Any = None,
    missing_values: Any = None,
    filling_values: Any = None,
    usecols: Any = None,
    names: Any = None,
    *,
    autostrip: bool = False,
    unpack: bool = False,
    max_rows: int | None = None,
    encoding: str | None = "bytes",
    ndmin: int = 0,
) -> Any:
    """A field that is not a number becomes the filling value, so `missing_values` adds nothing."""
    hints(missing_values)
    if names is not None or dtype is None or ndim(filling_values or 0):
        raise NotImplementedError("msc's genfromtxt reads one dtype, with one filling value, and no named columns")
    strict, kind = text_parser(dtype), _dtype.dtype(dtype).kind
    filling = {"f": math.nan, "c": math.nan, "b": False}.get(kind, -1) if filling_values is None else filling_values

    def parse(text: str) -> Any:
        try:
            return text.strip().upper() == "TRUE" if kind == "b" else strict(text.strip() if autostrip else text)
        except ValueError:
            return filling

    rows = list(_rows(_lines(fname, encoding), skip_header, comments, delimiter, None))
    rows = rows[: max(len(rows) - skip_footer, 0)][:max_rows]
    return _table(rows, usecols, converters, parse, dtype, ndmin, unpack, fname)


def _row_format(fmt: Any, delimiter: str, width: int, is_complex: bool) -> str:
    if not isinstance(fmt, str):
        if len(fmt) != width:
            raise AttributeError(f"fmt has wrong shape.  {fmt}")
        return delimiter.join(fmt)
    if fmt.count("%") == 1:
        return delimiter.join([f" ({fmt}+{fmt}j)" if is_complex else fmt] * width)
    if fmt.count("%") != (2 * width if is_complex else width):
        raise ValueError(f"fmt has wrong number of % formats:  {fmt}")
    return fmt


def savetxt(
    fname: Any,
    X: Any,
    fmt: Any = "%.18e",
    delimiter: str = " ",
    newline: str = "\n",
    header: str = "",
    footer: str = "",
    comments: str = "# ",
    encoding: str | None = None,
) -> None:
    table = asarray(X)
    if table.ndim not in (1, 2):
        raise ValueError(f"Expected 1D or 2D array, got {table.ndim}D array instead")
    table = table[:, None] if table.ndim == 1 else table
    is_complex = table.dtype.kind == "c"
    row_format = _row_format(fmt, delimiter, table.shape[1], is_complex)
    if is_complex:
        lines = [(row_format % tuple(row)).replace("+-", "-") for row in table.copy().view(table.real.dtype)]
    else:  # %s shows a float32 with fewer digits than the Python float that it converts to.
        lines = [row_format % tuple(row) for row in (table if "s" in row_format else table.tolist())]
    before, after = ([comments + text.replace("\n", "\n" + comments)] if text else [] for text in (header, footer))
    text = "".join([line + newline for line in before + lines + after])
    if not is_path(fname):
        try:
            fname.write(text)
        except TypeError:
            fname.write(text.encode(encoding or "utf-8"))
        return
    data = text.encode(encoding or "utf-8")
    write_pieces(fname, "", [gzip.compress(data) if os.fsdecode(fname).endswith(".gz") else data])
