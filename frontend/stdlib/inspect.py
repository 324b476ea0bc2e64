"""What functions, methods and classes are, and what they take."""

from collections import namedtuple
from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import partial
from types import BuiltinFunctionType, FunctionType, GeneratorType, MethodType, ModuleType
from typing import Any

import _host


def isfunction(obj: Any) -> bool:
    return isinstance(obj, FunctionType)


def ismethod(obj: Any) -> bool:
    return isinstance(obj, MethodType) and not isinstance(obj.__func__, type(len))


def isbuiltin(obj: Any) -> bool:
    return isinstance(obj, BuiltinFunctionType)


def isroutine(obj: Any) -> bool:
    return isinstance(obj, (FunctionType, MethodType, BuiltinFunctionType))


def isclass(obj: Any) -> bool:
    return isinstance(obj, type)


def ismodule(obj: Any) -> bool:
    return isinstance(obj, ModuleType)


def isgenerator(obj: Any) -> bool:
    return isinstance(obj, GeneratorType)


def isgeneratorfunction(obj: Any) -> bool:
    obj = obj.__func__ if ismethod(obj) else obj
    return isfunction(obj) and _host.is_generator(obj)


def unwrap(function: Any) -> Any:
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    return function


def getmembers(obj: Any, predicate: Callable[[Any], Any] | None = None) -> list[tuple[str, Any]]:
    members = [(name, getattr(obj, name)) for name in dir(obj) if hasattr(obj, name)]
    return [member for member in members if predicate is None or predicate(member[1])]


def cleandoc(doc: str) -> str:
    first, *rest = doc.expandtabs().split("\n")
    margin = min([len(line) - len(line.lstrip()) for line in rest if line.strip()], default=None)
    return "\n".join([first.lstrip(), *[line[margin:] for line in rest]]).strip("\n")


def getdoc(obj: Any) -> str | None:
    doc = getattr(obj, "__doc__", None)
    return doc and cleandoc(doc)


class _empty:
    """The default of a parameter that has none."""


class _ParameterKind(IntEnum):
    POSITIONAL_ONLY = 0
    POSITIONAL_OR_KEYWORD = 1
    VAR_POSITIONAL = 2
    KEYWORD_ONLY = 3
    VAR_KEYWORD = 4

    def __str__(self) -> str:
        return self.name


class Parameter:
    POSITIONAL_ONLY, POSITIONAL_OR_KEYWORD, VAR_POSITIONAL, KEYWORD_ONLY, VAR_KEYWORD = _KINDS = tuple(_ParameterKind)
    empty = annotation = _empty

    def __init__(self, name: str, kind: int, default: Any = _empty) -> None:
        self.name, self.kind, self.default = name, self._KINDS[kind], default

    def _is_variadic(self) -> bool:
        return self.kind is self.VAR_POSITIONAL or self.kind is self.VAR_KEYWORD

    def __str__(self) -> str:
        stars = "*" if self.kind is self.VAR_POSITIONAL else "**" if self.kind is self.VAR_KEYWORD else ""
        return stars + self.name + ("" if self.default is _empty else f"={self.default!r}")

    def __repr__(self) -> str:
        return f'<Parameter "{self}">'


class BoundArguments:
    def __init__(self, signature: "Signature", arguments: dict[str, Any]) -> None:
        self.signature, self.arguments = signature, arguments

    def _split(self) -> tuple[tuple[Any, ...], dict[str, Any]]:
        args, kwargs, in_order = (), {}, True
        for name, parameter in self.signature.parameters.items():
            if name not in self.arguments:
                in_order = False
            elif parameter.kind is Parameter.VAR_POSITIONAL:
                args += self.arguments[name]
            elif parameter.kind is Parameter.VAR_KEYWORD:
                kwargs |= self.arguments[name]
            elif in_order and parameter.kind is not Parameter.KEYWORD_ONLY:
                args += (self.arguments[name],)
            else:
                kwargs[name] = self.arguments[name]
        return args, kwargs

    @property
    def args(self) -> tuple[Any, ...]:
        return self._split()[0]

    @property
    def kwargs(self) -> dict[str, Any]:
        return self._split()[1]

    def apply_defaults(self) -> None:
        given, self.arguments = self.arguments, {}
        for name, parameter in self.signature.parameters.items():
            default = {Parameter.VAR_POSITIONAL: (), Parameter.VAR_KEYWORD: {}}.get(parameter.kind, parameter.default)
            if name in given or default is not _empty:
                self.arguments[name] = given.get(name, default)


