"""Abstract base classes."""

from _unused import hints


def abstractmethod(function: object) -> object:
    function.__isabstractmethod__ = True
    return function


def _is_abstract(member: object) -> bool:
    if isinstance(member, property):
        member = member.fget
    elif isinstance(member, (classmethod, staticmethod)):
        member = member.__func__
    return isinstance(member, type(abstractmethod)) and getattr(member, "__isabstractmethod__", False)


class ABCMeta(type):
    def __init__(cls, _name: str, bases: tuple[type, ...], members: dict[str, object], **options: object) -> None:
        hints(options)  # `__init_subclass__` takes them.
        inherited = [name for base in bases for name in getattr(base, "__abstractmethods__", ())]
        cls.__abstractmethods__ = frozenset(
            [name for name, member in members.items() if _is_abstract(member)]
            + [name for name in inherited if _is_abstract(getattr(cls, name, None))]
        )
        cls._abc_registry = ()

    def register(cls, subclass: type) -> type:
        for base in cls.__mro__:
            if isinstance(base, ABCMeta):
                base._abc_registry += (subclass,)
        return subclass

    def __subclasscheck__(cls, subclass: type) -> bool:
        hook = getattr(cls, "__subclasshook__", None)
        answer = NotImplemented if hook is None else hook(subclass)
        if answer is not NotImplemented:
            return answer
        return cls in subclass.__mro__ or issubclass(subclass, cls._abc_registry)


class ABC(metaclass=ABCMeta):  # noqa: B024
    pass
