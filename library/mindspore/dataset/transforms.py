"""Transforms of any column, for `Dataset.map`."""

from typing import Any

import numpy as np
from mindspore._arguments import as_tuple
from mindspore._typing import Function
from mindspore.common.dtype import dtype_to_nptype, pytype_to_dtype
from mindspore.dataset import config
from mindspore.dataset._columns import fitted
from mindspore.dataset._stacks import Stackable
from mindspore.dataset.pipeline import composed


class Compose:
    def __init__(self, transforms: list[Function]) -> None:
        self.transforms = transforms

    def __call__(self, *values: Any) -> Any:
        return composed(self.transforms)(*values)

    @property
    def _steps(self) -> list[Function]:
        """What `map` may apply in place of this."""
        return self.transforms if type(self) is Compose else [self]


class RandomApply(Compose):
    def __init__(self, transforms: list[Function], prob: float = 0.5) -> None:
        self.transforms, self.prob = transforms, prob

    def __call__(self, *values: Any) -> Any:
        return composed(self.transforms if config.generator().random() < self.prob else ())(*values)


class RandomChoice(Compose):
    def __call__(self, *values: Any) -> Any:
        return self.transforms[config.generator().integers(len(self.transforms))](*values)


class RandomOrder(Compose):
    def __call__(self, *values: Any) -> Any:
        return composed([self.transforms[k] for k in config.generator().permutation(len(self.transforms))])(*values)


class TypeCast(Stackable):
    def __init__(self, data_type: Any) -> None:
        self.data_type = dtype_to_nptype(pytype_to_dtype(data_type))

    def _of_stack(self, values: Any) -> Any:
        return values.astype(self.data_type)


class Fill(Stackable):
    def __init__(self, fill_value: Any) -> None:
        self.fill_value = fill_value

    def _of_stack(self, values: Any) -> Any:
        return np.full_like(values, self.fill_value)


class OneHot(Stackable):
    def __init__(self, num_classes: int, smoothing_rate: float = 0.0) -> None:
        self.num_classes, self.smoothing_rate = num_classes, smoothing_rate

    def _of_stack(self, values: Any) -> Any:
        label = values.reshape(len(values), *[extent for extent in values.shape[1:] if extent != 1])
        for extreme in (label.min(), label.max()):
            if not 0 <= extreme < self.num_classes:
                raise RuntimeError(f"the label {extreme} is not one of {self.num_classes} classes")
        hot = (label[..., None] == np.arange(self.num_classes)).astype(label.dtype)
        return hot * (1 - self.smoothing_rate) + self.smoothing_rate / self.num_classes if self.smoothing_rate else hot


class PadEnd:
    def __init__(self, pad_shape: Any, pad_value: Any = None) -> None:
        self.pad_shape, self.pad_value = as_tuple(pad_shape), pad_value or 0

    def __call__(self, value: Any) -> Any:
        shape = [own if extent is None else extent for extent, own in zip(self.pad_shape, value.shape, strict=True)]
        return fitted(value, shape, self.pad_value)


class Concatenate:
    def __init__(self, axis: int = 0, prepend: Any = None, append: Any = None) -> None:
        self.axis, self.prepend, self.append = axis, prepend, append

    def __call__(self, *values: Any) -> Any:
        return np.concatenate([part for part in (self.prepend, *values, self.append) if part is not None], self.axis)


class Duplicate:
    def __call__(self, value: Any) -> tuple[Any, Any]:
        return value, value.copy()
