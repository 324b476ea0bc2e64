"""The native module that splits delimited text."""

from collections.abc import Callable
from typing import Any

def split_row(
    line: str,
    next_line: Callable[[], str | None],
    delimiter: str,
    quote: str | None,
    escape: str | None,
    doubles_quotes: bool,
    skips_initial_space: bool,
    is_strict: bool,
    unquoted_are_floats: bool,
    /,
) -> list[Any]:
    """The fields of the row that starts with this line. It raises `csv.Error`."""
