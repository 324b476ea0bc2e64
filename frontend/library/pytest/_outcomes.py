"""The exceptions that end a test early. They pass through `except Exception`."""

from importlib import import_module
from typing import Any, NoReturn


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
    raise Skipped(reason)


def fail(reason: str = "", pytrace: bool = True) -> NoReturn:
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
