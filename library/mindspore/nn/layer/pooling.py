"""Pooling layers."""

from typing import Any

from mindspore._typing import Function, Ints
from mindspore.common.tensor import Tensor
from mindspore.nn.layer.stateless import layer
from mindspore.ops import function as F
from mindspore.ops.function.pooling import avg_pool, max_pool
from mindspore.ops.function.windows import Window


def _in_format(pool: Function, x: Tensor, data_format: str) -> Any:
    return F.movedim(pool(F.movedim(x, -1, 1)), 1, -1) if data_format == "NHWC" else pool(x)


def _pool_layer(name: str, pool: Function, settings: dict[str, Any]) -> Any:
    def describe(self: Any) -> str:
        size, stride = [(1, n) if name.endswith("1d") else n for n in (self.kernel_size, self.stride)]
        return f"kernel_size={size}, stride={stride}, pad_mode={self.pad_mode.upper()}"

    cls = layer(name, pool, kernel_size=1, stride=1, pad_mode="valid", padding=0, **settings)
    cls.extend_repr = describe
    return cls


def _maximum(rank: int) -> Any:
    def pool(
        x: Tensor, size: Ints, stride: Ints, mode: str, padding: Ints, gap: Ints, indices: bool, ceil: bool, layout: str
    ) -> Any:
        window = Window(rank, size, stride, gap)
        return _in_format(lambda x: max_pool(x, window, mode, padding, ceil, indices), x, layout)

    settings = {"dilation": 1, "return_indices": False, "ceil_mode": False, "data_format": "NCHW"}
    return _pool_layer(f"MaxPool{rank}d", pool, settings)


def _average(rank: int) -> Any:
    def pool(
        x: Tensor, size: Ints, stride: Ints, mode: str, padding: Ints, ceil: bool, padded: bool, by: Any, layout: str
    ) -> Any:
        window = Window(rank, size, stride)
        return _in_format(lambda x: avg_pool(x, window, mode, padding, ceil, padded, by), x, layout)

    settings = {"ceil_mode": False, "count_include_pad": True, "divisor_override": None, "data_format": "NCHW"}
    return _pool_layer(f"AvgPool{rank}d", pool, settings)


def _unpool(rank: int, unpool: Function) -> Any:
    def pool(x: Tensor, indices: Tensor, *rest: Any) -> Tensor:
        return unpool(x, indices, *rest[-3:], *rest[:-3])

    return layer(f"MaxUnpool{rank}d", pool, kernel_size=..., stride=None, padding=0)


MaxPool1d = _maximum(1)
MaxPool2d = _maximum(2)
MaxPool3d = _maximum(3)
AvgPool1d = _average(1)
AvgPool2d = _average(2)
AvgPool3d = _average(3)
MaxUnpool1d = _unpool(1, F.max_unpool1d)
MaxUnpool2d = _unpool(2, F.max_unpool2d)
MaxUnpool3d = _unpool(3, F.max_unpool3d)
AdaptiveAvgPool1d = layer("AdaptiveAvgPool1d", F.adaptive_avg_pool1d, output_size=...)
AdaptiveAvgPool2d = layer("AdaptiveAvgPool2d", F.adaptive_avg_pool2d, output_size=...)
AdaptiveAvgPool3d = layer("AdaptiveAvgPool3d", F.adaptive_avg_pool3d, output_size=...)
AdaptiveMaxPool1d = layer("AdaptiveMaxPool1d", F.adaptive_max_pool1d, output_size=...)
AdaptiveMaxPool2d = layer("AdaptiveMaxPool2d", F.adaptive_max_pool2d, output_size=..., return_indices=False)
AdaptiveMaxPool3d = layer("AdaptiveMaxPool3d", F.adaptive_max_pool3d, output_size=..., return_indices=False)
LPPool1d = layer("LPPool1d", F.lp_pool1d, norm_type=..., kernel_size=..., stride=None, ceil_mode=False)
LPPool2d = layer("LPPool2d", F.lp_pool2d, norm_type=..., kernel_size=..., stride=None, ceil_mode=False)
