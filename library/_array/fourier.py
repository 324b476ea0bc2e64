"""Discrete Fourier transforms for arrays of either family. Operands are floats or complex. All has derivatives."""

import math
from collections.abc import Sequence
from typing import Any

import _msc
from _array.axes import as_tuple
from _array.creation import iota
from _array.dtypes import COMPLEX64, FLOAT64
from _array.elementwise import conj
from _array.manipulation import roll, swapaxes
from _array.padding import pad_with
from _msc import Array

FORWARD = -1
INVERSE = 1


def _resized(x: Array, length: int) -> Any:
    if length < 1:
        raise ValueError(f"a transform needs at least one point, but got {length}")
    return x[..., :length] if length <= x.shape[-1] else pad_with(x, x.ndim - 1, 0, length - x.shape[-1])


def _divisor(length: int, sign: int, norm: str | None) -> float:
    if norm not in (None, "backward", "ortho", "forward"):
        raise ValueError(f"norm must be 'backward', 'ortho' or 'forward', but got {norm!r}")
    return math.sqrt(length) if norm == "ortho" else length if (norm == "forward") == (sign == FORWARD) else 1


def _transform(x: Array, sign: int, norm: str | None) -> Any:
    pairs = _msc.concat([_msc.real(x)[..., None], _msc.imag(x)[..., None]], -1)
    pairs = _msc.apply("fft", [pairs], sign) / _divisor(x.shape[-1], sign, norm)
    return _msc.complex(pairs[..., 0], pairs[..., 1])


def full(x: Array, length: int | None, axis: int, sign: int, norm: str | None) -> Any:
    x = swapaxes(x, axis, -1)
    return swapaxes(_transform(_resized(x, x.shape[-1] if length is None else length), sign, norm), axis, -1)


def from_real(x: Array, length: int | None, axis: int, sign: int, norm: str | None) -> Any:
    """The first half of the spectrum, whose other half is its conjugate."""
    spectrum = swapaxes(full(_msc.real(x), length, axis, sign, norm), axis, -1)
    return swapaxes(spectrum[..., : spectrum.shape[-1] // 2 + 1], axis, -1)


def to_real(x: Array, length: int | None, axis: int, sign: int, norm: str | None) -> Any:
    """From the first half of a spectrum."""
    x = swapaxes(x, axis, -1)
    length = 2 * (x.shape[-1] - 1) if length is None else length
    half = _resized(x, length // 2 + 1 if length > 0 else length)
    whole = _msc.concat([half, conj(half[..., 1 : (length + 1) // 2][..., ::-1])], -1)
    return swapaxes(_msc.real(_transform(whole, sign, norm)), axis, -1)


def lengths_and_axes(x: Array, lengths: Any, axes: Any) -> list[tuple[Any, int]]:
    lengths, axes = [(value,) if isinstance(value, int) else value for value in (lengths, axes)]
    if axes is None:
        axes = range(-(x.ndim if lengths is None else len(lengths)), 0)
    if lengths is not None and len(lengths) != len(axes):
        raise ValueError(f"{len(lengths)} lengths do not fit {len(axes)} axes")
    return list(zip([None] * len(axes) if lengths is None else lengths, axes))


def over_axes(last: Any, x: Any, lengths: Any, axes: Any, sign: int, norm: str | None) -> Any:
    """`last`, one of the three transforms, takes the last of the axes, and `full` the others."""
    steps = [(full, length, axis) for length, axis in lengths_and_axes(x, lengths, axes)]
    steps[-1:] = [(last, length, axis) for _, length, axis in steps[-1:]]
    for transform, length, axis in steps if last is to_real else steps[::-1]:
        x = transform(x, length, axis, sign, norm)
    return x


def shifted(x: Array, axes: int | Sequence[int] | None, sign: int) -> Any:
    """FORWARD moves frequency zero to the middle, and INVERSE back."""
    for axis in range(x.ndim) if axes is None else as_tuple(axes):
        x = roll(x, -sign * (x.shape[axis] // 2), axis)
    return x


def frequencies(cls: Any, length: int, spacing: Any, one_sided: bool) -> Any:
    """In float64."""
    if not isinstance(length, int) or length < 1:
        raise ValueError(f"the length must be a positive int, but got {length!r}")
    cycles = _msc.iota(cls, length // 2 + 1 if one_sided else length)
    if not one_sided:
        cycles = _msc.select(cycles < (length + 1) // 2, cycles, cycles - length)
    return _msc.cast(cycles, FLOAT64) * (1.0 / (length * spacing))


def cosine(x: Array, length: int | None, axis: int, sign: int, norm: str | None) -> Any:
    """The cosine transform of type 2, or its inverse, through a Fourier transform of twice the length."""
    if x._code >= COMPLEX64:
        return _msc.complex(*[cosine(part(x), length, axis, sign, norm) for part in (_msc.real, _msc.imag)])
    x = swapaxes(x, axis, -1)
    x = _resized(x, x.shape[-1] if length is None else length)
    count = x.shape[-1]
    k = _msc.cast(iota(x, count), x._code)
    angles = k * (sign * math.pi / (2 * count))
    weights = _msc.select(k == 0, math.sqrt(0.5) if norm == "ortho" else 1 if sign == FORWARD else 0.5, k * 0 + 1) * 2
    turns = _msc.complex(_msc.cos(angles) * weights, _msc.sin(angles) * weights)
    spectrum = full(x if sign == FORWARD else x * turns, 2 * count, -1, sign, norm)[..., :count]
    return swapaxes(_msc.real(spectrum * turns if sign == FORWARD else spectrum), axis, -1)
