"""The text of one float, with the fewest digits that tell it from its neighbours in its own dtype."""

import math
from collections.abc import Callable
from typing import Any

import _msc
from _host import text_call
from _array.dtypes import FLOAT64, part_code


def deferrable(function: Callable[..., str]) -> Callable[..., str]:
    """Lets compiled code ask for a text that needs run-time values."""

    def deferred(*args: Any, **keywords: Any) -> Any:
        return text_call(function, *args, **keywords)

    deferred.__name__ = deferred.__qualname__ = function.__name__
    deferred.__wrapped__ = function  # type: ignore[attr-defined]
    return deferred


def scientific_parts(value: float, code: int, precision: int | None) -> tuple[str, str, int]:
    """A finite value's sign and first digit, its other digits, which are at most `precision`, and its exponent."""
    text = _msc.shortest(value, code)
    if precision is not None and len(text.partition("e")[0].partition(".")[2]) > precision:
        text = f"{value:.{precision}e}"
    digits, _, exponent = text.partition("e")
    whole, _, fraction = digits.partition(".")
    return whole, fraction.rstrip("0"), int(exponent)


def positional_parts(value: float, code: int, precision: int | None) -> tuple[str, str]:
    """What comes before and after the point."""
    first, others, exponent = scientific_parts(value, code, None)
    if precision is not None and len(others) - exponent > precision:
        whole, _, fraction = f"{value:.{precision}f}".partition(".")
        return whole, fraction.rstrip("0")
    sign, digits = first[:-1], first[-1] + others
    if exponent < 0:
        return sign + "0", "0" * (-exponent - 1) + digits
    return sign + digits[: exponent + 1].ljust(exponent + 1, "0"), digits[exponent + 1 :]


def float_text(value: float, code: int) -> str:
    if code == FLOAT64 or not math.isfinite(value):
        return repr(value)
    if value == 0 or 1e-4 <= abs(value) < 1e16:
        whole, fraction = positional_parts(value, code, None)
        return f"{whole}.{fraction or '0'}"
    whole, fraction, exponent = scientific_parts(value, code, None)
    return f"{whole}{'.' if fraction else ''}{fraction}e{exponent:+03d}"


def complex_text(value: complex, code: int) -> str:
    part = part_code(code)
    real, imaginary = [float_text(x, part).removesuffix(".0") for x in (value.real, value.imag)]
    return f"{imaginary}j" if real == "0" else f"({real}{'' if imaginary[0] == '-' else '+'}{imaginary}j)"


def _joined(whole: str, fraction: str, trim: str, sign: bool) -> str:
    whole = "+" + whole if sign and whole[0] != "-" else whole
    fraction = fraction if trim == "k" else fraction.rstrip("0")
    return f"{whole}.{fraction}" if fraction else whole + {"0": ".0", "-": ""}.get(trim, ".")


@deferrable
def format_float_positional(
    x: Any, precision: int | None = None, unique: bool = True, trim: str = "k", sign: bool = False
) -> str:
    if not math.isfinite(x):
        return repr(float(x))
    if unique:
        whole, fraction = positional_parts(float(x), x._code if isinstance(x, _msc.Array) else FLOAT64, precision)
    else:
        whole, _, fraction = f"{float(x):.{precision}f}".partition(".")
    return _joined(whole, fraction, trim, sign)


@deferrable
def format_float_scientific(
    x: Any, precision: int | None = None, unique: bool = True, trim: str = "k", sign: bool = False
) -> str:
    if not math.isfinite(x):
        return repr(float(x))
    whole, fraction, exponent = scientific_parts(float(x), x._code if isinstance(x, _msc.Array) else FLOAT64, precision)
    if not unique:
        whole, _, fraction = f"{float(x):.{precision}e}".partition("e")[0].partition(".")
    return f"{_joined(whole, fraction, trim, sign)}e{exponent:+03d}"
