"""Switches of MindSpore's compiler. Only GRAD_FOR_SCALAR changes a result, so the others can be set and are ignored."""

from typing import Any

GRAD_FOR_SCALAR: Any = ""


def __getattr__(name: str) -> str:
    if not name.isupper():
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
    return ""
