"""A derivative passes through `math` and NumPy, compiled or not, unless the program cuts it."""

import cmath
import math
import statistics
import struct
import time

import mindspore as ms
import numpy as np
import pytest
from mindspore import Parameter, Tensor, ops

POINT = np.array([0.6, 1.7, 0.3])
DIRECTION = np.array([1.0, -2.0, 0.5])


def uncompiled(function):
    def timed(x):
        time.perf_counter()
        return function(x)

    return timed


@pytest.fixture(params=[lambda function: function, uncompiled], ids=["compiled", "uncompiled"])
def run(request):
    return request.param


def differences(function, step):
    def value(x):
        return np.array(function(Tensor(x)), float)

    return np.stack([(value(POINT + h) - value(POINT - h)) / (2 * step) for h in step * np.eye(3)], -1)


def assigned(x):
    out = np.zeros(4)
    out[0], out[1:3] = x[0] * x[1], np.sin(x[1:])
    out[3] += math.exp(x[2])
    return (out * out).sum()


def looped(x):
    total = 0.0
    while total < 10:
        total += math.exp(x[0]) * math.sin(x[1])
    return total * x[2]


def drawn(name, *constants):
    return lambda x: (getattr(np.random.default_rng(4), name)(*constants, x[0], size=3) ** 2).sum()


def located(name):
    return lambda x: (getattr(np.random.RandomState(4), name)(x[0], x[1], 3) ** 2).sum()


