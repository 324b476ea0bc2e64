"""The text that `print` gives for a value in a graph, where each argument has a line of its own."""

from typing import Any

import _msc
from mindspore.common.tensor import Tensor


def graph_text(value: Any) -> str:
    if isinstance(value, Tensor):
        return _msc.tensor_text(value, True)
    if isinstance(value, float):
        return f"{value:g}"
    if isinstance(value, int):
        return str(int(value))
    if isinstance(value, (tuple, list)):
        if any(isinstance(item, Tensor) for item in value):
            return "\n".join([graph_text(item) for item in value])
        return "(" + ", ".join([graph_text(item) for item in value]) + ")"
    return str(value)
