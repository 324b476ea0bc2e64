"""The kinds of dict in `collections`."""

from collections.abc import Callable, Iterator, Mapping, MutableMapping
from typing import Any


class _KeepsType(dict):
    """A dict whose `|` gives its own type."""

    def __or__(self, other: Any) -> Any:
        if not isinstance(other, dict):
            return NotImplemented
        merged = self.copy()
        merged.update(other)
        return merged

    def __ror__(self, other: Any) -> Any:
        if not isinstance(other, dict):
            return NotImplemented
        merged = self.copy()
        merged.clear()
        merged.update({**other, **self})
        return merged


class OrderedDict(_KeepsType):
    __module__ = "collections"

    def __init__(self, other: Any = (), /, **more: Any) -> None:
        OrderedDict.update(self, other, **more)

    def update(self, other: Any = (), /, **more: Any) -> None:
        """Unlike a dict, it stores through a subclass's `__setitem__`."""
        (dict if type(self) is OrderedDict else MutableMapping).update(self, other, **more)

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key in self:
            return self[key]
        self[key] = default
        return default

    def __ior__(self, other: Any) -> Any:
        self.update(other)
        return self

    def move_to_end(self, key: Any, last: bool = True) -> None:
        value = dict.pop(self, key)
        rest = {} if last else dict.copy(self)
        if rest:
            dict.clear(self)
        dict.__setitem__(self, key, value)
        dict.update(self, rest)

    def popitem(self, last: bool = True) -> tuple[Any, Any]:
        if last or not self:
            return dict.popitem(self)
        key = next(iter(self))
        return key, dict.pop(self, key)

    def copy(self) -> "OrderedDict":
        return type(self)(self)

    def __eq__(self, other: object) -> Any:
        if isinstance(other, OrderedDict) and list(self) != list(other):
            return False
        return dict.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self.items()) if self else ''})"


class defaultdict(_KeepsType):
    __module__ = "collections"

    def __init__(self, default_factory: Callable[[], Any] | None = None, /, *args: Any, **kwargs: Any) -> None:
        if default_factory is not None and not callable(default_factory):
            raise TypeError("first argument must be callable or None")
        super().__init__(*args, **kwargs)
        self.default_factory = default_factory

    def __missing__(self, key: Any) -> Any:
        if self.default_factory is None:
            raise KeyError(key)
        self[key] = value = self.default_factory()
        return value

    def copy(self) -> "defaultdict":
        return type(self)(self.default_factory, self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.default_factory!r}, {dict.__repr__(self)})"


