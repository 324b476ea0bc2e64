"""Writes stored values into a network."""

from collections.abc import Callable, Iterable
from typing import Any

import _msc
from _array.creation import full
from _array.precision import widened
from mindspore._typing import Function
from mindspore.common.dtype import float32
from mindspore.common.tensor import Tensor
from mindspore.nn._matching import Keys


class Load:
    """The values that `keys` pick for the network's Parameters and buffers.

    MindSpore and msc 0.1 store some Cells' state in another form, or not at all. Each Cell's `_upgrade` therefore sees
    the values first. It may change them, add to them, and leave in `later` what is to be done once they are assigned.
    """

    def __init__(self, cells: Iterable[tuple[str, Any]], keys: Keys, stored: dict[str, Any]) -> None:
        self.keys, self.values = keys, {target: stored[key] for target, key in keys.items()}
        for target, value in self.values.items():
            if not isinstance(value, Tensor):
                raise TypeError(f"the value for '{keys[target]}' must be a Parameter, not {type(value).__name__}")
        self.later: list[Callable[[], None]] = []
        for _, cell in cells:
            cell._upgrade(self)
        used = set(keys.values())
        self.unused = [key for key in stored if key not in used]

    def fill(self, parameters: Iterable[Tensor], number: float | None = None) -> None:
        """Those that were not stored get `number`, or keep their value."""
        for parameter in parameters:
            if parameter not in self.values:
                self.values[parameter] = parameter if number is None else full(parameter, parameter.shape, number)

    def widen_state(self, optimizer: Any) -> None:
        """MindSpore and msc 0.1 keep the state of a half-precision weight in half precision."""
        weights = {*optimizer.parameters}
        for state in optimizer._keyed().values():
            if state in self.values and state not in weights and state.dtype is float32:
                self.values[state] = widened(self.values[state])

    def left_out(self, named: Any) -> list[str]:
        """MindSpore stores no empty tensor."""
        return [name for name, target in named if target not in self.values and target.size]

    def assign(self, allows_cast: Function) -> None:
        """An error changes nothing."""
        for target, value in self.values.items():
            if (value.dtype is not target.dtype and not allows_cast(value, target)) or (
                value.shape != target.shape and not value.size == target.size == 1
            ):
                raise RuntimeError(
                    f"'{self.keys[target]}' is {target.dtype} with shape {target.shape} in the network, "
                    f"but {value.dtype} with shape {value.shape} in the checkpoint"
                )
        for target, value in self.values.items():
            if value is not target:
                _msc.assign(target, value.astype(target.dtype, copy=False).reshape(target.shape))
                if not _msc.staging():
                    target.__buffer__()  # Reads a large tensor from its file, now that its old data has been freed.
        for finish in self.later:
            finish()
