"""The exceptions that end a test early. They pass through `except Exception`."""

from importlib import import_module
from typing import Any, NoReturn

from _unused import hints


class Skipped(BaseException):
    pass


class Failed(BaseException):
    pass


class XFailed(Skipped):
    pass


class Exit(BaseException):
    pass


class UsageError(Exception):
    """A wrong command line."""


def skip(reason: str = "", *, allow_module_level: bool = False) -> NoReturn:
    hints(allow_module_level)  # A module may always skip itself.
    raise Skipped(reason)


def fail(reason: str = "", pytrace: bool = True) -> NoReturn:
    hints(pytrace)
    raise Failed(reason)


def xfail(reason: str = "") -> NoReturn:
    raise XFailed(reason)


def exit(reason: str = "") -> NoReturn:
    raise Exit(reason)


def importorskip(modname: str, *, reason: str | None = None) -> Any:
    try:
        return import_module(modname)
    except ImportError as error:
        raise Skipped(reason or f"could not import {modname!r}: {error}") from None
