"""Gathers and scatters."""

from collections.abc import Sequence
from typing import Any

import _msc
from _array import indexing, statistics
from _array.axes import along, as_tuple, axis_of
from _array.elementwise import largest_finite
from _array.indexing import diagonal_key, key_along, positions
from _array.manipulation import broadcast_arrays, moveaxis, stack, unstack
from _array.precision import in_float32
from _array.scatters import combine_at, reduce_segments, set_at
from _unused import hints
from mindspore._arguments import one_of
from mindspore._typing import Function, Operand
from mindspore.common.dtype import UInt
from mindspore.common.tensor import Tensor
from mindspore.ops.function.graph import assign


def _point_key(indices: Tensor) -> tuple[Tensor, ...]:
    return unstack(indices, -1)


def _element_key(x: Tensor, axis: int, index: Tensor) -> tuple[Tensor, ...]:
    """The index may be smaller than the tensor along any axis."""
    if index.ndim != x.ndim:
        raise ValueError(f"the index has shape {index.shape}, but needs the rank of the input, of shape {x.shape}")
    return key_along(index, index, axis)


def gather(input_params: Tensor, input_indices: Tensor, axis: Any, batch_dims: int = 0) -> Tensor:
    axis = axis_of(int(axis), input_params.ndim)
    if batch_dims == 0:
        return input_params[along(axis, input_indices)].copy()
    batch = axis_of(batch_dims, input_indices.ndim) if batch_dims < 0 else batch_dims
    lanes = [positions(input_indices, each) for each in range(batch)]
    picked = moveaxis(input_params, axis, batch)[(*lanes, input_indices)]
    inner = input_indices.ndim - batch
    return moveaxis(picked, list(range(batch, batch + inner)), list(range(axis, axis + inner)))


def index_select(input: Tensor, axis: int, index: Tensor) -> Tensor:
    return gather(input, index, axis)


def gather_elements(input: Tensor, dim: int, index: Tensor) -> Tensor:
    return input[_element_key(input, dim, index)]


def gather_nd(input_x: Tensor, indices: Tensor) -> Tensor:
    return input_x[_point_key(indices)].copy()


def take(input: Tensor, index: Tensor) -> Tensor:
    return indexing.take(input, index)


def masked_select(input: Tensor, mask: Tensor) -> Tensor:
    input, mask = broadcast_arrays(input, mask)
    return input[mask]


def nonzero(input: Tensor, *, as_tuple: bool = False) -> Any:
    return indexing.nonzero(input) if as_tuple else indexing.argwhere(input)


def tensor_slice(input_x: Tensor, begin: Sequence[int], size: Sequence[int]) -> Tensor:
    key = []
    for start, length, extent in zip(begin, size, input_x.shape, strict=True):
        start = start + extent if start < 0 else start
        if length != -1 and start + length > extent:
            raise ValueError(f"{length} elements from {start} do not fit an axis of extent {extent}")
        key.append(slice(start, extent if length == -1 else start + length))
    return input_x[tuple(key)].copy()


def strided_slice(
    input_x: Tensor,
    begin: Sequence[int],
    end: Sequence[int],
    strides: Sequence[int],
    begin_mask: int = 0,
    end_mask: int = 0,
    ellipsis_mask: int = 0,
    new_axis_mask: int = 0,
    shrink_axis_mask: int = 0,
) -> Tensor:
    key: list[Any] = []
    for place, (start, stop, step) in enumerate(zip(begin, end, strides, strict=True)):
        bit = 1 << place
        if (ellipsis_mask | new_axis_mask) & bit:
            key.append(... if ellipsis_mask & bit else None)
        elif shrink_axis_mask & bit:
            key.append(start)
        else:
            key.append(slice(None if begin_mask & bit else start, None if end_mask & bit else stop, step))
    return input_x[tuple(key)].copy()


def slice_scatter(
    input: Tensor, src: Tensor, axis: int = 0, start: int | None = None, end: int | None = None, step: int = 1
) -> Tensor:
    return set_at(input, along(axis_of(axis, input.ndim), slice(start, end, step)), src)


def select_scatter(input: Tensor, src: Tensor, axis: int, index: int) -> Tensor:
    return set_at(input, along(axis_of(axis, input.ndim), index), src)


def index_fill(x: Tensor, axis: Any, index: Tensor, value: Operand) -> Tensor:
    return set_at(x, along(axis_of(int(axis), x.ndim), index), value)


def _stored(x: Tensor, result: Tensor) -> Tensor:
    """Writes to `x`. The result keeps the derivative by the updates, which no read of a Parameter has."""
    assign(x, result)
    return result


def index_add(
    x: Tensor, indices: Tensor, y: Tensor, axis: int, use_lock: bool = True, check_index_bound: bool = True
) -> Tensor:
    hints(use_lock, check_index_bound)
    return _stored(x, _msc.add_at(x, along(axis_of(axis, x.ndim), indices), y))


def tensor_scatter_elements(
    input_x: Tensor, indices: Tensor, updates: Any, axis: int = 0, reduction: str = "none"
) -> Tensor:
    key = _element_key(input_x, axis, indices)
    if isinstance(updates, Tensor) and updates.ndim:
        updates = updates[tuple([slice(extent) for extent in indices.shape])]
    if one_of(reduction, ("none", "add", "mul"), "reduction") == "mul":
        return combine_at(_msc.mul, input_x, key, Tensor(updates))
    return (set_at if reduction == "none" else _msc.add_at)(input_x, key, updates)


def scatter(input: Tensor, axis: int, index: Tensor, src: Operand) -> Tensor:
    return tensor_scatter_elements(input, index, src, axis)


def scatter_nd(indices: Tensor, updates: Tensor, shape: Sequence[int]) -> Tensor:
    return tensor_scatter_add(_msc.full(Tensor, shape, 0, updates._code), indices, updates)


