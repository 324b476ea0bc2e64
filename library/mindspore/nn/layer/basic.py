"""Dense layers, embeddings, dropout, and the layers that only rearrange."""

import math
from typing import Any

from _array.precision import in_float32
from _unused import hints
from mindspore._arguments import axis_of, positive_int, repeated, within
from mindspore._typing import Ints
from mindspore.common.dtype import Type, float32
from mindspore.common.initializer import Uniform, initializer
from mindspore.common.parameter import Parameter
from mindspore.common.tensor import Tensor
from mindspore.nn.cell import Cell
from mindspore.nn.layer.activation import get_activation
from mindspore.nn.layer.stateless import Stateless, layer
from mindspore.ops import function as F
from mindspore.ops.operations.networks import rows_or_zeros


def weight_of(init: Any, shape: Ints, fan_in: int, dtype: Type, name: str) -> Parameter:
    """By default, uniform within one over the root of the fan-in."""
    return Parameter(initializer(Uniform(1 / math.sqrt(fan_in)) if init is None else init, shape, dtype), name)


class Dense(Cell):
    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        weight_init: Any = None,
        bias_init: Any = None,
        has_bias: bool = True,
        activation: Any = None,
        dtype: Type = float32,
    ) -> None:
        self.in_channels = positive_int(in_channels, "in_channels")
        self.out_channels = positive_int(out_channels, "out_channels")
        self.has_bias = has_bias
        self.weight = weight_of(weight_init, (out_channels, in_channels), in_channels, dtype, "weight")
        self.bias = weight_of(bias_init, out_channels, in_channels, dtype, "bias") if has_bias else None
        self.activation = get_activation(activation) if isinstance(activation, str) else activation

    def construct(self, x: Tensor) -> Tensor:
        y = F.dense(x, self._cast(self.weight), self._cast(self.bias))
        return y if self.activation is None else self.activation(y)

    def extend_repr(self) -> str:
        text = f"input_channels={self.in_channels}, output_channels={self.out_channels}"
        text += ", has_bias=True" if self.has_bias else ""
        return text if self.activation is None else f"{text}, activation={self.activation}"


class BiDense(Cell):
    def __init__(
        self,
        in1_channels: int,
        in2_channels: int,
        out_channels: int,
        weight_init: Any = None,
        bias_init: Any = None,
        has_bias: bool = True,
        dtype: Type = float32,
    ) -> None:
        self.weight = weight_of(weight_init, (out_channels, in1_channels, in2_channels), in1_channels, dtype, "weight")
        self.bias = weight_of(bias_init, out_channels, in1_channels, dtype, "bias") if has_bias else None

    def construct(self, input1: Tensor, input2: Tensor) -> Tensor:
        return F.bidense(input1, input2, self._cast(self.weight), self._cast(self.bias))


class Embedding(Cell):
    def __init__(
        self,
        vocab_size: int,
        embedding_size: int,
        use_one_hot: bool = False,
        embedding_table: Any = "normal",
        dtype: Type = float32,
        padding_idx: int | None = None,
    ) -> None:
        self.vocab_size = positive_int(vocab_size, "vocab_size")
        self.embedding_size = positive_int(embedding_size, "embedding_size")
        self.dtype = dtype
        self.use_one_hot = use_one_hot
        self.padding_idx = padding_idx
        table = initializer(embedding_table, (vocab_size, embedding_size), dtype)
        self.embedding_table = Parameter(table, "embedding_table")
        if padding_idx is not None:
            self.embedding_table[within(padding_idx, 0, vocab_size - 1, "padding_idx")] = 0

    def construct(self, ids: Tensor) -> Tensor:
        return self._cast(rows_or_zeros(self.embedding_table, ids) if self.use_one_hot else self.embedding_table[ids])

    def extend_repr(self) -> str:
        return f"vocab_size={self.vocab_size}, embedding_size={self.embedding_size}, padding_idx={self.padding_idx}"


