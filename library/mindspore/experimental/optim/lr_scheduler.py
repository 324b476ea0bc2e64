"""Schedulers, which write the rate of each of an optimizer's groups once an epoch."""

import math
from typing import TYPE_CHECKING, Any

from mindspore._arguments import as_tuple, bind_settings, one_of
from mindspore.common.tensor import Tensor
from mindspore.experimental.optim import Optimizer


class LRScheduler:
    """A subclass defines `get_lr`."""

    def __init__(self, optimizer: Optimizer, last_epoch: int = -1) -> None:
        if not isinstance(optimizer, Optimizer):
            raise TypeError(f"a scheduler needs an optimizer of experimental.optim, not {type(optimizer).__name__}")
        self.optimizer, self.last_epoch = optimizer, last_epoch
        self.base_lrs = [group.setdefault("initial_lr", float(group["lr"])) for group in optimizer.param_groups]
        self.step()

    def get_lr(self) -> list[Any]:
        raise NotImplementedError(f"{type(self).__name__} must define 'get_lr'")

    def get_last_lr(self) -> list[Tensor]:
        return [rate.value() for rate in self.optimizer.lrs]

    def step(self, epoch: int | None = None) -> None:
        self.last_epoch = self.last_epoch + 1 if epoch is None else epoch
        for rate, value in zip(self.optimizer.lrs, self.get_lr()):
            rate.set_data(value)


class _Scaled(LRScheduler):
    """Multiplies each rate by the change in `_factor`, so that several schedulers can act on one optimizer."""

    _defaults: dict[str, Any]
    _applied = 1.0

    if TYPE_CHECKING:  # The settings.

        def __getattr__(self, name: str) -> Any: ...

    def __init_subclass__(cls, **defaults: Any) -> None:
        if defaults:
            cls._defaults = {**defaults, "last_epoch": -1}

    def __init__(self, optimizer: Optimizer, *args: Any, **kwargs: Any) -> None:
        for name, value in bind_settings(type(self).__name__, self._defaults, args, kwargs).items():
            setattr(self, name, value)
        if self.last_epoch >= 0:
            self._applied = self._factor(self.last_epoch)
        super().__init__(optimizer, self.last_epoch)

    def _factor(self, epoch: int) -> float:
        raise NotImplementedError

    def get_lr(self) -> list[Any]:
        before, self._applied = self._applied, self._factor(self.last_epoch)
        return [rate * (self._applied / before) if before else rate for rate in self.optimizer.lrs]


