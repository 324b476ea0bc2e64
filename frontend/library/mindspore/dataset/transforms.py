"""Transforms of any column, for `Dataset.map`."""

from typing import Any

import numpy as np

from mindspore._arguments import as_tuple
from mindspore._typing import Function
from mindspore.common.dtype import dtype_to_nptype, pytype_to_dtype
from mindspore.dataset import config
from mindspore.dataset.pipeline import composed


class Compose:
    def __init__(self, transforms: list[Function]) -> None:
        self.transforms = transforms

    def __call__(self, *values: Any) -> Any:
        return composed(self.transforms)(*values)


class RandomApply(Compose):
    def __init__(self, transforms: list[Function], prob: float = 0.5) -> None:
        self.transforms, self.prob = transforms, prob

    def __call__(self, *values: Any) -> Any:
        return composed(self.transforms if config.generator().random() < self.prob else ())(*values)


class RandomChoice(Compose):
    def __call__(self, *values: Any) -> Any:
        return self.transforms[config.generator().integers(len(self.transforms))](*values)


class TypeCast:
    def __init__(self, data_type: Any) -> None:
        self.data_type = dtype_to_nptype(pytype_to_dtype(data_type))

    def __call__(self, value: Any) -> Any:
        return np.asarray(value).astype(self.data_type)


class OneHot:
    def __init__(self, num_classes: int, smoothing_rate: float = 0.0) -> None:
        self.num_classes, self.smoothing_rate = num_classes, smoothing_rate

    def __call__(self, label: Any) -> Any:
        label = np.squeeze(label)
        if label.min() < 0 or label.max() >= self.num_classes:
            raise RuntimeError(f"the label {label} is not one of {self.num_classes} classes")
        hot = (label[..., None] == np.arange(self.num_classes)).astype(label.dtype)
        return hot * (1 - self.smoothing_rate) + self.smoothing_rate / self.num_classes if self.smoothing_rate else hot


class PadEnd:
    def __init__(self, pad_shape: Any, pad_value: Any = None) -> None:
        self.pad_shape, self.pad_value = as_tuple(pad_shape), pad_value or 0

    def __call__(self, value: Any) -> Any:
        shape = [own if extent is None else extent for extent, own in zip(self.pad_shape, value.shape, strict=True)]
        padded, kept = np.full(shape, self.pad_value, value.dtype), tuple(map(slice, map(min, shape, value.shape)))
        padded[kept] = value[kept]
        return padded


class Duplicate:
    def __call__(self, value: Any) -> tuple[Any, Any]:
        return value, value.copy()
