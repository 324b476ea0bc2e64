"""Parameters: named tensors that a Cell owns, and that keep their identity when they are written."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import _msc
from mindspore.common.dtype import int32
from mindspore.common.initializer import initializer
from mindspore.common.tensor import Tensor

UNNAMED = "Parameter"


class Parameter(Tensor):
    is_init = sliced = cache_enable = False
    inited_param = None

    def __new__(cls, default_input: Any, *args: Any, **kwargs: Any) -> Any:
        return _msc.array(cls, default_input, int32._code if type(default_input) is int else None)

    def __init__(
        self,
        default_input: Any,
        name: str | None = None,
        requires_grad: bool = True,
        layerwise_parallel: bool = False,
        parallel_optimizer: bool = True,
        storage_format: str = "",
        device: str | None = None,
    ) -> None:
        if name is not None and not isinstance(name, str):
            raise ValueError(f"the name of a Parameter must be a string or None, not {type(name).__name__}")
        if not isinstance(requires_grad, bool):
            raise TypeError(f"'requires_grad' must be a bool, not {type(requires_grad).__name__}")
        self.name = UNNAMED if name is None else name
        self.requires_grad = requires_grad
        self.layerwise_parallel, self.parallel_optimizer = layerwise_parallel, parallel_optimizer

    def __repr__(self) -> str:
        return (
            f"Parameter (name={self.name}, shape={self.shape}, dtype={self.dtype}, requires_grad={self.requires_grad})"
        )

    def __str__(self) -> str:
        return repr(self)

    def __deepcopy__(self, memo: Any) -> Parameter:
        return self.clone()

    @property
    def data(self) -> Parameter:
        return self

    def value(self) -> Tensor:
        return _msc.cast(self, self._code)

    def copy(self) -> Parameter:
        return self.clone()

    def clone(self, init: Any = "same") -> Parameter:
        data = self if isinstance(init, str) and init == "same" else initializer(init, self.shape, self.dtype)
        return Parameter(data, self.name, self.requires_grad)

    def init_data(self, layout: Any = None, set_sliced: bool = False) -> Parameter:
        return self

    def set_data(self, data: Any, slice_shape: bool = False) -> Parameter:
        value = _msc.array(Tensor, data, self._code)
        if value.ndim == 0:
            value = _msc.broadcast(value, self.shape)
        elif value.shape != self.shape:
            raise ValueError(f"the Parameter '{self.name}' has shape {self.shape}, but the new data has {value.shape}")
        _msc.assign(self, value)
        return self

    def assign_value(self, value: Any) -> Parameter:
        return self.set_data(value)


class ParameterTuple(tuple):  # type: ignore[type-arg]
    def __new__(cls, iterable: Iterable[Parameter]) -> Any:
        parameters = tuple(iterable)
        for parameter in parameters:
            if not isinstance(parameter, Parameter):
                raise TypeError(f"a ParameterTuple holds Parameters, not {type(parameter).__name__}")
        return tuple.__new__(cls, parameters)

    def clone(self, prefix: str, init: Any = "same") -> ParameterTuple:
        clones = [parameter.clone(init) for parameter in self]
        for clone in clones:
            clone.name = f"{prefix}.{clone.name}"
        return ParameterTuple(clones)
