"""What a `bprop` does not say: forward derivatives, and those by what its Cell captures or through what it stores."""

import time

import mindspore as ms
import numpy as np
import pytest
from mindspore import Parameter, Tensor, nn, ops

MATRIX = np.array([[4.0, 1.0], [2.0, 3.0]])
INVERSE = np.linalg.inv(MATRIX)
A, B, V = Tensor(MATRIX), Tensor(np.array([1.0, 2.0])), Tensor(np.array([1.0, -1.0]))


def uncompiled(function):
    def timed(*args):
        time.perf_counter()
        return function(*args)

    return timed


@pytest.fixture(params=[lambda function: function, uncompiled], ids=["compiled", "uncompiled"])
def run(request):
    return request.param


def close(result, expected):
    np.testing.assert_allclose(result.asnumpy(), expected, rtol=1e-6, atol=1e-9)


def with_bprop(forward, backward):
    function = ops.custom_vjp(forward)
    function.defbwd(lambda x, out, dout: (backward(dout),))
    return function


def iterate(a, b):
    x = ops.zeros_like(b)
    while ops.abs(b - a @ x).max() > 1e-12:
        x = x + 0.25 * (b - a @ x)
    return x


def recurse(a, b):
    return b * 0 if ops.abs(b).max() < 1e-12 else 0.25 * b + recurse(a, b - 0.25 * (a @ b))


def unit_sized(a, b):
    size = ops.norm(b)
    return size * (Tensor(np.linalg.inv(a.asnumpy())) @ (b / size))


SOLVERS = {
    "loop": iterate,
    "recursion": recurse,
    "normalized": unit_sized,
    "shortcut": lambda a, b: iterate(a, b) if b.any() else b,
    "guarded": lambda a, b: ops.inverse(a) @ ops.where(ops.isnan(b), 0.0, b),
    "NumPy": lambda a, b: Tensor(np.linalg.solve(a.asnumpy(), b.asnumpy())),
    "floats": lambda a, b: ops.inverse(a) @ Tensor(b.tolist(), ms.float64),
}


@pytest.mark.parametrize("name", SOLVERS)
def test_forward_mode_through_an_adjoint_solver(name, run):
    solve = run(with_bprop(lambda b: ops.stop_gradient(iterate(A, b)), lambda dout: SOLVERS[name](A.T, dout)))
    close(ms.jvp(solve, B, V)[1], INVERSE @ V.asnumpy())
    close(ms.jvp(solve, 0 * B, V)[1], INVERSE @ V.asnumpy())
    close(ms.jacfwd(solve)(B), INVERSE)
    close(ops.derivative(solve, B, 1)[1], INVERSE.sum(1))


def test_second_derivatives_through_an_adjoint_solver():
    solve = with_bprop(lambda b: iterate(A, b), lambda dout: iterate(A.T, dout))
    gradient = ms.grad(lambda b: 0.5 * (solve(b) ** 2).sum())
    close(ms.jvp(gradient, B, V)[1], INVERSE.T @ INVERSE @ V.asnumpy())
    close(ms.jacfwd(gradient)(B), INVERSE.T @ INVERSE)
    close(ops.derivative(lambda b: solve(b) ** 2, B, 2)[1], 2 * INVERSE.sum(1) ** 2)
    close(ms.vmap(lambda v: ms.jvp(solve, B, v)[1])(ops.eye(2, 2, ms.float64)), INVERSE.T)


@pytest.mark.parametrize("name", ["loop", "recursion", "shortcut"])
@pytest.mark.parametrize("size", [0, 1e-11, 1, 100])
def test_a_hessian_does_not_depend_on_the_steps_that_the_adjoint_solver_takes(name, size):
    solve = with_bprop(lambda b: iterate(A, b), lambda dout: SOLVERS[name](A.T, dout))
    gradient = ms.grad(lambda b: 0.5 * (solve(b) ** 2).sum())
    for jacobian in (ms.jacfwd, ms.jacrev):
        close(jacobian(gradient)(size * B), INVERSE.T @ INVERSE)


def test_a_bprop_that_branches_and_is_not_linear_is_differentiated_as_written():
    clipped = ops.InsertGradientOf(lambda dout: dout if dout < 10 else 9 + dout / 10)
    second = ms.grad(ms.grad(lambda x: clipped(x) ** 2))
    for x, expected in ((0.0, 2), (4.0, 2), (5.1, 0.2), (50.0, 0.2)):
        close(second(Tensor(np.float64(x))), expected)


