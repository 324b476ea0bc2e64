"""Exceptions as text, in the form in which msc reports them."""

import sys
from typing import Any

from _host import describe_exception


def format_exception(exc: Any, value: BaseException | None = None, tb: Any = None, **options: Any) -> list[str]:
    error = exc if value is None else value
    return ["NoneType: None\n"] if error is None else describe_exception(error).splitlines(keepends=True)


def format_exception_only(exc: Any, value: BaseException | None = None) -> list[str]:
    error = exc if value is None else value
    return [f"{type(error).__name__}: {error}".removesuffix(": ") + "\n"]


def format_exc(limit: int | None = None, chain: bool = True) -> str:
    return "".join(format_exception(sys.exc_info()[1]))


def print_exception(
    exc: Any, value: BaseException | None = None, tb: Any = None, file: Any = None, **options: Any
) -> None:
    print(*format_exception(exc, value), sep="", end="", file=file or sys.stderr)


def print_exc(limit: int | None = None, file: Any = None, chain: bool = True) -> None:
    print_exception(sys.exc_info()[1], file=file)
