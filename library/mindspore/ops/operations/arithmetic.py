"""Primitives for arithmetic, reductions and products."""

from typing import Any

import _msc
from _array.precision import in_float32
from mindspore._arguments import one_of
from mindspore._typing import Axes, Function
from mindspore.common.dtype import int32
from mindspore.common.tensor import Tensor
from mindspore.ops import function as F
from mindspore.ops.function.products import transposed_matmul
from mindspore.ops.primitive import REQUIRED, passing, plain, primitive

Abs = plain("Abs", F.abs)
ACos = plain("ACos", F.acos)
Acosh = plain("Acosh", F.acosh)
Add = TensorAdd = plain("Add", F.add)
Addcdiv = plain("Addcdiv", F.addcdiv)
Addcmul = plain("Addcmul", F.addcmul)
AddN = AccumulateNV2 = plain("AddN", F.addn)
Asin = plain("Asin", F.asin)
Asinh = plain("Asinh", F.asinh)
Atan = plain("Atan", F.atan)
Atan2 = plain("Atan2", F.atan2)
Atanh = plain("Atanh", F.atanh)
BitwiseAnd = plain("BitwiseAnd", F.bitwise_and)
BitwiseOr = plain("BitwiseOr", F.bitwise_or)
BitwiseXor = plain("BitwiseXor", F.bitwise_xor)
Ceil = plain("Ceil", F.ceil)
Cos = plain("Cos", F.cos)
Cosh = plain("Cosh", F.cosh)
Digamma = plain("Digamma", F.digamma)
Div = plain("Div", F.div)
DivNoNan = plain("DivNoNan", F.div_no_nan)
Eps = plain("Eps", F.eps)
Equal = plain("Equal", F.equal)
Erf = plain("Erf", F.erf)
Erfc = plain("Erfc", F.erfc)
Erfinv = plain("Erfinv", F.erfinv)
Exp = plain("Exp", F.exp)
Expm1 = plain("Expm1", F.expm1)
Floor = plain("Floor", F.floor)
FloorDiv = plain("FloorDiv", F.floor_div)
FloorMod = plain("FloorMod", F.floor_mod)
Fmax = plain("Fmax", F.fmax)
Fmin = plain("Fmin", F.fmin)
Gcd = plain("Gcd", F.gcd)
Ger = plain("Ger", F.ger)
Greater = plain("Greater", F.greater)
GreaterEqual = plain("GreaterEqual", F.ge)
Heaviside = plain("Heaviside", F.heaviside)
Hypot = plain("Hypot", F.hypot)
Inv = plain("Inv", F.inv)
Invert = plain("Invert", F.invert)
IsFinite = plain("IsFinite", F.isfinite)
IsInf = plain("IsInf", F.isinf)
IsNan = plain("IsNan", F.isnan)
Lcm = plain("Lcm", F.lcm)
LeftShift = plain("LeftShift", F.bitwise_left_shift)
Lerp = plain("Lerp", F.lerp)
Less = plain("Less", F.less)
LessEqual = plain("LessEqual", F.le)
Lgamma = plain("Lgamma", F.lgamma)
LinSpace = plain("LinSpace", F.linspace)
Log = plain("Log", F.log)
Log1p = plain("Log1p", F.log1p)
LogicalAnd = plain("LogicalAnd", F.logical_and)
LogicalNot = plain("LogicalNot", F.logical_not)
LogicalOr = plain("LogicalOr", F.logical_or)
LogicalXor = plain("LogicalXor", F.logical_xor)
Maximum = plain("Maximum", F.maximum)
Minimum = plain("Minimum", F.minimum)
Mod = TruncateMod = plain("Mod", F.fmod)
Mul = plain("Mul", F.mul)
Neg = plain("Neg", F.neg)
NotEqual = plain("NotEqual", F.ne)
Polygamma = plain("Polygamma", F.polygamma)
Pow = plain("Pow", F.pow)
RealDiv = plain("RealDiv", F.real_div)
Reciprocal = plain("Reciprocal", F.reciprocal)
RightShift = plain("RightShift", F.bitwise_right_shift)
Round = Rint = plain("Round", F.round)
Rsqrt = plain("Rsqrt", F.rsqrt)
Sign = plain("Sign", F.sign)
Sin = plain("Sin", F.sin)
Sinc = plain("Sinc", F.sinc)
Sinh = plain("Sinh", F.sinh)
Sqrt = plain("Sqrt", F.sqrt)
Square = plain("Square", F.square)
Sub = plain("Sub", F.sub)
Tan = plain("Tan", F.tan)
Trace = plain("Trace", F.trace)
Trunc = plain("Trunc", F.trunc)
TruncateDiv = plain("TruncateDiv", F.truncate_div)
Xdivy = plain("Xdivy", F.xdivy)
Xlogy = plain("Xlogy", F.xlogy)

ApproximateEqual = primitive("ApproximateEqual", lambda self, x, y: F.abs(x - y) < self.tolerance, tolerance=1e-5)
Cdist = passing("Cdist", F.cdist, p=2.0)
Cross = passing("Cross", F.cross, dim=None)
Einsum = primitive("Einsum", lambda self, operands: F.einsum(self.equation, *operands), equation=REQUIRED)
EqualCount = plain("EqualCount", lambda x, y: (x == y).sum().astype(x.dtype).reshape(1))
IsClose = passing("IsClose", F.isclose, rtol=1e-5, atol=1e-8, equal_nan=False)
Logit = passing("Logit", F.logit, eps=-1.0)
MulNoNan = plain("MulNoNan", lambda x, y: _msc.mul0(y, x))
NanToNum = passing("NanToNum", F.nan_to_num, nan=None, posinf=None, neginf=None)
SquaredDifference = plain("SquaredDifference", lambda x, y: F.square(x - y))
SquareSumAll = plain("SquareSumAll", in_float32(lambda x, y: (F.reduce_sum(x * x), F.reduce_sum(y * y))))


