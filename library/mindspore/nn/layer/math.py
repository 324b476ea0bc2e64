"""Mathematical functions as Cells, which older programs use in place of `ops`."""

from typing import Any

from _array.precision import in_float32
from _array.special import log_beta
from mindspore.common.tensor import Tensor
from mindspore.nn.layer.stateless import layer
from mindspore.ops import function as F


def _norm(x: Tensor, axis: Any, keep_dims: bool) -> Tensor:
    return F.vector_norm(x, 2, None if axis == () else axis, keep_dims)


@in_float32
def _clip_by_norm(x: Tensor, clip_norm: Any, axis: Any) -> Tensor:
    return x * (clip_norm / F.maximum(F.vector_norm(x, 2, axis, True), clip_norm))


@in_float32
def _moments(x: Tensor, axis: Any, keep_dims: bool | None) -> tuple[Tensor, Tensor]:
    centered = x - F.mean(x, axis, True)
    return F.mean(x, axis, bool(keep_dims)), F.mean(centered * centered, axis, bool(keep_dims))


def _matmul(x1: Tensor, x2: Tensor, transpose_x1: bool, transpose_x2: bool) -> Tensor:
    return F.matmul(x1.mT if transpose_x1 and x1.ndim > 1 else x1, x2.mT if transpose_x2 and x2.ndim > 1 else x2)


ClipByNorm = layer("ClipByNorm", _clip_by_norm, axis=None)
DiGamma = layer("DiGamma", F.digamma)
LBeta = layer("LBeta", log_beta)
LGamma = layer("LGamma", F.lgamma)
MatMul = layer("MatMul", _matmul, transpose_x1=False, transpose_x2=False)
Moments = layer("Moments", _moments, axis=None, keep_dims=None)
Norm = layer("Norm", _norm, axis=(), keep_dims=False)
ReduceLogSumExp = layer("ReduceLogSumExp", F.logsumexp, axis=..., keep_dims=False)
