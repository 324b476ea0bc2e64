"""What MindSpore's graphs do and Python does not. The compiler's half is middle/specialize/dialect.cpp."""

from typing import Any

import _posix  # type: ignore[import-not-found]

from mindspore import context
from mindspore.common.tensor import Tensor


def tensors_equal(a: Any, b: Any) -> bool:
    """As items of a sequence, where `==` would give too many answers."""
    return isinstance(a, Tensor) and isinstance(b, Tensor) and a.shape == b.shape and bool((a == b).all())


def _without_dicts(nest: Any) -> Any:
    if type(nest) is list:
        return [_without_dicts(item) for item in nest]
    if isinstance(nest, dict) or type(nest) is tuple:
        return tuple([_without_dicts(item) for item in (nest.values() if isinstance(nest, dict) else nest)])
    return nest


def with_syntax_level(result: Any, is_strict: bool | None) -> Any:
    """Under the STRICT level a graph returns a dict as the tuple of its values. None leaves it to the context."""
    if (variable := _posix.getenv("MS_DEV_JIT_SYNTAX_LEVEL")) in ("0", "1", "2"):
        is_strict = variable == "0"
    elif is_strict is None:
        is_strict = context.get_context("jit_syntax_level") == context.STRICT
    return _without_dicts(result) if is_strict else result
