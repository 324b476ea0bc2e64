"""Transforms of images that are arrays of (height, width, channel), for `Dataset.map`."""

import math
from enum import Enum
from typing import Any

import numpy as np

from mindspore._arguments import repeated
from mindspore._typing import Ints
from mindspore.common.dtype import float32
from mindspore.common.tensor import Tensor
from mindspore.dataset import config
from mindspore.dataset._stacks import Stackable
from mindspore.dataset.transforms import TypeCast
from mindspore.ops.function.resizing import resample


class Inter(Enum):
    NEAREST = "nearest"
    LINEAR = BILINEAR = "linear"
    CUBIC = BICUBIC = "cubic"


class Border(Enum):
    CONSTANT = "constant"
    EDGE = "edge"
    REFLECT = "reflect"
    SYMMETRIC = "symmetric"


class Rescale(Stackable):
    def __init__(self, rescale: float, shift: float) -> None:
        self.rescale, self.shift = rescale, shift

    def _of_stack(self, values: Any) -> Any:
        return values.astype(np.float32) * self.rescale + self.shift


class Normalize(Stackable):
    def __init__(self, mean: Any, std: Any, is_hwc: bool = True) -> None:
        self.mean, self.std = [np.array(each, np.float32).reshape(-1 if is_hwc else (-1, 1, 1)) for each in (mean, std)]
        if self.mean.shape != self.std.shape or (self.std <= 0).any():
            raise ValueError(f"'std' must have a positive number for each of {len(self.mean)} means, but got {std}")

    def _of_stack(self, values: Any) -> Any:
        channels = values.shape[-self.mean.ndim] if values.ndim > 3 else 1
        if len(self.mean) not in (1, channels):
            raise RuntimeError(f"{len(self.mean)} means do not fit an image of shape {values.shape[1:]}")
        return ((values.astype(np.float32) - self.mean) / self.std).reshape(values.shape)


class HWC2CHW(Stackable):
    def _of_stack(self, values: Any) -> Any:
        return values if values.ndim == 3 else values.transpose(0, 3, 1, 2).copy()


class ToTensor(TypeCast):
    def __init__(self, output_type: Any = float32) -> None:
        super().__init__(output_type)

    def _of_stack(self, values: Any) -> Any:
        return super()._of_stack((values[:, None] if values.ndim == 3 else values.transpose(0, 3, 1, 2)) / 255)


ToType = TypeCast


def _resized(images: Any, size: Any, interpolation: Inter) -> Any:
    x = Tensor(images, float32)
    for axis, count in enumerate(size, 1):
        x = resample(x, axis, count, interpolation.value, False, interpolation is not Inter.NEAREST)
    if images.dtype.kind != "f":
        x = (x + 0.5).floor().clamp(np.iinfo(images.dtype).min, np.iinfo(images.dtype).max)
    return x.asnumpy().astype(images.dtype)


class Resize(Stackable):
    """One int is the length of the shorter side."""

    def __init__(self, size: Ints, interpolation: Inter = Inter.LINEAR) -> None:
        self.size, self.interpolation = size, interpolation

    def _of_stack(self, values: Any) -> Any:
        sides = values.shape[1:3]
        size = [int(self.size * side / min(sides)) for side in sides] if isinstance(self.size, int) else self.size
        return _resized(values, size, self.interpolation)


class Pad(Stackable):
    """`padding` is for every side, for (left and right, top and bottom), or for (left, top, right, bottom)."""

    def __init__(self, padding: Ints, fill_value: Ints = 0, padding_mode: Border = Border.CONSTANT) -> None:
        self.padding = (padding,) * 4 if isinstance(padding, int) else (tuple(padding) * 2)[:4]
        self.fill_value, self.padding_mode = fill_value, padding_mode

    def _of_stack(self, values: Any) -> Any:
        left, top, right, bottom = self.padding
        if self.padding_mode is not Border.CONSTANT:
            widths = [(0, 0), (top, bottom), (left, right), (0, 0)]
            return np.pad(values, widths[: values.ndim], self.padding_mode.value)
        count, height, width, *channels = values.shape
        result = np.full((count, top + height + bottom, left + width + right, *channels), self.fill_value, values.dtype)
        result[:, top : top + height, left : left + width] = values
        return result


