"""The elementwise functions that are not ufuncs of one result."""

from typing import Any

from _array import elementwise
from _array.dtypes import COMPLEX64
from numpy import _reductions
from numpy._creation import as_inexact, asarray
from numpy._elementwise import equal, floor_divide, not_equal, positive, rad2deg, remainder
from numpy._ndarray import store_out, unboxed
from numpy._scalars import generic
from numpy._type_info import finfo
from numpy._ufunc import operands


def _stored(results: tuple[Any, Any], outs: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple([store_out(unboxed(result), out) for result, out in zip(results, (*outs, None, None))])


def divmod(x1: Any, x2: Any, *outs: Any, out: Any = None) -> tuple[Any, ...]:
    return _stored((floor_divide(x1, x2), remainder(x1, x2)), out or outs)


def modf(x: Any, *outs: Any, out: Any = None) -> tuple[Any, ...]:
    return _stored(elementwise.modf(asarray(x)), out or outs)


def frexp(x: Any, *outs: Any, out: Any = None) -> tuple[Any, ...]:
    return _stored(elementwise.frexp(asarray(x)), out or outs)


def round(a: Any, decimals: int = 0, out: Any = None) -> Any:
    return store_out(unboxed(elementwise.round(asarray(a), decimals)), out)


def clip(a: Any, a_min: Any, a_max: Any, out: Any = None, **options: Any) -> Any:
    if a_min is None and a_max is None:
        raise ValueError("One of max or min must be given")
    low, high = [None if bound is None else operands(a, bound)[1] for bound in (a_min, a_max)]
    result = elementwise.clip(asarray(a), low, high)
    return positive(result, out=out, **options) if options else store_out(result, out, "clip")


def isposinf(x: Any, out: Any = None) -> Any:
    return store_out(elementwise.isposinf(asarray(x)), out)


def isneginf(x: Any, out: Any = None) -> Any:
    return store_out(elementwise.isneginf(asarray(x)), out)


def nan_to_num(x: Any, copy: bool = True, nan: float = 0.0, posinf: Any = None, neginf: Any = None) -> Any:
    x = asarray(x)
    return unboxed(store_out(elementwise.nan_to_num(x, nan, posinf, neginf), None if copy else x))


def sinc(x: Any) -> Any:
    return unboxed(elementwise.sinc(as_inexact(x)))


def real(val: Any) -> Any:
    return (val if isinstance(val, (int, float, complex, generic)) else asarray(val)).real


def imag(val: Any) -> Any:
    return (val if isinstance(val, (int, float, complex, generic)) else asarray(val)).imag


def angle(z: Any, deg: bool = False) -> Any:
    radians = elementwise.angle(asarray(z))
    return rad2deg(radians) if deg else radians


def iscomplexobj(x: Any) -> bool:
    return bool(asarray(x)._code >= COMPLEX64)


def isrealobj(x: Any) -> bool:
    return not iscomplexobj(x)


def iscomplex(x: Any) -> Any:
    return not_equal(imag(x), 0)


def isreal(x: Any) -> Any:
    return equal(imag(x), 0)


def real_if_close(a: Any, tol: float = 100) -> Any:
    a = asarray(a)
    if iscomplexobj(a) and _reductions.all(abs(imag(a)) < (tol * finfo(a.dtype).eps if tol > 1 else tol)):
        return real(a)
    return a
