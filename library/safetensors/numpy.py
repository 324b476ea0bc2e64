"""Whole .safetensors files as dicts of NumPy's arrays."""

from typing import Any

from _host import replace_file
from mindspore.common.tensor import Tensor
from mindspore.train._safetensors import with_metadata
from safetensors import safe_open


def load_file(filename: Any) -> dict[str, Any]:
    file = safe_open(filename, "np")
    return {name: file.get_tensor(name) for name in file.keys()}


def save_file(tensor_dict: dict[str, Any], filename: Any, metadata: dict[str, str] | None = None) -> None:
    if not all([isinstance(text, str) for item in (metadata or {}).items() for text in item]):
        raise TypeError("the keys and values of 'metadata' must be strings")
    replace_file(filename, with_metadata({name: Tensor(x) for name, x in sorted(tensor_dict.items())}, metadata))
