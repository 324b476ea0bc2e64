"""Sorting, searching and order statistics."""

from typing import Any

import _msc
from _array import reductions, sorting, statistics
from _array.axes import along, axis_of
from _array.dtypes import FLOAT64
from _array.elementwise import inexact, isfinite, isnan, promoted
from _array.indexing import take_along_axis
from _array.precision import rounded
from _unused import hints
from mindspore._arguments import one_of
from mindspore.common.dtype import int32
from mindspore.common.tensor import Tensor, as_tensor


def _order(x: Tensor, axis: int, descending: bool) -> Tensor:
    order = sorting.argsort(x, axis, descending)
    return order if x.ndim else order.reshape(())


def argsort(input: Tensor, axis: int = -1, descending: bool = False) -> Tensor:
    return _order(input, axis, descending).astype(int32)


def sort(input_x: Tensor, axis: int = -1, descending: bool = False) -> tuple[Tensor, Tensor]:
    order = _order(input_x, axis, descending)
    return take_along_axis(input_x, order, axis) if input_x.ndim else input_x.copy(), order.astype(int32)


def msort(input: Tensor) -> Tensor:
    return sort(input, 0)[0]


def topk(
    input: Tensor, k: int, dim: int | None = None, largest: bool = True, sorted: bool = True
) -> tuple[Tensor, Tensor]:
    hints(sorted)  # They always are.
    axis = axis_of(-1 if dim is None else dim, input.ndim)
    if not 0 <= k <= input.shape[axis]:
        raise ValueError(f"cannot take the top {k} of {input.shape[axis]} elements")
    order = sorting.argsort(input, axis, largest)[along(axis, slice(k))]
    return take_along_axis(input, order, axis), order.astype(int32)


def top_k(input_x: Tensor, k: int, sorted: bool = True) -> tuple[Tensor, Tensor]:
    return topk(input_x, k, sorted=sorted)


def _found_at(x: Tensor, index: Tensor, axis: int, keepdims: bool) -> tuple[Tensor, Tensor]:
    value = take_along_axis(x, index, axis)
    return (value, index) if keepdims else (value.squeeze(axis), index.squeeze(axis))


def kthvalue(input: Tensor, k: int, dim: int = -1, keepdim: bool = False) -> tuple[Tensor, Tensor]:
    axis = axis_of(dim, input.ndim)
    if not 1 <= k <= input.shape[axis]:
        raise ValueError(f"there is no element of rank {k} among {input.shape[axis]}")
    return _found_at(input, _msc.argsort(input, axis)[along(axis, slice(k - 1, k))], axis, keepdim)


def median(input: Tensor, axis: int = -1, keepdims: bool = False) -> tuple[Tensor, Tensor]:
    """Of an even count, the lower of the middle two. If there is a NaN, the first of them."""
    lanes = input.reshape(input.shape or 1)
    index = kthvalue(lanes, (lanes.shape[axis_of(axis, lanes.ndim)] + 1) // 2, axis, True)[1]
    index = _msc.select(reductions.any(isnan(lanes), axis, True), _msc.argmax(isnan(lanes), axis, True), index)
    return _found_at(lanes, index, axis, keepdims and input.ndim > 0)


def _quantile(x: Tensor, q: Any, axis: int | None, keepdims: bool, skip_nan: bool) -> Tensor:
    x = inexact(x)
    return rounded(statistics.quantile(x, _msc.array(Tensor, q, FLOAT64), axis, keepdims, "linear", skip_nan), x._code)


def quantile(input: Tensor, q: Any, axis: int | None = None, keepdims: bool = False) -> Tensor:
    return _quantile(input, q, axis, keepdims, False)


def nanmedian(input: Tensor, axis: int = -1, keepdims: bool = False) -> tuple[Tensor, Tensor]:
    middle = _msc.max(reductions.count_nonzero(input == input, axis, True) - 1, 0) // 2
    return _found_at(input, take_along_axis(_msc.argsort(input, axis), middle, axis), axis, keepdims)


def nanquantile(input: Tensor, q: Any, axis: int | None = None, keepdims: bool = False) -> Tensor:
    return _quantile(input, q, axis, keepdims, True)


def intopk(x1: Tensor, x2: Tensor, k: int) -> Tensor:
    """False of a row that is not finite."""
    return ((x1 > take_along_axis(x1, x2[:, None], 1)).sum(1) < k) & reductions.all(isfinite(x1), 1)


def searchsorted(
    sorted_sequence: Tensor,
    values: Any,
    *,
    out_int32: bool = False,
    right: bool = False,
    side: str | None = None,
    sorter: Tensor | None = None,
) -> Tensor:
    if one_of(side, (None, "left", "right"), "side") == "left" and right:
        raise ValueError("'side' and 'right' contradict each other")
    table = sorted_sequence if sorter is None else take_along_axis(sorted_sequence, sorter)
    table, keys = promoted(table, values if isinstance(values, (int, float)) else as_tensor(values))
    found = sorting.searchsorted(table, keys, right or side == "right")
    return found.astype(int32) if out_int32 else found


def bucketize(input: Tensor, boundaries: Any, *, right: bool = False) -> Tensor:
    return searchsorted(as_tensor(boundaries), input, out_int32=True, right=right)


def unique(input: Tensor) -> tuple[Tensor, Tensor]:
    """The distinct elements in order of first appearance, and where each element is among them."""
    x = input.reshape(-1)
    first, inverse, _ = sorting.unique(x[:, None])
    order = sorting.argsort(first)
    return x[first[order]], sorting.argsort(order).astype(int32)[inverse].reshape(input.shape)


def unique_consecutive(input: Tensor, return_inverse: bool = False, return_counts: bool = False) -> Any:
    x = input.reshape(-1)
    starts, inverse, counts = sorting.runs(x[:, None])
    extras = [inverse.reshape(input.shape)] * return_inverse + [counts] * return_counts
    return (x[starts], *extras) if extras else x[starts]
