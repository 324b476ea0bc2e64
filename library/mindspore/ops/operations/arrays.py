"""Primitives that make, rearrange and index tensors."""

from typing import Any

from mindspore.common.dtype import float32, int32, int64
from mindspore.common.tensor import Tensor
from mindspore.ops import function as F
from mindspore.ops.function.products import transposed_matmul
from mindspore.ops.primitive import REQUIRED, hint, passing, plain, primitive

Cast = plain("Cast", F.cast)
Diag = plain("Diag", F.diag)
DType = plain("DType", F.dtype)
ExpandDims = plain("ExpandDims", F.expand_dims)
Eye = plain("Eye", F.eye)
Fill = plain("Fill", F.fill)
Fills = plain("Fills", F.fills)
Flatten = plain("Flatten", F.flatten)
GatherD = plain("GatherD", F.gather_d)
GatherNd = plain("GatherNd", F.gather_nd)
Identity = plain("Identity", F.identity)
IndexFill = plain("IndexFill", F.index_fill)
MaskedFill = plain("MaskedFill", F.masked_fill)
MaskedSelect = plain("MaskedSelect", F.masked_select)
MatrixBandPart = plain("MatrixBandPart", F.matrix_band_part)
NonZero = plain("NonZero", F.nonzero)
Ones = plain("Ones", F.ones)
OnesLike = plain("OnesLike", F.ones_like)
Rank = plain("Rank", F.rank)
Reshape = plain("Reshape", F.reshape)
ScalarToTensor = plain("ScalarToTensor", F.scalar_to_tensor)
ScatterNd = plain("ScatterNd", F.scatter_nd)
Select = plain("Select", F.select)
Shape = plain("Shape", F.shape)
Size = plain("Size", F.size)
Slice = plain("Slice", F.slice)
TensorShape = DynamicShape = plain("TensorShape", F.dyn_shape)
Tile = plain("Tile", F.tile)
Transpose = TransposeView = plain("Transpose", F.transpose)
TupleToArray = plain("TupleToArray", F.tuple_to_array)
Unique = plain("Unique", F.unique)
UnsortedSegmentMax = plain("UnsortedSegmentMax", F.unsorted_segment_max)
UnsortedSegmentMin = plain("UnsortedSegmentMin", F.unsorted_segment_min)
UnsortedSegmentProd = plain("UnsortedSegmentProd", F.unsorted_segment_prod)
UnsortedSegmentSum = plain("UnsortedSegmentSum", F.unsorted_segment_sum)
Zeros = plain("Zeros", F.zeros)
ZerosLike = plain("ZerosLike", F.zeros_like)

ScatterAdd = plain("ScatterAdd", F.scatter_add, use_locking=hint(False))
ScatterDiv = plain("ScatterDiv", F.scatter_div, use_locking=hint(False))
ScatterMax = plain("ScatterMax", F.scatter_max, use_locking=hint(False))
ScatterMin = plain("ScatterMin", F.scatter_min, use_locking=hint(False))
ScatterMul = plain("ScatterMul", F.scatter_mul, use_locking=hint(False))
ScatterSub = plain("ScatterSub", F.scatter_sub, use_locking=hint(False))
ScatterUpdate = plain("ScatterUpdate", F.scatter_update, use_locking=hint(False))
ScatterNdAdd = plain("ScatterNdAdd", F.scatter_nd_add, use_locking=hint(False))
ScatterNdSub = plain("ScatterNdSub", F.scatter_nd_sub, use_locking=hint(False))
ScatterNdUpdate = plain("ScatterNdUpdate", F.scatter_nd_update, use_locking=hint(False))
ScatterNdDiv = plain("ScatterNdDiv", F.scatter_nd_div, use_locking=hint(False))
ScatterNdMax = plain("ScatterNdMax", F.scatter_nd_max, use_locking=hint(False))
ScatterNdMin = plain("ScatterNdMin", F.scatter_nd_min, use_locking=hint(False))
ScatterNdMul = plain("ScatterNdMul", F.scatter_nd_mul, use_locking=hint(False))
SegmentMax = plain("SegmentMax", F.segment_max)
SegmentMean = plain("SegmentMean", F.segment_mean)
SegmentMin = plain("SegmentMin", F.segment_min)
SegmentProd = plain("SegmentProd", F.segment_prod)
SegmentSum = plain("SegmentSum", F.segment_sum)
TensorScatterAdd = plain("TensorScatterAdd", F.tensor_scatter_add)
TensorScatterDiv = plain("TensorScatterDiv", F.tensor_scatter_div)
TensorScatterMax = plain("TensorScatterMax", F.tensor_scatter_max)
TensorScatterMin = plain("TensorScatterMin", F.tensor_scatter_min)
TensorScatterMul = plain("TensorScatterMul", F.tensor_scatter_mul)
TensorScatterSub = plain("TensorScatterSub", F.tensor_scatter_sub)
TensorScatterUpdate = plain("TensorScatterUpdate", F.tensor_scatter_update)

