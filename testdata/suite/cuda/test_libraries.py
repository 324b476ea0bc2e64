"""Products, convolutions and factors that are large enough for a library, against NumPy."""

import mindspore as ms
import numpy as np
import pytest
from mindspore import Tensor, ops


def data(*shape, dtype=np.float32):
    return np.random.RandomState(len(shape) + sum(shape)).uniform(-1, 1, shape).astype(dtype)


def check(function, arguments, expected, tolerance=1e-4):
    compiled = ms.jit(function)
    for _ in range(2):
        results = compiled(*[Tensor(each) for each in arguments])
        assert len(results) == len(expected)
        for result, wanted in zip(results, expected):
            assert result.shape == np.shape(wanted)
            np.testing.assert_allclose(result.asnumpy(), wanted, rtol=tolerance, atol=tolerance * np.abs(wanted).max())


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_products_of_every_layout(dtype):
    def products(a, b, row, column, whole):
        c = a @ b
        return (
            a @ b + row,
            (b.T @ (a * 2).T).T + column,
            (a * 3)[:, 1:] @ (b * 4)[1:] + whole * 2,
            a[::-1] @ b + whole,
            c.T @ c,
        )

    arguments = [data(*shape, dtype=dtype) for shape in [(150, 201), (201, 170), (170,), (150, 1), (150, 170)]]
    check(products, arguments, products(*arguments), 1e-5)


def test_batches_of_heads():
    def attend(x, shared):
        q = (x * 2).reshape(2, 128, 3, 64).transpose(0, 2, 1, 3)
        mixed = q @ q.transpose(0, 1, 3, 2) @ q
        return mixed.transpose(0, 2, 1, 3).reshape(2, 128, 192), shared @ x

    arguments = [data(2, 128, 192), data(100, 128)]
    check(attend, arguments, attend(*arguments), 1e-5)


def test_halves_accumulate_in_float32():
    a, b = data(170, 180, dtype=np.float16), data(180, 170, dtype=np.float16)
    check(lambda a, b: (a @ b,), [a, b], [a.astype(np.float32) @ b.astype(np.float32)], 1e-3)


@pytest.mark.parametrize("trips", [0, 3])
def test_a_loop_of_products_with_a_branch(trips):
    def power(x, w, n):
        while n > 0:
            x = x @ w if n % 2 == 1 else w @ x @ w
            n = n - 1
        return x.sum()

    x, w = data(165, 165, dtype=np.float64), data(165, 165, dtype=np.float64).T / 8
    value, slope = ms.jit(ms.value_and_grad(power, 1))(Tensor(x), Tensor(w), Tensor(trips))
    np.testing.assert_allclose(value.asnumpy(), power(x, w, trips))
    along = (power(x, w + 1e-6 * x, trips) - power(x, w - 1e-6 * x, trips)) / 2e-6
    np.testing.assert_allclose((slope.asnumpy() * x).sum(), along, rtol=1e-6, atol=1e-6)


def test_recursion_printing_and_failure_between_products(capsys):
    def raised(w, n):
        return w if n <= 1 else raised(w, n - 1) @ w

    @ms.jit
    def run(w, n):
        square = w @ w
        if n < 0:
            raise ValueError("negative")
        cube = square @ w
        print("n is", int(n))
        return raised(cube, n) @ square

    w = data(165, 165, dtype=np.float64) / 8
    with pytest.raises(ValueError, match="negative"):
        run(Tensor(w), Tensor(-1))
    np.testing.assert_allclose(run(Tensor(w), Tensor(2)).asnumpy(), np.linalg.matrix_power(w, 8), atol=1e-12)
    assert capsys.readouterr().out.split() == ["n", "is", "2"]


def test_products_of_run_time_size():
    w, bias = data(256, 256), data(256)

    @ms.jit(input_signature=Tensor(shape=[None, 256], dtype=ms.float32))
    def layer(x):
        return x @ Tensor(w).T + Tensor(bias)

    for rows in (2, 1100):
        x = data(rows, 256)
        np.testing.assert_allclose(layer(Tensor(x)).asnumpy(), x @ w.T + bias, atol=1e-4)


def convolved(x, w, stride, dilation, groups):
    places = [(n - (k - 1) * dilation - 1) // stride + 1 for n, k in zip(x.shape[2:], w.shape[2:])]
    y = np.zeros((len(x), groups, len(w) // groups, int(np.prod(places))))
    for tap in np.ndindex(*w.shape[2:]):
        window = [slice(k * dilation, k * dilation + (n - 1) * stride + 1, stride) for k, n in zip(tap, places)]
        taken = x[(..., *window)].reshape(len(x), groups, w.shape[1], -1)
        y += w[(..., *tap)].reshape(groups, -1, w.shape[1]) @ taken
    return y.reshape(len(x), len(w), *places)


@pytest.mark.parametrize(
    "x_shape, w_shape, stride, dilation, groups",
    [
        ((4, 16, 18, 17), (32, 16, 3, 4), 1, 1, 1),
        ((3, 48, 25, 24), (96, 24, 3, 3), 2, 2, 2),
        ((8, 1, 32, 32), (28, 1, 5, 5), 1, 1, 1),
        ((2, 32, 400), (40, 32, 5), 1, 1, 1),
        ((1, 24, 8, 9, 10), (32, 24, 2, 3, 3), 1, 1, 1),
    ],
)
def test_convolutions_and_their_gradients(x_shape, w_shape, stride, dilation, groups):
    x, w = data(*x_shape), data(*w_shape)
    convolve = (ops.conv1d, ops.conv2d, ops.conv3d)[x.ndim - 3]

    def loss(x, w):
        y = convolve(x, w, stride=stride, dilation=dilation, groups=groups)
        return (y * y).sum() / 2, y

    (_, y), (dx, dw) = ms.jit(ms.value_and_grad(loss, (0, 1), has_aux=True))(Tensor(x), Tensor(w))
    wanted = convolved(x, w, stride, dilation, groups)
    np.testing.assert_allclose(y.asnumpy(), wanted, atol=1e-4)
    for slope, along, change in [
        (dx, np.exp(x), convolved(np.exp(x), w, stride, dilation, groups)),
        (dw, np.exp(w), convolved(x, np.exp(w), stride, dilation, groups)),
    ]:
        np.testing.assert_allclose((slope.asnumpy() * along).sum(dtype=np.float64), (wanted * change).sum(), rtol=1e-4)


@pytest.mark.parametrize("n", [1, 5, 170])
def test_factors(n):
    a, b = data(2, n, n, dtype=np.float64), data(2, n, 3, dtype=np.float64)
    positive = a @ a.transpose(0, 2, 1) / n + np.eye(n)
    check(
        lambda a, b, p: (ops.inverse(a) @ b, ops.det(p), *ops.slogdet(a), ops.cholesky(p)),
        [a, b, positive],
        [np.linalg.solve(a, b), np.linalg.det(positive), *np.linalg.slogdet(a), np.linalg.cholesky(positive)],
        1e-9,
    )


def test_decompositions():
    def rebuilt(a):
        s, u, v = ops.svd(a)
        q, r = ops.Qr()(a)
        values, vectors = ms.scipy.linalg.eigh(a.T @ a)
        return u * s @ v.T, q @ r, q.T @ q, vectors * values @ vectors.T

    a = data(180, 165, dtype=np.float64)
    check(rebuilt, [a], [a, a, np.eye(165), a.T @ a], 1e-9)
