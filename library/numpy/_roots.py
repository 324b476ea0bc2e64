"""The roots of a polynomial, which are the eigenvalues of its companion matrix."""

from typing import Any

import _msc
from _array.creation import eye
from _array.linalg import with_derivative
from numpy import linalg
from numpy._creation import as_inexact, zeros
from numpy._ndarray import ndarray


def _eigenvalues(p: Any) -> Any:
    degree = len(p) - 1
    companion = eye(ndarray, degree, degree, -1, p._code)
    companion[:1] = -p[1:] / p[0]
    return linalg.eigvals(companion)


def _moving_with(found: Any, others: Any) -> Any:
    """Each root with the derivative of the nearest of the others."""
    nearest = others[_msc.argmin(abs(_msc.stop_gradient(found[:, None] - others)), 1)]
    return with_derivative(found, _msc.cast(nearest if found.dtype.kind == "c" else nearest.real, found._code))


def _with_zeros_at_ends(p: Any) -> Any:
    """Leading zeros lower the degree, and each trailing one is a root at 0, which comes last."""
    places = _msc.nonzero(p)
    if len(places) == 0:
        return zeros(0, p.dtype)
    first, end = int(places[0]), int(places[-1]) + 1
    found = _msc.concat([_eigenvalues(p[first:end]), zeros(len(p) - end, p.dtype)], 0)
    if not _msc.is_tracing() or end == len(p):
        return found
    # A trailing zero has a derivative too, which the whole matrix gives.
    return _moving_with(found, _eigenvalues(p[first:]))


def roots(p: Any) -> Any:
    p = as_inexact(p)
    if p.ndim > 1:
        raise ValueError("Input must be a rank-1 array.")
    p = p.reshape(p.size)
    return _eigenvalues(p) if len(p) and p[0] != 0 and p[-1] != 0 else _with_zeros_at_ends(p)
