"""Functions on sparse tensors. An elementwise one applies to the stored values only."""

from typing import Any

import _msc
from _array.elementwise import isfinite, isinf, isnan, round
from _array.precision import in_float32
from mindspore._typing import Function
from mindspore.common.dtype import int32
from mindspore.common.sparse_tensor import COOTensor, CSRTensor, RowTensor
from mindspore.common.tensor import Tensor
from mindspore.ops.function import activation, elementwise, indexing


def _on_values(function: Function) -> Function:
    return lambda x: x._with_values(function(x.values))


coo_abs = csr_abs = _on_values(_msc.abs)
coo_acos = csr_acos = _on_values(_msc.acos)
coo_acosh = csr_acosh = _on_values(_msc.acosh)
coo_asin = csr_asin = _on_values(_msc.asin)
coo_asinh = csr_asinh = _on_values(_msc.asinh)
coo_atan = csr_atan = _on_values(_msc.atan)
coo_atanh = csr_atanh = _on_values(_msc.atanh)
coo_ceil = csr_ceil = _on_values(_msc.ceil)
coo_cos = csr_cos = _on_values(_msc.cos)
coo_cosh = csr_cosh = _on_values(_msc.cosh)
coo_exp = csr_exp = _on_values(_msc.exp)
coo_expm1 = csr_expm1 = _on_values(_msc.expm1)
coo_floor = csr_floor = _on_values(_msc.floor)
coo_inv = csr_inv = _on_values(elementwise.reciprocal)
coo_isfinite = csr_isfinite = _on_values(isfinite)
coo_isinf = csr_isinf = _on_values(isinf)
coo_isnan = csr_isnan = _on_values(isnan)
coo_log = csr_log = _on_values(_msc.log)
coo_log1p = csr_log1p = _on_values(_msc.log1p)
coo_neg = csr_neg = _on_values(_msc.neg)
coo_relu = csr_relu = _on_values(activation.relu)
coo_relu6 = csr_relu6 = _on_values(activation.relu6)
coo_round = csr_round = _on_values(round)
coo_sigmoid = csr_sigmoid = _on_values(_msc.sigmoid)
coo_sin = csr_sin = _on_values(_msc.sin)
coo_sinh = csr_sinh = _on_values(_msc.sinh)
coo_softsign = csr_softsign = _on_values(activation.softsign)
coo_sqrt = csr_sqrt = _on_values(_msc.sqrt)
coo_square = csr_square = _on_values(elementwise.square)
coo_tan = csr_tan = _on_values(_msc.tan)
coo_tanh = csr_tanh = _on_values(_msc.tanh)


def dense_to_sparse_coo(tensor: Tensor) -> COOTensor:
    return COOTensor(indexing.nonzero(tensor).astype(int32), tensor[tensor != 0], tensor.shape)


def dense_to_sparse_csr(tensor: Tensor) -> CSRTensor:
    return dense_to_sparse_coo(tensor).to_csr()


def csr_to_coo(tensor: CSRTensor) -> COOTensor:
    return tensor.to_coo()


def csr_to_dense(csr_tensor: CSRTensor) -> Tensor:
    return csr_tensor.to_dense()


def csr_mul(x: CSRTensor, y: Tensor) -> CSRTensor:
    return x * y


def csr_div(x: CSRTensor, y: Tensor) -> Tensor:
    return (x / y).values


def csr_mv(csr_tensor: CSRTensor, dense: Tensor) -> Tensor:
    return csr_tensor.mv(dense)


def csr_reduce_sum(csr_tensor: CSRTensor, axis: int) -> Tensor:
    return csr_tensor.sum(axis)


@in_float32
def _softmax_by_rows(values: Tensor, rows: Tensor, count: int) -> Tensor:
    powers = _msc.exp(values - indexing.unsorted_segment_max(_msc.stop_gradient(values), rows, count)[rows])
    return powers / indexing.unsorted_segment_sum(powers, rows, count)[rows]


def csr_softmax(logits: CSRTensor, dtype: Any) -> CSRTensor:
    return logits._with_values(_softmax_by_rows(logits.values.astype(dtype), logits._positions()[0], logits.shape[0]))


def row_tensor_add(x: RowTensor, y: Tensor) -> Tensor:
    return _msc.add_at(y, x.indices, x.values)


def sparse_segment_mean(x: Tensor, indices: Tensor, segment_ids: Tensor) -> Tensor:
    return indexing.segment_mean(x[indices], segment_ids)


def indices_of(x: Any) -> Tensor:
    return x.indices


def values_of(x: Any) -> Tensor:
    return x.values


def indptr_of(x: CSRTensor) -> Tensor:
    return x.indptr
