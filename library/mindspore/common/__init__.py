"""Tensors, Parameters, data types and `jit`."""

from mindspore.common._mutable import mutable
from mindspore.common.api import (
    JitConfig, enable_dynamic, jit, jit_class, lazy_inline, ms_memory_recycle, no_inline, recompute,
)  # fmt: skip
from mindspore.common.dtype import *
from mindspore.common.parameter import Parameter, ParameterTuple
from mindspore.common.seed import (
    Generator, default_generator, get_rng_state, get_seed, initial_seed, manual_seed, set_rng_state, set_seed,
)  # fmt: skip
from mindspore.common.sparse_tensor import COOTensor, CSRTensor, RowTensor
from mindspore.common.symbol import Symbol
from mindspore.common.tensor import Tensor
