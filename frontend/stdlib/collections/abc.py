"""Abstract containers, and the methods that follow from a few."""

from abc import ABCMeta, abstractmethod


class _Interface(metaclass=ABCMeta):  # noqa: B024
    """An interface claims the classes that have its `_methods`, or else those among its `_builtins`."""

    _methods: tuple[str, ...] = ()
    _builtins: tuple[type, ...] = ()

    def __class_getitem__(cls, parameters: object) -> type:
        return cls

    @classmethod
    def __subclasshook__(cls, other: type) -> object:
        if cls.__module__ != __name__:
            return NotImplemented
        if cls._builtins:
            return issubclass(other, cls._builtins) or NotImplemented
        for name in cls._methods:
            owners = [base for base in other.__mro__ if name in vars(base)]
            if not owners or getattr(owners[0], name) is None:
                return NotImplemented
        return True


class Hashable(_Interface):
    _methods = ("__hash__",)


class Callable(_Interface):
    _methods = ("__call__",)

    @classmethod
    def __subclasshook__(cls, other: type) -> object:
        functions = (type(len), type(abstractmethod), type(cls.register), type)
        return (cls is Callable and issubclass(other, functions)) or super().__subclasshook__(other)


class Sized(_Interface):
    _methods = ("__len__",)


class Container(_Interface):
    _methods = ("__contains__",)


class Iterable(_Interface):
    _methods = ("__iter__",)


class Reversible(Iterable):
    _builtins = (list, tuple, str, bytes, range, dict)


class Iterator(Iterable):
    _methods = ("__iter__", "__next__")

    def __iter__(self) -> "Iterator":
        return self


class Generator(Iterator):
    _methods = ("__iter__", "__next__", "send", "throw", "close")


class Collection(Sized, Iterable, Container):
    _methods = ("__len__", "__iter__", "__contains__")


class Sequence(Reversible, Collection):
    _builtins = (list, tuple, str, bytes, bytearray, range)

    @abstractmethod
    def __getitem__(self, index: object) -> object: ...

    @abstractmethod
    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[object]:
        index = 0
        while index < len(self):
            yield self[index]
            index += 1

    def __contains__(self, value: object) -> bool:
        return value in list(self)

    def index(self, value: object, *bounds: int) -> int:
        return list(self).index(value, *bounds)

    def count(self, value: object) -> int:
        return list(self).count(value)


class MutableSequence(Sequence):
    _builtins = (list, bytearray)

    def append(self, value: object) -> None:
        self.insert(len(self), value)

    def extend(self, values: Iterable[object]) -> None:
        for value in list(values):
            self.append(value)

    def pop(self, index: int = -1) -> object:
        value = self[index]
        del self[index]
        return value

    def remove(self, value: object) -> None:
        del self[self.index(value)]

    def clear(self) -> None:
        while len(self):
            self.pop()

    def reverse(self) -> None:
        for index, value in enumerate(list(self)[::-1]):
            self[index] = value

    def __iadd__(self, values: Iterable[object]) -> "MutableSequence":
        self.extend(values)
        return self


class Set(Collection):
    _builtins = (set, frozenset, type({}.keys()), type({}.items()))


class MutableSet(Set):
    _builtins = (set,)


class KeysView(Set):
    _builtins = (type({}.keys()),)


class ItemsView(Set):
    _builtins = (type({}.items()),)


class ValuesView(Collection):
    _builtins = (type({}.values()),)


class Mapping(Collection):
    _builtins = (dict,)

    @abstractmethod
    def __getitem__(self, key: object) -> object: ...

    def get(self, key: object, default: object = None) -> object:
        try:
            return self[key]
        except KeyError:
            return default

    def __contains__(self, key: object) -> bool:
        try:
            self[key]
        except KeyError:
            return False
        return True

    def keys(self) -> KeysView:
        return dict.fromkeys(self).keys()

    def items(self) -> ItemsView:
        return {key: self[key] for key in self}.items()

    def values(self) -> ValuesView:
        return {key: self[key] for key in self}.values()

    def __eq__(self, other: object) -> object:
        return dict(self) == dict(other) if isinstance(other, Mapping) else NotImplemented


class MutableMapping(Mapping):
    def pop(self, key: object, *default: object) -> object:
        if default and key not in self:
            return default[0]
        value = self[key]
        del self[key]
        return value

    def popitem(self) -> tuple[object, object]:
        for key in self:
            return key, self.pop(key)
        raise KeyError

    def clear(self) -> None:
        for key in list(self):
            del self[key]

    def update(self, other: object = (), /, **more: object) -> None:
        pairs = [(key, other[key]) for key in other.keys()] if hasattr(other, "keys") else other
        for key, value in [*pairs, *more.items()]:
            self[key] = value

    def setdefault(self, key: object, default: object = None) -> object:
        try:
            return self[key]
        except KeyError:
            self[key] = default
        return default
