"""The collective operations as functions. Each has finished when it returns, so its handle is None."""

from _unused import hints
from mindspore.common.tensor import Tensor
from mindspore.communication import _collectives
from mindspore.communication._collectives import ReduceOp, checked_op
from mindspore.communication.management import _group_named


def all_reduce(
    tensor: Tensor, op: str = ReduceOp.SUM, group: str | None = None, async_op: bool = False
) -> tuple[Tensor, None]:
    hints(async_op)
    return _collectives.all_reduce(tensor, checked_op(op), _group_named(group)), None


def all_gather_into_tensor(tensor: Tensor, group: str | None = None, async_op: bool = False) -> tuple[Tensor, None]:
    hints(async_op)
    return _collectives.all_gather(tensor, _group_named(group)), None


def reduce_scatter_tensor(
    tensor: Tensor, op: str = ReduceOp.SUM, group: str | None = None, async_op: bool = False
) -> tuple[Tensor, None]:
    hints(async_op)
    return _collectives.reduce_scatter(tensor, checked_op(op), _group_named(group)), None


def broadcast(tensor: Tensor, src: int = 0, group: str | None = None) -> Tensor:
    """`src` is a rank of the world."""
    members = _group_named(group)
    if src not in members.ranks:
        raise ValueError(f"rank {src} is not in the group")
    return _collectives.broadcast(tensor, members.ranks.index(src), members)


def barrier(group: str | None = None) -> None:
    _collectives.barrier(_group_named(group))
