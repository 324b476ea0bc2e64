"""Random tensors. They follow MindSpore's distributions, but not its stream of numbers."""

from typing import Any

import _msc
from _array.precision import widened
from _array.special import igammac
from mindspore._arguments import as_tuple, spread
from mindspore._typing import Ints, Operand
from mindspore.common import seed as source
from mindspore.common.dtype import Float, Type, code_of, float32, float64, int32, int64
from mindspore.common.tensor import Tensor, as_tensor
from mindspore.ops.function.sorting import searchsorted, topk

Seed = int | source.Generator | None


def rand(*size: Any, dtype: Type | None = None, seed: Seed = None) -> Tensor:
    return source.uniform(spread(size), dtype or float32, seed)


def randn(*size: Any, dtype: Type | None = None, seed: Seed = None) -> Tensor:
    return source.normal(spread(size), dtype or float32, seed)


def rand_like(input: Tensor, seed: Seed = None, *, dtype: Type | None = None) -> Tensor:
    return source.uniform(input.shape, dtype or input.dtype, seed)


def randn_like(input: Tensor, seed: Seed = None, *, dtype: Type | None = None) -> Tensor:
    return source.normal(input.shape, dtype or input.dtype, seed)


def randint(low: Any, high: Any, size: Ints, seed: Seed = None, *, dtype: Type | None = None) -> Tensor:
    if low >= high:
        raise ValueError("'low' must be less than 'high'")
    return _msc.cast(_msc.cast(source.bits(size, seed) >> 1, int64._code) % (high - low) + low, code_of(dtype, int64))


def randint_like(input: Tensor, low: int, high: int, seed: Seed = None, *, dtype: Type | None = None) -> Tensor:
    return randint(low, high, input.shape, seed, dtype=dtype or input.dtype)


def randperm(n: Any, seed: int | None = None, offset: int = 0, dtype: Type = int64) -> Tensor:
    """Unlike the other functions, it gives the same order whenever it has the same seed and offset."""
    is_fixed = seed != -1 and (seed is not None or offset != 0)
    stream = source.generator_of(seed or 0, offset) if is_fixed else None
    return _msc.argsort(source.bits(int(n), stream), 0).astype(dtype)


def shuffle(x: Tensor, seed: Seed = None) -> Tensor:
    return x[_msc.argsort(source.bits(len(x), seed), 0)]


def _shape(shape: Ints, *parameters: Operand) -> tuple[int, ...]:
    return _msc.broadcast_shapes(as_tuple(shape), *[as_tensor(each).shape for each in parameters])


def uniform(shape: Ints, minval: Operand, maxval: Operand, seed: Seed = None, dtype: Type = float32) -> Tensor:
    if not isinstance(dtype, Float):
        return randint(minval, maxval, shape, seed, dtype=dtype)
    return minval + (maxval - minval) * source.uniform(_shape(shape, minval, maxval), dtype, seed)


def standard_normal(shape: Ints, seed: Seed = None) -> Tensor:
    return source.normal(shape, float32, seed)


def normal(shape: Ints, mean: Operand, stddev: Operand, seed: Seed = None) -> Tensor:
    return standard_normal(_shape(shape, mean, stddev), seed) * stddev + mean


def standard_laplace(shape: Ints, seed: Seed = None) -> Tensor:
    centred = source.uniform(shape, float32, seed) - 0.5
    return -_msc.sign(centred) * _msc.log1p(-2 * _msc.abs(centred))


def laplace(shape: Ints, mean: Operand, lambda_param: Operand, seed: Seed = None) -> Tensor:
    return standard_laplace(_shape(shape, mean, lambda_param), seed) * lambda_param + mean


def bernoulli(input: Tensor, p: Operand = 0.5, seed: Seed = None) -> Tensor:
    return _msc.cast(source.uniform(input.shape, float32, seed) < p, input._code)


def multinomial(input: Tensor, num_samples: int, replacement: bool = True, seed: Seed = None) -> Tensor:
    weights = _msc.cast(_msc.stop_gradient(input), float64._code)
    if not replacement:
        return topk(weights / -_msc.log(source.uniform(input.shape, float64, seed)), num_samples)[1]
    totals = _msc.cumsum(weights, -1)
    draws = source.uniform((*input.shape[:-1], num_samples), float64, seed) * totals[..., -1:]
    return searchsorted(totals, draws).astype(int32)


