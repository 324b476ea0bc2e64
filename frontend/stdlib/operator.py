"""The operators as functions."""

from builtins import abs  # noqa: F401
from collections.abc import Callable
from typing import Any

from _host import index  # noqa: F401
from _operator import *  # noqa: F403
from _operator import add as concat  # noqa: F401


def not_(a: Any, /) -> Any:
    return not a


def truth(a: Any, /) -> Any:
    return bool(a)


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
