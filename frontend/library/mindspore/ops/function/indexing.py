"""Gathers and scatters, all written with Tensor's own indexing."""

from collections.abc import Sequence
from typing import Any

import _msc
from mindspore._arguments import axis_of, one_of
from mindspore._typing import Function, Operand
from mindspore.common.tensor import Tensor
from mindspore.ops.function.elementwise import largest_finite
from mindspore.ops.function.graph import assign
from mindspore.ops.function.shaping import movedim


def along(axis: int, index: Any) -> tuple[Any, ...]:
    """The key that applies `index` to one axis, which must not be negative."""
    return (slice(None),) * axis + (index,)


def positions(x: Tensor, axis: int) -> Tensor:
    """Each element's position along `axis`, in a shape that broadcasts against `x`."""
    axis = axis_of(axis, x.ndim)
    extent = x.shape[axis]
    return _msc.reshape(_msc.iota(Tensor, extent), (extent,) + (1,) * (x.ndim - axis - 1))


def _element_key(x: Tensor, axis: int, index: Tensor) -> tuple[Tensor, ...]:
    if index.ndim != x.ndim:
        raise ValueError(f"the index has shape {index.shape}, but needs the rank of the input, of shape {x.shape}")
    axis = axis_of(axis, x.ndim)
    return tuple([index if each == axis else positions(index, each) for each in range(x.ndim)])


def _point_key(indices: Tensor) -> tuple[Tensor, ...]:
    return tuple([indices[..., axis] for axis in range(indices.shape[-1])])


def gather(input_params: Tensor, input_indices: Tensor, axis: Any, batch_dims: int = 0) -> Tensor:
    axis = axis_of(int(axis), input_params.ndim)
    if batch_dims == 0:
        return input_params[along(axis, input_indices)].copy()
    batch = axis_of(batch_dims, input_indices.ndim) if batch_dims < 0 else batch_dims
    lanes = [positions(input_indices, each) for each in range(batch)]
    picked = movedim(input_params, axis, batch)[(*lanes, input_indices)]
    inner = input_indices.ndim - batch
    return movedim(picked, list(range(batch, batch + inner)), list(range(axis, axis + inner)))


def index_select(input: Tensor, axis: int, index: Tensor) -> Tensor:
    return gather(input, index, axis)


def gather_elements(input: Tensor, dim: int, index: Tensor) -> Tensor:
    return input[_element_key(input, dim, index)]


def gather_nd(input_x: Tensor, indices: Tensor) -> Tensor:
    return input_x[_point_key(indices)].copy()


def take(input: Tensor, index: Tensor) -> Tensor:
    return gather(input.reshape(-1), index, 0)


def masked_select(input: Tensor, mask: Tensor) -> Tensor:
    shape = _msc.broadcast_shapes(input.shape, mask.shape)
    return _msc.broadcast(input, shape)[_msc.broadcast(mask, shape)]


def nonzero(input: Tensor, *, as_tuple: bool = False) -> Any:
    rest, columns = _msc.nonzero(input), []
    for extent in input.shape[:0:-1]:
        columns.append(rest % max(extent, 1))
        rest = rest // max(extent, 1)
    columns = [rest, *columns[::-1]]
    return tuple(columns) if as_tuple else _msc.concat([column[:, None] for column in columns], 1)


def argwhere(input: Tensor) -> Tensor:
    return nonzero(input)


def where(condition: Tensor, input: Operand, other: Operand) -> Tensor:
    return _msc.select(condition, input, other)


def tensor_slice(input_x: Tensor, begin: Sequence[int], size: Sequence[int]) -> Tensor:
    key = []
    for start, length, extent in zip(begin, size, input_x.shape, strict=True):
        start = start + extent if start < 0 else start
        if length != -1 and start + length > extent:
            raise ValueError(f"{length} elements from {start} do not fit an axis of extent {extent}")
        key.append(slice(start, None if length == -1 else start + length))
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


def updated(x: Tensor, key: Any, value: Operand) -> Tensor:
    result = _msc.cast(x, x._code)
    result[key] = value
    return result


def _folded(combine: Function, x: Tensor, key: tuple[Tensor, ...], updates: Tensor) -> Tensor:
    """Combines each update into its place in turn, so that duplicates accumulate."""
    shape = _msc.broadcast_shapes(*[index.shape for index in key])
    flat = [_msc.broadcast(index, shape).reshape(-1) for index in key]
    rows = _msc.broadcast(updates, shape + x.shape[len(key) :]).reshape(flat[0].shape + x.shape[len(key) :])
    result = _msc.cast(x, x._code)
    for row in range(len(rows)):
        place = tuple([index[row] for index in flat])
        result[place] = combine(result[place], rows[row])
    return result


def slice_scatter(
    input: Tensor, src: Tensor, axis: int = 0, start: int | None = None, end: int | None = None, step: int = 1
) -> Tensor:
    return updated(input, along(axis_of(axis, input.ndim), slice(start, end, step)), src)


