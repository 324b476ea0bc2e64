"""The classes of data types."""

from typing import Any


class Type:
    def __init__(self, code: int, text: str, name: str, size: int) -> None:
        self._code = code
        self._text = text
        self._name = name
        self._size = size

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return "mindspore." + self._name

    def __deepcopy__(self, memo: Any) -> "Type":
        return self


class Number(Type):
    pass


class Bool(Number):
    pass


class Int(Number):
    pass


class UInt(Number):
    pass


class Float(Number):
    pass


class Complex(Number):
    pass


class TensorType(Type):
    def __init__(self, element: Type | None = None) -> None:
        text, name = ("", "") if element is None else (f"[{element}]", f"[{element._name}]")
        super().__init__(-1, "Tensor" + text, "tensor" + name, 0)
        self._element = element

    def element_type(self) -> Type | None:
        return self._element

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TensorType) and other._element is self._element

    def __hash__(self) -> int:
        return hash(self._name)


class String(Type):
    pass


class Tuple(Type):
    pass


class List(Type):
    pass


class NoneType(Type):
    pass
