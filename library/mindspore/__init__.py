"""MindSpore's interface, as version 2.7 behaves. Each name, and each submodule, is loaded when it is first read."""

from mindspore._paths import home_of as __alias__
from mindspore._tensor_methods import find as _find_method
from mindspore.train import *  # A later star is searched first, so the commonest names load the least.
from mindspore.common import *
from mindspore.common.dtype import *
from mindspore.common import dtype
from mindspore.common.api import constexpr
from mindspore.common.tensor import Tensor, from_numpy, is_tensor, tensor
from mindspore.context import (
    COMPATIBLE, GRAPH_MODE, LAX, PYNATIVE_MODE, STRICT, ParallelMode, get_auto_parallel_context, get_context,
    reset_auto_parallel_context, set_auto_parallel_context, set_context, set_deterministic, set_device,
    set_recursion_limit,
)  # fmt: skip
from mindspore.ops.function.batching import vmap
from mindspore.ops.function.differentiation import get_grad, grad, value_and_grad
from mindspore.ops.function.jacobians import jacfwd, jacrev, jvp, vjp

from mindspore.version import __version__


def _bound_method(self: Tensor, name: str) -> object:
    method = None if name[0] == "_" else _find_method(name)
    if method is None:
        raise AttributeError(f"'{type(self).__name__}' object has no attribute '{name}'")
    return lambda *args, **kwargs: method(self, *args, **kwargs)


# Most of Tensor's methods are functions of `ops`, which is built on Tensor. So they are attached here, above both.
Tensor.__getattr__ = _bound_method  # type: ignore[method-assign]
