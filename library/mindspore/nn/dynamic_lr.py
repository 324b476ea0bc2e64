"""Learning rates as lists, with an entry for each step."""

import math
from collections.abc import Callable, Sequence


def _periods(total_step: int, step_per_epoch: int, decay_epoch: int, is_stair: bool) -> list[float]:
    epochs = [step // step_per_epoch for step in range(total_step)]
    return [epoch // decay_epoch if is_stair else epoch / decay_epoch for epoch in epochs]


def piecewise_constant_lr(milestone: Sequence[int], learning_rates: Sequence[float]) -> list[float]:
    rates: list[float] = []
    for end, rate in zip(milestone, learning_rates, strict=True):
        if end < len(rates):
            raise ValueError(f"'milestone' must be increasing, but got {milestone}")
        rates += [rate] * (end - len(rates))
    return rates


def _decaying(factor: Callable[[float, float, int], float]) -> Callable[..., list[float]]:
    """`factor` takes the rate of decay, the periods that have passed, and the epochs in a period."""

    def rates(
        learning_rate: float,
        decay_rate: float,
        total_step: int,
        step_per_epoch: int,
        decay_epoch: int,
        is_stair: bool = False,
    ) -> list[float]:
        periods = _periods(total_step, step_per_epoch, decay_epoch, is_stair)
        return [learning_rate * factor(decay_rate, n, decay_epoch) for n in periods]

    return rates


exponential_decay_lr = _decaying(lambda rate, n, _: rate**n)
natural_exp_decay_lr = _decaying(lambda rate, n, epochs: math.exp(-rate * n * epochs))
inverse_decay_lr = _decaying(lambda rate, n, _: 1 / (1 + rate * n))


def cosine_decay_lr(
    min_lr: float, max_lr: float, total_step: int, step_per_epoch: int, decay_epoch: int
) -> list[float]:
    periods = _periods(total_step, step_per_epoch, decay_epoch, False)
    return [min_lr + 0.5 * (max_lr - min_lr) * (1 + math.cos(math.pi * min(n, 1))) for n in periods]


def polynomial_decay_lr(
    learning_rate: float,
    end_learning_rate: float,
    total_step: int,
    step_per_epoch: int,
    decay_epoch: int,
    power: float,
    update_decay_epoch: bool = False,
) -> list[float]:
    periods = _periods(total_step, step_per_epoch, decay_epoch, False)
    done = [n / max(math.ceil(n), 1) if update_decay_epoch else min(n, 1) for n in periods]
    return [(learning_rate - end_learning_rate) * (1 - part) ** power + end_learning_rate for part in done]


def warmup_lr(learning_rate: float, total_step: int, step_per_epoch: int, warmup_epoch: int) -> list[float]:
    return [learning_rate * min(n, 1) for n in _periods(total_step, step_per_epoch, warmup_epoch, False)]
