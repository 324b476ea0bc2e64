"""Exceptions as text, in the form in which msc reports them, which is always whole."""

import sys
from typing import Any

from _host import describe_exception
from _unused import hints


def format_exception(exc: Any, value: Any = None, tb: Any = None, limit: Any = None, chain: bool = True) -> list[str]:
    hints(tb, limit, chain)
    error = exc if value is None else value
    return ["NoneType: None\n"] if error is None else describe_exception(error).splitlines(keepends=True)


def format_exception_only(exc: Any, value: BaseException | None = None) -> list[str]:
    error = exc if value is None else value
    return [f"{type(error).__name__}: {error}".removesuffix(": ") + "\n"]


def format_exc(limit: int | None = None, chain: bool = True) -> str:
    return "".join(format_exception(sys.exc_info()[1], limit=limit, chain=chain))


def print_exception(
    exc: Any, value: Any = None, tb: Any = None, limit: Any = None, file: Any = None, chain: bool = True
) -> None:
    print(*format_exception(exc, value, tb, limit, chain), sep="", end="", file=file or sys.stderr)


def print_exc(limit: int | None = None, file: Any = None, chain: bool = True) -> None:
    print_exception(sys.exc_info()[1], limit=limit, file=file, chain=chain)
