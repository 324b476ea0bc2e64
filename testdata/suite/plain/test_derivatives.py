"""The transformations of `msc`, on each kind of argument and result, against closed forms."""

import collections
import dataclasses
import itertools
import math

import msc
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

X = np.array([1.3, 2.6, 3.1])
Pair = collections.namedtuple("Pair", "a b")


@dataclasses.dataclass(frozen=True)
class Settings:
    rate: float
    weights: np.ndarray
    count: int = 3
    label: str = "a"

    def __post_init__(self):
        assert self.rate > 0


def cubes(x):
    return (x**3).sum()


@pytest.mark.parametrize("x", [2.0, np.float64(2), np.float32(2), np.array(2.0), np.full((1, 1), 2.0, np.float32)])
def test_a_gradient_has_its_arguments_type(x):
    seen = []
    gradient = msc.grad(lambda t: (seen.append(type(t)), np.sum(t**3))[1])(x)
    assert gradient == 12 and type(gradient) is type(x) and seen == [type(x)]
    assert np.asarray(gradient).dtype == np.asarray(x).dtype and np.shape(gradient) == np.shape(x)


def test_a_gradient_has_its_arguments_structure():
    def f(tree):
        pair, settings = tree["pair"], tree["rest"][0]
        return pair.a * pair.b.sum() - sum(settings.rate * settings.weights[i] for i in range(settings.count))

    gradient = msc.grad(f)(collections.OrderedDict(pair=Pair(2.0, X), rest=[Settings(0.5, X), None]))
    assert type(gradient) is collections.OrderedDict and type(gradient["pair"]) is Pair
    settings, nothing = gradient["rest"]
    assert (type(settings), settings.count, settings.label, nothing) == (Settings, None, None, None)
    assert_allclose([gradient["pair"].a, settings.rate], [7, -7])
    assert_allclose([gradient["pair"].b, settings.weights], [[2] * 3, [-0.5] * 3])


@dataclasses.dataclass
class Spring:
    stiffness: float
    mass: float = 1.0
    frequency: float = dataclasses.field(init=False)

    def __post_init__(self):
        self.frequency = math.sqrt(self.stiffness / self.mass)
        self.force = lambda x: -self.stiffness * x
        self.noise = np.random.default_rng(0)


def test_what_a_dataclass_derives_follows_its_fields():
    def f(tree):
        return tree["spring"].frequency + tree["spring"].force(3.0)

    tree = {"spring": Spring(4.0)}
    gradient = msc.grad(msc.jit(f, strict=True))(tree)["spring"]
    assert (gradient.stiffness, gradient.mass, gradient.frequency) == (0.25 - 3, -1, None)
    assert msc.hessian(f)(tree)["spring"].stiffness["spring"].stiffness == pytest.approx(-1 / 32)
    assert msc.jvp(f, (tree,), ({"spring": Spring(1.0, 2.0)},))[1] == pytest.approx(0.25 - 3 - 2)

    noise = np.random.default_rng(0).random(2)
    assert [msc.grad(lambda s: s.mass * s.noise.random())(tree["spring"]).mass for _ in noise] == noise.tolist()
    tree["spring"].mass = 2.0
    with pytest.raises(ValueError, match="Spring.frequency is not what __post_init__ makes"):
        msc.grad(f)(tree)


def test_a_step_of_descent_keeps_what_has_no_gradient():
    settings = Settings(2.0, X)
    moved = msc.tree_map(lambda p, g: p - g, settings, msc.grad(lambda s: s.rate * s.weights[0])(settings))
    assert (moved.count, moved.label) == (3, "a")
    assert_allclose(np.hstack(msc.tree_leaves(moved)[:2]), [0.7, -0.7, 2.6, 3.1])


