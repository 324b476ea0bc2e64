"""Whether arrays are equal, exactly or nearly."""

from typing import Any

import numpy as np
from _array import elementwise
from numpy._creation import asarray


def isclose(a: Any, b: Any, rtol: Any = 1e-5, atol: Any = 1e-8, equal_nan: bool = False) -> Any:
    return elementwise.isclose(asarray(a), asarray(b), rtol, atol, equal_nan)


def allclose(a: Any, b: Any, rtol: Any = 1e-5, atol: Any = 1e-8, equal_nan: bool = False) -> bool:
    return bool(np.all(isclose(a, b, rtol, atol, equal_nan)))


def array_equal(a1: Any, a2: Any, equal_nan: bool = False) -> bool:
    if a1 is None or a2 is None or isinstance(a1, str) or isinstance(a2, str):
        return type(a1) is type(a2) and a1 == a2
    x, y = asarray(a1), asarray(a2)
    return x.shape == y.shape and bool(np.all((x == y) | (x != x) & (y != y) if equal_nan else x == y))


def array_equiv(a1: Any, a2: Any) -> bool:
    try:
        return bool(np.all(np.equal(a1, a2)))
    except ValueError:
        return False
