"""What optimizers share: groups of Parameters, learning rates, weight decay and the step count."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from _array.precision import widened
from mindspore._arguments import within
from mindspore.common.dtype import float32, int32
from mindspore.common.initializer import initializer
from mindspore.common.parameter import Parameter, ParameterTuple
from mindspore.common.tensor import Tensor
from mindspore.nn._loading import Load
from mindspore.nn.cell import Cell
from mindspore.ops import function as F
from mindspore.ops.composite import HyperMap, Map

_GROUP_KEYS = ["params", "lr", "weight_decay", "grad_centralization"]


class _RateTable(Cell):
    def __init__(self, rates: Tensor, name: str) -> None:
        self.learning_rate = Parameter(rates, name)

    def construct(self, global_step: Tensor) -> Tensor:
        """Past the end of the table, the last rate stays."""
        return self.learning_rate[F.minimum(global_step, len(self.learning_rate) - 1)]


def _rate(given: Any, name: str) -> Any:
    """A Parameter, or a Cell of the step."""
    if isinstance(given, Cell):
        return given
    if isinstance(given, (int, float)):
        within(given, 0, math.inf, "learning_rate")
    rates = Tensor(given if isinstance(given, (Tensor, int, float)) else list(given), float32)
    if rates.ndim > 1:
        raise ValueError(f"'learning_rate' must be a scalar or a vector, but has shape {rates.shape}")
    return _RateTable(rates, name) if rates.ndim else Parameter(rates, name)


def _decay(given: Any) -> Any:
    return given if isinstance(given, Cell) else within(given, 0, math.inf, "weight_decay")


def slots_for(weights: Iterable[Parameter], name: str, init: Any = "zeros", alias: str = "") -> ParameterTuple:
    """State for each weight. It is float32 for half precision, where a square underflows and a decay rounds to 1."""
    return ParameterTuple(
        [p._like(initializer(init, p.shape, widened(p).dtype), name + ".", (alias or name) + ".") for p in weights]
    )


class Optimizer(Cell):
    """A subclass defines `_update` for one Parameter, or else the whole of `construct`."""

    _decoupled_decay = False
    hyper_map = HyperMap()
    map_ = Map()
    assignadd = staticmethod(F.assign_add)
    global_step_increase_tensor = 1

    def __init__(
        self, learning_rate: Any, parameters: Iterable[Any], weight_decay: Any = 0.0, loss_scale: float = 1.0
    ) -> None:
        super().__init__(auto_prefix=False)
        given = list(parameters)
        if not given:
            raise ValueError("an optimizer needs at least one Parameter")
        if within(loss_scale, 0, math.inf, "loss_scale") == 0:
            raise ValueError("'loss_scale' must be positive")
        self.loss_scale = loss_scale
        self.weight_decay = _decay(weight_decay)
        self.is_group = isinstance(given[0], dict)
        self.is_group_lr = self.is_group and any(["lr" in group for group in given])
        self.global_step = Parameter(F.zeros(1, int32), "global_step")
        self.learning_rate = _rate(learning_rate, "learning_rate")
        if self.is_group:
            settings = self._settings_of(given)
            if all([rate is not None for rate, _, _ in settings.values()]) and self.learning_rate is not learning_rate:
                getattr(self.learning_rate, "learning_rate", self.learning_rate)._is_listed = False  # No group uses it.
        else:
            # Without groups, the scales and shifts of normalization layers do not decay.
            plain = {"gamma", "beta"}
            settings = {
                p: (None, 0 if any([word in p.name for word in plain]) else self.weight_decay, False)
                for p in ParameterTuple(given)
            }
        self.parameters = self._parameters = ParameterTuple(settings)
        self._own_rates, self._decays, self._centralized = zip(*settings.values())

    def _settings_of(self, groups: list[dict[str, Any]]) -> dict[Parameter, tuple[Any, Any, bool]]:
        settings: dict[Parameter, tuple[Any, Any, bool]] = {}
        order = None
        for number, group in enumerate(groups):
            if "order_params" in group:
                order = ParameterTuple(group["order_params"])
                continue
            if "params" not in group or set(group) - set(_GROUP_KEYS):
                raise KeyError(f"a group needs 'params' and may have {_GROUP_KEYS[1:]}, but has {list(group)}")
            rate = _rate(group["lr"], f"learning_rate_group_{number}") if "lr" in group else None
            setattr(self, f"learning_rate_group_{number}", rate)
            decay = _decay(group.get("weight_decay", self.weight_decay))
            for parameter in ParameterTuple(group["params"]):
                if parameter in settings:
                    raise RuntimeError(f"the Parameter '{parameter.name}' is in more than one group")
                settings[parameter] = (rate, decay, group.get("grad_centralization", False))
        if order is not None and (len(order) != len(settings) or any([p not in settings for p in order])):
            raise ValueError("'order_params' must list exactly the Parameters of the groups")
        return settings if order is None else {parameter: settings[parameter] for parameter in order}

    def _now(self, value: Any) -> Any:
        return value(self.global_step).reshape(()) if isinstance(value, Cell) else value

    def _rates(self) -> tuple[Tensor, ...]:
        shared = self._now(self.learning_rate)
        return tuple([shared if rate is None else self._now(rate) for rate in self._own_rates])

    def get_lr(self) -> Any:
        return self._rates() if self.is_group_lr else self._now(self.learning_rate)

    def get_lr_parameter(self, param: Any) -> Any:
        if isinstance(param, list):
            return [self.get_lr_parameter(each) for each in param]
        rates = dict(zip(self.parameters, self._own_rates))
        if param not in rates:
            raise ValueError(f"the Parameter '{param.name}' is not in this optimizer")
        return self.learning_rate if rates[param] is None else rates[param]

    def get_weight_decay(self) -> Any:
        return tuple([self._now(decay) for decay in self._decays]) if self.is_group else self._now(self.weight_decay)

    def decay_weight(self, gradients: Sequence[Tensor]) -> tuple[Tensor, ...]:
        return tuple(
            [
                g if decay == 0 else g + p * (self._now(decay) * self.loss_scale)
                for g, p, decay in zip(gradients, self.parameters, self._decays)
            ]
        )

    def scale_grad(self, gradients: Sequence[Tensor]) -> tuple[Tensor, ...]:
        return tuple([g if self.loss_scale == 1 else g / self.loss_scale for g in gradients])

    def gradients_centralization(self, gradients: Sequence[Tensor]) -> tuple[Tensor, ...]:
        """As in MindSpore, only where the input channels are a multiple of 16."""
        pairs = [(g, on and g.ndim > 1 and g.shape[1] % 16 == 0) for g, on in zip(gradients, self._centralized)]
        return tuple([g - F.mean(g, tuple(range(1, g.ndim)), True) if on else g for g, on in pairs])

    def flatten_gradients(self, gradients: Any) -> Any:
        return gradients

    def _upgrade(self, load: Load, /) -> None:
        load.widen_state(self)

    def _slots(self, prefix: str, init: Any = "zeros") -> ParameterTuple:
        return slots_for(self.parameters, prefix, init)

    def _begin_step(self) -> None:
        """Updates what all Parameters share. `global_step` already counts this step."""

    def _update(self, k: int, weight: Parameter, gradient: Tensor, rate: Tensor) -> None:
        raise NotImplementedError(f"the optimizer '{self.cls_name}' does not define 'construct'")

    def construct(self, gradients: Sequence[Tensor]) -> Any:
        if not isinstance(gradients, (tuple, list)) or len(gradients) != len(self.parameters):
            raise ValueError(
                f"{self.cls_name} needs a tuple with a gradient for each of {len(self.parameters)} Parameters"
            )
        gradients = [widened(gradient) for gradient in gradients]
        if not self._decoupled_decay:
            gradients = self.decay_weight(gradients)
        gradients, rates = self.scale_grad(self.gradients_centralization(gradients)), self._rates()
        F.assign_add(self.global_step, 1)
        self._begin_step()
        for k, weight in enumerate(self.parameters):
            self._update(k, weight, gradients[k], rates[k])
        return (True,) * len(self.parameters)
