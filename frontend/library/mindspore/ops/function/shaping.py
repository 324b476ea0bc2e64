"""Functions that rearrange, join and split tensors."""

from collections.abc import Sequence
from typing import Any

import _linalg
import _msc
from mindspore._arguments import as_tuple, axes_of, axis_of, one_of, product, repeated
from mindspore._typing import Axes, Ints, Operand
from mindspore.common.dtype import Type, int64
from mindspore.common.tensor import Tensor
from mindspore.ops.function.indexing import along


def shape(input_x: Tensor) -> tuple[int, ...]:
    return input_x.shape


def dyn_shape(input_x: Tensor) -> Tensor:
    return Tensor(input_x.shape, int64)


def rank(input_x: Tensor) -> int:
    return input_x.ndim


def numel(input: Tensor) -> int:
    return input.size


def dtype(x: Tensor) -> Type:
    return x.dtype


def reshape(input: Tensor, shape: Ints) -> Tensor:
    return _msc.reshape(input, shape)


def transpose(input: Tensor, dims: Sequence[int]) -> Tensor:
    return _msc.transpose(input, dims)


def t(input: Tensor) -> Tensor:
    if input.ndim > 2:
        raise ValueError(f"t takes a tensor of rank 2 or less, not one of shape {input.shape}")
    return _msc.transpose(input)


def swapaxes(input: Tensor, axis0: int, axis1: int) -> Tensor:
    order = list(range(input.ndim))
    first, second = axis_of(axis0, input.ndim), axis_of(axis1, input.ndim)
    order[first], order[second] = second, first
    return _msc.transpose(input, order)


def movedim(x: Tensor, source: Ints, destination: Ints) -> Tensor:
    sources = [axis_of(axis, x.ndim) for axis in as_tuple(source)]
    targets = [axis_of(axis, x.ndim) for axis in as_tuple(destination)]
    order = [axis for axis in range(x.ndim) if axis not in sources]
    for target, axis in sorted(zip(targets, sources, strict=True)):
        order.insert(target, axis)
    return _msc.transpose(x, order)


def expand_dims(input_x: Tensor, axis: int) -> Tensor:
    axis = axis_of(axis, input_x.ndim + 1)
    return _msc.reshape(input_x, (*input_x.shape[:axis], 1, *input_x.shape[axis:]))


def unsqueeze(input: Tensor, dim: int) -> Tensor:
    return expand_dims(input, dim)


def squeeze(input: Tensor, axis: Axes = None) -> Tensor:
    extents = input.shape
    if axis is None or axis == ():
        return _msc.reshape(input, [extent for extent in extents if extent != 1])
    axes = axes_of(axis, input.ndim)
    for each in axes:
        if extents[each] != 1:
            raise ValueError(f"cannot squeeze axis {each} of a tensor of shape {extents}")
    return _msc.reshape(input, [extent for each, extent in enumerate(extents) if each not in axes])


def flatten(input: Tensor, order: str = "C", *, start_dim: int = 1, end_dim: int = -1) -> Tensor:
    if input.ndim < 2:
        return _msc.reshape(input, -1)
    if one_of(order, ("C", "F"), "order") == "F":
        input = _msc.transpose(input)
    first, last = axis_of(start_dim, input.ndim), axis_of(end_dim, input.ndim) + 1
    if first >= last:
        raise ValueError(f"'start_dim' {start_dim} comes after 'end_dim' {end_dim}")
    extents = input.shape
    return _msc.reshape(input, (*extents[:first], product(extents[first:last]), *extents[last:]))


def ravel(input: Tensor) -> Tensor:
    return _msc.reshape(input, -1)


def broadcast_to(input: Tensor, shape: Ints) -> Tensor:
    """An extent of -1 keeps the input's."""
    extents = list(shape.tolist() if isinstance(shape, Tensor) else as_tuple(shape))
    for back in range(1, min(input.ndim, len(extents)) + 1):
        if _msc.is_known(extents[-back]) and extents[-back] == -1:
            extents[-back] = input.shape[-back]
    return _msc.broadcast(input, extents)


def expand_as(input: Tensor, other: Tensor) -> Tensor:
    return _msc.broadcast(input, other.shape)


def _at_least(inputs: Any, shaped: Any) -> Any:
    if isinstance(inputs, Tensor):
        return _msc.reshape(inputs, shaped(inputs.shape))
    return tuple([_at_least(x, shaped) for x in inputs])