@pytest.mark.parametrize("view", [lambda a: a.T, lambda a: a[::2, ::-1], np.asfortranarray, lambda a: a[:, 1]])
def test_views_as_arguments(view):
    x = view(np.arange(12.0).reshape(4, 3))
    assert_allclose(msc.grad(cubes)(x), 3 * x**2)
    assert_allclose(msc.jvp(cubes, (x,), (x,))[1], 3 * cubes(x))
    assert_allclose(msc.vjp(cubes, x)[1](2.0)[0], 6 * x**2)
    assert_allclose(msc.vmap(cubes)(x), [cubes(row) for row in x])
    assert_allclose(msc.hessian(cubes)(x).reshape(x.size, -1), np.diag(6 * x.ravel()))


def test_argnums_keywords_and_aux():
    def f(a, b, scale=1):
        return scale * (a * b * b).sum(), {"b": b.sum(), "name": "f"}

    (value, aux), (by_b, by_a) = msc.value_and_grad(f, (-1, 0), has_aux=True)(X, X, scale=2)
    assert aux == {"b": pytest.approx(7), "name": "f"}
    assert_allclose([value, *by_a, *by_b], [2 * cubes(X), *(2 * X**2), *(4 * X**2)])


def test_gradients_share_no_memory():
    first, second = msc.grad(lambda a, b: (a + b).sum(), (0, 1))(X, X)
    first[0] = 9
    assert_array_equal(second, [1, 1, 1])


def test_a_result_that_is_an_int_on_some_paths():
    slope = msc.grad(lambda x: x[0] ** 2 if x[0] > 0 else 0)
    assert_allclose([slope(X), slope(-X), msc.grad(lambda x: 0)(X)], [[2.6, 0, 0], [0, 0, 0], [0, 0, 0]])


def stored(x):
    whole = np.zeros(3, int)
    whole[:] = x
    return whole


@pytest.mark.parametrize("truncated", [lambda x: x.astype(int), lambda x: np.array(x, np.int32), stored])
@pytest.mark.parametrize("derivative", [msc.grad, msc.jacfwd, msc.jacrev])
def test_truncation_is_flat(derivative, truncated):
    assert_allclose(derivative(lambda x: (x * truncated(3 * x)).sum())(X), [3, 7, 9])


def test_only_stop_gradient_cuts():
    def f(x):
        kept = float(x[0]) * x[1].item() * x.tolist()[2]
        cut = msc.stop_gradient({"x": x, "kept": kept, "name": "a"})
        return kept + cut["kept"] + cut["x"].sum()

    assert_allclose(msc.grad(f)(X), X.prod() / X)


def test_jvp_and_linearize():
    def f(a, b):
        return {"u": a * b, "v": (a.sum(), 1)}

    _, tangent = msc.jvp(f, (X, 2.0), (np.ones(3), 1))
    for moved in (tangent, msc.linearize(f, X, 2.0)[1]([1, 1, 1], 1.0)):
        assert_allclose([*moved["u"], *moved["v"]], [*(X + 2), 3, 0])


def test_a_pullback_outlives_writes_to_the_primal():
    x = X.copy()
    _, pull, aux = msc.vjp(lambda a, b: ((a * a * b, a.sum()), "aux"), x, 2.0, has_aux=True)
    x[:] = 0
    for scale in (1.0, 2.0):
        by_a, by_b = pull((scale * np.ones(3), 1.0))
        assert_allclose([*by_a, by_b], [*(4 * scale * X + 1), scale * (X**2).sum()])
    assert aux == "aux"


def test_pullbacks_of_many_sizes_in_one_compiled_function():
    def squared_often(x):
        while x.sum() > 0.1:
            x = x * x
        return x.sum()

    apply = msc.jit(lambda pull: pull(1.0)[0], strict=True)
    for size in (2, 3, 4):
        x = np.full(size, 0.5)
        assert_allclose(apply(msc.vjp(squared_often, x)[1]), msc.grad(squared_often)(x))


