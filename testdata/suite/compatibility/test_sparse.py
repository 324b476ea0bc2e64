"""Sparse tensors agree with their dense forms."""

import mindspore as ms
import pytest
from mindspore import COOTensor, CSRTensor, RowTensor, Tensor

DENSE = [[0.0, 2.0, 0.0], [0.0, 0.0, 0.0], [3.0, 0.0, 1.0]]


def coordinates(values):
    return COOTensor(Tensor([[2, 2], [0, 1], [2, 0]], ms.int32), values, (3, 3))


def test_formats_convert():
    rows = coordinates(Tensor([1.0, 2.0, 3.0])).to_csr()
    assert (rows.indptr.tolist(), rows.indices.tolist()) == ([0, 1, 1, 3], [1, 0, 2])
    assert rows.to_dense().tolist() == rows.to_coo().to_dense().tolist() == DENSE
    assert RowTensor(Tensor([1]), Tensor([[4, 5]]), (2, 2)).to_dense().tolist() == [[0, 0], [4, 5]]


def test_a_product_has_a_gradient():
    @ms.jit
    def product(values, vector):
        return coordinates(values).to_csr().mv(vector)

    values, vector = Tensor([1.0, 2.0, 3.0]), Tensor([[10.0], [20.0], [30.0]])
    assert product(values, vector).tolist() == [[40.0], [0.0], [60.0]]
    assert ms.grad(product)(values, vector).tolist() == [30.0, 20.0, 10.0]


def test_parts_must_fit():
    with pytest.raises(ValueError, match="3 indices for 1 values"):
        coordinates(Tensor([1.0]))
    with pytest.raises(TypeError, match="integers"):
        CSRTensor(Tensor([0.0]), Tensor([0]), Tensor([1.0]), (1, 1))
