"""Reads --arg: a literal, a literal with a dtype, or a .npy file."""

import re
from collections.abc import Callable
from typing import Any

import numpy
from _driver.request import UsageError

_CLOSING = {"[": "]", "(": ")", "{": "}"}
_CONSTANTS = {"True": True, "False": False, "None": None}
_MAX_DEPTH = 32
_WORD = r"""'[^']*'|"[^"]*"|[\[\](){},:]|[^\[\](){},:\s]+"""


def dtype_name(array: Any) -> str:
    return str(array.dtype).lower()


def _atom(word: str) -> Any:
    if word in _CONSTANTS:
        return _CONSTANTS[word]
    if len(word) > 1 and word[0] == word[-1] and word[0] in "'\"":
        return word[1:-1]
    try:
        return int(word, 0)
    except ValueError:
        try:
            return complex(word) if word.endswith("j") else float(word)
        except ValueError:
            raise ValueError(f"'{word}' is not a number") from None


def _take(words: list[str], mark: str) -> bool:
    """The next word is the last in `words`."""
    return words[-1:] == [mark] and bool(words.pop())


def _take_literal(words: list[str], depth: int = 0) -> Any:
    if not words:
        raise ValueError("it ends too soon")
    word = words.pop()
    if word not in _CLOSING:
        return _atom(word)
    if depth == _MAX_DEPTH:
        raise ValueError("it is nested too deeply")
    items = []
    has_comma = False
    while not _take(words, _CLOSING[word]):
        item = _take_literal(words, depth + 1)
        if word == "{" and not _take(words, ":"):
            raise ValueError("expected ':'")
        items.append((item, _take_literal(words, depth + 1)) if word == "{" else item)
        if _take(words, ","):
            has_comma = True
        elif words[-1:] != [_CLOSING[word]]:
            raise ValueError(f"expected ',' or '{_CLOSING[word]}'")
    if word == "{":
        return dict(items)
    return items[0] if word == "(" and len(items) == 1 and not has_comma else items


def _literal(text: str) -> Any:
    words = re.findall(_WORD, text)[::-1]
    value = _take_literal(words)
    if words:
        raise ValueError(f"unexpected '{words[-1]}'")
    return value


def has_dtype(text: str) -> bool:
    return ":" in text or text.endswith(".npy")


def split_name(text: str) -> tuple[str | None, str]:
    """`NAME=VALUE`, or a value alone."""
    name, equals, value = text.partition("=")
    return (name, value) if equals and name.isidentifier() else (None, text)


def read_argument(text: str, dtypes: dict[str, Any], convert: Callable[[Any, Any], Any]) -> Any:
    """`convert` of the file's array or the literal, and of the dtype that was named or None."""
    try:
        if text.endswith(".npy"):
            return convert(numpy.load(text), None)
        name, colon, literal = text.partition(":")
        if not colon or not name.isidentifier():
            return convert(_literal(text), None)
        if name not in dtypes:
            raise ValueError(f"'{name}' is not a dtype; choose from {', '.join(dtypes)}")
        return convert(_literal(literal), dtypes[name])
    except (ValueError, TypeError, OverflowError, EOFError, OSError) as error:
        raise UsageError(f"--arg {text}: {getattr(error, 'strerror', None) or error}") from None
