"""Objects that are one and the same on some run-time paths only. Each function must compile, and agree with eager code."""

import _msc
import mindspore as ms
import pytest
from mindspore import Tensor, ops


class Box:
    def __init__(self, item):
        self.item = item


def aliased_on_a_later_trip(x, n):
    v, w, total = x * 1, x * 2, x[0] * 0
    for i in range(100):
        v[0] = v[0] + 1
        total = total + w.sum()
        w = v if i == 1 else w if i > 1 else w * 0.5
    return total


def written_after_the_loop(x, n):
    v, w, total = x * 1, x * 2, x[0] * 0
    for i in range(100):
        total = total + w.sum()
        w = v if i == 1 else w if i > 1 else w * 0.5
    v[0] = total
    return w


def passed_along_a_chain(x, n):
    a, b, c, d = x * 1, x * 2, x * 3, x * 4
    for _ in range(n):
        a, b, c = b, c, d
    d[1] = x[0] * x[2]
    return a + 10 * b


def aliased_in_a_loop_in_a_branch(x, n):
    v, w = x * 1, x * 2
    if n > 1:
        for _ in range(n - 2):
            w = v
    w[1:] = x[:2] * x[1:]
    return v * 3 + w


def read_before_its_alias_is_written(x, n):
    v, w, total = x * 1, x * 2, x[0] * 0
    for i in range(n):
        total = total + v.sum()
        (v if i % 2 else w)[0] = total * 0.5
    return total


def read_only_by_the_next_trip(x, n):
    u, v = x * 1, x * 2
    for i in range(n):
        u = v = v * x
        if i == 3:
            u = u * 2
        u[0] = x[1]
    return v


def double_buffers(x, n):
    old, new = x * 1, x * 0
    for _ in range(n):
        for i in range(1, 3):
            new[i] = old[i - 1] * old[i] * 0.5
        old, new = new, old
    return old + new * 3


def fresh_and_shared_in_nested_loops(x, n):
    u, v = x * 1, x * 2
    for i in range(n):
        for j in range(n):
            if (i + j) % 3 == 0:
                u = v = ops.sin(u + v)
            elif j == 1:
                v = v * 0.5
        u[i % 3] = v[0] * 0.7
    return u + v * 2


def carried_in_a_tuple(x, n):
    pair = x * 1, x * 2
    for i in range(n):
        fresh = pair[0] * 0.5
        pair = (fresh, fresh) if i % 2 else (pair[1], fresh)
        pair[0][1] = pair[1][0] * x[2]
    return pair[0] + 3 * pair[1]


def objects_made_around_a_continue(x, n):
    box, scale = Box(x), lambda y: y
    for i in range(n):
        if i % 2:
            if i > 2:
                continue
        else:
            box, scale = Box(box.item * x), lambda y: 2 * y
    return scale(box.item)


def tensors_compared_by_identity(x, n):
    a, b = x * 1, x * 2
    return x * 3 if (a if n > 1 else b) is a else x * 4


def objects_compared_by_identity(x, n):
    first = last = Box(x)
    for _ in range(n):
        last = Box(last.item * 2)
    return last.item * (1 + (last is first) + 2 * (last in [first]) + 4 * (id(last) == id(first)))


@pytest.mark.parametrize("function", [
    aliased_on_a_later_trip, written_after_the_loop, passed_along_a_chain, aliased_in_a_loop_in_a_branch,
    read_before_its_alias_is_written, read_only_by_the_next_trip, double_buffers,
    fresh_and_shared_in_nested_loops, carried_in_a_tuple, objects_made_around_a_continue, tensors_compared_by_identity,
    objects_compared_by_identity,
])  # fmt: skip
def test_agrees_with_eager_code(function):
    x, step = Tensor([0.5, 0.8, 1.1], ms.float64), 1e-6
    compiled = ms.jit(lambda x, n: ms.value_and_grad(lambda y: function(y, n).sum())(x))
    before = _msc.compilations()
    for n in range(6):
        value, slope = compiled(x, ms.mutable(n))
        along = (function(x + step, n).sum() - function(x - step, n).sum()) / (2 * step)
        assert float(value) == pytest.approx(float(function(x, n).sum()))
        assert float(slope.sum()) == pytest.approx(float(along), rel=1e-6)
    assert _msc.compilations() == before + 1


def test_tensors_that_swap_are_viewed_and_are_written():
    class Swap(ms.nn.Cell):
        def construct(self, x, n):
            a, b = x * 2, x * 3
            while n > 0:
                n = n - 1
                a, b = b, a
                b = a[::-1] * 0.5
            b[0] = 7
            return a, b

    x = Tensor([1.0, 2.0])
    for n in map(Tensor, range(4)):
        assert [each.tolist() for each in Swap()(x, n)] == [each.tolist() for each in Swap().construct(x, n)]
