"""Shallow and deep copies."""

from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any


def _is_atomic(x: Any) -> bool:
    atoms = (int, float, str, bytes, range, slice, type, property, FunctionType, BuiltinFunctionType, ModuleType)
    return x is None or x is ... or x is NotImplemented or isinstance(x, atoms) or type(x) in (complex, object)


def _rebuild(x: Any, part: Any, memo: dict[int, Any]) -> Any:
    """An object of the class of `x`, with `part` applied to its items and its attributes."""
    cls = type(x)
    if isinstance(x, (tuple, frozenset)):
        result = (tuple if isinstance(x, tuple) else frozenset).__new__(cls, [part(item) for item in x])
    else:
        result = cls.__new__(cls)
    memo[id(x)] = result
    if isinstance(x, list):
        list.extend(result, [part(item) for item in x])
    elif isinstance(x, set):
        set.update(result, [part(item) for item in x])
    elif isinstance(x, dict):
        dict.update(result, [(part(key), part(value)) for key, value in dict.items(x)])
    state = x.__getstate__() if hasattr(cls, "__getstate__") else getattr(x, "__dict__", None)
    if hasattr(cls, "__setstate__"):
        result.__setstate__(part(state))
    elif state:
        for name, value in state.items():
            object.__setattr__(result, name, part(value))
    return result


def copy(x: Any) -> Any:
    if _is_atomic(x) or type(x) in (tuple, frozenset, MethodType):
        return x
    if type(x) in (list, dict, set):
        return x.copy()
    return x.__copy__() if hasattr(type(x), "__copy__") else _rebuild(x, lambda part: part, {})


def deepcopy(x: Any, memo: dict[int, Any] | None = None) -> Any:
    if _is_atomic(x):
        return x
    memo = {} if memo is None else memo
    if id(x) in memo:
        return memo[id(x)]
    memo.setdefault(id(memo), []).append(x)  # While it lives, no other object can take its id.
    if isinstance(x, MethodType):
        return MethodType(x.__func__, deepcopy(x.__self__, memo))
    if hasattr(type(x), "__deepcopy__"):
        memo[id(x)] = result = x.__deepcopy__(memo)
        return result
    return _rebuild(x, lambda part: deepcopy(part, memo), memo)
