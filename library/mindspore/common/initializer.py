"""The ways to fill a new Parameter."""

import math
from typing import Any

import _msc
from _array.creation import eye
from _array.indexing import diagonal
from _array.linalg import qr
from _random import random_weights
from _unused import hints
from mindspore._arguments import as_tuple, one_of, product
from mindspore._typing import Ints
from mindspore.common import seed
from mindspore.common.dtype import Type, code_of, float32, float64
from mindspore.common.tensor import Tensor


class Initializer:
    """A subclass either overrides `_values`, or fills a NumPy array in `_initialize` as MindSpore's do."""

    def __init__(self, **kwargs: Any) -> None:
        hints(kwargs)  # A subclass passes its settings, for MindSpore's records.

    def __call__(self, arr: Any) -> None:
        self._initialize(arr)

    def sample(self, shape: tuple[int, ...], dtype: Type) -> Tensor:
        if type(self)._initialize is Initializer._initialize:
            values = self._values(shape, dtype)
        else:
            values = _msc.full(Tensor, shape, 0, dtype._code)
            self._initialize(values.asnumpy())
        return _msc.full(Tensor, shape, values, dtype._code)

    def _initialize(self, arr: Any) -> None:
        _msc.write(arr, self._values(arr.shape, float64))

    def _values(self, shape: tuple[int, ...], dtype: Type, /) -> Any:
        raise NotImplementedError(f"{type(self).__name__} must define _initialize")


class Constant(Initializer):
    def __init__(self, value: Any) -> None:
        self.value = value

    def _values(self, _shape: tuple[int, ...], _dtype: Type, /) -> Any:
        return self.value


class Zero(Constant):
    def __init__(self) -> None:
        super().__init__(0)


class One(Constant):
    def __init__(self) -> None:
        super().__init__(1)


class Uniform(Initializer):
    def __init__(self, scale: float = 0.07) -> None:
        self.scale = scale

    def _values(self, shape: tuple[int, ...], dtype: Type, /) -> Any:
        return random_weights(seed.bits(()), shape, dtype._code, False, -1, 1, self.scale, 0)


class Normal(Initializer):
    def __init__(self, sigma: float = 0.01, mean: float = 0.0) -> None:
        self.sigma = sigma
        self.mean = mean

    def _values(self, shape: tuple[int, ...], dtype: Type, /) -> Any:
        return random_weights(seed.bits(()), shape, dtype._code, True, -math.inf, math.inf, self.sigma, self.mean)


class TruncatedNormal(Initializer):
    def __init__(self, sigma: float = 0.01, mean: float = 0.0, a: float = -2.0, b: float = 2.0) -> None:
        self.sigma = sigma
        self.mean = mean
        self.a = a
        self.b = b

    def _values(self, shape: tuple[int, ...], dtype: Type, /) -> Any:
        return random_weights(seed.bits(()), shape, dtype._code, True, self.a, self.b, self.sigma, self.mean)


class VarianceScaling(Initializer):
    def __init__(self, scale: float = 1.0, mode: str = "fan_in", distribution: str = "truncated_normal") -> None:
        self.scale = scale
        self.mode = one_of(mode, ("fan_in", "fan_out", "fan_avg"), "mode")
        self.distribution = one_of(distribution, ("uniform", "truncated_normal", "untruncated_normal"), "distribution")

    def _values(self, shape: tuple[int, ...], dtype: Type, /) -> Any:
        fan_in, fan_out = _calculate_fan_in_and_fan_out(shape)
        fan = fan_in if self.mode == "fan_in" else fan_out if self.mode == "fan_out" else (fan_in + fan_out) / 2
        deviation = math.sqrt(self.scale / max(fan, 1))
        if self.distribution == "uniform":
            return Uniform(3**0.5 * deviation)._values(shape, dtype)
        if self.distribution == "untruncated_normal":
            return Normal(deviation)._values(shape, dtype)
        # The deviation of a standard normal that is cut at two.
        return TruncatedNormal(deviation / 0.8796256610342398)._values(shape, dtype)


