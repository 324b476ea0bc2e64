"""Names for the built-in types that have none."""

import builtins
from collections.abc import Iterator, Mapping
from typing import Any


class SimpleNamespace:
    def __init__(self, **attributes: Any) -> None:
        for name, value in attributes.items():
            setattr(self, name, value)

    def __eq__(self, other: object) -> Any:
        return vars(self) == vars(other) if isinstance(other, SimpleNamespace) else NotImplemented

    def __repr__(self) -> str:
        kind = "namespace" if type(self) is SimpleNamespace else type(self).__name__
        return f"{kind}({', '.join([f'{name}={value!r}' for name, value in vars(self).items()])})"


class MappingProxyType(Mapping):
    def __init__(self, mapping: Mapping[Any, Any]) -> None:
        self._mapping = mapping

    def __getitem__(self, key: Any) -> Any:
        return self._mapping[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._mapping)

    def __len__(self) -> int:
        return len(self._mapping)

    def __repr__(self) -> str:
        return f"mappingproxy({self._mapping!r})"


FunctionType = LambdaType = type(lambda: None)
BuiltinFunctionType = BuiltinMethodType = type(len)
MethodType = type(SimpleNamespace().__repr__)
GeneratorType = type(item for item in ())
ModuleType = type(builtins)
NoneType = type(None)
EllipsisType = type(...)
NotImplementedType = type(NotImplemented)
