"""Aliases for annotations. Nothing reads them at run time, so this module is never loaded."""

from collections.abc import Callable, Sequence
from typing import Any

from _msc import Array

Number = bool | int | float
Operand = Array | Number
Ints = int | Sequence[int]
Axes = Ints | None
Function = Callable[..., Any]