class XavierUniform(VarianceScaling):
    def __init__(self, gain: float = 1) -> None:
        super().__init__(gain**2, "fan_avg", "uniform")


class XavierNormal(VarianceScaling):
    def __init__(self, gain: float = 1) -> None:
        super().__init__(gain**2, "fan_avg", "untruncated_normal")


class HeUniform(VarianceScaling):
    def __init__(self, negative_slope: float = 0, mode: str = "fan_in", nonlinearity: str = "leaky_relu") -> None:
        super().__init__(_calculate_gain(nonlinearity, negative_slope) ** 2, mode, "uniform")


class HeNormal(VarianceScaling):
    def __init__(self, negative_slope: float = 0, mode: str = "fan_in", nonlinearity: str = "leaky_relu") -> None:
        super().__init__(_calculate_gain(nonlinearity, negative_slope) ** 2, mode, "untruncated_normal")


class Identity(Initializer):
    def _values(self, shape: tuple[int, ...], dtype: Type, /) -> Any:
        if len(shape) != 2:
            raise ValueError(f"the Identity initializer fills a matrix, not the shape {shape}")
        return eye(Tensor, shape[0], shape[1], 0, dtype._code)


class Orthogonal(Initializer):
    def __init__(self, gain: float = 1.0) -> None:
        self.gain = gain

    def _values(self, shape: tuple[int, ...], dtype: Type, /) -> Any:
        rows, columns = _calculate_fan_in_and_fan_out(shape[:2])[1], product(shape[1:])
        q, r = qr(seed.normal((max(rows, columns), min(rows, columns)), float64 if dtype is float64 else float32))
        q = q * _msc.sign(diagonal(r)) * self.gain
        return (q.T if rows < columns else q).reshape(shape)


def _calculate_fan_in_and_fan_out(shape: tuple[int, ...]) -> tuple[int, int]:
    if len(shape) < 2:
        raise ValueError(f"fan-in and fan-out need at least two axes, but the shape is {shape}")
    field = product(shape[2:])
    return shape[1] * field, shape[0] * field


def _calculate_gain(nonlinearity: str, param: float | None = None) -> float:
    if nonlinearity == "leaky_relu":
        return math.sqrt(2 / (1 + (0.01 if param is None else param) ** 2))
    if nonlinearity == "relu" or nonlinearity == "tanh":
        return 2**0.5 if nonlinearity == "relu" else 5 / 3
    if nonlinearity not in ("linear", "sigmoid") and not nonlinearity.startswith("conv"):
        raise ValueError(f"no gain is known for the nonlinearity {nonlinearity!r}")
    return 1.0


def _named(name: str) -> Initializer:
    key = name.lower().replace("_", "")
    if key in ("zero", "zeros", "one", "ones"):
        return Constant(int(key[0] == "o"))
    kinds = Normal, Uniform, TruncatedNormal, XavierUniform, XavierNormal, HeUniform, HeNormal, VarianceScaling
    for kind in (*kinds, Identity, Orthogonal):
        if kind.__name__.lower() == key:
            return kind()
    raise ValueError(f"there is no initializer named {name!r}")


def initializer(init: Any, shape: Ints | None = None, dtype: Type = float32) -> Tensor:
    if isinstance(init, Tensor):
        if shape is not None and init.shape != as_tuple(shape):
            raise ValueError(f"the initial Tensor has shape {init.shape}, but {as_tuple(shape)} is needed")
        return init
    if isinstance(init, str):
        init = _named(init)
    elif isinstance(init, (int, float)):
        init = Constant(init)
    elif not isinstance(init, Initializer):
        raise TypeError(f"'init' must be a Tensor, a name, a number or an Initializer, not {type(init).__name__}")
    code_of(dtype)
    return init.sample(() if shape is None else as_tuple(shape), dtype)
