"""Activation functions as Cells."""

from typing import Any

from mindspore.common.dtype import Type, float32
from mindspore.common.parameter import Parameter
from mindspore.common.tensor import Tensor
from mindspore.nn.cell import Cell
from mindspore.nn.layer.stateless import layer
from mindspore.ops import function as F

CELU = layer("CELU", F.celu, alpha=1.0)
ELU = layer("ELU", F.elu, alpha=1.0)
FastGelu = layer("FastGelu", F.fast_gelu)
GELU = layer("GELU", lambda x, approximate: F.gelu(x, "tanh" if approximate else "none"), approximate=True)
GLU = layer("GLU", F.glu, axis=-1)
Hardtanh = layer("Hardtanh", F.hardtanh, min_val=-1.0, max_val=1.0)
HShrink = layer("HShrink", F.hardshrink, lambd=0.5)
HSigmoid = layer("HSigmoid", F.hardsigmoid)
HSwish = layer("HSwish", F.hardswish)
LeakyReLU = layer("LeakyReLU", F.leaky_relu, alpha=0.2)
LogSigmoid = layer("LogSigmoid", F.logsigmoid)
LogSoftmax = layer("LogSoftmax", F.log_softmax, axis=-1)
LRN = layer("LRN", F.lrn, depth_radius=5, bias=1.0, alpha=1.0, beta=0.5, norm_region="ACROSS_CHANNELS")
Mish = layer("Mish", F.mish)
ReLU = layer("ReLU", F.relu)
ReLU6 = layer("ReLU6", F.relu6)
RReLU = layer("RReLU", F.rrelu, lower=1 / 8, upper=1 / 3)
SeLU = layer("SeLU", F.selu)
Sigmoid = layer("Sigmoid", F.sigmoid)
SiLU = layer("SiLU", F.silu)
Softmax = layer("Softmax", F.softmax, axis=-1)
Softmax2d = layer("Softmax2d", lambda x: F.softmax(x, -3))
Softmin = layer("Softmin", F.softmin, axis=-1)
SoftShrink = layer("SoftShrink", F.softshrink, lambd=0.5)
Softsign = layer("Softsign", F.softsign)
Tanh = layer("Tanh", F.tanh)
Tanhshrink = layer("Tanhshrink", F.tanhshrink)
Threshold = layer("Threshold", F.threshold, threshold=..., value=...)


class PReLU(Cell):
    def __init__(self, channel: int = 1, w: Any = 0.25, dtype: Type = float32) -> None:
        self.w = Parameter(F.broadcast_to(Tensor(w, dtype), (channel,)), name="a")

    def construct(self, x: Tensor) -> Tensor:
        return F.prelu(x, self.w.astype(x.dtype))


def get_activation(name: str | None, prim_name: str | None = None) -> Any:
    if name is None:
        return None
    kinds = CELU, ELU, GELU, GLU, Hardtanh, HShrink, HSigmoid, HSwish, LeakyReLU, LogSigmoid, LogSoftmax, Mish, PReLU
    more = ReLU, ReLU6, RReLU, SeLU, Sigmoid, SiLU, Softmax, Softmin, SoftShrink, Softsign, Tanh, Tanhshrink, FastGelu
    for kind in kinds + more:
        if kind.__name__.lower() == name.replace("_", ""):
            return kind()
    raise KeyError(f"{prim_name or 'msc'} has no activation named {name!r}")
