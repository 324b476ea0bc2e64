"""Functions of a matrix: those that give a number, and those that give a matrix."""

from typing import Any

import _msc
import numpy.linalg
from _array import linalg, matrix_functions
from _array.creation import full
from _array.manipulation import matrix_transpose
from _unused import hints, refuse
from numpy._comparison import isclose
from numpy._creation import asarray
from numpy.linalg import LinAlgError
from scipy.linalg._arguments import matrices, numbers, one_of, real_if_exact, squares


def det(a: Any, overwrite_a: bool = False, check_finite: bool = True) -> Any:
    hints(overwrite_a)
    a = squares(a, check_finite)
    return linalg.det(asarray(a, complex if a.dtype.kind == "c" else float))[()]


def norm(a: Any, ord: Any = None, axis: Any = None, keepdims: bool = False, check_finite: bool = True) -> Any:
    return numpy.linalg.norm(numbers(a, check_finite), ord, axis, keepdims)


def _mirrors(a: Any, mirror: Any, atol: float | None, rtol: float | None) -> Any:
    same = isclose(a, mirror, rtol=0.0 if rtol is None else rtol, atol=0.0 if atol is None else atol).all((-2, -1))
    return bool(same) if a.ndim == 2 else same


def issymmetric(a: Any, atol: float | None = None, rtol: float | None = None) -> Any:
    a = squares(a, False)
    return _mirrors(a, matrix_transpose(a), atol, rtol)


def ishermitian(a: Any, atol: float | None = None, rtol: float | None = None) -> Any:
    a = squares(a, False)
    return _mirrors(a, linalg.adjoint(a), atol, rtol)


def _squares(a: Any) -> Any:
    a = matrices(a, False)
    if a.shape[-2] != a.shape[-1]:
        raise LinAlgError("Last 2 dimensions of the array must be square")
    return a


def expm(A: Any) -> Any:
    return matrix_functions.expm(_squares(A))


def expm_frechet(
    A: Any, E: Any, method: str | None = None, compute_expm: bool = True, check_finite: bool = True
) -> Any:
    """The derivative is a corner of the exponential of [[A, E], [0, A]]."""
    hints(one_of(method, (None, "SPS", "blockEnlarge"), "method"))
    a, e = linalg.alike(squares(A, check_finite), squares(E, check_finite))
    if a.shape != e.shape:
        raise ValueError("expected A and E to be the same shape")
    blocks = _msc.concat([_msc.concat([a, e], -1), _msc.concat([full(a, a.shape, 0), a], -1)], -2)
    order = a.shape[-1]
    top = expm(blocks)[..., :order, :]
    return (top[..., :order], top[..., order:]) if compute_expm else top[..., order:]


def _even_and_odd(a: Any, is_circular: bool) -> tuple[Any, Any]:
    """The cosine and the sine, or the hyperbolic ones."""
    a, unit = _squares(a), 1j if is_circular else 1
    forward = expm(unit * a)
    if is_circular and a.dtype.kind != "c":
        return forward.real, forward.imag
    backward = expm(-unit * a)
    return (forward + backward) / 2, (forward - backward) / (2 * unit)


def cosm(A: Any) -> Any:
    return _even_and_odd(A, True)[0]


def sinm(A: Any) -> Any:
    return _even_and_odd(A, True)[1]


def tanm(A: Any) -> Any:
    return linalg.solve(*_even_and_odd(A, True))


def coshm(A: Any) -> Any:
    return _even_and_odd(A, False)[0]


def sinhm(A: Any) -> Any:
    return _even_and_odd(A, False)[1]


def tanhm(A: Any) -> Any:
    return linalg.solve(*_even_and_odd(A, False))


def sqrtm(A: Any, disp: bool = True, blocksize: int | None = None) -> Any:
    """Without `disp`, also the squared residual over the norm of the matrix."""
    hints(blocksize)
    a = _squares(A)
    root = real_if_exact(matrix_functions.sqrtm(a), a)
    return root if disp else (root, linalg.matrix_norm(root @ root - a) ** 2 / linalg.matrix_norm(a))


def logm(A: Any, disp: bool = True) -> Any:
    refuse("logm", disp=not disp)
    a = squares(A, True)
    if not _msc.prod(linalg.slogdet(_msc.stop_gradient(a))[0] != 0):
        raise LinAlgError("a singular matrix has no logarithm")
    return 2 * matrix_functions.logm(sqrtm(a))


def fractional_matrix_power(A: Any, t: float) -> Any:
    a = squares(A, True)
    if _msc.is_constant(t) and t == int(t):
        return numpy.linalg.matrix_power(a, int(t))
    return sqrtm(a) if _msc.is_constant(t) and t == 0.5 else expm(t * logm(a))
