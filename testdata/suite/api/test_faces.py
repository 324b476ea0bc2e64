"""Where a face of the array library has its own names, orders or defaults. The expectations are MindSpore's."""

from pathlib import Path

import mindspore as ms
import mindspore.numpy as mnp
import numpy as np
import pytest
from mindspore import Tensor, ops

X = Tensor([[1.0, 2.0, 4.0], [3.0, 6.0, 8.0]])


def test_a_tensor_has_only_the_methods_that_mindspore_gives_it():
    page = (Path(__file__).resolve().parents[3] / "docs/api.md").read_text()
    listed = page.partition("## Tensor ")[2].partition("## ")[0].split()
    assert [name for name in dir(ops) if name[0] != "_" and hasattr(X, name) and name not in listed] == []
    assert not hasattr(X, "conv2d") and not hasattr(X, "relu_")


def test_methods_that_differ_from_their_functions():
    assert X[0].searchsorted(Tensor([2.0]), "right").tolist() == [2]
    assert X[0].take(Tensor([-1, 5, -9])).tolist() == [4, 4, 1]
    assert Tensor([3, 1, 3]).unique().tolist() == [1, 3]
    assert Tensor([0.0, 1.0] * 8).bernoulli().tolist() == [0, 1] * 8
    assert (X.uniform(5, 6) >= 5).all()
    assert X.T.qr(False)[0].shape == (3, 3)
    with pytest.raises(TypeError):
        X.var(unbiased=False)


def test_mindspore_numpy_orders_its_parameters_otherwise():
    assert mnp.mean(X, 0, True).tolist() == [[2, 4, 6]]
    assert mnp.amax(X, 1, True).tolist() == [[4], [8]]
    assert mnp.var(X, 0, 1).tolist() == [2, 8, 8]
    assert mnp.clip(x=X, xmin=2, xmax=3).tolist() == [[2, 2, 3], [3, 3, 3]]
    assert mnp.sqrt(X, ms.int32).tolist() == [[1, 1, 2], [1, 2, 2]]
    assert mnp.take(X, Tensor([-1, 9])).tolist() == [8, 8]
    assert mnp.choose(Tensor([0, 5, 1]), X).tolist() == [1, 6, 8]
    assert mnp.pad(X[0], 1, "constant", None, 7).tolist() == [7, 1, 2, 4, 7]


@pytest.mark.parametrize("polymul", [mnp.polymul, lambda p, q: Tensor(np.polymul(np.array(p), np.array(q)))])
def test_a_product_of_polynomials_has_a_derivative(polymul):
    assert ms.grad(lambda p: polymul(p, Tensor([4.0, 1.0])).sum())(Tensor([1.0, 2.0, 3.0])).tolist() == [5, 5, 5]


def test_vecdot_conjugates_its_first_argument():
    x, y = np.array([1 + 2j], np.complex64), np.array([3 + 1j], np.complex64)
    assert ops.vecdot(Tensor(x), Tensor(y)).asnumpy() == 5 - 5j


def test_half_precision_composites_fit_where_their_results_do():
    x = ops.full((2, 4096), 200.0, dtype=ms.float16)
    assert ops.cosine_similarity(x, x).tolist() == [1, 1]
    assert ops.cdist(x, x * 0).tolist() == [[12800] * 2] * 2
    assert ops.clip_by_global_norm((x, x), 25600 / 2)[0][0, 0] == 100
    assert ops.addmm(x[:, :2] * 0, x, x.T, alpha=1 / 4096).tolist() == [[40000] * 2] * 2
    assert ops.einsum("ij,kl->", x, x * 0).item() == 0


def test_the_second_derivative_of_a_squared_distance_at_zero():
    def slope(x):
        return (ms.grad(lambda x: ops.exp(-ops.cdist(x, ops.ones_like(x)) ** 2))(x) * Tensor([[1.0, 2.0]])).sum()

    assert ms.grad(slope)(ops.ones((1, 2))).tolist() == [[-2, -4]]


def test_a_leading_coefficient_of_zero_has_a_derivative():
    assert ms.grad(lambda c: Tensor((np.poly1d(np.array(c)) * 3)(2.0)))(Tensor([0.0, 1.0, 5.0])).tolist() == [12, 6, 3]


def test_a_pseudo_inverse_spreads_a_nan():
    assert ops.isnan(ops.pinv(Tensor([[1.0, np.nan], [0.0, 1.0]]))).all()
