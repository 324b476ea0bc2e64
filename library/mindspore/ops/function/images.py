"""Sampling images on a grid, and the overlap of boxes."""

from collections.abc import Sequence
from typing import Any

import _msc
from _array.indexing import positions
from _array.manipulation import moveaxis as movedim, stack
from _array.precision import in_float32
from mindspore._arguments import one_of
from mindspore.common.dtype import int64
from mindspore.common.tensor import Tensor
from mindspore.ops.function.creation import meshgrid, ones_like
from mindspore.ops.function.elementwise import clamp


@in_float32
def affine_grid(theta: Tensor, size: Sequence[int], align_corners: bool = False) -> Tensor:
    def centres(count: int) -> Tensor:
        doubled = 2 * _msc.cast(_msc.iota(Tensor, count), theta._code) - (count - 1)
        return doubled / (max(count - 1, 1) if align_corners else count)

    axes = meshgrid(*[centres(count) for count in size[2:]], indexing="ij")
    points = stack([*axes[::-1], ones_like(axes[0])], -1).reshape(-1, len(axes) + 1)
    return (points @ theta.mT).reshape(size[0], *size[2:], len(axes))


def _pixel(place: Tensor, extent: int, padding_mode: str, align_corners: bool) -> Tensor:
    """A coordinate from -1 to 1, in pixels."""
    start, span = (0.0, extent - 1) if align_corners else (-0.5, extent)
    place = (place + 1) / 2 * span
    if padding_mode == "reflection":
        place = span - _msc.abs(place % max(2 * span, 1) - span)
    return place + start if padding_mode == "zeros" else clamp(place + start, 0, extent - 1)


@in_float32
def grid_sample(
    input: Tensor, grid: Tensor, mode: str = "bilinear", padding_mode: str = "zeros", align_corners: bool | None = None
) -> Tensor:
    one_of(mode, ("bilinear", "nearest"), "mode")
    one_of(padding_mode, ("zeros", "border", "reflection"), "padding_mode")
    if grid.ndim != input.ndim or grid.shape[-1] != input.ndim - 2 or len(grid) != len(input):
        raise ValueError(f"a grid of shape {grid.shape} does not fit an input of shape {input.shape}")
    corners: list[tuple[tuple[Tensor, ...], Any]] = [((positions(grid[..., 0], 0),), 1)]
    for axis, extent in enumerate(input.shape[2:]):
        place = _pixel(grid[..., -1 - axis], extent, padding_mode, bool(align_corners))
        low = _msc.round(place) if mode == "nearest" else _msc.floor(place)
        taps = [(low, ones_like(low))] if mode == "nearest" else [(low, low + 1 - place), (low + 1, place - low)]
        corners = [
            ((*key, clamp(tap.astype(int64), 0, extent - 1)), weight * share * ((tap >= 0) & (tap < extent)))
            for key, weight in corners
            for tap, share in taps
        ]
    pixels = movedim(input, 1, -1)
    terms = [pixels[key] * weight[..., None] for key, weight in corners]
    return movedim(sum(terms[1:], terms[0]), -1, 1)


@in_float32
def iou(anchor_boxes: Tensor, gt_boxes: Tensor, mode: str = "iou") -> Tensor:
    """A row for each of `gt_boxes`. A box has both its edges."""

    def area(low: Tensor, high: Tensor) -> Tensor:
        return _msc.prod(_msc.max(high - low + 1, 0), -1)

    a, b = anchor_boxes[None], gt_boxes[:, None]
    shared = area(_msc.max(a[..., :2], b[..., :2]), _msc.min(a[..., 2:], b[..., 2:]))
    whole = area(b[..., :2], b[..., 2:])
    if one_of(mode, ("iou", "iof"), "mode") == "iou":
        whole = whole + area(a[..., :2], a[..., 2:]) - shared
    return shared / whole