BroadcastTo = passing("BroadcastTo", F.broadcast_to, shape=REQUIRED)
Concat = passing("Concat", F.cat, axis=0)
FillV2 = plain("FillV2", F.full)
Gather = GatherV2 = passing("Gather", F.gather, batch_dims=0)
IndexAdd = primitive(
    "IndexAdd",
    lambda self, x, indices, y: F.index_add(x, indices, y, self.axis),
    axis=REQUIRED,
    use_lock=hint(True),
    check_index_bound=hint(True),
)
InplaceIndexAdd = passing("InplaceIndexAdd", F.index_add, axis=REQUIRED)
InvertPermutation = plain("InvertPermutation", lambda order: tuple([order.index(axis) for axis in range(len(order))]))
Meshgrid = primitive("Meshgrid", lambda self, inputs: F.meshgrid(*inputs, indexing=self.indexing), indexing="xy")
MirrorPad = passing("MirrorPad", F.mirror_pad, mode="REFLECT")
OneHot = passing("OneHot", F.one_hot, axis=-1)
Pad = primitive("Pad", lambda self, x: F.mirror_pad(x, self.paddings, "CONSTANT"), paddings=REQUIRED)
Range = plain("Range", F.range, maxlen=hint(1000000))
ReverseSequence = passing("ReverseSequence", F.reverse_sequence, seq_dim=REQUIRED, batch_dim=0)
ReverseV2 = primitive("ReverseV2", lambda self, x: F.flip(x, self.axis), axis=REQUIRED)
Roll = passing("Roll", F.roll, shifts=REQUIRED, dims=None)
SearchSorted = primitive(
    "SearchSorted",
    lambda self, table, values: F.searchsorted(table, values, right=self.right).astype(self.dtype),
    dtype=int64,
    right=False,
)
Sort = passing("Sort", F.sort, axis=-1, descending=False)
Squeeze = passing("Squeeze", F.squeeze, axis=())
Stack = Pack = passing("Stack", F.stack, axis=0)
TensorScatterElements = passing("TensorScatterElements", F.tensor_scatter_elements, axis=0, reduction="none")
TopK = plain("TopK", F.top_k, sorted=hint(True))
TransposeExtView = plain("TransposeExtView", F.swapaxes)
Tril = passing("Tril", F.tril, diagonal=0)
Triu = passing("Triu", F.triu, diagonal=0)
Unstack = Unpack = primitive("Unstack", lambda self, x: F.unstack(x, self.axis), axis=0, num=hint(None))


