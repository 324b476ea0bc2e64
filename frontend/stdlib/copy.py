"""Shallow and deep copies."""

from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any


def _is_atomic(x: Any) -> bool:
    atoms = (range, type, property, FunctionType, BuiltinFunctionType, ModuleType)
    plain = (bool, int, float, complex, str, bytes, object)
    return x is None or x is ... or x is NotImplemented or type(x) in plain or isinstance(x, atoms)


def _reduced(x: Any) -> Any:
    """What a class's own `__reduce_ex__` or `__reduce__` gives, or None."""
    for name, arguments in (("__reduce_ex__", (4,)), ("__reduce__", ())):
        if isinstance(getattr(type(x), name, None), FunctionType):
            return getattr(x, name)(*arguments)
    return None


def _set_state(result: Any, state: Any, part: Any) -> Any:
    if state is not None and hasattr(type(result), "__setstate__"):
        result.__setstate__(part(state))
    elif state:
        for name, value in state.items():
            object.__setattr__(result, name, part(value))
    return result


def _remake(x: Any, recipe: Any, part: Any, memo: dict[int, Any]) -> Any:
    make, arguments, state, items, pairs = (*recipe, None, None, None)[:5]
    memo[id(x)] = result = make(*map(part, arguments))
    _set_state(result, state, part)
    for item in items or ():
        result.append(part(item))
    for key, value in pairs or ():
        result[part(key)] = part(value)
    return result


def _rebuild(x: Any, part: Any, memo: dict[int, Any]) -> Any:
    """An object of the class of `x`, with `part` applied to its items and its attributes."""
    cls, recipe = type(x), _reduced(x)
    if recipe is not None:
        return x if isinstance(recipe, str) else _remake(x, recipe, part, memo)
    if isinstance(x, (tuple, frozenset)):
        items = [part(item) for item in x]
        if id(x) in memo or (cls is tuple and all([new is old for new, old in zip(items, x)])):
            return memo.get(id(x), x)  # One of its items may have led back to it.
        result = (tuple if isinstance(x, tuple) else frozenset).__new__(cls, items)
    elif isinstance(x, slice):
        return slice(part(x.start), part(x.stop), part(x.step))
    elif base := next((base for base in (int, float, str, bytes) if isinstance(x, base)), None):
        result = base.__new__(cls, base.__add__(x, base()) if base is not float else x)
    elif isinstance(x, BaseException):
        result = cls(*map(part, x.args))
    else:
        result = cls.__new__(cls, *map(part, x.__getnewargs__() if hasattr(cls, "__getnewargs__") else ()))
    memo[id(x)] = result
    if isinstance(x, list):
        list.extend(result, [part(item) for item in x])
    elif isinstance(x, set):
        set.update(result, [part(item) for item in x])
    elif isinstance(x, dict):
        dict.update(result, [(part(key), part(value)) for key, value in dict.items(x)])
    state = x.__getstate__() if hasattr(cls, "__getstate__") else getattr(x, "__dict__", None)
    return _set_state(result, state, part)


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
