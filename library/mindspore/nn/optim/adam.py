"""Adam and its relatives, which track the first two moments of the gradient."""

from typing import Any

from _array.precision import widened
from _unused import hints
from mindspore._arguments import within
from mindspore.common.parameter import Parameter
from mindspore.common.tensor import Tensor
from mindspore.nn.optim.optimizer import Optimizer
from mindspore.ops import function as F
from mindspore.ops.operations.optimizers import adamax_step, average


class _Moments(Optimizer):
    def _configure(self, beta1: float, beta2: float, eps: float) -> None:
        if not (0 < within(beta1, 0, 1, "beta1") < 1 and 0 < within(beta2, 0, 1, "beta2") < 1 and eps > 0):
            raise ValueError(f"the betas must be in (0, 1) and 'eps' positive, but got {beta1}, {beta2} and {eps}")
        self.beta1, self.beta2, self.eps = beta1, beta2, eps


class Adam(_Moments):
    _power_shape: tuple[int, ...] = ()

    def __init__(
        self,
        params: Any,
        learning_rate: Any = 1e-3,
        beta1: float = 0.9,
        beta2: float = 0.999,
        eps: float = 1e-8,
        use_locking: bool = False,
        use_nesterov: bool = False,
        weight_decay: Any = 0.0,
        loss_scale: float = 1.0,
        use_amsgrad: bool = False,
        use_lazy: bool = False,
        use_offload: bool = False,
    ) -> None:
        super().__init__(learning_rate, params, weight_decay, loss_scale)
        self._configure(beta1, beta2, eps)
        hints(use_locking, use_lazy, use_offload)
        self.use_nesterov, self.use_amsgrad = use_nesterov, use_amsgrad
        self.beta1_power = Parameter(F.ones(self._power_shape), "beta1_power")
        self.beta2_power = Parameter(F.ones(self._power_shape), "beta2_power")
        self.moment1 = self._slots("moment1")
        self.moment2 = self._slots("moment2")
        self.vhat = self._slots("vhat") if use_amsgrad else ()

    def _begin_step(self) -> None:
        F.assign(self.beta1_power, self.beta1_power * self.beta1)
        F.assign(self.beta2_power, self.beta2_power * self.beta2)

    def _update(self, k: int, weight: Parameter, gradient: Tensor, rate: Tensor) -> None:
        first = average(self.moment1[k], gradient, self.beta1)
        second = average(self.moment2[k], gradient * gradient, self.beta2)
        if self.use_nesterov:
            first = first * self.beta1 + gradient * (1 - self.beta1)
        if self.use_amsgrad:
            second = F.assign(self.vhat[k], F.maximum(self.vhat[k], second))
        corrected = (rate * F.sqrt(1 - self.beta2_power) / (1 - self.beta1_power)).reshape(())
        F.assign_sub(weight, corrected * first / (F.sqrt(second) + self.eps))


class LazyAdam(Adam):
    """Differs from Adam only for sparse gradients."""

    _power_shape = (1,)


class AdamWeightDecay(_Moments):
    """The moments are not corrected for their start at zero."""

    _decoupled_decay = True
    _prefix = "adam"

    def __init__(
        self,
        params: Any,
        learning_rate: Any = 1e-3,
        beta1: float = 0.9,
        beta2: float = 0.999,
        eps: float = 1e-6,
        weight_decay: Any = 0.0,
    ) -> None:
        super().__init__(learning_rate, params, weight_decay)
        self._configure(beta1, beta2, eps)
        self.moments1 = self._slots(self._prefix + "_m")
        self.moments2 = self._slots(self._prefix + "_v")

    def _direction(self, k: int, weight: Parameter, gradient: Tensor, scales: tuple[Any, Any] = (1, 1)) -> Tensor:
        first = average(self.moments1[k], gradient, self.beta1) * scales[0]
        second = average(self.moments2[k], gradient * gradient, self.beta2) * scales[1]
        return first / (F.sqrt(second) + self.eps) + self._now(self._decays[k]) * weight

    def _update(self, k: int, weight: Parameter, gradient: Tensor, rate: Tensor) -> None:
        F.assign_sub(weight, rate * self._direction(k, weight, gradient))


class Lamb(AdamWeightDecay):
    _prefix = "lamb"

    def _update(self, k: int, weight: Parameter, gradient: Tensor, rate: Tensor) -> None:
        step = self.global_step[0]
        direction = self._direction(k, weight, gradient, (1 / (1 - self.beta1**step), 1 / (1 - self.beta2**step)))
        size = F.norm(widened(weight))
        trust = F.where((size > 0) & (F.norm(gradient) > 0), size / F.norm(direction), 1)
        F.assign_sub(weight, F.clamp(trust, 0, 10) * rate * direction)


class AdaMax(_Moments):
    def __init__(
        self,
        params: Any,
        learning_rate: Any = 1e-3,
        beta1: float = 0.9,
        beta2: float = 0.999,
        eps: float = 1e-8,
        weight_decay: Any = 0.0,
        loss_scale: float = 1.0,
    ) -> None:
        super().__init__(learning_rate, params, weight_decay, loss_scale)
        self._configure(beta1, beta2, eps)
        self.beta1_power = Parameter([1.0], "beta1_power")
        self.moment1 = self._slots("moment1")
        self.moment2 = self._slots("moment2")

    def _begin_step(self) -> None:
        F.assign(self.beta1_power, self.beta1_power * self.beta1)

    def _update(self, k: int, weight: Parameter, gradient: Tensor, rate: Tensor) -> None:
        settings = self.beta1_power[0], rate, self.beta1, self.beta2, self.eps
        adamax_step(weight, self.moment1[k], self.moment2[k], *settings, gradient)
