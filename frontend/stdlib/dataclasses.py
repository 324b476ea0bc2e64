"""Classes whose constructor, comparison and repr follow from their annotated fields."""

import operator
from collections.abc import Callable
from copy import deepcopy
from typing import Any

from _unused import hints

MISSING: Any = object()
KW_ONLY = object()

_being_shown: set[int] = set()


class FrozenInstanceError(AttributeError):
    pass


class InitVar:
    def __class_getitem__(cls, parameters: Any) -> type:
        return cls


class Field:
    def __init__(
        self,
        *,
        default: Any = MISSING,
        default_factory: Any = MISSING,
        init: bool = True,
        repr: bool = True,
        hash: bool | None = None,
        compare: bool = True,
        metadata: Any = None,
        kw_only: Any = MISSING,
    ) -> None:
        if default is not MISSING and default_factory is not MISSING:
            raise ValueError("cannot specify both default and default_factory")
        self.name = self.type = ""  # The type is the annotation's source text.
        self.default, self.default_factory, self.metadata = default, default_factory, metadata or {}
        self.init, self.repr, self.hash, self.compare, self.kw_only = init, repr, hash, compare, kw_only

    def _has_default(self) -> bool:
        return self.default is not MISSING or self.default_factory is not MISSING


field = Field


def _form(annotation: str) -> str:
    return annotation.strip("'\"").partition("[")[0].rpartition(".")[2]


def _collect_fields(cls: type, kw_only: bool) -> dict[str, Field]:
    found: dict[str, Field] = {}
    for base in reversed(cls.__mro__[1:]):
        found |= vars(base).get("__dataclass_fields__", {})
    for name, annotation in vars(cls).get("__annotations__", {}).items():
        kw_only = kw_only or _form(annotation) == "KW_ONLY"
        if _form(annotation) in ("ClassVar", "KW_ONLY"):
            continue
        entry = getattr(cls, name, MISSING)
        if not isinstance(entry, Field):
            entry = Field(default=entry)
        elif entry.default is MISSING:
            delattr(cls, name)
        else:
            setattr(cls, name, entry.default)
        if isinstance(entry.default, (list, dict, set)):
            raise ValueError(
                f"mutable default {type(entry.default)} for field {name} is not allowed: use default_factory"
            )
        entry.name, entry.type = name, annotation
        entry.kw_only = kw_only if entry.kw_only is MISSING else entry.kw_only
        found[name] = entry
    return found


def _constructor(cls: type, frozen: bool) -> Callable[..., None]:
    entries = list(cls.__dataclass_fields__.values())
    positional = [entry for entry in entries if entry.init and not entry.kw_only]
    for before, entry in zip(positional, positional[1:]):
        if before._has_default() and not entry._has_default():
            raise TypeError(f"non-default argument {entry.name!r} follows default argument")
    passed_on = [entry.name for entry in entries if _form(entry.type) == "InitVar"]
    store = object.__setattr__ if frozen else setattr
    title = f"{cls.__name__}.__init__()"

    def __init__(self: Any, /, *args: Any, **given: Any) -> None:
        if len(args) > len(positional):
            raise TypeError(f"{title} takes {len(positional) + 1} positional arguments but {len(args) + 1} were given")
        for entry, value in zip(positional, args):
            if entry.name in given:
                raise TypeError(f"{title} got multiple values for argument '{entry.name}'")
            given[entry.name] = value
        extra = []
        for entry in entries:
            if entry.init and entry.name in given:
                value = given.pop(entry.name)
            elif entry._has_default():
                value = entry.default_factory() if entry.default is MISSING else entry.default
            elif entry.init:
                raise TypeError(f"{title} missing 1 required argument: '{entry.name}'")
            else:
                continue
            if entry.name in passed_on:
                extra.append(value)
            else:
                store(self, entry.name, value)
        if given:
            raise TypeError(f"{title} got an unexpected keyword argument '{next(iter(given))}'")
        if hasattr(cls, "__post_init__"):
            self.__post_init__(*extra)

    return __init__


