"""Forward and reverse derivatives as Cells."""

from typing import Any

from mindspore._typing import Function
from mindspore.nn.cell import Cell
from mindspore.ops import function as F
from mindspore.ops.function.transformation import bare


class Jvp(Cell):
    def __init__(self, fn: Function) -> None:
        self.fn = fn
        if isinstance(fn, Cell):
            fn._set_names("first_grad_single_value.fn.")  # As MindSpore names its Parameters.

    def construct(self, *args: Any) -> Any:
        """The last argument holds the inputs' tangents."""
        return F.jvp(self.fn, args[:-1], args[-1])


class Vjp(Cell):
    def __init__(self, fn: Function) -> None:
        self.fn = fn

    def construct(self, *args: Any) -> Any:
        """The last argument holds the outputs' gradients."""
        out, pull = F.vjp(self.fn, *args[:-1])
        return out, bare(pull(args[-1]))
