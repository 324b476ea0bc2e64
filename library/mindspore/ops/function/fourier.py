"""Discrete Fourier transforms, and the windows that go with them."""

from typing import Any

import _msc
from _array import fourier, windows
from _array.fourier import FORWARD, INVERSE, from_real, full, over_axes, to_real
from _array.manipulation import swapaxes
from mindspore.common.dtype import Type, complex_type, float32, float64
from mindspore.common.tensor import Tensor
from mindspore.ops.function.elementwise import view_as_real
from mindspore.ops.function.shaping import pad


def signal(x: Tensor) -> Tensor:
    if not isinstance(x, Tensor):
        raise TypeError(f"a transform needs a Tensor, not {type(x).__name__}")
    return x if x.dtype is float64 or x.dtype in complex_type else x.astype(float32)


def _along_one(transform: Any, sign: int) -> Any:
    return lambda input, n=None, dim=-1, norm=None: transform(signal(input), n, dim, sign, norm)


def _along_several(last: Any, sign: int, usual: tuple[int, ...] | None = None) -> Any:
    return lambda input, s=None, dim=usual, norm=None: over_axes(last, signal(input), s, dim, sign, norm)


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
hfft2 = _along_several(to_real, FORWARD, (-2, -1))
hfftn = _along_several(to_real, FORWARD)
ihfft = _along_one(from_real, INVERSE)
ihfft2 = _along_several(from_real, INVERSE, (-2, -1))
ihfftn = _along_several(from_real, INVERSE)


def fftshift(input: Tensor, dim: Any = None) -> Tensor:
    return fourier.shifted(input, dim, FORWARD)


def ifftshift(input: Tensor, dim: Any = None) -> Tensor:
    return fourier.shifted(input, dim, INVERSE)


def fftfreq(n: int, d: float = 1.0, dtype: Type | None = None) -> Tensor:
    return fourier.frequencies(Tensor, n, d, False).astype(dtype or float32)


def rfftfreq(n: int, d: float = 1.0, dtype: Type | None = None) -> Tensor:
    return fourier.frequencies(Tensor, n, d, True).astype(dtype or float32)


def stft(
    x: Tensor, n_fft: int, hop_length: int | None = None, win_length: int | None = None, window: Tensor | None = None,
    center: bool = True, pad_mode: str = "REFLECT", normalized: bool = False, onesided: bool | None = None,
    return_complex: bool | None = None,
) -> Tensor:  # fmt: skip
    x = signal(x)
    if center:
        x = pad(x[None], (n_fft // 2, n_fft // 2), pad_mode.lower())[0]
    if window is None:
        window = _msc.full(Tensor, win_length or n_fft, 1, _msc.real(x)._code)
    spare = n_fft - window.shape[0]
    frames = swapaxes(_msc.unfold(x, -1, n_fft, hop_length or n_fft // 4, 1), -1, -2)
    frames = frames * pad(window, (spare // 2, spare - spare // 2))
    is_complex = frames.dtype in complex_type
    transform = from_real if (not is_complex if onesided is None else onesided) else full
    spectra = swapaxes(transform(frames, None, -1, FORWARD, "ortho" if normalized else None), -1, -2)
    return spectra if (is_complex if return_complex is None else return_complex) else view_as_real(spectra)


def _window(length: Any, periodic: bool, dtype: Type | None, shape: Any) -> Tensor:
    """`shape` takes positions from -1 to 1."""
    length = int(length)
    if length < 0:
        raise ValueError(f"a window's length cannot be negative, but is {length}")
    return shape(windows.positions(Tensor, length, periodic)).astype(dtype or float32)


def bartlett_window(window_length: Any, periodic: bool = True, *, dtype: Type | None = None) -> Tensor:
    return _window(window_length, periodic, dtype, windows.bartlett)


def blackman_window(window_length: Any, periodic: bool = True, *, dtype: Type | None = None) -> Tensor:
    return _window(window_length, periodic, dtype, windows.blackman)


def hamming_window(
    window_length: Any, periodic: bool = True, alpha: float = 0.54, beta: float = 0.46, *, dtype: Type | None = None
) -> Tensor:
    return _window(window_length, periodic, dtype, lambda t: windows.hamming(t, alpha, beta))


def hann_window(window_length: Any, periodic: bool = True, *, dtype: Type | None = None) -> Tensor:
    return hamming_window(window_length, periodic, 0.5, 0.5, dtype=dtype or float64)


def kaiser_window(
    window_length: Any, periodic: bool = True, beta: float = 12.0, *, dtype: Type | None = None
) -> Tensor:
    return _window(window_length, periodic, dtype or float64, lambda t: windows.kaiser(t, beta))
