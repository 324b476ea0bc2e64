"""The gradients of single primitives, which some programs call in a `bprop`."""

from typing import Any

from mindspore._typing import Function
from mindspore.ops import function as F
from mindspore.ops.primitive import plain


def _pulled(function: Function, x: Any, dy: Any) -> Any:
    return F.vjp(function, x)[1](dy)[0]


AbsGrad = plain("AbsGrad", lambda x, dy: F.sign(x) * dy)
BiasAddGrad = plain("BiasAddGrad", lambda dy: dy.sum((0, *range(2, dy.ndim))))
EluGrad = plain("EluGrad", lambda dy, y: F.where(y > 0, dy, dy * (y + 1)))
GeLUGrad = plain("GeLUGrad", lambda dy, x, _y: _pulled(lambda x: F.gelu(x, "tanh"), x, dy))
ReciprocalGrad = InvGrad = plain("ReciprocalGrad", lambda y, dy: -dy * y * y)
ReLU6Grad = plain("ReLU6Grad", lambda dy, x: _pulled(F.relu6, x, dy))
ReluGrad = plain("ReluGrad", lambda dy, y: F.where(y > 0, dy, 0))
RsqrtGrad = plain("RsqrtGrad", lambda y, dy: -0.5 * dy * y**3)
SigmoidGrad = plain("SigmoidGrad", lambda y, dy: dy * y * (1 - y))
SoftplusGrad = plain("SoftplusGrad", lambda dy, x: dy * F.sigmoid(x))
SqrtGrad = plain("SqrtGrad", lambda y, dy: dy / (2 * y))
TanhGrad = plain("TanhGrad", lambda y, dy: dy * (1 - y * y))