def categorical(logits: Tensor, count: int, seed: Seed) -> Tensor:
    return multinomial(widened(logits).softmax(-1), count, True, seed)


def random_categorical(logits: Tensor, num_sample: int, seed: int = 0, dtype: Type = int64) -> Tensor:
    """A seed other than 0 gives the same draws at every call."""
    return categorical(logits, num_sample, source.generator_of(seed) if seed else None).astype(dtype)


def standard_gamma(shape: Ints, alpha: Tensor, seed: Seed = None) -> Tensor:
    """Marsaglia and Tsang's method for `alpha + 1`, scaled back. A try succeeds more than 95 times in 100."""
    alpha, tries = alpha.astype(float64), 12
    draws = source.uniform((3, tries, *as_tuple(shape)), float64, seed)
    d, x = alpha + 2 / 3, _msc.erfinv(2 * draws[0] - 1) * 2**0.5
    v = (1 + x / _msc.sqrt(9 * d)) ** 3
    accepted = (v > 0) & (_msc.log(draws[1]) < x * x / 2 + d - d * v + d * _msc.log(_msc.abs(v)))
    return d * v.gather(0, _msc.argmax(accepted.int(), 0, True))[0] * draws[2, 0] ** (1 / alpha)


def gamma(shape: Ints, alpha: Tensor, beta: Tensor, seed: Seed = None) -> Tensor:
    return (standard_gamma(_shape(shape, alpha, beta), alpha, seed) * beta).astype(float32)


def random_gamma(shape: Tensor, alpha: Tensor, seed: Seed = None) -> Tensor:
    return standard_gamma((*shape.tolist(), *alpha.shape), alpha, seed).astype(alpha.dtype)


def _poisson(shape: Ints, rate: Tensor, seed: Seed) -> Tensor:
    """Inverts the distribution function by bisection."""
    rate, draws = _msc.stop_gradient(rate).astype(float64), source.uniform(shape, float64, seed)
    low = draws * 0
    high = low + _msc.ceil(rate + 10 * _msc.sqrt(rate) + 30)
    while (low < high).any():
        middle = _msc.floor((low + high) / 2)
        is_enough = igammac(middle + 1, rate + low * 0) >= draws
        low, high = _msc.select(is_enough, low, middle + 1), _msc.select(is_enough, middle, high)
    return high


def poisson(shape: Ints, mean: Tensor, seed: Seed = None) -> Tensor:
    return _poisson(_shape(shape, mean), mean, seed).astype(int32)


def random_poisson(shape: Tensor, rate: Tensor, seed: Seed = None, dtype: Type = float32) -> Tensor:
    return _poisson((*shape.tolist(), *rate.shape), rate, seed).astype(dtype)


def choice_with_mask(input_x: Tensor, count: int = 256, seed: Seed = None) -> tuple[Tensor, Tensor]:
    """The positions of up to `count` true elements, padded with zeros, and which rows are real."""
    places = shuffle(input_x.nonzero(), seed)[:count]
    padded = _msc.full(Tensor, (count, input_x.ndim), 0, int32._code)
    padded[: len(places)] = places
    return padded, _msc.iota(Tensor, count) < len(places)


def keep_mask(shape: Ints, p: float, seed: Seed = None) -> Tensor:
    """False with probability `p`."""
    if not 0 <= p <= 1:
        raise ValueError(f"the probability of dropout must be in [0, 1], but got {p}")
    return source.uniform(shape, float32, seed) > p


def _dropped(x: Tensor, p: float, shape: Ints, seed: Seed = None) -> Tensor:
    return _msc.select(keep_mask(shape, p, seed), x * (1 / (1 - p) if p < 1 else 0.0), 0)


def dropout(input: Tensor, p: float = 0.5, training: bool = True, seed: Seed = None) -> Tensor:
    return _dropped(input, p, input.shape, seed) if training and p != 0 else input


def dropout_channels(x: Tensor, p: float, training: bool, spatial: int) -> Tensor:
    return _dropped(x, p, x.shape[:-spatial] + (1,) * spatial) if training and p != 0 else x


def dropout1d(input: Tensor, p: float = 0.5, training: bool = True) -> Tensor:
    return dropout_channels(input, p, training, 1)


def dropout2d(input: Tensor, p: float = 0.5, training: bool = True) -> Tensor:
    return dropout_channels(input, p, training, 2)


def dropout3d(input: Tensor, p: float = 0.5, training: bool = True) -> Tensor:
    return dropout_channels(input, p, training, 3)