class Counter(dict):
    __module__ = "collections"

    def __init__(self, source: Any = None, /, **counts: Any) -> None:
        self.update(source, **counts)

    def __missing__(self, key: Any) -> int:
        return 0

    def update(self, source: Any = None, /, **counts: Any) -> None:
        for more in (source, counts):
            if not isinstance(more, Mapping):
                for key in () if more is None else more:
                    self[key] = self.get(key, 0) + 1
            elif self:
                for key, count in more.items():
                    self[key] = count + self.get(key, 0)
            else:
                super().update(more)

    def subtract(self, source: Any = None, /, **counts: Any) -> None:
        for key, count in [*Counter(source).items(), *counts.items()]:
            self[key] = self.get(key, 0) - count

    def total(self) -> Any:
        return sum(self.values())

    def most_common(self, n: int | None = None) -> list[tuple[Any, Any]]:
        return sorted(self.items(), key=lambda item: item[1], reverse=True)[: None if n is None else max(n, 0)]

    def elements(self) -> Iterator[Any]:
        return (key for key, count in self.items() for _ in range(count))

    def copy(self) -> "Counter":
        return type(self)(self)

    def _combine(self, other: Any, combine: Callable[[Any, Any], Any]) -> Any:
        if not isinstance(other, Counter):
            return NotImplemented
        return Counter({key: count for key in {**self, **other} if (count := combine(self[key], other[key])) > 0})

    def __add__(self, other: Any) -> Any:
        return self._combine(other, lambda a, b: a + b)

    def __sub__(self, other: Any) -> Any:
        return self._combine(other, lambda a, b: a - b)

    def __or__(self, other: Any) -> Any:
        return self._combine(other, max)

    def __and__(self, other: Any) -> Any:
        return self._combine(other, min)

    def __pos__(self) -> Any:
        return self + Counter()

    def __neg__(self) -> Any:
        return Counter() - self

    def _become(self, result: "Counter") -> "Counter":
        self.clear()
        super().update(result)
        return self

    def __iadd__(self, other: Any) -> Any:
        return self._become(self + Counter(other))

    def __isub__(self, other: Any) -> Any:
        return self._become(self - Counter(other))

    def __ior__(self, other: Any) -> Any:
        return self._become(self | Counter(other))

    def __iand__(self, other: Any) -> Any:
        return self._become(self & Counter(other))

    def _everywhere(self, other: Any, holds: Callable[[Any, Any], Any]) -> Any:
        """A key that is missing has the count 0."""
        if not isinstance(other, Counter):
            return NotImplemented
        return all([holds(self[key], other[key]) for key in {**self, **other}])

    def __eq__(self, other: object) -> Any:
        return self._everywhere(other, lambda a, b: a == b)

    def __ne__(self, other: object) -> Any:
        return not self == other if isinstance(other, Counter) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return self._everywhere(other, lambda a, b: a <= b)

    def __lt__(self, other: Any) -> Any:
        return self <= other and self != other

    @classmethod
    def fromkeys(cls, *_arguments: Any) -> Any:
        raise NotImplementedError("Counter.fromkeys() is undefined.  Use Counter(iterable) instead.")

    def __delitem__(self, key: Any) -> None:
        self.pop(key, None)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({dict(self.most_common()) if self else ''})"


class UserDict(MutableMapping):
    __module__ = "collections"

    def __init__(self, source: Any = (), /, **more: Any) -> None:
        self.data: dict[Any, Any] = {}
        self.update(source or (), **more)

    def __getitem__(self, key: Any) -> Any:
        return self.__missing__(key) if key not in self.data and hasattr(self, "__missing__") else self.data[key]

    def __setitem__(self, key: Any, value: Any) -> None:
        self.data[key] = value

    def __delitem__(self, key: Any) -> None:
        del self.data[key]

    def __contains__(self, key: Any) -> bool:
        return key in self.data

    def __iter__(self) -> Iterator[Any]:
        return iter(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return repr(self.data)

    def copy(self) -> "UserDict":
        twin = object.__new__(type(self))
        for name, value in {**vars(self), "data": self.data.copy()}.items():
            object.__setattr__(twin, name, value)
        return twin

    __copy__ = copy


class ChainMap(MutableMapping):
    __module__ = "collections"

    def __init__(self, *maps: Mapping[Any, Any]) -> None:
        self.maps = list(maps) or [{}]

    def __getitem__(self, key: Any) -> Any:
        for mapping in self.maps:
            try:
                return mapping[key]
            except KeyError:
                pass
        return self.__missing__(key)

    def __missing__(self, key: Any) -> Any:
        raise KeyError(key)

    def __contains__(self, key: Any) -> bool:
        return any([key in mapping for mapping in self.maps])

    def get(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self else default

    def pop(self, key: Any, *default: Any) -> Any:
        return self.maps[0].pop(key, *default)

    def popitem(self) -> tuple[Any, Any]:
        return self.maps[0].popitem()

    def clear(self) -> None:
        self.maps[0].clear()

    def copy(self) -> "ChainMap":
        return type(self)(self.maps[0].copy(), *self.maps[1:])

    __copy__ = copy

    def __setitem__(self, key: Any, value: Any) -> None:
        self.maps[0][key] = value

    def __delitem__(self, key: Any) -> None:
        del self.maps[0][key]

    def __iter__(self) -> Iterator[Any]:
        return iter({key: None for mapping in reversed(self.maps) for key in mapping})

    def __len__(self) -> int:
        return len(set().union(*self.maps))

    def new_child(self, mapping: Mapping[Any, Any] | None = None) -> "ChainMap":
        return type(self)({} if mapping is None else mapping, *self.maps)

    def __repr__(self) -> str:
        return f"ChainMap({', '.join(map(repr, self.maps))})"
