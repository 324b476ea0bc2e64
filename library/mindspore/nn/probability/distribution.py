"""Probability distributions. Each method takes the parameters again, in place of those given at the start."""

import math
from typing import Any

import _msc
from _array.precision import in_float32
from _array.special import LOG_ROOT_TAU, log_ndtr, log_of_share, ndtr, xlog1py, xlogy
from _msc import select
from mindspore._arguments import as_tuple
from mindspore._typing import Function, Ints
from mindspore.common import seed as source
from mindspore.common.dtype import Float, Type, float32, float64, int32
from mindspore.common.tensor import Tensor
from mindspore.nn.cell import Cell


def _of_parameters(formula: str) -> Function:
    return lambda self, *given, **named: in_float32(getattr(self, formula))(*self._parameters(given, named))


def _of_value(formula: str) -> Function:
    def method(self: Any, value: Any, *given: Any, **named: Any) -> Tensor:
        return in_float32(getattr(self, formula))(self._real(value), *self._parameters(given, named))

    return method


class Distribution(Cell):
    """A subclass gives its formulas as methods of the parameters, which `_names` lists."""

    _names: tuple[str, ...] = ()

    def __init__(self, parameters: tuple[Any, ...], seed: int | None, dtype: Type, name: str) -> None:
        super().__init__()
        self.seed, self.dtype, self.name = seed, dtype, name
        self.parameter_type = dtype if isinstance(dtype, Float) else float32
        for key, value in zip(self._names, parameters):
            setattr(self, f"{key}_value", None if value is None else self._real(value))
        if all([value is not None for value in parameters]):
            condition, requirement = self._valid(*self._parameters())
            _msc.require(condition.all(), "ValueError", f"{name} needs {requirement}")

    def _real(self, value: Any) -> Tensor:
        if isinstance(value, Tensor) and value.dtype is self.parameter_type:
            return value
        return Tensor(value, self.parameter_type)

    def _parameters(self, given: tuple[Any, ...] = (), named: Any = ()) -> list[Tensor]:
        chosen = dict(zip(self._names, given), **dict(named))
        values = [getattr(self, f"{key}_value") if chosen.get(key) is None else chosen[key] for key in self._names]
        for key, value in zip(self._names, values):
            if value is None:
                raise ValueError(f"{self.name} was given no '{key}', either when it was made or in this call")
        tensors = [self._real(value) for value in values]
        shape = _msc.broadcast_shapes(*[tensor.shape for tensor in tensors])
        return [_msc.broadcast(tensor, shape) for tensor in tensors]

    def construct(self, name: str, *args: Any, **kwargs: Any) -> Any:
        return getattr(self, name)(*args, **kwargs)

    mean, mode, var = _of_parameters("_mean"), _of_parameters("_mode"), _of_parameters("_var")
    entropy, log_prob, cdf = _of_parameters("_entropy"), _of_value("_log_prob"), _of_value("_cdf")
    sd, prob, log_cdf = _of_parameters("_sd"), _of_value("_prob"), _of_value("_log_cdf")
    survival_function, log_survival = _of_value("_survival_function"), _of_value("_log_survival")

    # What follows from a subclass's formulas, unless it has a better one.
    _var: Function = lambda self, *parameters: self._sd(*parameters) ** 2
    _prob: Function = lambda self, *given: _msc.exp(self._log_prob(*given))
    _log_cdf: Function = lambda self, *given: log_of_share(self._cdf(*given), self._survival_function(*given))
    _log_survival: Function = lambda self, *given: log_of_share(self._survival_function(*given), self._cdf(*given))

    def kl_loss(self, dist: str, *args: Any) -> Tensor:
        """The other distribution's parameters come first, and then this one's."""
        if dist not in [cls.__name__ for cls in type(self).__mro__]:
            raise NotImplementedError(f"the divergence of {self.name} from {dist} is not implemented")
        count = len(self._names)
        return in_float32(self._kl)(*self._parameters(args[count:]), *map(self._real, args[:count]))

    def cross_entropy(self, dist: str, *args: Any) -> Tensor:
        return self.entropy(*args[len(self._names) :]) + self.kl_loss(dist, *args)

    def sample(self, shape: Ints = (), *given: Any, **named: Any) -> Tensor:
        parameters = self._parameters(given, named)
        wide = float64 if self.parameter_type is float64 else float32
        draws = source.uniform((*as_tuple(shape), *parameters[0].shape), wide, self.seed)
        return in_float32(self._quantile)(draws, *parameters).astype(self.dtype)


class Bernoulli(Distribution):
    _names = ("probs1",)

    def __init__(
        self, probs: Any = None, seed: int | None = None, dtype: Type = int32, name: str = "Bernoulli"
    ) -> None:
        super().__init__((probs,), seed, dtype, name)

    @property
    def probs(self) -> Tensor:
        return self.probs1_value

    def _valid(self, p: Tensor) -> tuple[Tensor, str]:
        return (p > 0) & (p < 1), "probabilities strictly between 0 and 1"

    def _mean(self, p: Tensor) -> Tensor:
        return p

    def _mode(self, p: Tensor) -> Tensor:
        return (p > 0.5).astype(self.dtype)

    def _var(self, p: Tensor) -> Tensor:
        return p * (1 - p)

    def _sd(self, p: Tensor) -> Tensor:
        return _msc.sqrt(self._var(p))

    def _entropy(self, p: Tensor) -> Tensor:
        return -self._log_prob(p, p)

    def _log_prob(self, x: Tensor, p: Tensor) -> Tensor:
        return xlogy(x, p) + xlog1py(1 - x, -p)

    def _cdf(self, x: Tensor, p: Tensor) -> Tensor:
        return select(x < 0, 0, select(x < 1, 1 - p, 1))

    def _survival_function(self, x: Tensor, p: Tensor) -> Tensor:
        return select(x < 0, 1, select(x < 1, p, 0))

    def _kl(self, p: Tensor, q: Tensor) -> Tensor:
        return self._log_prob(p, p) - self._log_prob(p, q)

    def _quantile(self, u: Tensor, p: Tensor) -> Tensor:
        return u > 1 - p


