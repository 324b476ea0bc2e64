"""The tower of abstract numbers. NumPy's scalars belong to it through the names of their classes."""

from abc import ABCMeta

_MEMBERS = {
    "Number": ("complex", "float", "int", "number"),
    "Complex": ("complex", "float", "int", "number"),
    "Real": ("float", "int", "floating", "integer"),
    "Rational": ("int", "integer"),
    "Integral": ("int", "integer"),
}


class Number(metaclass=ABCMeta):  # noqa: B024
    @classmethod
    def __subclasshook__(cls, other: type) -> bool:
        names = _MEMBERS.get(cls.__name__, ()) if cls.__module__ == __name__ else ()
        for base in other.__mro__:
            if base.__name__ in names and base.__module__.partition(".")[0] in ("builtins", "numpy"):
                return True
        return NotImplemented


class Complex(Number):
    pass


class Real(Complex):
    pass


class Rational(Real):
    pass


class Integral(Rational):
    pass
