"""Cells that wrap a network for training and evaluation."""

from typing import Any

from _unused import hints
from mindspore._typing import Function
from mindspore.common._trees import leaves, mapped_tensors
from mindspore.common.dtype import float32
from mindspore.common.parameter import Parameter, ParameterTuple
from mindspore.common.tensor import Tensor
from mindspore.context import ParallelMode, get_auto_parallel_context
from mindspore.nn._loading import Load
from mindspore.nn.cell import Cell
from mindspore.nn.grad_reducer import DistributedGradReducer
from mindspore.nn.hooks import cast_floats
from mindspore.nn.layer.basic import Identity
from mindspore.nn.optim.optimizer import Optimizer
from mindspore.ops import function as F
from mindspore.ops.composite import GradOperation


class WithLossCell(Cell):
    def __init__(self, backbone: Cell, loss_fn: Function) -> None:
        super().__init__(auto_prefix=False)
        self._backbone = backbone
        self._loss_fn = loss_fn

    def construct(self, data: Any, label: Any) -> Tensor:
        return self._loss_fn(self._backbone(data), label)

    @property
    def backbone_network(self) -> Cell:
        return self._backbone


class WithEvalCell(Cell):
    def __init__(self, network: Cell, loss_fn: Function, add_cast_fp32: bool = False) -> None:
        super().__init__(auto_prefix=False)
        self._network = network
        self._loss_fn = loss_fn
        self.add_cast_fp32 = add_cast_fp32

    def construct(self, data: Any, label: Any) -> tuple[Any, Any, Any]:
        outputs = self._network(data)
        if self.add_cast_fp32:
            outputs, label = cast_floats((outputs, label), float32)
        return self._loss_fn(outputs, label), outputs, label


class WithGradCell(Cell):
    def __init__(self, network: Cell, loss_fn: Function | None = None, sens: Any = None) -> None:
        super().__init__(auto_prefix=False)
        self.network = network if loss_fn is None else WithLossCell(network, loss_fn)
        self.weights = ParameterTuple(network.trainable_params())
        self.sens = sens
        self.network.set_train()

    def construct(self, *inputs: Any) -> Any:
        seed = () if self.sens is None else (self.sens,)
        return GradOperation(False, True, bool(seed))(self.network, self.weights)(*inputs, *seed)


class ForwardValueAndGrad(Cell):
    def __init__(
        self,
        network: Any,
        weights: Any = None,
        get_all: bool = False,
        get_by_list: bool = False,
        sens_param: bool = False,
    ) -> None:
        super().__init__(auto_prefix=False)
        self.network = network
        self.weights = weights
        self.grad = GradOperation(get_all, get_by_list, sens_param)

    def construct(self, *inputs: Any) -> Any:
        return self.grad.with_value(self.network, self.weights, inputs)


class ParameterUpdate(Cell):
    def __init__(self, param: Parameter) -> None:
        super().__init__(auto_prefix=False)
        if not isinstance(param, Parameter):
            raise TypeError(f"'param' must be a Parameter, not {type(param).__name__}")
        self._param = param

    def construct(self, x: Tensor) -> Tensor:
        F.assign(self._param, x)
        return x


class TrainOneStepCell(Cell):
    def __init__(self, network: Cell, optimizer: Optimizer, sens: Any = None, return_grad: bool = False) -> None:
        super().__init__(auto_prefix=False)
        self.network = network
        self.optimizer = optimizer
        self.weights = optimizer.parameters
        self.grad = GradOperation(get_by_list=True, sens_param=True)
        self.sens = 1.0 if sens is None else sens
        self.return_grad = return_grad
        self.reducer_flag = get_auto_parallel_context("parallel_mode") == ParallelMode.DATA_PARALLEL
        self.grad_reducer = DistributedGradReducer(self.weights) if self.reducer_flag else Identity()

    def _gradients(self, inputs: tuple[Any, ...], scale: Any) -> tuple[Any, tuple[Tensor, ...]]:
        """The loss, and the gradients of `scale` times the loss."""

        def scaled(*given: Any) -> tuple[Any, Any]:
            loss = self.network(*given)
            return mapped_tensors(lambda part: part * scale, loss), loss

        gradients, (loss,) = F.grad(scaled, None, self.weights, True)(*inputs)
        return loss, self.grad_reducer(gradients)

    def construct(self, *inputs: Any) -> Any:
        loss, gradients = self._gradients(inputs, self.sens)
        self.optimizer(gradients)
        return (loss, dict(zip([weight.name for weight in self.weights], gradients))) if self.return_grad else loss


class FixedLossScaleUpdateCell(Cell):
    def __init__(self, loss_scale_value: float) -> None:
        self.loss_scale_value = loss_scale_value

    def get_loss_scale(self) -> float:
        return self.loss_scale_value

    def construct(self, loss_scale: Parameter, overflow: Tensor) -> Tensor:
        hints(loss_scale)
        return overflow


def all_finite(inputs: Any) -> Tensor:
    return F.stack([F.isfinite(x).all() for x in leaves(inputs)]).all()


def rescale(scale: Parameter, factor: float, overflow: Tensor, grows: Tensor) -> None:
    calm = F.where(grows & F.isfinite(scale * factor), scale * factor, scale)
    F.assign(scale, F.where(overflow, F.maximum(scale / factor, 1), calm))


class DynamicLossScaleUpdateCell(FixedLossScaleUpdateCell):
    """Divides the scale after an overflow, and multiplies it after `scale_window` steps without one."""

    def __init__(self, loss_scale_value: float, scale_factor: float, scale_window: int) -> None:
        super().__init__(loss_scale_value)
        self.scale_factor, self.scale_window = scale_factor, scale_window
        self.cur_iter = Parameter(1, "current_iterator_step")
        self.last_overflow_iter = Parameter(0, "last_overflow_iterator_step")
        self._aliases["cur_iter"] = self.cur_iter._alias = "calm_steps"

    def _upgrade(self, load: Load, /) -> None:
        if load.keys.get(self.cur_iter, "").endswith("calm_steps"):  # The one counter of msc 0.1.
            load.fill([self.last_overflow_iter], -1)

    def construct(self, loss_scale: Parameter, overflow: Tensor) -> Tensor:
        grows = self.cur_iter - self.last_overflow_iter >= self.scale_window
        rescale(loss_scale, self.scale_factor, overflow, grows)
        F.assign(self.last_overflow_iter, F.where(overflow | grows, self.cur_iter, self.last_overflow_iter))
        F.assign_add(self.cur_iter, 1)
        return overflow


class TrainOneStepWithLossScaleCell(TrainOneStepCell):
    def __init__(self, network: Cell, optimizer: Optimizer, scale_sense: Any) -> None:
        super().__init__(network, optimizer)
        self.loss_scaling_manager = scale_sense if isinstance(scale_sense, Cell) else None
        scale = scale_sense.get_loss_scale() if isinstance(scale_sense, Cell) else scale_sense
        self.scale_sense = Parameter(Tensor(scale, float32), "scale_sense")

    def set_sense_scale(self, sens: Tensor) -> None:
        self.scale_sense.set_data(sens)

    def construct(self, *inputs: Any) -> tuple[Any, Tensor, Tensor]:
        scale = self.scale_sense.value()
        loss, gradients = self._gradients(inputs, scale)
        overflow = ~all_finite(gradients)
        if self.loss_scaling_manager is not None:
            self.loss_scaling_manager(self.scale_sense, overflow)
        if not overflow:
            self.optimizer(tuple([(gradient / scale).astype(gradient.dtype) for gradient in gradients]))
        return loss, overflow, scale
