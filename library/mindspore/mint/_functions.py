"""The functions of `mint` that differ from those of `ops`, in their parameters or their results."""

from collections.abc import Sequence
from typing import Any

import _msc
from _array.axes import along, axis_of
from _unused import hints
from mindspore._arguments import as_tuple
from mindspore._typing import Axes, Function, Ints, Operand
from mindspore.common.dtype import Type, float32, float64, int64
from mindspore.common.tensor import Tensor
from mindspore.ops import function as F


def _positions(result: tuple[Tensor, Tensor]) -> tuple[Tensor, Tensor]:
    return result[0], result[1].astype(int64)


def _reducing(reduce: Function) -> Function:
    return lambda input, dim=None, keepdim=False: reduce(input, dim, keepdim)


def _spread(measure: Function) -> Function:
    return lambda input, dim=None, *, correction=1, keepdim=False: measure(input, dim, correction, keepdim)


def _extreme(pairwise: Function, whole: Function, along_axis: Function) -> Function:
    def extreme(input: Tensor, dim: Any = None, keepdim: bool = False, *, other: Any = None) -> Any:
        if isinstance(dim, Tensor) or other is not None:
            return pairwise(input, dim if other is None else other)
        return whole(input) if dim is None else along_axis(input, dim, keepdim)

    return extreme


all, any, amax, amin = _reducing(F.all), _reducing(F.any), _reducing(F.amax), _reducing(F.amin)
argmin = _reducing(_msc.argmin)
std, std_mean, var, var_mean = map(_spread, (F.std, F.std_mean, F.var, F.var_mean))
max, min = _extreme(F.maximum, F.amax, F.max), _extreme(F.minimum, F.amin, F.min)


def add(input: Operand, other: Operand, *, alpha: float = 1) -> Tensor:
    return F.add(input, other if alpha == 1 else other * alpha)


def equal(input: Tensor, other: Tensor) -> bool:
    return input.shape == other.shape and bool(F.all(input == other))


def allclose(input: Tensor, other: Tensor, rtol: float = 1e-05, atol: float = 1e-08, equal_nan: bool = False) -> bool:
    return input.allclose(other, rtol, atol, equal_nan)


def where(condition: Tensor, input: Any = None, other: Any = None) -> Any:
    return F.nonzero(condition, as_tuple=True) if input is None else F.where(condition, input, other)


def mean(input: Tensor, dim: Axes = None, keepdim: bool = False, *, dtype: Type | None = None) -> Tensor:
    return input.mean(dim, keepdim, dtype=dtype)


def prod(input: Tensor, dim: Axes = None, keepdim: bool = False, *, dtype: Type | None = None) -> Tensor:
    return F.prod(input, dim, keepdim, dtype)


def nansum(input: Tensor, dim: Axes = None, keepdim: bool = False, *, dtype: Type | None = None) -> Tensor:
    return F.nansum(input, dim, keepdim, dtype=dtype)


def count_nonzero(input: Tensor, dim: Axes = None) -> Tensor:
    return F.count_nonzero(input, dim, False, int64)


def norm(
    input: Tensor, p: Any = "fro", dim: Axes = None, keepdim: bool = False, *, dtype: Type | None = None
) -> Tensor:
    if p == "nuc":
        return F.norm(input, p, dim, keepdim, dtype=dtype)
    return F.vector_norm(input, 2 if p == "fro" else p, dim, keepdim, dtype=dtype)


def median(input: Tensor, dim: int | None = None, keepdim: bool = False) -> Any:
    return F.median(input.reshape(-1))[0] if dim is None else F.median(input, dim, keepdim)


def cumsum(input: Tensor, dim: int, dtype: Type | None = None) -> Tensor:
    return F.cumsum(input, dim, dtype or (input.dtype if input.is_floating_point() else int64))


def cummax(input: Tensor, dim: int) -> tuple[Tensor, Tensor]:
    return F.cummax(input, dim)


def cummin(input: Tensor, dim: int) -> tuple[Tensor, Tensor]:
    return _positions(F.cummin(input, dim))


def diff(input: Tensor, n: int = 1, dim: int = -1, prepend: Any = None, append: Any = None) -> Tensor:
    return F.diff(input, n, dim, prepend, append)


def dot(input: Tensor, other: Tensor) -> Tensor:
    if input.ndim != 1 or other.ndim != 1:
        raise ValueError(f"dot takes two vectors, but got shapes {input.shape} and {other.shape}")
    return input @ other


def softmax(input: Tensor, dim: int, *, dtype: Type | None = None) -> Tensor:
    return F.softmax(input, dim, dtype=dtype)


