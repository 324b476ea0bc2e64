"""Forward and reverse derivatives as Cells."""

from typing import Any

from mindspore._arguments import as_tuple
from mindspore.nn.cell import Cell
from mindspore.ops import function as F
