"""The names that the programs use, over plain NumPy and `msc`. A tensor is an ndarray."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import msc
import numpy as np

Function = Callable[..., Any]
AS_IN_NUMPY = "sin cos tanh exp log sqrt abs maximum where matmul tile roll cumsum".split()
Tensor = np.array


class Parameter:
    def __new__(cls, data: Any, name: str) -> Any:
        return data


class Cell:
    construct: Function
    bprop: Function
    is_forward = False  # Whether `bprop` is taken for a rule that maps tangents.

    def __call__(self, *args: Any) -> Any:
        if not hasattr(self, "bprop"):
            return msc.jit(self.construct)(*args)
        if self.is_forward:
            f = msc.custom_jvp(self.construct)
            f.defjvps(lambda tangent, out, x: self.bprop(x, out, tangent)[0])
            return f(*args)

        def forward(x: Any) -> Any:
            out = g(x)
            return out, (x, out)

        g = msc.custom_vjp(self.construct)
        g.defvjp(forward, lambda saved, gradient: self.bprop(*saved, gradient))
        return g(*args)


nn = SimpleNamespace(Cell=Cell)
ms = SimpleNamespace(
    float16=np.float16,
    float64=np.float64,
    mutable=np.array,
    jit=msc.jit,
    vmap=msc.vmap,
    grad=lambda f, position=0: msc.grad(lambda *args: np.sum(f(*args)), position),
    jvp=lambda f, x, tangent: msc.jvp(f, (x,), (tangent,)),
    vjp=msc.vjp,
    jacfwd=msc.jacfwd,
    jacrev=msc.jacrev,
)
ops = SimpleNamespace(
    **{name: getattr(np, name) for name in AS_IN_NUMPY},
    stop_gradient=msc.stop_gradient,
    sigmoid=lambda x: 1 / (1 + ops.exp(-x)),
    softmax=lambda x: ops.exp(x) / ops.exp(x).sum(),
    cat=np.concatenate,
    split=lambda x, size: np.split(x, range(size, len(x), size)),
    chunk=lambda x, count: ops.split(x, -(-len(x) // count)),
    assign=np.copyto,
    assign_add=lambda target, value: np.add(target, value, out=target),
)
