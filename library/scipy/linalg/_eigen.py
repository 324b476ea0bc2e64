"""Eigenvalues and eigenvectors, ordinary and generalized."""

import math
from typing import Any

import _msc
from _array import linalg
from _array.creation import diag_embed, full, iota
from _array.elementwise import conj
from _array.indexing import diagonal_key, take_along_axis
from _array.manipulation import stack
from _array.matrix_functions import largest_norm
from _array.norms import vector_norm
from _unused import hints
from numpy._type_info import finfo, result_type
from numpy.linalg import LinAlgError
from scipy.linalg._arguments import matrices, numbers, one_of, real_if_exact, squares
from scipy.linalg._structured import adjoint_band
from scipy.linalg._triangular import lower_factor


def _pair(a: Any, b: Any, check_finite: bool) -> list[Any]:
    a, b = squares(a, check_finite), squares(b, check_finite)
    if a.shape[-1] != b.shape[-1]:
        raise ValueError(f"a and b must have one order, but their shapes are {a.shape} and {b.shape}")
    return linalg.alike(a, b)


def _pencil(a: Any, b: Any) -> tuple[Any, Any, Any]:
    """The values and the vectors of a v = w b v, and the matrix that was inverted to find them."""
    if _msc.prod(linalg.cond(_msc.stop_gradient(b), 1) < finfo(b.dtype).eps ** -0.25):
        return *linalg.eig(linalg.solve(b, a)), b
    # Those of (a - s b) \ b are 1 / (w - s), which is 0 for an infinite w. Any s serves that is no eigenvalue.
    shift = -0.6180339887498949 * (largest_norm(a) + finfo(a.dtype).tiny) / (largest_norm(b) + (b == 0).all())
    shifted = a - shift.astype(a.dtype) * b
    values, vectors = linalg.eig(linalg.solve(shifted, b))
    is_infinite = abs(values * shift) <= a.shape[-1] * finfo(a.dtype).eps
    values = _msc.select(is_infinite, math.inf, shift + 1 / _msc.select(is_infinite, 1, values))
    return values.astype(vectors.dtype), vectors, shifted


def _normalized(vectors: Any) -> Any:
    """As LAPACK has them: of length 1, and real in their largest element."""
    largest = take_along_axis(vectors, _msc.argmax(abs(vectors), -2, True), -2)
    return vectors * conj(_msc.sign(largest)) / vector_norm(vectors, -2, True)


def eig(
    a: Any, b: Any = None, left: bool = False, right: bool = True, overwrite_a: bool = False, overwrite_b: bool = False,
    check_finite: bool = True, homogeneous_eigvals: bool = False,
) -> Any:  # fmt: skip
    hints(overwrite_a, overwrite_b)
    if b is None:
        a = squares(a, check_finite)
        values, vectors = linalg.eig(a)
    else:
        a, b = _pair(a, b, check_finite)
        values, vectors, inverted = _pencil(a, b)
    if not _msc.prod(values == values):
        raise LinAlgError("the eigenvalues did not converge")
    sides = []
    if left:
        sides.append(_normalized(linalg.adjoint(linalg.inv(vectors if b is None else inverted @ vectors))))
    if right:
        sides.append(vectors)
    if homogeneous_eigvals:
        is_finite = abs(values) < math.inf
        values = stack([_msc.select(is_finite, values, 1), is_finite], -2)
    return (values, *[real_if_exact(side, a) for side in sides]) if sides else values


def eigvals(
    a: Any, b: Any = None, overwrite_a: bool = False, check_finite: bool = True, homogeneous_eigvals: bool = False
) -> Any:
    return eig(a, b, False, False, overwrite_a, False, check_finite, homogeneous_eigvals)


def _subset(values: Any, by_index: Any, by_value: Any) -> slice:
    if by_value is not None:
        low, high = by_value
        if by_index is not None or not low < high or values.ndim > 1:
            raise ValueError("a subset by value needs one matrix, low < high, and no subset by index")
        return slice(int((values <= low).sum()), int((values <= high).sum()))
    if by_index is None:
        return slice(None)
    first, last = [int(index) for index in by_index]
    if not 0 <= first <= last < values.shape[-1]:
        raise ValueError(f"the indices {first} to {last} are not among those of {values.shape[-1]} eigenvalues")
    return slice(first, last + 1)


