"""Gradient descent, with momentum or averaging, and the methods that use only the gradient's sign."""

import math
from typing import Any

import _random
from mindspore._arguments import within
from mindspore.common.dtype import float32
from mindspore.common.parameter import Parameter, ParameterTuple
from mindspore.common.tensor import Tensor
from mindspore.nn._loading import Load
from mindspore.nn.optim.optimizer import Optimizer
from mindspore.ops import function as F


def _momentum(value: float) -> Parameter:
    return Parameter(Tensor(within(value, 0, math.inf, "momentum"), float32), "momentum")


def _unread_slots(weights: ParameterTuple, prefix: str, value: float) -> ParameterTuple:
    """Slots that only a checkpoint reads. They take no memory until then."""
    return ParameterTuple(
        [p._like(_random.random_weights(Tensor(0), p.shape, p._code, False, 0, 1, 0, value), prefix) for p in weights]
    )


def mark_started(stat: ParameterTuple, is_first_step: Tensor) -> None:
    """MindSpore's SGD keeps `stat` all ones until its first step with momentum, and all zeros after it."""
    if is_first_step:
        for flags in stat:
            F.assign(flags, F.zeros_like(flags))


def complete_momentum(sgd: Any, step: Parameter, load: Load) -> None:
    """msc 0.1 stored no `stat`, and without momentum no `accum`."""
    if step in load.values and sgd._has_momentum:
        load.fill(sgd.stat, int(load.values[step]) == 0)
    elif step in load.values:
        load.fill((*sgd.accum, *sgd.stat))


class SGD(Optimizer):
    def __init__(
        self,
        params: Any,
        learning_rate: Any = 0.1,
        momentum: float = 0.0,
        dampening: float = 0.0,
        weight_decay: float = 0.0,
        nesterov: bool = False,
        loss_scale: float = 1.0,
    ) -> None:
        super().__init__(learning_rate, params, weight_decay, loss_scale)
        if nesterov and (momentum <= 0 or dampening != 0):
            raise ValueError("Nesterov's method needs a positive 'momentum' and no 'dampening'")
        self.momentum = _momentum(momentum)
        self.dampening, self.nesterov = within(dampening, 0, math.inf, "dampening"), nesterov
        self._has_momentum = momentum != 0
        self.accum = self._slots("accum") if momentum else _unread_slots(self.parameters, "accum.", 0)
        self.stat = self._slots("stat", "ones") if momentum else _unread_slots(self.parameters, "stat.", 1)

    def _upgrade(self, load: Load, /) -> None:
        super()._upgrade(load)
        complete_momentum(self, self.global_step, load)

    def _begin_step(self) -> None:
        if self._has_momentum:
            mark_started(self.stat, self.global_step[0] == 1)

    def _update(self, k: int, weight: Parameter, gradient: Tensor, rate: Tensor) -> None:
        if self._has_momentum:
            share = F.where(self.global_step[0] == 1, 1.0, 1.0 - self.dampening) if self.dampening else 1
            velocity = F.assign(self.accum[k], self.accum[k] * self.momentum + gradient * share)
            gradient = gradient + velocity * self.momentum if self.nesterov else velocity
        F.assign_sub(weight, rate * gradient)


class Momentum(Optimizer):
    def __init__(
        self,
        params: Any,
        learning_rate: Any,
        momentum: float,
        weight_decay: Any = 0.0,
        loss_scale: float = 1.0,
        use_nesterov: bool = False,
    ) -> None:
        super().__init__(learning_rate, params, weight_decay, loss_scale)
        self.momentum = _momentum(momentum)
        self.use_nesterov = use_nesterov
        self.moments = self._slots("moments")

    def _update(self, k: int, weight: Parameter, gradient: Tensor, rate: Tensor) -> None:
        velocity = F.assign(self.moments[k], self.moments[k] * self.momentum + gradient)
        F.assign_sub(weight, rate * (gradient + velocity * self.momentum if self.use_nesterov else velocity))


class ASGD(Optimizer):
    """`ax` has the average of each Parameter since step `t0`."""

    def __init__(
        self,
        params: Any,
        learning_rate: Any = 0.1,
        lambd: float = 1e-4,
        alpha: float = 0.75,
        t0: float = 1e6,
        weight_decay: Any = 0.0,
    ) -> None:
        super().__init__(learning_rate, params, weight_decay)
        self.lambd, self.alpha, self.t0 = lambd, alpha, t0
        self.mu = ParameterTuple([p._like(1.0, "mu_") for p in self.parameters])
        self.eta = ParameterTuple([p._like(0.0, "eta_") for p in self.parameters])
        self.ax = self._slots("ax_")

    def _update(self, k: int, weight: Parameter, gradient: Tensor, rate: Tensor) -> None:
        step = self.global_step[0].float()
        eta = F.where(step == 1, rate, self.eta[k])
        F.assign(weight, weight * (1 - self.lambd * eta) - eta * gradient)
        F.assign(self.ax[k], F.where(self.mu[k] == 1, weight, self.ax[k] + (weight - self.ax[k]) * self.mu[k]))
        F.assign(self.eta[k], rate / (1 + self.lambd * rate * step) ** self.alpha)
        F.assign(self.mu[k], 1 / F.maximum(step - self.t0, 1))


class Rprop(Optimizer):
    def __init__(
        self,
        params: Any,
        learning_rate: Any = 0.1,
        etas: tuple[float, float] = (0.5, 1.2),
        step_sizes: tuple[float, float] = (1e-6, 50.0),
        weight_decay: Any = 0.0,
    ) -> None:
        super().__init__(learning_rate, params, weight_decay)
        if not 0 < etas[0] < 1 < etas[1] or step_sizes[0] > step_sizes[1]:
            raise ValueError(
                f"'etas' must lie either side of 1, and 'step_sizes' in order, but got {etas}, {step_sizes}"
            )
        self.etaminus, self.etaplus = etas
        self.step_size_min, self.step_size_max = step_sizes
        self.prev = self._slots("prev")
        self.step_size = self._slots("step_size")

    def _update(self, k: int, weight: Parameter, gradient: Tensor, rate: Tensor) -> None:
        agreement = F.sign(gradient) * F.sign(self.prev[k])
        size = F.where(self.global_step[0] == 1, rate, self.step_size[k])
        size = F.where(agreement > 0, size * self.etaplus, F.where(agreement < 0, size * self.etaminus, size))
        F.assign(self.step_size[k], F.clamp(size, self.step_size_min, self.step_size_max))
        F.assign(self.prev[k], F.where(agreement < 0, 0, gradient))
        F.assign_sub(weight, F.sign(self.prev[k]) * self.step_size[k])
