"""The functions of mindspore.numpy that follow MindSpore's rules for dtypes, indices or random numbers."""

from typing import Any

import _msc
import numpy
from mindspore import ops
from mindspore._arguments import as_tuple, spread
from mindspore.common._trees import leaves
from mindspore.common.dtype import Type, all_types, float32, float_type, int32
from mindspore.common.tensor import Tensor
from mindspore.numpy._adapter import dtype_of, narrowed


def asarray(a: Any, dtype: Any = None) -> Tensor:
    if dtype is not None:
        return _msc.array(Tensor, a, dtype_of(dtype)._code)
    if isinstance(a, Tensor):
        return a
    return _msc.array(Tensor, a) if leaves(a) else narrowed(_msc.array(Tensor, a))


def array(obj: Any, dtype: Any = None, copy: bool = True, ndmin: int = 0) -> Tensor:
    result = asarray(obj, dtype)
    result = result.reshape((1,) * (ndmin - result.ndim) + result.shape)
    return result.copy() if copy else result


def copy(a: Any) -> Tensor:
    return array(a)


def asfarray(a: Any, dtype: Any = float32) -> Tensor:
    return asarray(a, dtype if dtype_of(dtype) in float_type else float32)


def take(a: Any, indices: Any, axis: int | None = None, mode: str = "clip") -> Tensor:
    return asarray(a).take(indices, axis, mode)


def isscalar(element: Any) -> bool:
    return isinstance(element, (bool, int, float, str))


def unique(x: Tensor, return_inverse: bool = False) -> Any:
    """In order of first appearance."""
    values, inverse = ops.unique(asarray(x).reshape(-1))
    return (values, inverse) if return_inverse else values


def result_type(*arrays_and_dtypes: Any) -> Type:
    operands = [
        asarray(item) if isinstance(item, (Tensor, int, float, tuple, list)) else asarray(0, item)
        for item in arrays_and_dtypes
    ]
    return all_types[_msc.result_type(*operands)]


def promote_types(type1: Any, type2: Any) -> Type:
    return result_type(type1, type2)


def rand(*shape: Any, dtype: Any = float32) -> Tensor:
    return ops.rand(spread(shape), dtype=dtype_of(dtype))


def randn(*shape: Any, dtype: Any = float32) -> Tensor:
    return ops.randn(spread(shape), dtype=dtype_of(dtype))


def randint(minval: int, maxval: int | None = None, shape: Any = None, dtype: Any = int32) -> Tensor:
    low, high = (0, minval) if maxval is None else (minval, maxval)
    return ops.randint(low, high, (1,) if shape is None else as_tuple(shape), dtype=dtype_of(dtype))


class _Grid:
    def __init__(self, name: str) -> None:
        self._name = name

    def __getitem__(self, key: Any) -> Any:
        return narrowed(getattr(numpy, self._name)[key])


mgrid = _Grid("mgrid")
ogrid = _Grid("ogrid")
