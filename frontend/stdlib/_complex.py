"""The built-in complex."""

import math
import re
from typing import Any


def _parse(text: str) -> tuple[float, float]:
    body = text.strip()
    body = body[1:-1].strip() if body.startswith("(") and body.endswith(")") else body
    try:
        if len(body.split()) > 1:
            raise ValueError
        if not body.endswith(("j", "J")):
            return float(body), 0.0
        signs = [i for i in range(1, len(body)) if body[i] in "+-" and body[i - 1] not in "eE"]
        cut = signs[-1] if signs else 0
        imag = body[cut:-1]
        return float(body[:cut] or 0), float(imag + "1" if imag in ("", "+", "-") else imag)
    except ValueError:
        raise ValueError("complex() arg is a malformed string") from None


def _short(part: float) -> str:
    return repr(part).removesuffix(".0")


def _operand(value: Any) -> Any:
    if isinstance(value, complex):  # NumPy's counts as a subclass, whose own operators come first.
        return None if hasattr(value, "_counts_as") else value
    return complex(value) if isinstance(value, (int, float)) else None


def _polar_power(base: "complex", exponent: "complex") -> "complex":
    radius, angle = abs(base), math.atan2(base.imag, base.real)
    length = math.pow(radius, exponent.real) / math.exp(angle * exponent.imag)
    phase = angle * exponent.real + exponent.imag * math.log(radius)
    return complex(length * math.cos(phase), length * math.sin(phase))


class complex:
    __module__ = "builtins"

    def __new__(cls, real: Any = 0.0, imag: Any = None) -> "complex":
        self = object.__new__(cls)
        if isinstance(real, str):
            if imag is not None:
                raise TypeError("complex() can't take second arg if first is a string")
            self.real, self.imag = _parse(real)
            return self
        if hasattr(real, "__complex__"):
            real = real.__complex__()
            self.real, self.imag = real.real, real.imag
            if imag is not None:
                imag = complex(imag)
                self.real, self.imag = real.real - imag.imag, real.imag + imag.real
        elif isinstance(imag, complex):
            imag = complex(imag)
            self.real, self.imag = math._float(real) - imag.imag, imag.real
        else:
            self.real, self.imag = math._float(real), 0.0 if imag is None else math._float(imag)
        return self

    def __complex__(self) -> "complex":
        return self

    def conjugate(self) -> "complex":
        return complex(self.real, -self.imag)

    def __add__(self, other: Any) -> Any:
        other = _operand(other)
        return NotImplemented if other is None else complex(self.real + other.real, self.imag + other.imag)

    def __sub__(self, other: Any) -> Any:
        other = _operand(other)
        return NotImplemented if other is None else complex(self.real - other.real, self.imag - other.imag)

    def __mul__(self, other: Any) -> Any:
        other = _operand(other)
        if other is None:
            return NotImplemented
        return complex(self.real * other.real - self.imag * other.imag, self.real * other.imag + self.imag * other.real)

    def __truediv__(self, other: Any) -> Any:
        """Smith's method, which does not overflow in between."""
        other = _operand(other)
        if other is None:
            return NotImplemented
        if not other:
            raise ZeroDivisionError("complex division by zero")
        if abs(other.real) >= abs(other.imag):
            ratio = other.imag / other.real
            scale = other.real + other.imag * ratio
            return complex((self.real + self.imag * ratio) / scale, (self.imag - self.real * ratio) / scale)
        ratio = other.real / other.imag
        scale = other.real * ratio + other.imag
        return complex((self.real * ratio + self.imag) / scale, (self.imag * ratio - self.real) / scale)

    def __pow__(self, other: Any) -> Any:
        other = _operand(other)
        if other is None:
            return NotImplemented
        if not self and (other.imag or other.real < 0):
            raise ZeroDivisionError("0.0 to a negative or complex power")
        if other.imag or not other.real.is_integer() or abs(other.real) > 100:
            return _polar_power(self, other) if self else complex()
        result, square, count = complex(1), self, int(abs(other.real))
        while count:
            result = result * square if count & 1 else result
            square, count = square * square, count >> 1
        result = result if other.real >= 0 else 1 / result
        if (math._is_constant(other.real) and math._is_constant(other.imag)) or not self:
            return result
        smooth = _polar_power(self, other)  # Products have no derivative by the exponent.
        return complex(math._tied(result.real, smooth.real), math._tied(result.imag, smooth.imag))

    __radd__ = __add__
    __rmul__ = __mul__

    def __rsub__(self, other: Any) -> Any:
        return NotImplemented if _operand(other) is None else complex(other) - self

    def __rtruediv__(self, other: Any) -> Any:
        return NotImplemented if _operand(other) is None else complex(other) / self

    def __rpow__(self, other: Any) -> Any:
        return NotImplemented if _operand(other) is None else complex(other) ** self

    def __neg__(self) -> "complex":
        return complex(-self.real, -self.imag)

    def __pos__(self) -> "complex":
        return self

    def __abs__(self) -> float:
        return math.hypot(self.real, self.imag)

    def __bool__(self) -> bool:
        return self.real != 0 or self.imag != 0

    def __eq__(self, other: object) -> Any:
        if not isinstance(other, (int, float)) and _operand(other) is None:
            return NotImplemented
        return self.real == other.real and self.imag == other.imag

    def __hash__(self) -> int:
        combined = (hash(self.real) + 1000003 * hash(self.imag) + 2**63) % 2**64 - 2**63
        return -2 if combined == -1 else combined

    def __repr__(self) -> str:
        imag = _short(self.imag)
        if self.real == 0 and math.copysign(1, self.real) > 0:
            return imag + "j"
        return f"({_short(self.real)}{'' if imag.startswith('-') else '+'}{imag}j)"

    def __format__(self, spec: str) -> str:
        if not spec:
            return repr(self)
        parts = re.fullmatch(r"(?s)(.?[<>^])?([-+ ]?)(z?#?)([1-9]\d*)?([,_]?)(\.\d+)?([eEfFgGn]?)", spec)
        if parts is None:
            raise ValueError(f"Invalid format specifier {spec!r} for object of type 'complex'")
        align, sign, form, width, grouping, precision, kind = parts.groups("")

        def shown(part: float, sign: str) -> str:
            text = format(part, f"{sign}{form}{grouping}{precision}{kind or 'g' * bool(precision)}")
            is_whole = not kind + precision and text.endswith(".0")
            return text.removesuffix("0" if "#" in form else ".0") if is_whole else text

        if not kind and self.real == 0 and math.copysign(1, self.real) > 0:
            text = shown(self.imag, sign) + "j"
        else:
            text = f"{shown(self.real, sign)}{shown(self.imag, '+')}j"
            text = text if kind else f"({text})"
        return format(text, (align or ">") + width)
