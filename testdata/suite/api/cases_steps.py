"""The primitives that take one step of an optimizer."""

from mindspore import Parameter, Tensor, ops

RATE, B1, B2, EPS, L1, L2 = 0.1, 0.9, 0.99, 1e-3, 0.2, 0.3


def stepped(primitive, states, *inputs):
    """The states after two steps. The inputs are given as tensors."""
    parameters = [Parameter(ops.stop_gradient(state), f"state{k}") for k, state in enumerate(states)]
    for _ in range(2):
        primitive(*parameters, *[Tensor(x) for x in inputs])
    return [parameter.asnumpy() for parameter in parameters]


def sgd(primitive, x, y, z, momentum):
    weight, velocity, is_first = Parameter(x, "weight"), Parameter(z, "velocity"), Parameter(x * 0 + 1, "is_first")
    for _ in range(2):
        primitive(weight, y, Tensor(RATE), velocity, Tensor(momentum), is_first)
    return weight.asnumpy(), velocity.asnumpy()


CASES = [
    lambda x, y, p, q: stepped(ops.Adam(), (x, q, p), B1, B2, RATE, B1, B2, EPS, y),
    lambda x, y, p, q: stepped(ops.Adam(use_nesterov=True), (x, q, p), B1, B2, RATE, B1, B2, EPS, y),
    lambda x, y, p, q: stepped(ops.AdamWeightDecay(), (x, q, p), RATE, B1, B2, EPS, L1, y),
    lambda x, y, p, q: stepped(ops.ApplyAdadelta(), (x, p, q), RATE, B1, EPS, y),
    lambda x, y, p: stepped(ops.ApplyAdagrad(), (x, p), RATE, y),
    lambda x, y, p: stepped(ops.ApplyAdagradV2(0.1), (x, p), RATE, y),
    lambda x, y, p, q: stepped(ops.ApplyAdagradDA(), (x, q, p), y, RATE, 0.0, L2, 2),
    lambda x, y, p, q: stepped(ops.ApplyAdaMax(), (x, q, p), B1, RATE, B1, B2, EPS, y),
    lambda x, y, p, q: stepped(ops.ApplyAdamWithAmsgrad(), (x, y, p, q), B1, B2, RATE, y),
    lambda x, y, p, q: stepped(ops.ApplyAdamWithAmsgradV2(), (x, y, p, q), B1, B2, RATE, B1, B2, EPS, y),
    lambda x, y, q: stepped(ops.ApplyAddSign(), (x, q), RATE, 1.0, B2, B1, y),
    lambda x, y, q: stepped(ops.ApplyPowerSign(), (x, q), RATE, 2.0, B2, B1, y),
    lambda x, y, p, q: stepped(ops.ApplyCenteredRMSProp(), (x, y, p + 1, q), y, RATE, B1, 0.5, EPS),
    lambda x, y, p, q: stepped(ops.ApplyFtrl(), (x, p, q), y, RATE, 0.0, L2, -0.5),
    lambda x, y: stepped(ops.ApplyGradientDescent(), (x,), RATE, y),
    lambda x, y, q: stepped(ops.ApplyMomentum(), (x, q), RATE, y, B1),
    lambda x, y, p: stepped(ops.ApplyProximalAdagrad(), (x, p), RATE, L1, L2, y),
    lambda x, y: stepped(ops.ApplyProximalGradientDescent(), (x,), RATE, L1, L2, y),
    lambda x, y, q: sgd(ops.SGD(), x, y, q, 0.0),
    lambda x, y, q: sgd(ops.SGD(0.1, 0.2), x, y, q, B1),
    lambda x, y, q: sgd(ops.SGD(0.0, 0.2, True), x, y, q, B1),
    lambda x, y, p, q, rows: stepped(ops.FusedSparseAdam(), (x, q, p), B1, B2, RATE, B1, B2, EPS, y[:2], rows),
    lambda x, y, p, q, rows: stepped(ops.FusedSparseLazyAdam(), (x, q, p), B1, B2, RATE, B1, B2, EPS, y[:2], rows),
    lambda x, y, p, q, rows: stepped(ops.FusedSparseFtrl(RATE, L1, L2, -0.5), (x, p, q), y[:2], rows),
    lambda x, y, p, rows: stepped(ops.FusedSparseProximalAdagrad(), (x, p), RATE, L1, L2, y[:2], rows),
    lambda x, y, p, rows: stepped(ops.SparseApplyAdagradV2(RATE, 0.1), (x, p), y[:2], rows),
]
