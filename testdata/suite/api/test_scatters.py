"""Scatters and segments: duplicates, ties, empty segments, and sums too long for their dtype."""

import mindspore as ms
import numpy as np
import pytest
from mindspore import Parameter, Tensor, ops


@pytest.fixture(params=["compiled", "eager"])
def staged(request):
    return ms.jit if request.param == "compiled" else lambda fn: fn


@pytest.mark.parametrize("dtype", [ms.float16, ms.bfloat16])
def test_half_precision_sums_round_once(staged, dtype):
    ones, ids = ops.ones(4096, dtype), ops.zeros(4096, ms.int32)
    assert staged(ops.unsorted_segment_sum)(ones, ids, 2).tolist() == [4096, 0]
    assert staged(ops.segment_mean)(ones * 100, ids).tolist() == [100]
    assert staged(ms.grad(lambda table: table[ids].sum()))(ops.ones(2, dtype)).tolist() == [4096, 0]


def test_a_long_float32_sum_keeps_its_digits(staged):
    total = staged(ops.unsorted_segment_sum)(ops.full((200_000,), 0.1), ops.zeros(200_000, ms.int32), 1)
    np.testing.assert_allclose(total.asnumpy(), [20_000], rtol=1e-6)


@pytest.mark.parametrize("dtype, least, most", [(ms.uint8, 0, 255), (ms.int8, -128, 127), (ms.float16, -65504, 65504)])
def test_an_empty_segment_holds_the_limit_of_the_dtype(staged, dtype, least, most):
    x, ids = Tensor([20, 21, 9], dtype), Tensor([0, 0, -1])
    assert staged(ops.unsorted_segment_min)(x, ids, 2).tolist() == [20, most]
    assert staged(ops.unsorted_segment_max)(x, ids, 2).tolist() == [21, least]
    assert staged(ops.unsorted_segment_prod)(x, Tensor([-1, 0, -1]), 2).tolist() == [21, 1]


def test_ties_share_the_gradient_of_a_maximum():
    gradient = ms.grad(lambda x: ops.unsorted_segment_max(x, Tensor([0, 0, 0, 0, 1]), 3))(Tensor([2.0, 2, 1, 2, 5]))
    np.testing.assert_allclose(gradient.asnumpy(), [1 / 3, 1 / 3, 0, 1 / 3, 1], rtol=1e-6)


@pytest.mark.parametrize(
    "write, slope",
    [
        (lambda table, at, y: ops.index_add(table, at, y, 0), 3),
        (ops.scatter_update, 3),
        (ops.scatter_max, 3),
        (ops.scatter_mul, 6),
        (lambda table, at, y: ops.scatter_nd_sub(table, at[:, None], y), -3),
    ],
)
def test_the_result_of_a_write_to_a_parameter_depends_on_the_updates(write, slope):
    table = Parameter(Tensor([1.0, 2.0, 3.0]), "table")
    assert ms.grad(lambda y: write(table, Tensor([1]), y) * 3)(Tensor([5.0])).tolist() == [slope]
    assert table[1] != 2
