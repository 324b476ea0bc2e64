"""Reads --arg: a literal, a literal with a dtype, or a .npy file."""

from typing import Any

import mindspore as ms
import numpy
from _driver.request import UsageError

_DTYPES = {str(dtype).lower(): dtype for dtype in ms.dtype.all_types}
_CLOSING = {"[": "]", "(": ")"}
_MAX_DEPTH = 32


def dtype_name(tensor: Any) -> str:
    return str(tensor.dtype).lower()


def _number(word: str) -> bool | int | float | complex:
    if word in ("True", "False"):
        return word == "True"
    if word.endswith("j"):
        return complex(word)
    try:
        return int(word, 0)
    except ValueError:
        try:
            return float(word)
        except ValueError:
            raise ValueError(f"'{word}' is not a number") from None


def _take_literal(words: list[str], depth: int = 0) -> Any:
    """The next word is the last in `words`."""
    if not words:
        raise ValueError("it ends too soon")
    word = words.pop()
    if word not in _CLOSING:
        return _number(word)
    if depth == _MAX_DEPTH:
        raise ValueError("it is nested too deeply")
    items = []
    has_comma = False
    while words[-1:] != [_CLOSING[word]]:
        items.append(_take_literal(words, depth + 1))
        if words[-1:] == [","]:
            words.pop()
            has_comma = True
        elif words[-1:] != [_CLOSING[word]]:
            raise ValueError(f"expected ',' or '{_CLOSING[word]}'")
    words.pop()
    return items[0] if word == "(" and len(items) == 1 and not has_comma else items


def _literal(text: str) -> Any:
    for mark in "[](),":
        text = text.replace(mark, f" {mark} ")
    words = text.split()[::-1]
    value = _take_literal(words)
    if words:
        raise ValueError(f"unexpected '{words[-1]}'")
    return value


def has_dtype(text: str) -> bool:
    return ":" in text or text.endswith(".npy")


def read_argument(text: str) -> Any:
    try:
        if text.endswith(".npy"):
            return ms.Tensor(numpy.load(text))
        name, colon, literal = text.rpartition(":")
        if colon and name not in _DTYPES:
            raise ValueError(f"'{name}' is not a dtype; choose from {', '.join(_DTYPES)}")
        return ms.Tensor(_literal(literal), _DTYPES.get(name))
    except (ValueError, TypeError, OverflowError, EOFError, OSError) as error:
        raise UsageError(f"--arg {text}: {getattr(error, 'strerror', None) or error}") from None
