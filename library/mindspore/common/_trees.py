"""A tree is any nesting of tuples, lists and dicts. These find and replace its tensors."""

from collections.abc import Callable, Iterator
from typing import Any

import _msc
from mindspore.common.dtype import float64
from mindspore.common.tensor import Tensor


def leaves(tree: Any) -> list[Tensor]:
    """The tensors in nested tuples, lists and dicts."""
    if isinstance(tree, Tensor):
        return [tree]
    if isinstance(tree, (tuple, list, dict)):
        return [leaf for item in (tree.values() if isinstance(tree, dict) else tree) for leaf in leaves(item)]
    return []


def rebuilt(tree: Any, new_leaves: Iterator[Any]) -> Any:
    """`tree` with its tensors replaced in order."""
    return mapped_tensors(lambda _: next(new_leaves), tree)


def mapped_tensors(change: Callable[[Tensor], Any], tree: Any) -> Any:
    return mapped(lambda leaf: change(leaf) if isinstance(leaf, Tensor) else leaf, tree)


def mapped(change: Callable[..., Any], tree: Any, *others: Any) -> Any:
    """`change` of all that is not a container, and of what stands in its place in other trees of this form."""
    if isinstance(tree, dict):
        return {key: mapped(change, item, *[other[key] for other in others]) for key, item in tree.items()}
    if not isinstance(tree, (tuple, list)):
        return change(tree, *others)
    items = [mapped(change, item, *[other[place] for other in others]) for place, item in enumerate(tree)]
    return items if isinstance(tree, list) else type(tree)(*items) if hasattr(tree, "_fields") else tuple(items)


def as_tensors(tree: Any, numbers: tuple[type, ...] = (float,)) -> Any:
    """`tree` with Tensors for its NumPy arrays and for numbers of these types, since they may have derivatives too."""

    def as_tensor(leaf: Any) -> Any:
        if isinstance(leaf, _msc.Array):
            return leaf if isinstance(leaf, Tensor) else _msc.array(Tensor, leaf)
        if isinstance(leaf, bool) or not isinstance(leaf, numbers):
            return leaf
        return _msc.array(Tensor, leaf, float64._code if isinstance(leaf, float) else None)

    return mapped(as_tensor, _msc.unify_scalars(tree))
