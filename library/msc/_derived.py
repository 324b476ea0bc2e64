"""The attributes that a dataclass computes in `__post_init__`. They are no variables, but follow from its fields."""

import dataclasses
from typing import Any

import _msc
from _array.dtypes import FLOAT16
from msc._trees import children_of, flatten, kind_of, node_of
from numpy import allclose, shape


def _may_follow(leaf: Any) -> bool:
    """Whether it could hold a derivative. An object might, as a closure or a sparse matrix does, but no generator."""
    if isinstance(leaf, _msc.Array):
        return leaf._code >= FLOAT16
    return leaf is not None and not isinstance(leaf, (int, str)) and not hasattr(leaf, "shuffle")


def _arguments_of(node: Any) -> list[str] | None:
    """Those of its constructor. None if it derives nothing, or has forgotten an InitVar."""
    declared = getattr(type(node), "__dataclass_fields__", None)
    if not declared or not hasattr(node, "__post_init__") or len(dataclasses.fields(node)) < len(declared):
        return None
    return [name for name, field in declared.items() if field.init]


def _derived_in(node: Any) -> list[str]:
    arguments = _arguments_of(node)
    if arguments is None:
        return []
    others = [(name, value) for name, value in zip(*children_of(node)) if name not in arguments]
    return [name for name, value in others if any([_may_follow(leaf) for leaf in flatten(value)[0]])]


def without_derived(tree: Any) -> Any:
    """The tree with None for them. It is the tree itself if it has none."""
    kind = kind_of(tree)
    if kind is None:
        return tree
    (keys, children), derived = children_of(tree), _derived_in(tree)
    kept = [None if derived and keys[place] in derived else without_derived(x) for place, x in enumerate(children)]
    is_same = all([kind_of(old) is None or new is old for new, old in zip(kept, children)])
    return tree if is_same and not derived else node_of(kind, keys, kept)


def _agree(new: Any, old: Any) -> bool:
    (new_leaves, new_structure), (old_leaves, old_structure) = flatten(new), flatten(old)
    if new_structure != old_structure:
        return False
    for a, b in zip(new_leaves, old_leaves):
        if isinstance(b, (_msc.Array, float, complex)) and not (
            shape(a) == shape(b) and allclose(a, b, 1e-6, 1e-12, True)
        ):
            return False
    return True


def derive_again(tree: Any, original: Any) -> None:
    """Fills them in, in a tree that was rebuilt from `without_derived(original)` and has the same values."""
    if kind_of(tree) is None:
        return
    for child, old in zip(children_of(tree)[1], children_of(original)[1]):
        derive_again(child, old)
    derived = _derived_in(original)
    if not derived:
        return
    made = type(tree)(**{name: getattr(tree, name) for name in _arguments_of(original) or ()})
    for name in derived:
        if not _agree(getattr(made, name, None), getattr(original, name)):
            raise ValueError(
                f"{type(tree).__name__}.{name} is not what __post_init__ makes of the fields, so its derivative is "
                "unknown: change fields with dataclasses.replace, or make this one a field"
            )
        object.__setattr__(tree, name, getattr(made, name))
