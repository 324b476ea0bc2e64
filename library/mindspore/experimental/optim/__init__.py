"""Optimizers with PyTorch's parameters and formulas. Each group's rate is a Parameter, which a scheduler writes."""

from collections.abc import Iterable, Sequence
from typing import Any

from _array.precision import widened
from mindspore._arguments import as_tuple, bind_settings, within
from mindspore.common.dtype import float32, float64
from mindspore.common.parameter import Parameter, ParameterTuple
from mindspore.common.tensor import Tensor
from mindspore.nn._loading import Load
from mindspore.nn.cell import Cell
from mindspore.nn.optim.momentum import complete_momentum, mark_started
from mindspore.nn.optim.optimizer import slots_for
from mindspore.ops import function as F
from mindspore.ops.operations.optimizers import average

Group = dict[str, Any]


class Optimizer(Cell):
    def __init__(self, params: Iterable[Any], defaults: Group) -> None:
        super().__init__(auto_prefix=False)
        given = list(params)
        if not given:
            raise ValueError("an optimizer needs at least one Parameter")
        self.defaults = defaults
        self.param_groups: list[Group] = []
        self.parameters = ParameterTuple(())
        for group in given if isinstance(given[0], dict) else [{"params": given}]:
            self.add_param_group(group)

    def _upgrade(self, load: Load, /) -> None:
        load.widen_state(self)

    def add_param_group(self, param_group: Group) -> None:
        group = {**self.defaults, **param_group, "params": list(ParameterTuple(as_tuple(param_group["params"])))}
        if set(group["params"]) & set(self.parameters):
            raise ValueError("a Parameter is in more than one group")
        rate = within(float(group["lr"]), 0, float("inf"), "lr")
        group["lr"] = Parameter(Tensor(rate, float32), f"learning_rate_group_{len(self.param_groups)}")
        group["lr"]._is_listed = False
        self.param_groups.append(group)
        self.parameters = ParameterTuple([*self.parameters, *group["params"]])
        self.lrs = ParameterTuple([each["lr"] for each in self.param_groups])


class _Method(Optimizer):
    """The keywords of a subclass's definition are its settings. `_slots` names the state of each Parameter."""

    _defaults: Group
    _slots: tuple[str, ...] = ()
    _unlisted: tuple[str, ...] = ()  # The slots, or the count, that MindSpore's checkpoints lack.
    _count_name = "step_t"

    def __init_subclass__(cls, **defaults: Any) -> None:
        if defaults:
            cls._defaults = defaults

    def __init__(self, params: Iterable[Any], *args: Any, **kwargs: Any) -> None:
        super().__init__(params, bind_settings(type(self).__name__, self._defaults, args, kwargs))
        count = Parameter(self._initial_count(), self._count_name)
        count._is_listed = self._count_name not in self._unlisted
        self._aliases[self._count_name] = count._alias = "state_step"
        setattr(self, self._count_name, count)

    def _initial_count(self) -> Any:
        return 0

    @property
    def _count(self) -> Parameter:
        return self._params[self._count_name]

    @property
    def _step(self) -> Tensor:
        """The number of this step, from 1."""
        return self._count

    def _new_slots(self, slot: str, group: Group) -> ParameterTuple:
        return slots_for(group["params"], slot)

    def add_param_group(self, param_group: Group) -> None:
        super().add_param_group(param_group)
        for slot in self._slots:
            added = self._new_slots(slot, self.param_groups[-1])
            for state in added:
                state._is_listed = slot not in self._unlisted
            setattr(self, slot, ParameterTuple([*getattr(self, slot, ()), *added]))

    def construct(self, gradients: Sequence[Tensor]) -> bool:
        F.assign_add(self._count, 1)
        members = [(group, weight) for group in self.param_groups for weight in group["params"]]
        for k, ((group, weight), gradient) in enumerate(zip(members, gradients, strict=True)):
            gradient = self._decayed(group, weight, widened(-gradient if group.get("maximize") else gradient))
            F.assign_sub(
                weight,
                group["lr"] * self._direction(group, gradient, *[getattr(self, slot)[k] for slot in self._slots]),
            )
        return True

    def _decayed(self, group: Group, weight: Parameter, gradient: Tensor) -> Tensor:
        return gradient + group["weight_decay"] * weight if group["weight_decay"] else gradient

    def _direction(self, group: Group, gradient: Tensor, *state: Any) -> Tensor:
        raise NotImplementedError

    def _corrected(self, moment: Tensor, beta: float) -> Tensor:
        return moment / (1 - beta ** self._step.astype(float64)).astype(moment.dtype)


