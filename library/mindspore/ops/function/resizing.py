"""Resizing by interpolation, one axis at a time."""

from typing import Any

import _msc
from _array.axes import along
from _array.precision import in_float32
from _msc import select
from mindspore._arguments import one_of, repeated
from mindspore._typing import Function, Ints
from mindspore.common.dtype import float64, int64
from mindspore.common.tensor import Tensor
from mindspore.ops.function.elementwise import clamp, to_float
from mindspore.ops.function.pooling import adaptive

# Positions in the input, each with its weight.
Taps = list[tuple[Tensor, Tensor]]


def _cubic_taps(place: Tensor, a: float) -> Taps:
    """Keys' kernel, whose slope at a distance of 1 is `a`."""

    def weight(d: Tensor) -> Tensor:
        return select(d <= 1, ((a + 2) * d - (a + 3)) * d * d + 1, a * (((d - 5) * d + 8) * d - 4))

    positions = [_msc.floor(place) + offset for offset in (-1, 0, 1, 2)]
    return [(position, weight(_msc.abs(place - position))) for position in positions]


def _taps(place: Tensor, extent: int, mode: str, is_centred: bool) -> Taps:
    """The mode "cubic" is OpenCV's and PyTorch's. "bicubic" is MindSpore's, which has a table of 1,024 steps."""
    if mode == "cubic":
        return _cubic_taps(place, -0.75)
    if mode != "bicubic":
        low = _msc.floor(place)
        return [(low, low + 1 - place), (low + 1, place - low)]
    taps = _cubic_taps(_msc.round(place * 1024) / 1024, -0.5 if is_centred else -0.75)
    if not is_centred:
        return taps
    inside = [(position, weight * ((position >= 0) & (position < extent))) for position, weight in taps]
    total = sum([weight for _, weight in inside])
    return [(position, weight / total) for position, weight in inside]


def resample(
    x: Tensor, axis: int, count: int, mode: str, align_corners: bool, half_pixel: bool = True, scale: Any = None
) -> Tensor:
    """With `half_pixel`, samples stand at the centres of pixels. `scale` is by default the ratio of the extents."""
    extent, index = x.shape[axis], _msc.iota(Tensor, count)
    if mode == "nearest" and not align_corners and scale is None:
        return x[along(axis, (2 * index + half_pixel) * extent // (2 * count))]
    place = _msc.cast(index, float64._code)
    if align_corners:
        place = place * ((extent - 1) / max(count - 1, 1))
    else:
        place = (place + 0.5 * half_pixel) / (count / extent if scale is None else scale) - 0.5 * half_pixel
    if mode == "nearest":
        nearest = _msc.floor(place + 0.5 * (align_corners or half_pixel))
        return x[along(axis, _msc.min(nearest.astype(int64), extent - 1))]
    x = to_float(x)
    total: Any = 0
    for position, weight in _taps(place, extent, mode, half_pixel and not align_corners):
        share = _msc.cast(weight, x._code).reshape((-1,) + (1,) * (x.ndim - axis - 1))
        total = total + x[along(axis, clamp(position.astype(int64), 0, extent - 1))] * share
    return total


def interpolation(bicubic: str) -> Function:
    """`interpolate`, with this kernel for the mode "bicubic"."""

    @in_float32
    def interpolate(
        input: Tensor,
        size: Ints | None = None,
        scale_factor: Any = None,
        mode: str = "nearest",
        align_corners: bool | None = None,
        recompute_scale_factor: bool | None = None,
    ) -> Tensor:
        one_of(mode, ("nearest", "nearest-exact", "linear", "bilinear", "trilinear", "bicubic", "area"), "mode")
        if (size is None) == (scale_factor is None):
            raise ValueError("interpolate needs either 'size' or 'scale_factor'")
        rank = input.ndim - 2
        scales: Any = (None,) * rank
        if size is None:
            factors = (scale_factor,) * rank if isinstance(scale_factor, (int, float)) else scale_factor
            size = [int(extent * factor) for extent, factor in zip(input.shape[2:], factors, strict=True)]
            scales = scales if recompute_scale_factor else factors
        if mode == "area":
            return adaptive(rank, False)(input, size)
        kernel = bicubic if mode == "bicubic" else mode.removesuffix("-exact")
        for axis, (count, scale) in enumerate(zip(repeated(size, rank, "size"), scales), 2):
            input = resample(input, axis, count, kernel, bool(align_corners), mode != "nearest", scale)
        return input

    return interpolate


interpolate = interpolation("bicubic")
