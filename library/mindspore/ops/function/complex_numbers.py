"""Complex tensors from their parts, and the parts of complex tensors."""

import _msc
from _array import elementwise
from mindspore.common.tensor import Tensor


def real(input: Tensor) -> Tensor:
    return _msc.real(input)


def imag(input: Tensor) -> Tensor:
    return _msc.imag(input)


def conj(input: Tensor) -> Tensor:
    return elementwise.conj(+input)


def angle(input: Tensor) -> Tensor:
    return elementwise.angle(input)


def polar(abs: Tensor, angle: Tensor) -> Tensor:
    return _msc.complex(abs * _msc.cos(angle), abs * _msc.sin(angle))


def isreal(input: Tensor) -> Tensor:
    return _msc.imag(input) == 0


def view_as_real(input: Tensor) -> Tensor:
    """A copy, with the two parts on a new last axis."""
    return _msc.concat([_msc.real(input)[..., None], _msc.imag(input)[..., None]], -1)
