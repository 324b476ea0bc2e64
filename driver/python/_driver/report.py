"""Writes what `run` computed: a dictionary of "entry", "value", "grads", and perhaps "jacobian" and "hessian"."""

import csv
import io
import json
from collections.abc import Iterator
from itertools import zip_longest
from math import isfinite
from typing import Any

import _msc
import numpy
from _driver.arguments import dtype_name
from _driver.request import UsageError


def leaves(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """The parts of a tree, named as in `grad1.0`."""
    if isinstance(value, (tuple, list, dict)) and value:
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(f"{name}.{key}", part)
    else:
        yield name, value


def rows(result: dict[str, Any], separator: str) -> list[tuple[str, Any]]:
    """The leaves of the value, and then those of each derivative."""
    grads = [(f"grad{separator}{order}", grad) for order, grad in enumerate(result["grads"], 1)]
    matrices = [(name, result[name]) for name in ("jacobian", "hessian") if name in result]
    return [row for tree in [("value", result["value"]), *grads, *matrices] for row in leaves(*tree)]


def _arrays(result: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, leaf in rows(result, ""):
        if leaf is None and not name.startswith("value"):  # The derivative by what is no float.
            continue
        if not isinstance(leaf, (_msc.Array, bool, int, float)):
            raise UsageError(f"--out: {name} is of type {type(leaf).__name__}, which only .json can hold")
        yield name, numpy.asarray(leaf)


def _elements(array: Any) -> list[Any]:
    return list(array.reshape(array.size).tolist())


def _text(result: dict[str, Any]) -> str:
    lines = []
    for name, leaf in rows(result, " "):
        lines.append(f"{name}: " + str(leaf).replace("\n", "\n" + " " * (len(name) + 2)) + "\n")
    return "".join(lines)


def _plain(value: Any) -> Any:
    """In the types that JSON has."""
    if isinstance(value, complex):
        return _plain([value.real, value.imag])
    if isinstance(value, _msc.Array):
        return _plain({"dtype": dtype_name(value), "shape": value.shape, "data": _elements(value)})
    if isinstance(value, (tuple, list)):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    is_number = isinstance(value, int) or (isinstance(value, float) and isfinite(value))
    return value if value is None or is_number else str(value)


def _csv(result: dict[str, Any]) -> str:
    """A column for each array, flattened. A shorter one leaves its last cells empty."""
    columns = [[name, *map(repr, _elements(array))] for name, array in _arrays(result)]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(zip_longest(*columns, fillvalue=""))
    return text.getvalue()


def encode(result: dict[str, Any], form: str) -> bytes:
    if form == "npz":
        archive = io.BytesIO()
        numpy.savez(archive, **dict(_arrays(result)))
        return archive.getvalue()
    if form == "json":
        return json.dumps(_plain(result), ensure_ascii=False).encode() + b"\n"
    return (_csv(result) if form == "csv" else _text(result)).encode()
