"""What a function wrote before an error or an interrupt stays written, once, and its handlers run."""

import os

import mindspore as ms
import numpy as np
import pytest
from mindspore import Parameter, Tensor, ops

X = Tensor([1.0, 2.0, 3.0])
ENDLESS = Tensor(2**60)


def counter():
    return Parameter(Tensor(0), name="count", requires_grad=False)


def bump(count):
    ops.assign_add(count, Tensor(1))


def gradient_of(f):
    return ms.grad(f)


def tangent_of(f):
    return lambda x: ms.jvp(f, x, x)


def pullback_of(f):
    return lambda x: ms.vjp(f, x)[1](Tensor(1.0))


TRANSFORMATIONS = [lambda f: f, gradient_of, tangent_of, pullback_of, lambda f: ms.grad(ms.grad(f))]


@pytest.mark.parametrize("transform", TRANSFORMATIONS)
def test_writes_around_and_inside_a_derivative_that_raises(transform, capsys):
    steps, trips = counter(), counter()

    def loss(x):
        while x.sum() > 0:
            bump(trips)
            print("trip")
            x = x * 2
            if x.sum() > 40:
                raise ValueError("diverged")
        return (x * x).sum()

    @ms.jit
    def step(x):
        bump(steps)
        return transform(loss)(x)

    for call in 1, 2:
        with pytest.raises(ValueError, match="diverged"):
            step(X)
        assert (steps.item(), trips.item(), capsys.readouterr().out) == (call, 3 * call, "trip\n" * 3)


@pytest.mark.parametrize("depth", [3, 5000])
def test_writes_of_a_recursion_that_raises(depth):
    visits = counter()

    def descend(n):
        bump(visits)
        if n < 0:
            raise ValueError("no leaf")
        return descend(n - 1) + 1

    with pytest.raises(ValueError, match="no leaf"):
        ms.jit(lambda n: descend(n))(Tensor(depth))
    assert visits.item() == depth + 2


def test_writes_before_an_index_out_of_range():
    seen = []

    @ms.jit
    def look_up(x, i):
        seen.append("call")
        return x[i]

    with pytest.raises(RuntimeError):
        look_up(X, Tensor(7))
    assert seen == ["call"]


def test_a_handler_catches_what_an_operation_raises_at_run_time():
    @ms.jit
    def quotient(a, b):
        try:
            return a // b
        except ZeroDivisionError:
            return a

    assert [quotient(Tensor(6), Tensor(b)).item() for b in (2, 0)] == [3, 6]


def test_a_keyboard_interrupt_of_an_arm_that_does_not_run():
    @ms.jit
    def stop_if_negative(x):
        if x < 0:
            raise KeyboardInterrupt
        return x

    assert stop_if_negative(Tensor(1)).item() == 1
    with pytest.raises(KeyboardInterrupt):
        stop_if_negative(Tensor(-1))


def interrupt_soon():
    os.system(f"(sleep 0.2; kill -INT {os.getpid()}) &")


@pytest.mark.parametrize("transform", TRANSFORMATIONS[:4])
def test_an_interrupt_keeps_the_progress_of_a_loop(transform):
    calls, trips = [], counter()

    @ms.jit
    def train(x, limit):
        def loss(x):
            while trips < limit:
                bump(trips)
            return x.sum()

        calls[:] = ["call"]
        return transform(loss)(x)

    for _ in range(2):
        calls.clear()
        train(X, Tensor(1))
    calls.clear()
    interrupt_soon()
    with pytest.raises(KeyboardInterrupt):
        train(X, ENDLESS)
    assert trips.item() > 1 and calls == ["call"]


def spin(x, trips):
    while trips > 0:
        x, trips = ops.sin(x * 3), trips - 1
    return x


class Implicit(ms.nn.Cell):
    def construct(self, x, trips):
        return x * 2

    def bprop(self, x, trips, out, dout):
        return dout * spin(x, trips), trips * 0


@pytest.mark.parametrize("long", [
    lambda trips: ms.vmap(spin)(X, ops.stack([trips] * 3)),
    lambda trips: ms.jacfwd(lambda x: spin(x, trips))(X),
    lambda trips: ms.grad(lambda x: Implicit()(x, trips))(X),
])  # fmt: skip
def test_an_interrupt_under_vmap_or_a_bprop_keeps_earlier_writes(long):
    calls = counter()

    @ms.jit
    def run(trips):
        bump(calls)
        return long(trips)

    run(Tensor(1))
    interrupt_soon()
    with pytest.raises(KeyboardInterrupt):
        run(ENDLESS)
    assert calls.item() == 2


def test_an_interrupt_keeps_the_progress_of_a_recursion():
    visits = counter()

    @ms.jit
    def walk(depth):
        bump(visits)
        return walk(depth - 1) + walk(depth - 1) if depth > 0 else depth

    walk(Tensor(1))
    interrupt_soon()
    with pytest.raises(KeyboardInterrupt):
        walk(Tensor(60))
    assert visits.item() > 60


def test_an_interrupt_reaches_the_handlers_of_a_compiled_function():
    cleanups = counter()

    @ms.jit
    def count_to(limit):
        reached = limit * 0
        try:
            try:
                while reached < limit:
                    reached = reached + 1
            finally:
                bump(cleanups)
        except KeyboardInterrupt:
            return -reached
        return reached

    assert count_to(Tensor(3)).item() == 3
    interrupt_soon()
    assert count_to(ENDLESS).item() < -3
    assert cleanups.item() == 2


def test_writes_before_a_floating_point_error():
    seen = []

    @ms.jit
    def logarithm(x):
        seen.append("call")
        return np.log(x.asnumpy())

    with np.errstate(all="raise"), pytest.raises(FloatingPointError):
        logarithm(-X)
    assert seen == ["call"]
