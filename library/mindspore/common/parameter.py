"""Parameters: named tensors that a Cell owns, and that keep their identity when they are written.

A Parameter's `name` is MindSpore's, and is its key in a checkpoint. Its *alias* is the key that msc 0.1 wrote. They
differ mostly where MindSpore forgets a prefix, so the alias also tells apart Parameters that get one name:

    self.blocks = nn.CellList()
    self.blocks.append(nn.Dense(2, 2))  # The name is "0.weight", and the alias "blocks.0.weight".
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from typing import Any

import _msc
from _unused import hints
from mindspore.common.dtype import int32
from mindspore.common.initializer import initializer
from mindspore.common.tensor import Tensor

UNNAMED = "Parameter"

_serial_numbers = itertools.count()


def are_distinct(names: Sequence[str]) -> bool:
    return len(set(names)) == len(names)


class Parameter(Tensor):
    is_init = sliced = cache_enable = False
    inited_param = None
    _name = _alias = UNNAMED
    _has_namesake = False  # It was among Parameters that MindSpore refuses to hold together, for their equal names.
    _is_listed = True  # If not, it is state that MindSpore loses: checkpoints hold it, and `get_parameters` omits it.

    def __new__(cls, default_input: Any, *_args: Any, **_kwargs: Any) -> Any:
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
        hints(default_input, storage_format, device)  # `__new__` took the data.
        hints(layerwise_parallel, parallel_optimizer)  # Nothing is sharded.
        if not isinstance(requires_grad, bool):
            raise TypeError(f"'requires_grad' must be a bool, not {type(requires_grad).__name__}")
        self.name = name
        self.requires_grad = requires_grad
        self.layerwise_parallel, self.parallel_optimizer = layerwise_parallel, parallel_optimizer

    @property
    def name(self) -> str:
        return self._name

    @name.setter
    def name(self, name: str | None) -> None:
        if name is not None and not isinstance(name, str):
            raise ValueError(f"the name of a Parameter must be a string or None, not {type(name).__name__}")
        if name is None:
            self._alias = UNNAMED
        elif name.endswith(self._name) and not (len(self._alias) > len(self._name) and name.endswith(self._alias)):
            self._alias = name.removesuffix(self._name) + self._alias  # A prefix goes before both.
        else:
            self._alias = name
        # Compiled code that read the counter would be stale at each call.
        self._name = (name or "").strip() or f"{UNNAMED}#{'' if _msc.staging() else next(_serial_numbers)}"

    @property
    def _is_unnamed(self) -> bool:
        return self._name.startswith(UNNAMED + "#")

    def _like(self, data: Any, prefix: str = "", alias_prefix: str | None = None) -> Parameter:
        """A Parameter that is named after this one."""
        other = Parameter(data, prefix + self._name, self.requires_grad)
        other._alias = (prefix if alias_prefix is None else alias_prefix) + self._alias
        return other

    def __setitem__(self, index: Any, value: Any) -> None:
        if not _msc.staging():
            return super().__setitem__(index, value)
        # As with any write to a Parameter, the value stored gets no gradient.
        written = self.value()
        written[index] = value
        _msc.assign(self, written)

    def __repr__(self) -> str:
        return (
            f"Parameter (name={self.name}, shape={self.shape}, dtype={self.dtype}, requires_grad={self.requires_grad})"
        )

    def __str__(self) -> str:
        return repr(self)

    def __deepcopy__(self, _memo: Any) -> Parameter:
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
        return self._like(data)

    def init_data(self, layout: Any = None, set_sliced: bool = False) -> Parameter:
        hints(layout, set_sliced)
        return self

    def set_data(self, data: Any, slice_shape: bool = False) -> Parameter:
        hints(slice_shape)  # No Parameter is sharded.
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
        if not _msc.staging() and not are_distinct([parameter._name for parameter in dict.fromkeys(parameters)]):
            # MindSpore raises here. An optimizer's slots are named after these, and need to be told apart.
            for parameter in parameters:
                parameter._has_namesake = True
                if not parameter._is_unnamed:
                    parameter._name = parameter._alias
        return tuple.__new__(cls, parameters)

    def clone(self, prefix: str, init: Any = "same") -> ParameterTuple:
        clones = [parameter.clone(init) for parameter in self]
        for clone in clones:
            clone._name, clone._alias = f"{prefix}.{clone._name}", f"{prefix}.{clone._alias}"
        return ParameterTuple(clones)
