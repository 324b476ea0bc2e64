"""custom_jvp and custom_vjp, in both modes and at higher orders. Most rules are wrong, to show that they are used."""

import functools
import itertools
import math
import time

import msc
import numpy as np
import pytest
from numpy.testing import assert_allclose

X = np.array([0.1, 0.2, 0.3])


@msc.custom_jvp
def doubling(x, scale=1):
    return scale * np.exp(x)


@doubling.defjvp
def _(primals, tangents):
    y = doubling(*primals)
    return y, 2 * y * tangents[0] + tangents[1]


@msc.custom_vjp
def tripling(x, scale=1.0):
    return scale * np.exp(x)


def tripling_forward(x, scale):
    y = tripling(x, scale)
    return y, {"slope": 3 * y}


tripling.defvjp(tripling_forward, lambda saved, gradient: (saved["slope"] * gradient, None))


def uncompiled(f):
    return lambda x: (time.time(), f(x))[1]


@pytest.mark.parametrize("f, factor", [(doubling, 2), (tripling, 3)])
@pytest.mark.parametrize("nest", [nest for n in (1, 2, 3) for nest in itertools.product([msc.grad, msc.jacfwd], repeat=n)])
def test_every_order_uses_the_rule(f, factor, nest):
    for derivative in nest:
        f = derivative(f)
    assert f(0.5) == pytest.approx(factor ** len(nest) * math.exp(0.5))


@pytest.mark.filterwarnings("ignore::msc.CompileWarning")
@pytest.mark.parametrize("f, factor", [(doubling, 2), (tripling, 3)])
@pytest.mark.parametrize("run", [lambda f: f, uncompiled])
def test_arrays_lanes_and_keywords(f, factor, run):
    assert_allclose(msc.jit(run(f))(X), np.exp(X))
    assert_allclose(msc.grad(run(lambda x: f(x, scale=2).sum()))(X), 2 * factor * np.exp(X))
    assert_allclose(msc.jvp(run(f), (X,), (X,))[1], factor * X * np.exp(X))
    assert_allclose(msc.vmap(msc.grad(run(f)))(X), factor * np.exp(X))
    assert_allclose(msc.hessian(run(lambda x: msc.vmap(f)(x).sum()))(X), np.diag(factor**2 * np.exp(X)))


def test_a_rule_is_transposed_beside_code_that_it_resembles():
    identity = msc.custom_jvp(lambda x: x)
    identity.defjvps(lambda tangent, *_: tangent)
    jacobian = msc.jacrev(lambda x: identity(msc.jacfwd(lambda y: np.sin(identity(y)))(x)[0]))(X)
    assert_allclose(jacobian, np.diag([-np.sin(X[0]), 0, 0]))


def test_a_rule_for_each_argument():
    f = msc.custom_jvp(lambda x, y: x * y)
    f.defjvps(None, lambda tangent, out, x, y: 5 * out * tangent)
    assert msc.grad(f, (0, 1))(2.0, 3.0) == (0, 30)


def test_trees_and_integers_in_results():
    @msc.custom_jvp
    def f(p):
        return {"y": p["a"] * p["b"], "trips": 7}

    f.defjvp(lambda primals, tangents: (f(*primals), {"y": tangents[0]["b"].sum(), "trips": None}))
    gradient = msc.grad(lambda p: f(p)["y"].sum() * len(range(f(p)["trips"])))({"a": 2.0, "b": X})
    assert_allclose([gradient["a"], *gradient["b"]], [0, 21, 21, 21])


def test_a_captured_value_is_differentiated_through_the_function():
    def outer(x, c):
        f = msc.custom_jvp(lambda t: c * t)
        f.defjvps(lambda tangent, *_: 10 * tangent)
        return f(x)

    assert msc.grad(outer, (0, 1))(2.0, 3.0) == msc.jacfwd(outer, (0, 1))(2.0, 3.0) == (10, 2)


@functools.partial(msc.custom_vjp, nondiff_argnums=(0,))
def clipped(limit, x):
    return x


clipped.defvjp(lambda limit, x: (x, None), lambda limit, _, gradient: (np.clip(gradient, -limit, limit),))


def test_a_rule_that_is_not_linear_serves_its_own_mode():
    assert_allclose(msc.grad(lambda x: (clipped(0.5, x) ** 2).sum())(X), [0.2, 0.4, 0.5])
    assert_allclose(msc.jacobian(lambda x: 5 * clipped(0.5, x))(X), 0.5 * np.eye(3))
    with pytest.raises(NotImplementedError, match="no forward derivative"):
        msc.jvp(lambda x: clipped(0.5, x), (X,), (X,))

    f = msc.custom_jvp(lambda x: x)
    f.defjvps(lambda tangent, *_: np.clip(tangent, -0.25, 0.25))
    assert_allclose(msc.jvp(f, (X,), (X,))[1], [0.1, 0.2, 0.25])
    with pytest.raises(NotImplementedError, match="no reverse derivative"):
        msc.grad(lambda x: f(x).sum())(X)


def test_a_rule_that_iterates_on_its_tangent():
    matrix = np.array([[4.0, 1.0], [0.5, 3.0]])

    def iterate(b):
        x = np.zeros_like(b)
        while np.abs(b - matrix @ x).max() > 1e-12:
            x = x + 0.25 * (b - matrix @ x)
        return x

    solve = msc.custom_jvp(iterate)
    solve.defjvps(lambda tangent, *_: iterate(tangent))
    inverse, b = np.linalg.inv(matrix), np.array([1.0, 2.0])
    assert_allclose([msc.jacfwd(solve)(b), msc.jacrev(solve)(b)], [inverse, inverse])
    assert_allclose(msc.hessian(lambda b: 0.5 * (solve(b) ** 2).sum())(b), inverse.T @ inverse)


def test_mistakes():
    with pytest.raises(AttributeError, match="defjvp"):
        msc.grad(msc.custom_jvp(lambda x: x))(1.0)
    f = msc.custom_vjp(lambda x: x)
    f.defvjp(lambda x: (x, None), lambda _, gradient: gradient)
    with pytest.raises(TypeError, match="a tuple of 1 gradients"):
        msc.grad(f)(1.0)
    f.defvjp(lambda x: (x, None), lambda _, gradient: (gradient[:2],))
    with pytest.raises(ValueError, match=r"shape \(2,\)"):
        msc.grad(lambda x: f(x).sum())(X)
