"""The functions of neural networks, with PyTorch's parameters and defaults."""

from typing import Any

from _array.precision import in_float32
from mindspore._typing import Function, Ints
from mindspore.common.dtype import Type
from mindspore.common.tensor import Tensor
from mindspore.ops import function as F
from mindspore.ops.function import (
    adaptive_avg_pool1d, adaptive_avg_pool2d, adaptive_avg_pool3d, adaptive_max_pool1d, adaptive_max_pool2d,
    conv_transpose2d, cross_entropy, fold, gelu, group_norm, hardshrink, hardsigmoid, hardswish, l1_loss,
    layer_norm, logsigmoid, max_unpool2d, mish, mse_loss, nll_loss, pixel_shuffle, prelu, relu, selu, sigmoid,
    soft_margin_loss, softplus, softshrink, tanh, unfold, dense as linear, embedding,
)  # fmt: skip
from mindspore.ops.function.convolution import convolve
from mindspore.ops.function.resizing import interpolation

interpolate = interpolation("cubic")


def _placed(input: Tensor, result: Tensor, inplace: bool) -> Tensor:
    return input.copy_(result) if inplace else result


def relu_(input: Tensor) -> Tensor:
    return relu(input, True)


def relu6(input: Tensor, inplace: bool = False) -> Tensor:
    return _placed(input, F.relu6(input), inplace)


def elu(input: Tensor, alpha: float = 1.0, inplace: bool = False) -> Tensor:
    return _placed(input, F.elu(input, alpha), inplace)


def silu(input: Tensor, inplace: bool = False) -> Tensor:
    return _placed(input, F.silu(input), inplace)


def hardtanh(input: Tensor, min_val: float = -1.0, max_val: float = 1.0, inplace: bool = False) -> Tensor:
    return _placed(input, F.hardtanh(input, min_val, max_val), inplace)


def threshold(input: Tensor, threshold: float, value: float, inplace: bool = False) -> Tensor:
    return _placed(input, F.threshold(input, threshold, value), inplace)


def dropout(input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False) -> Tensor:
    return _placed(input, F.dropout(input, p, training), inplace)


def dropout2d(input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False) -> Tensor:
    return _placed(input, F.dropout2d(input, p, training), inplace)


def leaky_relu(input: Tensor, negative_slope: float = 0.01) -> Tensor:
    return F.where(input > 0, input, input * negative_slope)


def glu(input: Tensor, dim: int = -1) -> Tensor:
    return F.glu(input, dim)


def softmax(input: Tensor, dim: int | None = None, dtype: Type | None = None) -> Tensor:
    return F.softmax(input, -1 if dim is None else dim, dtype=dtype)


def log_softmax(input: Tensor, dim: int | None = None, *, dtype: Type | None = None) -> Tensor:
    return F.log_softmax(input.to(dtype), -1 if dim is None else dim)


@in_float32
def normalize(input: Tensor, p: float = 2.0, dim: int = 1, eps: float = 1e-12) -> Tensor:
    return input / F.clamp(F.vector_norm(input, p, dim, True), eps)


def batch_norm(
    input: Tensor,
    running_mean: Any,
    running_var: Any,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    training: bool = False,
    momentum: float = 0.1,
    eps: float = 1e-5,
) -> Tensor:
    return F.batch_norm(input, running_mean, running_var, weight, bias, training, momentum, eps)


def one_hot(tensor: Tensor, num_classes: int = -1) -> Tensor:
    return F.one_hot(tensor, int(F.amax(tensor)) + 1 if num_classes == -1 else num_classes)


def pad(input: Tensor, pad: Any, mode: str = "constant", value: float | None = None) -> Tensor:
    return F.pad(input, pad, mode, value)


def _convolution(rank: int) -> Function:
    def conv(
        input: Tensor,
        weight: Tensor,
        bias: Any = None,
        stride: Ints = 1,
        padding: Any = 0,
        dilation: Ints = 1,
        groups: int = 1,
    ) -> Tensor:
        if input.ndim == rank + 1:
            return conv(input[None], weight, bias, stride, padding, dilation, groups)[0]
        mode, amount = (padding, 0) if isinstance(padding, str) else ("pad", padding)
        return convolve(rank, input, weight, bias, stride, mode, amount, dilation, groups)

    return conv


def _average(pool: Function) -> Function:
    return lambda input, kernel_size, stride=None, *args, **kwargs: pool(
        input, kernel_size, stride or kernel_size, *args, **kwargs
    )


conv1d, conv2d, conv3d = map(_convolution, (1, 2, 3))
avg_pool1d, avg_pool2d, avg_pool3d = map(_average, (F.avg_pool1d, F.avg_pool2d, F.avg_pool3d))


def max_pool2d(
    input: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    dilation: Ints = 1,
    ceil_mode: bool = False,
    return_indices: bool = False,
) -> Any:
    return F.max_pool2d(input, kernel_size, stride, padding, dilation, return_indices, ceil_mode)


def binary_cross_entropy(input: Tensor, target: Tensor, weight: Any = None, reduction: str = "mean") -> Tensor:
    return F.binary_cross_entropy(input, target, weight, reduction)


def binary_cross_entropy_with_logits(
    input: Tensor, target: Tensor, weight: Any = None, reduction: str = "mean", pos_weight: Any = None
) -> Tensor:
    return F.binary_cross_entropy_with_logits(input, target, weight, pos_weight, reduction)


@in_float32
def kl_div(input: Tensor, target: Tensor, reduction: str = "mean", log_target: bool = False) -> Tensor:
    return F.kl_div(input, F.exp(target) if log_target else target, reduction)


def smooth_l1_loss(input: Tensor, target: Tensor, reduction: str = "mean", beta: float = 1.0) -> Tensor:
    return F.smooth_l1_loss(input, target, beta, reduction)