class StepLR(_Scaled, step_size=..., gamma=0.1):
    def _factor(self, epoch: int) -> float:
        return self.gamma ** (epoch // self.step_size)


class MultiStepLR(_Scaled, milestones=..., gamma=0.1):
    def _factor(self, epoch: int) -> float:
        return self.gamma ** len([milestone for milestone in self.milestones if milestone <= epoch])


class ExponentialLR(_Scaled, gamma=...):
    def _factor(self, epoch: int) -> float:
        return self.gamma**epoch


class ConstantLR(_Scaled, factor=1 / 3, total_iters=5):
    def _factor(self, epoch: int) -> float:
        return self.factor if epoch < self.total_iters else 1.0


class LinearLR(_Scaled, start_factor=1 / 3, end_factor=1.0, total_iters=5):
    def _factor(self, epoch: int) -> float:
        return self.start_factor + (self.end_factor - self.start_factor) * min(epoch / self.total_iters, 1)


class PolynomialLR(_Scaled, total_iters=5, power=1.0):
    def _factor(self, epoch: int) -> float:
        return max(1 - epoch / self.total_iters, 0) ** self.power


class LambdaLR(LRScheduler):
    def __init__(self, optimizer: Optimizer, lr_lambda: Any, last_epoch: int = -1) -> None:
        self.lr_lambdas = as_tuple(lr_lambda) * (len(optimizer.lrs) if callable(lr_lambda) else 1)
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[Any]:
        return [base * factor(self.last_epoch) for base, factor in zip(self.base_lrs, self.lr_lambdas, strict=True)]


class MultiplicativeLR(LambdaLR):
    def get_lr(self) -> list[Any]:
        pairs = zip(self.optimizer.lrs, self.lr_lambdas, strict=True)
        return [rate * factor(self.last_epoch) if self.last_epoch else rate for rate, factor in pairs]


class CosineAnnealingLR(LRScheduler):
    def __init__(self, optimizer: Optimizer, T_max: int, eta_min: float = 0.0, last_epoch: int = -1) -> None:
        self.T_max, self.eta_min = T_max, eta_min
        super().__init__(optimizer, last_epoch)

    def _progress(self) -> float:
        return self.last_epoch / self.T_max

    def get_lr(self) -> list[Any]:
        height = (1 + math.cos(math.pi * self._progress())) / 2
        return [self.eta_min + (base - self.eta_min) * height for base in self.base_lrs]


class CosineAnnealingWarmRestarts(CosineAnnealingLR):
    def __init__(
        self, optimizer: Optimizer, T_0: int, T_mult: int = 1, eta_min: float = 0, last_epoch: int = -1
    ) -> None:
        self.T_mult = T_mult
        super().__init__(optimizer, T_0, eta_min, last_epoch)

    def _progress(self) -> float:
        epoch, period = self.last_epoch, self.T_max
        while epoch >= period:
            epoch, period = epoch - period, period * self.T_mult
        return epoch / period


class CyclicLR(LRScheduler):
    def __init__(
        self, optimizer: Optimizer, base_lr: Any, max_lr: Any, step_size_up: int = 2000,
        step_size_down: int | None = None, mode: str = "triangular", gamma: float = 1.0, scale_fn: Any = None,
        scale_mode: str = "cycle", last_epoch: int = -1,
    ) -> None:  # fmt: skip
        scales = {"triangular": lambda _: 1.0, "triangular2": lambda k: 0.5 ** (k - 1), "exp_range": lambda k: gamma**k}
        self.scale_fn = scale_fn or scales[one_of(mode, tuple(scales), "mode")]
        self._by_cycle = scale_mode == "cycle" if scale_fn else mode != "exp_range"
        self._up, self._down = step_size_up, step_size_down or step_size_up
        self._bounds = list(zip(_by_group(base_lr, optimizer), _by_group(max_lr, optimizer)))
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[Any]:
        cycle, step = divmod(self.last_epoch, self._up + self._down)
        height = min(step / self._up, (self._up + self._down - step) / self._down)
        height *= self.scale_fn(cycle + 1 if self._by_cycle else self.last_epoch)
        return [low + (high - low) * height for low, high in self._bounds]


class ReduceLROnPlateau:
    def __init__(
        self, optimizer: Optimizer, mode: str = "min", factor: float = 0.1, patience: int = 10, threshold: float = 1e-4,
        threshold_mode: str = "rel", cooldown: int = 0, min_lr: Any = 0, eps: float = 1e-8,
    ) -> None:  # fmt: skip
        if factor >= 1:
            raise ValueError(f"'factor' must be below 1, but got {factor}")
        self.optimizer, self.factor, self.patience, self.cooldown, self.eps = optimizer, factor, patience, cooldown, eps
        self.threshold, self.min_lrs = threshold, _by_group(min_lr, optimizer)
        self._sign = 1 if one_of(mode, ("min", "max"), "mode") == "min" else -1
        self._is_relative = one_of(threshold_mode, ("rel", "abs"), "threshold_mode") == "rel"
        self._best: float | None = None
        self._waited = self._resting = 0

    def get_last_lr(self) -> list[Tensor]:
        return [rate.value() for rate in self.optimizer.lrs]

    def step(self, metrics: Any) -> None:
        value, best = float(metrics), self._best
        if best is None or self._sign * (best - value) > self.threshold * (best if self._is_relative else 1):
            self._best, self._waited = value, 0
        elif not self._resting:
            self._waited += 1
        self._resting = max(self._resting - 1, 0)
        if self._waited > self.patience:
            self._waited, self._resting = 0, self.cooldown
            for rate, least in zip(self.optimizer.lrs, self.min_lrs):
                if float(rate) - (lower := max(float(rate) * self.factor, least)) > self.eps:
                    rate.set_data(lower)


def _by_group(value: Any, optimizer: Optimizer) -> list[float]:
    count = len(optimizer.lrs)
    values = list(value) if isinstance(value, (list, tuple)) else [value] * count
    if len(values) != count:
        raise ValueError(f"expected a rate for each of {count} groups, but got {len(values)}")
    return values
