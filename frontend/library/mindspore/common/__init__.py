"""Tensors, Parameters, data types and `jit`."""

from mindspore.common._mutable import mutable
from mindspore.common.api import JitConfig, jit, jit_class, lazy_inline, no_inline, recompute
from mindspore.common.dtype import *
from mindspore.common.parameter import Parameter, ParameterTuple
from mindspore.common.seed import get_seed, manual_seed, set_seed
from mindspore.common.sparse_tensor import COOTensor, CSRTensor, RowTensor
from mindspore.common.symbol import Symbol
from mindspore.common.tensor import Tensor
