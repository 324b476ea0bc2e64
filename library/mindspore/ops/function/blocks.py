"""Moving blocks of the trailing axes into the batch or the channels, and back."""

from collections.abc import Sequence

from mindspore._arguments import product, repeated
from mindspore._typing import Ints
from mindspore.common.tensor import Tensor
from mindspore.ops.function.shaping import pad_axis


def space_to_batch_nd(input_x: Tensor, block_size: Ints, paddings: Sequence[Sequence[int]]) -> Tensor:
    blocks, first = repeated(block_size, len(paddings), "block_size"), input_x.ndim - len(paddings)
    split = list(input_x.shape[:first])
    for axis, (block, (before, after)) in enumerate(zip(blocks, paddings), first):
        input_x = pad_axis(input_x, axis, before, after)
        if input_x.shape[axis] % block:
            raise ValueError(f"the padded extent {input_x.shape[axis]} is no multiple of the block size {block}")
        split += [input_x.shape[axis] // block, block]
    order = [*range(first + 1, len(split), 2), *range(first), *range(first, len(split), 2)]
    return input_x.reshape(split).permute(order).reshape(split[0] * product(blocks), *split[1:first], *split[first::2])


def batch_to_space_nd(input_x: Tensor, block_shape: Ints, crops: Sequence[Sequence[int]]) -> Tensor:
    rank = len(crops)
    blocks, first = repeated(block_shape, rank, "block_shape"), input_x.ndim - rank
    if len(input_x) % product(blocks):
        raise ValueError(f"the batch of {len(input_x)} does not divide into blocks of {blocks}")
    x = input_x.reshape(*blocks, len(input_x) // product(blocks), *input_x.shape[1:])
    order = [*range(rank, rank + first), *[axis for k in range(rank) for axis in (rank + first + k, k)]]
    extents = [extent * block for extent, block in zip(input_x.shape[first:], blocks)]
    x = x.permute(order).reshape(*x.shape[rank : rank + first], *extents)
    for axis, (before, after) in enumerate(crops, first):
        x = pad_axis(x, axis, -before, -after)
    return x


def space_to_depth(x: Tensor, block: int) -> Tensor:
    batch, channels, height, width = x.shape
    split = x.reshape(batch, channels, height // block, block, width // block, block)
    return split.permute(0, 3, 5, 1, 2, 4).reshape(batch, channels * block * block, height // block, width // block)


def depth_to_space(x: Tensor, block: int) -> Tensor:
    batch, channels, height, width = x.shape
    split = x.reshape(batch, block, block, channels // (block * block), height, width)
    return split.permute(0, 3, 4, 1, 5, 2).reshape(batch, channels // (block * block), height * block, width * block)
