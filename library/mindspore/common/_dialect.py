"""What MindSpore's graphs do and Python does not.

`GRAPH` lists it, but for `with_syntax_level`, which depends on the function. docs/compatibility.md has the same list.
"""

from typing import Any

import _msc
import _posix  # type: ignore[import-not-found]
from mindspore import context
from mindspore.common.tensor import Tensor


def _is_many(value: Any) -> bool:
    return isinstance(value, Tensor) and not (_msc.is_known(value.size) and value.size == 1)


def _items_equal(a: Any, b: Any) -> Any:
    if not _is_many(a) and not _is_many(b):
        return NotImplemented
    return isinstance(a, Tensor) and isinstance(b, Tensor) and a.shape == b.shape and bool((a == b).all())


def _logical_not(x: Any) -> Any:
    if not isinstance(x, Tensor):
        return NotImplemented
    return _msc.array(Tensor, False if x else True) if x.size != 1 else _msc.reshape(x == 0, ())


def graph_text(value: Any) -> str:
    """The line that `print` shows for a value."""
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


_widened: dict[type, type] = {}


def _error_class(cls: type) -> type:
    if cls in (KeyError, ZeroDivisionError) and cls not in _widened:
        _widened[cls] = type(cls.__name__, (cls, ValueError), {"__module__": "builtins"})
    return _widened.get(cls, cls)


GRAPH = _msc.Dialect(
    # A range, a dict's view, a generator expression, `zip` and their kin are tuples or lists, and are returned as such.
    as_sequence=_msc.as_sequence,
    on_return=_msc.with_sequences,
    # As items of a sequence, Tensors of many elements are equal if their shapes and all of their elements are.
    items_equal=_items_equal,
    # `not x` is a Tensor.
    logical_not=_logical_not,
    # `print` gives each argument a line, in MindSpore's notation.
    print_line=graph_text,
    # A KeyError or a ZeroDivisionError that leaves the graph is a ValueError too.
    error_class=_error_class,
    # A slice or a reshape of a Tensor is a copy.
    copies_views=True,
    # A Tensor of shape () that meets one of shape (1,) after a branch takes the latter shape.
    joins_unit_shapes=True,
    # A loop on known values that shows no way out is a RuntimeError.
    rejects_endless_loops=True,
    # `grad`, `GradOperation`, `Map`, `MultitypeFuncGraph` and `Tensor.max` take their graph forms, and a dict has
    # `has_key`: see `in_graph`.
    is_graph=True,
)


def _without_dicts(tree: Any) -> Any:
    if type(tree) is list:
        return [_without_dicts(item) for item in tree]
    if isinstance(tree, dict) or type(tree) is tuple:
        return tuple([_without_dicts(item) for item in (tree.values() if isinstance(tree, dict) else tree)])
    return tree


def with_syntax_level(result: Any, is_strict: bool | None) -> Any:
    """Under the STRICT level a graph returns a dict as the tuple of its values. None leaves it to the context."""
    if (variable := _posix.getenv("MS_DEV_JIT_SYNTAX_LEVEL")) in ("0", "1", "2"):
        is_strict = variable == "0"
    elif is_strict is None:
        is_strict = context.get_context("jit_syntax_level") == context.STRICT
    return _without_dicts(result) if is_strict else result