def _pad(self: Any, x: Tensor, paddings: Any, value: Any = None) -> Tensor:
    amounts = paddings.tolist() if isinstance(paddings, Tensor) else paddings
    if not self.paddings_contiguous:
        amounts = [amount for pair in zip(amounts, amounts[len(amounts) // 2 :]) for amount in pair]
    return F.pad(x, amounts, "replicate" if self.mode == "edge" else self.mode, value)


def _diag_part(x: Tensor) -> Tensor:
    half = x.shape[: x.ndim // 2]
    return F.diagonal(x.reshape(F.shape_mul(half), -1)).reshape(half)


def _split(self: Any, x: Tensor) -> tuple[Tensor, ...]:
    if x.shape[self.axis] % self.output_num:
        raise ValueError(f"axis {self.axis} of the shape {x.shape} does not split into {self.output_num} equal parts")
    return F.tensor_split(x, self.output_num, self.axis)


def _strided_slice(self: Any, x: Tensor, begin: Any, end: Any, strides: Any) -> Tensor:
    masks = self.begin_mask, self.end_mask, self.ellipsis_mask, self.new_axis_mask, self.shrink_axis_mask
    return F.strided_slice(x, begin, end, strides, *masks)


Split = primitive("Split", _split, axis=0, output_num=1)
StridedSlice = primitive(
    "StridedSlice", _strided_slice, begin_mask=0, end_mask=0, ellipsis_mask=0, new_axis_mask=0, shrink_axis_mask=0
)
Bucketize = primitive("Bucketize", lambda self, x: F.bucketize(x, self.boundaries, right=True), boundaries=REQUIRED)
DiagPart = plain("DiagPart", _diag_part)
Expand = plain("Expand", F.broadcast_to)
FillDiagonal = primitive(
    "FillDiagonal", lambda self, x: x.fill_diagonal(self.fill_value, self.wrap), fill_value=REQUIRED, wrap=False
)
IndexPut = primitive("IndexPut", lambda self, x, y, key: x.index_put(key, y, bool(self.accumulate)), accumulate=0)
InplaceAdd = passing("InplaceAdd", F.inplace_add, indices=REQUIRED)
InplaceSub = passing("InplaceSub", F.inplace_sub, indices=REQUIRED)
InplaceUpdate = passing("InplaceUpdate", F.inplace_update, indices=REQUIRED)
InplaceUpdateV2 = plain("InplaceUpdateV2", lambda x, indices, v: F.inplace_update(x, v, indices))
LogSpace = passing("LogSpace", F.logspace, steps=10, base=10, dtype=float32)
LowerBound = primitive(
    "LowerBound", lambda self, table, x: F.searchsorted(table, x).astype(self.out_type), out_type=int32
)
MaskedScatter = plain("MaskedScatter", lambda x, mask, updates: x.masked_scatter(mask, updates))
Padding = primitive("Padding", lambda self, x: F.pad(x, (0, self.pad_dim_size - 1)), pad_dim_size=8)
PadV3 = primitive("PadV3", _pad, mode="constant", paddings_contiguous=True)
ParallelConcat = plain("ParallelConcat", F.cat)
ScalarToArray = plain("ScalarToArray", F.scalar_to_tensor)
ScatterAddWithAxis = primitive(
    "ScatterAddWithAxis", lambda self, x, at, y: F.tensor_scatter_elements(x, at, y, self.axis, "add"), axis=0
)
ScatterNonAliasingAdd = plain("ScatterNonAliasingAdd", F.tensor_scatter_add)
SparseGatherV2 = plain("SparseGatherV2", F.gather)
SparseTensorDenseMatmul = primitive(
    "SparseTensorDenseMatmul",
    lambda self, at, values, shape, b: transposed_matmul(
        F.scatter_nd(at, values, shape), b, self.adjoint_st, self.adjoint_dt
    ),
    adjoint_st=False,
    adjoint_dt=False,
)
SparseToDense = plain("SparseToDense", F.scatter_nd)
UniqueConsecutive = plain(
    "UniqueConsecutive",
    lambda x: F.unique_consecutive(x, True, True),
    return_inverse=hint(False),  # Without them, MindSpore leaves those outputs undefined.
    return_counts=hint(False),
)
UnravelIndex = plain("UnravelIndex", F.unravel_index)
UpperBound = primitive(
    "UpperBound", lambda self, table, x: F.searchsorted(table, x, right=True).astype(self.out_type), out_type=int32
)
