"""Enumerations."""

from collections.abc import Iterator
from typing import Any

from _unused import hints, refuse


class auto:
    """Stands for the next value."""


def _is_member(owner: str, name: str, value: Any) -> bool:
    is_reserved = (name.startswith("_") and name.endswith("_")) or name.startswith(f"_{owner}__")
    is_descriptor = isinstance(value, (type(unique), property, classmethod, staticmethod))
    return not is_reserved and not is_descriptor and not hasattr(type(value), "__get__")


class EnumMeta(type):
    def __init__(cls, name: str, _bases: tuple[type, ...], members: dict[str, Any], **options: Any) -> None:
        refuse("Enum", **options)
        cls.__members__ = {}
        cls._mixin_ = next((base for base in cls.__mro__ if base in (int, float, str, tuple)), object)
        ignored = members.get("_ignore_", ())
        ignored = ignored.replace(",", " ").split() if isinstance(ignored, str) else ignored
        values: list[Any] = []
        for key, value in members.items():
            if key in ignored or not _is_member(name, key, value):
                continue
            if isinstance(value, auto):
                value = cls._generate_next_value_(key, 1, len(values), values)
            member = cls._create_member_(key, value)
            same = [other for other in cls.__members__.values() if other._value_ == member._value_]
            cls.__members__[key] = same[0] if same else member
            setattr(cls, key, cls.__members__[key])
            values.append(value)

    def _create_member_(cls, name: str | None, value: Any) -> Any:
        arguments = value if isinstance(value, tuple) and cls._mixin_ is not tuple else (value,)
        if isinstance(cls.__new__, type(unique)):
            member = cls.__new__(cls, *arguments)
        else:
            member = object.__new__(cls) if cls._mixin_ is object else cls._mixin_.__new__(cls, *arguments)
        if not hasattr(member, "_value_"):
            member._value_ = value if cls._mixin_ is object else cls._mixin_(*arguments)
        member._name_ = name
        member.__init__(*arguments)
        return member

    def __call__(cls, value: Any, names: Any = None, *, start: int = 1) -> Any:
        if names is not None:
            names = names.replace(",", " ").split() if isinstance(names, str) else names
            if not isinstance(names, dict):
                names = dict([(name, start + i) if isinstance(name, str) else name for i, name in enumerate(names)])
            return EnumMeta(value, (cls,), names)
        for member in cls.__members__.values():
            if member is value or member._value_ == value:
                return member
        found = cls._missing_(value)
        if found is None:
            raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
        return found

    def __iter__(cls) -> Iterator[Any]:
        return iter([member for name, member in cls.__members__.items() if member._is_canonical_(name)])

    def __reversed__(cls) -> Iterator[Any]:
        return reversed(list(cls))

    def __len__(cls) -> int:
        return len([*cls.__iter__()])

    def __bool__(cls) -> bool:
        return True

    def __getitem__(cls, name: str) -> Any:
        return cls.__members__[name]

    def __contains__(cls, member: Any) -> bool:
        return isinstance(member, cls)

    def __repr__(cls) -> str:
        return f"<enum '{cls.__name__}'>"


class Enum(metaclass=EnumMeta):
    def __init__(self, *value: Any) -> None:
        hints(value)

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        hints(name, count)
        return max(last_values) + 1 if last_values else start

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        hints(value)
        return None

    def _is_canonical_(self, name: str) -> bool:
        return self._name_ == name

    @property
    def name(self) -> str:
        return self._name_

    @property
    def value(self) -> Any:
        return self._value_

    def __init_subclass__(cls) -> None:
        """A mixed-in type comes first among the bases, and must not decide how members are shown."""
        for name in ("__repr__", "__str__", "__format__"):
            owner = next(base for base in cls.__mro__ if issubclass(base, Enum) and name in vars(base))
            setattr(cls, name, vars(owner)[name])

    def __repr__(self) -> str:
        return f"<{type(self).__name__}{'' if self._name_ is None else '.' + self._name_}: {self._value_!r}>"

    def __str__(self) -> str:
        return type(self).__name__ + (f"({self._value_})" if self._name_ is None else f".{self._name_}")

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __copy__(self) -> "Enum":
        return self

    def __deepcopy__(self, _memo: Any) -> "Enum":
        return self


class ReprEnum(Enum):
    def __str__(self) -> str:
        return str(self._value_)

    def __format__(self, spec: str) -> str:
        return format(self._value_, spec)


class IntEnum(int, ReprEnum):
    pass


class StrEnum(str, ReprEnum):
    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> str:
        hints(start, count, last_values)
        return name.lower()


class Flag(Enum):
    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        hints(name, count)
        return 1 << max(last_values).bit_length() if last_values else start

    def _is_canonical_(self, name: str) -> bool:
        return self._name_ == name and self._value_.bit_count() == 1

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        """A combination is made once, so that `is` holds."""
        known = sum([member._value_ for member in cls])
        if not isinstance(value, int) or (value > 0 and value & ~known and cls._mixin_ is not int):
            return None
        if value < 0:
            return cls(value & known)
        if "_combinations_" not in vars(cls):
            cls._combinations_ = {}
        if value not in cls._combinations_:
            names = [member._name_ for member in cls if member._value_ & value]
            names += [str(value & ~known)] if names and value & ~known else []
            cls._combinations_[value] = cls._create_member_("|".join(names) or None, value)
        return cls._combinations_[value]

    def __invert__(self) -> "Flag":
        return type(self)(~self._value_)

    def __or__(self, other: Any) -> "Flag":
        return type(self)(self._value_ | getattr(other, "_value_", other))

    def __and__(self, other: Any) -> "Flag":
        return type(self)(self._value_ & getattr(other, "_value_", other))

    def __xor__(self, other: Any) -> "Flag":
        return type(self)(self._value_ ^ getattr(other, "_value_", other))

    def __contains__(self, other: "Flag") -> bool:
        return self._value_ & other._value_ == other._value_

    def __bool__(self) -> bool:
        return self._value_ != 0

    def __eq__(self, other: object) -> Any:
        return self._value_ == other._value_ if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._value_)


class IntFlag(int, ReprEnum, Flag):
    __or__ = __ror__ = Flag.__or__
    __and__ = __rand__ = Flag.__and__
    __xor__ = __rxor__ = Flag.__xor__
    __invert__ = Flag.__invert__


def unique(enumeration: EnumMeta) -> EnumMeta:
    aliases = [f"{name} -> {member.name}" for name, member in enumeration.__members__.items() if member.name != name]
    if aliases:
        raise ValueError(f"duplicate values found in {enumeration!r}: {', '.join(aliases)}")
    return enumeration