def atleast_1d(inputs: Any) -> Any:
    return _at_least(inputs, lambda extents: extents or (1,))


def atleast_2d(inputs: Any) -> Any:
    return _at_least(inputs, lambda extents: (1,) * (2 - len(extents)) + extents)


def atleast_3d(inputs: Any) -> Any:
    return _at_least(atleast_2d(inputs), lambda extents: extents + (1,) * (3 - len(extents)))


def cat(tensors: Sequence[Tensor], axis: int = 0) -> Tensor:
    if not hasattr(tensors, "_stacked"):
        return _msc.concat(tensors, axis)
    shape = tensors[0].shape
    axis = range(len(shape))[axis]
    return stack(tensors, axis).reshape((*shape[:axis], len(tensors) * shape[axis], *shape[axis + 1 :]))


def stack(tensors: Sequence[Tensor], axis: int = 0) -> Tensor:
    if hasattr(tensors, "_stacked"):  # It was built in a run-time loop.
        stacked = _msc.stack(tensors)
        return stacked if axis == 0 else movedim(stacked, 0, axis)
    return _msc.concat([expand_dims(x, axis) for x in tensors], axis)


def hstack(tensors: Sequence[Tensor]) -> Tensor:
    return cat([atleast_1d(x) for x in tensors], 1 if tensors[0].ndim > 1 else 0)


def vstack(inputs: Sequence[Tensor]) -> Tensor:
    return cat([atleast_2d(x) for x in inputs], 0)


def dstack(tensors: Sequence[Tensor]) -> Tensor:
    return cat([atleast_3d(x) for x in tensors], 2)


def column_stack(tensors: Sequence[Tensor]) -> Tensor:
    return cat([x.reshape(-1, 1) if x.ndim < 2 else x for x in tensors], 1)


def narrow(input: Tensor, axis: int, start: int, length: int) -> Tensor:
    axis = axis_of(axis, input.ndim)
    extent = input.shape[axis]
    if start < 0:
        start += extent
    if start < 0 or length < 0 or start + length > extent:
        raise ValueError(f"{length} elements from {start} do not fit an axis of extent {extent}")
    return input[along(axis, slice(start, start + length))]


def _pieces(x: Tensor, sizes: Sequence[int], axis: int) -> tuple[Tensor, ...]:
    pieces, start = [], 0
    for size in sizes:
        pieces.append(x[along(axis, slice(start, start + size))])
        start += size
    return tuple(pieces)


