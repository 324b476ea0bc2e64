"""An exported graph goes on from call to call as its network does, or is refused."""
import functools
from collections import deque

import numpy as np
import pytest

import mindspore as ms
from mindspore import Parameter, Tensor, nn, ops

X = Tensor([1.0, 2.0])


class Net(nn.Cell):
    def __init__(self, body):
        super().__init__()
        self.body, self.count, self.last, self.total = body, 0, X, ops.zeros(2)
        self.items, self.table, self.array, self.window = [], {"count": 0}, np.zeros(2, np.float32), deque([1.0], 3)

    def construct(self, x):
        return self.body(self, x)


def exported(net, tmp_path, x=X):
    with pytest.warns(UserWarning):
        ms.export(net, x, file_name=str(tmp_path / "net"), file_format="MINDIR")
    return nn.GraphCell(ms.load(str(tmp_path / "net.mindir")))


def counts(net, x):
    net.last = x
    net.count += 1
    return x * 2 if net.count > 100 else x


def rebinds(net, x):
    net.last = net.last + x
    return net.last


def sometimes_rebinds(net, x):
    if x.sum() > 0:
        net.last = x
    return net.last * 2


def counts_in_a_loop(net, x):
    while x.sum() > 1:
        x, net.count = x / 2, net.count + 1
    return x * net.count


def appends(net, x):
    net.items.append(x)
    return x * len(net.items)


def slides(net, x):
    net.window.append(2.0)
    return x * sum(net.window)


def counts_in_a_dict(net, x):
    net.table["count"] += 1
    return x * net.table["count"]


def writes_through_a_view(net, x):
    net.array[:1] += 1
    return x * Tensor(net.array)


@pytest.mark.parametrize(
    "body, cause",
    [
        (counts, "the attribute 'count'"),
        (rebinds, "the attribute 'last'"),
        (sometimes_rebinds, "the attribute 'last'"),
        (counts_in_a_loop, "the attribute 'count'"),
        (appends, "a Python container"),
        (slides, ""),
        (counts_in_a_dict, "a Python container"),
        (writes_through_a_view, "a NumPy array"),
    ],
)
def test_a_python_value_that_the_next_call_reads_is_refused(body, cause, tmp_path):
    with pytest.raises(RuntimeError, match=f"cannot be exported, because it reads {cause}"):
        ms.export(Net(body), X, file_name=str(tmp_path / "net"), file_format="MINDIR")


def only_writes(net, x):
    net.last, net.table["last"] = x, x
    net.items.append(x)
    return x * 2


def sometimes_writes(net, x):
    if x.sum() > 5:
        net.last = x
        net.items.append(x)
    return x * 2


def writes_first(net, x):
    net.last = x * 2
    return net.last + net.count


def restores(net, x):
    net.count += 2
    x = x * net.count
    net.count -= 2
    return x


def writes_first_under_a_gradient(net, x):
    return ms.grad(lambda x: writes_first(net, x))(x) * x


@functools.lru_cache
def doubled(number):
    return 2 * number


@pytest.mark.parametrize(
    "body",
    [only_writes, sometimes_writes, writes_first, restores, writes_first_under_a_gradient, lambda _, x: x * doubled(1)],
)
def test_a_write_that_no_later_call_can_tell_is_dropped(body, tmp_path):
    graph = exported(Net(body), tmp_path)
    assert [graph(X * k).tolist() for k in (1, 3)] == [[2, 4], [6, 12]]


def test_every_written_tensor_is_state(tmp_path):
    steps = Parameter(0.0)

    def body(net, x):
        ops.assign_add(steps, 1)
        net.total[:] += x
        return net.total * steps, ops.rand(2)

    graph = exported(Net(body), tmp_path)
    (first, one_draw), (second, another) = graph(X), graph(X)
    assert (first.tolist(), second.tolist(), steps.item()) == ([1, 2], [4, 8], 0)
    assert one_draw.tolist() != another.tolist()