def with_momentum(group: Group, gradient: Tensor, accum: Parameter, is_first_step: Tensor) -> Tensor:
    if not group["momentum"]:
        return gradient
    share = F.where(is_first_step, 1.0, 1.0 - group["dampening"]) if group["dampening"] else 1
    F.assign(accum, accum * group["momentum"] + gradient * share)
    return gradient + accum * group["momentum"] if group["nesterov"] else accum


class SGD(_Method, lr=..., momentum=0, dampening=0, weight_decay=0.0, nesterov=False, maximize=False):
    _slots, _unlisted = ("accum", "stat"), ("step_t",)

    @property
    def _has_momentum(self) -> bool:
        return any([group["momentum"] for group in self.param_groups])

    def _new_slots(self, slot: str, group: Group) -> ParameterTuple:
        return slots_for(group["params"], slot, int(slot == "stat"))

    def _upgrade(self, load: Load, /) -> None:
        super()._upgrade(load)
        complete_momentum(self, self._count, load)

    def construct(self, gradients: Sequence[Tensor]) -> bool:
        super().construct(gradients)
        if self._has_momentum:
            mark_started(self.stat, F.stack([flags.reshape(-1)[:1].any() for flags in self.stat]).any())
        return True

    def _direction(self, group: Group, gradient: Tensor, accum: Parameter, stat: Parameter) -> Tensor:
        return with_momentum(group, gradient, accum, stat > 0)


class Adam(_Method, lr=1e-3, betas=(0.9, 0.999), eps=1e-8, weight_decay=0.0, amsgrad=False, maximize=False):
    _slots = ("exp_avg", "exp_avg_sq", "max_exp_avg_sq")
    _count_name = "state_step"

    def _direction(self, group: Group, gradient: Tensor, mean: Parameter, square: Parameter, peak: Parameter) -> Tensor:
        beta1, beta2 = group["betas"]
        first, second = average(mean, gradient, beta1), average(square, gradient * gradient, beta2)
        if group["amsgrad"]:
            second = F.assign(peak, F.maximum(peak, second))
        return self._corrected(first, beta1) / (F.sqrt(self._corrected(second, beta2)) + group["eps"])


class AdamW(Adam, lr=1e-3, betas=(0.9, 0.999), eps=1e-8, weight_decay=1e-2, amsgrad=False, maximize=False):
    def _decayed(self, group: Group, weight: Parameter, gradient: Tensor) -> Tensor:
        F.assign(weight, weight * (1 - group["lr"] * group["weight_decay"]))
        return gradient


class Adamax(_Method, lr=2e-3, betas=(0.9, 0.999), eps=1e-8, weight_decay=0.0, maximize=False):
    _slots = ("exp_avg", "exp_inf")

    def _direction(self, group: Group, gradient: Tensor, mean: Parameter, peak: Parameter) -> Tensor:
        beta1, beta2 = group["betas"]
        F.assign(peak, F.maximum(peak * beta2, F.abs(gradient) + group["eps"]))
        return self._corrected(average(mean, gradient, beta1), beta1) / peak


class RAdam(_Method, lr=1e-3, betas=(0.9, 0.999), eps=1e-8, weight_decay=0.0):
    _slots = ("exp_avg", "exp_avg_sq")

    def _direction(self, group: Group, gradient: Tensor, mean: Parameter, square: Parameter) -> Tensor:
        (beta1, beta2), step = group["betas"], self._step.astype(float64)
        first, second = (
            self._corrected(average(mean, gradient, beta1), beta1),
            average(square, gradient * gradient, beta2),
        )
        limit = 2 / (1 - beta2) - 1
        length = limit - 2 * step * beta2**step / (1 - beta2**step)
        squared = (length - 4) * (length - 2) * limit / ((limit - 4) * (limit - 2) * length) * (1 - beta2**step)
        return F.where(length > 5, first * F.sqrt(squared).astype(first.dtype) / (F.sqrt(second) + group["eps"]), first)


