"""`loadtxt`: a table in which every cell must be there."""

import operator
import warnings
from typing import Any

from numpy import _dtype
from numpy._creation import text_parser
from numpy._tables import Parser, Source, Table, as_text, comment_marks, finished, leaf_types, on_bytes
from numpy._type_info import iterable


def _parser(dtype: Any) -> Parser:
    if dtype.kind == "S":
        return lambda text: text.encode("latin-1")
    return str if dtype.kind in "UO" else text_parser(dtype)


def _check_marks(delimiter: Any, quotechar: Any, comments: list[str]) -> None:
    for name, mark in (("delimiter", delimiter), ("quotechar", quotechar)):
        if mark is not None and (not isinstance(mark, str) or not mark):
            raise TypeError(f"{name} must be a character or None, but got {mark!r}")
    marks = [mark for mark in (delimiter, quotechar, *set(comments)) if mark is not None]
    if len(set(marks)) < len(marks):
        raise TypeError("delimiter, quotechar and comments must differ from each other")
    if any(["\n" in mark or "\r" in mark for mark in marks]):
        raise TypeError("delimiter, quotechar and comments cannot be a newline")


def _set_converters(table: Table, converters: Any, width: int, encoding: str | None) -> None:
    """A dict's keys are columns of the file, which has `width` of them."""
    if callable(converters):
        converters = dict.fromkeys(table.columns, converters)
    for key, converter in converters.items():
        if not -width <= operator.index(key) < width:
            raise ValueError(f"converter specified for column {key}, which is invalid for the number of fields {width}")
        for position, column in enumerate(table.columns):
            if column % width == key % width:
                table.parsers[position] = on_bytes(converter, encoding)
                table.converted.add(position)


def _misfit(table: Table, usecols: Any, dtype: Any) -> str:
    line, count = table.misfits[0]
    place, wanted = f"line {line} of {table.name}", len(table.columns)
    if usecols is not None:
        return f"usecols is {usecols}, but {place} has {count} columns"
    if dtype.names:
        return f"the dtype passed requires {wanted} columns but {count} were found at {place}"
    return f"the number of columns changed from {wanted} to {count} at {place}"


def loadtxt(
    fname: Any,
    dtype: Any = float,
    comments: Any = "#",
    delimiter: Any = None,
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
    dtype, delimiter, marks = _dtype.dtype(dtype), as_text(delimiter), comment_marks(comments)
    _check_marks(delimiter, quotechar, marks)
    if skiprows < 0 or (max_rows or 0) < 0:
        raise ValueError("skiprows and max_rows must be nonnegative")
    table = Table(Source(fname, encoding, max_rows is None), delimiter, quotechar, marks, False, 0)
    table.reader.skip(skiprows)
    first = [] if max_rows == 0 else table.reader.first_row()
    width = len(first)
    if width == 0 and max_rows != 0:
        warnings.warn(f"loadtxt: input contained no data: {table.name}", stacklevel=2)

    types = leaf_types(dtype) if dtype.names or dtype.shape else []
    if usecols is None:
        table.columns = list(range(len(types) or width or 1))
    else:
        table.columns = list(map(operator.index, usecols if iterable(usecols) else [usecols]))
    if types and len(types) != len(table.columns):
        raise TypeError(f"usecols has {len(table.columns)} columns, but the dtype takes {len(types)}")
    table.parsers = list(map(_parser, types)) or [_parser(dtype)] * len(table.columns)
    if converters is not None and width:
        _set_converters(table, converters, width, encoding)

    batches = []
    for _ in table.batches(usecols is None, max_rows):
        if table.misfits:
            raise ValueError(_misfit(table, usecols, dtype) + (table.delimiter_advice(first) if width == 1 else ""))
        batches.append(table.batch(dtype))
    return finished(batches, dtype, ndmin, unpack)
