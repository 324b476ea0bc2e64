"""Integers as their digits."""

from operator import index
from typing import Any

from _array.axes import with_axis
from _array.elementwise import require_integers
from _array.padding import pad_with
from numpy import _reductions
from numpy._creation import arange, asarray
from numpy._shaping import moveaxis


def _places(bitorder: str) -> Any:
    if bitorder not in ("big", "little"):
        raise ValueError("'order' must be either 'little' or 'big'")
    return arange(8, dtype="uint8")[:: -1 if bitorder == "big" else 1]


def packbits(a: Any, axis: int | None = None, bitorder: str = "big") -> Any:
    a, axis = with_axis(asarray(a), axis)
    require_integers("packbits", a)
    bits = moveaxis(a != 0, axis, -1).astype("uint8")
    bits = pad_with(bits, a.ndim - 1, 0, -bits.shape[-1] % 8)
    groups = bits.reshape(*bits.shape[:-1], bits.shape[-1] // 8, 8)
    return moveaxis(_reductions.sum(groups << _places(bitorder), -1, "uint8"), -1, axis)


def unpackbits(a: Any, axis: int | None = None, count: int | None = None, bitorder: str = "big") -> Any:
    a, axis = with_axis(asarray(a), axis)
    if a.dtype != "uint8":
        raise TypeError("Expected an input array of unsigned byte data type")
    bits = (moveaxis(a, axis, -1)[..., None] >> _places(bitorder)) & 1
    bits = bits.reshape(*bits.shape[:-2], 8 * a.shape[axis])
    bits = pad_with(bits, a.ndim - 1, 0, max((count or 0) - bits.shape[-1], 0))
    return moveaxis(bits[..., :count], -1, axis)


def base_repr(number: int, base: int = 2, padding: int = 0) -> str:
    if not 2 <= base <= 36:
        raise ValueError("the base must be from 2 to 36")
    digits, rest = "", abs(index(number))
    while rest:
        digits, rest = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[rest % base] + digits, rest // base
    return ("-" if number < 0 else "") + "0" * padding + digits or "0"


def binary_repr(num: int, width: int | None = None) -> str:
    return base_repr(num) if width is None else base_repr(index(num) + (1 << width if num < 0 else 0)).zfill(width)
