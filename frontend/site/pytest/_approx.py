"""Equality within a tolerance, for numbers and for sequences, mappings and arrays of them."""

import math
from typing import Any


class approx:
    # An array leaves comparison to an operand that says this.
    __array_ufunc__ = None
    __array_priority__ = 100

    def __init__(self, expected: Any, rel: float | None = None, abs: float | None = None, nan_ok: bool = False) -> None:
        for name, tolerance in (("relative", rel), ("absolute", abs)):
            if tolerance is not None and not tolerance >= 0:
                raise ValueError(f"{name} tolerance can't be negative or NaN: {tolerance}")
        if isinstance(expected, (set, frozenset)):
            raise TypeError(f"pytest.approx() only supports ordered sequences, but got: {expected!r}")
        self.expected = expected
        self.rel = rel
        self.abs = abs
        self.nan_ok = nan_ok

    def __eq__(self, actual: object) -> bool:
        expected = _plain(self.expected)
        if _is_array(actual) and not isinstance(expected, (list, tuple, dict)):
            return all(self._matches(element, expected) for element in _flatten(_plain(actual)))
        if _is_array(self.expected) and isinstance(actual, (int, float)):
            return all(self._matches(actual, element) for element in _flatten(expected))
        return self._matches(actual, expected)

    def __bool__(self) -> bool:
        raise AssertionError("approx() is not supported in a boolean context.\nDid you mean: `assert a == approx(b)`?")

    def __repr__(self) -> str:
        expected = _plain(self.expected)
        return f"approx({self._text(expected)})" if isinstance(expected, (list, tuple, dict)) else self._text(expected)

    def _text(self, expected: Any) -> str:
        if isinstance(expected, dict):
            return "{" + ", ".join(f"{key!r}: {self._text(value)}" for key, value in expected.items()) + "}"
        if isinstance(expected, (list, tuple)):
            return "[" + ", ".join(self._text(element) for element in expected) + "]"
        if isinstance(expected, (int, float)) and math.isfinite(expected):
            return f"{expected} ± {self._tolerance(expected):.1e}"
        return str(expected)

    def _tolerance(self, expected: complex) -> float:
        if self.rel is None and self.abs is not None:
            return self.abs
        return max((1e-6 if self.rel is None else self.rel) * abs(expected), 1e-12 if self.abs is None else self.abs)

    def _matches(self, actual: Any, expected: Any) -> bool:
        actual, expected = _plain(actual), _plain(expected)
        if isinstance(expected, dict):
            same_keys = isinstance(actual, dict) and actual.keys() == expected.keys()
            return same_keys and all(self._matches(actual[key], expected[key]) for key in expected)
        if isinstance(expected, (list, tuple)):
            same_length = isinstance(actual, (list, tuple, range)) and len(actual) == len(expected)
            return same_length and all(map(self._matches, actual, expected))
        if actual == expected:
            return True
        if not isinstance(actual, (int, float, complex)) or not isinstance(expected, (int, float, complex)):
            return False
        if math.isnan(abs(expected)):
            return self.nan_ok and math.isnan(abs(actual))
        return not math.isinf(abs(expected)) and abs(actual - expected) <= self._tolerance(expected)


def _is_array(value: object) -> bool:
    return hasattr(value, "tolist")


def _plain(value: Any) -> Any:
    return value.tolist() if _is_array(value) else value


def _flatten(value: Any) -> list[Any]:
    return [leaf for element in value for leaf in _flatten(element)] if isinstance(value, list) else [value]
