"""Writes what `run` computed: a dictionary of "entry", "value", "grads", and perhaps "jacobian" and "hessian"."""

from collections.abc import Iterator
from typing import Any

from _driver.arguments import dtype_name
from _driver.request import UsageError
from mindspore import Tensor


def rows(result: dict[str, Any], separator: str) -> list[tuple[str, Any]]:
    grads = [(f"grad{separator}{order}", grad) for order, grad in enumerate(result["grads"], 1)]
    matrices = [(name, result[name]) for name in ("jacobian", "hessian") if name in result]
    return [("value", result["value"]), *grads, *matrices]


def leaves(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """The parts of a tree, named as in `grad1.0`."""
    if isinstance(value, (tuple, list, dict)) and value:
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(f"{name}.{key}", part)
    else:
        yield name, value


def _tensors(result: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for row in rows(result, ""):
        for name, leaf in leaves(*row):
            if not isinstance(leaf, (Tensor, bool, int, float)):
                raise UsageError(f"--out: {name} is of type {type(leaf).__name__}, which only .json can hold")
            yield name, leaf if isinstance(leaf, Tensor) else Tensor(leaf)


def _elements(tensor: Any) -> list[Any]:
    return list(tensor.reshape(tensor.size).tolist())


def _text(result: dict[str, Any]) -> str:
    lines = []
    for row in rows(result, " "):
        for name, leaf in leaves(*row):
            shown = str(Tensor(leaf) if isinstance(leaf, Tensor) else leaf)  # A Parameter shows no values itself.
            lines.append(f"{name}: " + shown.replace("\n", "\n" + " " * (len(name) + 2)) + "\n")
    return "".join(lines)


def _quoted(text: str) -> str:
    return '"' + "".join(f"\\u{ord(c):04x}" if c < " " or c in '"\\' else c for c in text) + '"'


def _json(value: Any) -> str:
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, (int, float)):
        text = repr(value)
        return f'"{text}"' if text in ("nan", "inf", "-inf") else text
    if isinstance(value, complex):
        return _json([value.real, value.imag])
    if isinstance(value, Tensor):
        return _json({"dtype": dtype_name(value), "shape": value.shape, "data": _elements(value)})
    if isinstance(value, (tuple, list)):
        return "[" + ", ".join([_json(item) for item in value]) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join([f"{_quoted(str(key))}: {_json(item)}" for key, item in value.items()]) + "}"
    return _quoted(str(value))


def _csv(result: dict[str, Any]) -> str:
    """A column for each tensor, flattened. A shorter one leaves its last cells empty."""
    columns = [[name, *map(repr, _elements(tensor))] for name, tensor in _tensors(result)]
    for column in columns:
        if any(mark in column[0] for mark in ',"\n'):
            column[0] = '"' + column[0].replace('"', '""') + '"'
    lines = range(max(map(len, columns)))
    return "".join(",".join([column[row] if row < len(column) else "" for column in columns]) + "\n" for row in lines)


def _npz(result: dict[str, Any]) -> bytes:
    import io

    import numpy

    archive = io.BytesIO()
    numpy.savez(archive, **{name: tensor.asnumpy() for name, tensor in _tensors(result)})
    return archive.getvalue()


def encode(result: dict[str, Any], form: str) -> bytes:
    if form == "npz":
        return _npz(result)
    return (_json(result) + "\n" if form == "json" else _csv(result) if form == "csv" else _text(result)).encode()
