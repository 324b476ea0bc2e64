"""How a formula becomes one of SciPy's ufuncs: it computes in double precision, and rounds float32 once."""

from collections.abc import Callable
from typing import Any

import _msc
from _array.dtypes import COMPLEX64, COMPLEX128, FLOAT32, FLOAT64
from _array.precision import rounded
from _msc import imag, real
from numpy._creation import asarray
from numpy._ndarray import store_out, unboxed
from numpy._ufunc import ufunc

Formula = Callable[..., Any]


def compute(name: str, formula: Formula, of_complex: Formula | None, operands: tuple[Any, ...]) -> Any:
    """The formula's result, or its tuple of them. Only the last operand may be complex, if `of_complex` takes it."""
    arrays = [asarray(x) for x in operands]
    code = _msc.result_type(*arrays)
    if code >= COMPLEX64:
        if of_complex is None or any([x._code >= COMPLEX64 for x in arrays[:-1]]):
            raise TypeError(f"msc does not implement scipy.special.{name} for complex numbers")
        formula = of_complex
    wide = [rounded(x, FLOAT64) for x in arrays[:-1]]
    result = formula(*wide, rounded(arrays[-1], COMPLEX128 if code >= COMPLEX64 else FLOAT64))
    is_single = code in (FLOAT32, COMPLEX64)

    def narrowed(y: Any) -> Any:
        return unboxed(_msc.cast(y, COMPLEX64 if y._code >= COMPLEX64 else FLOAT32) if is_single else y)

    return tuple([narrowed(y) for y in result]) if isinstance(result, tuple) else narrowed(result)


def composed(name: str, nin: int, formula: Formula, of_complex: Formula | None = None) -> ufunc:
    def unary(x: Any) -> Any:
        return unboxed(formula(x)) if x._code == FLOAT64 else compute(name, formula, of_complex, (x,))

    def general(*operands: Any) -> Any:
        return compute(name, formula, of_complex, operands)

    return ufunc(name, nin, unary if nin == 1 else general, is_silent=True)


def primitive(name: str, nin: int, of_complex: Formula | None = None) -> ufunc:
    """The function of `_msc.special` that has this name."""
    return composed(name, nin, lambda *operands: _msc.special(name, *operands), of_complex)


def elementwise(formula: Formula) -> ufunc:
    """A decorator."""
    return composed(formula.__name__, formula.__code__.co_argcount, formula)


def with_several_results(formula: Formula) -> Formula:
    """A decorator."""

    def call(*operands: Any, out: Any = None) -> Any:
        results = compute(formula.__name__, formula, None, operands)
        return results if out is None else tuple([store_out(y, each) for y, each in zip(results, out, strict=True)])

    call.__name__ = formula.__name__
    return call


def by_parts(name: str, z: Any, *others: Any, orders: tuple[int, ...] = ()) -> Any:
    """A complex function, which `_msc.special` has as two real ones."""
    parts = [_msc.special(f"{name}_{part}", real(z), imag(z), *others, orders=orders) for part in ("real", "imag")]
    return _msc.complex(*parts)
