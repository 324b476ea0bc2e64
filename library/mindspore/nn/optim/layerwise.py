"""Optimizers that scale each Parameter's step by that Parameter's own size."""

from collections.abc import Sequence
from typing import Any

from _array.precision import widened
from mindspore._arguments import within
from mindspore._typing import Function
from mindspore.common.dtype import float16, float32
from mindspore.common.parameter import Parameter, ParameterTuple
from mindspore.common.tensor import Tensor
from mindspore.nn._loading import Load
from mindspore.nn.cell import Cell
from mindspore.nn.optim.optimizer import Optimizer
from mindspore.ops import function as F
from mindspore.ops.operations.optimizers import LARSUpdate


def _rms(x: Tensor) -> Tensor:
    return F.sqrt(F.mean(x * x))


class AdaFactor(Optimizer):
    """A matrix keeps only the row and column means of its squared gradients."""

    _decoupled_decay = True

    def __init__(
        self,
        params: Any,
        learning_rate: Any = None,
        eps: tuple[float, float] = (1e-30, 1e-3),
        clip_threshold: float = 1.0,
        decay_rate: float = 0.8,
        beta1: float | None = 0.9,
        weight_decay: Any = 0.0,
        scale_parameter: bool = True,
        relative_step: bool = True,
        warmup_init: bool = False,
        compression: bool = False,
        loss_scale: float = 1.0,
    ) -> None:
        if (learning_rate is None) != relative_step:
            raise ValueError("AdaFactor takes either a 'learning_rate', or relative_step=True")
        if warmup_init and not relative_step:
            raise ValueError("'warmup_init' needs relative_step=True")
        super().__init__(0.0 if learning_rate is None else learning_rate, params, weight_decay, loss_scale)
        self.eps, self.clip_threshold = eps, clip_threshold
        self.decay_rate, self.beta1 = within(decay_rate, 0, 1, "decay_rate"), within(beta1 or 0, 0, 1, "beta1")
        self.scale_parameter, self.relative_step, self.warmup_init = scale_parameter, relative_step, warmup_init
        unused = ParameterTuple([Parameter(0.0)] * len(self.parameters))
        self.exp_avg = self._slots("exp_avg") if self.beta1 else unused
        self.exp_avg_sq_row = self._shaped("exp_avg_sq_row", lambda shape: F.zeros(shape[:-1] or 1))
        self.exp_avg_sq_col = self._shaped("exp_avg_sq_col", lambda shape: F.zeros(shape[:-2] + shape[1:][-1:] or 1))
        dtype = float16 if compression else float32
        self.exp_avg_sq = self._shaped("exp_avg_sq", lambda shape: F.zeros(1) if shape[1:] else F.zeros(shape, dtype))
        self.step = Parameter([0.0], "afactor_step")

    def _shaped(self, prefix: str, zeros_for: Function) -> ParameterTuple:
        return ParameterTuple([p._like(zeros_for(p.shape), prefix + "_", prefix + ".") for p in self.parameters])

    def _upgrade(self, load: Load, /) -> None:
        """msc 0.1 stored no `step`, and averaged the updates before it multiplied them by the step size."""

        def scale_momentum() -> None:
            for weight, rate, mean in zip(self.parameters, self._rates(), self.exp_avg):
                F.assign(mean, mean * self._step_size(weight, rate))

        super()._upgrade(load)
        if self.global_step in load.values:
            if self.beta1 and self.step not in load.values and all([mean in load.values for mean in self.exp_avg]):
                load.later.append(scale_momentum)
            load.fill([self.step], int(load.values[self.global_step]))
            load.fill(() if self.beta1 else self.exp_avg)

    def _begin_step(self) -> None:
        F.assign_add(self.step, 1)

    def _step_size(self, weight: Parameter, rate: Tensor) -> Tensor:
        step = self.step.reshape(())
        if self.relative_step:
            rate = F.minimum(1e-6 * step if self.warmup_init else 1e-2, F.rsqrt(step))
        return rate * F.maximum(_rms(widened(weight)), self.eps[1]) if self.scale_parameter else rate

    def _update(self, k: int, weight: Parameter, gradient: Tensor, rate: Tensor) -> None:
        rate = self._step_size(weight, rate)
        fresh, squares = self.step.reshape(()) ** -self.decay_rate, gradient * gradient + self.eps[0]

        def tracked(average: Tensor, value: Tensor) -> Tensor:
            return F.assign(average, F.lerp(average.float(), value, fresh)).float()

        if weight.ndim < 2:
            update = gradient * F.rsqrt(tracked(self.exp_avg_sq[k], squares))
        else:
            rows = tracked(self.exp_avg_sq_row[k], squares.mean(-1))
            columns = tracked(self.exp_avg_sq_col[k], squares.mean(-2))
            update = gradient * F.rsqrt(rows / rows.mean(-1, True))[..., None] * F.rsqrt(columns)[..., None, :]
        update = rate * update / F.maximum(_rms(update) / self.clip_threshold, 1.0)
        if self.beta1:
            update = F.assign(self.exp_avg[k], F.lerp(update, self.exp_avg[k], self.beta1))
        F.assign_sub(weight, update + rate * weight * self._now(self._decays[k]))


def _is_scaled(parameter: Parameter) -> bool:
    return "LayerNorm" not in parameter.name and "bias" not in parameter.name


class LARS(Cell):
    """Takes over the weight decay and the loss scale of `optimizer`, which then gets the scaled gradients."""

    def __init__(
        self,
        optimizer: Optimizer,
        epsilon: float = 1e-5,
        coefficient: float = 0.001,
        use_clip: bool = False,
        lars_filter: Function = _is_scaled,
    ) -> None:
        super().__init__(auto_prefix=False)
        self.opt, self.parameters, self.global_step = optimizer, optimizer.parameters, optimizer.global_step
        self._placeholders = Parameter(0.0, "fake_lr"), Parameter(0.0, "fake_param")  # In MindSpore's checkpoints.
        self._params.update(zip(("learning_rate", "fake_param"), self._placeholders))
        self._scale = LARSUpdate(epsilon, coefficient, use_clip)
        self._chosen = tuple([lars_filter(parameter) for parameter in self.parameters])
        self._decays, self.loss_scale = optimizer._decays, optimizer.loss_scale
        optimizer._decays, optimizer.loss_scale = (0,) * len(self.parameters), 1.0

    def _upgrade(self, load: Load, /) -> None:
        if self.global_step in load.values:
            load.fill(self._placeholders)

    def get_lr(self) -> Any:
        return self.opt.get_lr()

    def construct(self, gradients: Sequence[Tensor]) -> Any:
        scaled = []
        for k, (weight, rate) in enumerate(zip(self.parameters, self.opt._rates())):
            weight, g = widened(weight), widened(gradients[k]) / self.loss_scale
            sizes = (weight * weight).sum(), (g * g).sum()
            scaled.append(
                self._scale(weight, g, *sizes, self.opt._now(self._decays[k]), rate) if self._chosen[k] else g
            )
        return self.opt(tuple(scaled))
