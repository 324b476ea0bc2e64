"""Operators on functions: GradOperation, the maps, and overloading by type."""

from typing import Any

import _msc
from _unused import hints
from mindspore._typing import Function
from mindspore.common.tensor import Tensor
from mindspore.ops import function as F
from mindspore.ops.function import *  # noqa: F403
from mindspore.ops.function.differentiation import pull_back, staged_gradient, takes_numbers
from mindspore.ops.function.transformation import weights_of, without_sens
from mindspore.ops.function.graph import typeof
from mindspore.ops.function.products import clip_by_global_norm  # noqa: F401


class GradOperation:
    def __init__(self, get_all: bool = False, get_by_list: bool = False, sens_param: bool = False) -> None:
        for name, value in (("get_all", get_all), ("get_by_list", get_by_list), ("sens_param", sens_param)):
            if not isinstance(value, bool):
                raise TypeError(f"'{name}' of GradOperation must be a bool, not {type(value).__name__}")
        self.get_all = get_all
        self.get_by_list = get_by_list
        self.sens_param = sens_param

    def __call__(self, fn: Function, weights: Any = None) -> Function:
        if not callable(fn):
            raise TypeError(f"only a function or a Cell can be differentiated, not {type(fn).__name__}")
        options = self.get_all, self.get_by_list, self.sens_param, weights_of(weights) if self.get_by_list else None
        return staged_gradient(lambda *call: _value_and_gradients(fn, *options, *call)[1], fn, self.sens_param)

    def with_value(self, fn: Function, weights: Any, args: tuple[Any, ...]) -> tuple[Any, Any]:
        return _value_and_gradients(fn, self.get_all, self.get_by_list, self.sens_param, weights, True, args, {})


def _is_constant_container(value: Any) -> bool:
    """Only a graph has gradients for a container: one that it made, or that the host passed as `mutable`."""
    if not isinstance(value, (tuple, list, dict)):
        return False
    return not _msc.in_graph() or (_msc.is_constant_argument(value) and not takes_numbers())


def _value_and_gradients(
    fn: Function,
    get_all: bool,
    by_list: bool,
    seeded: bool,
    weights: Any,
    nested: bool,
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
) -> tuple[Any, Any]:
    sens = None
    if seeded:
        if not args and "sens" not in kwargs:
            raise TypeError("with sens_param=True, the last argument must be the output's gradient")
        sens = kwargs["sens"] if "sens" in kwargs else args[-1]
        args, kwargs = without_sens(args, kwargs)
    values = (*args, *kwargs.values())
    if weights is None or not by_list:
        weights = ... if by_list and not _msc.in_graph() else ()
    asked = values if get_all else () if by_list else values[:1]
    positions = tuple([position for position, value in enumerate(asked) if not _is_constant_container(value)])
    if weights is ... and not get_all:
        # The weights come in the order of their use, which would be lost if an input of ones were folded away.
        positions = tuple([position for position, value in enumerate(values) if type(value) is Tensor])
    out, by_position, by_weight = pull_back(fn, args, kwargs, positions, weights, nested, sens=sens)
    by_input = tuple(by_position.values())
    if by_list:
        return out, (by_input, by_weight) if get_all else by_weight
    return out, by_input[0] if by_input and not get_all else by_input


def _error(on_host: type[Exception]) -> type[Exception]:
    return RuntimeError if _msc.in_graph() else on_host


def _kind_matches(kind: Any, value: Any) -> bool:
    if not isinstance(kind, str):
        return typeof(value) == kind or (isinstance(value, Tensor) and str(kind) == "Tensor")
    if kind == "Function":
        return callable(value)
    if kind.endswith("Tensor") and kind != "Tensor":
        return type(value).__name__ == kind
    kinds = {
        "Tensor": Tensor,
        "Number": (int, float, _msc.Mutable),
        "Bool": bool,
        "Int": int,
        "Float": float,
        "String": str,
        "Tuple": tuple,
        "List": list,
        "Dictionary": dict,
        "Slice": slice,
        "Ellipsis": type(...),
        "None": type(None),
    }
    return isinstance(value, kinds.get(kind.rstrip("0123456789"), ()))  # type: ignore[arg-type]