@pytest.mark.parametrize("jacobian", [msc.jacobian, msc.jacfwd, msc.jacrev])
def test_a_jacobian_is_the_outputs_tree_of_the_arguments_trees(jacobian):
    f = jacobian(lambda p, c: (p["a"] * np.outer(c, [1, 2]), p["b"].sum()), (0, 1))
    (matrix_by_p, matrix_by_c), (sum_by_p, sum_by_c) = f({"a": 2.0, "b": X}, X)
    assert_allclose(matrix_by_p["a"], np.outer(X, [1, 2]))
    assert_array_equal(matrix_by_p["b"], np.zeros((3, 2, 3)))
    assert_allclose(matrix_by_c, 2 * np.einsum("ik,j->ijk", np.eye(3), [1, 2]))
    assert_array_equal([sum_by_p["a"], *sum_by_p["b"], *sum_by_c], [0, 1, 1, 1, 0, 0, 0])


def test_jacobians_of_changing_size():
    hessian, masked = msc.hessian(cubes), msc.jacobian(lambda x: x[x > 2] ** 2)
    for size in (2, 3, 5, 1, 0):
        x = np.arange(1.0, size + 1)
        assert_allclose(hessian(x), np.diag(6 * x))
        assert_allclose(masked(x), np.diag(2 * x)[x > 2])


def test_hessians_and_their_products():
    assert msc.hessian(lambda a, b: a * a * b, (0, 1))(1.0, 2.0) == ((4, 2), (2, 0))
    assert msc.hessian(lambda a: (a * a, "aux"), has_aux=True)(1.0) == (2, "aux")
    v = np.array([1.0, 0, -1])
    for product in (msc.hvp(cubes, X, v), msc.hvp(cubes, (X,), (v,)), msc.hvp(lambda x, c: c * cubes(x))(X, v, 1)):
        assert_allclose(product, 6 * X * v)
    assert msc.hvp(lambda a, b: a * a * b, (1.0, 2.0), (1.0, 1.0)) == (6, 2)


def test_complex_numbers_follow_jax():
    assert msc.grad(lambda z: abs(z) ** 2)(3 + 4j) == pytest.approx(6 - 8j)
    assert msc.grad(lambda z: z**2, holomorphic=True)(3 + 4j) == 6 + 8j
    assert msc.vjp(lambda z: z**2, 3 + 4j)[1](1j) == ((6 + 8j) * 1j,)
    assert_allclose(msc.jacobian(lambda x: np.exp(1j * x).sum())(X), 1j * np.exp(1j * X))


def test_vmap_axes():
    matrix = np.arange(6.0).reshape(3, 2)
    out = msc.vmap(lambda a, b: {"dot": a @ b, "a": a, "b": b}, (1, None), {"dot": 0, "a": -1, "b": None})(matrix, X)
    assert_allclose(out["dot"], X @ matrix)
    assert_array_equal(out["a"], matrix)
    assert_array_equal(out["b"], X)
    assert_allclose(msc.vmap(msc.vmap(np.multiply, (0, None)), [None, 0])(X, X[:2]), np.outer(X[:2], X))
    assert_allclose(msc.vmap(lambda p, scale: p.a * p.b * scale, (Pair(0, None),))(Pair(X, 2.0), scale=X), 2 * X**2)
    assert msc.vmap(lambda: 1.5, axis_size=2)().tolist() == [1.5, 1.5]
    assert msc.vmap(np.sin)(np.zeros((0, 2))).shape == (0, 2)


def test_a_lane_of_a_vector_is_a_scalar():
    def halved(x):
        while x > 1:
            x /= 2
        return x if x > 0.7 else 0

    x = X.copy()
    assert_allclose(msc.vmap(halved)(x), [0, 0, 0.775])
    assert_array_equal(x, X)


def cube_root(a):
    z = 1.0
    while abs(z**3 - a) > 1e-13:
        z -= (z**3 - a) / msc.grad(lambda t: t**3)(z)
    return z


SCALAR_DERIVATIVES = [
    msc.grad,
    msc.jacfwd,
    msc.jacrev,
    lambda f: lambda x: msc.jvp(f, (x,), (1.0,))[1],
    lambda f: lambda x: msc.vjp(f, x)[1](1.0)[0],
    lambda f: lambda x: msc.vmap(msc.grad(msc.jit(f)))(np.full(2, x)).mean(),
]


