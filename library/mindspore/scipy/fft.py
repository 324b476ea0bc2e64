"""The discrete cosine transform of type 2."""

from typing import Any

from _array import fourier
from mindspore.common.tensor import Tensor
from mindspore.ops.function.fourier import signal


def _transform(x: Tensor, type: int, lengths: Any, axes: Any, sign: int, norm: str | None) -> Tensor:
    if type != 2:
        raise ValueError(f"only the cosine transform of type 2 is supported, not that of type {type}")
    x = signal(x)
    for length, axis in fourier.lengths_and_axes(x, lengths, axes):
        x = fourier.cosine(x, length, axis, sign, norm or "ortho")
    return x


def dct(x: Tensor, type: int = 2, n: int | None = None, axis: int = -1, norm: str | None = None) -> Tensor:
    return _transform(x, type, n, axis, fourier.FORWARD, norm)


def idct(x: Tensor, type: int = 2, n: int | None = None, axis: int = -1, norm: str | None = None) -> Tensor:
    return _transform(x, type, n, axis, fourier.INVERSE, norm)


def dctn(x: Tensor, type: int = 2, s: Any = None, axes: Any = None, norm: str | None = None) -> Tensor:
    return _transform(x, type, s, axes, fourier.FORWARD, norm)


def idctn(x: Tensor, type: int = 2, s: Any = None, axes: Any = None, norm: str | None = None) -> Tensor:
    return _transform(x, type, s, axes, fourier.INVERSE, norm)
