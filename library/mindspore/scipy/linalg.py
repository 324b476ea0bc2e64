"""Linear algebra under SciPy's names. Integers become floats.

Nothing is overwritten, and as in MindSpore, `check_finite` checks nothing.
"""

from typing import Any

import _msc
from _array import linalg
from _array.products import vecdot
from _unused import hints
from mindspore._arguments import one_of
from mindspore.common.dtype import float32, float64, int32, int64
from mindspore.common.tensor import Tensor
from mindspore.ops.function import decomposition
from mindspore.ops.function.elementwise import eps
from mindspore.ops.function.products import block_diag  # noqa: F401


def _floats(x: Tensor) -> Tensor:
    return x.astype(float32) if x.dtype is int32 else x.astype(float64) if x.dtype is int64 else x


def _on_columns(solve: Any, a: Tensor, b: Tensor) -> Tensor:
    b = _floats(b)
    return solve(b[..., None])[..., 0] if b.ndim == a.ndim - 1 else solve(b)


def inv(a: Tensor, overwrite_a: bool = False, check_finite: bool = True) -> Tensor:
    hints(overwrite_a, check_finite)
    return decomposition.inverse(_floats(a))


def cholesky(a: Tensor, lower: bool = False, overwrite_a: bool = False, check_finite: bool = True) -> Tensor:
    hints(overwrite_a, check_finite)
    return decomposition.cholesky(_floats(a), not lower)


def cho_factor(
    a: Tensor, lower: bool = False, overwrite_a: bool = False, check_finite: bool = True
) -> tuple[Tensor, bool]:
    hints(overwrite_a, check_finite)
    return cholesky(a, lower), lower


def cho_solve(c_and_lower: Any, b: Tensor, overwrite_b: bool = False, check_finite: bool = True) -> Tensor:
    hints(overwrite_b, check_finite)
    factor, lower = c_and_lower
    return _on_columns(lambda columns: decomposition.cholesky_solve(columns, _floats(factor), not lower), factor, b)


def solve_triangular(
    a: Tensor, b: Tensor, trans: Any = 0, lower: bool = False, unit_diagonal: bool = False, overwrite_b: bool = False,
    debug: Any = None, check_finite: bool = True,
) -> Tensor:  # fmt: skip
    hints(overwrite_b, debug, check_finite)
    a = decomposition.matrices(_floats(a), "solve_triangular")
    if unit_diagonal:
        a = linalg.unit_diagonal(a)
    if one_of(trans, (0, 1, 2, "N", "T", "C"), "trans") not in (0, "N"):
        a, lower = a.mT if trans in (1, "T") else a.mH, not lower
    return _on_columns(lambda columns: linalg.solve(a, columns, linalg.LOWER if lower else linalg.UPPER), a, b)


def eigh(
    a: Tensor, b: Tensor | None = None, lower: bool = True, eigvals_only: bool = False, overwrite_a: bool = False,
    overwrite_b: bool = False, turbo: bool = True, eigvals: Any = None, type: int = 1, check_finite: bool = True,
) -> Any:  # fmt: skip
    hints(overwrite_a, overwrite_b, turbo, check_finite)
    if b is not None or eigvals is not None or type != 1:
        raise ValueError("'eigh' takes the defaults of 'b', 'eigvals' and 'type' only")
    a = decomposition.matrices(_floats(a), "eigh")
    values, vectors = linalg.eigh(a if lower else a.mH)
    return values if eigvals_only else (values, vectors)


def lu_factor(a: Tensor, overwrite_a: bool = False, check_finite: bool = True) -> tuple[Tensor, Tensor]:
    hints(overwrite_a, check_finite)
    return decomposition.lu_factor(decomposition.matrices(_floats(a), "lu_factor"))


def lu(a: Tensor, permute_l: bool = False, overwrite_a: bool = False, check_finite: bool = True) -> tuple[Tensor, ...]:
    hints(overwrite_a, check_finite)
    both, pivots = decomposition.lu_factor(decomposition.matrices(_floats(a), "lu", square=False))
    p, lower, upper = decomposition.lu_unpack(both, pivots + 1)
    return (p @ lower, upper) if permute_l else (p, lower, upper)


def lstsq(A: Tensor, B: Tensor, rcond: float | None = None, driver: str | None = None) -> tuple[Tensor, ...]:
    """The solution of least norm, its squared residuals if `A` is tall, the rank, and the singular values."""
    a = decomposition.matrices(_floats(A), "lstsq", square=False)
    cutoff = eps(_msc.real(a)).max().item() * max(a.shape[-2:]) if rcond is None else rcond
    columns = _floats(B[..., None] if B.ndim < a.ndim else B)
    solutions, rank, values = linalg.lstsq(a, columns, cutoff)
    errors = a @ solutions - columns
    solution, residuals = solutions[..., 0] if B.ndim < a.ndim else solutions, _msc.real(vecdot(errors, errors, -2))
    nothing = _msc.full(Tensor, 0, 0, values._code)
    has_values = one_of(driver, (None, "gels", "gelsy", "gelsd", "gelss"), "driver") in ("gelsd", "gelss")
    has_residuals = a.shape[-2] > a.shape[-1] and driver not in (None, "gelsy")
    return solution, residuals if has_residuals else nothing, rank, values if has_values else nothing
