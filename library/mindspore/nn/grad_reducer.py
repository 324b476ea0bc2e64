"""Combining the ranks' gradients."""

from collections.abc import Sequence
from typing import Any

import _msc
from _unused import hints
from mindspore.common.tensor import Tensor
from mindspore.communication._collectives import ReduceOp, all_reduce, broadcast
from mindspore.communication.management import _group_named
from mindspore.context import get_auto_parallel_context
from mindspore.nn.cell import Cell

# An exchange has a fixed cost, which small gradients share. One as large as this gains nothing from the copy.
_BUCKET_BYTES = 1 << 20


def _buckets(gradients: Sequence[Tensor]) -> list[list[int]]:
    """Positions in `gradients`. The members of a bucket have one dtype."""
    buckets: list[list[int]] = []
    filling: dict[int, tuple[list[int], int]] = {}
    for position, gradient in enumerate(gradients):
        bucket, size = filling.get(gradient._code, ([], _BUCKET_BYTES))
        if not bucket or size + gradient.nbytes > _BUCKET_BYTES:
            bucket, size = [], 0
            buckets.append(bucket)
        bucket.append(position)
        filling[gradient._code] = (bucket, size + gradient.nbytes)
    return buckets


class DistributedGradReducer(Cell):
    def __init__(
        self,
        parameters: Any,
        mean: bool | None = None,
        degree: int | None = None,
        fusion_type: int = 1,
        group: str | None = None,
    ) -> None:
        super().__init__(auto_prefix=False)
        hints(fusion_type)
        if degree is not None and (not isinstance(degree, int) or degree <= 0):
            raise ValueError(f"'degree' must be a positive int, but got {degree!r}")
        self.group = _group_named(group)
        self.mean = get_auto_parallel_context("gradients_mean") if mean is None else mean
        self.degree = degree or self.group.size
        if get_auto_parallel_context("parameter_broadcast"):
            for parameter in parameters:
                parameter.set_data(broadcast(parameter, 0, self.group))

    def construct(self, grads: Sequence[Tensor]) -> tuple[Tensor, ...]:
        reduced = list(grads)
        for bucket in _buckets(grads):
            parts = [grads[position].reshape(-1) for position in bucket]
            total = all_reduce(parts[0] if len(parts) == 1 else _msc.concat(parts, 0), ReduceOp.SUM, self.group)
            start = 0
            for position, part in zip(bucket, parts, strict=True):
                share = total[start : start + part.size].reshape(grads[position].shape)
                reduced[position] = (share / self.degree).astype(share.dtype) if self.mean else share
                start += part.size
        return tuple(reduced)
