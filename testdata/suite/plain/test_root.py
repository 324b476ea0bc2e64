"""msc.root, against closed forms."""

import math
import struct
from dataclasses import dataclass

import msc
import numpy as np
import pytest
from numpy.testing import assert_allclose


def strict(f):
    return msc.jit(f, strict=True)


def cube_root(p, **options):
    return msc.root(lambda x: x**3 - p, 1.0, **options)


def cube_root_derivative(p, order):
    return math.prod([1 / 3 - k for k in range(order)]) * p ** (1 / 3 - order)


def forward(f):
    return lambda p: msc.jvp(f, (p,), (1.0,))[1]


def bisect(g, _x0):
    low, high = 0.0, 10.0
    while high - low > 1e-14:
        middle = (low + high) / 2
        low, high = (middle, high) if g(middle) < 0 else (low, middle)
    return low


def bisect_through_bytes(g, x0):
    """It cannot be compiled, and refuses a value that has a derivative."""
    return bisect(lambda x: struct.unpack("d", struct.pack("d", g(x)))[0], x0)


NESTS = ["", "r", "f", "rr", "rf", "fr", "ff", "rfr", "rrrr"]


def nested(f, modes):
    for mode in modes:
        f = msc.grad(f) if mode == "r" else forward(f)
    return f


@pytest.mark.parametrize("solver", [None, bisect])
@pytest.mark.parametrize("modes", NESTS)
def test_every_order_by_a_captured_parameter(modes, solver):
    f = strict(nested(lambda p: cube_root(p, solver=solver), modes))
    assert_allclose(f(5.0), cube_root_derivative(5.0, len(modes)), rtol=1e-10)


@pytest.mark.filterwarnings("ignore:this function runs uncompiled")
@pytest.mark.parametrize("modes", NESTS[:-1])
def test_a_solver_that_cannot_be_compiled(modes):
    slope = nested(lambda p: cube_root(p, solver=bisect_through_bytes), modes)(np.array(5.0))
    assert_allclose(slope, cube_root_derivative(5.0, len(modes)), rtol=1e-10)


def test_a_solver_may_take_derivatives_of_its_own():
    def newton(g, x):
        for _ in range(30):
            x -= g(x) / msc.grad(g)(x)
        return x

    assert_allclose(strict(msc.hessian(lambda p: cube_root(p, solver=newton)))(5.0), cube_root_derivative(5.0, 2))


def test_a_guess_that_is_the_root_keeps_the_derivative_and_gives_none_of_its_own():
    assert_allclose(msc.grad(lambda p: msc.root(lambda x: x * x - p, p**0.5))(4.0), 0.25)


def test_args_and_trees():
    @dataclass
    class Circle:
        radius: float
        slope: float

    def f(point, circle, shift):
        return [point["x"] ** 2 + point["y"][0] ** 2 - circle.radius**2, point["y"] - circle.slope * point["x"] + shift]

    def crossing(circle):
        return msc.root(f, {"x": 1, "y": np.ones(1)}, args=(circle, 0.0))

    found = crossing(Circle(5.0, 0.75))
    assert isinstance(found["x"], float) and found["y"].shape == (1,)
    assert_allclose([found["x"], found["y"][0]], [4, 3])
    slopes = strict(msc.grad(lambda circle: crossing(circle)["x"]))(Circle(5.0, 0.75))
    assert_allclose([slopes.radius, slopes.slope], [0.8, -5 * 0.75 / 1.25**3])


def test_a_complex_root():
    def imaginary_part(p):
        return msc.root(lambda z: z * z + p, 1 + 1j).imag

    assert_allclose(strict(msc.value_and_grad(imaginary_part))(9.0), [3, 1 / 6])


def test_float32_stays_float32():
    x = msc.root(lambda x: x * x - np.float32([2, 3]), np.ones(2, np.float32))
    assert x.dtype == np.float32
    assert_allclose(x, np.sqrt([2, 3]), rtol=1e-6)


def test_under_vmap_in_either_order():
    p = np.array([0.001, 2.0, 5.0, 1e6])
    assert_allclose(strict(msc.vmap(msc.grad(cube_root)))(p), cube_root_derivative(p, 1))
    total = msc.hessian(lambda p: msc.vmap(cube_root)(p).sum())
    assert_allclose(strict(total)(p), np.diag(cube_root_derivative(p, 2)))


def test_within_itself():
    def ninth_power(p):
        return msc.root(lambda y: cube_root(cube_root(y)) - p, 2.0)

    assert_allclose([strict(nested(ninth_power, "r" * k))(1.1) for k in range(3)], [1.1**9, 9 * 1.1**8, 72 * 1.1**7])


def test_in_a_loop():
    def backward_euler(k):
        y = 1.0
        for _ in range(50):
            y = msc.root(lambda after, before: after - before + 0.1 * k * after, y, y)
        return y

    assert_allclose(strict(msc.hessian(backward_euler))(0.5), 50 * 51 * 0.01 / 1.05**52)


def richardson(multiply, b):
    x = np.zeros_like(b)
    while np.linalg.norm(b - multiply(x)) > 1e-13 * np.linalg.norm(b):
        x = x + (b - multiply(x)) / 6
    return x


def rod(p, drift, **options):
    """The residual is made so that the root is sin(p t)."""
    t = np.linspace(0, 1, 90)

    def operator(u):
        padded = np.concatenate([[0], u, [0]])
        return 4 * u + u**3 / 3 - (1 + drift) * padded[:-2] - padded[2:]

    return msc.root(lambda u: operator(u) - operator(np.sin(p * t)), np.zeros(90), **options) @ t