def _median(self: Any, x: Tensor) -> tuple[Tensor, Tensor]:
    median = F.nanmedian if self.ignore_nan else F.median
    return (median(x.reshape(-1))[0], Tensor(0)) if self.global_median else median(x, self.axis, self.keep_dims)


def _histogram(self: Any, x: Tensor, bounds: Tensor) -> Tensor:
    one_of(self.dtype, ("int32",), "dtype")
    x, (low, high) = x.double(), bounds.double()
    place = F.clamp(F.floor((x - low) * self.nbins / (high - low)), 0, self.nbins - 1).long()
    return _msc.add_at(F.zeros(self.nbins, int32), place, 1)


def _check_numerics(x: Tensor) -> Tensor:
    _msc.require(F.isfinite(x).all(), "RuntimeError", "CheckNumerics found a NaN or an infinity")
    return x.copy()


CheckNumerics = plain("CheckNumerics", _check_numerics)
CountNonZero = primitive("CountNonZero", lambda self, x: F.count_nonzero(x, self.dims).long(), dims=None)
FloatStatus = plain("FloatStatus", lambda x: (~F.isfinite(x)).any().float().reshape(1))
HistogramFixedWidth = primitive("HistogramFixedWidth", _histogram, nbins=REQUIRED, dtype="int32")
InTopK = passing("InTopK", F.intopk, k=REQUIRED)
Median = primitive("Median", _median, global_median=False, axis=0, keep_dims=False, ignore_nan=False)
Pdist = passing("Pdist", F.pdist, p=2.0)
PopulationCount = plain("PopulationCount", F.population_count)
Quantile = primitive(
    "Quantile", lambda self, x, q: (F.nanquantile if self.ignore_nan else F.quantile)(x, q, self.dim, self.keep_dims),
    dim=None, keep_dims=False, ignore_nan=False,
)  # fmt: skip
Renorm = primitive(
    "Renorm", lambda self, x: F.renorm(x, self.p, self.dim, self.maxnorm), p=REQUIRED, dim=REQUIRED, maxnorm=REQUIRED
)


def _multiply(self: Any, a: Tensor, b: Tensor) -> Tensor:
    return transposed_matmul(a, b, self.transpose_a, self.transpose_b)


MatMul = primitive("MatMul", _multiply, transpose_a=False, transpose_b=False)
BatchMatMul = primitive("BatchMatMul", _multiply, transpose_a=False, transpose_b=False)


def _reduction(name: str, reduce: Function, **more: Any) -> Any:
    def call(self: Any, x: Tensor, axis: Axes = ()) -> Tensor:
        axis = axis.tolist() if isinstance(axis, Tensor) else axis
        return x if getattr(self, "skip_mode", False) and axis in ((), []) else reduce(x, axis, self.keep_dims)

    return primitive(name, call, keep_dims=False, **more)


EuclideanNorm = _reduction("EuclideanNorm", lambda x, axis, keep_dims: F.vector_norm(x, 2, axis, keep_dims))
ReduceAll = _reduction("ReduceAll", F.all)
ReduceAny = _reduction("ReduceAny", F.any)
ReduceMax = _reduction("ReduceMax", F.amax)
ReduceMean = _reduction("ReduceMean", F.mean)
ReduceMin = _reduction("ReduceMin", F.amin)
ReduceProd = _reduction("ReduceProd", _msc.prod)
ReduceSum = _reduction("ReduceSum", _msc.sum, skip_mode=False)
ReduceStd = primitive(
    "ReduceStd",
    lambda self, x: F.std_mean(x, self.axis, self.unbiased, self.keep_dims),
    axis=(),
    unbiased=True,
    keep_dims=False,
)
LpNorm = primitive(
    "LpNorm",
    lambda self, x: F.clamp(F.vector_norm(x, self.p, self.axis, self.keep_dims), self.epsilon),
    axis=REQUIRED,
    p=2,
    keep_dims=False,
    epsilon=1e-12,
)
Argmax = primitive(
    "Argmax", lambda self, x: F.argmax(x, self.axis).astype(self.output_type), axis=-1, output_type=int32
)
Argmin = primitive(
    "Argmin", lambda self, x: F.argmin(x, self.axis).astype(self.output_type), axis=-1, output_type=int32
)
ArgMaxWithValue = primitive(
    "ArgMaxWithValue", lambda self, x: F.max(x, self.axis, self.keep_dims)[::-1], axis=0, keep_dims=False
)
ArgMinWithValue = primitive(
    "ArgMinWithValue", lambda self, x: F.min(x, self.axis, self.keep_dims)[::-1], axis=0, keep_dims=False
)


def _scan(name: str, scan: Function, identity: int) -> Any:
    def call(self: Any, x: Tensor, axis: int) -> Tensor:
        x = F.flip(x, axis) if self.reverse else x
        if self.exclusive:
            x = F.swapaxes(F.pad(F.swapaxes(x, axis, -1), (1, -1), value=identity), axis, -1)
        return F.flip(scan(x, axis), axis) if self.reverse else scan(x, axis)

    return primitive(name, call, exclusive=False, reverse=False)


CumProd = _scan("CumProd", F.cumprod, 1)
CumSum = _scan("CumSum", F.cumsum, 0)
Cummax = passing("Cummax", F.cummax, axis=REQUIRED)
Cummin = passing("Cummin", F.cummin, axis=REQUIRED)
