"""The geometry of sliding windows over the trailing axes of (batch, channel, ...) tensors."""

from collections.abc import Sequence
from typing import Any

import _msc
from mindspore._arguments import one_of, repeated
from mindspore._typing import Ints
from mindspore.common.tensor import Tensor
from mindspore.ops.function.shaping import pad_axis

Pairs = list[tuple[int, int]]


def spatial(value: Ints, rank: int, name: str) -> tuple[int, ...]:
    """One positive int for each spatial axis. Entries for the batch and the channel are dropped."""
    if not isinstance(value, (int, tuple, list)):
        raise TypeError(f"'{name}' must be an int or a tuple of ints, not {type(value).__name__}")
    values = repeated(value if isinstance(value, int) or len(value) != rank + 2 else value[2:], rank, name)
    if min(values) < 1:
        raise ValueError(f"'{name}' must be positive, but got {value}")
    return values


def padding_pairs(padding: Ints, rank: int) -> Pairs:
    """From one amount, one for each axis, or a before and an after for each."""
    if not isinstance(padding, int) and len(padding) == 2 * rank:
        return [(padding[2 * axis], padding[2 * axis + 1]) for axis in range(rank)]
    return [(amount, amount) for amount in repeated(padding, rank, "padding")]


class Window:
    def __init__(self, rank: int, size: Ints, stride: Ints, dilation: Ints = 1) -> None:
        self.rank = rank
        self.sizes = spatial(size, rank, "kernel_size")
        self.strides = spatial(stride, rank, "stride")
        self.dilations = spatial(dilation, rank, "dilation")
        self.spans = tuple([(size - 1) * gap + 1 for size, gap in zip(self.sizes, self.dilations)])

    def padding(self, extents: Sequence[int], pad_mode: str, padding: Ints) -> Pairs:
        mode = one_of(pad_mode.lower(), ("valid", "same", "pad"), "pad_mode")
        pairs = padding_pairs(padding, self.rank)
        if mode == "pad":
            return pairs
        if pairs != [(0, 0)] * self.rank:
            raise ValueError(f"'padding' must be 0 unless 'pad_mode' is 'pad', but got {padding}")
        if mode == "valid":
            return pairs
        totals = [max(span - 1 - (n - 1) % stride, 0) for n, span, stride in zip(extents, self.spans, self.strides)]
        return [(total // 2, total - total // 2) for total in totals]

    def overhang(self, extents: Sequence[int], pairs: Pairs) -> Pairs:
        """The further padding for a last, partial window, which must start inside the input or its front padding."""
        extra = []
        for n, (before, after), span, stride in zip(extents, pairs, self.spans, self.strides):
            more = (span - n - before - after) % stride
            extra.append((0, more if after + more < span else 0))
        return extra

    def padded(self, x: Tensor, pairs: Pairs, value: Any = 0) -> Tensor:
        for axis, (before, after) in enumerate(pairs, x.ndim - self.rank):
            x = pad_axis(x, axis, before, after, "constant", value)
        return x

    def unfold(self, x: Tensor, which: int, axis: int) -> Tensor:
        """Turns `axis` into (offset, position), with the geometry of spatial axis `which`."""
        if x.shape[axis] < self.spans[which]:
            raise ValueError(f"a window that spans {self.spans} does not fit an input of shape {x.shape}")
        return _msc.unfold(x, axis, self.sizes[which], self.strides[which], self.dilations[which])

    def patches(self, x: Tensor) -> Tensor:
        """(batch, channel, *extents) as (channel, *offsets, batch, *positions)."""
        for which in reversed(range(self.rank)):
            x = self.unfold(x, which, 2 + which)
        return _msc.transpose(x, self._order())

    def overlaid(self, patches: Tensor, extents: Sequence[int]) -> Tensor:
        """The transpose of `patches`."""
        order = self._order()
        x = _msc.transpose(patches, [order.index(axis) for axis in range(len(order))])
        for which in range(self.rank):
            x = _msc.fold(x, 2 + which, extents[which], self.strides[which], self.dilations[which])
        return x

    def _order(self) -> list[int]:
        return [1, *range(2, 2 * self.rank + 2, 2), 0, *range(3, 2 * self.rank + 2, 2)]
