"""Functions that give a complex result where the real one does not exist."""

from typing import Any

import numpy as np


def _complex_if(x: Any, is_outside: Any) -> Any:
    return x.astype(np.promote_types(x.dtype, np.complex64)) if np.any(is_outside) else x


def _nonnegative(x: Any) -> Any:
    x = np.asarray(x)
    return _complex_if(x, x.real < 0)


def _within_one(x: Any) -> Any:
    x = np.asarray(x)
    return _complex_if(x, abs(x) > 1)


def sqrt(x: Any) -> Any:
    return np.sqrt(_nonnegative(x))


def log(x: Any) -> Any:
    return np.log(_nonnegative(x))


def log2(x: Any) -> Any:
    return np.log2(_nonnegative(x))


def log10(x: Any) -> Any:
    return np.log10(_nonnegative(x))


def logn(n: Any, x: Any) -> Any:
    return log(x) / log(n)


def power(x: Any, p: Any) -> Any:
    p = np.asarray(p)
    return np.power(_nonnegative(x), p * 1.0 if p.dtype.kind == "i" and np.any(p < 0) else p)


def arccos(x: Any) -> Any:
    return np.arccos(_within_one(x))


def arcsin(x: Any) -> Any:
    return np.arcsin(_within_one(x))


def arctanh(x: Any) -> Any:
    return np.arctanh(_within_one(x))
