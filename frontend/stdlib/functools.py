"""Functions on functions."""

from collections import namedtuple
from collections.abc import Callable, Iterable
from types import MethodType
from typing import Any

WRAPPER_ASSIGNMENTS = ("__module__", "__name__", "__qualname__", "__doc__")
_ABSENT = object()


def update_wrapper(
    wrapper: Any, wrapped: Any, assigned: Iterable[str] = WRAPPER_ASSIGNMENTS, updated: Any = ("__dict__",)
) -> Any:
    for name in assigned:
        value = getattr(wrapped, name, _ABSENT)
        if value is not _ABSENT:
            setattr(wrapper, name, value)
    if updated and not isinstance(wrapped, type):
        for name, value in getattr(wrapped, "__dict__", {}).items():
            setattr(wrapper, name, value)
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(wrapped: Any, *args: Any, **kwargs: Any) -> Callable[[Any], Any]:
    return lambda wrapper: update_wrapper(wrapper, wrapped, *args, **kwargs)


def reduce(function: Callable[[Any, Any], Any], iterable: Iterable[Any], *initial: Any) -> Any:
    items = iter(iterable)
    result = initial[0] if initial else next(items, _ABSENT)
    if result is _ABSENT:
        raise TypeError("reduce() of empty iterable with no initial value")
    for item in items:
        result = function(result, item)
    return result


class partial:
    def __init__(self, func: Callable[..., Any], /, *args: Any, **keywords: Any) -> None:
        if not callable(func):
            raise TypeError("the first argument must be callable")
        self.func = func
        self.args = args
        self.keywords = keywords

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        return self.func(*self.args, *args, **(self.keywords | keywords))

    def __repr__(self) -> str:
        parts = [
            repr(self.func),
            *map(repr, self.args),
            *[f"{name}={value!r}" for name, value in self.keywords.items()],
        ]
        return f"functools.partial({', '.join(parts)})"


def partialmethod(func: Callable[..., Any], /, *args: Any, **keywords: Any) -> Callable[..., Any]:
    return lambda self, *more, **named: func(self, *args, *more, **(keywords | named))


_CacheInfo = namedtuple("CacheInfo", "hits misses maxsize currsize")


class _Memo:
    def __init__(self, function: Callable[..., Any], maxsize: int | None, typed: bool) -> None:
        update_wrapper(self, function)
        self._maxsize = maxsize and max(maxsize, 0)
        self._typed = typed
        self.cache_clear()

    def cache_clear(self) -> None:
        self._results: dict[Any, Any] = {}
        self._hits = self._misses = 0

    def cache_info(self) -> _CacheInfo:
        return _CacheInfo(self._hits, self._misses, self._maxsize, len(self._results))

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        return self if instance is None else MethodType(self, instance)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        key = (*args, _ABSENT, *kwargs.items()) if kwargs else args
        if self._typed:
            key += tuple(map(type, (*args, *kwargs.values())))
        elif len(key) == 1 and type(key[0]) in (int, str):  # As in CPython, where `f(1)` is thus not `f(1.0)`.
            key = key[0]
        results = self._results
        if key in results:
            self._hits += 1
            if self._maxsize is not None:
                results[key] = results.pop(key)
            return results[key]
        self._misses += 1
        results[key] = result = self.__wrapped__(*args, **kwargs)
        if self._maxsize is not None and len(results) > self._maxsize:
            del results[next(iter(results))]
        return result


def lru_cache(maxsize: Any = 128, typed: bool = False) -> Any:
    if callable(maxsize):
        return _Memo(maxsize, 128, typed)
    return lambda function: _Memo(function, maxsize, typed)


def cache(function: Callable[..., Any]) -> _Memo:
    return _Memo(function, None, False)


class cached_property:
    def __init__(self, func: Callable[[Any], Any]) -> None:
        self.func = func
        self.attrname = func.__name__

    def __set_name__(self, owner: type, name: str) -> None:
        self.attrname = name

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if instance is None:
            return self
        value = self.func(instance)
        object.__setattr__(instance, self.attrname, value)
        return value


def cmp_to_key(compare: Callable[[Any, Any], int]) -> type:
    @total_ordering
    class Key:
        def __init__(self, obj: Any) -> None:
            self.obj = obj

        def __lt__(self, other: "Key") -> bool:
            return compare(self.obj, other.obj) < 0

        def __eq__(self, other: Any) -> bool:
            return compare(self.obj, other.obj) == 0

    return Key


def total_ordering(cls: type) -> type:
    # What each comparison says when the left operand is less, equal or greater.
    truths = {
        "__lt__": (True, False, False),
        "__le__": (True, True, False),
        "__gt__": (False, False, True),
        "__ge__": (False, True, True),
    }
    given = [name for name in truths if any([name in vars(base) for base in cls.__mro__[:-1]])]
    if not given:
        raise ValueError("must define at least one ordering operation: < > <= >=")

    def derive(name: str) -> Callable[[Any, Any], Any]:
        def method(self: Any, other: Any) -> Any:
            answer = getattr(self, given[0])(other)
            if answer is NotImplemented:
                return answer
            return truths[name][1 if self == other else 0 if bool(answer) == truths[given[0]][0] else 2]

        return method

    for name in truths:
        if name not in given:
            setattr(cls, name, derive(name))
    return cls
