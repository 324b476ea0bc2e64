"""Sorting, searching and order statistics."""

from typing import Any

import _msc
from mindspore._arguments import axis_of
from mindspore.common.dtype import int32, int64
from mindspore.common.tensor import Tensor, as_tensor
from mindspore.ops.function.indexing import along, gather_elements, positions, updated
from mindspore.ops.function.shaping import flip, movedim, squeeze


def _order(x: Tensor, axis: int, descending: bool) -> Tensor:
    """Stable in both directions."""
    if not descending:
        return _msc.argsort(x, axis)
    return x.shape[axis] - 1 - flip(_msc.argsort(flip(x, axis), axis), axis)


def argsort(input: Tensor, axis: int = -1, descending: bool = False) -> Tensor:
    return _order(input, axis, descending).astype(int32)


def sort(input_x: Tensor, axis: int = -1, descending: bool = False) -> tuple[Tensor, Tensor]:
    order = _order(input_x, axis, descending)
    return gather_elements(input_x, axis, order), order.astype(int32)


def msort(input: Tensor) -> Tensor:
    return sort(input, 0)[0]


def topk(
    input: Tensor, k: int, dim: int | None = None, largest: bool = True, sorted: bool = True
) -> tuple[Tensor, Tensor]:
    axis = axis_of(-1 if dim is None else dim, input.ndim)
    if not 0 <= k <= input.shape[axis]:
        raise ValueError(f"cannot take the top {k} of {input.shape[axis]} elements")
    order = _order(input, axis, largest)[along(axis, slice(k))]
    return gather_elements(input, axis, order), order.astype(int32)


def top_k(input_x: Tensor, k: int, sorted: bool = True) -> tuple[Tensor, Tensor]:
    return topk(input_x, k)


def kthvalue(input: Tensor, k: int, dim: int = -1, keepdim: bool = False) -> tuple[Tensor, Tensor]:
    axis = axis_of(dim, input.ndim)
    if not 1 <= k <= input.shape[axis]:
        raise ValueError(f"there is no element of rank {k} among {input.shape[axis]}")
    index = _msc.argsort(input, axis)[along(axis, slice(k - 1, k))]
    value = gather_elements(input, axis, index)
    return (value, index) if keepdim else (squeeze(value, axis), squeeze(index, axis))


def median(input: Tensor, axis: int = -1, keepdims: bool = False) -> tuple[Tensor, Tensor]:
    """Of an even count, the lower of the middle two."""
    return kthvalue(input, (input.shape[axis_of(axis, input.ndim)] + 1) // 2, axis, keepdims)


def quantile(input: Tensor, q: Any, axis: int | None = None, keepdims: bool = False) -> Tensor:
    ordered = sort(input.reshape(-1) if axis is None else movedim(input, axis, 0), 0)[0]
    place = _msc.array(Tensor, q, input._code) * (len(ordered) - 1)
    below, above = ordered[_msc.floor(place).astype(int64)], ordered[_msc.ceil(place).astype(int64)]
    result = below + (above - below) * (place - _msc.floor(place)).reshape(place.shape + (1,) * (ordered.ndim - 1))
    return result.reshape(place.shape + _msc.sum(input, axis, True).shape) if keepdims else result


def nanmedian(input: Tensor, axis: int = -1, keepdims: bool = False) -> tuple[Tensor, Tensor]:
    middle = _msc.max((input == input).sum(axis, keepdims=True) - 1, 0) // 2
    index = gather_elements(_msc.argsort(input, axis), axis, middle)
    value = gather_elements(input, axis, index)
    return (value, index) if keepdims else (squeeze(value, axis), squeeze(index, axis))


def nanquantile(input: Tensor, q: Any, axis: int | None = None, keepdims: bool = False) -> Tensor:
    ordered = sort(input.reshape(-1) if axis is None else movedim(input, axis, 0), 0)[0]
    fractions = _msc.array(Tensor, q, input._code)
    place = fractions.reshape((-1,) + (1,) * (ordered.ndim - 1)) * _msc.max((ordered == ordered).sum(0) - 1, 0)
    below, above = [gather_elements(ordered, 0, near(place).astype(int64)) for near in (_msc.floor, _msc.ceil)]
    result = below + (above - below) * (place - _msc.floor(place))
    return result.reshape(fractions.shape + _msc.sum(input, axis, keepdims).shape)


def intopk(x1: Tensor, x2: Tensor, k: int) -> Tensor:
    return (x1 > gather_elements(x1, 1, x2[:, None])).sum(1) < k


def searchsorted(
    sorted_sequence: Tensor,
    values: Any,
    *,
    out_int32: bool = False,
    right: bool = False,
    side: str | None = None,
    sorter: Tensor | None = None,
) -> Tensor:
    table = sorted_sequence if sorter is None else gather_elements(sorted_sequence, -1, sorter)
    values = as_tensor(values)
    precedes = _msc.le if right or side == "right" else _msc.lt
    rows = [positions(values, axis) for axis in range(table.ndim - 1)]
    found, span = _msc.full(Tensor, values.shape, 0, int64._code), table.shape[-1]
    # The answer is in found..found+span, and every lane halves the same span.
    while span > 0:
        half = span // 2
        found = _msc.select(precedes(table[(*rows, found + half)], values), found + (span - half), found)
        span = half
    return found.astype(int32) if out_int32 else found


def bucketize(input: Tensor, boundaries: Any, *, right: bool = False) -> Tensor:
    return searchsorted(as_tensor(boundaries), input, out_int32=True, right=right)


def _starts_run(x: Tensor) -> Tensor:
    return _msc.concat((_msc.iota(Tensor, min(len(x), 1)) == 0, x[1:] != x[:-1]), 0)


def unique(input: Tensor) -> tuple[Tensor, Tensor]:
    """The distinct elements in order of first appearance, and where each element is among them."""
    x = input.reshape(-1)
    order = _msc.argsort(x, 0)
    starts = _starts_run(x[order])
    first = updated(order, order, order[starts][_msc.cumsum(starts.astype(int64), 0) - 1])
    is_first = first == positions(x, 0)
    return x[is_first], (_msc.cumsum(is_first.astype(int32), 0) - 1)[first].reshape(input.shape)


def unique_consecutive(input: Tensor, return_inverse: bool = False, return_counts: bool = False) -> Any:
    x = input.reshape(-1)
    starts = _starts_run(x)
    results = [x[starts]]
    inverse = _msc.cumsum(starts.astype(int64), 0) - 1
    if return_inverse:
        results.append(inverse.reshape(input.shape))
    if return_counts:
        results.append(_msc.add_at(_msc.full(Tensor, len(results[0]), 0, int64._code), inverse, 1))
    return tuple(results) if len(results) > 1 else results[0]