class Normal(Distribution):
    _names = ("mean", "sd")

    def __init__(
        self, mean: Any = None, sd: Any = None, seed: int | None = None, dtype: Type = float32, name: str = "Normal"
    ) -> None:
        super().__init__((mean, sd), seed, dtype, name)

    def _valid(self, _mean: Tensor, sd: Tensor) -> tuple[Tensor, str]:
        return sd > 0, "a positive 'sd'"

    def _mean(self, mean: Tensor, _sd: Tensor) -> Tensor:
        return mean

    _mode = _mean

    def _sd(self, _mean: Tensor, sd: Tensor) -> Tensor:
        return sd

    def _entropy(self, _mean: Tensor, sd: Tensor) -> Tensor:
        return _msc.log(sd) + (LOG_ROOT_TAU + 0.5)

    def _log_prob(self, x: Tensor, mean: Tensor, sd: Tensor) -> Tensor:
        return -0.5 * ((x - mean) / sd) ** 2 - _msc.log(sd) - LOG_ROOT_TAU

    def _cdf(self, x: Tensor, mean: Tensor, sd: Tensor) -> Tensor:
        return ndtr((x - mean) / sd)

    def _survival_function(self, x: Tensor, mean: Tensor, sd: Tensor) -> Tensor:
        return self._cdf(-x, -mean, sd)

    def _log_cdf(self, x: Tensor, mean: Tensor, sd: Tensor) -> Tensor:
        return log_ndtr((x - mean) / sd)

    def _log_survival(self, x: Tensor, mean: Tensor, sd: Tensor) -> Tensor:
        return log_ndtr((mean - x) / sd)

    def _kl(self, mean: Tensor, sd: Tensor, other_mean: Tensor, other_sd: Tensor) -> Tensor:
        log_ratio = _msc.log(sd / other_sd)
        return 0.5 * (((mean - other_mean) / other_sd) ** 2 + _msc.expm1(2 * log_ratio)) - log_ratio

    def _quantile(self, u: Tensor, mean: Tensor, sd: Tensor) -> Tensor:
        return mean + sd * math.sqrt(2) * _msc.erfinv(2 * u - 1)


class Uniform(Distribution):
    _names = ("low", "high")

    def __init__(
        self, low: Any = None, high: Any = None, seed: int | None = None, dtype: Type = float32, name: str = "Uniform"
    ) -> None:
        super().__init__((low, high), seed, dtype, name)

    def _valid(self, low: Tensor, high: Tensor) -> tuple[Tensor, str]:
        return low < high, "'low' below 'high'"

    def _mean(self, low: Tensor, high: Tensor) -> Tensor:
        return (low + high) / 2

    def _sd(self, low: Tensor, high: Tensor) -> Tensor:
        return (high - low) / math.sqrt(12)

    def _entropy(self, low: Tensor, high: Tensor) -> Tensor:
        return _msc.log(high - low)

    def _log_prob(self, x: Tensor, low: Tensor, high: Tensor) -> Tensor:
        return select((low <= x) & (x <= high), -_msc.log(high - low), -math.inf)

    def _cdf(self, x: Tensor, low: Tensor, high: Tensor) -> Tensor:
        return ((x - low) / (high - low)).clamp(0, 1)

    def _survival_function(self, x: Tensor, low: Tensor, high: Tensor) -> Tensor:
        return self._cdf(-x, -high, -low)

    def _kl(self, low: Tensor, high: Tensor, other_low: Tensor, other_high: Tensor) -> Tensor:
        is_inside = (other_low <= low) & (high <= other_high)
        return select(is_inside, _msc.log((other_high - other_low) / (high - low)), math.inf)

    def _quantile(self, u: Tensor, low: Tensor, high: Tensor) -> Tensor:
        return low + (high - low) * u


class Exponential(Distribution):
    _names = ("rate",)

    def __init__(
        self, rate: Any = None, seed: int | None = None, dtype: Type = float32, name: str = "Exponential"
    ) -> None:
        super().__init__((rate,), seed, dtype, name)

    def _valid(self, rate: Tensor) -> tuple[Tensor, str]:
        return rate > 0, "a positive 'rate'"

    def _mean(self, rate: Tensor) -> Tensor:
        return 1 / rate

    def _mode(self, rate: Tensor) -> Tensor:
        return rate * 0

    _sd = _mean

    def _entropy(self, rate: Tensor) -> Tensor:
        return 1 - _msc.log(rate)

    def _log_prob(self, x: Tensor, rate: Tensor) -> Tensor:
        return select(x < 0, -math.inf, _msc.log(rate) - rate * x)

    def _cdf(self, x: Tensor, rate: Tensor) -> Tensor:
        return -_msc.expm1(self._log_survival(x, rate))

    def _survival_function(self, x: Tensor, rate: Tensor) -> Tensor:
        return _msc.exp(self._log_survival(x, rate))

    def _log_survival(self, x: Tensor, rate: Tensor) -> Tensor:
        return -rate * select(x < 0, 0, x)

    def _kl(self, rate: Tensor, other: Tensor) -> Tensor:
        return _msc.log(rate / other) + other / rate - 1

    def _quantile(self, u: Tensor, rate: Tensor) -> Tensor:
        return -_msc.log1p(-u) / rate
