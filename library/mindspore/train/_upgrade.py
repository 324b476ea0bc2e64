"""Completes the state that a checkpoint holds in another form, as those of msc 0.1 do for some optimizers."""

from collections.abc import Callable
from typing import Any

from _array.precision import widened
from mindspore import nn
from mindspore.common.dtype import float32
from mindspore.common.tensor import Tensor
from mindspore.experimental import optim
from mindspore.mint.optim import _FloatCount
from mindspore.nn.layer.normalization import _InstanceNorm
from mindspore.ops import function as F

Values = dict[Tensor, Any]  # What is to be loaded into each Parameter.


def _fill(values: Values, parameters: Any, number: float | None = None) -> None:
    """Those that were not stored get `number`, or keep their value."""
    for parameter in parameters:
        if parameter not in values:
            values[parameter] = parameter if number is None else F.full_like(parameter, number)


def _widen_state(optimizer: Any, values: Values) -> None:
    """MindSpore and msc 0.1 keep the state of a half-precision weight in half precision."""
    weights = {*optimizer.parameters}
    for state in optimizer._keyed().values():
        if state in values and state not in weights and state.dtype is float32:
            values[state] = widened(values[state])


def _scale_momentum(optimizer: nn.AdaFactor) -> None:
    """msc 0.1 averaged the updates before it multiplied them by the step size."""
    for weight, rate, mean in zip(optimizer.parameters, optimizer._rates(), optimizer.exp_avg):
        F.assign(mean, mean * optimizer._step_size(weight, rate))


def _upgrade_optimizer(optimizer: Any, values: Values, step: Tensor, key: str, later: list[Callable[[], None]]) -> None:
    count = values[step]
    if isinstance(optimizer, (nn.SGD, optim.SGD)):
        if optimizer._has_momentum:
            _fill(values, optimizer.stat, int(count) == 0)
        else:
            _fill(values, (*optimizer.accum, *optimizer.stat))
    elif isinstance(optimizer, nn.AdaFactor):
        if optimizer.beta1 and optimizer.step not in values and all([mean in values for mean in optimizer.exp_avg]):
            later.append(lambda: _scale_momentum(optimizer))
        _fill(values, [optimizer.step], int(count))
        _fill(values, () if optimizer.beta1 else optimizer.exp_avg)
    elif isinstance(optimizer, nn.LARS):
        _fill(values, optimizer._placeholders)
    elif isinstance(optimizer, optim.NAdam):  # MindSpore does not store this product.
        products = iter(optimizer.mu_product)
        for group in optimizer.param_groups:
            product = optimizer._mu(group, F.arange(1, int(count) + 1).float()).prod().item()
            _fill(values, [next(products) for _ in group["params"]], product)
    elif isinstance(optimizer, optim.Adagrad) and key.endswith("state_step"):
        starts = [group["initial_accumulator_value"] for group in optimizer.param_groups for _ in group["params"]]
        values.update({sums: values[sums] + start for sums, start in zip(optimizer.accum, starts) if sums in values})
    elif isinstance(optimizer, _FloatCount) and not count.is_floating_point():
        values[step] = (count + optimizer._first_count).astype(step.dtype)


def upgrade(net: nn.Cell, values: Values, keys: dict[Tensor, str]) -> list[Callable[[], None]]:
    """Adds to `values`, and changes them. Gives what is left to do once they are assigned."""
    later: list[Callable[[], None]] = []
    for _, cell in net.cells_and_names():
        if isinstance(cell, (nn.Optimizer, optim.Optimizer)):
            _widen_state(cell, values)
        if isinstance(cell, (nn.Optimizer, nn.LARS, optim._Method)):
            step = cell._count if isinstance(cell, optim._Method) else getattr(cell, "global_step", None)
            if step in values:
                _upgrade_optimizer(cell, values, step, keys[step], later)
        elif isinstance(cell, nn.DynamicLossScaleUpdateCell) and keys.get(cell.cur_iter, "").endswith("calm_steps"):
            _fill(values, [cell.last_overflow_iter], -1)
        elif isinstance(cell, _InstanceNorm) and cell.gamma in values:
            _fill(values, (cell.moving_mean, cell.moving_variance))
    return later
