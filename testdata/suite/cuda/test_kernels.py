"""Each way that threads share work, against NumPy. The sizes are for one thread, one block and the grid."""

import mindspore as ms
import numpy as np
import pytest
from mindspore import Tensor, ops


def data(*shape, dtype=np.float32):
    return np.sin(np.arange(np.prod(shape)) * 0.7).reshape(shape).astype(dtype)


def check(function, arguments, expected, tolerance=1e-4):
    results = ms.jit(function)(*[Tensor(each) for each in arguments])
    assert len(results) == len(expected)
    for result, wanted in zip(results, expected):
        assert result.shape == np.shape(wanted)
        np.testing.assert_allclose(result.asnumpy(), wanted, rtol=tolerance, atol=tolerance)


@pytest.mark.parametrize("shape", [(2, 2), (3, 7), (40, 50), (3, 5000), (3000, 5), (1, 200000), (50, 700)])
def test_reductions(shape):
    x = data(*shape, dtype=np.float64)
    e = np.exp(x - x.max(1, keepdims=True))
    check(
        lambda x: (x.sum(), x.sum(0), ops.amax(x, 1), ops.softmax(x, 1), x.argmax(1)),
        [x],
        [x.sum(), x.sum(0), x.max(1), e / e.sum(1, keepdims=True), x.argmax(1)],
        1e-9,
    )


@pytest.mark.parametrize("shape", [(2, 3, 4), (5, 100, 3), (30, 20, 40), (3, 70, 5000)])
def test_reductions_over_outer_axes(shape):
    def fold(x):
        return x.sum(1), x.sum((0, 2)), x.sum((0, 1)), (x * x).max(1), (x + 1).min(0)

    x = data(*shape, dtype=np.float64)
    check(fold, [x], fold(x), 1e-9)


@pytest.mark.parametrize("shape", [(100, 6), (70, 90), (9, 1000)])
def test_columns_that_are_summed_beside_rows(shape):
    def standardize(x, scale):
        centred = x - x.mean(1)[:, None]
        y = centred / (centred * centred).mean(1)[:, None] ** 0.5 * scale
        return y, (y * x).sum(0), (y * y).sum()

    arguments = [data(*shape, dtype=np.float64), data(shape[1], dtype=np.float64)]
    check(standardize, arguments, standardize(*arguments), 1e-9)


@pytest.mark.parametrize("dtype", [np.int8, np.float16, np.float32, np.float64])
def test_packs_beside_unaligned_and_stretched_operands(dtype):
    def mix(x):
        return x[:, 4:-4] + x[:, 1:-7] * x[:, :1] - x[0, 8:], x[::-1] * 2

    x = (data(150, 72) * 9).astype(np.int8).astype(dtype)
    check(mix, [x], mix(x), 0)


@pytest.mark.parametrize("shape, axis", [((7,), 0), ((37, 6), 0), ((3, 3001), 1)])
def test_sorting_is_stable_and_puts_nan_last(shape, axis):
    x = np.round(data(*shape) * 20)
    x[x == 13] = np.nan
    check(lambda x: (ops.sort(x, axis)[1],), [x], [np.argsort(x, axis, kind="stable")], 0)


@pytest.mark.parametrize("right", [False, True])
def test_searches_and_running_extremes(right):
    x = np.round(data(3, 40) * 20)
    x[x == 13] = np.nan
    table = np.sort(x[:, :25])
    places = [np.searchsorted(row, keys, "right" if right else "left") for row, keys in zip(table, x)]

    def find(table, x):
        return ops.searchsorted(table, x, right=right), ops.cummax(x, 1)[0], ops.cummin(x, 0)[0]

    check(find, [table, x], [np.array(places), np.maximum.accumulate(x, 1), np.minimum.accumulate(x)], 0)


@pytest.mark.parametrize("m, k, n", [(2, 3, 2), (1, 300, 40), (70, 33, 130)])
def test_products(m, k, n):
    a, b, c = data(2, m, k), data(2, n, k), data(n)
    product = a @ b.transpose(0, 2, 1)
    check(lambda a, b, c: (ops.matmul(a, b.transpose(0, 2, 1)), ops.matmul(a[0], b[0].T) + c), [a, b, c], [product, product[0] + c])


