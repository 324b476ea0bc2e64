"""Assertions about arrays."""

from collections.abc import Callable
from typing import Any

import _msc
import numpy as np
import pytest


def _differences(actual: Any, desired: Any, wrong: Any) -> list[str]:
    count = np.count_nonzero(wrong)
    lines = [f"Mismatched elements: {count} / {wrong.size} ({100 * count / wrong.size:.3g}%)"]
    if set(actual.dtype.kind + desired.dtype.kind) <= set("biufc") and actual.dtype.kind + desired.dtype.kind != "bb":
        errors = (
            np.maximum(actual, desired) - np.minimum(actual, desired)
            if actual.dtype.kind == "u"
            else abs(actual - desired)
        )
        relative = np.where(desired == 0, 0, errors / abs(desired))
        lines.append(f"Max absolute difference: {np.array2string(np.asarray(np.nanmax(errors)))}")
        lines.append(f"Max relative difference: {np.array2string(np.asarray(np.nanmax(relative)))}")
    return lines


def _compare(
    agree: Callable[[Any, Any], Any], x: Any, y: Any, header: str, err_msg: Any, verbose: bool, strict: bool = False
) -> None:
    actual, desired = np.asarray(x), np.asarray(y)
    if actual.shape != desired.shape and (strict or (actual.ndim > 0 and desired.ndim > 0)):
        details = [f"(shapes {actual.shape}, {desired.shape} mismatch)"]
    elif strict and actual.dtype != desired.dtype:
        details = [f"(dtypes {actual.dtype}, {desired.dtype} mismatch)"]
    else:
        wrong = ~agree(actual, desired)
        if not np.any(wrong):
            return
        details = _differences(actual, desired, wrong)
    shown = [f" {name}: {np.array_repr(value, precision=6)}" for name, value in (("x", actual), ("y", desired))]
    raise AssertionError("\n".join(["", header, str(err_msg), *details, *(shown if verbose else [])]))


def _same(x: Any, y: Any) -> Any:
    return (x == y) | (x != x) & (y != y)


def assert_allclose(
    actual: Any, desired: Any, rtol: float = 1e-7, atol: float = 0, equal_nan: bool = True, err_msg: Any = "",
    verbose: bool = True,
) -> None:  # fmt: skip
    header = f"Not equal to tolerance rtol={rtol:g}, atol={atol:g}"
    _compare(lambda x, y: np.isclose(x, y, rtol, atol, equal_nan), actual, desired, header, err_msg, verbose)


def assert_array_equal(x: Any, y: Any, err_msg: Any = "", verbose: bool = True, *, strict: bool = False) -> None:
    _compare(_same, x, y, "Arrays are not equal", err_msg, verbose, strict)


def assert_array_less(x: Any, y: Any, err_msg: Any = "", verbose: bool = True) -> None:
    _compare(lambda a, b: (a < b) | (a != a) & (b != b), x, y, "Arrays are not less-ordered", err_msg, verbose)


def assert_array_almost_equal(x: Any, y: Any, decimal: int = 6, err_msg: Any = "", verbose: bool = True) -> None:
    header = f"Arrays are not almost equal to {decimal} decimals"
    _compare(lambda a, b: _same(a, b) | (abs(a - b * 1.0) < 1.5 * 10.0**-decimal), x, y, header, err_msg, verbose)


def assert_almost_equal(actual: Any, desired: Any, decimal: int = 7, err_msg: Any = "", verbose: bool = True) -> None:
    assert_array_almost_equal(actual, desired, decimal, err_msg, verbose)


def assert_approx_equal(
    actual: Any, desired: Any, significant: int = 7, err_msg: Any = "", verbose: bool = True
) -> None:
    def agree(x: Any, y: Any) -> Any:
        scale = 10.0 ** np.floor(np.log10((abs(x) + abs(y)) / 2))
        return _same(x, y) | (abs(x - y) / scale < 10.0 ** (1 - significant))

    header = f"Items are not equal to {significant} significant digits:"
    _compare(agree, float(actual), float(desired), header, err_msg, verbose)


def assert_equal(actual: Any, desired: Any, err_msg: Any = "", verbose: bool = True) -> None:
    if isinstance(actual, dict) and isinstance(desired, dict):
        assert_equal(set(actual), set(desired), err_msg)
        for key in desired:
            assert_equal(actual[key], desired[key], f"key={key!r}\n{err_msg}", verbose)
    elif isinstance(actual, (list, tuple)) and isinstance(desired, (list, tuple)):
        assert_equal(len(actual), len(desired), err_msg)
        for i in range(len(desired)):
            assert_equal(actual[i], desired[i], f"item={i}\n{err_msg}", verbose)
    elif isinstance(actual, _msc.Array) or isinstance(desired, _msc.Array):
        assert_array_equal(actual, desired, err_msg, verbose)
    elif actual != desired and (actual == actual or desired == desired):
        raise AssertionError(f"\nItems are not equal: {err_msg}\n ACTUAL: {actual!r}\n DESIRED: {desired!r}")


def assert_(val: Any, msg: Any = "") -> None:
    if not val:
        raise AssertionError(msg() if callable(msg) else msg)


def assert_raises(exception_class: Any, *args: Any, **options: Any) -> Any:
    return pytest.raises(exception_class, *args, **options)


def assert_raises_regex(exception_class: Any, expected_regexp: str, *args: Any, **options: Any) -> Any:
    expectation = pytest.raises(exception_class, match=expected_regexp)
    if not args:
        return expectation
    with expectation:
        args[0](*args[1:], **options)
    return None