def _scatters(change: Function) -> tuple[Function, Function, Function]:
    """`change(x, key, updates)` at points of a copy, at points of the tensor itself, and at its rows."""

    def to_copy(input_x: Tensor, indices: Tensor, updates: Tensor) -> Tensor:
        return change(input_x, _point_key(indices), updates)

    def to_points(input_x: Tensor, indices: Tensor, updates: Tensor, use_locking: bool = False) -> Tensor:
        hints(use_locking)
        return _stored(input_x, to_copy(input_x, indices, updates))

    def to_rows(input_x: Tensor, indices: Tensor, updates: Tensor) -> Tensor:
        return _stored(input_x, change(input_x, (indices,), updates))

    return to_copy, to_points, to_rows


tensor_scatter_update, scatter_nd_update, scatter_update = _scatters(set_at)
tensor_scatter_add, scatter_nd_add, scatter_add = _scatters(_msc.add_at)
tensor_scatter_sub, scatter_nd_sub, scatter_sub = _scatters(lambda x, key, updates: _msc.add_at(x, key, -updates))
tensor_scatter_mul, scatter_nd_mul, scatter_mul = _scatters(lambda *given: combine_at(_msc.mul, *given))
tensor_scatter_div, scatter_nd_div, scatter_div = _scatters(lambda *given: combine_at(_msc.div, *given))
tensor_scatter_max, scatter_nd_max, scatter_max = _scatters(lambda *given: combine_at(_msc.max, *given))
tensor_scatter_min, scatter_nd_min, scatter_min = _scatters(lambda *given: combine_at(_msc.min, *given))


def unsorted_segment_sum(input_x: Tensor, segment_ids: Tensor, num_segments: Any) -> Tensor:
    return reduce_segments(_msc.add, input_x, segment_ids, int(num_segments), 0)


def bincount(input: Tensor, weights: Tensor | None = None, minlength: int = 0) -> Tensor:
    return statistics.bincount(input, Tensor(1.0) if weights is None else weights, minlength)


def embedding(input: Tensor, weight: Tensor, padding_idx: int | None = None) -> Tensor:
    rows = weight[input]
    if padding_idx is None:
        return rows
    return _msc.select((input == padding_idx % len(weight))[..., None], _msc.stop_gradient(rows), rows)


def _limits(x: Tensor) -> tuple[Any, Any]:
    """The least and the greatest finite value of the dtype."""
    if x.is_floating_point():
        return -largest_finite(x._code), largest_finite(x._code)
    half = 2 ** (8 * x.itemsize - 1)
    return (0, 2 * half - 1) if isinstance(x.dtype, UInt) else (-half, half - 1)


def unsorted_segment_max(x: Tensor, segment_ids: Tensor, num_segments: Any) -> Tensor:
    return reduce_segments(_msc.max, x, segment_ids, int(num_segments), _limits(x)[0])


def unsorted_segment_min(x: Tensor, segment_ids: Tensor, num_segments: Any) -> Tensor:
    return reduce_segments(_msc.min, x, segment_ids, int(num_segments), _limits(x)[1])


def unsorted_segment_prod(x: Tensor, segment_ids: Tensor, num_segments: Any) -> Tensor:
    return reduce_segments(_msc.mul, x, segment_ids, int(num_segments), 1)


def inplace_update(x: Tensor, v: Tensor, indices: Any) -> Tensor:
    return set_at(x, Tensor(indices).reshape(-1), v)


def inplace_add(x: Tensor, v: Tensor, indices: Any) -> Tensor:
    return _msc.add_at(x, Tensor(indices).reshape(-1), v)


def inplace_sub(x: Tensor, v: Tensor, indices: Any) -> Tensor:
    return inplace_add(x, -v, indices)


def _segment_count(segment_ids: Tensor) -> int:
    return int(segment_ids[-1]) + 1


def _segment_sizes(x: Tensor, segment_ids: Tensor) -> Tensor:
    return segment_sum(_msc.broadcast(Tensor(1), (len(x),) + (1,) * (x.ndim - 1)), segment_ids)


def _sorted_segments(reduce: Function, x: Tensor, segment_ids: Tensor) -> Tensor:
    """An empty segment gives zero."""
    return _msc.select(_segment_sizes(x, segment_ids) > 0, reduce(x, segment_ids, _segment_count(segment_ids)), 0)


def segment_sum(input_x: Tensor, segment_ids: Tensor) -> Tensor:
    return unsorted_segment_sum(input_x, segment_ids, _segment_count(segment_ids))


@in_float32
def segment_mean(input_x: Tensor, segment_ids: Tensor) -> Tensor:
    sizes = _msc.max(_segment_sizes(input_x, segment_ids), 1)
    return _msc.cast(segment_sum(input_x, segment_ids) / sizes, input_x._code)


def segment_prod(input_x: Tensor, segment_ids: Tensor) -> Tensor:
    return unsorted_segment_prod(input_x, segment_ids, _segment_count(segment_ids))


def segment_max(input_x: Tensor, segment_ids: Tensor) -> Tensor:
    return _sorted_segments(unsorted_segment_max, input_x, segment_ids)


def segment_min(input_x: Tensor, segment_ids: Tensor) -> Tensor:
    return _sorted_segments(unsorted_segment_min, input_x, segment_ids)


def diagonal_scatter(input: Tensor, src: Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1) -> Tensor:
    x = moveaxis(input, (dim1, dim2), (-2, -1))
    return moveaxis(set_at(x, diagonal_key(x, offset), src), (-2, -1), (dim1, dim2))


def unravel_index(indices: Tensor, dims: Tensor) -> Tensor:
    return stack(indexing.unravel_index(indices, as_tuple(dims)))