@pytest.mark.parametrize(
    "drift, options",
    [
        (0.5, {}),
        (0.5, {"linear_solver": "sparse"}),
        (0.5, {"linear_solver": "tridiagonal"}),
        (0.5, {"linear_solver": "banded", "bandwidth": (2, 1)}),
        (0.0, {"linear_solver": "cg"}),
        (0.5, {"linear_solver": "gmres"}),
        (0.5, {"linear_solver": richardson}),
    ],
)
def test_linear_solvers(drift, options):
    t = np.linspace(0, 1, 90)
    expected = [np.sin(2 * t) @ t, np.cos(2 * t) @ t**2, -np.sin(2 * t) @ t**3]
    for modes in ("r", "f", "rf", "ff", "fr"):
        f = strict(nested(lambda p: rod(p, drift, **options), modes))
        assert_allclose(f(2.0), expected[len(modes)], rtol=1e-9)


@pytest.mark.filterwarnings("ignore:this function runs uncompiled")
@pytest.mark.parametrize("modes", ["r", "f", "rr"])
@pytest.mark.parametrize("linear_solver", ["cg", "sparse"])
def test_linear_solvers_in_a_call_that_runs_uncompiled(modes, linear_solver):
    def fixed_point(g, x):
        for _ in range(120):
            x = np.frombuffer((x - g(x) / 6).tobytes())
        return x

    t = np.linspace(0, 1, 90)
    slope = nested(lambda p: rod(p, 0.0, solver=fixed_point, linear_solver=linear_solver), modes)(2.0)
    assert_allclose(slope, np.cos(2 * t) @ t**2 if len(modes) == 1 else -np.sin(2 * t) @ t**3, rtol=1e-9)


def test_independent_equations_are_damped_apart():
    mean = np.linspace(0, 2 * np.pi, 2001)

    def anomaly(e):
        return msc.root(lambda x: x - e * np.sin(x) - mean, mean, linear_solver="diagonal")

    x, slope = msc.jvp(anomaly, (0.99,), (1.0,))
    assert_allclose(x - 0.99 * np.sin(x), mean, atol=1e-14)
    assert_allclose(slope, np.sin(x) / (1 - 0.99 * np.cos(x)), atol=1e-12)


@pytest.mark.parametrize(
    "f, x0, expected",
    [
        (np.arctan, 20.0, 0.0),
        (lambda x: np.exp(x) - 1, 3.0, 0.0),
        (lambda x: np.log(x) + 20, 1.0, math.exp(-20)),
        (lambda x: 1e-30 * (x * x - 1e-24), 1.0, 1e-12),
        (lambda x: [1e12 * (x[1] - x[0] ** 2), 1e-9 * (1 - x[0])], np.array([-1.2, 1.0]), [1, 1]),
        (lambda x: (x - 1) ** 2, 3.0, 1.0),
    ],
)
def test_hard_starts_and_scales(f, x0, expected):
    assert_allclose(msc.root(f, x0), expected, rtol=1e-7, atol=1e-15 * (expected == 0))


@pytest.mark.parametrize(
    "f, x0, options, message",
    [
        (lambda x: x * x + 1, 0.3, {}, "did not converge"),
        (np.exp, 0.0, {}, "ran out of steps"),
        (lambda x: x**3 - 5, 100.0, {"max_steps": 3}, "ran out of steps"),
        (lambda x: x * np.nan, 1.0, {}, "is not finite"),
        (lambda x: x - 5, 1.0, {"solver": lambda g, x0: x0}, r"solver did not converge: at its result max\|f\| is 4"),
        (lambda x: x - 5, 1.0, {"solver": lambda g, x0: np.nan}, "solver did not converge"),
    ],
)
def test_failure_to_converge(f, x0, options, message):
    with pytest.raises(msc.ConvergenceError, match=message):
        strict(lambda x0: msc.root(f, x0, **options))(np.array(x0))


@pytest.mark.parametrize(
    "f, x0, options",
    [
        (lambda x, p: x * x - 2 + p, 0.0, {}),
        (lambda x, p: (x - 1) ** 2 - p, 3.0, {}),
        (lambda x, p: x * x - p, 1.0, {}),
        (lambda x, p: x * x - p, 1.0, {"solver": lambda g, x0: 0.0}),
        (lambda x, p: np.array([0.1, 0.7]) * (0.3 * x[0] + 0.9 * x[1] - p), np.zeros(2), {}),
        (lambda x, p: [2 * x[0] + x[1] - p, x[1]], np.zeros(2), {"linear_solver": "diagonal"}),
    ],
)
def test_a_singular_jacobian(f, x0, options):
    with pytest.raises(np.linalg.LinAlgError, match="singular"):
        strict(msc.grad(lambda p: np.sum(msc.root(f, x0, p, **options))))(0.0)


def test_bad_arguments():
    with pytest.raises(ValueError, match="the result of f has 1 real numbers, but root's x0 has 2"):
        msc.root(np.sum, np.ones(2))
    with pytest.raises(TypeError, match="the result of f must be numbers and arrays"):
        msc.root(lambda x: None, 1.0)
    with pytest.raises(ValueError, match="linear_solver must be"):
        msc.root(np.sin, np.ones(2), linear_solver="lu")
    with pytest.raises(ValueError, match="bandwidth"):
        msc.root(np.sin, np.ones(2), linear_solver="banded")
