"""The primitives of `ops`, and the in-place and view primitives that lie under `mint` and the Tensor's methods."""

from typing import Any

from mindspore.ops.operations import *
from mindspore.ops.primitive import plain


def _method(name: str, method: str) -> Any:
    return plain(name, lambda x, *args: getattr(x, method)(*args))


InplaceAddExt = InplaceAddsExt = plain("InplaceAddExt", lambda x, y, alpha=1: x.add_(y, alpha=alpha))
InplaceSubExt = InplaceSubScalar = plain("InplaceSubExt", lambda x, y, alpha=1: x.sub_(y, alpha=alpha))
InplaceMul = InplaceMuls = _method("InplaceMul", "mul_")
InplaceDiv = InplaceDivs = _method("InplaceDiv", "div_")
InplaceCopy = _method("InplaceCopy", "copy_")
InplaceZero = _method("InplaceZero", "zero_")
InplaceFillScalar = InplaceFillTensor = _method("InplaceFillScalar", "fill_")
BroadcastToView = _method("BroadcastToView", "broadcast_to")
ExpandDimsView = _method("ExpandDimsView", "expand_dims")
NarrowView = _method("NarrowView", "narrow")
SplitTensorView = SplitWithSizeView = _method("SplitTensorView", "split")
TransposeExtView = _method("TransposeExtView", "swapaxes")
UnstackExtView = _method("UnstackExtView", "unbind")
SelectExtView = plain("SelectExtView", lambda x, dim, index: x[(slice(None),) * (dim % x.ndim) + (index,)])
SliceExtView = plain("SliceExtView", lambda x, dim, *bounds: x[(slice(None),) * (dim % x.ndim) + (slice(*bounds),)])

inplace_add_ext_op, inplace_sub_ext_op, inplace_mul_op = InplaceAddExt(), InplaceSubExt(), InplaceMul()
inplace_div_op, inplace_copy_op, inplace_zero_op = InplaceDiv(), InplaceCopy(), InplaceZero()
broadcast_to_view_op, expand_dims_view_op, narrow_view_op = BroadcastToView(), ExpandDimsView(), NarrowView()
split_tensor_view_op, split_with_size_view_op = SplitTensorView(), SplitWithSizeView()
transpose_ext_view_op, unstack_ext_view_op = TransposeExtView(), UnstackExtView()
select_ext_view_op, slice_ext_view_op = SelectExtView(), SliceExtView()
