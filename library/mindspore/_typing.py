"""Aliases for annotations. Nothing reads them at run time, so this module is never loaded."""

from collections.abc import Callable, Sequence
from typing import Any

from mindspore.common.tensor import Tensor

Number = bool | int | float
Operand = Tensor | Number
Ints = int | Sequence[int]
Axes = Ints | None
Function = Callable[..., Any]
