"""The collective operations. Each one's gradient is another of them, so they have derivatives of every order.

As in MindSpore, a rank's gradient is that of the sum of all the ranks' outputs.
"""

from collections.abc import Callable
from typing import Any

import _mpi
import _msc
from mindspore._arguments import one_of
from mindspore.common._custom_gradients import with_gradient
from mindspore.common.dtype import float32, float64, int32, int64, uint64
from mindspore.common.tensor import Tensor
from mindspore.communication.management import _Group


class ReduceOp:
    SUM = "sum"
    MAX = "max"
    MIN = "min"
    PROD = "prod"


def _on_host(name: str, group: int, *rest: Any) -> tuple[Tensor, ...]:
    """`rest` is the operation's setting, if it has one, and then its tensor."""
    result = getattr(_mpi, name)(group, *reversed(rest))
    return () if result is None else (result,)


def _exchange(settings: tuple[Any, ...], x: Tensor, shape: tuple[int, ...], pull: Callable[..., Tensor]) -> Tensor:
    def forward(value: Tensor) -> Any:
        return _msc.host_call(_on_host, settings, (value,), (_msc.full(Tensor, shape, 0, value._code),))[0]

    return with_gradient(forward, pull, (x,)) if _msc.staging() else _on_host(*settings, x)[0]


def _reduce(settings: tuple[Any, ...], x: Tensor, shape: tuple[int, ...], pull: Callable[..., Tensor]) -> Tensor:
    if x.dtype in (float32, float64, int32, int64, uint64) or x.is_complex():
        return _exchange(settings, x, shape, pull)
    return _exchange(settings, x.astype(float32 if x.is_floating_point() else int64), shape, pull).astype(x.dtype)


def checked_op(op: str) -> str:
    return one_of(op, (ReduceOp.SUM, ReduceOp.MAX, ReduceOp.MIN, ReduceOp.PROD), "op")


def _shape(x: Tensor) -> tuple[int, ...]:
    if not isinstance(x, Tensor):
        raise TypeError(f"a collective operation takes a Tensor, not {type(x).__name__}")
    return x.shape


def _rows(x: Tensor, name: str) -> int:
    if not _shape(x):
        raise ValueError(f"{name} needs a Tensor with at least one axis")
    return x.shape[0]


def _share(x: Tensor, out: Tensor, op: str, group: _Group) -> Tensor:
    """The derivative of a reduction's output by this rank's `x`."""
    if op != ReduceOp.PROD:
        return (x == out).astype(x.dtype)
    # The product of the others takes no division, and so allows zeros.
    everyone = all_gather(x.reshape((1, *x.shape)), group)
    product = _msc.full(Tensor, x.shape, 1, x._code)
    for rank in range(group.size):
        product = product if rank == group.rank else product * everyone[rank]
    return product


def all_reduce(x: Tensor, op: str, group: _Group) -> Tensor:
    def pull(x: Tensor, out: Tensor, dout: Tensor) -> Tensor:
        total = all_reduce(dout, ReduceOp.SUM, group)
        return total if op == ReduceOp.SUM else total * _share(x, out, op, group)

    return _reduce(("all_reduce", group.number, op), x, _shape(x), pull)


def all_gather(x: Tensor, group: _Group) -> Tensor:
    return _exchange(
        ("all_gather", group.number),
        x,
        (_rows(x, "AllGather") * group.size, *x.shape[1:]),
        lambda _x, _out, dout: reduce_scatter(dout, ReduceOp.SUM, group),
    )


def reduce_scatter(x: Tensor, op: str, group: _Group) -> Tensor:
    def pull(x: Tensor, out: Tensor, dout: Tensor) -> Tensor:
        total = all_gather(dout, group)
        return total if op == ReduceOp.SUM else total * _share(x, all_gather(out, group), op, group)

    shape = (_rows(x, "ReduceScatter") // group.size, *x.shape[1:])
    return _reduce(("reduce_scatter", group.number, op), x, shape, pull)


def broadcast(x: Tensor, root: int, group: _Group) -> Tensor:
    return _exchange(("broadcast", group.number, root), x, _shape(x), lambda _x, _out, d: _sum_to_root(d, root, group))


def _sum_to_root(x: Tensor, root: int, group: _Group) -> Tensor:
    """The other ranks' zeros come at run time: a rank that knew of them would skip the next derivative's exchange."""
    return _reduce(("sum_to_root", group.number, root), x, x.shape, lambda _x, _out, d: broadcast(d, root, group))


def barrier(group: _Group) -> None:
    _msc.host_call(_on_host, ("barrier", group.number), (), ())
