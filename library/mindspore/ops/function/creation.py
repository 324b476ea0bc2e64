"""Functions that make new tensors."""

from typing import Any

import _msc
from _array import creation
from _array.indexing import argwhere
from _array.manipulation import broadcast_arrays, expand_dims, moveaxis
from _unused import hints
from mindspore._typing import Ints, Number, Operand
from mindspore.common.dtype import Type, code_of, float32, float64, int32, int64
from mindspore.common.tensor import Tensor


def zeros(size: Ints, dtype: Type | None = None) -> Tensor:
    return _msc.full(Tensor, size, 0, code_of(dtype))


def ones(shape: Ints, dtype: Type | None = None) -> Tensor:
    return _msc.full(Tensor, shape, 1, code_of(dtype))


def full(size: Ints, fill_value: Operand, *, dtype: Type | None = None) -> Tensor:
    if isinstance(fill_value, Tensor):
        return _msc.full(Tensor, size, fill_value, code_of(dtype, fill_value.dtype))
    return _msc.full(Tensor, size, fill_value, code_of(dtype, float32 if isinstance(fill_value, float) else int64))


def fill(type: Type, shape: Ints, value: Operand) -> Tensor:
    return _msc.full(Tensor, shape, value, code_of(type))


def full_like(input: Tensor, fill_value: Operand, *, dtype: Type | None = None) -> Tensor:
    if not isinstance(input, Tensor):
        input = Tensor(input)
    return _msc.full(Tensor, input.shape, fill_value, input._code if dtype is None else code_of(dtype))


def zeros_like(input: Any, *, dtype: Type | None = None) -> Any:
    if isinstance(input, (tuple, list)):
        return tuple([zeros_like(item, dtype=dtype) for item in input])
    return full_like(input, 0, dtype=dtype)


def ones_like(input: Any, *, dtype: Type | None = None) -> Any:
    if isinstance(input, (tuple, list)):
        return tuple([ones_like(item, dtype=dtype) for item in input])
    return full_like(input, 1, dtype=dtype)


def eye(n: int, m: int | None = None, dtype: Type | None = None) -> Tensor:
    return creation.eye(Tensor, n, m, 0, code_of(dtype))


def arange(start: Any = 0, end: Any = None, step: Any = 1, *, dtype: Type | None = None) -> Tensor:
    if end is None:
        start, end = 0, start
    if dtype is None and isinstance(end, Tensor):
        dtype = end.dtype
    start, end, step = [_msc.item(bound) if isinstance(bound, _msc.Array) else bound for bound in (start, end, step)]
    if step == 0:
        raise ValueError("the step of a range must not be zero")
    steps = _msc.iota(Tensor, creation.range_length(start, end, step))
    if isinstance(start + end + step, int):
        return _msc.cast(steps * step + start, code_of(dtype, int64))
    return _msc.cast(_msc.cast(steps, float64._code) * step + start, code_of(dtype))


def range_(start: Any, end: Any, step: Any, maxlen: int = 1000000) -> Tensor:
    hints(maxlen)
    return arange(start, end, step)


def linspace(start: Operand, end: Operand, steps: int) -> Tensor:
    first, last = [_msc.reshape(_msc.array(Tensor, bound, float64._code), ()) for bound in (start, end)]
    points = creation.linspace(first, last, steps.__index__())
    return _msc.cast(points, start._code if isinstance(start, Tensor) else float32._code)


def logspace(start: Operand, end: Operand, steps: int, base: int = 10, *, dtype: Type = float32) -> Tensor:
    return _msc.cast(base ** linspace(_msc.array(Tensor, start, float64._code), end, steps), code_of(dtype))


def meshgrid(*inputs: Tensor, indexing: str = "xy") -> tuple[Tensor, ...]:
    return tuple(broadcast_arrays(*creation.meshgrid(inputs, indexing)))


def one_hot(indices: Tensor, depth: int, on_value: Operand = 1, off_value: Operand = 0, axis: int = -1) -> Tensor:
    return moveaxis(_msc.select(expand_dims(indices, -1) == _msc.iota(Tensor, depth), on_value, off_value), -1, axis)


def sequence_mask(lengths: Tensor, maxlen: int | None = None) -> Tensor:
    return _msc.iota(Tensor, int(_msc.reduce_max(lengths)) if maxlen is None else maxlen) < expand_dims(lengths, -1)


def vander(x: Tensor, N: int | None = None) -> Tensor:  # noqa: N803
    return creation.vander(x if x.is_floating_point() or x.is_complex() else x.astype(int64), N)[..., ::-1].copy()


def tril_indices(row: int, col: int, offset: int = 0, *, dtype: Type = int64) -> Tensor:
    return argwhere(creation.diagonal_numbers(Tensor, row, col) <= offset).T.astype(dtype)


def triu_indices(row: int, col: int, offset: int = 0, *, dtype: Type = int64) -> Tensor:
    return argwhere(creation.diagonal_numbers(Tensor, row, col) >= offset).T.astype(dtype)


def scalar_to_tensor(input_x: Number, dtype: Type = float32) -> Tensor:
    return Tensor(input_x, dtype)


def tuple_to_array(input_x: tuple[Number, ...]) -> Tensor:
    return Tensor(input_x, int32 if isinstance(input_x[0], int) else float32)
