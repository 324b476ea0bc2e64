"""Tensors in nested tuples, lists and dicts."""

from collections.abc import Callable, Iterator
from typing import Any
import _msc
from mindspore.common.dtype import float64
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
    return mapped_tensors(lambda _: next(new_leaves), nest)


def mapped_tensors(change: Callable[[Tensor], Any], nest: Any) -> Any:
    return mapped(lambda leaf: change(leaf) if isinstance(leaf, Tensor) else leaf, nest)


def mapped(change: Callable[..., Any], nest: Any, *others: Any) -> Any:
    """`change` of all that is not a container, and of what stands in its place in other nests of this form."""
    if isinstance(nest, dict):
        return {key: mapped(change, item, *[other[key] for other in others]) for key, item in nest.items()}
    if not isinstance(nest, (tuple, list)):
        return change(nest, *others)
    items = [mapped(change, item, *[other[place] for other in others]) for place, item in enumerate(nest)]
    return items if isinstance(nest, list) else type(nest)(*items) if hasattr(nest, "_fields") else tuple(items)


def as_tensors(nest: Any, numbers: tuple[type, ...] = (float,)) -> Any:
    """`nest` with Tensors for its NumPy arrays and for numbers of these types, since they may have derivatives too."""

    def as_tensor(leaf: Any) -> Any:
        if isinstance(leaf, _msc.Array):
            return leaf if isinstance(leaf, Tensor) else _msc.array(Tensor, leaf)
        if isinstance(leaf, bool) or not isinstance(leaf, numbers):
            return leaf
        return _msc.array(Tensor, leaf, float64._code if isinstance(leaf, float) else None)

    return mapped(as_tensor, _msc.unify_scalars(nest))
