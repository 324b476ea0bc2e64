"""Writing an array as delimited text."""

import gzip
import os
from collections.abc import Iterator
from typing import Any

from numpy._creation import asarray
from numpy._npy import is_path, write_pieces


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


def _rows(table: Any, shows_text: bool) -> Iterator[tuple[Any, ...]]:
    """As text, a float32 has fewer digits than the Python float that it converts to."""
    columns = [table[name] for name in table.dtype.names] if table.ndim == 1 else table.T
    return zip(*[column if shows_text and column.dtype.char in "efF" else column.tolist() for column in columns])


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
    table = table[:, None] if table.ndim == 1 and not table.dtype.names else table
    is_complex = table.dtype.kind == "c"
    row_format = _row_format(fmt, delimiter, table.shape[1] if table.ndim == 2 else len(table.dtype), is_complex)
    if is_complex:
        lines = [(row_format % tuple(row)).replace("+-", "-") for row in table.copy().view(table.real.dtype)]
    else:
        try:
            lines = list(map(row_format.__mod__, _rows(table, "s" in row_format or "r" in row_format)))
        except TypeError:
            raise TypeError(
                f"Mismatch between array dtype ('{table.dtype}') and format specifier ('{row_format}')"
            ) from None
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