@pytest.mark.parametrize("rows", [3, 500, 4000])
def test_indexing(rows):
    x, index = data(rows, 3), np.arange(2 * rows) * 7 % rows // 2
    v = data(2 * rows, 3)
    counts = np.bincount(index, minlength=rows)[:, None] * np.ones(3)
    written = x.copy()
    written[index] = v

    def move(x, index, v):
        y = x + 0
        y[index] = v
        return x[index], y, ms.grad(lambda x: x[index].sum())(x), ops.cumsum(x, 0), ops.cat([x, v, x[::-1]])

    check(move, [x, index, v], [x[index], written, counts, x.cumsum(0), np.concatenate([x, v, x[::-1]])], 1e-3)


def test_integers_wrap_and_floor():
    a, b = np.arange(-100, 100).astype(np.int8), (np.arange(200) % 7 * 2 - 7).astype(np.int8)
    check(lambda a, b: (a * b, a // b, a % b, ops.amin(a), (a > b).any()), [a, b], [a * b, a // b, a % b, -100, True], 0)


@pytest.mark.parametrize("dtype", [np.int8, np.int64, np.uint16, np.float16, np.float32])
def test_scalar_rules_agree_with_eager_mode_at_the_edges(dtype):
    is_float = np.issubdtype(dtype, np.floating)
    edges = [0, 1, -1, 2, -3, 7, 15, 16, 63, 64, 127, -128, -(2**63)]
    edges += [-0.0, 0.5, -2.5, 3e9, 1e19, np.inf, np.nan] if is_float else []
    with np.errstate(all="ignore"):
        a, b = (np.array(each).astype(dtype) for each in np.meshgrid(edges, edges))
    operands = Tensor(a), Tensor(b), Tensor(b if is_float else np.where(b == 0, 1, b).astype(dtype))

    def rules(a, b, divisor):
        results = [a // divisor, a % divisor, ops.minimum(a, b), ops.maximum(a, b), ops.sign(a), abs(a), -a]
        results += [ops.amax(b, 0), ops.amin(b, 1), a.argmax(1)] + ([] if is_float else [a << b, a >> b])
        return results + [a.astype(to) for to in (ms.bool_, ms.int8, ms.uint32, ms.uint64, ms.bfloat16)]

    for compiled, eager in zip(ms.jit(rules)(*operands), rules(*operands), strict=True):
        assert repr(compiled.tolist()) == repr(eager.tolist())


def test_halves_round_as_numpy_does():
    x = (data(3000) * np.exp(data(3000)[::-1] * 11)).astype(np.float32)
    h = x.astype(np.float16)
    check(lambda x: (x.astype(ms.float16), x.astype(ms.float16) / 3), [x], [h, h / np.float16(3)], 0)


def test_a_primitive_that_the_host_performs():
    x = data(50)

    def add_often(x):
        total = x * 0
        while total.abs().sum() < 100:
            total = total + ops.erfinv(ops.erf(x))
        return (total,)

    check(add_often, [x], [x * np.ceil(100 / np.abs(x).sum())])


def test_one_program_serves_every_extent():
    @ms.jit(input_signature=Tensor(shape=[None, 3], dtype=ms.float32))
    def spread(x):
        return (x - x.mean(0)).square().sum(0)

    for rows in (1, 9, 5000):
        x = data(rows, 3)
        np.testing.assert_allclose(spread(Tensor(x)).asnumpy(), x.var(0) * rows, rtol=1e-3, atol=1e-5)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_functions_of_the_math_library(dtype):
    def functions(x, y):
        pairs = [function(x, y) for function in (np.hypot, np.fmod, np.copysign, np.nextafter)]
        return [np.cbrt(x), np.exp2(x), np.log2(y), np.log10(y), *pairs]

    x, y = 5 * data(40, dtype=dtype), 2 + data(40, dtype=dtype)[::-1]
    check(lambda x, y: [Tensor(each) for each in functions(np.array(x), np.array(y))], [x, y], functions(x, y), 1e-6)
