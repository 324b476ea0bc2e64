"""MindSpore's interface, as version 2.7 behaves. Each name, and each submodule, is loaded when it is first read."""

from mindspore._paths import home_of as __alias__
from mindspore.common import *
from mindspore.common.dtype import *
from mindspore.common import dtype
from mindspore.common.api import constexpr
from mindspore.common.tensor import from_numpy, is_tensor, tensor
from mindspore.context import (
    COMPATIBLE, GRAPH_MODE, LAX, PYNATIVE_MODE, STRICT, ParallelMode, get_auto_parallel_context, get_context,
    reset_auto_parallel_context, set_auto_parallel_context, set_context, set_deterministic, set_device,
    set_recursion_limit,
)  # fmt: skip
from mindspore.ops.function.batching import vmap
from mindspore.ops.function.differentiation import get_grad, grad, value_and_grad
from mindspore.ops.function.jacobians import jacfwd, jacrev, jvp, vjp

from mindspore.train import *

__version__ = "2.7.1"
