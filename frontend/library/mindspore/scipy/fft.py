"""The discrete cosine transform of type 2."""

from typing import Any

import _fourier
from mindspore.common.tensor import Tensor
from mindspore.ops.function.fourier import signal


def _transform(x: Tensor, type: int, lengths: Any, axes: Any, sign: int, norm: str | None) -> Tensor:
    if type != 2:
        raise ValueError(f"only the cosine transform of type 2 is supported, not that of type {type}")
    x = signal(x)
    for length, axis in _fourier.lengths_and_axes(x, lengths, axes):
        x = _fourier.cosine(x, length, axis, sign, norm or "ortho")
    return x


def dct(x: Tensor, type: int = 2, n: int | None = None, axis: int = -1, norm: str | None = None) -> Tensor:
    return _transform(x, type, n, axis, _fourier.FORWARD, norm)


def idct(x: Tensor, type: int = 2, n: int | None = None, axis: int = -1, norm: str | None = None) -> Tensor:
    return _transform(x, type, n, axis, _fourier.INVERSE, norm)


def dctn(x: Tensor, type: int = 2, s: Any = None, axes: Any = None, norm: str | None = None) -> Tensor:
    return _transform(x, type, s, axes, _fourier.FORWARD, norm)


def idctn(x: Tensor, type: int = 2, s: Any = None, axes: Any = None, norm: str | None = None) -> Tensor:
    return _transform(x, type, s, axes, _fourier.INVERSE, norm)
