"""Whether arrays are equal, exactly or nearly."""

from typing import Any

from _array import elementwise
from numpy import _reductions
from numpy._creation import asarray
from numpy._elementwise import equal


def isclose(a: Any, b: Any, rtol: Any = 1e-5, atol: Any = 1e-8, equal_nan: bool = False) -> Any:
    return elementwise.isclose(asarray(a), asarray(b), rtol, atol, equal_nan)


def allclose(a: Any, b: Any, rtol: Any = 1e-5, atol: Any = 1e-8, equal_nan: bool = False) -> bool:
    return bool(_reductions.all(isclose(a, b, rtol, atol, equal_nan)))


def array_equal(a1: Any, a2: Any, equal_nan: bool = False) -> bool:
    if a1 is None or a2 is None:
        return a1 is a2
    x, y = asarray(a1), asarray(a2)
    return x.shape == y.shape and bool(_reductions.all((x == y) | (x != x) & (y != y) if equal_nan else x == y))


def array_equiv(a1: Any, a2: Any) -> bool:
    try:
        return bool(_reductions.all(equal(a1, a2)))
    except ValueError:
        return False
