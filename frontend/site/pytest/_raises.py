"""Assertions that a block raises or warns."""

from collections.abc import Iterator
from contextlib import contextmanager
from re import search
from typing import Any
from warnings import WarningMessage, catch_warnings, simplefilter

from pytest._outcomes import fail


class ExceptionInfo:
    value: Any

    @property
    def type(self) -> Any:
        return type(self.value)

    @property
    def typename(self) -> str:
        return type(self.value).__name__

    def errisinstance(self, kinds: Any) -> bool:
        return isinstance(self.value, kinds)

    def exconly(self) -> str:
        return f"{self.typename}: {self.value}"

    def match(self, pattern: Any) -> bool:
        message = str(self.value)
        if not search(pattern, message):
            raise AssertionError(f"Regex pattern did not match.\n Regex: {pattern!r}\n Input: {message!r}")
        return True

    def __repr__(self) -> str:
        return f"<ExceptionInfo {self.value!r}>" if hasattr(self, "value") else "<ExceptionInfo for raises>"


class _Raises:
    def __init__(self, kinds: Any, match: Any = None) -> None:
        for kind in kinds if isinstance(kinds, tuple) else (kinds,):
            if not (isinstance(kind, type) and issubclass(kind, BaseException)):
                raise TypeError(f"expected exception must be a BaseException type, not {type(kind).__name__}")
        self._kinds = kinds
        self._pattern = match
        self._info = ExceptionInfo()

    def __enter__(self) -> ExceptionInfo:
        return self._info

    def __exit__(self, kind: Any, error: BaseException | None, traceback: object) -> bool:
        if error is None:
            fail(f"DID NOT RAISE {self._kinds!r}")
        if not isinstance(error, self._kinds):
            return False
        self._info.value = error
        return self._pattern is None or self._info.match(self._pattern)


def raises(expected_exception: Any, *args: Any, **kwargs: Any) -> Any:
    if not args:
        return _Raises(expected_exception, **kwargs)
    with _Raises(expected_exception) as info:
        args[0](*args[1:], **kwargs)
    return info


@contextmanager
def warns(expected_warning: Any = Warning, *, match: Any = None) -> Iterator[list[WarningMessage]]:
    with catch_warnings(record=True) as seen:
        simplefilter("always")
        yield seen
    messages = [str(each.message) for each in seen if issubclass(each.category, expected_warning)]
    if not any(match is None or search(match, text) for text in messages):
        fail(f"DID NOT WARN. No matching warnings of type {expected_warning!r} were emitted.")
