"""The inner primitives that programs import, most often to make shapes dynamic."""

import operator

import _msc
from _array.scatters import set_at
from mindspore.common.tensor import Tensor
from mindspore.ops import function as F
from mindspore.ops.primitive import hint, plain


def _make_dynamic(x: Tensor) -> Tensor:
    return _msc.make_dynamic(x) if _msc.staging() else x.copy()


def _refuse_dynamic(x: Tensor) -> Tensor:
    if not all([_msc.is_known(extent) for extent in x.shape]):
        raise ValueError("Input is dynamically shaped.")
    return x


GpuConvertToDynamicShape = ConvertToDynamic = plain(
    "GpuConvertToDynamicShape", _make_dynamic, is_dynamic_rank=hint(False)
)
ErrorOnDynamicShapeInput = plain("ErrorOnDynamicShapeInput", _refuse_dynamic)
StringConcat = plain("StringConcat", operator.add)
StringEqual = plain("StringEqual", operator.eq)
IsInstance = plain("IsInstance", isinstance)
IsConstant = plain("IsConstant", F.isconstant)
TensorCopySlices = plain("TensorCopySlices", lambda x, value, *bounds: set_at(x, tuple(map(slice, *bounds)), value))
