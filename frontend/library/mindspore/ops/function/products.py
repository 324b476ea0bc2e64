"""Matrix and tensor products, norms and distances."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

import _msc
from _msc import matmul
from mindspore._arguments import as_tuple, axes_of, axis_of, product
from mindspore._typing import Axes
from mindspore.common.dtype import Type
from mindspore.common.tensor import Tensor
from mindspore.ops.function import decomposition
from mindspore.ops.function.creation import eye, meshgrid
from mindspore.ops.function.elementwise import isfinite
from mindspore.ops.function.reduction import vector_norm
from mindspore.ops.function.shaping import diagonal, movedim, pad, roll, stack, swapaxes


def dense(input: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    output = matmul(input, _msc.transpose(weight))
    return output if bias is None else output + bias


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
    return matmul(swapaxes(a, -1, -2) if transpose_a else a, swapaxes(b, -1, -2) if transpose_b else b)


def bmm(input_x: Tensor, mat2: Tensor) -> Tensor:
    return transposed_matmul(input_x, mat2)


def addmm(input: Tensor, mat1: Tensor, mat2: Tensor, *, beta: float = 1, alpha: float = 1) -> Tensor:
    return beta * input + alpha * matmul(mat1, mat2)


def baddbmm(input: Tensor, batch1: Tensor, batch2: Tensor, beta: float = 1, alpha: float = 1) -> Tensor:
    return addmm(input, batch1, batch2, beta=beta, alpha=alpha)


def addbmm(input: Tensor, batch1: Tensor, batch2: Tensor, *, beta: float = 1, alpha: float = 1) -> Tensor:
    return beta * input + alpha * _msc.sum(matmul(batch1, batch2), 0)


def outer(input: Tensor, vec2: Tensor) -> Tensor:
    return input.reshape(-1, 1) * vec2.reshape(-1)


def addr(x: Tensor, vec1: Tensor, vec2: Tensor, *, beta: float = 1, alpha: float = 1) -> Tensor:
    return beta * x + alpha * outer(vec1, vec2)


def tensor_dot(x1: Tensor, x2: Tensor, axes: Any) -> Tensor:
    if isinstance(axes, int):
        axes = (tuple(range(-axes, 0)), tuple(range(axes)))
    left, right = as_tuple(axes[0]), as_tuple(axes[1])
    count = len(left)
    a, b = movedim(x1, left, list(range(-count, 0))), movedim(x2, right, list(range(count)))
    rows, depth, columns = a.shape[: a.ndim - count], b.shape[:count], b.shape[count:]
    if a.shape[a.ndim - count :] != depth:
        raise ValueError(f"the axes {axes} of the shapes {x1.shape} and {x2.shape} differ in extent")
    flat = matmul(a.reshape(product(rows), product(depth)), b.reshape(product(depth), product(columns)))
    return flat.reshape(rows + columns)


def dot(input: Tensor, other: Tensor) -> Tensor:
    return tensor_dot(input, other, (-1, max(other.ndim - 2, 0)))


def inner(input: Tensor, other: Tensor) -> Tensor:
    return input * other if input.ndim == 0 or other.ndim == 0 else tensor_dot(input, other, (-1, -1))


def vecdot(x: Tensor, y: Tensor, *, axis: int = -1) -> Tensor:
    return _msc.sum(x * y, axis)


def batch_dot(x1: Tensor, x2: Tensor, axes: Any = None) -> Tensor:
    left, right = (x1.ndim - 1, max(x2.ndim - 2, 1)) if axes is None else (as_tuple(axes) * 2)[:2]
    a, b = movedim(x1, left, -1), movedim(x2, right, 1)
    flat = matmul(a.reshape(len(a), -1, a.shape[-1]), b.reshape(len(b), b.shape[1], -1))
    return flat.reshape(a.shape[:1] + (a.shape[1:-1] + b.shape[2:] or (1,)))


def kron(input: Tensor, other: Tensor) -> Tensor:
    rank = max(input.ndim, other.ndim)
    a, b = (1,) * (rank - input.ndim) + input.shape, (1,) * (rank - other.ndim) + other.shape
    blocks = input.reshape([n for each in a for n in (each, 1)]) * other.reshape([n for each in b for n in (1, each)])
    return blocks.reshape([m * n for m, n in zip(a, b)])


def cross(input: Tensor, other: Tensor, dim: int | None = None) -> Tensor:
    if 3 not in (input.shape if dim is None else (input.shape[dim],)):
        raise ValueError(f"a cross product needs an axis of extent 3, but the shape is {input.shape}")
    axis = input.shape.index(3) if dim is None else dim
    return roll(input, -1, axis) * roll(other, 1, axis) - roll(input, 1, axis) * roll(other, -1, axis)


def trace(input: Tensor) -> Tensor:
    return _msc.sum(diagonal(input), -1)


def matrix_power(input: Tensor, n: int) -> Tensor:
    if n < 0:
        return matrix_power(decomposition.inverse(input), -n)
    if n < 2:
        return input.copy() if n else _msc.broadcast(eye(input.shape[-1], dtype=input.dtype), input.shape)
    half = matrix_power(matmul(input, input), n // 2)
    return matmul(half, input) if n % 2 else half


def block_diag(*inputs: Tensor) -> Tensor:
    blocks = [x.reshape(1, -1) if x.ndim < 2 else x for x in inputs]
    widths = [block.shape[1] for block in blocks]
    return _msc.concat([pad(block, (sum(widths[:k]), sum(widths[k + 1 :]))) for k, block in enumerate(blocks)], 0)


def cartesian_prod(*inputs: Tensor) -> Tensor:
    if len(inputs) == 1:
        return inputs[0].copy()
    return stack(meshgrid(*inputs, indexing="ij"), -1).reshape(-1, len(inputs))


def combinations(input: Tensor, r: int = 2, with_replacement: bool = False) -> Tensor:
    choose = itertools.combinations_with_replacement if with_replacement else itertools.combinations
    return input[Tensor(list(choose(range(len(input)), r))).long()]


def _labels(term: str, rank: int) -> list[str]:
    """A label for each axis. Those under an ellipsis are digits, counted from its end."""
    before, dots, after = term.partition("...")
    hidden = rank - len(before) - len(after)
    if hidden < 0 or (hidden and not dots):
        raise ValueError(f"the einsum term '{term}' does not fit a tensor of rank {rank}")
    return [*before, *[str(back) for back in range(hidden, 0, -1)], *after]


def _reduced(x: Tensor, labels: list[str], needed: Sequence[str]) -> tuple[Tensor, list[str]]:
    """Takes the diagonal of each repeated label, and sums over those that nothing else needs."""
    for label in dict.fromkeys(labels):
        while labels.count(label) > 1:
            first = labels.index(label)
            second = labels.index(label, first + 1)
            x = diagonal(x, 0, first, second)
            labels = [each for axis, each in enumerate(labels) if axis != first and axis != second] + [label]
    summed = [axis for axis, label in enumerate(labels) if label not in needed]
    return _msc.sum(x, summed) if summed else x, [label for label in labels if label in needed]


def _contract(a: Tensor, left: list[str], b: Tensor, right: list[str], needed: list[str]) -> tuple[Tensor, list[str]]:
    batch = [label for label in left if label in right and label in needed]
    depth = [label for label in left if label in right and label not in needed]
    rows, columns = [label for label in left if label not in right], [label for label in right if label not in left]
    a = _msc.transpose(a, [left.index(label) for label in batch + rows + depth])
    b = _msc.transpose(b, [right.index(label) for label in batch + depth + columns])
    lead, row_end, depth_end = len(batch), len(batch) + len(rows), len(batch) + len(depth)
    row_shape, column_shape = a.shape[lead:row_end], b.shape[depth_end:]
    shared = _msc.broadcast_shapes(a.shape[row_end:], b.shape[lead:depth_end])
    a = _msc.broadcast(a, a.shape[:row_end] + shared).reshape((*a.shape[:lead], product(row_shape), product(shared)))
    b = _msc.broadcast(b, b.shape[:lead] + shared + column_shape)
    flat = matmul(a, b.reshape((*b.shape[:lead], product(shared), product(column_shape))))
    return flat.reshape(flat.shape[:-2] + row_shape + column_shape), batch + rows + columns


def einsum(equation: str, *operands: Tensor) -> Tensor:
    """Contracts the operands from left to right, each step as one matrix product."""
    written, arrow, result = equation.replace(" ", "").partition("->")
    if written.count(",") + 1 != len(operands):
        raise ValueError(f"the einsum '{equation}' does not have a term for each of {len(operands)} operands")
    terms = [_labels(term, x.ndim) for term, x in zip(written.split(","), operands)]
    every = [label for term in terms for label in term]
    if not arrow:
        result = "..." + "".join(sorted([label for label in every if label.isalpha() and every.count(label) == 1]))
    hidden = len({label for label in every if label.isdigit()}) if "..." in result else 0
    output = _labels(result, len(result.replace("...", "")) + hidden)
    if any([label not in every for label in output]):
        raise ValueError(f"the output of the einsum '{equation}' has a label that no operand has")

    def needed_after(position: int) -> list[str]:
        return output + [label for term in terms[position + 1 :] for label in term]

    total, labels = _reduced(operands[0], terms[0], needed_after(0))
    for position in range(1, len(operands)):
        x, own = _reduced(operands[position], terms[position], needed_after(position) + labels)
        total, labels = _contract(total, labels, x, own, needed_after(position))
    return _msc.transpose(total, [labels.index(label) for label in output]).copy()


def matrix_norm(
    A: Tensor, ord: Any = "fro", axis: Sequence[int] = (-2, -1), keepdims: bool = False, *, dtype: Type | None = None
) -> Tensor:
    x = movedim(A if dtype is None else A.astype(dtype), axis, (-2, -1))
    if ord == "fro":
        result = vector_norm(x, 2, (-2, -1))
    elif ord == "nuc":
        result = _msc.sum(decomposition.svd(x, compute_uv=False), -1)
    elif ord in (1, -1, 2, -2, math.inf, -math.inf):
        if abs(ord) == 2:
            sizes = decomposition.svd(x, compute_uv=False)
        else:
            sizes = _msc.sum(_msc.abs(x), -2 if abs(ord) == 1 else -1)
        result = (_msc.reduce_max if ord > 0 else _msc.reduce_min)(sizes, -1)
    else:
        raise ValueError(f"{ord!r} is not the order of a matrix norm")
    axes = axes_of(axis, A.ndim)
    return result.reshape([1 if each in axes else n for each, n in enumerate(A.shape)]) if keepdims else result


def norm(A: Tensor, ord: Any = None, dim: Axes = None, keepdim: bool = False, *, dtype: Type | None = None) -> Tensor:
    axes = axes_of(dim, A.ndim)
    if ord is not None and len(axes) == 2:
        return matrix_norm(A, ord, axes, keepdim, dtype=dtype)
    if isinstance(ord, str):
        raise TypeError(f"the order {ord!r} needs two axes, but got {len(axes)}")
    return vector_norm(A, 2 if ord is None else ord, axes, keepdim, dtype=dtype)


def dist(input: Tensor, other: Tensor, p: float = 2) -> Tensor:
    return vector_norm(input - other, p)


def cdist(x1: Tensor, x2: Tensor, p: float = 2.0) -> Tensor:
    return vector_norm(x1[..., :, None, :] - x2[..., None, :, :], p, -1)


def pdist(input: Tensor, p: float = 2.0) -> Tensor:
    index = _msc.iota(Tensor, len(input))
    return cdist(input, input, p)[index[:, None] < index]


def cosine_similarity(x1: Tensor, x2: Tensor, dim: int = 1, eps: float = 1e-08) -> Tensor:
    return _msc.sum(x1 * x2, dim) / _msc.max(vector_norm(x1, 2, dim) * vector_norm(x2, 2, dim), eps)


def renorm(input: Tensor, p: float, axis: int, maxnorm: float) -> Tensor:
    kept = axis_of(axis, input.ndim)
    size = vector_norm(input, p, [each for each in range(input.ndim) if each != kept], True)
    return input * (maxnorm / _msc.max(size, maxnorm))


def cov(input: Tensor, *, correction: int = 1, fweights: Any = None, aweights: Any = None) -> Tensor:
    x = input.reshape(-1, input.shape[-1])
    importance = 1 if aweights is None else aweights
    weights = _msc.full(Tensor, x.shape[1], 1, x._code) * (1 if fweights is None else fweights) * importance
    total = _msc.sum(weights)
    centred = x - _msc.sum(x * weights, 1, True) / total
    result = matmul(centred * weights, centred.T) / (total - correction * _msc.sum(weights * importance) / total)
    return result.reshape(()) if len(x) == 1 else result


def _global_norm(tensors: Sequence[Tensor], order: float) -> Tensor:
    return vector_norm(stack([vector_norm(x, order) for x in tensors]), order)


def clip_by_global_norm(x: Any, clip_norm: float = 1.0, use_norm: None = None) -> Any:
    scale = clip_norm / _msc.max(_global_norm(as_tuple(x), 2), clip_norm)
    return x * scale if isinstance(x, Tensor) else tuple([each * scale for each in x])


def clip_by_norm(x: Any, max_norm: float, norm_type: float = 2.0, error_if_nonfinite: bool = False) -> Any:
    size = _global_norm(as_tuple(x), norm_type)
    if error_if_nonfinite:
        _msc.require(isfinite(size), "RuntimeError", "the total norm is not finite, so it cannot be clipped")
    scale = _msc.min(max_norm / (size + 1e-6), 1.0)
    return x * scale if isinstance(x, Tensor) else type(x)([each * scale for each in x])