class NAdam(_Method, lr=2e-3, betas=(0.9, 0.999), eps=1e-8, weight_decay=0.0, momentum_decay=4e-3):
    _slots, _unlisted = ("exp_avg", "exp_avg_sq", "mu_product"), ("mu_product",)

    @staticmethod
    def _mu(group: Group, step: Any) -> Any:
        return group["betas"][0] * (1 - 0.5 * 0.96 ** (step * group["momentum_decay"]))

    def _upgrade(self, load: Load, /) -> None:
        """MindSpore does not store `mu_product`."""
        super()._upgrade(load)
        products = iter(self.mu_product)
        for group in self.param_groups if self._count in load.values else ():
            product = self._mu(group, F.arange(1, int(load.values[self._count]) + 1).float()).prod().item()
            load.fill([next(products) for _ in group["params"]], product)

    def _direction(self, group: Group, gradient: Tensor, mean: Parameter, square: Parameter, kept: Parameter) -> Tensor:
        (beta1, beta2), step = group["betas"], self._step.astype(gradient.dtype)
        now, then = self._mu(group, step), self._mu(group, step + 1)
        product = F.assign(kept, F.where(step == 1, 1.0, kept) * now)
        first = (1 - now) / (1 - product) * gradient + then / (1 - product * then) * average(mean, gradient, beta1)
        return first / (F.sqrt(self._corrected(average(square, gradient * gradient, beta2), beta2)) + group["eps"])


class Rprop(_Method, lr=1e-2, etas=(0.5, 1.2), step_sizes=(1e-6, 50), maximize=False):
    _slots = ("prev", "step_size")

    def _decayed(self, _group: Group, _weight: Parameter, gradient: Tensor) -> Tensor:
        return gradient

    def _direction(self, group: Group, gradient: Tensor, previous: Parameter, size: Parameter) -> Tensor:
        (shrink, grow), turn = group["etas"], gradient * previous
        scaled = size * F.where(turn > 0, grow, F.where(turn < 0, shrink, 1.0))
        F.assign(size, F.clamp(F.where(self._step == 1, group["lr"], scaled), *group["step_sizes"]))
        return F.sign(F.assign(previous, F.where(turn < 0, 0, gradient))) * size / group["lr"]


class Adagrad(
    _Method, lr=1e-2, lr_decay=0.0, weight_decay=0.0, initial_accumulator_value=0.0, eps=1e-10, maximize=False
):
    _slots = ("accum",)

    def _new_slots(self, slot: str, group: Group) -> ParameterTuple:
        return slots_for(group["params"], slot, group["initial_accumulator_value"])

    def _upgrade(self, load: Load, /) -> None:
        """msc 0.1, which named the count `state_step`, left the initial value out of `accum`."""
        super()._upgrade(load)
        starts = [group["initial_accumulator_value"] for group in self.param_groups for _ in group["params"]]
        for sums, start in zip(self.accum, starts):
            if sums in load.values and load.keys.get(self._count, "").endswith("state_step"):
                load.values[sums] = load.values[sums] + start

    def _direction(self, group: Group, gradient: Tensor, accum: Parameter) -> Tensor:
        total = F.assign_add(accum, gradient * gradient)
        return gradient / (F.sqrt(total) + group["eps"]) / (1 + (self._step - 1) * group["lr_decay"])


class Adadelta(_Method, lr=1.0, rho=0.9, eps=1e-6, weight_decay=0.0, maximize=False):
    _slots, _unlisted = ("accum", "accum_update"), ("step_t",)

    def _direction(self, group: Group, gradient: Tensor, square: Parameter, moved: Parameter) -> Tensor:
        rho, eps = group["rho"], group["eps"]
        step = F.sqrt(moved + eps) / F.sqrt(average(square, gradient * gradient, rho) + eps) * gradient
        average(moved, step * step, rho)
        return step


class RMSprop(_Method, lr=1e-2, alpha=0.99, eps=1e-8, weight_decay=0.0, momentum=0.0, centered=False, maximize=False):
    _slots, _unlisted = ("mean_grad", "mean_square", "moment"), ("step_t",)

    def _direction(
        self, group: Group, gradient: Tensor, mean: Parameter, square: Parameter, moment: Parameter
    ) -> Tensor:
        spread = average(square, gradient * gradient, group["alpha"])
        if group["centered"]:
            spread = spread - F.square(average(mean, gradient, group["alpha"]))
        return F.assign(moment, moment * group["momentum"] + gradient / (F.sqrt(spread) + group["eps"]))