def split(tensor: Tensor, split_size_or_sections: Ints, axis: int = 0) -> tuple[Tensor, ...]:
    axis = axis_of(axis, tensor.ndim)
    extent, sizes = tensor.shape[axis], split_size_or_sections
    if isinstance(sizes, int):
        if sizes < 1:
            raise ValueError(f"the size of a split must be positive, but got {sizes}")
        sizes = [sizes] * max(-(-extent // sizes), 1)
    elif sum(sizes) != extent or min(sizes) < 0:
        raise ValueError(f"the sections {sizes} do not add up to the extent {extent}")
    return _pieces(tensor, sizes, axis)


def chunk(input: Tensor, chunks: int, axis: int = 0) -> tuple[Tensor, ...]:
    if chunks < 1:
        raise ValueError(f"'chunks' must be positive, but got {chunks}")
    return split(input, max(-(-input.shape[axis_of(axis, input.ndim)] // chunks), 1), axis)


def tensor_split(input: Tensor, indices_or_sections: Ints, axis: int = 0) -> tuple[Tensor, ...]:
    axis = axis_of(axis, input.ndim)
    if isinstance(indices_or_sections, int):
        size, extra = divmod(input.shape[axis], indices_or_sections)
        return _pieces(input, [size + (piece < extra) for piece in range(indices_or_sections)], axis)
    bounds = (None, *indices_or_sections, None)
    return tuple([input[along(axis, slice(start, stop))] for start, stop in zip(bounds, bounds[1:])])


def vsplit(input: Tensor, indices_or_sections: Ints) -> tuple[Tensor, ...]:
    return tensor_split(input, indices_or_sections, 0)


def hsplit(input: Tensor, indices_or_sections: Ints) -> tuple[Tensor, ...]:
    return tensor_split(input, indices_or_sections, 1)


def dsplit(input: Tensor, indices_or_sections: Ints) -> tuple[Tensor, ...]:
    return tensor_split(input, indices_or_sections, 2)


def unstack(input_x: Tensor, axis: int = 0) -> tuple[Tensor, ...]:
    axis = axis_of(axis, input_x.ndim)
    return tuple([input_x[along(axis, index)] for index in range(input_x.shape[axis])])


def unbind(input: Tensor, dim: int = 0) -> tuple[Tensor, ...]:
    return unstack(input, dim)


def _repeat(x: Tensor, count: int, axis: int, inner: bool) -> Tensor:
    """Repeats each element of the axis if `inner`, and otherwise the whole axis."""
    before, extent, after = x.shape[:axis], x.shape[axis], x.shape[axis + 1 :]
    both = (extent, count) if inner else (count, extent)
    stretched = _msc.broadcast(expand_dims(x, axis + inner), (*before, *both, *after))
    return _msc.reshape(stretched, (*before, extent * count, *after))


def tile(input: Tensor, dims: Sequence[int]) -> Tensor:
    x = input.copy().reshape((1,) * (len(dims) - input.ndim) + input.shape)
    for axis, count in enumerate(dims, x.ndim - len(dims)):
        x = _repeat(x, count, axis, False)
    return x


def repeat_interleave(input: Tensor, repeats: Any, axis: int | None = None) -> Tensor:
    if axis is None:
        input, axis = ravel(input), 0
    axis = axis_of(axis, input.ndim)
    if isinstance(repeats, int):
        return _repeat(input, repeats, axis, True)
    ends = _msc.cumsum(_msc.broadcast(Tensor(repeats, int64), input.shape[axis]), 0)
    starts = _msc.add_at(_msc.full(Tensor, int(ends[-1]) + 1, 0, int64._code), ends, 1)
    return input[along(axis, _msc.cumsum(starts, 0)[:-1])]


def repeat_elements(x: Tensor, rep: int, axis: int = 0) -> Tensor:
    return repeat_interleave(x, rep, axis)


def flip(input: Tensor, dims: Ints) -> Tensor:
    axes = [axis_of(axis, input.ndim) for axis in as_tuple(dims)]
    return input[tuple([slice(None, None, -1 if axis in axes else 1) for axis in range(input.ndim)])].copy()


def reverse(x: Tensor, axis: Ints) -> Tensor:
    return flip(x, axis)


def flipud(input: Tensor) -> Tensor:
    return flip(input, 0)


def fliplr(input: Tensor) -> Tensor:
    return flip(input, 1)


def rot90(input: Tensor, k: int, dims: Sequence[int]) -> Tensor:
    for _ in range(k % 4):
        input = swapaxes(flip(input, dims[1]), dims[0], dims[1])
    return input.copy()


def roll(input: Tensor, shifts: Ints, dims: Axes = None) -> Tensor:
    if dims is None:
        return roll(ravel(input), shifts, 0).reshape(input.shape)
    for shift, dim in zip(as_tuple(shifts), as_tuple(dims), strict=True):
        axis = axis_of(dim, input.ndim)
        extent = input.shape[axis]
        input = input[along(axis, (_msc.iota(Tensor, extent) - shift) % max(extent, 1))]
    return input


def pad_axis(x: Tensor, axis: int, before: int, after: int, mode: str = "constant", value: Operand = 0) -> Tensor:
    """A negative amount crops."""
    if before < 0 or after < 0:
        x = x[along(axis, slice(max(-before, 0), x.shape[axis] + min(after, 0)))]
        before, after = max(before, 0), max(after, 0)
    if before == 0 and after == 0:
        return x
    extent = x.shape[axis]
    if mode == "constant":
        padded = _msc.full(Tensor, (*x.shape[:axis], before + extent + after, *x.shape[axis + 1 :]), value, x._code)
        padded[along(axis, slice(before, before + extent))] = x
        return padded
    index = _msc.iota(Tensor, before + extent + after) - before
    if mode == "replicate" or mode == "circular":
        return x[along(axis, index % extent if mode == "circular" else _msc.min(_msc.max(index, 0), extent - 1))]
    edge = int(mode == "symmetric")
    if max(before, after) >= extent + edge:
        raise ValueError(f"cannot reflect {max(before, after)} elements of an axis of extent {extent}")
    index = _msc.select(index < 0, -index - edge, index)
    return x[along(axis, _msc.select(index < extent, index, 2 * extent - 2 + edge - index))]


def pad(input_x: Tensor, padding: Any, mode: str = "constant", value: Operand | None = None) -> Tensor:
    """`padding` has the amounts before and after each axis, starting from the last."""
    one_of(mode, ("constant", "reflect", "replicate", "circular"), "mode")
    amounts = padding.tolist() if isinstance(padding, Tensor) else padding
    if len(amounts) % 2 or len(amounts) > 2 * input_x.ndim:
        raise ValueError(f"the padding {amounts} does not fit a tensor of shape {input_x.shape}")
    x = input_x.copy()
    for back in range(len(amounts) // 2):
        x = pad_axis(x, x.ndim - 1 - back, amounts[2 * back], amounts[2 * back + 1], mode, value or 0)
    return x


def mirror_pad(input_x: Tensor, paddings: Any, mode: str) -> Tensor:
    """`paddings` has a pair for each axis, starting from the first."""
    one_of(mode, ("CONSTANT", "REFLECT", "SYMMETRIC"), "mode")
    pairs = paddings.tolist() if isinstance(paddings, Tensor) else paddings
    x = input_x.copy()
    for axis, pair in zip(range(x.ndim), pairs, strict=True):
        before, after = repeated(pair, 2, "paddings")
        x = pad_axis(x, axis, before, after, mode.lower())
    return x


def _offsets(x: Tensor) -> Tensor:
    """Column minus row, for each element of the last two axes."""
    if x.ndim < 2:
        raise ValueError(f"a tensor of rank 2 or more is needed, not one of shape {x.shape}")
    return _msc.iota(Tensor, x.shape[-1]) - _msc.iota(Tensor, x.shape[-2])[:, None]


def tril(input: Tensor, diagonal: int = 0) -> Tensor:
    return _msc.select(_offsets(input) <= diagonal, input, False)


def triu(input: Tensor, diagonal: int = 0) -> Tensor:
    return _msc.select(_offsets(input) >= diagonal, input, False)


def matrix_band_part(x: Tensor, lower: int, upper: int) -> Tensor:
    x = x if lower < 0 else triu(x, -lower)
    return x if upper < 0 else tril(x, upper)


def diagonal(input: Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1) -> Tensor:
    x = movedim(input, (dim1, dim2), (-2, -1))[..., max(-offset, 0) :, max(offset, 0) :]
    rows, columns = x.shape[-2:]
    return x.reshape((*x.shape[:-2], rows * columns))[..., _msc.iota(Tensor, min(rows, columns)) * (columns + 1)]


def diag_embed(input: Tensor, offset: int = 0, dim1: int = -2, dim2: int = -1) -> Tensor:
    columns = pad_axis(input, input.ndim - 1, max(offset, 0), max(-offset, 0))
    index = _msc.iota(Tensor, columns.shape[-1])
    return movedim(_msc.select(index - index[:, None] == offset, columns[..., None, :], False), (-2, -1), (dim1, dim2))


def diag(input: Tensor) -> Tensor:
    return diag_embed(ravel(input)).reshape(input.shape * 2)


def diagflat(input: Tensor, offset: int = 0) -> Tensor:
    return diag_embed(ravel(input), offset)


def pixel_shuffle(input: Tensor, upscale_factor: int) -> Tensor:
    *batch, channels, height, width = input.shape
    r = upscale_factor
    x = input.reshape(-1, r, r, height, width).transpose(0, 3, 1, 4, 2)
    return x.reshape(*batch, channels // (r * r), height * r, width * r)


def pixel_unshuffle(input: Tensor, downscale_factor: int) -> Tensor:
    *batch, channels, height, width = input.shape
    r = downscale_factor
    x = input.reshape(product(batch) * channels, height // r, r, width // r, r).transpose(0, 2, 4, 1, 3)
    return x.reshape(*batch, channels * r * r, height // r, width // r)


def channel_shuffle(x: Tensor, groups: int) -> Tensor:
    return swapaxes(x.reshape((len(x), groups, -1, *x.shape[2:])), 1, 2).reshape(x.shape)


def view_as(input: Tensor, other: Tensor) -> Tensor:
    return _msc.reshape(input, other.shape)


def adjoint(x: Tensor) -> Tensor:
    return _linalg.adjoint(x)


def reverse_sequence(x: Tensor, seq_lengths: Tensor, seq_dim: int, batch_dim: int = 0) -> Tensor:
    rows = movedim(x, (batch_dim, seq_dim), (0, 1))
    step, lengths = _msc.iota(Tensor, rows.shape[1]), seq_lengths[:, None]
    picked = rows[_msc.iota(Tensor, len(rows))[:, None], _msc.select(step < lengths, lengths - 1 - step, step)]
    return movedim(picked, (0, 1), (batch_dim, seq_dim))
