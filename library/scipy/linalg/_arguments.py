"""The checks and conversions that these functions share."""

from collections.abc import Callable
from typing import Any

import _msc
from _array import linalg
from _array.manipulation import with_rank
from _array.precision import widened
from numpy._creation import as_inexact


class LinAlgWarning(RuntimeWarning):
    pass


def numbers(a: Any, check_finite: bool) -> Any:
    """An array of a dtype that LAPACK has."""
    a = widened(as_inexact(a))
    if check_finite:
        _msc.require(linalg.is_finite(a), "ValueError", "array must not contain infs or NaNs")
    return a


def matrices(a: Any, check_finite: bool) -> Any:
    return with_rank(numbers(a, check_finite), 2)


def squares(a: Any, check_finite: bool) -> Any:
    a = matrices(a, check_finite)
    if a.shape[-2] != a.shape[-1]:
        raise ValueError(f"expected a square matrix, but got the shape {a.shape}")
    return a


def one_of(value: Any, choices: Any, name: str) -> Any:
    if value not in choices:
        raise ValueError(f"'{name}' must be one of {list(choices)}, but got {value!r}")
    return value


def on_columns(solve: Callable[[Any], Any], rows: int, b: Any, check_finite: bool) -> Any:
    """`solve` takes matrices of this many rows, and `b` may be a vector."""
    b = with_rank(numbers(b, check_finite), 1)
    columns = b[:, None] if b.ndim == 1 else b
    if columns.shape[-2] != rows:
        raise ValueError(f"a matrix of {rows} rows does not fit a right-hand side of shape {b.shape}")
    result = solve(columns)
    return result[..., 0] if b.ndim == 1 else result


def has_failed(result: Any, *operands: Any) -> bool:
    """Whether a routine made NaNs of finite operands. They then reach the last element of a matrix."""
    corner = result[..., -1:, -1:]
    return not _msc.prod(corner == corner) and all([linalg.is_finite(x) for x in operands])


def real_if_exact(z: Any, *sources: Any) -> Any:
    """The real part, if the sources are real and there is no other."""
    is_real = all([x.dtype.kind != "c" for x in sources]) and _msc.prod(z.imag == 0)
    return z.real.copy() if is_real else z