@pytest.mark.parametrize(
    "backward",
    [
        lambda dout: ops.clamp(dout, -0.1, 0.1),
        ops.relu,
        ops.sign,
        ops.tanh,
        lambda dout: dout / ops.norm(dout),
        lambda dout: dout + 0.1,
        ops.ones_like,
        lambda dout: dout if dout.sum() > 0 else 2 * dout,
    ],
)
@pytest.mark.parametrize("size", [1, 3])
def test_forward_mode_refuses_a_bprop_that_is_not_linear(backward, size, run):
    x = ops.ones(size)
    for function in (with_bprop(lambda x: x * 1, backward), ops.InsertGradientOf(backward)):
        close(ms.grad(run(function))(x), backward(x).asnumpy())
        with pytest.raises(NotImplementedError, match="not linear"):
            ms.jvp(run(function), x, x)


def test_forward_mode_through_a_loose_clip_of_many_elements():
    x = ops.ones(1_000_000)
    function = ops.InsertGradientOf(lambda dout: ops.clamp(dout, -5, 5))
    assert (ms.jvp(function, x, 9 * x)[1] == 9).all()


def test_a_hook_prints_no_gradient_in_forward_mode(capsys):
    assert ms.jvp(ops.InsertGradientOf(print), B, V)[1].tolist() == V.tolist()
    assert capsys.readouterr().out == ""


class Scaled(nn.Cell):
    """Its `bprop` is twice the true one, so that a test can tell which was used."""

    def __init__(self, scale):
        super().__init__()
        self.scale = scale

    def construct(self, x):
        print("forward")
        return ops.sin(x * self.scale)

    def bprop(self, x, out, dout):
        return (2 * dout * self.scale * ops.cos(x * self.scale),)


def test_the_gradient_by_a_parameter_is_that_of_construct(run, capsys):
    net = Scaled(Parameter(Tensor(np.float64(0.5))))
    by_input, by_weight = ms.grad(run(net), 0, net.scale)(B)
    close(by_input, np.cos([0.5, 1]))
    close(by_weight, np.cos([0.5, 1]) @ [1, 2])
    assert capsys.readouterr().out == "forward\n"


def test_derivatives_by_a_captured_value(run):
    net = Scaled(None)

    @run
    def function(s):
        net.scale = s
        return net(B)

    s, x = Tensor(np.float64(0.5)), B.asnumpy()
    close(ms.grad(function)(s), x @ np.cos(x / 2))
    close(ms.jvp(function, s, ops.ones_like(s))[1], x * np.cos(x / 2))
    close(ms.grad(ms.grad(function))(s), -(x * x) @ np.sin(x / 2))
    close(ms.vmap(ms.grad(function))(ops.stack([s, 2 * s])), [x @ np.cos(x / 2), x @ np.cos(x)])


def test_a_value_that_is_both_captured_and_passed(run):
    def function(x):
        return with_bprop(lambda y: y * x, lambda dout: 10 * dout)(x)

    close(ms.grad(run(function))(B), [11, 12])
    close(ms.grad(run(ms.vmap(function)))(B), [11, 12])


def test_a_solver_is_differentiated_by_its_matrix(run):
    def function(a):
        return with_bprop(lambda b: iterate(a, b), lambda dout: iterate(a.T, dout))(B)

    close(ms.grad(run(function))(A), -np.outer(INVERSE.sum(0), INVERSE @ B.asnumpy()))


def test_what_construct_stores_has_a_derivative(run):
    class Caching(nn.Cell):
        def construct(self, x):
            self.slope, self.out = ops.cos(x), 2 * ops.sin(x)
            return self.out

        def bprop(self, x, out, dout):
            return (dout * self.slope,)

    net, x = Caching(), B.asnumpy()
    close(ms.grad(run(lambda x: net(x) + 3 * net.slope + 5 * net.out))(B), 6 * np.cos(x) - 3 * np.sin(x))
    close(ms.grad(ms.grad(run(net)))(B), -np.sin(x))
    close(ms.jvp(ms.grad(run(net)), B, V)[1], -np.sin(x) * V.asnumpy())


def test_a_hook_that_stores_its_gradient_gets_no_stand_in():
    seen = []
    hook = ops.InsertGradientOf(seen.append)
    ms.grad(lambda x: hook(x) ** 2)(B)
    assert [gradient.tolist() for gradient in seen] == [[2, 4]]
    with pytest.raises(NotImplementedError, match="stores its gradient"):
        ms.grad(ms.grad(lambda x: hook(x) ** 2))(B)


def test_a_cell_with_a_backward_hook_runs_once(run, capsys):
    class Noisy(nn.Cell):
        def construct(self, x):
            print("forward")
            return (x * x).sum()

    net = Noisy()
    net.register_backward_hook(lambda cell, by_input, by_output: (by_input[0] + by_output[0],))
    close(ms.grad(run(lambda x: 3 * net(x)))(B), [9, 15])
    assert capsys.readouterr().out == "forward\n"
