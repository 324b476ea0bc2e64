"""Layers with PyTorch's parameters and defaults, and its names for their weights."""

from typing import Any

from mindspore._arguments import as_tuple, one_of, product, repeated
from mindspore._typing import Ints
from mindspore.common.dtype import Type, float32
from mindspore.common.parameter import Parameter
from mindspore.common.tensor import Tensor
from mindspore.mint.nn import functional
from mindspore.nn import (
    AdaptiveAvgPool1d, AdaptiveAvgPool2d, AdaptiveAvgPool3d, AdaptiveMaxPool1d, AdaptiveMaxPool2d, BCELoss, Cell,
    ConstantPad1d, ConstantPad2d, ConstantPad3d, CrossEntropyLoss, Dense, Flatten, Identity, L1Loss, LogSigmoid,
    MaxUnpool2d, Mish, MSELoss, NLLLoss, PixelShuffle, ReflectionPad1d, ReflectionPad2d, ReflectionPad3d, ReLU,
    ReplicationPad1d, ReplicationPad2d, ReplicationPad3d, Sigmoid, SoftMarginLoss, Tanh, ZeroPad2d,
    HShrink as Hardshrink, HSigmoid as Hardsigmoid, HSwish as Hardswish, SeLU as SELU, SoftShrink as Softshrink,
)  # fmt: skip
from mindspore.nn.layer.basic import weight_of
from mindspore.nn.layer.stateless import Stateless, layer
from mindspore.ops import function as F

_POOL: dict[str, Any] = {
    "kernel_size": ...,
    "stride": None,
    "padding": 0,
    "ceil_mode": False,
    "count_include_pad": True,
}
_PATCHES: dict[str, Any] = {"kernel_size": ..., "dilation": 1, "padding": 0, "stride": 1}

AvgPool1d = layer("AvgPool1d", functional.avg_pool1d, **_POOL)
AvgPool2d = layer("AvgPool2d", functional.avg_pool2d, **_POOL, divisor_override=None)
AvgPool3d = layer("AvgPool3d", functional.avg_pool3d, **_POOL, divisor_override=None)
BCEWithLogitsLoss = layer(
    "BCEWithLogitsLoss", functional.binary_cross_entropy_with_logits, weight=None, reduction="mean", pos_weight=None
)
ELU = layer("ELU", functional.elu, alpha=1.0, inplace=False)
Fold = layer("Fold", F.fold, output_size=..., **_PATCHES)
GELU = layer("GELU", F.gelu, approximate="none")
GLU = layer("GLU", F.glu, dim=-1)
Hardtanh = layer("Hardtanh", functional.hardtanh, min_val=-1.0, max_val=1.0, inplace=False)
KLDivLoss = layer("KLDivLoss", functional.kl_div, reduction="mean", log_target=False)
LogSoftmax = layer("LogSoftmax", functional.log_softmax, dim=None)
MaxPool2d = layer(
    "MaxPool2d", F.max_pool2d, kernel_size=1, stride=None, padding=0, dilation=1, return_indices=False, ceil_mode=False
)
ReLU6 = layer("ReLU6", functional.relu6, inplace=False)
SiLU = layer("SiLU", functional.silu, inplace=False)
SmoothL1Loss = layer("SmoothL1Loss", functional.smooth_l1_loss, reduction="mean", beta=1.0)
Softmax = layer("Softmax", functional.softmax, dim=None)
Threshold = layer("Threshold", functional.threshold, threshold=..., value=..., inplace=False)
Unfold = layer("Unfold", F.unfold, **_PATCHES)
Upsample = layer(
    "Upsample", functional.interpolate, size=None, scale_factor=None, mode="nearest", align_corners=None,
    recompute_scale_factor=None,
)  # fmt: skip


class Dropout(Stateless, p=0.5, inplace=False):
    def construct(self, input: Tensor) -> Tensor:
        return functional.dropout(input, self.p, self.training, self.inplace)


class Dropout2d(Dropout):
    def construct(self, input: Tensor) -> Tensor:
        return functional.dropout2d(input, self.p, self.training, self.inplace)


class Linear(Dense):
    def __init__(
        self,
        in_features: int,
        out_features: int,
        bias: bool = True,
        weight_init: Any = None,
        bias_init: Any = None,
        dtype: Type | None = None,
    ) -> None:
        super().__init__(in_features, out_features, weight_init, bias_init, bias, None, dtype or float32)
        self.in_features, self.out_features = in_features, out_features


class Embedding(Cell):
    def __init__(
        self,
        num_embeddings: int,
        embedding_dim: int,
        padding_idx: int | None = None,
        *,
        _weight: Any = None,
        dtype: Any = None,
    ) -> None:
        self.num_embeddings, self.embedding_dim, self.padding_idx = num_embeddings, embedding_dim, padding_idx
        self.weight = Parameter(F.randn(num_embeddings, embedding_dim, dtype=dtype) if _weight is None else _weight)
        if padding_idx is not None and _weight is None:
            self.weight[padding_idx] = 0

    def construct(self, input: Tensor) -> Tensor:
        return F.embedding(input, self.weight, self.padding_idx)


