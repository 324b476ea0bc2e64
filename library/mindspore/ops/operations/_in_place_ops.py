"""The in-place and view primitives that lie under `mint` and the Tensor's methods."""

from typing import Any

import _msc
from mindspore._typing import Function
from mindspore.ops import function as F
from mindspore.ops.primitive import plain


def _method(name: str, method: str) -> Any:
    return plain(name, lambda x, *args: getattr(x, method)(*args))


def _writing(name: str, function: Function) -> Any:
    return plain(name, lambda x, *args: x.copy_(function(x, *args)))


def _along(x: Any, dim: int, index: Any) -> Any:
    return x[(slice(None),) * (dim % x.ndim) + (index,)]


InplaceAddExt = InplaceAddsExt = plain("InplaceAddExt", lambda x, y, alpha=1: x.add_(y, alpha=alpha))
InplaceClampScalar = InplaceClampTensor = _method("InplaceClampScalar", "clamp_")
InplaceCopy = _method("InplaceCopy", "copy_")
InplaceDiv = InplaceDivs = _method("InplaceDiv", "div_")
InplaceDivMod = InplaceDivMods = plain("InplaceDivMod", lambda x, y, mode=None: x.div_(y, rounding_mode=mode))
InplaceElu = _writing("InplaceElu", F.elu)
InplaceErfinv = _method("InplaceErfinv", "erfinv_")
InplaceExp = _method("InplaceExp", "exp_")
InplaceFillDiagonal = _method("InplaceFillDiagonal", "fill_diagonal_")
InplaceFillScalar = InplaceFillTensor = _method("InplaceFillScalar", "fill_")
InplaceFloor = _method("InplaceFloor", "floor_")
InplaceFloorDivide = InplaceFloorDivides = _method("InplaceFloorDivide", "floor_divide_")
InplaceHardtanh = _writing("InplaceHardtanh", F.hardtanh)
InplaceIndexAddExt = plain("InplaceIndexAddExt", lambda x, dim, at, y, alpha=1: x.index_add_(dim, at, y, alpha=alpha))
InplaceIndexCopy = _method("InplaceIndexCopy", "index_copy_")
InplaceIndexFillScalar = InplaceIndexFillTensor = _method("InplaceIndexFillScalar", "index_fill_")
InplaceIndexPut = _method("InplaceIndexPut", "index_put_")
InplaceLog = _method("InplaceLog", "log_")
InplaceMaskedFillScalar = InplaceMaskedFillTensor = _method("InplaceMaskedFillScalar", "masked_fill_")
InplaceMaskedScatter = _method("InplaceMaskedScatter", "masked_scatter_")
InplaceMul = InplaceMuls = _method("InplaceMul", "mul_")
InplacePut = _method("InplacePut", "put_")
InplaceReLU = _writing("InplaceReLU", F.relu)
InplaceRemainderTensorScalar = InplaceRemainderTensorTensor = _method("InplaceRemainderTensorTensor", "remainder_")
InplaceScatterAdd = _method("InplaceScatterAdd", "scatter_add_")
InplaceScatterSrc = InplaceScatterValue = _method("InplaceScatterSrc", "scatter_")
InplaceSigmoid = _method("InplaceSigmoid", "sigmoid_")
InplaceSign = _method("InplaceSign", "sign_")
InplaceSiLU = _writing("InplaceSiLU", F.silu)
InplaceStopGradient = _writing("InplaceStopGradient", F.stop_gradient)
InplaceSubExt = InplaceSubScalar = plain("InplaceSubExt", lambda x, y, alpha=1: x.sub_(y, alpha=alpha))
InplaceTanh = _method("InplaceTanh", "tanh_")
InplaceThreshold = _writing("InplaceThreshold", F.threshold)
InplaceZero = _method("InplaceZero", "zero_")

BroadcastToView = _method("BroadcastToView", "broadcast_to")
ChunkView = plain("ChunkView", F.chunk)
ExpandDimsView = _method("ExpandDimsView", "expand_dims")
NarrowView = _method("NarrowView", "narrow")
SelectExtView = plain("SelectExtView", _along)
SliceExtView = plain("SliceExtView", lambda x, dim, *bounds: _along(x, dim, slice(*bounds)))
SplitTensorView = SplitWithSizeView = _method("SplitTensorView", "split")
UnstackExtView = _method("UnstackExtView", "unbind")
View = plain("View", _msc.reshape)
ViewAs = plain("ViewAs", F.view_as)
