"""Annotations are never evaluated, so these only have to be usable in aliases, casts and base lists."""

from collections import ChainMap, Counter, OrderedDict, namedtuple  # noqa: F401
from collections import defaultdict as DefaultDict  # noqa: F401
from collections import deque as Deque  # noqa: F401
from collections.abc import (  # noqa: F401
    Callable,
    Collection,
    Container,
    Generator,
    Hashable,
    Iterable,
    Iterator,
    Mapping,
    MutableMapping,
    MutableSequence,
    MutableSet,
    Reversible,
    Sequence,
    Sized,
)
from collections.abc import Set as AbstractSet  # noqa: F401

from _unused import hints

TYPE_CHECKING = False
List, Dict, Tuple, Set, FrozenSet, Type, Text = list, dict, tuple, set, frozenset, type, str


class _Form:
    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __getitem__(self, parameters: object) -> "_Form":
        return self

    def __or__(self, other: object) -> "_Form":
        return self

    __ror__ = __or__

    def __repr__(self) -> str:
        return f"typing.{self.__name__}"


class _Union(_Form):
    """Gives a tuple, as `int | str` does, which `isinstance` takes."""

    def __getitem__(self, members: object) -> object:
        members = members if isinstance(members, tuple) else (members,)
        members += (None,) if self.__name__ == "Optional" else ()
        return tuple([type(None) if member is None else member for member in members])


class TypeVar(_Form):
    def __init__(self, name: str, *constraints: object, **options: object) -> None:
        hints(constraints, options)  # All of them are for a type checker.
        super().__init__(name)

    def __repr__(self) -> str:
        return f"~{self.__name__}"


class ParamSpec(TypeVar):
    args = kwargs = None


class Generic:
    def __class_getitem__(cls, parameters: object) -> type:
        return cls


class _ProtocolMeta(type):
    def __instancecheck__(cls, instance: object) -> bool:
        if Protocol not in cls.__bases__:
            return False
        members = [name for name, member in vars(cls).items() if callable(member) or name[0] != "_"]
        return all([hasattr(instance, name) for name in members + list(getattr(cls, "__annotations__", ()))])


class Protocol(Generic, metaclass=_ProtocolMeta):
    pass


class _NamedTupleMeta(type):
    def __new__(mcs, name: str, bases: tuple[type, ...], members: dict[str, object]) -> type:
        if not bases:
            return super().__new__(mcs, name, bases, members)
        fields = list(members.get("__annotations__", ()))
        cls = namedtuple(name, fields, defaults=[members[field] for field in fields if field in members])
        for key, member in members.items():
            if key not in fields:
                setattr(cls, key, member)
        return cls

    def __call__(cls, name: str, fields: Iterable[tuple[str, object]] = (), **more: object) -> type:
        return namedtuple(name, [field for field, _ in fields] + list(more))


class NamedTuple(metaclass=_NamedTupleMeta):
    pass


class TypedDict(dict):
    def __init_subclass__(cls, total: bool = True) -> None:
        cls.__total__ = total

    def __new__(cls, *args: object, **kwargs: object) -> object:
        return dict if cls is TypedDict else dict(*args, **kwargs)


def cast(kind: object, value: object) -> object:
    hints(kind)
    return value


def _unchanged(value: object) -> object:
    return value


def NewType(name: str, base: type) -> object:
    hints(name, base)
    return _unchanged


overload = final = no_type_check = runtime_checkable = _unchanged


def __getattr__(name: str) -> _Form:
    if name in ("Union", "Optional"):
        return _Union(name)
    forms = """Annotated Any AnyStr BinaryIO ClassVar Concatenate ContextManager Final IO Literal
        LiteralString Never NoReturn NotRequired Required
        Self SupportsFloat SupportsIndex SupportsInt TextIO TypeAlias TypeGuard Unpack"""
    if name not in forms.split():
        raise AttributeError(f"module 'typing' has no attribute '{name}'")
    globals()[name] = form = _Form(name)
    return form