def select_scatter(input: Tensor, src: Tensor, axis: int, index: int) -> Tensor:
    return updated(input, along(axis_of(axis, input.ndim), index), src)


def index_fill(x: Tensor, axis: Any, index: Tensor, value: Operand) -> Tensor:
    return updated(x, along(axis_of(int(axis), x.ndim), index), value)


def index_add(
    x: Tensor, indices: Tensor, y: Tensor, axis: int, use_lock: bool = True, check_index_bound: bool = True
) -> Tensor:
    return assign(x, _msc.add_at(x, along(axis_of(axis, x.ndim), indices), y))


def tensor_scatter_elements(
    input_x: Tensor, indices: Tensor, updates: Any, axis: int = 0, reduction: str = "none"
) -> Tensor:
    key = _element_key(input_x, axis, indices)
    if isinstance(updates, Tensor) and updates.ndim:
        updates = updates[tuple([slice(extent) for extent in indices.shape])]
    if one_of(reduction, ("none", "add", "mul"), "reduction") == "mul":
        return _folded(_msc.mul, input_x, key, Tensor(updates))
    return (updated if reduction == "none" else _msc.add_at)(input_x, key, updates)


def scatter(input: Tensor, axis: int, index: Tensor, src: Operand) -> Tensor:
    return tensor_scatter_elements(input, index, src, axis)


def scatter_nd(indices: Tensor, updates: Tensor, shape: Sequence[int]) -> Tensor:
    return tensor_scatter_add(_msc.full(Tensor, shape, 0, updates._code), indices, updates)


def tensor_scatter_update(input_x: Tensor, indices: Tensor, updates: Tensor) -> Tensor:
    return updated(input_x, _point_key(indices), updates)


def tensor_scatter_add(input_x: Tensor, indices: Tensor, updates: Tensor) -> Tensor:
    return _msc.add_at(input_x, _point_key(indices), updates)


def tensor_scatter_sub(input_x: Tensor, indices: Tensor, updates: Tensor) -> Tensor:
    return _msc.add_at(input_x, _point_key(indices), -updates)


def tensor_scatter_mul(input_x: Tensor, indices: Tensor, updates: Tensor) -> Tensor:
    return _folded(_msc.mul, input_x, _point_key(indices), updates)


def tensor_scatter_div(input_x: Tensor, indices: Tensor, updates: Tensor) -> Tensor:
    return _folded(_msc.div, input_x, _point_key(indices), updates)


def tensor_scatter_max(input_x: Tensor, indices: Tensor, updates: Tensor) -> Tensor:
    return _folded(_msc.max, input_x, _point_key(indices), updates)


def tensor_scatter_min(input_x: Tensor, indices: Tensor, updates: Tensor) -> Tensor:
    return _folded(_msc.min, input_x, _point_key(indices), updates)


def scatter_update(input_x: Tensor, indices: Tensor, updates: Tensor) -> Tensor:
    return assign(input_x, updated(input_x, indices, updates))


def scatter_add(input_x: Tensor, indices: Tensor, updates: Tensor) -> Tensor:
    return assign(input_x, _msc.add_at(input_x, indices, updates))


def scatter_sub(input_x: Tensor, indices: Tensor, updates: Tensor) -> Tensor:
    return scatter_add(input_x, indices, -updates)


def scatter_mul(input_x: Tensor, indices: Tensor, updates: Tensor) -> Tensor:
    return assign(input_x, _folded(_msc.mul, input_x, (indices,), updates))


def scatter_div(input_x: Tensor, indices: Tensor, updates: Tensor) -> Tensor:
    return assign(input_x, _folded(_msc.div, input_x, (indices,), updates))


def scatter_max(input_x: Tensor, indices: Tensor, updates: Tensor) -> Tensor:
    return assign(input_x, _folded(_msc.max, input_x, (indices,), updates))


def scatter_min(input_x: Tensor, indices: Tensor, updates: Tensor) -> Tensor:
    return assign(input_x, _folded(_msc.min, input_x, (indices,), updates))


def scatter_nd_update(input_x: Tensor, indices: Tensor, updates: Tensor) -> Tensor:
    return assign(input_x, tensor_scatter_update(input_x, indices, updates))


def scatter_nd_add(input_x: Tensor, indices: Tensor, updates: Tensor, use_locking: bool = False) -> Tensor:
    return assign(input_x, tensor_scatter_add(input_x, indices, updates))


def scatter_nd_sub(input_x: Tensor, indices: Tensor, updates: Tensor, use_locking: bool = False) -> Tensor:
    return assign(input_x, tensor_scatter_sub(input_x, indices, updates))


def scatter_nd_mul(input_x: Tensor, indices: Tensor, updates: Tensor, use_locking: bool = False) -> Tensor:
    return assign(input_x, tensor_scatter_mul(input_x, indices, updates))


def scatter_nd_div(input_x: Tensor, indices: Tensor, updates: Tensor, use_locking: bool = False) -> Tensor:
    return assign(input_x, tensor_scatter_div(input_x, indices, updates))


