"""Tensors in nested tuples, lists and dicts."""

from collections.abc import Iterator
from typing import Any
from mindspore.common.tensor import Tensor


def leaves(nest: Any) -> list[Tensor]:
    """The tensors in nested tuples, lists and dicts."""
    if isinstance(nest, Tensor):
        return [nest]
    if isinstance(nest, (tuple, list, dict)):
        return [leaf for item in (nest.values() if isinstance(nest, dict) else nest) for leaf in leaves(item)]
    return []


def rebuilt(nest: Any, new_leaves: Iterator[Any]) -> Any:
    """`nest` with its tensors replaced in order."""
    if isinstance(nest, Tensor):
        return next(new_leaves)
    if isinstance(nest, dict):
        return {key: rebuilt(item, new_leaves) for key, item in nest.items()}
    if not isinstance(nest, (tuple, list)):
        return nest
    items = [rebuilt(item, new_leaves) for item in nest]
    return items if isinstance(nest, list) else type(nest)(*items) if hasattr(nest, "_fields") else tuple(items)