UNARY = "sqrt cbrt exp exp2 expm1 log log1p log2 log10 sin cos tan asin acos atan sinh cosh tanh asinh atanh erf erfc"
BINARY = "pow atan2 hypot fmod remainder copysign log"
FUNCTIONS = {
    **{name: lambda x, name=name: x[1] * getattr(math, name)(x[0]) for name in UNARY.split()},
    **{name: lambda x, name=name: x[1] * getattr(math, name)(-x[0]) for name in ("gamma", "lgamma", "fabs", "degrees")},
    **{name + " of two": lambda x, name=name: getattr(math, name)(x[1], x[0]) ** 2 for name in BINARY.split()},
    **{
        name: lambda x, name=name: getattr(statistics, name)(list(x * x))
        for name in ("mean", "fmean", "geometric_mean", "median", "variance", "pstdev")
    },
    **{
        "cmath." + name: lambda x, name=name: getattr(cmath, name)(complex(x[0], x[1])).imag
        for name in ("exp", "log", "sqrt", "sin", "cos")
    },
    "cmath of a tensor": lambda x: cmath.exp(x[0]).real,
    "parts of a float": lambda x: math.ldexp(x[0], 3) * math.frexp(x[1])[0] * math.modf(x[1])[0],
    "fsum and dist": lambda x: math.fsum(x * x) * math.dist(x, [1, 2, 3]),
    "arithmetic": lambda x: (lambda a, b: -abs(2 / a - b**a) % 7 + a // b + max(a, b))(math.exp(x[0]), math.sin(x[1])),
    "a loop over floats": looped,
    "a tensor of floats": lambda x: (Tensor([math.cos(x[0]), math.sin(x[0])], ms.float64) * x[1:]).sum(),
    "a NumPy scalar": lambda x: np.sum(np.sin(x)),
    "a NumPy scalar beside a tensor": lambda x: np.dot(x, x) * x[1] + x[0] * np.prod(x),
    "a tensor of a NumPy result": lambda x: Tensor(np.exp(x)).sum(),
    "an array of tensors": lambda x: np.linalg.det(np.array([[x[0], x[1]], [np.sin(x[2]), math.cos(x[0])]])),
    "an array's numbers": lambda x: float(np.exp(x)[0]) * np.sin(x).tolist()[1] * np.cos(x).item(2),
    "assignment": assigned,
    "np.cbrt": lambda x: np.cbrt(x).sum(),
    "eigenvalues": lambda x: np.linalg.eigvals(np.array([[0, x[0]], [x[1], x[2]]])).real.max(),
    "arange": lambda x: (np.arange(x[0], 3, x[1]) ** 2).sum(),
    "vectorize": lambda x: np.vectorize(lambda v: v * v / 2 if v < 1 else math.log(v))(x).sum(),
    "one draw": lambda x: np.random.default_rng(4).normal(x[0], x[1]) ** 2,
    **{name: located(name) for name in ("normal", "uniform", "lognormal", "laplace", "gumbel", "logistic")},
    "exponential": drawn("exponential"),
    "the scale of gamma": drawn("gamma", 2.0),
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_two_orders_in_both_modes(name, run):
    function, x = run(FUNCTIONS[name]), Tensor(POINT)
    expected = differences(function, 1e-6)
    np.testing.assert_allclose(ms.grad(function)(x).asnumpy(), expected, rtol=1e-6, atol=1e-8)
    curvature = differences(ms.grad(function), 1e-5) @ DIRECTION
    np.testing.assert_allclose(ms.jvp(ms.grad(function), x, Tensor(DIRECTION))[1].asnumpy(), curvature, 1e-5, 1e-7)


@pytest.mark.parametrize("function", [np.sin, lambda x: math.exp(x[0])], ids=["array", "float"])
def test_every_transformation_takes_a_result_that_is_no_tensor(function, run):
    function, x = run(function), Tensor(POINT)
    jacobian = differences(function, 1e-6)
    value, pull = ms.vjp(function, x)
    assert not isinstance(value, Tensor)
    results = [
        (ms.jacfwd(function)(x), jacobian),
        (ms.jacrev(function)(x), jacobian),
        (ms.jvp(function, x, Tensor(DIRECTION))[1], jacobian @ DIRECTION),
        (ops.linearize(function, x)[1](Tensor(DIRECTION)), jacobian @ DIRECTION),
        (ops.derivative(function, x, 1)[1], jacobian.sum(-1)),
        (pull(Tensor(np.ones(np.shape(value))))[0], jacobian.reshape(-1, 3).sum(0)),
        (ms.vmap(function)(ops.stack([x, 2 * x])), [function(x), function(2 * x)]),
    ]
    for result, expected in results:
        np.testing.assert_allclose(result.asnumpy(), expected, rtol=1e-6, atol=1e-8)


def test_the_tangent_of_a_constant_is_zero():
    assert [float(t) for t in ms.jvp(lambda x: (x, 2.5, 3), Tensor(1.0), Tensor(1.0))[1]] == [1, 0, 0]


@pytest.mark.parametrize(
    "cut",
    [
        float,
        int,
        Tensor.item,
        Tensor.tolist,
        lambda x: Tensor(x.asnumpy()),
        lambda x: Tensor(x.numpy()),
        lambda x: Tensor(math.fabs(x)).item(),
        lambda x: ops.stop_gradient(math.fabs(x)),
        lambda x: ops.stop_gradient(np.abs(x)),
        lambda x: ops.stop_gradient(complex(x)).real,
    ],
)
def test_what_cuts_the_derivative(cut, run):
    assert ms.grad(run(lambda x: x * cut(x)))(Tensor(3.0)) == 3
    assert ms.jvp(run(lambda x: x * cut(x)), Tensor(3.0), Tensor(1.0))[1] == 3


@pytest.mark.parametrize(
    "function",
    [
        lambda x: np.random.default_rng(0).gamma(x),
        lambda x: np.random.default_rng(0).beta(x, 1.0),
        lambda x: np.frombuffer(np.asarray(x).tobytes(), "float32"),
        lambda x: math.exp(x).as_integer_ratio()[0] * x,
        lambda x: struct.unpack("d", struct.pack("d", x))[0],
    ],
)
def test_what_has_no_derivative_is_refused(function):
    with pytest.raises(NotImplementedError, match="has no derivative"):
        ms.grad(function)(Tensor(0.5))
    assert ms.grad(lambda x: function(ops.stop_gradient(x)))(Tensor(0.5)) == 0


def test_a_value_with_a_derivative_can_be_tested_shown_and_kept(capsys):
    kept = []

    def function(x):
        y, z = math.exp(x[0]), np.exp(x)
        print(f"{y:.2f} {z[0]:.2f}", "%.2f" % y, round(y, 2), int(y), z.round(2), math.isfinite(y), {y: 1}[y])
        kept.append(y)
        return x[np.searchsorted(z[:2], y * 1.5)] * y if 1 < y < 2 and np.random.poisson(z[0]) >= 0 else x[0]

    gradient = ms.grad(function)(Tensor(POINT))
    np.testing.assert_allclose(gradient.asnumpy(), np.exp(0.6) * np.array([1.7, 1, 0]))
    assert capsys.readouterr().out == "1.82 1.82 1.82 1.82 1 [1.82 5.47 1.35] True 1\n"
    assert type(kept[0]) is float and kept[0].as_integer_ratio() == math.exp(0.6).as_integer_ratio()
    assert ms.grad(lambda x: x * kept[0])(Tensor(np.float64(1))) == math.exp(0.6)


def test_a_float_with_a_derivative_raises_as_any_float(run):
    with pytest.raises(ZeroDivisionError):
        ms.grad(run(lambda x: 1 / math.sin(x)))(Tensor(0.0))
    with pytest.raises(ValueError, match="domain"):
        ms.grad(run(lambda x: math.log(x)))(Tensor(-1.0))


def test_asnumpy_shares_memory_but_not_the_derivative(run):
    w = Parameter(Tensor([1.0, 2.0]))
    shared = w.asnumpy()
    assert ms.grad(run(lambda x: (x * w * Tensor(shared)).sum()), None, w)(Tensor(1.0)).tolist() == [1, 2]

    def overwrite(x):
        shared[0] = 5
        return (x * w).sum()

    assert ms.grad(run(overwrite))(Tensor(1.0)) == 7 and w.tolist() == [5, 2]
    with pytest.raises(NotImplementedError, match="has no derivative"):
        ms.grad(uncompiled(shared.fill))(Tensor(1.0))


def test_a_list_of_floats_is_a_result(run):
    def function(x):
        terms = []
        while len(terms) < 3 * x:
            terms.append(math.exp(x))
        return terms

    assert float(ms.grad(run(function))(Tensor(1.0))) == pytest.approx(3 * math.e)


def test_a_weight_keeps_its_derivative(run):
    w = Parameter(Tensor(np.float64(0.5)))
    assert ms.grad(run(lambda x: x * math.exp(w)), None, w)(Tensor(np.float64(2))) == pytest.approx(2 * math.exp(0.5))
