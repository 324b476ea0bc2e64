"""Optimizers that divide each step by the size of past gradients."""

from typing import Any

from _unused import hints
from mindspore._arguments import within
from mindspore.common.parameter import Parameter
from mindspore.common.tensor import Tensor
from mindspore.nn.optim.optimizer import Optimizer
from mindspore.ops import function as F
from mindspore.ops.operations.optimizers import adadelta_step, average, ftrl_step, proximal_adagrad_step


class Adagrad(Optimizer):
    def __init__(
        self,
        params: Any,
        accum: float = 0.1,
        learning_rate: Any = 0.001,
        update_slots: bool = True,
        loss_scale: float = 1.0,
        weight_decay: Any = 0.0,
    ) -> None:
        super().__init__(learning_rate, params, weight_decay, loss_scale)
        self.update_slots = update_slots
        self.accum = self._slots("accum", accum)

    def _update(self, k: int, weight: Parameter, gradient: Tensor, rate: Tensor) -> None:
        if self.update_slots:
            F.assign_add(self.accum[k], gradient * gradient)
        F.assign_sub(weight, rate * gradient / F.sqrt(self.accum[k]))


class ProximalAdagrad(Optimizer):
    def __init__(
        self,
        params: Any,
        accum: float = 0.1,
        learning_rate: Any = 0.001,
        l1: float = 0.0,
        l2: float = 0.0,
        use_locking: bool = False,
        loss_scale: float = 1.0,
        weight_decay: Any = 0.0,
    ) -> None:
        super().__init__(learning_rate, params, weight_decay, loss_scale)
        hints(use_locking)
        self.l1, self.l2 = l1, l2
        self.accum = self._slots("accum", accum)

    def _update(self, k: int, weight: Parameter, gradient: Tensor, rate: Tensor) -> None:
        proximal_adagrad_step(weight, self.accum[k], rate, self.l1, self.l2, gradient)


class Adadelta(Optimizer):
    def __init__(
        self,
        params: Any,
        learning_rate: Any = 1.0,
        rho: float = 0.9,
        epsilon: float = 1e-6,
        loss_scale: float = 1.0,
        weight_decay: Any = 0.0,
    ) -> None:
        super().__init__(learning_rate, params, weight_decay, loss_scale)
        self.rho, self.epsilon = within(rho, 0, 1, "rho"), epsilon
        self.accum = self._slots("accum")
        self.accum_update = self._slots("accum_update")

    def _update(self, k: int, weight: Parameter, gradient: Tensor, rate: Tensor) -> None:
        adadelta_step(weight, self.accum[k], self.accum_update[k], rate, self.rho, self.epsilon, gradient)


class RMSProp(Optimizer):
    def __init__(
        self,
        params: Any,
        learning_rate: Any = 0.1,
        decay: float = 0.9,
        momentum: float = 0.0,
        epsilon: float = 1e-10,
        use_locking: bool = False,
        centered: bool = False,
        loss_scale: float = 1.0,
        weight_decay: Any = 0.0,
    ) -> None:
        super().__init__(learning_rate, params, weight_decay, loss_scale)
        hints(use_locking)
        self.decay, self.momentum, self.epsilon, self.centered = decay, momentum, epsilon, centered
        self.mg = self._slots("mean_grad") if centered else ()
        self.ms = self._slots("mean_square", "ones")
        self.moment = self._slots("moment")

    def _update(self, k: int, weight: Parameter, gradient: Tensor, rate: Tensor) -> None:
        spread = average(self.ms[k], gradient * gradient, self.decay)
        if self.centered:
            spread = spread - F.square(average(self.mg[k], gradient, self.decay))
        step = self.moment[k] * self.momentum + rate * gradient / F.sqrt(spread + self.epsilon)
        F.assign_sub(weight, F.assign(self.moment[k], step))


class FTRL(Optimizer):
    def __init__(
        self,
        params: Any,
        initial_accum: float = 0.1,
        learning_rate: Any = 0.001,
        lr_power: float = -0.5,
        l1: float = 0.0,
        l2: float = 0.0,
        use_locking: bool = False,
        loss_scale: float = 1.0,
        weight_decay: Any = 0.0,
    ) -> None:
        super().__init__(learning_rate, params, weight_decay, loss_scale)
        hints(use_locking)
        self.lr_power, self.l1, self.l2 = lr_power, l1, l2
        self.moments = self._slots("moments", initial_accum)
        self.linear = self._slots("linear")
        if not self.is_group:
            self._decays = (self.weight_decay,) * len(self.parameters)

    def _update(self, k: int, weight: Parameter, gradient: Tensor, rate: Tensor) -> None:
        ftrl_step(weight, self.moments[k], self.linear[k], gradient, rate, self.l1, self.l2, self.lr_power)
