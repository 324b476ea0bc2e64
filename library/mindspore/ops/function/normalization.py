"""Normalization. Statistics of half-precision inputs are computed in float32."""

from typing import Any

import _msc
from _array.dtypes import FLOAT32
from _array.precision import in_float32, widened
from mindspore._arguments import as_tuple, one_of
from mindspore._typing import Axes, Ints
from mindspore.common.tensor import Tensor
from mindspore.ops.function.graph import assign
from mindspore.ops.function.reduction import mean, vector_norm
from mindspore.ops.function.shaping import pad_axis


def _rescaled(x: Tensor, centre: Tensor | None, axes: Axes, eps: float) -> tuple[Tensor, Tensor, Tensor]:
    """`(x - centre) * scale`, the mean square of `x - centre`, and the scale, although the squares may overflow."""
    most = 1e18 if x._code == FLOAT32 else 1e153
    if not _msc.staging():  # As in `sum_of_squares`, the host tries the plain way.
        terms = x if centre is None else x - centre
        square = mean(terms * terms, axes, True)
        if _msc.prod(square < most):
            scale = 1 / _msc.sqrt(square + eps)
            return terms * scale, square, scale
    # It is exactly 1 for ordinary values. If the sum overflows, the result is NaN.
    shrink = _msc.min(most / _msc.sum(_msc.abs(_msc.stop_gradient(x)), axes, True), 1)
    terms = x * shrink if centre is None else x * shrink - centre * shrink
    square = mean(terms * terms, axes, True)
    scale = 1 / _msc.sqrt(square + eps * shrink * shrink)
    return terms * scale, square / shrink / shrink, scale * shrink


def standardized(x: Tensor, axes: Axes, eps: float) -> tuple[Tensor, Tensor, Tensor]:
    """The result, with the mean and the biased variance, which keep their axes."""
    x = widened(x)
    centre = mean(x, axes, True)
    result, variance, _ = _rescaled(x, centre, axes, eps)
    return result, centre, variance


def affine(x: Tensor, weight: Tensor | None, bias: Tensor | None, like: Tensor) -> Tensor:
    if weight is not None:
        x = x * weight
    return _msc.cast(x if bias is None else x + bias, like._code)


def per_channel(values: Any, x: Tensor) -> Any:
    """Values for each channel, shaped to broadcast along axis 1."""
    if values is None:
        return None
    if x.ndim < 2 or x.shape[1] != values.size:
        raise ValueError(f"there are values for {values.size} channels, but the input has shape {x.shape}")
    return _msc.reshape(values, (-1,) + (1,) * (x.ndim - 2))


def bias_add(input_x: Tensor, bias: Tensor) -> Tensor:
    return input_x + per_channel(bias, input_x)


def layer_norm(
    input: Tensor, normalized_shape: Ints, weight: Tensor | None = None, bias: Tensor | None = None, eps: float = 1e-5
) -> Tensor:
    extents = as_tuple(normalized_shape)
    if input.shape[-len(extents) :] != extents:
        raise ValueError(f"an input of shape {input.shape} does not end in the normalized shape {extents}")
    return affine(standardized(input, tuple(range(-len(extents), 0)), eps)[0], weight, bias, input)


def rms_norm(x: Tensor, gamma: Tensor, epsilon: float = 1e-6) -> tuple[Tensor, Tensor]:
    result, _, scale = _rescaled(widened(x), None, tuple(range(-gamma.ndim, 0)), epsilon)
    return affine(result, gamma, None, x), scale


def group_norm(
    input: Tensor, num_groups: int, weight: Tensor | None = None, bias: Tensor | None = None, eps: float = 1e-5
) -> Tensor:
    if input.shape[1] % num_groups:
        raise ValueError(f"{input.shape[1]} channels do not divide into {num_groups} groups")
    result = standardized(input.reshape(len(input), num_groups, -1), 2, eps)[0].reshape(input.shape)
    return affine(result, per_channel(weight, input), per_channel(bias, input), input)


def batch_norm(
    input_x: Tensor,
    running_mean: Any,
    running_var: Any,
    weight: Tensor | None,
    bias: Tensor | None,
    training: bool = False,
    momentum: Any = 0.1,
    eps: float = 1e-5,
) -> Tensor:
    x = input_x
    if not training:
        variance = widened(running_var)
        scale = 1 / _msc.sqrt(variance + eps + 0 * variance)  # One that overflowed gives NaN, and not zeros.
        result = (widened(x) - per_channel(running_mean, x)) * per_channel(scale, x)
    else:
        result, centre, variance = standardized(x, (0, *range(2, x.ndim)), eps)
        if running_mean is not None:
            count = x.size // x.shape[1]
            track(running_mean, centre, momentum)
            track(running_var, variance * (count / max(count - 1, 1)), momentum)
    return affine(result, per_channel(weight, x), per_channel(bias, x), x)


def track(running: Tensor, observed: Tensor, momentum: float) -> None:
    blend = (1 - momentum) * widened(running) + momentum * observed.reshape(running.shape)
    assign(running, _msc.stop_gradient(blend))


@in_float32
def l2_normalize(x: Tensor, axis: Axes = 0, epsilon: float = 1e-4) -> Tensor:
    return x / _msc.max(vector_norm(x, 2, axis, True), epsilon**0.5)


@in_float32
def lrn(
    x: Tensor,
    depth_radius: int = 5,
    bias: float = 1.0,
    alpha: float = 1.0,
    beta: float = 0.5,
    norm_region: str = "ACROSS_CHANNELS",
) -> Tensor:
    one_of(norm_region, ("ACROSS_CHANNELS",), "norm_region")
    squares = _msc.unfold(pad_axis(x * x, 1, depth_radius, depth_radius), 1, 2 * depth_radius + 1, 1, 1)
    return x / (bias + alpha * _msc.sum(squares, 1)) ** beta