def sort(input: Tensor, dim: int = -1, descending: bool = False, stable: bool = False) -> tuple[Tensor, Tensor]:
    hints(stable)
    return _positions(F.sort(input, dim, descending))


def argsort(input: Tensor, dim: int = -1, descending: bool = False, stable: bool = False) -> Tensor:
    hints(stable)
    return F.argsort(input, dim, descending).astype(int64)


def topk(input: Tensor, k: int, dim: int = -1, largest: bool = True, sorted: bool = True) -> tuple[Tensor, Tensor]:
    return _positions(F.topk(input, k, dim, largest, sorted))


def unique(
    input: Tensor, sorted: bool = True, return_inverse: bool = False, return_counts: bool = False, dim: Any = None
) -> Any:
    return input.unique(sorted, return_inverse, return_counts, dim)


def cat(tensors: Sequence[Tensor], dim: int = 0) -> Tensor:
    return F.cat(tensors, dim)


def stack(tensors: Sequence[Tensor], dim: int = 0) -> Tensor:
    return F.stack(tensors, dim)


def chunk(input: Tensor, chunks: int, dim: int = 0) -> tuple[Tensor, ...]:
    return F.chunk(input, chunks, dim)


def split(tensor: Tensor, split_size_or_sections: Ints, dim: int = 0) -> tuple[Tensor, ...]:
    return F.split(tensor, split_size_or_sections, dim)


def narrow(input: Tensor, dim: int, start: int, length: int) -> Tensor:
    return F.narrow(input, dim, start, length)


def select(input: Tensor, dim: int, index: int) -> Tensor:
    return input[along(axis_of(dim, input.ndim), index)]


def squeeze(input: Tensor, dim: Axes = None) -> Tensor:
    return input.squeeze(dim=dim)


def flatten(input: Tensor, start_dim: int = 0, end_dim: int = -1) -> Tensor:
    return input.flatten(start_dim, end_dim)


def transpose(input: Tensor, dim0: int, dim1: int) -> Tensor:
    return F.swapaxes(input, dim0, dim1)


def diag(input: Tensor, diagonal: int = 0) -> Tensor:
    return (F.diag_embed if input.ndim == 1 else F.diagonal)(input, diagonal)


def repeat_interleave(input: Tensor, repeats: Any, dim: int | None = None, *, output_size: Any = None) -> Tensor:
    return input.repeat_interleave(repeats, dim, output_size=output_size)


def index_select(input: Tensor, dim: int, index: Tensor) -> Tensor:
    return F.gather(input, index, dim)


def index_add(input: Tensor, dim: int, index: Tensor, source: Tensor, *, alpha: float = 1) -> Tensor:
    return input.index_add(dim, index, source, alpha=alpha)


def scatter(input: Tensor, dim: int, index: Tensor, src: Operand) -> Tensor:
    return F.scatter(input, dim, index, src)


def scatter_add(input: Tensor, dim: int, index: Tensor, src: Tensor) -> Tensor:
    return input.scatter_add(dim, index, src)


def ones(size: Ints, *, dtype: Type | None = None) -> Tensor:
    return F.ones(size, dtype)


def linspace(start: Operand, end: Operand, steps: int, *, dtype: Type | None = None) -> Tensor:
    return F.linspace(Tensor(start, float64), end, steps).astype(dtype or float32)


def meshgrid(*tensors: Any, indexing: str | None = None) -> tuple[Tensor, ...]:
    return F.meshgrid(*(as_tuple(tensors[0]) if len(tensors) == 1 else tensors), indexing=indexing or "ij")


def rand(*size: Any, generator: Any = None, dtype: Type | None = None) -> Tensor:
    return F.rand(*size, dtype=dtype, seed=generator)


def randn(*size: Any, generator: Any = None, dtype: Type | None = None) -> Tensor:
    return F.randn(*size, dtype=dtype, seed=generator)


def randint(*args: Any, size: Any = None, generator: Any = None, dtype: Type | None = None) -> Tensor:
    *bounds, shape = args if size is None else (*args, size)
    return F.randint(bounds[0] if len(bounds) == 2 else 0, bounds[-1], shape, generator, dtype=dtype)


def normal(mean: Operand = 0.0, std: Operand = 1.0, size: Any = None, generator: Any = None) -> Tensor:
    return F.normal(size or (), mean, std, generator)


def bernoulli(input: Tensor, *, generator: Any = None) -> Tensor:
    return F.bernoulli(input, input, generator)


def multinomial(input: Tensor, num_samples: int, replacement: bool = False, *, generator: Any = None) -> Tensor:
    return F.multinomial(input, num_samples, replacement, generator).astype(int64)
