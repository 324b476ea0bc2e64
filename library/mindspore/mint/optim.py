"""Optimizers with PyTorch's parameters. They are those of `experimental.optim`, with their state stored otherwise."""

from typing import Any

from mindspore.common.parameter import Parameter, ParameterTuple
from mindspore.common.tensor import Tensor
from mindspore.experimental import optim
from mindspore.nn._loading import Load
from mindspore.nn.optim.optimizer import slots_for


class SGD(optim._Method, **optim.SGD._defaults):
    _slots = ("momentum_buf",)

    def _new_slots(self, slot: str, group: optim.Group) -> ParameterTuple:
        return slots_for(group["params"], slot, alias="accum")

    def _direction(self, group: optim.Group, gradient: Tensor, accum: Parameter) -> Tensor:
        return optim.with_momentum(group, gradient, accum, self._step == 1)


class _FloatCount(optim.Adam):
    _unlisted = ("max_exp_avg_sq",)
    _first_count = 0

    def _initial_count(self) -> Any:
        return [float(self._first_count)]

    def _upgrade(self, load: Load, /) -> None:
        super()._upgrade(load)
        count = load.values.get(self._count)
        if count is not None and not count.is_floating_point():  # msc 0.1 counted in integers, from 0.
            load.values[self._count] = (count + self._first_count).astype(self._count.dtype)

    @property
    def _step(self) -> Tensor:
        return self._count[0] - self._first_count


class Adam(_FloatCount):
    pass


class AdamW(_FloatCount, optim.AdamW, **optim.AdamW._defaults):
    _first_count = -1