def scatter_nd_max(input_x: Tensor, indices: Tensor, updates: Tensor, use_locking: bool = False) -> Tensor:
    return assign(input_x, tensor_scatter_max(input_x, indices, updates))


def scatter_nd_min(input_x: Tensor, indices: Tensor, updates: Tensor, use_locking: bool = False) -> Tensor:
    return assign(input_x, tensor_scatter_min(input_x, indices, updates))


def unsorted_segment_sum(input_x: Tensor, segment_ids: Tensor, num_segments: Any) -> Tensor:
    """Negative ids are dropped."""
    count = int(num_segments)
    totals = _msc.full(Tensor, (count + 1, *input_x.shape[segment_ids.ndim :]), 0, input_x._code)
    return _msc.add_at(totals, _msc.max(segment_ids + 1, 0), input_x)[1:]


def bincount(input: Tensor, weights: Tensor | None = None, minlength: int = 0) -> Tensor:
    _msc.require(_msc.reduce_min(input) >= 0, "ValueError", "bincount counts only integers that are not negative")
    count = max(int(_msc.reduce_max(input)) + 1, minlength)
    return unsorted_segment_sum(_msc.broadcast(Tensor(1.0), input.shape) if weights is None else weights, input, count)


def embedding(input: Tensor, weight: Tensor, padding_idx: int | None = None) -> Tensor:
    rows = weight[input]
    if padding_idx is None:
        return rows
    return _msc.select((input == padding_idx % len(weight))[..., None], _msc.stop_gradient(rows), rows)


def _segments(combine: Function, x: Tensor, ids: Tensor, count: Any, start: Any) -> Tensor:
    return _folded(combine, _msc.full(Tensor, (int(count), *x.shape[ids.ndim :]), start, x._code), (ids,), x)


def _largest(x: Tensor) -> Any:
    return largest_finite(x.dtype) if x.is_floating_point() else 2 ** (8 * x.itemsize - 1) - 1


def unsorted_segment_max(x: Tensor, segment_ids: Tensor, num_segments: Any) -> Tensor:
    return _segments(_msc.max, x, segment_ids, num_segments, -_largest(x) - (not x.is_floating_point()))


def unsorted_segment_min(x: Tensor, segment_ids: Tensor, num_segments: Any) -> Tensor:
    return _segments(_msc.min, x, segment_ids, num_segments, _largest(x))


def unsorted_segment_prod(x: Tensor, segment_ids: Tensor, num_segments: Any) -> Tensor:
    return _segments(_msc.mul, x, segment_ids, num_segments, 1)


def inplace_update(x: Tensor, v: Tensor, indices: Any) -> Tensor:
    return updated(x, Tensor(indices).reshape(-1), v)


def inplace_add(x: Tensor, v: Tensor, indices: Any) -> Tensor:
    return _msc.add_at(x, Tensor(indices).reshape(-1), v)


def inplace_sub(x: Tensor, v: Tensor, indices: Any) -> Tensor:
    return inplace_add(x, -v, indices)


def _segment_count(segment_ids: Tensor) -> int:
    return int(segment_ids[-1]) + 1


def _sorted_segments(reduce: Function, x: Tensor, segment_ids: Tensor) -> Tensor:
    """An empty segment gives zero."""
    count = _segment_count(segment_ids)
    sizes = unsorted_segment_sum(_msc.broadcast(Tensor(1), x.shape), segment_ids, count)
    return _msc.select(sizes > 0, reduce(x, segment_ids, count), 0)


def segment_sum(input_x: Tensor, segment_ids: Tensor) -> Tensor:
    return unsorted_segment_sum(input_x, segment_ids, _segment_count(segment_ids))


def segment_mean(input_x: Tensor, segment_ids: Tensor) -> Tensor:
    sizes = segment_sum(_msc.broadcast(Tensor(1), input_x.shape), segment_ids)
    return _msc.cast(segment_sum(input_x, segment_ids) / _msc.max(sizes, 1), input_x._code)


def segment_prod(input_x: Tensor, segment_ids: Tensor) -> Tensor:
    return unsorted_segment_prod(input_x, segment_ids, _segment_count(segment_ids))


def segment_max(input_x: Tensor, segment_ids: Tensor) -> Tensor:
    return _sorted_segments(unsorted_segment_max, input_x, segment_ids)


def segment_min(input_x: Tensor, segment_ids: Tensor) -> Tensor:
    return _sorted_segments(unsorted_segment_min, input_x, segment_ids)


def diagonal_scatter(input: Tensor, src: Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1) -> Tensor:
    steps = _msc.iota(Tensor, src.shape[-1])
    key = (..., steps + max(-offset, 0), steps + max(offset, 0))
    return movedim(updated(movedim(input, (dim1, dim2), (-2, -1)), key, src), (-2, -1), (dim1, dim2))


def unravel_index(indices: Tensor, dims: Tensor) -> Tensor:
    strides = (_msc.cumprod(dims[::-1], 0)[::-1] // dims).reshape((-1,) + (1,) * indices.ndim)
    return indices // strides % dims.reshape(strides.shape)
