"""The collective operations as primitives."""

from collections.abc import Sequence

from mindspore.common.tensor import Tensor
from mindspore.communication import _collectives
from mindspore.communication._collectives import ReduceOp as ReduceOp
from mindspore.communication.management import _group_named
from mindspore.ops.primitive import Primitive


class _Collective(Primitive):
    def __init__(self, group: str | None = None) -> None:
        super().__init__(type(self).__name__)
        self.group = group
        self.rank_size = _group_named(group).size


class AllReduce(_Collective):
    def __init__(self, op: str = "sum", group: str | None = None) -> None:
        super().__init__(group)
        self.op = _collectives.checked_op(op)

    def __call__(self, input_x: Tensor) -> Tensor:
        return _collectives.all_reduce(input_x, self.op, _group_named(self.group))


class ReduceScatter(_Collective):
    def __init__(self, op: str = "sum", group: str | None = None) -> None:
        super().__init__(group)
        self.op = _collectives.checked_op(op)

    def __call__(self, input_x: Tensor) -> Tensor:
        return _collectives.reduce_scatter(input_x, self.op, _group_named(self.group))


class AllGather(_Collective):
    def __call__(self, input_x: Tensor) -> Tensor:
        return _collectives.all_gather(input_x, _group_named(self.group))


class Broadcast(_Collective):
    def __init__(self, root_rank: int, group: str | None = None) -> None:
        super().__init__(group)
        self.root_rank = root_rank

    def __call__(self, input_x: Sequence[Tensor]) -> tuple[Tensor, ...]:
        if not isinstance(input_x, (tuple, list)):
            raise TypeError(f"Broadcast takes a tuple of Tensors, not {type(input_x).__name__}")
        return tuple([_collectives.broadcast(x, self.root_rank, _group_named(self.group)) for x in input_x])


class Barrier(_Collective):
    def __call__(self) -> None:
        _collectives.barrier(_group_named(self.group))
