"""Each pair of transformations, around the functions whose regions are hardest to copy."""

import itertools
import time

import mindspore as ms
import numpy as np
import pytest
from differences import compiled, real
from mindspore import Parameter, nn, ops

POINT = np.array([0.61, 0.83, 0.72, 0.95, 0.55])
WEIGHTS = np.array([0.3, -0.2, 0.5, 0.1, -0.4])
U = real(WEIGHTS)
calls = Parameter(real(0.0))


def recursive_closure(x):
    step = ops.sin(x)

    def climb(y):
        print("climb")
        ops.assign_add(calls, real(1.0))
        return y if y.sum() > 9 else climb(y * 1.1 + step * step)

    return climb(x)


class Swell(nn.Cell):
    def construct(self, x):
        return ops.sin(x) * x

    def bprop(self, x, out, dout):
        return (ms.grad(lambda y: (ops.sin(y) * y * dout).sum())(x),)


def bprop_in_recursion(x):
    def climb(y):
        return y if y.sum() > 6 else climb(y + swell(y * x))

    return swell(climb(x))


swell = Swell()

# Each transformation, and what it makes of the function's Jacobian.
TRANSFORMATIONS = {
    "grad": (lambda f: ms.grad(lambda x: (f(x) * U).sum()), lambda jacobian, x: WEIGHTS @ jacobian),
    "jvp": (lambda f: lambda x: ms.jvp(f, x, x)[1], lambda jacobian, x: jacobian @ x),
    "vjp": (lambda f: lambda x: ms.vjp(f, x)[1](x)[0], lambda jacobian, x: x @ jacobian),
    "linearize": (lambda f: lambda x: ops.linearize(f, x)[1](x), lambda jacobian, x: jacobian @ x),
    "jacfwd": (lambda f: lambda x: ms.jacfwd(f)(x) @ U, lambda jacobian, x: jacobian @ WEIGHTS),
    "jacrev": (lambda f: lambda x: ms.jacrev(f)(x) @ U, lambda jacobian, x: jacobian @ WEIGHTS),
}


def differences(function):
    function = ms.jit(function)
    steps = 1e-6 * np.eye(POINT.size)
    return np.stack([(function(real(POINT + h)) - function(real(POINT - h))).asnumpy() / 2e-6 for h in steps], 1)


@pytest.mark.parametrize("function", [recursive_closure, bprop_in_recursion])
@pytest.mark.parametrize("inner, outer", list(itertools.product([None, *TRANSFORMATIONS], TRANSFORMATIONS)))
def test_values_are_right_and_effects_happen_once(function, inner, outer, capsys):
    def with_effects(call):
        capsys.readouterr()
        calls.set_data(real(0.0))
        return call().asnumpy(), (capsys.readouterr().out, float(calls))

    below = TRANSFORMATIONS[inner][0](function) if inner else function
    transform, from_jacobian = TRANSFORMATIONS[outer]
    result, effects = with_effects(lambda: compiled(transform(below), real(POINT)))
    assert effects == with_effects(lambda: function(real(POINT)))[1]
    np.testing.assert_allclose(result, from_jacobian(differences(below), POINT), rtol=1e-5, atol=1e-7)


@pytest.mark.parametrize("jacobian", [ms.jacfwd, ms.jacrev])
def test_a_jacobian_follows_bprop_in_a_function_that_runs_uncompiled(jacobian):
    def timed(x):
        time.perf_counter()
        return swell(x)

    expected = np.diag(np.cos(POINT) * POINT + np.sin(POINT))
    np.testing.assert_allclose(jacobian(timed)(real(POINT)).asnumpy(), expected)


@pytest.mark.parametrize("jacobian", [ms.jacfwd, ms.jacrev])
def test_a_jacobian_sees_one_random_draw(jacobian):
    dropout = nn.Dropout(p=0.5).set_train()

    def masked(x):
        y = dropout(x)
        return y, y

    matrix, value = jacobian(masked, has_aux=True)(ops.ones(64))
    assert matrix.tolist() == ops.diag(value).tolist()


@pytest.mark.parametrize(
    "transform",
    [
        ms.grad,
        lambda f: ms.grad(ms.grad(f)),
        lambda f: lambda x: ms.jvp(f, x, x)[1],
        lambda f: lambda x: ms.vjp(f, x)[1](x)[0],
        lambda f: lambda x: ms.vmap(f)(x[None])[0],
    ],
)
def test_a_recursion_in_a_function_that_is_sure_to_raise(transform):
    def fails(x):
        step = x * 2

        def climb(y):
            return y if y > 20 else climb(y + step)

        raise ValueError(f"reached {climb(x)}")

    @ms.jit
    def guarded(x):
        return transform(fails)(x) if x > 0 else -x

    assert float(guarded(real(-1.0))) == 1
    with pytest.raises(ValueError, match="reached 21"):
        guarded(real(3.0))
    with pytest.raises(ValueError, match="reached 21"):
        transform(fails)(real(3.0))
