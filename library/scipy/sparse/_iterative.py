"""Iterative solvers, and the operators that they take. A solution has the derivatives of the exact one."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import _msc
import numpy as np
from _array import krylov
from _array.dtypes import COMPLEX64
from _array.implicit import Map, as_solution, linear_map
from _unused import hints, refuse
from scipy.sparse._base import checked_shape


class LinearOperator:
    """A matrix that is known by its products. A subclass defines them as `_matvec` and `_rmatvec`."""

    ndim = 2
    __array_priority__ = 10.1

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        (self._define if type(self) is LinearOperator else self._describe)(*args, **kwargs)

    def _describe(self, dtype: Any, shape: Any) -> None:
        self.dtype, self.shape = np.dtype(float if dtype is None else dtype), checked_shape(shape)

    def _define(
        self, shape: Any, matvec: Map, rmatvec: Any = None, matmat: Any = None, dtype: Any = None, rmatmat: Any = None
    ) -> None:
        hints(matmat, rmatmat)
        self._describe(dtype, shape)
        self._matvec, self._rmatvec = matvec, rmatvec

    def matvec(self, x: Any) -> Any:
        x = np.asarray(x)
        if x.ndim not in (1, 2) or len(x) != self.shape[1] or x.size != len(x):
            raise ValueError(f"dimension mismatch of an operator {self.shape} and a vector {x.shape}")
        return np.asarray(self._matvec(x)).reshape(self.shape[0], *x.shape[1:])

    def matmat(self, X: Any) -> Any:
        return np.stack([self.matvec(column) for column in np.asarray(X).T], 1)

    def rmatvec(self, x: Any) -> Any:
        return self.H.matvec(x)

    def dot(self, x: Any) -> Any:
        return self.matvec(x) if np.ndim(x) == 1 else self.matmat(x)

    __call__ = __matmul__ = __mul__ = dot

    @property
    def H(self) -> LinearOperator:
        if getattr(self, "_rmatvec", None) is None:
            raise NotImplementedError("rmatvec is not defined")
        return LinearOperator(self.shape[::-1], self._rmatvec, self._matvec, dtype=self.dtype)

    @property
    def T(self) -> LinearOperator:
        def conjugated(product: Map) -> Map:
            return lambda x: np.conjugate(product(np.conjugate(x)))

        return LinearOperator(self.shape[::-1], conjugated(self.H.matvec), conjugated(self.matvec), dtype=self.dtype)


def aslinearoperator(A: Any) -> LinearOperator:
    if isinstance(A, LinearOperator):
        return A
    if getattr(A, "ndim", 0) != 2:
        raise TypeError("type not understood")
    return LinearOperator(A.shape, lambda x: A @ x, lambda x: A.conj().T @ x, dtype=A.dtype)


def _transposed(product: Map, like: Any) -> Map:
    return lambda seed: _msc.vjp(lambda x: ((product(x),), None), (like,), ())[2]((seed,))[0][0]


def _without_derivative(product: Map) -> Map:
    return lambda x: _msc.stop_gradient(product(x))


Method = Callable[[Map, Any, Any, Map, bool], tuple[Any, Any]]


def _solved(method: Method, is_symmetric: bool, A: Any, b: Any, x0: Any, rtol: Any, atol: Any, M: Any) -> Any:
    """`method(multiply, b, tolerance, precondition, is_for_user)` gives a solution, and whether it is one."""
    operator, b = aslinearoperator(A), np.asarray(b)
    if operator.shape[0] != operator.shape[1] or len(b) != operator.shape[0] or b.size != len(b):
        raise ValueError(f"shapes of A {operator.shape} and b {b.shape} are incompatible")
    b = _msc.cast(b.reshape(-1), _msc.float_type(b, np.zeros(1, operator.dtype)))
    if b._code >= COMPLEX64:
        raise NotImplementedError("msc's iterative solvers take real systems; spsolve takes complex ones")
    products = operator.matvec, np.asarray if M is None else aslinearoperator(M).matvec
    multiply, precondition = [_without_derivative(product) for product in products]
    target = _msc.stop_gradient(b)
    start = np.zeros_like(target) if x0 is None else _msc.stop_gradient(np.asarray(x0, b.dtype).reshape(b.shape))
    residual = target if x0 is None else target - multiply(start)
    left = np.linalg.norm(residual)
    tolerance = np.maximum(rtol * np.linalg.norm(target), atol) / _msc.select(left > 0, left, 1)
    step, has_converged = method(multiply, residual, tolerance, precondition, True)

    def solver(transposes: bool) -> Map:
        a, m = [_without_derivative(_transposed(each, target) if transposes else each) for each in products]
        # An absolute tolerance means nothing for a derivative, whose scale is another.
        return lambda v: method(a, v, np.maximum(rtol, 1e-12), m, False)[0]

    solve = linear_map(solver(False), solver(not is_symmetric))
    return as_solution(start + step, lambda x: operator.matvec(x) - b, solve), has_converged


def cg(
    A: Any, b: Any, x0: Any = None, *, rtol: Any = 1e-5, atol: Any = 0.0, maxiter: int | None = None, M: Any = None,
    callback: Any = None,
) -> tuple[Any, int]:  # fmt: skip
    most = 10 * len(b) if maxiter is None else maxiter

    def observe(step: Any) -> None:
        callback(step if x0 is None else np.ravel(x0) + step)

    def method(multiply: Map, v: Any, tolerance: Any, precondition: Map, is_for_user: bool) -> tuple[Any, Any]:
        return krylov.cg(multiply, v, tolerance, most, precondition, observe if is_for_user and callback else None)

    x, has_converged = _solved(method, True, A, b, x0, rtol, atol, M)
    return x, 0 if has_converged else most


def gmres(
    A: Any, b: Any, x0: Any = None, *, rtol: Any = 1e-5, atol: Any = 0.0, restart: int | None = None,
    maxiter: int | None = None, M: Any = None, callback: Any = None, callback_type: str | None = None,
) -> tuple[Any, int]:  # fmt: skip
    refuse("gmres", callback=callback)
    hints(callback_type)
    most = 10 * len(b) if maxiter is None else maxiter

    def method(multiply: Map, v: Any, tolerance: Any, precondition: Map, _: bool) -> tuple[Any, Any]:
        return krylov.gmres(multiply, v, tolerance, most, precondition, restart or 20)

    x, has_converged = _solved(method, False, A, b, x0, rtol, atol, M)
    return x, 0 if has_converged else most
