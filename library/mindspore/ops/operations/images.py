"""Primitives that pool, resize and rearrange images."""

from typing import Any

from _array.precision import in_float32
from mindspore._arguments import one_of, repeated
from mindspore._typing import Function
from mindspore.common.dtype import int64
from mindspore.common.tensor import Tensor
from mindspore.ops import function as F
from mindspore.ops.function import blocks, pooling
from mindspore.ops.function.resizing import resample
from mindspore.ops.function.windows import Window
from mindspore.ops.primitive import REQUIRED, passing, plain, primitive


def _ints(size: Any) -> Any:
    return size.tolist() if isinstance(size, Tensor) else size


def _resizing(mode: str) -> Function:
    @in_float32
    def resize(self: Any, x: Tensor, size: Any = None) -> Tensor:
        for axis, count in enumerate(repeated(self.size if size is None else _ints(size), 2, "size"), 2):
            x = resample(x, axis, count, mode, self.align_corners, self.half_pixel_centers)
        return x

    return resize


@in_float32
def _resize_linear(self: Any, x: Tensor, size: Any) -> Tensor:
    mode = self.coordinate_transformation_mode
    return resample(x, 2, _ints(size)[0], "linear", mode == "align_corners", mode == "half_pixel")


def _max_pool3d(self: Any, x: Tensor) -> Tensor:
    one_of(self.data_format, ("NCDHW",), "data_format")
    window = Window(3, self.kernel_size, self.strides)
    return pooling.max_pool(x, window, self.pad_mode, self.pad_list, bool(self.ceil_mode), False)


def _avg_pool3d(self: Any, x: Tensor) -> Tensor:
    one_of(self.data_format, ("NCDHW",), "data_format")
    options = self.pad_mode, self.pad, self.ceil_mode, self.count_include_pad, self.divisor_override
    return pooling.avg_pool(x, Window(3, self.kernel_size, self.strides), *options)


def _max_pool_with_argmax(self: Any, x: Tensor) -> tuple[Tensor, Tensor]:
    values, places = F.max_pool2d(x, self.kernel_size, self.strides, self.pads, self.dilation, True, self.ceil_mode)
    return values, places.astype(self.argmax_type)


def _max_unpool(self: Any, x: Tensor, argmax: Tensor) -> Tensor:
    return F.max_unpool2d(x, argmax, self.ksize, self.strides, self.pads, self.output_shape)


def _im2col(self: Any, x: Tensor) -> Tensor:
    columns = F.unfold(x, self.ksizes, self.dilations, self.pads, self.strides)
    return columns.reshape(*x.shape[:2], -1, columns.shape[-1])


def _grid_sample(self: Any, x: Tensor, grid: Tensor) -> Tensor:
    return F.grid_sample(x, grid, self.interpolation_mode, self.padding_mode, self.align_corners)


_CORNERS: dict[str, Any] = {"align_corners": False, "half_pixel_centers": False}
_POOL: dict[str, Any] = {"kernel_size": 1, "strides": 1, "pad_mode": "valid"}

AdaptiveAvgPool3D = passing("AdaptiveAvgPool3D", F.adaptive_avg_pool3d, output_size=REQUIRED)
AdaptiveMaxPool2D = primitive(
    "AdaptiveMaxPool2D", lambda self, x: F.adaptive_max_pool2d(x, self.output_size, True), output_size=REQUIRED
)
AffineGrid = primitive(
    "AffineGrid", lambda self, theta, size: F.affine_grid(theta, _ints(size), self.align_corners), align_corners=False
)
AvgPool3D = primitive(
    "AvgPool3D", _avg_pool3d, **_POOL, pad=0, ceil_mode=False, count_include_pad=True, divisor_override=0,
    data_format="NCDHW",
)  # fmt: skip
BatchToSpace = primitive(
    "BatchToSpace", lambda self, x: F.batch_to_space_nd(x, self.block_size, self.crops), block_size=REQUIRED,
    crops=REQUIRED,
)  # fmt: skip
BatchToSpaceND = passing("BatchToSpaceND", F.batch_to_space_nd, block_shape=REQUIRED, crops=REQUIRED)
ChannelShuffle = primitive("ChannelShuffle", lambda self, x: F.channel_shuffle(x, self.group), group=REQUIRED)
Col2Im = passing("Col2Im", F.fold, kernel_size=REQUIRED, dilation=1, padding=0, stride=1)
DepthToSpace = primitive("DepthToSpace", lambda self, x: blocks.depth_to_space(x, self.block_size), block_size=REQUIRED)
GridSampler2D = GridSampler3D = primitive(
    "GridSampler2D", _grid_sample, interpolation_mode="bilinear", padding_mode="zeros", align_corners=False
)
Im2Col = primitive("Im2Col", _im2col, ksizes=REQUIRED, strides=1, dilations=1, pads=0)
IOU = passing("IOU", F.iou, mode="iou")
MaxPool3D = primitive("MaxPool3D", _max_pool3d, **_POOL, pad_list=0, ceil_mode=None, data_format="NCDHW")
MaxPoolWithArgmaxV2 = primitive(
    "MaxPoolWithArgmaxV2", _max_pool_with_argmax, kernel_size=REQUIRED, strides=None, pads=0, dilation=1,
    ceil_mode=False, argmax_type=int64,
)  # fmt: skip
MaxUnpool2D = primitive("MaxUnpool2D", _max_unpool, ksize=REQUIRED, strides=0, pads=0, output_shape=())
ResizeBicubic = primitive("ResizeBicubic", _resizing("bicubic"), **_CORNERS)
ResizeBilinearV2 = primitive("ResizeBilinearV2", _resizing("bilinear"), **_CORNERS)
ResizeLinear1D = primitive("ResizeLinear1D", _resize_linear, coordinate_transformation_mode="align_corners")
ResizeNearestNeighbor = primitive("ResizeNearestNeighbor", _resizing("nearest"), size=REQUIRED, **_CORNERS)
ResizeNearestNeighborV2 = primitive("ResizeNearestNeighborV2", _resizing("nearest"), **_CORNERS)
SpaceToBatch = passing("SpaceToBatch", F.space_to_batch_nd, block_size=REQUIRED, paddings=REQUIRED)
SpaceToBatchND = primitive(
    "SpaceToBatchND", lambda self, x: F.space_to_batch_nd(x, self.block_shape, self.paddings), block_shape=REQUIRED,
    paddings=REQUIRED,
)  # fmt: skip
SpaceToDepth = primitive("SpaceToDepth", lambda self, x: blocks.space_to_depth(x, self.block_size), block_size=REQUIRED)
UpsampleNearest3D = plain("UpsampleNearest3D", lambda x, size=None, scales=None: F.interpolate(x, size, scales))
UpsampleTrilinear3D = primitive(
    "UpsampleTrilinear3D",
    lambda self, x, size=None, scales=None: F.interpolate(x, size, scales, "trilinear", self.align_corners),
    align_corners=False,
)
