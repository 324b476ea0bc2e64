"""Layers that are made of other layers."""

from typing import Any

from _unused import hints
from mindspore._arguments import axis_of
from mindspore.common.tensor import Tensor
from mindspore.nn.cell import Cell
from mindspore.nn.layer.activation import LeakyReLU, get_activation
from mindspore.nn.layer.basic import Dense
from mindspore.nn.layer.conv import Conv2d
from mindspore.nn.layer.normalization import BatchNorm1d, BatchNorm2d
from mindspore.ops import function as F


class _Normalized(Cell):
    def _set_rest(self, batchnorm: Cell | None, activation: Any, alpha: float) -> None:
        self.batchnorm = batchnorm
        is_leaky = isinstance(activation, str) and activation.lower() == "leakyrelu"
        named = get_activation(activation) if isinstance(activation, str) else activation
        self.activation = LeakyReLU(alpha) if is_leaky else named

    def _rest(self, x: Tensor) -> Tensor:
        for step in (self.batchnorm, self.activation):
            x = x if step is None else step(x)
        return x


class Conv2dBnAct(_Normalized):
    def __init__(
        self, in_channels: int, out_channels: int, kernel_size: Any, stride: Any = 1, pad_mode: str = "same",
        padding: Any = 0, dilation: Any = 1, group: int = 1, has_bias: bool = False, weight_init: Any = "normal",
        bias_init: Any = "zeros", has_bn: bool = False, momentum: float = 0.997, eps: float = 1e-5,
        activation: Any = None, alpha: float = 0.2, after_fake: bool = True,
    ) -> None:  # fmt: skip
        super().__init__()
        hints(after_fake)
        self.conv = Conv2d(
            in_channels, out_channels, kernel_size, stride, pad_mode, padding, dilation, group, has_bias, weight_init,
            bias_init,
        )  # fmt: skip
        self._set_rest(BatchNorm2d(out_channels, eps, momentum) if has_bn else None, activation, alpha)

    def construct(self, x: Tensor) -> Tensor:
        return self._rest(self.conv(x))


class DenseBnAct(_Normalized):
    def __init__(
        self, in_channels: int, out_channels: int, weight_init: Any = "normal", bias_init: Any = "zeros",
        has_bias: bool = True, has_bn: bool = False, momentum: float = 0.9, eps: float = 1e-5, activation: Any = None,
        alpha: float = 0.2, after_fake: bool = True,
    ) -> None:  # fmt: skip
        super().__init__()
        hints(after_fake)
        self.dense = Dense(in_channels, out_channels, weight_init, bias_init, has_bias)
        self._set_rest(BatchNorm1d(out_channels, eps, momentum) if has_bn else None, activation, alpha)

    def construct(self, x: Tensor) -> Tensor:
        return self._rest(self.dense(x))


class TimeDistributed(Cell):
    """Applies a layer to each step: one at a time, or all at once by merging them into another axis."""

    def __init__(self, layer: Any, time_axis: int, reshape_with_axis: int | None = None) -> None:
        super().__init__()
        self.layer, self.time_axis, self.reshape_with_axis = layer, time_axis, reshape_with_axis

    def construct(self, inputs: Tensor) -> Tensor:
        time = axis_of(self.time_axis, inputs.ndim)
        if self.reshape_with_axis is None:
            return F.stack([self.layer(step) for step in F.unbind(inputs, time)], time)
        other = axis_of(self.reshape_with_axis, inputs.ndim)
        merged = other - (time < other)
        moved = F.moveaxis(inputs, time, merged + 1)
        outputs = self.layer(moved.reshape((*moved.shape[:merged], -1, *moved.shape[merged + 2 :])))
        shape = (*outputs.shape[:merged], *moved.shape[merged : merged + 2], *outputs.shape[merged + 1 :])
        return F.moveaxis(outputs.reshape(shape), merged + 1, time)