def _room(images: Any, size: tuple[int, ...]) -> list[int]:
    room = [side - extent for side, extent in zip(images.shape[1:], size)]
    if min(room) < 0:
        raise RuntimeError(f"a crop of {size} does not fit an image of shape {images.shape[1:]}")
    return room


class Crop(Stackable):
    def __init__(self, coordinates: tuple[int, int], size: Ints) -> None:
        self.coordinates, self.size = coordinates, repeated(size, 2, "size")

    def _of_stack(self, values: Any) -> Any:
        rest = values[:, self.coordinates[0] :, self.coordinates[1] :]
        _room(rest, self.size)
        return rest[:, : self.size[0], : self.size[1]]


class CenterCrop(Stackable):
    def __init__(self, size: Ints) -> None:
        self.size = repeated(size, 2, "size")

    def _of_stack(self, values: Any) -> Any:
        down, across = _room(values, self.size)
        return Crop((down // 2, across // 2), self.size)._of_stack(values)


class RandomCrop(Stackable):
    def __init__(
        self,
        size: Ints,
        padding: Any = None,
        pad_if_needed: bool = False,
        fill_value: Ints = 0,
        padding_mode: Border = Border.CONSTANT,
    ) -> None:
        self.size, self.padding, self.pad_if_needed = repeated(size, 2, "size"), padding or 0, pad_if_needed
        self._border = fill_value, padding_mode

    def _of_stack(self, values: Any) -> Any:
        values, (height, width) = Pad(self.padding, *self._border)._of_stack(values), self.size
        if self.pad_if_needed:
            lacking = max(width - values.shape[2], 0), max(height - values.shape[1], 0)
            values = Pad(lacking, *self._border)._of_stack(values)
        tops, lefts = [
            config.generator().integers(room + 1, size=len(values)).tolist() for room in _room(values, self.size)
        ]
        corners = enumerate(zip(tops, lefts))
        return np.array([values[k, top : top + height, left : left + width] for k, (top, left) in corners])


class RandomResizedCrop:
    """Crops a share of the area within `scale`, whose width over its height is within `ratio`."""

    def __init__(
        self,
        size: Ints,
        scale: tuple[float, float] = (0.08, 1.0),
        ratio: tuple[float, float] = (3 / 4, 4 / 3),
        interpolation: Inter = Inter.BILINEAR,
        max_attempts: int = 10,
    ) -> None:
        self.size, self.scale, self.ratio = repeated(size, 2, "size"), scale, ratio
        self.interpolation, self.max_attempts = interpolation, max_attempts

    def _sides(self, height: int, width: int) -> tuple[int, int]:
        random = config.generator()
        for _ in range(self.max_attempts):
            area, ratio = height * width * random.uniform(*self.scale), math.exp(random.uniform(*np.log(self.ratio)))
            sides = round(math.sqrt(area / ratio)), round(math.sqrt(area * ratio))
            if 0 < sides[0] <= height and 0 < sides[1] <= width:
                return sides
        return min(height, round(width / self.ratio[0])), min(width, round(height * self.ratio[1]))

    def __call__(self, image: Any) -> Any:
        return _resized(RandomCrop(self._sides(*image.shape[:2]))(image)[None], self.size, self.interpolation)[0]


class HorizontalFlip(Stackable):
    _axis = 2
    prob = 1.0

    def _of_stack(self, values: Any) -> Any:
        result, chosen = values.copy(), config.generator().random(len(values)) < self.prob
        result[chosen] = np.flip(values[chosen], self._axis)
        return result


class VerticalFlip(HorizontalFlip):
    _axis = 1


class RandomHorizontalFlip(HorizontalFlip):
    def __init__(self, prob: float = 0.5) -> None:
        self.prob = prob


class RandomVerticalFlip(RandomHorizontalFlip):
    _axis = 1
