"""Convolutions, each one matrix product over the input's patches."""

from collections.abc import Sequence
from typing import Any

import _msc
from _array.manipulation import moveaxis as movedim, swapaxes
from _array.precision import in_float32
from mindspore._arguments import product, repeated
from mindspore._typing import Ints
from mindspore.common.tensor import Tensor
from mindspore.ops.function.normalization import bias_add
from mindspore.ops.function.windows import Window, padding_pairs


def _check(x: Tensor, weight: Tensor, rank: int, channels: int) -> None:
    if x.ndim != rank + 2 or weight.ndim != rank + 2:
        raise ValueError(f"a {rank}-D convolution needs rank {rank + 2}, but got shapes {x.shape} and {weight.shape}")
    if x.shape[1] != channels:
        raise ValueError(f"the convolution takes {channels} channels, but the input has shape {x.shape}")


def convolve(
    rank: int,
    x: Tensor,
    weight: Tensor,
    bias: Any,
    stride: Ints,
    pad_mode: str,
    padding: Ints,
    dilation: Ints,
    groups: int,
) -> Tensor:
    _check(x, weight, rank, weight.shape[1] * groups)
    window = Window(rank, weight.shape[2:], stride, dilation)
    patches = window.patches(window.padded(x, window.padding(x.shape[2:], pad_mode, padding)))
    places = patches.shape[rank + 1 :]
    lead, depth = () if groups == 1 else (groups,), product(weight.shape[1:])
    flat = _msc.matmul(weight.reshape((*lead, -1, depth)), patches.reshape((*lead, depth, product(places))))
    output = swapaxes(flat.reshape((len(weight), *places)), 0, 1)
    return output.copy() if bias is None else bias_add(output, bias)


@in_float32
def convolve_transposed(
    rank: int,
    x: Tensor,
    weight: Tensor,
    bias: Any,
    stride: Ints,
    pad_mode: str,
    padding: Ints,
    output_padding: Ints,
    dilation: Ints,
    groups: int,
    extents: Sequence[int] | None = None,
) -> Tensor:
    """The gradient of `convolve` for an input with these `extents`, or by default the smallest that gives `x`."""
    _check(x, weight, rank, len(weight))
    window = Window(rank, weight.shape[2:], stride, dilation)
    if extents is None and pad_mode.lower() == "same":
        extents = [n * step for n, step in zip(x.shape[2:], window.strides)]
    elif extents is None and pad_mode.lower() == "valid":
        extents = [n * step + max(span - step, 0) for n, step, span in zip(x.shape[2:], window.strides, window.spans)]
    covered = [(n - 1) * step + span for n, step, span in zip(x.shape[2:], window.strides, window.spans)]
    pairs = window.padding(extents or covered, pad_mode, padding)
    if extents is None:
        extra = repeated(output_padding, rank, "output_padding")
        extents = [n - sum(pair) + more for n, pair, more in zip(covered, pairs, extra)]

    places = (len(x), *x.shape[2:])
    kernels = swapaxes(weight.reshape(groups, len(weight) // groups, -1), 1, 2)
    flat = _msc.matmul(kernels, swapaxes(x, 0, 1).reshape(groups, len(weight) // groups, product(places)))
    whole = window.overlaid(flat.reshape((groups * weight.shape[1], *window.sizes, *places)), covered)
    output = window.padded(
        whole, [(-before, n + before - full) for (before, _), n, full in zip(pairs, extents, covered)]
    )
    return output if bias is None else bias_add(output, bias)


def _convolution(rank: int) -> Any:
    def conv(
        input: Tensor,
        weight: Tensor,
        bias: Tensor | None = None,
        stride: Ints = 1,
        pad_mode: str = "valid",
        padding: Ints = 0,
        dilation: Ints = 1,
        groups: int = 1,
    ) -> Tensor:
        return convolve(rank, input, weight, bias, stride, pad_mode, padding, dilation, groups)

    return conv


conv1d = _convolution(1)
conv2d = _convolution(2)
conv3d = _convolution(3)


def conv_transpose2d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Ints = 1,
    padding: Ints = 0,
    output_padding: Ints = 0,
    groups: int = 1,
    dilation: Ints = 1,
) -> Tensor:
    return convolve_transposed(2, input, weight, bias, stride, "pad", padding, output_padding, dilation, groups)


def unfold(input: Tensor, kernel_size: Ints, dilation: Ints = 1, padding: Ints = 0, stride: Ints = 1) -> Tensor:
    if input.ndim != 4:
        raise ValueError(f"unfold takes a tensor of rank 4, not one of shape {input.shape}")
    window = Window(2, kernel_size, stride, dilation)
    patches = movedim(window.patches(window.padded(input, padding_pairs(padding, 2))), 3, 0)
    return patches.reshape(len(input), product(patches.shape[1:4]), -1)


@in_float32
def fold(
    input: Tensor, output_size: Any, kernel_size: Ints, dilation: Ints = 1, padding: Ints = 0, stride: Ints = 1
) -> Tensor:
    window, pairs = Window(2, kernel_size, stride, dilation), padding_pairs(padding, 2)
    sizes = repeated(output_size.tolist() if isinstance(output_size, Tensor) else output_size, 2, "output_size")
    extents = [n + sum(pair) for n, pair in zip(sizes, pairs)]
    places = [(n - span) // step + 1 for n, span, step in zip(extents, window.spans, window.strides)]
    patches = movedim(input.reshape((len(input), -1, *window.sizes, *places)), 0, 3)
    return window.padded(window.overlaid(patches, extents), [(-before, -after) for before, after in pairs])


def col2im(
    input_x: Tensor, output_size: Any, kernel_size: Ints, dilation: Ints, padding_value: Ints, stride: Ints
) -> Tensor:
    return fold(input_x, output_size, kernel_size, dilation, padding_value, stride)
