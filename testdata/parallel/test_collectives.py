"""Every rank runs these under mpirun. Each can work out what the others hold, and so what it should get."""

import numpy as np
import pytest

import mindspore as ms
from mindspore import Parameter, Tensor, nn, ops
from mindspore.communication import comm_func, create_group, get_group_size, get_rank, init
from mindspore.communication import get_local_rank, get_local_rank_size

init()
RANK, SIZE = get_rank(), get_group_size()
ALL = np.cos(np.arange(SIZE * SIZE * 2.0)).reshape(SIZE, SIZE, 2)  # A matrix for each rank.
OWN = Tensor(ALL[RANK])


def recorded(function):
    """Reading a value on the host keeps the function from being compiled."""

    def reading(x):
        x.asnumpy().tolist()
        return function(x)

    return reading


# Each collective, and NumPy's form of it, from all the ranks' inputs to all their outputs.
COLLECTIVES = {
    "sum": (lambda x: ops.AllReduce()(x), lambda every: np.stack([every.sum(0)] * SIZE)),
    "max": (lambda x: ops.AllReduce("max")(x), lambda every: np.stack([every.max(0)] * SIZE)),
    "prod": (lambda x: ops.AllReduce("prod")(x), lambda every: np.stack([every.prod(0)] * SIZE)),
    "gather": (lambda x: ops.AllGather()(x), lambda every: np.stack([every.reshape(-1, 2)] * SIZE)),
    "scatter": (lambda x: ops.ReduceScatter()(x), lambda every: every.sum(0)[:, None]),
    "scatter_min": (lambda x: ops.ReduceScatter("min")(x), lambda every: every.min(0)[:, None]),
    "broadcast": (lambda x: ops.Broadcast(SIZE - 1)((x,))[0], lambda every: np.stack([every[-1]] * SIZE)),
}


def difference(function, every, direction, step=1e-4):
    return (function(every + step * direction) - function(every - step * direction)) / (2 * step)


def own_gradient(function):
    gradient = np.zeros((SIZE, 2))
    for place in np.ndindex(SIZE, 2):
        direction = np.zeros_like(ALL)
        direction[(RANK, *place)] = 1
        gradient[place] = difference(function, ALL, direction)
    return gradient


@pytest.mark.parametrize("name", COLLECTIVES)
@pytest.mark.parametrize("wrap", [ms.jit, lambda function: function])
def test_values(name, wrap):
    collective, reference = COLLECTIVES[name]
    np.testing.assert_allclose(wrap(collective)(OWN).asnumpy(), reference(ALL)[RANK], atol=1e-12)


@pytest.mark.parametrize("name", COLLECTIVES)
@pytest.mark.parametrize("wrap", [recorded, lambda function: function])
def test_two_derivatives(name, wrap):
    collective, reference = COLLECTIVES[name]
    scales = np.arange(1.0, SIZE + 1).reshape(-1, 1, 1)

    def total(every):
        return np.sin(reference(every) * scales).sum()

    first = ms.grad(wrap(lambda x: ops.sin(collective(x) * (RANK + 1)).sum()))
    np.testing.assert_allclose(first(OWN).asnumpy(), own_gradient(total), atol=1e-4)
    expected = own_gradient(lambda every: difference(total, every, np.ones_like(every)))
    np.testing.assert_allclose(ms.grad(first)(OWN).asnumpy(), expected, atol=1e-3, rtol=1e-4)


@pytest.mark.parametrize("dtype", [ms.int8, ms.uint16, ms.int32, ms.float16, ms.bfloat16, ms.complex64])
def test_dtypes(dtype):
    total = ops.AllReduce()(Tensor([RANK + 1], dtype))
    assert total.dtype == dtype
    assert total.tolist() == [SIZE * (SIZE + 1) // 2]


def test_in_a_loop_whose_length_the_ranks_agree_on():
    @ms.jit
    def double_until(x):
        while ops.AllReduce("max")(x) < 100:
            x = x * 2
        return x

    factor = 2 ** np.ceil(np.log2(100 / SIZE))
    value, gradient = ms.value_and_grad(double_until)(Tensor(RANK + 1.0))
    assert (float(value), float(gradient)) == ((RANK + 1) * factor, factor)


def test_extents_that_vary():
    gather = ms.jit(lambda x: ops.AllGather()(x).sum(1))
    for rows in (2, 3, 4, 5):
        assert gather(ops.ones((rows, 2)) * RANK).tolist() == [2 * rank for rank in range(SIZE) for _ in range(rows)]


def test_buckets_of_several_sizes_and_dtypes():
    forms = [((3,), ms.float32), ((400_000,), ms.float32), ((2, 2), ms.float64), ((), ms.float32), ((2,), ms.float16)]
    gradients = tuple(ops.ones(shape, dtype) * (RANK + k) for k, (shape, dtype) in enumerate(forms))
    for k, mean in enumerate(nn.DistributedGradReducer((), mean=True)(gradients)):
        assert (mean.shape, mean.dtype) == forms[k]
        assert float(mean.min()) == float(mean.max()) == (SIZE - 1) / 2 + k


def test_parameter_broadcast():
    weight = Parameter(Tensor([RANK + 5.0]))
    ms.set_auto_parallel_context(parameter_broadcast=True)
    nn.DistributedGradReducer([weight])
    assert weight.tolist() == [5]


def test_a_group():
    evens = list(range(0, SIZE, 2))
    create_group("evens", evens)
    if RANK in evens:
        assert (get_rank("evens"), get_group_size("evens")) == (RANK // 2, len(evens))
        assert int(comm_func.all_reduce(Tensor(RANK), group="evens")[0]) == sum(evens)
    comm_func.barrier()


@pytest.mark.skipif(SIZE == 1, reason="one rank cannot disagree")
def test_ranks_that_disagree_all_raise():
    with pytest.raises(RuntimeError, match="different shapes"):
        ms.jit(lambda x: ops.AllReduce()(x))(ops.ones(RANK + 1))
    with pytest.raises(RuntimeError, match="a different one"):
        (ops.AllGather() if RANK else ops.AllReduce())(OWN)


def test_local_ranks():
    assert (get_local_rank(), get_local_rank_size()) == (get_rank(), get_group_size())