def eigh(
    a: Any, b: Any = None, *, lower: bool = True, eigvals_only: bool = False, overwrite_a: bool = False,
    overwrite_b: bool = False, type: int = 1, check_finite: bool = True, subset_by_index: Any = None,
    subset_by_value: Any = None, driver: str | None = None,
) -> Any:  # fmt: skip
    """The problem is a v = w b v for type 1, a b v = w v for type 2, and b a v = w v for type 3."""
    hints(overwrite_a, overwrite_b, one_of(driver, (None, "ev", "evd", "evr", "evx", "gv", "gvd", "gvx"), "driver"))
    one_of(type, (1, 2, 3), "type")
    a, b = (squares(a, check_finite), None) if b is None else _pair(a, b, check_finite)
    a = linalg.as_hermitian(a if lower else linalg.adjoint(a))
    if b is not None:
        factor, a = lower_factor(b, lower), linalg.with_derivative(linalg.hermitian(a), a)
        if type == 1:
            a = linalg.solve(factor, linalg.adjoint(linalg.solve(factor, a, linalg.LOWER)), linalg.LOWER)
        else:
            a = linalg.adjoint(factor) @ a @ factor
    values, vectors = linalg.eigh(a)
    kept = _subset(values, subset_by_index, subset_by_value)
    values, vectors = values[..., kept], vectors[..., kept]
    if eigvals_only:
        return values
    if b is None:
        return values, vectors
    return values, factor @ vectors if type == 3 else linalg.solve(linalg.adjoint(factor), vectors, linalg.UPPER)


def eigvalsh(
    a: Any, b: Any = None, *, lower: bool = True, overwrite_a: bool = False, overwrite_b: bool = False, type: int = 1,
    check_finite: bool = True, subset_by_index: Any = None, subset_by_value: Any = None, driver: str | None = None,
) -> Any:  # fmt: skip
    return eigh(
        a, b, lower=lower, eigvals_only=True, overwrite_a=overwrite_a, overwrite_b=overwrite_b, type=type,
        check_finite=check_finite, subset_by_index=subset_by_index, subset_by_value=subset_by_value, driver=driver,
    )  # fmt: skip


def _selected(a: Any, eigvals_only: bool, select: Any, bounds: Any) -> Any:
    kinds = {0: "a", 1: "v", 2: "i", "a": "a", "v": "v", "i": "i", "all": "a", "value": "v", "index": "i"}
    kind = kinds[one_of(select.lower() if isinstance(select, str) else select, kinds, "select")]
    if kind != "a" and bounds is None:
        raise ValueError(f"select={select!r} needs a 'select_range'")
    return eigh(
        a, eigvals_only=eigvals_only, check_finite=False, subset_by_index=bounds if kind == "i" else None,
        subset_by_value=bounds if kind == "v" else None,
    )  # fmt: skip


def eigh_tridiagonal(
    d: Any, e: Any, eigvals_only: bool = False, select: Any = "a", select_range: Any = None, check_finite: bool = True,
    tol: float = 0.0, lapack_driver: str = "auto",
) -> Any:  # fmt: skip
    hints(tol, one_of(lapack_driver, ("auto", "stemr", "sterf", "stebz", "stev", "stevd"), "lapack_driver"))
    d, e = numbers(d, check_finite), numbers(e, check_finite)
    if "c" in (d.dtype.kind, e.dtype.kind):
        raise TypeError("Only real arrays currently supported")
    if min(d.ndim, e.ndim) == 0 or d.shape[-1] != e.shape[-1] + 1:
        raise ValueError(f"d must have one more element than e, but their shapes are {d.shape} and {e.shape}")
    a = diag_embed(d.astype(result_type(d, e)))
    a[diagonal_key(a, -1)] = a[diagonal_key(a, 1)] = e
    result = _selected(a, eigvals_only, select, select_range)
    # SciPy finds a selection by inverse iteration, which makes the largest element of each vector positive.
    return result if eigvals_only or select in (0, "a", "all") else (result[0], _normalized(result[1]))


def eigvalsh_tridiagonal(
    d: Any, e: Any, select: Any = "a", select_range: Any = None, check_finite: bool = True, tol: float = 0.0,
    lapack_driver: str = "auto",
) -> Any:  # fmt: skip
    return eigh_tridiagonal(d, e, True, select, select_range, check_finite, tol, lapack_driver)


def eig_banded(
    a_band: Any, lower: bool = False, eigvals_only: bool = False, overwrite_a_band: bool = False, select: Any = "a",
    select_range: Any = None, max_ev: int = 0, check_finite: bool = True,
) -> Any:  # fmt: skip
    hints(overwrite_a_band, max_ev)
    half = matrices(a_band, check_finite)
    count, order = half.shape[-2:]
    a, columns = full(half, (*half.shape[:-2], order + count, order), 0), iota(half, order)
    a[..., iota(half, count)[:, None] + columns, columns] = half if lower else adjoint_band(half, False)
    return _selected(linalg.hermitian(a[..., :order, :]), eigvals_only, select, select_range)


def eigvals_banded(
    a_band: Any, lower: bool = False, overwrite_a_band: bool = False, select: Any = "a", select_range: Any = None,
    check_finite: bool = True,
) -> Any:  # fmt: skip
    return eig_banded(a_band, lower, True, overwrite_a_band, select, select_range, check_finite=check_finite)