class PReLU(Cell):
    def __init__(self, num_parameters: int = 1, init: float = 0.25, dtype: Type | None = None) -> None:
        self.weight = Parameter(F.full(num_parameters, init, dtype=dtype or float32))

    def construct(self, input: Tensor) -> Tensor:
        return F.prelu(input, self.weight)


class _Conv(Cell):
    _rank = 2

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Ints,
        stride: Ints = 1,
        padding: Any = 0,
        dilation: Ints = 1,
        groups: int = 1,
        bias: bool = True,
        padding_mode: str = "zeros",
        dtype: Type | None = None,
    ) -> None:
        self.in_channels, self.out_channels, self.groups = in_channels, out_channels, groups
        self.kernel_size = repeated(kernel_size, self._rank, "kernel_size")
        self.stride, self.padding, self.dilation = stride, padding, dilation
        self.padding_mode = one_of(padding_mode, ("zeros", "reflect", "replicate", "circular"), "padding_mode")
        shape = (out_channels, in_channels // groups, *self.kernel_size)
        self.weight = weight_of(None, shape, product(shape[1:]), dtype or float32, "weight")
        self.bias = weight_of(None, out_channels, product(shape[1:]), dtype or float32, "bias") if bias else None

    def construct(self, input: Tensor) -> Tensor:
        padding = self.padding
        if self.padding_mode != "zeros":
            amounts = [n for n in repeated(padding, self._rank, "padding")[::-1] for _ in range(2)]
            input, padding = F.pad(input, amounts, self.padding_mode), 0
        convolve = getattr(functional, f"conv{self._rank}d")
        return convolve(input, self.weight, self.bias, self.stride, padding, self.dilation, self.groups)


class Conv1d(_Conv):
    _rank = 1


class Conv2d(_Conv):
    pass


class Conv3d(_Conv):
    _rank = 3


class _Normalization(Cell):
    weight = bias = None

    def _configure(self, shape: Ints, eps: float, scaled: bool, shifted: bool, dtype: Type | None) -> None:
        self.eps = eps
        if scaled:
            self.weight = Parameter(F.ones(shape, dtype))
        if shifted:
            self.bias = Parameter(F.zeros(shape, dtype))


class LayerNorm(_Normalization):
    def __init__(
        self,
        normalized_shape: Ints,
        eps: float = 1e-5,
        elementwise_affine: bool = True,
        bias: bool = True,
        dtype: Any = None,
    ) -> None:
        self.normalized_shape = as_tuple(normalized_shape)
        self._configure(normalized_shape, eps, elementwise_affine, elementwise_affine and bias, dtype)

    def construct(self, input: Tensor) -> Tensor:
        return F.layer_norm(input, self.normalized_shape, self.weight, self.bias, self.eps)


class GroupNorm(_Normalization):
    def __init__(
        self, num_groups: int, num_channels: int, eps: float = 1e-5, affine: bool = True, dtype: Any = None
    ) -> None:
        self.num_groups, self.num_channels = num_groups, num_channels
        self._configure(num_channels, eps, affine, affine, dtype)

    def construct(self, input: Tensor) -> Tensor:
        return F.group_norm(input, self.num_groups, self.weight, self.bias, self.eps)


class _BatchNorm(_Normalization):
    running_mean = running_var = None

    def __init__(
        self,
        num_features: int,
        eps: float = 1e-5,
        momentum: float | None = 0.1,
        affine: bool = True,
        track_running_stats: bool = True,
        dtype: Type | None = None,
    ) -> None:
        self.num_features, self.momentum = num_features, momentum
        self._configure(num_features, eps, affine, affine, dtype)
        if track_running_stats:
            self.running_mean = Parameter(F.zeros(num_features, dtype), requires_grad=False)
            self.running_var = Parameter(F.ones(num_features, dtype), requires_grad=False)
            self.num_batches_tracked = Parameter(Tensor(0), requires_grad=False)

    def construct(self, input: Tensor) -> Tensor:
        momentum, is_tracked = self.momentum, self.running_mean is not None
        if self.training and is_tracked:
            count = F.assign_add(self.num_batches_tracked, 1)
            momentum = 1 / count if momentum is None else momentum
        state = self.running_mean, self.running_var, self.weight, self.bias
        return F.batch_norm(input, *state, self.training or not is_tracked, momentum, self.eps)


class BatchNorm1d(_BatchNorm):
    pass


class BatchNorm2d(_BatchNorm):
    pass


class BatchNorm3d(_BatchNorm):
    pass
