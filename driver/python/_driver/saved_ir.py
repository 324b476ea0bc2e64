"""Calls IR that was loaded from a file."""

from collections.abc import Callable
from typing import Any

from _driver.arguments import dtype_name, has_dtype
from _driver.mindspore_entry import read_tensor
from _driver.request import Request, UsageError, count

_Type = tuple[str, tuple[int | None, ...]]  # A dtype and a shape, in which None is a symbolic extent.


def _show(dtype: str, shape: tuple[int | None, ...]) -> str:
    return f"{dtype}[{','.join('?' if extent is None else str(extent) for extent in shape)}]"


def _argument(file: str, text: str, dtype: str, shape: tuple[int | None, ...]) -> Any:
    """A bare literal takes the dtype that the program wants, if that loses nothing but float precision."""
    tensor = read_tensor(text)
    if not has_dtype(text) and dtype_name(tensor) != dtype:
        converted = read_tensor(f"{dtype}:{text}")
        if "float" in dtype or "complex" in dtype or converted.tolist() == tensor.tolist():
            tensor = converted
    fits = len(shape) == tensor.ndim and all(want in (None, got) for want, got in zip(shape, tensor.shape, strict=True))
    if not fits or dtype_name(tensor) != dtype:
        given = _show(dtype_name(tensor), tensor.shape)
        raise UsageError(f"--arg {text} is {given}, and {file} takes {_show(dtype, shape)} there")
    return tensor


def evaluate(request: Request, name: str, signature: list[_Type], run: Callable[..., Any]) -> dict[str, Any]:
    if len(request.arguments) != len(signature):
        wanted = count(len(signature), "argument")
        types = ", ".join(_show(*each) for each in signature)
        raise UsageError(f"{request.file} takes {wanted} ({types}), and --arg gave {len(request.arguments)}")
    pairs = zip(request.arguments, signature, strict=True)
    results = run(*[_argument(request.file, text, *wanted) for text, wanted in pairs])
    return {"entry": name, "value": results[0] if len(results) == 1 else results, "grads": []}
