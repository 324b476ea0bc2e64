"""The primitives of `ops`, and the in-place and view primitives that lie under `mint` and the Tensor's methods."""

from typing import Any

import _msc

from mindspore.ops import function as F
from mindspore.ops.operations import *
from mindspore.ops.primitive import plain


def _method(name: str, method: str) -> Any:
    return plain(name, lambda x, *args: getattr(x, method)(*args))


def _along(x: Any, dim: int, index: Any) -> Any:
    return x[(slice(None),) * (dim % x.ndim) + (index,)]


InplaceAddExt = InplaceAddsExt = plain("InplaceAddExt", lambda x, y, alpha=1: x.add_(y, alpha=alpha))
InplaceClampScalar = InplaceClampTensor = _method("InplaceClampScalar", "clamp_")
InplaceCopy = _method("InplaceCopy", "copy_")
InplaceDiv = InplaceDivs = _method("InplaceDiv", "div_")
InplaceDivMod = InplaceDivMods = plain("InplaceDivMod", lambda x, y, mode=None: x.div_(y, rounding_mode=mode))
InplaceElu = _method("InplaceElu", "elu_")
InplaceErfinv = _method("InplaceErfinv", "erfinv_")
InplaceExp = _method("InplaceExp", "exp_")
InplaceFillDiagonal = _method("InplaceFillDiagonal", "fill_diagonal_")
InplaceFillScalar = InplaceFillTensor = _method("InplaceFillScalar", "fill_")
InplaceFloor = _method("InplaceFloor", "floor_")
InplaceFloorDivide = InplaceFloorDivides = _method("InplaceFloorDivide", "floor_divide_")
InplaceHardtanh = _method("InplaceHardtanh", "hardtanh_")
InplaceIndexAddExt = plain("InplaceIndexAddExt", lambda x, dim, at, y, alpha=1: x.index_add_(dim, at, y, alpha=alpha))
InplaceIndexCopy = _method("InplaceIndexCopy", "index_copy_")
InplaceIndexFillScalar = InplaceIndexFillTensor = _method("InplaceIndexFillScalar", "index_fill_")
InplaceIndexPut = _method("InplaceIndexPut", "index_put_")
InplaceLog = _method("InplaceLog", "log_")
InplaceMaskedFillScalar = InplaceMaskedFillTensor = _method("InplaceMaskedFillScalar", "masked_fill_")
InplaceMaskedScatter = _method("InplaceMaskedScatter", "masked_scatter_")
InplaceMul = InplaceMuls = _method("InplaceMul", "mul_")
InplacePut = _method("InplacePut", "put_")
InplaceReLU = _method("InplaceReLU", "relu_")
InplaceRemainderTensorScalar = InplaceRemainderTensorTensor = _method("InplaceRemainderTensorTensor", "remainder_")
InplaceScatterAdd = _method("InplaceScatterAdd", "scatter_add_")
InplaceScatterSrc = InplaceScatterValue = _method("InplaceScatterSrc", "scatter_")
InplaceSigmoid = _method("InplaceSigmoid", "sigmoid_")
InplaceSign = _method("InplaceSign", "sign_")
InplaceSiLU = _method("InplaceSiLU", "silu_")
InplaceStopGradient = _method("InplaceStopGradient", "stop_gradient_")
InplaceSubExt = InplaceSubScalar = plain("InplaceSubExt", lambda x, y, alpha=1: x.sub_(y, alpha=alpha))
InplaceTanh = _method("InplaceTanh", "tanh_")
InplaceThreshold = _method("InplaceThreshold", "threshold_")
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

_IRREGULAR = {
    "inplace_divmod_op": "InplaceDivMod",
    "inplace_divmods_op": "InplaceDivMods",
    "inplace_index_add_op": "InplaceIndexAddExt",
    "inplace_relu_op": "InplaceReLU",
    "inplace_silu_op": "InplaceSiLU",
    "matmul_op": "MatMul",
    "relu_op": "ReLU",
}


def __getattr__(name: str) -> Any:
    """`add_op` is `Add()`, and so on."""
    from mindspore.ops.auto_generate import gen_ops_prim as module  # noqa: PLW0406

    if not name.endswith("_op"):
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
    return getattr(module, _IRREGULAR.get(name) or name[:-3].title().replace("_", ""))()
