"""Learning rates as Cells of the step."""

import math

from mindspore.common.dtype import float32
from mindspore.common.tensor import Tensor
from mindspore.nn.layer.stateless import Stateless
from mindspore.ops import function as F


class LearningRateSchedule(Stateless):
    pass


class _Decay(LearningRateSchedule, learning_rate=..., decay_rate=..., decay_steps=..., is_stair=False):
    def _periods(self, step: Tensor) -> Tensor:
        periods = step.astype(float32) / self.decay_steps
        return F.floor(periods) if self.is_stair else periods


class ExponentialDecayLR(_Decay):
    def construct(self, global_step: Tensor) -> Tensor:
        return self.learning_rate * self.decay_rate ** self._periods(global_step)


class NaturalExpDecayLR(_Decay):
    def construct(self, global_step: Tensor) -> Tensor:
        steps = self._periods(global_step) * self.decay_steps
        return self.learning_rate * F.exp(-self.decay_rate * steps)


class InverseDecayLR(_Decay):
    def construct(self, global_step: Tensor) -> Tensor:
        return self.learning_rate / (1 + self.decay_rate * self._periods(global_step))


class CosineDecayLR(LearningRateSchedule, min_lr=..., max_lr=..., decay_steps=...):
    def construct(self, global_step: Tensor) -> Tensor:
        angle = math.pi * F.minimum(global_step, self.decay_steps) / self.decay_steps
        return self.min_lr + 0.5 * (self.max_lr - self.min_lr) * (1 + F.cos(angle))


class PolynomialDecayLR(
    LearningRateSchedule, learning_rate=..., end_learning_rate=..., decay_steps=..., power=..., update_decay_steps=False
):
    def construct(self, global_step: Tensor) -> Tensor:
        periods = global_step / self.decay_steps
        done = periods / F.maximum(F.ceil(periods), 1) if self.update_decay_steps else F.minimum(periods, 1)
        return (self.learning_rate - self.end_learning_rate) * (1 - done) ** self.power + self.end_learning_rate


class WarmUpLR(LearningRateSchedule, learning_rate=..., warmup_steps=...):
    def construct(self, global_step: Tensor) -> Tensor:
        return self.learning_rate * (F.minimum(global_step, self.warmup_steps) / self.warmup_steps)
