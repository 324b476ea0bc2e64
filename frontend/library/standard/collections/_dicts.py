"""The kinds of dict in `collections`."""

from collections.abc import Callable, Iterator, Mapping, MutableMapping
from typing import Any


class OrderedDict(dict):
    __module__ = "collections"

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


class defaultdict(dict):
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

    def _add(self, source: Any, sign: int) -> None:
        if hasattr(source, "keys"):
            for key in source.keys():
                self[key] += sign * source[key]
        elif source is not None:
            for key in source:
                self[key] += sign

    def update(self, source: Any = None, /, **counts: Any) -> None:
        self._add(source, 1)
        self._add(counts, 1)

    def subtract(self, source: Any = None, /, **counts: Any) -> None:
        self._add(source, -1)
        self._add(counts, -1)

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


class ChainMap(MutableMapping):
    __module__ = "collections"

    def __init__(self, *maps: Mapping[Any, Any]) -> None:
        self.maps = list(maps) or [{}]

    def __getitem__(self, key: Any) -> Any:
        for mapping in self.maps:
            if key in mapping:
                return mapping[key]
        raise KeyError(key)

    def __setitem__(self, key: Any, value: Any) -> None:
        self.maps[0][key] = value

    def __delitem__(self, key: Any) -> None:
        del self.maps[0][key]

    def __iter__(self) -> Iterator[Any]:
        return iter({key: None for mapping in reversed(self.maps) for key in mapping})

    def __len__(self) -> int:
        return len(set().union(*self.maps))

    def new_child(self, mapping: Mapping[Any, Any] | None = None) -> "ChainMap":
        return ChainMap({} if mapping is None else mapping, *self.maps)

    def __repr__(self) -> str:
        return f"ChainMap({', '.join(map(repr, self.maps))})"
