"""The tower of abstract numbers. A class joins it without importing this module, by naming its `_number_kind`."""

from abc import ABCMeta

_TOWER = ("Number", "Complex", "Real", "Rational", "Integral")
_BUILT_IN = ((int, "Integral"), (float, "Real"), (complex, "Complex"))


class Number(metaclass=ABCMeta):  # noqa: B024
    @classmethod
    def __subclasshook__(cls, other: type) -> bool:
        kinds = [kind for base, kind in _BUILT_IN if issubclass(other, base)] + [getattr(other, "_number_kind", None)]
        if cls.__module__ == __name__ and kinds[0] in _TOWER[_TOWER.index(cls.__name__) :]:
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
