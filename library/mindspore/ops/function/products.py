"""Matrix and tensor products, norms and distances."""

import itertools
from collections.abc import Sequence
from typing import Any

import _msc
from _array import linalg, products, statistics
from _array.axes import as_tuple, axis_of
from _array.dtypes import FLOAT64
from _array.elementwise import inexact, isfinite
from _array.indexing import diagonal
from _array.manipulation import matrix_transpose, moveaxis, squeeze, stack, with_rank
from _array.norms import length, vector_norm
from _array.precision import in_float32, rounded, widened
from _array.products import outer
from _msc import matmul
from mindspore._arguments import axes_of
from mindspore._typing import Axes
from mindspore.common.dtype import Type
from mindspore.common.tensor import Tensor
from mindspore.ops.function.creation import meshgrid, triu_indices


def dense(input: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    output = matmul(input, _msc.transpose(weight))
    return output if bias is None else output + bias


@in_float32
def bidense(input1: Tensor, input2: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    output = einsum("...i,oij,...j->...o", input1, weight, input2)
    return output if bias is None else output + bias


def mm(input: Tensor, mat2: Tensor) -> Tensor:
    if input.ndim != 2 or mat2.ndim != 2:
        raise ValueError(f"mm multiplies matrices, but got shapes {input.shape} and {mat2.shape}")
    return matmul(input, mat2)


def transposed_matmul(a: Tensor, b: Tensor, transpose_a: bool = False, transpose_b: bool = False) -> Tensor:
    if a.ndim < 2 or b.ndim < 2:
        raise ValueError(f"tensors of rank 2 or more are needed, but got shapes {a.shape} and {b.shape}")
    return matmul(matrix_transpose(a) if transpose_a else a, matrix_transpose(b) if transpose_b else b)


def bmm(input_x: Tensor, mat2: Tensor) -> Tensor:
    return transposed_matmul(input_x, mat2)


@in_float32
def addmm(input: Tensor, mat1: Tensor, mat2: Tensor, *, beta: float = 1, alpha: float = 1) -> Tensor:
    return beta * input + alpha * matmul(mat1, mat2)


def baddbmm(input: Tensor, batch1: Tensor, batch2: Tensor, beta: float = 1, alpha: float = 1) -> Tensor:
    return addmm(input, batch1, batch2, beta=beta, alpha=alpha)


@in_float32
def addbmm(input: Tensor, batch1: Tensor, batch2: Tensor, *, beta: float = 1, alpha: float = 1) -> Tensor:
    return beta * input + alpha * _msc.sum(matmul(batch1, batch2), 0)


@in_float32
def addr(x: Tensor, vec1: Tensor, vec2: Tensor, *, beta: float = 1, alpha: float = 1) -> Tensor:
    return beta * x + alpha * outer(vec1, vec2)


def batch_dot(x1: Tensor, x2: Tensor, axes: Any = None) -> Tensor:
    left, right = (x1.ndim - 1, max(x2.ndim - 2, 1)) if axes is None else (as_tuple(axes) * 2)[:2]
    a, b = moveaxis(x1, left, -1), moveaxis(x2, right, 1)
    flat = matmul(a.reshape(len(a), -1, a.shape[-1]), b.reshape(len(b), b.shape[1], -1))
    return flat.reshape(a.shape[:1] + (a.shape[1:-1] + b.shape[2:] or (1,)))


def cross(input: Tensor, other: Tensor, dim: int | None = None) -> Tensor:
    """By default along the first axis of extent 3."""
    if dim is None and 3 not in input.shape:
        raise ValueError(f"a cross product needs an axis of extent 3, but the shape is {input.shape}")
    axis = input.shape.index(3) if dim is None else dim
    return moveaxis(products.cross(moveaxis(input, axis, -1), moveaxis(other, axis, -1)), -1, axis).copy()


def trace(input: Tensor) -> Tensor:
    return _msc.sum(diagonal(input, 0, 0, 1), -1)


def block_diag(*inputs: Tensor) -> Tensor:
    return linalg.block_diag(inputs)


def cartesian_prod(*inputs: Tensor) -> Tensor:
    if len(inputs) == 1:
        return inputs[0].copy()
    return stack(meshgrid(*inputs, indexing="ij"), -1).reshape(-1, len(inputs))


def combinations(input: Tensor, r: int = 2, with_replacement: bool = False) -> Tensor:
    choose = itertools.combinations_with_replacement if with_replacement else itertools.combinations
    return input[Tensor(list(choose(range(len(input)), r))).long()]


def einsum(equation: str, *operands: Tensor) -> Tensor:
    return products.einsum(equation, *operands).copy()


def _in_dtype(x: Tensor, dtype: Type | None) -> Tensor:
    return inexact(x) if dtype is None else x.astype(dtype)


def matrix_norm(
    A: Tensor, ord: Any = "fro", axis: Sequence[int] = (-2, -1), keepdims: bool = False, *, dtype: Type | None = None
) -> Tensor:
    return linalg.matrix_norm(_in_dtype(A, dtype), ord, axis, keepdims)


def norm(A: Tensor, ord: Any = None, dim: Axes = None, keepdim: bool = False, *, dtype: Type | None = None) -> Tensor:
    axes = axes_of(dim, A.ndim)
    if isinstance(ord, str) and len(axes) != 2:
        raise TypeError(f"the order {ord!r} needs two axes, but got {len(axes)}")
    return linalg.norm(_in_dtype(A, dtype), ord, axes, keepdim)


@in_float32
def dist(input: Tensor, other: Tensor, p: float = 2) -> Tensor:
    return vector_norm(input - other, ord=p)


@in_float32
def cdist(x1: Tensor, x2: Tensor, p: float = 2.0) -> Tensor:
    return vector_norm(x1[..., :, None, :] - x2[..., None, :, :], -1, ord=p)


@in_float32
def pdist(input: Tensor, p: float = 2.0) -> Tensor:
    first, second = triu_indices(input.shape[-2], input.shape[-2], 1)
    return vector_norm(input[..., first, :] - input[..., second, :], -1, ord=p)


@in_float32
def cosine_similarity(x1: Tensor, x2: Tensor, dim: int = 1, eps: float = 1e-08) -> Tensor:
    size1, size2 = vector_norm(x1, dim, True), vector_norm(x2, dim, True)
    # Long vectors are scaled down first, so that no product overflows.
    scale1, scale2 = _msc.max(_msc.stop_gradient(size1), 1), _msc.max(_msc.stop_gradient(size2), 1)
    sizes = _msc.max((size1 / scale1) * (size2 / scale2), eps / scale1 / scale2)
    return squeeze(_msc.sum((x1 / scale1) * (x2 / scale2), dim, True) / sizes, dim)


@in_float32
def renorm(input: Tensor, p: float, axis: int, maxnorm: float) -> Tensor:
    kept = axis_of(axis, input.ndim)
    size = vector_norm(input[None], [each for each in range(input.ndim + 1) if each != kept + 1], True, p)[0]
    return input * (maxnorm / _msc.max(size, maxnorm))


def cov(input: Tensor, *, correction: int = 1, fweights: Any = None, aweights: Any = None) -> Tensor:
    result = statistics.cov(inexact(with_rank(input, 2)), correction, fweights, aweights)
    return result.reshape(()) if len(result) == 1 else result


def _global_norm(tensors: Sequence[Tensor], order: float) -> Tensor:
    """In float64, which holds the square of any float32."""
    wide = [_msc.cast(x, FLOAT64) for x in tensors]
    if order == 2:
        return length(_msc.sum(stack([_msc.sum(x * x) for x in wide])))
    return vector_norm(stack([vector_norm(x, ord=order) for x in wide]), ord=order)


def _scaled(x: Tensor, scale: Tensor) -> Tensor:
    wide = widened(inexact(x))
    return rounded(wide * _msc.cast(scale, wide._code), inexact(x)._code)


def clip_by_global_norm(x: Any, clip_norm: float = 1.0, use_norm: None = None) -> Any:
    if use_norm is not None:
        raise ValueError(f"'use_norm' must be None, but got {use_norm}")
    scale = clip_norm / _msc.max(_global_norm([x] if isinstance(x, Tensor) else x, 2), clip_norm)
    return _scaled(x, scale) if isinstance(x, Tensor) else tuple([_scaled(each, scale) for each in x])


def clip_by_norm(x: Any, max_norm: float, norm_type: float = 2.0, error_if_nonfinite: bool = False) -> Any:
    size = _global_norm([x] if isinstance(x, Tensor) else x, norm_type)
    if error_if_nonfinite:
        _msc.require(isfinite(size), "RuntimeError", "the total norm is not finite, so it cannot be clipped")
    scale = _msc.min(max_norm / (size + 1e-6), 1.0)
    return _scaled(x, scale) if isinstance(x, Tensor) else type(x)([_scaled(each, scale) for each in x])
