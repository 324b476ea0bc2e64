"""Transforms of images that are arrays of (height, width, channel), for `Dataset.map`."""

from enum import Enum
from typing import Any

import numpy as np

from mindspore._arguments import repeated
from mindspore._typing import Ints
from mindspore.common.dtype import float32
from mindspore.common.tensor import Tensor
from mindspore.dataset import config
from mindspore.dataset.transforms import TypeCast
from mindspore.ops.function.pooling import resample


class Inter(Enum):
    NEAREST = "nearest"
    LINEAR = BILINEAR = "linear"
    CUBIC = BICUBIC = "bicubic"


class Border(Enum):
    CONSTANT = "constant"
    EDGE = "edge"
    REFLECT = "reflect"
    SYMMETRIC = "symmetric"


class Rescale:
    def __init__(self, rescale: float, shift: float) -> None:
        self.rescale, self.shift = rescale, shift

    def __call__(self, image: Any) -> Any:
        return image.astype(np.float32) * self.rescale + self.shift


class Normalize:
    def __init__(self, mean: Any, std: Any, is_hwc: bool = True) -> None:
        self.mean, self.std = [np.array(each, np.float32).reshape(-1 if is_hwc else (-1, 1, 1)) for each in (mean, std)]
        if self.mean.shape != self.std.shape or (self.std <= 0).any():
            raise ValueError(f"'std' must have a positive number for each of {len(self.mean)} means, but got {std}")

    def __call__(self, image: Any) -> Any:
        result = (image.astype(np.float32) - self.mean) / self.std
        if result.size != image.size:
            raise RuntimeError(f"{len(self.mean)} means do not fit an image of shape {image.shape}")
        return result.reshape(image.shape)


class HWC2CHW:
    def __call__(self, image: Any) -> Any:
        return image if image.ndim == 2 else image.transpose(2, 0, 1)


class ToTensor(TypeCast):
    def __init__(self, output_type: Any = float32) -> None:
        super().__init__(output_type)

    def __call__(self, image: Any) -> Any:
        return super().__call__(np.atleast_3d(image).transpose(2, 0, 1) / 255)


ToType = TypeCast


class Resize:
    """One int is the length of the shorter side."""

    def __init__(self, size: Ints, interpolation: Inter = Inter.LINEAR) -> None:
        self.size, self.interpolation = size, interpolation

    def __call__(self, image: Any) -> Any:
        sides, mode, x = image.shape[:2], self.interpolation.value, Tensor(image, float32)
        size = [int(self.size * side / min(sides)) for side in sides] if isinstance(self.size, int) else self.size
        for axis, count in enumerate(size):
            x = resample(x, axis, count, mode, False, mode != "nearest")
        if image.dtype.kind != "f":
            x = (x + 0.5).floor().clamp(np.iinfo(image.dtype).min, np.iinfo(image.dtype).max)
        return x.asnumpy().astype(image.dtype)


class Pad:
    """`padding` is for every side, for (left and right, top and bottom), or for (left, top, right, bottom)."""

    def __init__(self, padding: Ints, fill_value: int = 0, padding_mode: Border = Border.CONSTANT) -> None:
        self.padding = (padding,) * 4 if isinstance(padding, int) else (tuple(padding) * 2)[:4]
        self._options = {"constant_values": fill_value} if padding_mode is Border.CONSTANT else {}
        self._mode = padding_mode.value

    def __call__(self, image: Any) -> Any:
        left, top, right, bottom = self.padding
        return np.pad(image, [(top, bottom), (left, right), (0, 0)][: image.ndim], self._mode, **self._options)


class CenterCrop:
    def __init__(self, size: Ints) -> None:
        self.size = repeated(size, 2, "size")

    def _corner(self, room: int) -> int:
        return room // 2

    def __call__(self, image: Any) -> Any:
        rooms = [side - size for side, size in zip(image.shape, self.size)]
        if min(rooms) < 0:
            raise RuntimeError(f"a crop of {self.size} does not fit an image of shape {image.shape}")
        top, left = map(self._corner, rooms)
        return image[top : top + self.size[0], left : left + self.size[1]]


class RandomCrop(CenterCrop):
    def __init__(
        self, size: Ints, padding: Any = None, *, fill_value: int = 0, padding_mode: Border = Border.CONSTANT
    ) -> None:
        super().__init__(size)
        self._pad = Pad(padding or 0, fill_value, padding_mode)

    def _corner(self, room: int) -> int:
        return int(config.generator().integers(room + 1))

    def __call__(self, image: Any) -> Any:
        return super().__call__(self._pad(image))


class HorizontalFlip:
    _axis = 1
    prob = 1.0

    def __call__(self, image: Any) -> Any:
        return np.flip(image, self._axis) if config.generator().random() < self.prob else image


class VerticalFlip(HorizontalFlip):
    _axis = 0


class RandomHorizontalFlip(HorizontalFlip):
    def __init__(self, prob: float = 0.5) -> None:
        self.prob = prob


class RandomVerticalFlip(RandomHorizontalFlip):
    _axis = 0