def _values(instance: Any, entries: list[Field]) -> tuple[Any, ...]:
    return tuple([getattr(instance, entry.name) for entry in entries])


def _comparison(compare: Callable[[Any, Any], Any], entries: list[Field]) -> Callable[[Any, Any], Any]:
    def method(self: Any, other: Any) -> Any:
        return compare(_values(self, entries), _values(other, entries)) if type(other) is type(self) else NotImplemented

    return method


def _repr(self: Any, entries: list[Field]) -> str:
    if id(self) in _being_shown:
        return "..."
    _being_shown.add(id(self))
    try:
        shown = [f"{entry.name}={getattr(self, entry.name)!r}" for entry in entries if entry.repr]
    finally:
        _being_shown.remove(id(self))
    return f"{type(self).__qualname__}({', '.join(shown)})"


def _refuse_change(_self: Any, name: str, *value: Any) -> None:
    raise FrozenInstanceError(f"cannot {'assign to' if value else 'delete'} field {name!r}")


def dataclass(
    cls: type | None = None,
    /,
    *,
    init: bool = True,
    repr: bool = True,
    eq: bool = True,
    order: bool = False,
    unsafe_hash: bool = False,
    frozen: bool = False,
    match_args: bool = True,
    kw_only: bool = False,
    slots: bool = False,
) -> Any:
    hints(slots)

    def decorate(cls: type) -> type:
        cls.__dataclass_fields__ = _collect_fields(cls, kw_only)
        entries = list(fields(cls))
        compared = [entry for entry in entries if entry.compare]
        hashed = [entry for entry in entries if (entry.compare if entry.hash is None else entry.hash)]
        methods: dict[str, Any] = {}
        if match_args:
            methods["__match_args__"] = tuple([entry.name for entry in entries if entry.init and not entry.kw_only])
        if init:
            methods["__init__"] = _constructor(cls, frozen)
        if repr:
            methods["__repr__"] = lambda self: _repr(self, entries)
        for name in ("eq",) * eq + ("lt", "le", "gt", "ge") * order:
            methods[f"__{name}__"] = _comparison(getattr(operator, name), compared)
        if eq or unsafe_hash:
            methods["__hash__"] = (lambda self: hash(_values(self, hashed))) if frozen or unsafe_hash else None
        if frozen:
            methods["__setattr__"] = methods["__delattr__"] = _refuse_change
        for name, method in methods.items():
            if vars(cls).get(name) is None:
                setattr(cls, name, method)
        return cls

    return decorate if cls is None else decorate(cls)


def is_dataclass(obj: Any) -> bool:
    return hasattr(obj if isinstance(obj, type) else type(obj), "__dataclass_fields__")


def fields(obj: Any) -> tuple[Field, ...]:
    if not is_dataclass(obj):
        raise TypeError("must be called with a dataclass type or instance")
    return tuple([entry for entry in obj.__dataclass_fields__.values() if "InitVar" not in entry.type])


def _convert(value: Any, build: Callable[[list[tuple[str, Any]]], Any]) -> Any:
    if is_dataclass(value) and not isinstance(value, type):
        return build([(entry.name, _convert(getattr(value, entry.name), build)) for entry in fields(value)])
    if isinstance(value, (list, tuple)):
        return getattr(value, "_make", type(value))([_convert(item, build) for item in value])
    if isinstance(value, dict):
        items = {_convert(key, build): _convert(item, build) for key, item in value.items()}
        return type(value)(value.default_factory, items) if hasattr(value, "default_factory") else type(value)(items)
    return deepcopy(value)


def asdict(obj: Any, *, dict_factory: Callable[..., Any] = dict) -> Any:
    fields(obj)
    return _convert(obj, dict_factory)


def astuple(obj: Any, *, tuple_factory: Callable[..., Any] = tuple) -> Any:
    fields(obj)
    return _convert(obj, lambda pairs: tuple_factory([value for _, value in pairs]))


def replace(obj: Any, /, **changes: Any) -> Any:
    return type(obj)(**({entry.name: getattr(obj, entry.name) for entry in fields(obj) if entry.init} | changes))
