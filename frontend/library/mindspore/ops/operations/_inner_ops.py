"""Primitives with which programs make shapes dynamic, and check that they are not."""

import _msc
from mindspore.common.tensor import Tensor
from mindspore.ops.primitive import plain


def _make_dynamic(x: Tensor) -> Tensor:
    return _msc.make_dynamic(x) if _msc.staging() else x.copy()


def _refuse_dynamic(x: Tensor) -> Tensor:
    if not all([_msc.is_known(extent) for extent in x.shape]):
        raise ValueError("Input is dynamically shaped.")
    return x


GpuConvertToDynamicShape = ConvertToDynamic = plain("GpuConvertToDynamicShape", _make_dynamic, is_dynamic_rank=False)
ErrorOnDynamicShapeInput = plain("ErrorOnDynamicShapeInput", _refuse_dynamic)
