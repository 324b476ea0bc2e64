"""Mixed precision, and the scaling of losses that keeps small float16 gradients from vanishing."""

from typing import Any

from _unused import hints, refuse
from mindspore._arguments import one_of
from mindspore.common._trees import mapped_tensors
from mindspore.common.dtype import Type, float16, float32
from mindspore.common.parameter import Parameter
from mindspore.common.tensor import Tensor
from mindspore.nn import wrap
from mindspore.nn.cell import Cell
from mindspore.nn.hooks import cast_floats
from mindspore.nn.layer.basic import Dense
from mindspore.nn.layer.conv import _Conv
from mindspore.nn.layer.normalization import LayerNorm, _BatchNorm
from mindspore.nn.wrap import all_finite as all_finite
from mindspore.ops import function as F


def _compute_in(cell: Cell, inside: Type, outside: Type) -> None:
    cell.to_float(inside).register_forward_hook(lambda _cell, _inputs, output: cast_floats(output, outside))


def auto_mixed_precision(network: Cell, amp_level: str = "O0", dtype: Type = float16) -> Cell:
    """O1 lowers dense and convolution layers, O2 all but normalization, and O3 everything. Outputs are float32."""
    one_of(amp_level, ("O0", "O1", "O2", "O3", "auto"), "amp_level")
    if amp_level in ("O2", "O3"):
        _compute_in(network, dtype, float32)
    if amp_level == "O1":  # MindSpore rebuilds the network, which names its Parameters anew.
        for name, cell in network.name_cells().items() if network._auto_prefix else ():
            cell._set_names(name + ".")
    for _, cell in network.cells_and_names():
        if amp_level in ("O1", "auto") and isinstance(cell, (Dense, _Conv)):
            _compute_in(cell, dtype, float32)
        elif amp_level == "O2" and isinstance(cell, (_BatchNorm, LayerNorm)) and cell is not network:
            _compute_in(cell, float32, dtype)
    return network


def build_train_network(
    network: Cell,
    optimizer: Any,
    loss_fn: Any = None,
    level: str = "O0",
    boost_level: str = "O0",
    *,
    loss_scale_manager: Any = None,
    keep_batchnorm_fp32: bool | None = None,
) -> Cell:
    refuse("build_train_network", boost_level=boost_level != "O0")
    if level in ("O2", "O3") and keep_batchnorm_fp32 is not None:
        level = "O2" if keep_batchnorm_fp32 else "O3"
    network = auto_mixed_precision(network, level)
    network = network if loss_fn is None else wrap.WithLossCell(network, loss_fn)
    update = loss_scale_manager and loss_scale_manager.get_update_cell()
    if update is not None:
        return wrap.TrainOneStepWithLossScaleCell(network, optimizer, update).set_train()
    return wrap.TrainOneStepCell(
        network, optimizer, loss_scale_manager and loss_scale_manager.get_loss_scale()
    ).set_train()


class FixedLossScaleManager:
    def __init__(self, loss_scale: float = 128.0, drop_overflow_update: bool = True) -> None:
        self._loss_scale, self._drops = loss_scale, drop_overflow_update

    def get_loss_scale(self) -> float:
        return self._loss_scale

    def get_drop_overflow_update(self) -> bool:
        return self._drops

    def get_update_cell(self) -> Cell | None:
        return wrap.FixedLossScaleUpdateCell(self._loss_scale) if self._drops else None


class DynamicLossScaleManager(FixedLossScaleManager):
    def __init__(self, init_loss_scale: float = 2**24, scale_factor: float = 2, scale_window: int = 2000) -> None:
        super().__init__(init_loss_scale)
        self.scale_factor, self.scale_window = scale_factor, scale_window

    def get_update_cell(self) -> Cell:
        return wrap.DynamicLossScaleUpdateCell(self._loss_scale, self.scale_factor, self.scale_window)


class StaticLossScaler:
    def __init__(self, scale_value: float) -> None:
        self.scale_value = Parameter(Tensor(scale_value, float32), "scale_value")

    def scale(self, inputs: Any) -> Any:
        return mapped_tensors(lambda x: x * self.scale_value.astype(x.dtype), inputs)

    def unscale(self, inputs: Any) -> Any:
        return mapped_tensors(lambda x: (x / self.scale_value).astype(x.dtype), inputs)

    def adjust(self, grads_finite: Tensor) -> bool:
        hints(grads_finite)
        return False


class DynamicLossScaler(StaticLossScaler):
    def __init__(self, scale_value: float, scale_factor: float, scale_window: int) -> None:
        super().__init__(scale_value)
        self.scale_factor, self.scale_window = scale_factor, scale_window
        self.counter = Parameter(0, "counter")
        self.counter._alias = "calm_steps"

    def adjust(self, grads_finite: Tensor) -> bool:
        overflow, grows = F.logical_not(grads_finite), self.counter + 1 >= self.scale_window
        wrap.rescale(self.scale_value, self.scale_factor, overflow, grows)
        F.assign(self.counter, F.where(overflow | grows, 0, self.counter + 1))
        return True
