"""Linear algebra with PyTorch's parameters."""

from typing import Any

from mindspore._typing import Axes
from mindspore.common.tensor import Tensor
from mindspore.ops import function as F
from mindspore.ops.function import inverse as inv, norm, qr  # noqa: F401


def vector_norm(x: Tensor, ord: float = 2, dim: Axes = None, keepdim: bool = False, *, dtype: Any = None) -> Tensor:
    return F.vector_norm(x, ord, dim, keepdim, dtype=dtype)


def matrix_norm(A: Tensor, ord: Any = "fro", dim: Any = (-2, -1), keepdim: bool = False, *, dtype: Any = None) -> Any:  # noqa: N803
    return F.matrix_norm(A, ord, dim, keepdim, dtype=dtype)