class Dropout(Cell):
    def __init__(self, keep_prob: float = 0.5, p: float | None = None, dtype: Type = float32) -> None:
        hints(dtype)  # The output has the input's.
        self.p = 1 - within(keep_prob, 0, 1, "keep_prob") if p is None else within(p, 0, 1, "p")

    def construct(self, x: Tensor) -> Tensor:
        return F.dropout(x, self.p, self.training)

    def extend_repr(self) -> str:
        return f"p={self.p}"


class Dropout1d(Stateless, p=0.5):
    def construct(self, x: Tensor) -> Tensor:
        return F.dropout1d(x, self.p, self.training)


class Dropout2d(Stateless, p=0.5):
    def construct(self, x: Tensor) -> Tensor:
        return F.dropout2d(x, self.p, self.training)


class Dropout3d(Stateless, p=0.5):
    def construct(self, x: Tensor) -> Tensor:
        return F.dropout3d(x, self.p, self.training)


class Identity(Cell):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        hints(args, kwargs)  # It stands in for any layer.

    def construct(self, input: Any) -> Any:
        return input


class Flatten(Stateless, start_dim=1, end_dim=-1):
    def construct(self, x: Tensor) -> Tensor:
        return F.flatten(x, start_dim=self.start_dim, end_dim=self.end_dim)

    def extend_repr(self) -> str:
        return ""


def unflatten(x: Tensor, axis: int, sizes: Any) -> Tensor:
    axis = axis_of(axis, x.ndim)
    return x.reshape((*x.shape[:axis], *sizes, *x.shape[axis + 1 :]))


def _one_hot(indices: Tensor, axis: int, depth: int, on_value: float, off_value: float, dtype: Type) -> Tensor:
    return F.one_hot(indices, depth, Tensor(on_value, dtype), Tensor(off_value, dtype), axis)


@in_float32
def _l1_penalty(weights: Tensor, scale: float) -> Tensor:
    return scale * F.reduce_sum(F.abs(weights))


def _padding(name: str, rank: int, mode: str, **more: Any) -> Any:
    def pad(x: Tensor, padding: Ints, value: Any = None) -> Tensor:
        return F.pad(x, repeated(padding, 2 * rank, "padding") if isinstance(padding, int) else padding, mode, value)

    return layer(name, pad, padding=..., **more)


ChannelShuffle = layer("ChannelShuffle", F.channel_shuffle, groups=...)
L1Regularizer = layer("L1Regularizer", _l1_penalty, scale=...)
OneHot = layer("OneHot", _one_hot, axis=-1, depth=1, on_value=1.0, off_value=0.0, dtype=float32)
Pad = layer("Pad", F.mirror_pad, paddings=..., mode="CONSTANT")
PixelShuffle = layer("PixelShuffle", F.pixel_shuffle, upscale_factor=...)
PixelUnshuffle = layer("PixelUnshuffle", F.pixel_unshuffle, downscale_factor=...)
Roll = layer("Roll", F.roll, shift=..., axis=...)
Tril = layer("Tril", F.tril)
Triu = layer("Triu", F.triu)
Unflatten = layer("Unflatten", unflatten, axis=..., unflattened_size=...)
Upsample = layer(
    "Upsample",
    F.interpolate,
    size=None,
    scale_factor=None,
    mode="nearest",
    align_corners=None,
    recompute_scale_factor=None,
)
ConstantPad1d = _padding("ConstantPad1d", 1, "constant", value=...)
ConstantPad2d = _padding("ConstantPad2d", 2, "constant", value=...)
ConstantPad3d = _padding("ConstantPad3d", 3, "constant", value=...)
ReflectionPad1d = _padding("ReflectionPad1d", 1, "reflect")
ReflectionPad2d = _padding("ReflectionPad2d", 2, "reflect")
ReflectionPad3d = _padding("ReflectionPad3d", 3, "reflect")
ReplicationPad1d = _padding("ReplicationPad1d", 1, "replicate")
ReplicationPad2d = _padding("ReplicationPad2d", 2, "replicate")
ReplicationPad3d = _padding("ReplicationPad3d", 3, "replicate")
ZeroPad2d = _padding("ZeroPad2d", 2, "constant")
