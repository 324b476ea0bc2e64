"""Solvers of sparse systems. A solution is differentiated implicitly, by the matrix's values and the right side."""

import warnings
from typing import Any

import _msc
import numpy as np
from _array.dtypes import COMPLEX64
from _array.manipulation import copy
from _unused import hints
from scipy.sparse._base import Sparse, terms_of
from scipy.sparse._iterative import LinearOperator, aslinearoperator, cg, gmres
from scipy.sparse._terms import Entries

__all__ = [
    "LinearOperator", "MatrixRankWarning", "SuperLU", "aslinearoperator", "cg", "factorized", "gmres", "inv",
    "matrix_power", "norm", "splu", "spsolve", "spsolve_triangular",
]  # fmt: skip


class MatrixRankWarning(UserWarning):
    pass


def _square(A: Any) -> Entries:
    entries = terms_of(A).entries()
    if entries.shape[0] != entries.shape[1]:
        raise ValueError(f"matrix must be square (has shape {entries.shape})")
    return entries


def _solved(a: Entries, b: Any, transposed: bool = False) -> Any:
    order = a.shape[0]
    if b.ndim not in (1, 2) or len(b) != order:
        raise ValueError(f"matrix - rhs dimension mismatch ({a.shape} - {b.shape})")
    code = _msc.float_type(a.values, b)
    if a.values._code >= COMPLEX64:
        # Each element becomes a real block of order 2, which keeps a band a band.
        a = a.transposed() if transposed else a
        real = a.mapped(np.real).kron(Entries.of_dense(np.eye(2, dtype=bool)))
        real = real.plus(a.mapped(np.imag).kron(Entries.of_dense(np.array([[0, -1], [1, 0]], np.int8)))).entries()
        x = _solved(real, np.stack((b.real, b.imag), 1).reshape(2 * order, *b.shape[1:]))
        return _msc.complex(x[::2], x[1::2])
    if code >= COMPLEX64:
        return _msc.complex(_solved(a, b.real, transposed), _solved(a, b.imag, transposed))
    columns = _msc.cast(b[:, None] if b.ndim == 1 else b, code)
    x = _msc.apply("sparse_solve", [_msc.cast(a.values, code), a.rows, a.columns, columns], int(transposed))
    return x.reshape(b.shape)


def _is_singular(a: Entries, x: Any, b: Any) -> bool:
    """Only host code asks. Compiled code gives the NaNs."""
    return not _msc.is_tracing() and x.size > 0 and np.isnan(x).all() and np.isfinite(b.sum() + a.values.sum())


def spsolve(A: Any, b: Any, permc_spec: str | None = None, use_umfpack: bool = True) -> Any:
    hints(permc_spec, use_umfpack)
    a, dense = _square(A), b.toarray() if isinstance(b, Sparse) else np.asarray(b)
    x = _solved(a, dense)
    if _is_singular(a, x, dense):
        warnings.warn("Matrix is exactly singular", MatrixRankWarning, stacklevel=2)
    if x.ndim == 2 and _msc.is_known(x.shape[1]) and x.shape[1] == 1:
        return x[:, 0]
    return b._like(Entries.of_dense(x), "csc") if isinstance(b, Sparse) else x


def spsolve_triangular(
    A: Any,
    b: Any,
    lower: bool = True,
    overwrite_A: bool = False,
    overwrite_b: bool = False,
    unit_diagonal: bool = False,
) -> Any:
    hints(overwrite_A, overwrite_b)
    a, b = _square(A), np.asarray(b)
    depth = a.rows - a.columns if lower else a.columns - a.rows
    a = a.where(depth >= int(unit_diagonal))
    if unit_diagonal:
        steps = np.arange(a.shape[0])
        a = a.plus(Entries(np.ones(len(steps), a.values.dtype), steps, steps, a.shape)).entries()
    x = _solved(a, b)
    if _is_singular(a, x, b):
        raise np.linalg.LinAlgError("A is singular: zero entry on diagonal.")
    return x


class SuperLU:
    """The solver keeps the factors of the matrices that it has met last, so this holds only the matrix."""

    def __init__(self, A: Any) -> None:
        self._entries = _square(A).mapped(copy)
        self.shape = self._entries.shape
        if not _msc.is_tracing():
            ones = np.ones(self.shape[0])
            if _is_singular(self._entries, self.solve(ones), ones):
                raise RuntimeError("Factor is exactly singular")

    def solve(self, rhs: Any, trans: str = "N") -> Any:
        if trans not in ("N", "T", "H"):
            raise ValueError("trans must be N, T, or H")
        a = self._entries.mapped(np.conjugate) if trans == "H" else self._entries
        return _solved(a, np.asarray(rhs), trans != "N")


def splu(
    A: Any,
    permc_spec: str | None = None,
    diag_pivot_thresh: float | None = None,
    relax: int | None = None,
    panel_size: int | None = None,
    options: Any = None,
) -> SuperLU:
    hints(permc_spec, diag_pivot_thresh, relax, panel_size, options)
    return SuperLU(A)


def factorized(A: Any) -> Any:
    return SuperLU(A).solve


def inv(A: Any) -> Any:
    return A._like(Entries.of_dense(SuperLU(A).solve(np.eye(A.shape[0], dtype=A.dtype))), "csc")


def matrix_power(A: Any, power: int) -> Any:
    return A._matrix_power(power)


def norm(x: Any, ord: Any = None, axis: int | None = None) -> Any:
    if not isinstance(x, Sparse):
        raise TypeError("input is not sparse. use numpy.linalg.norm")
    if axis is None and ord in (None, "fro"):
        return np.linalg.norm(x._entries().canonical().values)
    if axis is None and ord in (1, -1, np.inf, -np.inf):
        sums = np.asarray(abs(x).sum(0 if abs(ord) == 1 else 1))
        return sums.max() if ord > 0 else sums.min()
    if axis is None or ord not in (None, 1, 2):
        raise NotImplementedError(f"msc does not implement the sparse norm of order {ord!r}")
    return np.asarray(abs(x).power(ord or 2).sum(axis)).reshape(-1) ** (1 / (ord or 2))
