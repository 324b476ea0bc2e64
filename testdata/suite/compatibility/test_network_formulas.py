"""Activations, losses, pooling and distributions at the edges: masked logits, half precision, tails and zeros."""

import math

import mindspore as ms
import mindspore.nn.probability.distribution as msd
import numpy as np
import pytest
from mindspore import Parameter, Tensor, mint, nn, ops
from mindspore.experimental import optim
from numpy.testing import assert_allclose

INF = math.inf


@pytest.fixture(params=["compiled", "eager"])
def run(request):
    def call(fn, *arrays):
        fn = ms.jit(fn) if request.param == "compiled" else fn
        return fn(*[Tensor(a, ms.float32 if isinstance(a, list) else None) for a in arrays]).double().asnumpy()

    return call


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
def test_a_row_that_is_masked_whole_has_no_weight(run, dtype):
    mask = np.array([[0, -INF], [0, 0], [-INF, -INF]], dtype)
    assert run(ops.softmax, mask).tolist() == [[1, 0], [0.5, 0.5], [0, 0]]
    assert run(lambda x: ops.softmax(x.T, 0).T, mask).tolist() == [[1, 0], [0.5, 0.5], [0, 0]]
    assert run(ms.grad(lambda x: ops.softmax(x)[:, 0]), mask).tolist() == [[0, 0], [0.25, -0.25], [0, 0]]


def test_softmax_passes_nan_on(run):
    assert np.isnan(run(ops.softmax, [math.nan, 0])).all()


def test_an_ignored_row_may_be_masked_whole(run):
    got = run(ms.grad(ops.cross_entropy), [[0, 0], [-INF, -INF]], np.int32([0, -100]))
    assert got.tolist() == [[-0.5, 0.5], [0, 0]]


def test_attention_over_an_empty_sequence_spoils_no_gradient(run):
    attention, padding = nn.MultiheadAttention(4, 2, batch_first=True), Tensor([[False, True], [True, True]])
    got = run(ms.grad(lambda x: attention(x, x, x, padding)[0].sum()), np.ones((2, 2, 4), np.float32))
    assert np.isfinite(got).all() and not got[1].any()


@pytest.mark.parametrize(
    "loss, scores, target, value, gradient",
    [
        (ops.cross_entropy, [[1, -INF, 1]], [[0.25, 0, 0.75]], math.log(2), [[0.25, 0, -0.25]]),
        (ops.binary_cross_entropy_with_logits, [-INF, INF, 0], [0, 1, 1], math.log(2) / 3, [0, 0, -1 / 6]),
        (ops.kl_div, [-INF, -1], [0, 1], 0.5, [0, -0.5]),
        (nn.PoissonNLLLoss(), [-INF, 0], [0, 2], 0.5, [0, -0.5]),
    ],
)
def test_a_forbidden_class_adds_nothing(run, loss, scores, target, value, gradient):
    assert_allclose(run(loss, scores, target), value, rtol=1e-6)
    assert_allclose(run(ms.grad(loss), scores, target), gradient, atol=1e-6)


def test_ctc_with_a_forbidden_label(run):
    def loss(scores):
        return ops.ctc_loss(scores, Tensor([[1]]), (2,), (1,))[0]

    scores = [[[math.log(0.5), math.log(0.5), -INF]], [[0, -INF, -INF]]]
    assert_allclose(run(loss, scores), math.log(2), rtol=1e-6)
    assert_allclose(run(ms.grad(loss), scores), [[[0, -1, 0]], [[-1, 0, 0]]], atol=1e-6)


def spread(*shape):
    return (5 * np.random.RandomState(0).randn(*shape)).astype(np.float16)


LABELS = ops.zeros(70000, ms.int32)
HALF_CASES = [
    (lambda x: ops.avg_pool2d(x + 30, 56, 56), spread(1, 1, 56, 56)),
    (lambda x: ops.adaptive_avg_pool2d(x + 3000, 2), spread(1, 1, 75, 75)),
    (lambda x: ops.lp_pool1d(x, 4, 100), spread(1, 1, 200)),
    (lambda x: nn.SoftmaxCrossEntropyWithLogits(True, "mean")(x, LABELS), spread(70000, 2)),
    (lambda x: ops.mse_loss(x, x * 0), np.float16([300] + [0] * 99)),
    (lambda x: ops.binary_cross_entropy(x, x * 0), np.float16([0, 1e-3, 0.5])),
    (lambda x: nn.DiceLoss()(x, ops.ones_like(x)), spread(8192)),
    (lambda x: ops.L2Normalize()(x), spread(8192)),
    (lambda x: mint.nn.functional.normalize(x, dim=0), spread(8192)),
    (lambda x: ops.lrn(x * 64), spread(1, 8, 2, 2)),
    (lambda x: ops.gelu(x, "tanh"), np.float16([300, -300, -3])),
    (ops.softplus, np.float16([12, 19, -9])),
    (ops.mish, np.float16([12, 19, -9])),
    (ops.tanhshrink, np.float16([0.1, -0.3])),
    (lambda x: ops.iou(x, x), np.float16([[0, 0, 500, 400], [100, 100, 600, 700]])),
]