class Signature:
    empty = return_annotation = _empty

    def __init__(self, parameters: Iterable[Parameter] = ()) -> None:
        self.parameters = {parameter.name: parameter for parameter in parameters}

    def bind_partial(self, /, *args: Any, **kwargs: Any) -> BoundArguments:
        arguments = {}
        for name, parameter in self.parameters.items():
            by_name = name in kwargs and parameter.kind in (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
            if args and parameter.kind is Parameter.VAR_POSITIONAL:
                arguments[name], args = args, ()
            elif args and parameter.kind < Parameter.VAR_POSITIONAL:
                if by_name:
                    raise TypeError(f"multiple values for argument {name!r}")
                arguments[name], args = args[0], args[1:]
            elif by_name:
                arguments[name] = kwargs.pop(name)
            elif kwargs and parameter.kind is Parameter.VAR_KEYWORD:
                arguments[name], kwargs = kwargs, {}
        if args:
            raise TypeError("too many positional arguments")
        if kwargs:
            raise TypeError(f"got an unexpected keyword argument {next(iter(kwargs))!r}")
        return BoundArguments(self, arguments)

    def bind(self, /, *args: Any, **kwargs: Any) -> BoundArguments:
        bound = self.bind_partial(*args, **kwargs)
        for name, parameter in self.parameters.items():
            if name not in bound.arguments and parameter.default is _empty and not parameter._is_variadic():
                raise TypeError(f"missing a required argument: {name!r}")
        return bound

    def __str__(self) -> str:
        parts, previous = [], Parameter.POSITIONAL_OR_KEYWORD
        for parameter in self.parameters.values():
            if previous is Parameter.POSITIONAL_ONLY and parameter.kind is not previous:
                parts.append("/")
            if parameter.kind is Parameter.KEYWORD_ONLY and previous < Parameter.VAR_POSITIONAL:
                parts.append("*")
            parts.append(str(parameter))
            previous = parameter.kind
        return f"({', '.join(parts + ['/'] * (previous is Parameter.POSITIONAL_ONLY))})"


def _after_binding(function: Any, count: int, keywords: dict[str, Any]) -> Signature:
    kept = []
    for position, parameter in enumerate(signature(function).parameters.values()):
        if parameter.name in keywords:
            kept.append(Parameter(parameter.name, Parameter.KEYWORD_ONLY, keywords[parameter.name]))
        elif position >= count or parameter.kind >= Parameter.VAR_POSITIONAL:
            kept.append(parameter)
    return Signature(kept)


def signature(obj: Any, *, follow_wrapped: bool = True) -> Signature:
    if not callable(obj):
        raise TypeError(f"{obj!r} is not a callable object")
    if ismethod(obj):
        return _after_binding(obj.__func__, 1, {})
    if follow_wrapped and hasattr(obj, "__wrapped__"):
        return signature(obj.__wrapped__)
    if isfunction(obj):
        return Signature([Parameter(*fields) for fields in _host.parameters(obj)])
    if isbuiltin(obj):
        raise ValueError(f"no signature found for builtin {obj!r}")
    if isinstance(obj, partial):
        return _after_binding(obj.func, len(obj.args), obj.keywords)
    if isclass(obj):
        constructors = [method for method in (obj.__init__, obj.__new__) if isfunction(method)]
        return _after_binding(constructors[0], 1, {}) if constructors else Signature()
    return _after_binding(type(obj).__call__, 1, {})


FullArgSpec = namedtuple("FullArgSpec", "args varargs varkw defaults kwonlyargs kwonlydefaults annotations")


def getfullargspec(function: Any) -> FullArgSpec:
    parameters = signature(function.__func__ if ismethod(function) else function, follow_wrapped=False).parameters
    only, either, starred, named, rest = [[p for p in parameters.values() if p.kind is kind] for kind in _ParameterKind]
    return FullArgSpec(
        [p.name for p in only + either],
        starred[0].name if starred else None,
        rest[0].name if rest else None,
        tuple([p.default for p in only + either if p.default is not _empty]) or None,
        [p.name for p in named],
        {p.name: p.default for p in named if p.default is not _empty} or None,
        {},
    )
