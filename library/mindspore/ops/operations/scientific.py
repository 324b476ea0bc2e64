"""Primitives for complex numbers, linear algebra, special functions and transforms."""

from typing import Any

import _msc
from _array import creation, fourier, linalg, special
from _array.dtypes import FLOAT16, FLOAT32
from mindspore.common.dtype import float32
from mindspore.common.tensor import Tensor
from mindspore.ops import function as F
from mindspore.ops.primitive import REQUIRED, hint, passing, plain, primitive

Angle = plain("Angle", F.angle)
Complex = plain("Complex", _msc.complex)
ComplexAbs = plain("ComplexAbs", F.abs)
Conj = plain("Conj", F.conj)
ConjugateTranspose = plain("ConjugateTranspose", lambda x, perm: F.conj(F.transpose(x, perm)))
Imag = plain("Imag", F.imag)
Polar = plain("Polar", F.polar)
Real = plain("Real", F.real)

Cholesky = passing("Cholesky", F.cholesky, upper=False)
CholeskyInverse = passing("CholeskyInverse", F.cholesky_inverse, upper=False)
CholeskySolve = passing("CholeskySolve", F.cholesky_solve, upper=False)
Eig = plain("Eig", F.eig, compute_v=hint(False))  # Without it, MindSpore leaves the vectors undefined.
Geqrf = plain("Geqrf", F.geqrf)
LogMatrixDeterminant = plain("LogMatrixDeterminant", F.slogdet)
Lstsq = plain("Lstsq", F.lstsq)
LuSolve = plain("LuSolve", F.lu_solve)
LuUnpack = plain("LuUnpack", F.lu_unpack, unpack_data=hint(True), unpack_pivots=hint(True))
MatrixDeterminant = plain("MatrixDeterminant", F.det)
MatrixExp = plain("MatrixExp", F.matrix_exp)
MatrixInverse = primitive("MatrixInverse", lambda self, x: F.inverse(x.mH if self.adjoint else x), adjoint=False)
MatrixPower = passing("MatrixPower", F.matrix_power, n=REQUIRED)
MatrixSolve = passing("MatrixSolve", F.matrix_solve, adjoint=False)
Orgqr = plain("Orgqr", F.orgqr)
Ormqr = passing("Ormqr", F.ormqr, left=True, transpose=False)
Qr = primitive("Qr", lambda self, x: F.qr(x, "complete" if self.full_matrices else "reduced"), full_matrices=False)


def _svd(self: Any, x: Tensor) -> Any:
    result = F.svd(x, self.full_matrices, self.compute_uv)
    return result if self.compute_uv else (result, F.zeros(1, x.dtype), F.zeros(1, x.dtype))


def _solve_triangular(self: Any, a: Tensor, b: Tensor) -> Tensor:
    return linalg.solve(a.mH if self.adjoint else a, b, linalg.LOWER if self.lower != self.adjoint else linalg.UPPER)


def _solve_least_squares(self: Any, a: Tensor, b: Tensor, l2_regularizer: Tensor) -> Tensor:
    """As in MindSpore, only the fast method is regularized."""
    if FLOAT16 <= a._code < FLOAT32:
        return _solve_least_squares(self, a.float(), b.float(), l2_regularizer).astype(a.dtype)
    if not self.fast:
        return F.pinv(a) @ b
    unit, l2 = creation.identity(a, a.shape[-1]), l2_regularizer.astype(a.dtype)
    if l2 != 0:
        return linalg.solve(a.mH @ a + l2 * unit, a.mH @ b)
    # The same function of `l2`, in a form that has a value where the normal equations are singular.
    inverse = F.pinv(a)
    return linalg.solve(unit + l2 * inverse @ inverse.mH, inverse @ b)


Svd = primitive("Svd", _svd, full_matrices=False, compute_uv=True)
MatrixTriangularSolve = primitive("MatrixTriangularSolve", _solve_triangular, lower=True, adjoint=False)
MatrixSolveLs = primitive("MatrixSolveLs", _solve_least_squares, fast=True)

BesselI0 = plain("BesselI0", F.bessel_i0)
BesselI0e = plain("BesselI0e", F.bessel_i0e)
BesselI1 = plain("BesselI1", F.bessel_i1)
BesselI1e = plain("BesselI1e", F.bessel_i1e)
BesselJ0 = plain("BesselJ0", F.bessel_j0)
BesselJ1 = plain("BesselJ1", F.bessel_j1)
BesselK0 = plain("BesselK0", F.bessel_k0)
BesselK0e = plain("BesselK0e", F.bessel_k0e)
BesselK1 = plain("BesselK1", F.bessel_k1)
BesselK1e = plain("BesselK1e", F.bessel_k1e)
BesselY0 = plain("BesselY0", F.bessel_y0)
BesselY1 = plain("BesselY1", F.bessel_y1)
Betainc = plain("Betainc", special.betainc)
Igamma = plain("Igamma", F.igamma)
Igammac = plain("Igammac", F.igammac)
Mvlgamma = passing("Mvlgamma", F.mvlgamma, p=REQUIRED)
Zeta = plain("Zeta", F.zeta)


def _fft_with_size(self: Any, x: Tensor) -> Tensor:
    halved = fourier.to_real if self.inverse else fourier.from_real
    last = halved if self.real and self.onesided else fourier.full
    sign = fourier.INVERSE if self.inverse else fourier.FORWARD
    result = fourier.over_axes(last, x, self.signal_sizes or None, range(-self.signal_ndim, 0), sign, self.norm)
    return F.real(result) if self.real and self.inverse else result


FFTWithSize = primitive(
    "FFTWithSize", _fft_with_size, signal_ndim=REQUIRED, inverse=REQUIRED, real=REQUIRED, norm="backward",
    onesided=True, signal_sizes=(),
)  # fmt: skip


def _window(name: str, function: Any, **shape: float) -> Any:
    def call(self: Any, length: Tensor) -> Tensor:
        return function(length, self.periodic, *[getattr(self, key) for key in shape], dtype=self.dtype)

    return primitive(name, call, periodic=True, **shape, dtype=float32)


BartlettWindow = _window("BartlettWindow", F.bartlett_window)
BlackmanWindow = _window("BlackmanWindow", F.blackman_window)
HammingWindow = _window("HammingWindow", F.hamming_window, alpha=0.54, beta=0.46)
