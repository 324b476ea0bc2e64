"""NumPy's functions on tensors, with derivatives. Those not defined here are the numpy library's, adapted."""

from typing import Any

from mindspore.common.dtype import (
    bool_, float16, float32, float32 as float_, float64, int8, int16, int32, int32 as int_, int64, uint8, uint16,
    uint32, uint32 as uint, uint64,
)  # fmt: skip
from mindspore.numpy import _adapter
from mindspore.numpy._special_cases import (
    array, asarray, asfarray, copy, isscalar, mgrid, ogrid, promote_types, rand, randint, randn, result_type, take,
    unique,
)  # fmt: skip

pi = 3.141592653589793
inf = PINF = float("inf")
NINF = -inf
nan = float("nan")


def __getattr__(name: str) -> Any:
    return _adapter.function_named(name)
