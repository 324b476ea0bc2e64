"""Activation functions. At a corner, each has the gradient that MindSpore gives there."""

import math

import _msc
from _msc import select
from _array.dtypes import FLOAT16, FLOAT32, FLOAT64
from _array.indexing import positions
from _array.precision import in_float32
from _array.special import logsigmoid
from mindspore._arguments import one_of
from mindspore._typing import Axes
from mindspore.common import seed
from mindspore.common.dtype import Type
from mindspore.common.tensor import Tensor
from mindspore.ops.function.elementwise import clamp
from mindspore.ops.function.shaping import chunk

_LOWEST = {FLOAT32: -3.4028234663852886e38, FLOAT64: -1.7976931348623157e308}


def relu(input: Tensor, inplace: bool = False) -> Tensor:
    result = select(input <= 0, 0, input)
    if inplace:
        _msc.write(input, result)
    return input if inplace else result


def relu6(x: Tensor) -> Tensor:
    return select(x > 6, 6, relu(x))


def leaky_relu(input: Tensor, alpha: float = 0.2) -> Tensor:
    return (_msc.max if alpha <= 1 else _msc.min)(input * alpha, input)


@in_float32
def prelu(input: Tensor, weight: Tensor) -> Tensor:
    return select(input > 0, input, input * weight.reshape((-1,) + (1,) * (input.ndim - 2)))


@in_float32
def rrelu(input: Tensor, lower: float = 1 / 8, upper: float = 1 / 3) -> Tensor:
    return select(input >= 0, input, input * (lower + (upper - lower) * seed.uniform(input.shape, input.dtype)))


@in_float32
def elu(input_x: Tensor, alpha: float = 1.0) -> Tensor:
    return select(input_x > 0, input_x, alpha * _msc.expm1(select(input_x > 0, 0, input_x)))


@in_float32
def celu(x: Tensor, alpha: float = 1.0) -> Tensor:
    return select(x > 0, x, alpha * _msc.expm1(select(x > 0, 0, x) / alpha))


@in_float32
def selu(input_x: Tensor) -> Tensor:
    return 1.0507009873554805 * elu(input_x, 1.6732632423543772)


@in_float32
def gelu(input: Tensor, approximate: str = "none") -> Tensor:
    if approximate == "none":
        return input * (0.5 * _msc.erfc(input * -math.sqrt(0.5)))
    one_of(approximate, ("none", "tanh"), "approximate")
    # (1 + tanh(z)) / 2 is sigmoid(2z), which costs less and keeps its precision in the negative tail. Beyond 100 it is
    # flat, and a square that overflowed would make its slope NaN.
    scale, square = 2 * math.sqrt(2 / math.pi), input * input
    return input * _msc.sigmoid(input * (scale + scale * 0.044715 * select(square > 1e4, 1e4, square)))


@in_float32
def fast_gelu(x: Tensor) -> Tensor:
    return x * _msc.sigmoid(1.702 * x)


@in_float32
def silu(input: Tensor) -> Tensor:
    return input * _msc.sigmoid(input)


@in_float32
def softplus(input: Tensor, beta: float = 1, threshold: float = 20) -> Tensor:
    scaled = input * beta
    if threshold > 80:  # The exponential may overflow below it.
        return select(scaled > threshold, input, logsigmoid(-scaled) / -beta)
    linear = scaled > threshold
    return select(linear, input, _msc.log1p(_msc.exp(select(linear, 0, scaled))) / beta)


@in_float32
def mish(x: Tensor) -> Tensor:
    return x * _msc.tanh(softplus(x))


@in_float32
def softsign(x: Tensor) -> Tensor:
    """Far from zero, the quotient's slope would be a difference of nearly equal terms."""
    is_far, shrink = _msc.abs(x) > 1, 1 / (1 + _msc.abs(x))
    return select(is_far, _msc.sign(x) * (1 - shrink), select(is_far, 0, x) * shrink)


@in_float32
def tanhshrink(input: Tensor) -> Tensor:
    """Near zero the difference cancels, so there tanh x is x / (1 + t), where t is Lambert's continued fraction."""
    is_near = _msc.abs(input) < 0.25
    x = select(is_near, input, 0)
    square = x * x
    t = square / (3 + square / (5 + square / (7 + square / (9 + square / (11 + square / 13)))))
    return select(is_near, x * t / (1 + t), input - _msc.tanh(input))


def hardtanh(input: Tensor, min_val: float = -1.0, max_val: float = 1.0) -> Tensor:
    return clamp(input, min_val, max_val)


@in_float32
def hardsigmoid(input: Tensor) -> Tensor:
    return select(input <= -3, 0, select(input >= 3, 1, (input + 3) / 6))


@in_float32
def hardswish(input: Tensor) -> Tensor:
    return select(input < -3, 0, input * select(input > 3, 1, (input + 3) / 6))


def hardshrink(input: Tensor, lambd: float = 0.5) -> Tensor:
    return select(_msc.abs(input) <= lambd, 0, input)


def softshrink(input: Tensor, lambd: float = 0.5) -> Tensor:
    return select(_msc.abs(input) <= lambd, 0, input - lambd * _msc.sign(input))


def threshold(input: Tensor, thr: float, value: float) -> Tensor:
    return select(input > thr, input, value)


@in_float32
def glu(x: Tensor, axis: int = -1) -> Tensor:
    if x.shape[axis] % 2:
        raise ValueError(f"glu halves axis {axis}, but the shape is {x.shape}")
    value, gate = chunk(x, 2, axis)
    return value * _msc.sigmoid(gate)


@in_float32
def swiglu(input: Tensor, dim: int = -1) -> Tensor:
    gate, value = chunk(input, 2, dim)
    return silu(gate) * value


def _exponentials(x: Tensor, axis: Axes) -> tuple[Tensor, Tensor, Tensor]:
    """`x` less its largest value, the exponentials of that, and their sum. Half precision is widened.

    The shift changes neither the result nor any derivative. It is finite and the sum is never 0, so a row of nothing
    but -inf gets weights of zero, and no NaN to pass on.
    """
    if not FLOAT16 <= x._code <= FLOAT64:
        raise TypeError(f"softmax needs a floating-point Tensor, but got {x.dtype}")
    if x._code < FLOAT32:
        x = _msc.cast(x, FLOAT32)
    shifted = x - _msc.max(_msc.reduce_max(_msc.stop_gradient(x), axis, True), _LOWEST[x._code])
    weights = _msc.exp(shifted)
    total = _msc.sum(weights, axis, True)
    return shifted, weights, select(total == 0, 1, total)


def softmax(input: Tensor, axis: Axes = -1, *, dtype: Type | None = None) -> Tensor:
    if dtype is not None:
        input = input.astype(dtype)
    _, weights, total = _exponentials(input, axis)
    return _msc.cast(weights * (1 / total), input._code)


def softmin(x: Tensor, axis: Axes = -1, *, dtype: Type | None = None) -> Tensor:
    return softmax(-x, axis, dtype=dtype)


def log_softmax(logits: Tensor, axis: int = -1) -> Tensor:
    shifted, _, total = _exponentials(logits, axis)
    return _msc.cast(shifted - _msc.log(total), logits._code)


@in_float32
def gumbel_softmax(logits: Tensor, tau: float = 1.0, hard: bool = False, dim: int = -1) -> Tensor:
    soft = softmax((logits - _msc.log(-_msc.log(seed.uniform(logits.shape, logits.dtype)))) / tau, dim)
    if not hard:
        return soft
    return (positions(soft, dim) == _msc.argmax(soft, dim, True)) + (soft - _msc.stop_gradient(soft))