@pytest.mark.parametrize("function, x", HALF_CASES)
def test_half_precision_rounds_once(run, function, x):
    assert function(Tensor(x)).dtype == ms.float16
    for each in (function, ms.grad(lambda x: function(x).float() * 16)):
        expected = each(Tensor(x, ms.float64)).asnumpy()
        assert_allclose(run(each, x), expected, rtol=5e-3, atol=2e-3 * abs(expected).max())


def test_half_precision_attention_with_large_scores(run):
    attention = nn.MultiheadAttention(8, 1, has_bias=False, dtype=ms.float16)
    attention.in_proj_weight.set_data(np.tile(np.eye(8), (3, 1)))
    assert_allclose(run(lambda x: attention(x, x, x)[1], np.full((4, 8), 200, np.float16)), 0.25)


def test_a_half_precision_step_with_a_large_gradient():
    def stepped(dtype):
        weight, mean, square = [Parameter(Tensor([value], dtype)) for value in (1.0, 0.0, 0.0)]
        result = ops.Adam()(weight, mean, square, 0.9, 0.999, 0.1, 0.9, 0.999, 1e-8, Tensor([300.0], dtype))
        assert result[0] is weight
        return [weight.item(), mean.item(), square.item()]

    assert stepped(ms.float16) == pytest.approx(stepped(ms.float32), rel=1e-3)


@pytest.mark.parametrize("make", [nn.Adam, nn.Lamb, nn.RMSProp, nn.Adagrad, nn.AdaMax, optim.Adam, optim.RMSprop])
def test_an_optimizer_of_half_precision_weights(make):
    def trained(dtype):
        weight = Parameter(Tensor([1, 1, 1], dtype), "weight")
        step = make([weight], *[0.1] * (1 + (make is nn.Adagrad)))
        for _ in range(3):
            step((Tensor([0, 2**-13, 512], dtype),))
        return weight.tolist()

    assert trained(ms.float16) == pytest.approx(trained(ms.float32), abs=3e-3)


@pytest.mark.parametrize(
    "function, x, expected",
    [
        (ops.gelu, -10, -5 * math.erfc(10 / math.sqrt(2))),
        (ms.grad(lambda x: ops.gelu(x, "tanh")), 1e25, 1),
        (ms.grad(ops.softsign), 1e6, 1 / (1 + 1e6) ** 2),
        (ops.tanhshrink, 1e-4, 1e-12 / 3),
        (ops.tanhshrink, 0.24, 0.24 - math.tanh(0.24)),
        (lambda x: ops.softplus(x, 1, 1000), 200, 200),
        (lambda x: ops.binary_cross_entropy(x, x * 0), 1e-8, 1e-8 - 1e-12),
        (lambda x: ops.lp_pool1d(x.tile((1, 1, 8)), 3, 8), 1e20, 2e20),
        (lambda x: nn.LBeta()(x, ops.ones_like(x)), 1e6, -math.log(1e6)),
        (ms.grad(ops.hardswish), 3, 1.5),
    ],
)
def test_range_and_tails(run, function, x, expected):
    assert_allclose(run(function, [x]), expected, rtol=2e-5)


@pytest.mark.parametrize("z", [-30, -8.5, -7.5, -1, 0, 1, 6])
def test_the_normal_distributions_tails(run, z):
    normal, below, above = msd.Normal(0.0, 1.0), math.erfc(-z / math.sqrt(2)) / 2, math.erfc(z / math.sqrt(2)) / 2
    logarithm = math.log1p(-above) if z > 0 else math.log(below)
    slope = math.exp(-z * z / 2) / math.sqrt(math.tau) / below
    assert_allclose(run(normal.log_cdf, [z]), logarithm, rtol=2e-5)
    assert_allclose(run(normal.log_survival, [-z]), logarithm, rtol=2e-5)
    assert_allclose(run(normal.survival_function, [z]), above, rtol=2e-5)
    assert_allclose(run(ms.grad(normal.log_cdf), [z]), slope, rtol=5e-5)
    assert_allclose(run(ms.grad(ms.grad(normal.log_cdf)), [z]), -slope * (z + slope), rtol=1e-3)


def test_the_tails_of_other_distributions(run):
    exponential = msd.Exponential(2.0)
    assert_allclose(run(exponential.log_survival, [100]), -200)
    assert_allclose(run(exponential.log_cdf, [1e-9, 10]), [math.log(2e-9), -math.exp(-20)], rtol=1e-5)
    assert_allclose(run(msd.Bernoulli(1e-9).log_survival, [0]), math.log(1e-9), rtol=1e-5)
    assert_allclose(run(msd.Bernoulli().log_prob, [0, 1], [0, 1]), [0, 0])
    assert_allclose(run(msd.Normal().sd, [0], [1e30]), 1e30, rtol=1e-6)


@pytest.mark.parametrize(
    "length",
    [
        lambda x: ops.lp_pool1d(x[None, None], 2, 2),
        lambda x: ops.lp_pool1d(x[None, None], 3, 2),
        lambda x: nn.RMSELoss()(x, x * 0),
        nn.Norm(),
        lambda x: nn.TripletMarginWithDistanceLoss()(x[None], ops.zeros((1, 2)), ops.zeros((1, 2))),
    ],
)
def test_a_length_of_zero_has_a_gradient_of_zero(run, length):
    assert run(ms.grad(length), [0, 0]).tolist() == [0, 0]
