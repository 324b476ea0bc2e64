"""Coefficients as vectors, and the maps between intervals."""

from typing import Any

import _msc
import numpy as np
from numpy._creation import as_inexact
from numpy.exceptions import RankWarning  # noqa: F401


def trimseq(seq: Any) -> Any:
    """Without trailing zeros, but for those that have a derivative to keep."""
    if len(seq) == 0 or _msc.may_have_derivative(np.asarray(seq)):
        return seq
    return seq[: _length(np.asarray(seq) != 0)]


def _length(counts: Any) -> int:
    return int(np.max(np.arange(len(counts)) * counts)) + 1


def as_series(alist: Any, trim: bool = True) -> list[Any]:
    series = [as_inexact(np.atleast_1d(c)) for c in alist]
    if any([c.ndim != 1 or c.size == 0 for c in series]):
        raise ValueError("coefficients must be a vector, and not empty")
    dtype = np.result_type(*series)
    return [np.array(trimseq(c) if trim else c, dtype) for c in series]


def trimcoef(c: Any, tol: float = 0) -> Any:
    if tol < 0:
        raise ValueError("tol must be non-negative")
    [c] = as_series([c], trim=False)
    counts = np.abs(c) > tol
    return c[: _length(counts)] * np.any(counts)


def getdomain(x: Any) -> Any:
    [x] = as_series([x], trim=False)
    if np.iscomplexobj(x):
        return getdomain(x.real) + 1j * getdomain(x.imag)
    return np.array([x.min(), x.max()])


def mapparms(old: Any, new: Any) -> tuple[Any, Any]:
    width = old[1] - old[0]
    return (old[1] * new[0] - old[0] * new[1]) / width, (new[1] - new[0]) / width


def mapdomain(x: Any, old: Any, new: Any) -> Any:
    offset, scale = mapparms(old, new)
    return offset + scale * np.asarray(x)