@pytest.mark.parametrize("outer, inner", list(itertools.product(SCALAR_DERIVATIVES, repeat=2)))
def test_nests_around_a_loop(outer, inner):
    assert msc.jit(outer(inner(cube_root)), strict=True)(8.0) == pytest.approx(-1 / 144)


@pytest.mark.parametrize("limit", [1e9, 3.0])
def test_a_loop_that_writes_and_may_return_early_at_changing_sizes(limit):
    def running_squares(x):
        y, kept = x.copy(), []
        for i in range(1, len(y)):
            y[i] = y[i - 1] + x[i] ** 2
            kept.append(y[i])
            if y[i] > limit:
                return 2 * y[i]
        return y[-1] + kept[-1]

    for size in (70, 80, 90):
        x = np.full(size, 0.5)
        used = np.arange(size) <= (11 if limit == 3 else size)
        assert_allclose(msc.grad(running_squares)(x), 2 * used)
        assert_allclose(msc.hvp(running_squares, x, x), 2 * used * (np.arange(size) > 0))


def test_levels_are_not_confused():
    assert msc.grad(lambda a: a * msc.grad(lambda b: a + b)(1.0))(1.0) == 1
    assert msc.grad(msc.grad(msc.grad(math.sin)))(0.5) == pytest.approx(-math.cos(0.5))


@pytest.mark.parametrize("derivative", [msc.grad, msc.jacfwd, msc.jacrev, msc.hessian])
def test_effects_happen_once(derivative, capsys):
    calls = np.zeros(1)

    def f(x):
        calls[0] += 1
        print("at", x)
        if x[0] < 0:
            raise ValueError(f"{x[0]:.2f} is negative")
        return cubes(x)

    derivative(f)(X)
    assert (calls[0], capsys.readouterr().out) == (1, "at [1.3 2.6 3.1]\n")
    with pytest.raises(ValueError, match="-1.30 is negative"):
        derivative(f)(-X)


@pytest.mark.parametrize(
    "call, error, text",
    [
        (lambda: msc.grad(math.sin)(3), TypeError, "argument 0 is int"),
        (lambda: msc.jacobian(np.sin)(np.arange(3)), TypeError, "is an array of int64"),
        (lambda: msc.grad(sum)([1, 2]), TypeError, "holds no float"),
        (lambda: msc.grad(np.sin)(X), TypeError, r"shape \(3,\)"),
        (lambda: msc.grad(lambda x: (x, x))(1.0), TypeError, "has_aux=True"),
        (lambda: msc.grad(math.sin, has_aux=True)(1.0), TypeError, "must return a pair"),
        (lambda: msc.grad(math.sin, 1)(1.0), TypeError, "names argument 1"),
        (lambda: msc.grad(math.hypot, (0, -2))(1.0, 2.0), ValueError, "twice"),
        (lambda: msc.grad(lambda x: x * 1j)(1.0), TypeError, "holomorphic"),
        (lambda: msc.grad(X), TypeError, "takes a function"),
        (lambda: msc.jvp(np.sin, X, X), TypeError, "as tuples"),
        (lambda: msc.jvp(np.sin, (X,), (X[:2],)), ValueError, r"shape \(2,\)"),
        (lambda: msc.jvp(np.sin, (2,), (1,)), TypeError, "for an integer"),
        (lambda: msc.vjp(lambda x: {"a": x}, 1.0)[1]({"b": 1.0}), TypeError, "keys"),
        (lambda: msc.vmap(np.add)(X, 2.0), ValueError, "None in in_axes"),
        (lambda: msc.vmap(np.add, (0,))(X, X), ValueError, "in_axes must match"),
        (lambda: msc.vmap(np.add)(X, X[:2]), ValueError, "3 and 2"),
        (lambda: msc.vmap(np.sin, 1)(X), ValueError, "axis 1"),
        (lambda: msc.vmap(np.sin, out_axes=None)(X), ValueError, "differs by lane"),
    ],
)
def test_mistakes(call, error, text):
    with pytest.raises(error, match=text):
        call()