class MultitypeFuncGraph:
    """A function with an overload for each list of argument types."""

    def __init__(self, name: str, read_value: bool = False) -> None:
        hints(read_value)
        self.name = name
        self.entries: list[tuple[tuple[Any, ...], Function]] = []

    def register(self, *type_names: Any) -> Function:
        def add(fn: Function) -> Function:
            self.entries.append((type_names, fn))
            return fn

        return add

    def __call__(self, *args: Any) -> Any:
        for kinds, fn in self.entries:
            if len(kinds) == len(args) and False not in [_kind_matches(kind, arg) for kind, arg in zip(kinds, args)]:
                return fn(*args)
        if len(self.entries) == 1 and not _msc.in_graph():
            return self.entries[0][1](*args)
        raise _error(ValueError)(f"'{self.name}' has no overload for the types {[type(arg).__name__ for arg in args]}")


class Map:
    """Applies a function to the matching items of sequences."""

    def __init__(self, ops: Function | None = None, reverse: bool = False) -> None:
        self.ops = ops
        self.reverse = reverse

    def __call__(self, *args: Any) -> Any:
        return self._over(args[0], args[1:]) if self.ops is None else self._over(self.ops, args)

    def _item(self, fn: Function, items: tuple[Any, ...]) -> Any:
        return fn(*items)

    def _over(self, fn: Function, sequences: tuple[Any, ...]) -> Any:
        first = sequences[0]
        for other in sequences:
            if not isinstance(other, (tuple, list)):
                raise _error(TypeError)(f"{type(self).__name__} needs a sequence here, not {type(other).__name__}")
            if len(other) != len(first):
                raise _error(ValueError)(f"{type(self).__name__} got the unequal lengths {len(first)} and {len(other)}")
        if self.reverse:
            results = [self._item(fn, items) for items in list(zip(*sequences))[::-1]][::-1]
        else:
            results = [self._item(fn, items) for items in zip(*sequences)]
        return results if isinstance(first, list) and _msc.in_graph() else tuple(results)


class HyperMap(Map):
    """Applies a function to the matching leaves of nested sequences and dicts."""

    def __call__(self, *args: Any) -> Any:
        return self._item(args[0], args[1:]) if self.ops is None else self._item(self.ops, args)

    def _item(self, fn: Function, items: tuple[Any, ...]) -> Any:
        if isinstance(items[0], dict):
            return {key: self._item(fn, tuple([each[key] for each in items])) for key in items[0]}
        return self._over(fn, items) if isinstance(items[0], (tuple, list)) else fn(*items)


def _filled_like(x: Any, value: int) -> Any:
    if isinstance(x, (int, float)):
        return float(value) if isinstance(x, float) else value
    if hasattr(x, "_with_values"):
        return x._with_values(F.full_like(x.values, value))
    return F.full_like(x, value) if isinstance(x, Tensor) else x


def zeros_like(x: Any) -> Any:  # type: ignore[no-redef]
    return HyperMap()(lambda leaf: _filled_like(leaf, 0), x)


def ones_like(x: Any) -> Any:  # type: ignore[no-redef]
    return HyperMap()(lambda leaf: _filled_like(leaf, 1), x)


def tail(sequence: Any) -> Any:
    return sequence[1:]


def hyper_add(x: Any, y: Any) -> Any:
    return HyperMap()(lambda a, b: a + b, x, y)


def add_flags(fn: Function | None = None, **flags: Any) -> Any:
    """Hints for MindSpore's compiler, which change no result."""
    hints(flags)
    return fn if fn is not None else lambda marked: marked


core = add_flags
