"""Activation functions. At a corner, each has the gradient that MindSpore gives there."""

import math

import _msc
from _msc import select
from mindspore._arguments import one_of
from mindspore._typing import Axes
from mindspore.common import seed
from mindspore.common.dtype import Type, float32
from mindspore.common.tensor import Tensor
from mindspore.ops.function.elementwise import clamp
from mindspore.ops.function.indexing import positions
from mindspore.ops.function.shaping import chunk


def relu(input: Tensor, inplace: bool = False) -> Tensor:
    result = select(input <= 0, 0, input)
    if inplace:
        _msc.write(input, result)
    return input if inplace else result


def relu6(x: Tensor) -> Tensor:
    return select(x > 6, 6, relu(x))


def leaky_relu(input: Tensor, alpha: float = 0.2) -> Tensor:
    return (_msc.max if alpha <= 1 else _msc.min)(input * alpha, input)


def prelu(input: Tensor, weight: Tensor) -> Tensor:
    return select(input > 0, input, input * weight.reshape((-1,) + (1,) * (input.ndim - 2)))


def rrelu(input: Tensor, lower: float = 1 / 8, upper: float = 1 / 3) -> Tensor:
    return select(input >= 0, input, input * (lower + (upper - lower) * seed.uniform(input.shape, input.dtype)))


def elu(input_x: Tensor, alpha: float = 1.0) -> Tensor:
    return select(input_x > 0, input_x, alpha * _msc.expm1(select(input_x > 0, 0, input_x)))


def celu(x: Tensor, alpha: float = 1.0) -> Tensor:
    return select(x > 0, x, alpha * _msc.expm1(select(x > 0, 0, x) / alpha))


def selu(input_x: Tensor) -> Tensor:
    return 1.0507009873554805 * elu(input_x, 1.6732632423543772)


def gelu(input: Tensor, approximate: str = "none") -> Tensor:
    if one_of(approximate, ("none", "tanh"), "approximate") == "none":
        return 0.5 * input * (1 + _msc.erf(input * math.sqrt(0.5)))
    # (1 + tanh(z)) / 2 is sigmoid(2z), which costs less and keeps its precision in the negative tail.
    scale = 2 * math.sqrt(2 / math.pi)
    return input * _msc.sigmoid(input * (scale + scale * 0.044715 * (input * input)))


def fast_gelu(x: Tensor) -> Tensor:
    return x * _msc.sigmoid(1.702 * x)


def silu(input: Tensor) -> Tensor:
    return input * _msc.sigmoid(input)


def softplus(input: Tensor, beta: float = 1, threshold: float = 20) -> Tensor:
    linear = input * beta > threshold
    return select(linear, input, _msc.log1p(_msc.exp(select(linear, 0, input * beta))) / beta)


def logsigmoid(x: Tensor) -> Tensor:
    """Each side is the whole function, so every derivative is right at zero."""
    return select(x < 0, x, 0) - _msc.log1p(_msc.exp(select(x < 0, x, -x)))


def mish(x: Tensor) -> Tensor:
    return x * _msc.tanh(softplus(x))


def softsign(x: Tensor) -> Tensor:
    return x / (1 + _msc.abs(x))


def tanhshrink(input: Tensor) -> Tensor:
    return input - _msc.tanh(input)


def hardtanh(input: Tensor, min_val: float = -1.0, max_val: float = 1.0) -> Tensor:
    return clamp(input, min_val, max_val)


def hardsigmoid(input: Tensor) -> Tensor:
    return select(input <= -3, 0, select(input >= 3, 1, (input + 3) / 6))


def hardswish(input: Tensor) -> Tensor:
    return input * hardsigmoid(input)


def hardshrink(input: Tensor, lambd: float = 0.5) -> Tensor:
    return select(_msc.abs(input) <= lambd, 0, input)


def softshrink(input: Tensor, lambd: float = 0.5) -> Tensor:
    return select(_msc.abs(input) <= lambd, 0, input - lambd * _msc.sign(input))


def threshold(input: Tensor, thr: float, value: float) -> Tensor:
    return select(input > thr, input, value)


def glu(x: Tensor, axis: int = -1) -> Tensor:
    if x.shape[axis] % 2:
        raise ValueError(f"glu halves axis {axis}, but the shape is {x.shape}")
    value, gate = chunk(x, 2, axis)
    return value * _msc.sigmoid(gate)


def swiglu(input: Tensor, dim: int = -1) -> Tensor:
    gate, value = chunk(input, 2, dim)
    return silu(gate) * value


def _shifted(x: Tensor, axis: Axes) -> Tensor:
    """The shift changes neither the result nor any derivative. Half precision is widened."""
    if not x.is_floating_point():
        raise TypeError(f"softmax needs a floating-point Tensor, but got {x.dtype}")
    if x._code < float32._code:
        x = _msc.cast(x, float32._code)
    return x - _msc.reduce_max(_msc.stop_gradient(x), axis, True)


def softmax(input: Tensor, axis: Axes = -1, *, dtype: Type | None = None) -> Tensor:
    if dtype is not None:
        input = input.astype(dtype)
    weights = _msc.exp(_shifted(input, axis))
    return _msc.cast(weights * (1 / _msc.sum(weights, axis, True)), input._code)


def softmin(x: Tensor, axis: Axes = -1, *, dtype: Type | None = None) -> Tensor:
    return softmax(-x, axis, dtype=dtype)


def log_softmax(logits: Tensor, axis: int = -1) -> Tensor:
    shifted = _shifted(logits, axis)
    return _msc.cast(shifted - _msc.log(_msc.sum(_msc.exp(shifted), axis, True)), logits._code)


def gumbel_softmax(logits: Tensor, tau: float = 1.0, hard: bool = False, dim: int = -1) -> Tensor:
    soft = softmax((logits - _msc.log(-_msc.log(seed.uniform(logits.shape, logits.dtype)))) / tau, dim)
    if not hard:
        return soft
    return (positions(soft, dim) == _msc.argmax(soft, dim, True)) + (soft - _msc.stop_gradient(soft))
