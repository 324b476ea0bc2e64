"""Discrete Fourier transforms. They compute in float64."""

from typing import Any

from _array import fourier
from _array.fourier import FORWARD, INVERSE, from_real, full, over_axes, to_real
from numpy._creation import asarray
from numpy._ndarray import ndarray


def _wide(a: Any) -> Any:
    a = asarray(a)
    return asarray(a, complex if a.dtype.kind == "c" else float)


def _along_one(transform: Any, sign: int) -> Any:
    return lambda a, n=None, axis=-1, norm=None: transform(_wide(a), n, axis, sign, norm)


def _along_several(last: Any, sign: int, usual: tuple[int, ...] | None = None) -> Any:
    return lambda a, s=None, axes=usual, norm=None: over_axes(last, _wide(a), s, axes, sign, norm)


fft = _along_one(full, FORWARD)
fft2 = _along_several(full, FORWARD, (-2, -1))
fftn = _along_several(full, FORWARD)
ifft = _along_one(full, INVERSE)
ifft2 = _along_several(full, INVERSE, (-2, -1))
ifftn = _along_several(full, INVERSE)
rfft = _along_one(from_real, FORWARD)
rfft2 = _along_several(from_real, FORWARD, (-2, -1))
rfftn = _along_several(from_real, FORWARD)
irfft = _along_one(to_real, INVERSE)
irfft2 = _along_several(to_real, INVERSE, (-2, -1))
irfftn = _along_several(to_real, INVERSE)
hfft = _along_one(to_real, FORWARD)
ihfft = _along_one(from_real, INVERSE)


def fftshift(x: Any, axes: Any = None) -> Any:
    return fourier.shifted(asarray(x), axes, FORWARD)


def ifftshift(x: Any, axes: Any = None) -> Any:
    return fourier.shifted(asarray(x), axes, INVERSE)


def fftfreq(n: int, d: float = 1.0) -> Any:
    return fourier.frequencies(ndarray, n.__index__(), d, False)


def rfftfreq(n: int, d: float = 1.0) -> Any:
    return fourier.frequencies(ndarray, n.__index__(), d, True)
