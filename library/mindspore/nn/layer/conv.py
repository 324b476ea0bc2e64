"""Convolution layers. As in MindSpore's checkpoints, a 1-D layer's weight has a further axis of extent 1."""

from typing import Any

from _array.manipulation import moveaxis as movedim
from mindspore._arguments import one_of, positive_int, product, repeated
from mindspore._typing import Ints
from mindspore.common.dtype import Type, float32
from mindspore.common.tensor import Tensor
from mindspore.nn.cell import Cell
from mindspore.nn.layer.basic import weight_of
from mindspore.ops.function.convolution import convolve, convolve_transposed
from mindspore.ops.function.shaping import pad_axis
from mindspore.ops.function.windows import Window


class _Conv(Cell):
    _rank = 2
    _transposed = False
    output_padding: Ints = 0

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Ints,
        stride: Ints = 1,
        pad_mode: str = "same",
        padding: Ints = 0,
        dilation: Ints = 1,
        group: int = 1,
        has_bias: bool = False,
        weight_init: Any = None,
        bias_init: Any = None,
        data_format: str = "NCHW",
        dtype: Type = float32,
    ) -> None:
        window = Window(self._rank, kernel_size, stride, dilation)
        window.padding(window.spans, pad_mode, padding)
        self.in_channels = positive_int(in_channels, "in_channels")
        self.out_channels = positive_int(out_channels, "out_channels")
        if in_channels % positive_int(group, "group") or out_channels % group:
            raise ValueError(f"{in_channels} and {out_channels} channels must each divide into {group} groups")
        self.kernel_size, self.stride, self.dilation = window.sizes, window.strides, window.dilations
        self.pad_mode, self.padding, self.group, self.has_bias = pad_mode, padding, group, has_bias
        self.data_format = one_of(data_format, ("NCHW", "NHWC", "NCDHW"), "data_format")

        first, second = (in_channels, out_channels) if self._transposed else (out_channels, in_channels)
        field = (1, *window.sizes) if self._rank == 1 else window.sizes
        shape = (first, *field, second // group) if data_format == "NHWC" else (first, second // group, *field)
        self.weight = weight_of(weight_init, shape, product(shape[1:]), dtype, "weight")
        self.bias = weight_of(bias_init, out_channels, product(shape[1:]), dtype, "bias") if has_bias else None

    def construct(self, x: Tensor) -> Tensor:
        weight = self._cast(self.weight)
        if self.data_format == "NHWC":
            return movedim(self._convolve(movedim(x, -1, 1), movedim(weight, -1, 1)), 1, -1)
        return self._convolve(x, weight[:, :, 0] if self._rank == 1 else weight)

    def _convolve(self, x: Tensor, weight: Tensor) -> Tensor:
        given = self._rank, x, weight, self._cast(self.bias), self.stride, self.pad_mode, self.padding
        if self._transposed:
            return convolve_transposed(*given, self.output_padding, self.dilation, self.group)
        return convolve(*given, self.dilation, self.group)

    def extend_repr(self) -> str:
        return (
            f"input_channels={self.in_channels}, output_channels={self.out_channels}, kernel_size={self.kernel_size}, "
            f"stride={self.stride}, pad_mode={self.pad_mode}, padding={self.padding}, dilation={self.dilation}, "
            f"group={self.group}, has_bias={self.has_bias}"
        )


class Conv1d(_Conv):
    _rank = 1


class Conv2d(_Conv):
    pass


class Conv3d(_Conv):
    _rank = 3


class Conv1dTranspose(Conv1d):
    _transposed = True


class Conv2dTranspose(_Conv):
    _transposed = True

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Ints,
        stride: Ints = 1,
        pad_mode: str = "same",
        padding: Ints = 0,
        output_padding: Ints = 0,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        super().__init__(in_channels, out_channels, kernel_size, stride, pad_mode, padding, *args, **kwargs)
        self._zeros_after = repeated(output_padding, 2, "output_padding")

    def construct(self, x: Tensor) -> Tensor:
        """Here alone, MindSpore fills the output's padding with zeros."""
        rows, columns = self._zeros_after
        return pad_axis(pad_axis(super().construct(x), 2, 0, rows), 3, 0, columns)


class Conv3dTranspose(Conv3d):
    _transposed = True

    def __init__(self, *args: Any, output_padding: Ints = 0, **kwargs: Any) -> None:
        super().__init__(*args[:8], *args[9:], **kwargs)
        self.output_padding = args[8] if len(args) > 8 else output_padding
