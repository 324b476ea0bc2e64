"""The kinds of dict in `collections`."""

from collections.abc import Callable, Iterator, Mapping, MutableMapping


class _KeepsType(dict):
    """A dict whose `|` gives its own type."""

    def __or__(self, other: object) -> object:
        if not isinstance(other, dict):
            return NotImplemented
        merged = self.copy()
        merged.update(other)
        return merged

    def __ror__(self, other: object) -> object:
        if not isinstance(other, dict):
            return NotImplemented
        merged = self.copy()
        merged.clear()
        merged.update({**other, **self})
        return merged


class OrderedDict(_KeepsType):
    __module__ = "collections"

    def __init__(self, other: object = (), /, **more: object) -> None:
        OrderedDict.update(self, other, **more)

    def update(self, other: object = (), /, **more: object) -> None:
        """Unlike a dict, it stores through a subclass's `__setitem__`."""
        (dict if type(self) is OrderedDict else MutableMapping).update(self, other, **more)

    def setdefault(self, key: object, default: object = None) -> object:
        if key in self:
            return self[key]
        self[key] = default
        return default

    def __ior__(self, other: object) -> object:
        self.update(other)
        return self

    def move_to_end(self, key: object, last: bool = True) -> None:
        value = dict.pop(self, key)
        rest = {} if last else dict.copy(self)
        if rest:
            dict.clear(self)
        dict.__setitem__(self, key, value)
        dict.update(self, rest)

    def popitem(self, last: bool = True) -> tuple[object, object]:
        if last or not self:
            return dict.popitem(self)
        key = next(iter(self))
        return key, dict.pop(self, key)

    def copy(self) -> "OrderedDict":
        return type(self)(self)

    def __eq__(self, other: object) -> object:
        if isinstance(other, OrderedDict) and list(self) != list(other):
            return False
        return dict.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self.items()) if self else ''})"


class defaultdict(_KeepsType):
    __module__ = "collections"

    def __init__(self, default_factory: Callable[[], object] | None = None, /, *args: object, **kwargs: object) -> None:
        if default_factory is not None and not callable(default_factory):
            raise TypeError("first argument must be callable or None")
        super().__init__(*args, **kwargs)
        self.default_factory = default_factory

    def __missing__(self, key: object) -> object:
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

    def __init__(self, source: object = None, /, **counts: object) -> None:
        self.update(source, **counts)

    def __missing__(self, key: object) -> int:
        return 0

    def update(self, source: object = None, /, **counts: object) -> None:
        for more in (source, counts):
            if not isinstance(more, Mapping):
                for key in () if more is None else more:
                    self[key] = self.get(key, 0) + 1
            elif self:
                for key, count in more.items():
                    self[key] = count + self.get(key, 0)
            else:
                super().update(more)

    def subtract(self, source: object = None, /, **counts: object) -> None:
        for key, count in [*Counter(source).items(), *counts.items()]:
            self[key] = self.get(key, 0) - count

    def total(self) -> object:
        return sum(self.values())

    def most_common(self, n: int | None = None) -> list[tuple[object, object]]:
        return sorted(self.items(), key=lambda item: item[1], reverse=True)[: None if n is None else max(n, 0)]

    def elements(self) -> Iterator[object]:
        return (key for key, count in self.items() for _ in range(count))

    def copy(self) -> "Counter":
        return type(self)(self)

    def _combine(self, other: object, combine: Callable[[object, object], object]) -> object:
        if not isinstance(other, Counter):
            return NotImplemented
        return Counter({key: count for key in {**self, **other} if (count := combine(self[key], other[key])) > 0})

    def __add__(self, other: object) -> object:
        return self._combine(other, lambda a, b: a + b)

    def __sub__(self, other: object) -> object:
        return self._combine(other, lambda a, b: a - b)

    def __or__(self, other: object) -> object:
        return self._combine(other, max)

    def __and__(self, other: object) -> object:
        return self._combine(other, min)

    def __pos__(self) -> object:
        return self + Counter()

    def __neg__(self) -> object:
        return Counter() - self

    def _become(self, result: "Counter") -> "Counter":
        self.clear()
        super().update(result)
        return self

    def __iadd__(self, other: object) -> object:
        return self._become(self + Counter(other))

    def __isub__(self, other: object) -> object:
        return self._become(self - Counter(other))

    def __ior__(self, other: object) -> object:
        return self._become(self | Counter(other))

    def __iand__(self, other: object) -> object:
        return self._become(self & Counter(other))

    def _everywhere(self, other: object, holds: Callable[[object, object], object]) -> object:
        """A key that is missing has the count 0."""
        if not isinstance(other, Counter):
            return NotImplemented
        return all([holds(self[key], other[key]) for key in {**self, **other}])

    def __eq__(self, other: object) -> object:
        return self._everywhere(other, lambda a, b: a == b)

    def __ne__(self, other: object) -> object:
        return not self == other if isinstance(other, Counter) else NotImplemented

    def __le__(self, other: object) -> object:
        return self._everywhere(other, lambda a, b: a <= b)

    def __lt__(self, other: object) -> object:
        return self <= other and self != other

    @classmethod
    def fromkeys(cls, *_arguments: object) -> object:
        raise NotImplementedError("Counter.fromkeys() is undefined.  Use Counter(iterable) instead.")

    def __delitem__(self, key: object) -> None:
        self.pop(key, None)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({dict(self.most_common()) if self else ''})"


class UserDict(MutableMapping):
    __module__ = "collections"

    def __init__(self, source: object = (), /, **more: object) -> None:
        self.data: dict[object, object] = {}
        self.update(source or (), **more)

    def __getitem__(self, key: object) -> object:
        return self.__missing__(key) if key not in self.data and hasattr(self, "__missing__") else self.data[key]

    def __setitem__(self, key: object, value: object) -> None:
        self.data[key] = value

    def __delitem__(self, key: object) -> None:
        del self.data[key]

    def __contains__(self, key: object) -> bool:
        return key in self.data

    def __iter__(self) -> Iterator[object]:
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

    def __init__(self, *maps: Mapping[object, object]) -> None:
        self.maps = list(maps) or [{}]

    def __getitem__(self, key: object) -> object:
        for mapping in self.maps:
            try:
                return mapping[key]
            except KeyError:
                pass
        return self.__missing__(key)

    def __missing__(self, key: object) -> object:
        raise KeyError(key)

    def __contains__(self, key: object) -> bool:
        return any([key in mapping for mapping in self.maps])

    def get(self, key: object, default: object = None) -> object:
        return self[key] if key in self else default

    def pop(self, key: object, *default: object) -> object:
        return self.maps[0].pop(key, *default)

    def popitem(self) -> tuple[object, object]:
        return self.maps[0].popitem()

    def clear(self) -> None:
        self.maps[0].clear()

    def copy(self) -> "ChainMap":
        return type(self)(self.maps[0].copy(), *self.maps[1:])

    __copy__ = copy

    def __setitem__(self, key: object, value: object) -> None:
        self.maps[0][key] = value

    def __delitem__(self, key: object) -> None:
        del self.maps[0][key]

    def __iter__(self) -> Iterator[object]:
        return iter({key: None for mapping in reversed(self.maps) for key in mapping})

    def __len__(self) -> int:
        return len(set().union(*self.maps))

    def new_child(self, mapping: Mapping[object, object] | None = None) -> "ChainMap":
        return type(self)({} if mapping is None else mapping, *self.maps)

    def __repr__(self) -> str:
        return f"ChainMap({', '.join(map(repr, self.maps))})"
