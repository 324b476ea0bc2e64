"""What to do about floating-point errors in ufuncs and operators. Compiled code raises for them, but never warns."""

import warnings
from contextlib import ContextDecorator
from typing import Any

import _msc
from _array import reductions
from _array.dtypes import FLOAT16, FLOAT64, part_code
from _array.elementwise import isfinite, isinf, isnan
from numpy.exceptions import ComplexWarning

_MODES = ("ignore", "warn", "raise", "call", "print")
_WORDS = {"divide": "divide by zero", "over": "overflow", "under": "underflow", "invalid": "invalid value"}
_SMALLEST_NORMAL = (2.0**-14, 2.0**-126, 2.0**-126, 2.0**-1022)  # From float16 on.
_SHRINKING = ("multiply", "divide", "square", "reciprocal", "power", "float_power", "exp", "exp2", "ldexp")
_DIVIDING = ("divide", "floor_divide", "remainder", "fmod")
_WITH_POLES = ("log", "log2", "log10", "log1p", "arctanh")
_WRAPPING = {"scalar add": _msc.add, "scalar subtract": _msc.sub, "scalar multiply": _msc.mul}

_settings: dict[str, Any] = {"divide": "warn", "over": "warn", "under": "ignore", "invalid": "warn", "call": None}


def geterr() -> dict[str, str]:
    return {kind: _settings[kind] for kind in _WORDS}


def seterr(
    all: str | None = None, divide: str | None = None, over: str | None = None, under: str | None = None,
    invalid: str | None = None,
) -> dict[str, str]:  # fmt: skip
    old = geterr()
    new = {kind: mode or all or old[kind] for kind, mode in zip(_WORDS, (divide, over, under, invalid))}
    for mode in new.values():
        if mode not in _MODES:
            raise ValueError(f"the mode must be one of {list(_MODES)}, but got {mode!r}")
    _settings.update(new)
    return old


class errstate(ContextDecorator):
    def __init__(self, *, call: Any = None, **modes: str | None) -> None:
        self._call, self._modes = call, modes

    def __enter__(self) -> None:
        self._saved = dict(_settings)
        seterr(**self._modes)
        _settings["call"] = self._call or _settings["call"]

    def __exit__(self, *_exception: Any) -> None:
        _settings.update(self._saved)

    def _recreate_cm(self) -> "errstate":
        return errstate(call=self._call, **self._modes)


def reports_underflow() -> bool:
    return bool(_settings["under"] != "ignore")


def warn(message: str) -> None:
    warnings.warn(message, RuntimeWarning, 1)


def _places(kind: str, name: str, result: Any, operands: list[Any]) -> Any:
    """Where the operation met this kind of error."""
    a, b = operands[0], operands[-1]
    if name == "matmul":  # Any element of an operand may have reached any of the result.
        a, b = _msc.sum(0 * a) + 1, _msc.sum(0 * b) + 1
    if result._code < FLOAT16:
        if kind == "over" and name in _WRAPPING:
            exact = _WRAPPING[name](_msc.cast(a, FLOAT64), _msc.cast(b, FLOAT64))
            return abs(exact - result) > 2.0 ** (8 * result.itemsize - 1)
        return b == 0 if kind == "divide" and name.removeprefix("scalar ") in _DIVIDING else None
    name = name.removeprefix("scalar ")
    if kind == "invalid":
        return isnan(result) & ~(isnan(a) | isnan(b))
    are_finite = isfinite(a) & isfinite(b)
    if kind == "under":
        is_tiny = abs(result) < _SMALLEST_NORMAL[part_code(result._code) - FLOAT16]
        return is_tiny & are_finite & (a != 0) & (b != 0) if name in _SHRINKING else None
    is_pole = name in _WITH_POLES or (b if name in _DIVIDING else a) == 0
    return isinf(result) & are_finite & (is_pole == (kind == "divide"))


def check(name: str, result: Any, where: Any, *operands: Any) -> None:
    """Called by `_msc` when the processor's flags suggest an error, which the values then confirm.

    `where` is None for an operator.
    """
    if where is None:
        name, where = name if result.ndim else "scalar " + name, True
    for code, (kind, words) in enumerate(_WORDS.items()):
        mode = _settings[kind]
        if mode == "ignore" or (mode != "raise" and _msc.staging()):
            continue
        places = _places(kind, name, result, [_msc.array(_msc.result_class(result), x) for x in operands])
        if places is None:
            continue
        has_occurred, message = reductions.any(places & where), f"{words} encountered in {name}"
        if mode == "raise":
            _msc.require(~has_occurred, "FloatingPointError", message)
        elif has_occurred:
            if mode == "call":
                _settings["call"](words, 1 << code)
            elif mode == "print":
                print("Warning:", message)
            else:
                warn(message)


def warn_of_imaginary_parts() -> None:
    warnings.warn("Casting complex values to real discards the imaginary part", ComplexWarning, stacklevel=1)
