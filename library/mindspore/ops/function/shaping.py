"""Functions that rearrange, join and split tensors."""

from collections.abc import Sequence
from typing import Any

import _msc
from _array import creation, indexing, manipulation
from _array.axes import along, as_tuple, axis_of, product
from _array.creation import tril, triu
from _array.manipulation import moveaxis as movedim, repeat as repeat_interleave, swapaxes
from _array.padding import pad_from, pad_with
from mindspore._arguments import one_of, repeated
from mindspore._typing import Axes, Ints, Operand
from mindspore.common.dtype import Type, int64
from mindspore.common.tensor import Tensor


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


def expand_dims(input_x: Tensor, axis: int) -> Tensor:
    return manipulation.expand_dims(input_x, axis)


def unsqueeze(input: Tensor, dim: int) -> Tensor:
    return manipulation.expand_dims(input, dim)


def squeeze(input: Tensor, axis: Axes = None) -> Tensor:
    return manipulation.squeeze(input, None if axis == () else axis)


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
    extents = list(as_tuple(shape))
    for back in range(1, min(input.ndim, len(extents)) + 1):
        if _msc.is_known(extents[-back]) and extents[-back] == -1:
            extents[-back] = input.shape[-back]
    return _msc.broadcast(input, extents)


def expand_as(input: Tensor, other: Tensor) -> Tensor:
    return _msc.broadcast(input, other.shape)


def _at_least(inputs: Any, rank: int) -> Any:
    if isinstance(inputs, Tensor):
        return manipulation.at_least(inputs, rank)
    return tuple([_at_least(x, rank) for x in inputs])


def atleast_1d(inputs: Any) -> Any:
    return _at_least(inputs, 1)


def atleast_2d(inputs: Any) -> Any:
    return _at_least(inputs, 2)


def atleast_3d(inputs: Any) -> Any:
    return _at_least(inputs, 3)


def vstack(inputs: Sequence[Tensor]) -> Tensor:
    return manipulation.vstack(inputs)


def narrow(input: Tensor, axis: int, start: int, length: int) -> Tensor:
    axis = axis_of(axis, input.ndim)
    extent = input.shape[axis]
    if start < 0:
        start += extent
    if start < 0 or length < 0 or start + length > extent:
        raise ValueError(f"{length} elements from {start} do not fit an axis of extent {extent}")
    return input[along(axis, slice(start, start + length))]


def split(tensor: Tensor, split_size_or_sections: Ints, axis: int = 0) -> tuple[Tensor, ...]:
    axis = axis_of(axis, tensor.ndim)
    extent, sizes = tensor.shape[axis], split_size_or_sections
    if isinstance(sizes, int):
        if sizes < 1:
            raise ValueError(f"the size of a split must be positive, but got {sizes}")
        sizes = [sizes] * max(-(-extent // sizes), 1)
    elif sum(sizes) != extent or min(sizes) < 0:
        raise ValueError(f"the sections {sizes} do not add up to the extent {extent}")
    pieces, start = [], 0
    for size in sizes:
        pieces.append(tensor[along(axis, slice(start, start + size))])
        start += size
    return tuple(pieces)


def chunk(input: Tensor, chunks: int, axis: int = 0) -> tuple[Tensor, ...]:
    if chunks < 1:
        raise ValueError(f"'chunks' must be positive, but got {chunks}")
    return split(input, max(-(-input.shape[axis_of(axis, input.ndim)] // chunks), 1), axis)


def tensor_split(input: Tensor, indices_or_sections: Ints, axis: int = 0) -> tuple[Tensor, ...]:
    return tuple(manipulation.split(input, indices_or_sections, axis))


def vsplit(input: Tensor, indices_or_sections: Ints) -> tuple[Tensor, ...]:
    return tensor_split(input, indices_or_sections, 0)


def hsplit(input: Tensor, indices_or_sections: Ints) -> tuple[Tensor, ...]:
    return tensor_split(input, indices_or_sections, 1)


def dsplit(input: Tensor, indices_or_sections: Ints) -> tuple[Tensor, ...]:
    return tensor_split(input, indices_or_sections, 2)


def unstack(input_x: Tensor, axis: int = 0) -> tuple[Tensor, ...]:
    return manipulation.unstack(input_x, axis)


def unbind(input: Tensor, dim: int = 0) -> tuple[Tensor, ...]:
    return manipulation.unstack(input, dim)


def repeat_elements(x: Tensor, rep: int, axis: int = 0) -> Tensor:
    return repeat_interleave(x, rep, axis)


def flip(input: Tensor, dims: Ints) -> Tensor:
    return manipulation.flip(input, dims).copy()


def reverse(x: Tensor, axis: Ints) -> Tensor:
    return flip(x, axis)


def flipud(input: Tensor) -> Tensor:
    return flip(input, 0)


def fliplr(input: Tensor) -> Tensor:
    return flip(input, 1)


def rot90(input: Tensor, k: int, dims: Sequence[int]) -> Tensor:
    return manipulation.rot90(input, k, dims).copy()


def pad_axis(x: Tensor, axis: int, before: int, after: int, mode: str = "constant", value: Operand = 0) -> Tensor:
    """A negative amount crops."""
    if before < 0 or after < 0:
        x = x[along(axis, slice(max(-before, 0), x.shape[axis] + min(after, 0)))]
        before, after = max(before, 0), max(after, 0)
    if before == 0 and after == 0:
        return x
    if mode == "constant":
        return pad_with(x, axis, before, after, value)
    if mode in ("reflect", "symmetric") and max(before, after) >= x.shape[axis] + (mode == "symmetric"):
        raise ValueError(f"cannot reflect {max(before, after)} elements of an axis of extent {x.shape[axis]}")
    return pad_from(x, axis, before, after, {"replicate": "edge", "circular": "wrap"}.get(mode, mode))


def pad(input_x: Tensor, padding: Any, mode: str = "constant", value: Operand | None = None) -> Tensor:
    """`padding` has the amounts before and after each axis, starting from the last."""
    one_of(mode, ("constant", "reflect", "replicate", "circular"), "mode")
    amounts = padding.tolist() if isinstance(padding, Tensor) else padding
    if len(amounts) % 2 or len(amounts) > 2 * input_x.ndim:
        raise ValueError(f"the padding {amounts} does not fit a tensor of shape {input_x.shape}")
    x, filler = input_x.copy(), 0 if value is None else value
    for back in range(len(amounts) // 2):
        x = pad_axis(x, x.ndim - 1 - back, amounts[2 * back], amounts[2 * back + 1], mode, filler)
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


def matrix_band_part(x: Tensor, lower: int, upper: int) -> Tensor:
    x = x if lower < 0 else triu(x, -lower)
    return x if upper < 0 else tril(x, upper)


def diagonal(input: Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1) -> Tensor:
    return indexing.diagonal(input, offset, dim1, dim2)


def diag_embed(input: Tensor, offset: int = 0, dim1: int = -2, dim2: int = -1) -> Tensor:
    return movedim(creation.diag_embed(input, offset), (-2, -1), (dim1, dim2))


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


def reverse_sequence(x: Tensor, seq_lengths: Tensor, seq_dim: int, batch_dim: int = 0) -> Tensor:
    rows = movedim(x, (batch_dim, seq_dim), (0, 1))
    step, lengths = _msc.iota(Tensor, rows.shape[1]), seq_lengths[:, None]
    picked = rows[_msc.iota(Tensor, len(rows))[:, None], _msc.select(step < lengths, lengths - 1 - step, step)]
    return movedim(picked, (0, 1), (batch_dim, seq_dim))
