"""A *tree* is any nesting of tuples, lists, dicts, named tuples and dataclasses. All else is a *leaf*."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from types import SimpleNamespace
from typing import Any

# None for a leaf, and else a node's class, keys and children. It holds no object of the tree's own, so it can leave a
# region of compiled code, and be compared.
Structure = tuple[type, tuple[Any, ...], tuple[Any, ...]] | None


class _DefaultKeys(tuple[Any, ...]):
    """The keys of a defaultdict, with what makes the value of any other."""

    factory: Any


def kind_of(node: Any) -> type | None:
    """The class in which a node is rebuilt. None for a leaf."""
    if isinstance(node, (tuple, list, dict, SimpleNamespace)):
        return type(node)
    return type(node) if hasattr(type(node), "__dataclass_fields__") else None


def children_of(node: Any) -> tuple[tuple[Any, ...], list[Any]]:
    """A node's keys, of which a sequence has none, and its children."""
    if isinstance(node, (tuple, list)):
        return (), list(node)
    if isinstance(node, defaultdict):
        keys = _DefaultKeys(node)
        keys.factory = node.default_factory
        return keys, list(node.values())
    if isinstance(node, dict):
        return tuple(node), list(node.values())
    # What a property has cached follows from the rest, so a copy computes it again, with its derivative.
    names = tuple([name for name in vars(node) if not isinstance(getattr(type(node), name, None), cached_property)])
    return names, [getattr(node, name) for name in names]


def node_of(kind: Any, keys: tuple[Any, ...], children: list[Any]) -> Any:
    if issubclass(kind, (tuple, list)):
        return kind(*children) if hasattr(kind, "_fields") else kind(children)
    if issubclass(kind, dict):
        node = kind(keys.factory) if isinstance(keys, _DefaultKeys) else kind()
        for key, child in zip(keys, children):
            node[key] = child
        return node
    # A constructor might refuse a gradient, or convert its arguments a second time.
    node = object.__new__(kind)
    for key, child in zip(keys, children):
        object.__setattr__(node, key, child)
    return node


def flatten(tree: Any) -> tuple[list[Any], Structure]:
    leaves: list[Any] = []
    return leaves, _gather(tree, leaves)


def _gather(tree: Any, leaves: list[Any]) -> Structure:
    kind = kind_of(tree)
    if kind is None:
        leaves.append(tree)
        return None
    keys, children = children_of(tree)
    return kind, keys, tuple([_gather(child, leaves) for child in children])


def unflatten(structure: Structure, leaves: Iterable[Any]) -> Any:
    return _build(structure, iter(leaves))


def _build(structure: Structure, leaves: Iterator[Any]) -> Any:
    if structure is None:
        return next(leaves)
    kind, keys, children = structure
    return node_of(kind, keys, [_build(child, leaves) for child in children])


def leaf_count(structure: Structure) -> int:
    return 1 if structure is None else sum([leaf_count(child) for child in structure[2]])


def leaves_like(structure: Structure, tree: Any, name: str, is_prefix: bool = False) -> list[Any]:
    """What `tree` has at each leaf of `structure`. None serves all the leaves below it, as a prefix's leaves do.

    Tuples and lists stand for each other, and so do dicts and dataclasses, whose keys may come in any order.
    """
    if structure is None:
        return [tree]
    if tree is None or (is_prefix and kind_of(tree) is None):
        return [tree] * leaf_count(structure)
    kind, keys, children = structure
    own_keys, items = children_of(tree) if kind_of(tree) else ((), [])
    if kind_of(tree) is None or len(items) != len(children) or set(own_keys) != set(keys):
        expected = f"the keys {list(keys)}" if keys else f"{len(children)} items"
        found = f"the keys {list(own_keys)}" if own_keys else f"{len(items)} items" if items else "none"
        raise TypeError(
            f"{name} must match a {kind.__name__} that has {expected}, but its {type(tree).__name__} has {found}"
        )
    if keys:
        items = [items[own_keys.index(key)] for key in keys]
    return [leaf for child, item in zip(children, items) for leaf in leaves_like(child, item, name, is_prefix)]


def tree_leaves(tree: Any) -> list[Any]:
    """The leaves of a tree in order, but for None."""
    return [leaf for leaf in flatten(tree)[0] if leaf is not None]


def tree_map(f: Callable[..., Any], tree: Any, *rest: Any) -> Any:
    """`f` of each leaf of a tree, and of what the other trees have in its place. Where one has None, the leaf stays."""
    leaves, structure = flatten(tree)
    rows = zip(leaves, *[leaves_like(structure, other, "each tree") for other in rest])
    return unflatten(structure, [row[0] if any([item is None for item in row]) else f(*row) for row in rows])
