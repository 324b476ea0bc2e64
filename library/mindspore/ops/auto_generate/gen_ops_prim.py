"""Every primitive, and an instance of each."""

from typing import Any

from mindspore.ops import operations
from mindspore.ops.operations import *
from mindspore.ops.operations import _in_place_ops
from mindspore.ops.operations._in_place_ops import *

_IRREGULAR = {
    "inplace_divmod_op": "InplaceDivMod",
    "inplace_divmods_op": "InplaceDivMods",
    "inplace_index_add_op": "InplaceIndexAddExt",
    "inplace_relu_op": "InplaceReLU",
    "inplace_silu_op": "InplaceSiLU",
    "matmul_op": "MatMul",
    "relu_op": "ReLU",
}


def __getattr__(name: str) -> Any:
    """`add_op` is `Add()`, and so on."""
    if not name.endswith("_op"):
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
    class_name = _IRREGULAR.get(name) or name[:-3].title().replace("_", "")
    return (getattr(_in_place_ops, class_name, None) or getattr(operations, class_name))()
