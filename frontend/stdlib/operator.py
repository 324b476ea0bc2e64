"""The operators as functions."""

import builtins
from collections.abc import Callable
from typing import Any

from _host import index  # noqa: F401


def lt(a: Any, b: Any, /) -> Any:
    return a < b


def le(a: Any, b: Any, /) -> Any:
    return a <= b


def eq(a: Any, b: Any, /) -> Any:
    return a == b


def ne(a: Any, b: Any, /) -> Any:
    return a != b


def ge(a: Any, b: Any, /) -> Any:
    return a >= b


def gt(a: Any, b: Any, /) -> Any:
    return a > b


def is_(a: Any, b: Any, /) -> Any:
    return a is b


def is_not(a: Any, b: Any, /) -> Any:
    return a is not b


def add(a: Any, b: Any, /) -> Any:
    return a + b


def sub(a: Any, b: Any, /) -> Any:
    return a - b


def mul(a: Any, b: Any, /) -> Any:
    return a * b


def matmul(a: Any, b: Any, /) -> Any:
    return a @ b


def truediv(a: Any, b: Any, /) -> Any:
    return a / b


def floordiv(a: Any, b: Any, /) -> Any:
    return a // b


def mod(a: Any, b: Any, /) -> Any:
    return a % b


def pow(a: Any, b: Any, /) -> Any:
    return a**b


def lshift(a: Any, b: Any, /) -> Any:
    return a << b


def rshift(a: Any, b: Any, /) -> Any:
    return a >> b


def and_(a: Any, b: Any, /) -> Any:
    return a & b


def or_(a: Any, b: Any, /) -> Any:
    return a | b


def xor(a: Any, b: Any, /) -> Any:
    return a ^ b


def concat(a: Any, b: Any, /) -> Any:
    return a + b


def iadd(a: Any, b: Any, /) -> Any:
    a += b
    return a


def isub(a: Any, b: Any, /) -> Any:
    a -= b
    return a


def imul(a: Any, b: Any, /) -> Any:
    a *= b
    return a


def itruediv(a: Any, b: Any, /) -> Any:
    a /= b
    return a


def ifloordiv(a: Any, b: Any, /) -> Any:
    a //= b
    return a


def imod(a: Any, b: Any, /) -> Any:
    a %= b
    return a


def ipow(a: Any, b: Any, /) -> Any:
    a **= b
    return a


def iand(a: Any, b: Any, /) -> Any:
    a &= b
    return a


def ior(a: Any, b: Any, /) -> Any:
    a |= b
    return a


def ixor(a: Any, b: Any, /) -> Any:
    a ^= b
    return a


def neg(a: Any, /) -> Any:
    return -a


def pos(a: Any, /) -> Any:
    return +a


def invert(a: Any, /) -> Any:
    return ~a


def not_(a: Any, /) -> Any:
    return not a


def truth(a: Any, /) -> Any:
    return bool(a)


def abs(a: Any, /) -> Any:
    return builtins.abs(a)


def contains(a: Any, b: Any, /) -> bool:
    return b in a


def getitem(a: Any, b: Any, /) -> Any:
    return a[b]


def setitem(a: Any, b: Any, c: Any, /) -> None:
    a[b] = c


def delitem(a: Any, b: Any, /) -> None:
    del a[b]


def itemgetter(key: Any, *more: Any) -> Callable[[Any], Any]:
    return (lambda obj: tuple([obj[each] for each in (key, *more)])) if more else (lambda obj: obj[key])


def _follow(obj: Any, path: str) -> Any:
    for name in path.split("."):
        obj = getattr(obj, name)
    return obj


def attrgetter(path: str, *more: str) -> Callable[[Any], Any]:
    return lambda obj: tuple([_follow(obj, each) for each in (path, *more)]) if more else _follow(obj, path)


def methodcaller(name: str, /, *args: Any, **kwargs: Any) -> Callable[[Any], Any]:
    return lambda obj: getattr(obj, name)(*args, **kwargs)
