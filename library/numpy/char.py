"""The methods of strings, applied to each element of an array."""

import operator
from typing import Any

from numpy._items import mapped

_OPERATORS: dict[str, Any] = {"add": operator.add, "multiply": operator.mul, "str_len": len, "equal": operator.eq}


def __getattr__(name: str) -> Any:
    if name in _OPERATORS:
        return lambda *operands: mapped(_OPERATORS[name], *operands)
    if name.startswith("_") or not (hasattr(str, name) or name == "decode"):
        raise AttributeError(f"module 'numpy.char' has no attribute {name!r}")
    return lambda a, *args, **named: mapped(lambda s, *rest: getattr(s, name)(*rest), a, *args, *named.values())
