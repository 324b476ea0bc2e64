"""Cells that have settings and no Parameters."""

from typing import Any

from mindspore._arguments import bind_settings
from mindspore._typing import Function
from mindspore.nn.cell import Cell


class Stateless(Cell):
    """The keywords of a subclass's definition are its constructor's parameters. `...` means that one has no default."""

    _defaults: dict[str, Any] = {}

    def __init_subclass__(cls, **defaults: Any) -> None:
        if defaults:
            cls._defaults = defaults

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        for name, value in bind_settings(type(self).__name__, self._defaults, args, kwargs).items():
            setattr(self, name, value)


def layer(name: str, function: Function, /, **defaults: Any) -> Any:
    """The class of a Cell that calls `function` with its inputs, and then its settings in order."""

    def construct(self: Stateless, *inputs: Any) -> Any:
        return function(*inputs, *[getattr(self, setting) for setting in defaults])

    return type(name, (Stateless,), {"construct": construct, "_defaults": defaults, "__module__": "mindspore.nn"})
