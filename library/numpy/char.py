"""The methods of strings, applied to each element of an array."""

import operator
from collections.abc import Callable
from typing import Any

from numpy._creation import array as _array, asarray as _asarray
from numpy._dtype import TextType
from numpy._objects import mapped, object_array

_KEEP_DTYPE = ("capitalize", "lower", "upper", "swapcase", "title", "strip", "lstrip", "rstrip", "translate")
_GIVE_LISTS = ("split", "rsplit", "splitlines")
_COUNT = ("count", "find", "rfind", "index", "rindex")
# The parameters of each method that has any, and what stands for one that is left out before another.
_PARAMETERS = {
    "center ljust rjust": "width fillchar", "zfill": "width", "strip lstrip rstrip": "chars", "join": "seq",
    "count find rfind index rindex": "sub start end", "startswith": "prefix start end", "endswith": "suffix start end",
    "replace": "old new count", "split rsplit": "sep maxsplit", "partition rpartition": "sep", "splitlines": "keepends",
    "encode decode": "encoding errors", "expandtabs": "tabsize", "translate": "table",
}  # fmt: skip
_DEFAULTS = {"encoding": "utf-8", "errors": "strict", "count": -1, "maxsplit": -1, "keepends": False}


def _strings(a: Any) -> Any:
    a = _asarray(a)
    if a.dtype.kind not in "SU":
        raise TypeError("string operation on non-string array")
    return a


def _apply(function: Callable[..., Any], dtype: Any, *operands: Any) -> Any:
    results, shape = mapped(function, *operands)
    made = _array(results, dtype)
    return made.reshape(shape + made.shape[1:])


def add(x1: Any, x2: Any) -> Any:
    a, b = _strings(x1), _strings(x2)
    return _apply(operator.add, TextType(a.dtype.kind, a.dtype.width + b.dtype.width), a, b)


def multiply(a: Any, i: Any) -> Any:
    a = _strings(a)
    return _apply(operator.mul, TextType(a.dtype.kind, a.dtype.width * max(_asarray(i).max().item(), 0)), a, i)


def mod(a: Any, values: Any) -> Any:
    return _apply(operator.mod, _strings(a).dtype.kind, a, values)


def str_len(a: Any) -> Any:
    return _apply(len, int, _strings(a))


def _comparison(test: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """These ignore the whitespace at the end."""
    return lambda x1, x2: _asarray(test(_method("rstrip")(x1), _method("rstrip")(x2)))


def _by_position(name: str, args: tuple[Any, ...], named: dict[str, Any]) -> list[Any]:
    parameters = " ".join([names for methods, names in _PARAMETERS.items() if name in methods.split()]).split()
    operands = list(args)
    for parameter in parameters[len(args) :]:
        if named:
            operands.append(named.pop(parameter, None))
    if named or len(operands) > len(parameters):
        raise TypeError(f"numpy.char.{name}() takes an array, and {' and '.join(parameters) or 'nothing else'}")
    return [_DEFAULTS.get(parameter) if each is None else each for parameter, each in zip(parameters, operands)]


def _method(name: str) -> Callable[..., Any]:
    def apply(a: Any, *args: Any, **named: Any) -> Any:
        a = _strings(a)
        method = getattr(str if a.dtype.kind == "U" else bytes, name)
        operands = _by_position(name, args, named)
        if name in _GIVE_LISTS:
            return object_array(*mapped(method, a, *operands))
        if name in _KEEP_DTYPE or name in _COUNT:
            return _apply(method, int if name in _COUNT else a.dtype, a, *operands)
        is_test = name.startswith("is") or name.endswith("with")
        return _apply(method, bool if is_test else {"encode": "S", "decode": "U"}.get(name, a.dtype.kind), a, *operands)

    return apply


def __getattr__(name: str) -> Any:
    tests = {"equal": "eq", "not_equal": "ne", "less": "lt", "less_equal": "le", "greater": "gt", "greater_equal": "ge"}
    if name in tests:
        return _comparison(getattr(operator, tests[name]))
    if name.startswith("_") or not (hasattr(str, name) or name == "decode"):
        raise AttributeError(f"module 'numpy.char' has no attribute {name!r}")
    return _method(name)
