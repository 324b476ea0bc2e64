"""Products of vectors, matrices and tensors."""

import math
from typing import Any

import _msc
import numpy as np
from numpy._creation import asarray
from numpy._shaping import axes_of, ravel
from numpy._ufunc import deliver


def tensordot(a: Any, b: Any, axes: Any = 2) -> Any:
    a, b = asarray(a), asarray(b)
    first, second = (range(-axes, 0), range(axes)) if isinstance(axes, int) else axes
    first, second = axes_of(first, a.ndim), axes_of(second, b.ndim)
    shared = [a.shape[axis] for axis in first]
    if shared != [b.shape[axis] for axis in second]:
        raise ValueError(f"shapes {a.shape} and {b.shape} not aligned")
    a = np.moveaxis(a, first, range(a.ndim - len(first), a.ndim))
    b = np.moveaxis(b, second, range(len(second)))
    rows, columns, depth = a.shape[: a.ndim - len(first)], b.shape[len(second) :], math.prod(shared)
    return (a.reshape(math.prod(rows), depth) @ b.reshape(depth, math.prod(columns))).reshape(rows + columns)


def dot(a: Any, b: Any, out: Any = None) -> Any:
    a, b = asarray(a), asarray(b)
    if a.ndim == 0 or b.ndim == 0:
        return deliver(a * b, out)
    return deliver(_msc.matmul(a, b) if b.ndim <= 2 else tensordot(a, b, (-1, -2)), out)


def vdot(a: Any, b: Any) -> Any:
    return np.conjugate(ravel(a)) @ ravel(b)


def inner(a: Any, b: Any) -> Any:
    return tensordot(a, b, (-1, -1))[()] if np.ndim(a) and np.ndim(b) else np.multiply(a, b)


def outer(a: Any, b: Any, out: Any = None) -> Any:
    return deliver(ravel(a)[:, None] * ravel(b), out)


def kron(a: Any, b: Any) -> Any:
    a, b = np.array(a, ndmin=np.ndim(b)), np.array(b, ndmin=np.ndim(a))
    product = np.expand_dims(a, range(1, 2 * a.ndim, 2)) * np.expand_dims(b, range(0, 2 * b.ndim, 2))
    return product.reshape([m * n for m, n in zip(a.shape, b.shape)])


def cross(a: Any, b: Any, axisa: int = -1, axisb: int = -1, axisc: int = -1, axis: int | None = None) -> Any:
    if axis is not None:
        axisa = axisb = axisc = axis
    u, v = list(np.moveaxis(a, axisa, 0)), list(np.moveaxis(b, axisb, 0))
    if len(u) not in (2, 3) or len(v) not in (2, 3):
        raise ValueError("incompatible dimensions for cross product\n(dimension must be 2 or 3)")
    normal = u[0] * v[1] - u[1] * v[0]
    if len(u) == len(v) == 2:
        return asarray(normal)
    u.append(np.zeros_like(u[0]))
    v.append(np.zeros_like(v[0]))
    return np.stack([u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], normal], axisc)


def trace(a: Any, offset: int = 0, axis1: int = 0, axis2: int = 1, dtype: Any = None) -> Any:
    return np.sum(np.diagonal(a, offset, axis1, axis2), -1, dtype)


def _labels(term: str, rank: int) -> list[Any]:
    """A letter for each named axis, and for those of an ellipsis, their negative distance from its end."""
    head, dots, tail = term.partition("...")
    spare = rank - len(head) - len(tail)
    if spare < 0 or (spare > 0 and not dots) or not (head + tail + "a").isalpha():
        raise ValueError(f"the subscripts {term!r} do not fit an operand of {rank} dimensions")
    return [*head, *range(-spare, 0), *tail]


def _keeping(x: Any, labels: list[Any], wanted: list[Any]) -> tuple[Any, list[Any]]:
    """Takes the diagonal of repeated labels, and sums over those that are not wanted."""
    while len(set(labels)) < len(labels):
        label = [label for label in labels if labels.count(label) > 1][0]
        axes = [axis for axis, other in enumerate(labels) if other == label][:2]
        if x.shape[axes[0]] != x.shape[axes[1]]:
            raise ValueError(f"dimensions for collapsing index {label!r} don't match")
        x = np.diagonal(x, 0, *axes)
        labels = [other for axis, other in enumerate(labels) if axis not in axes] + [label]
    summed = [axis for axis, label in enumerate(labels) if label not in wanted]
    return np.sum(x, summed, x.dtype) if summed else x, [label for label in labels if label in wanted]


def _contract(a: Any, left: list[Any], b: Any, right: list[Any], wanted: list[Any]) -> tuple[Any, list[Any]]:
    """One batched matrix product."""
    extents = dict(zip(left, a.shape))
    for label, extent in zip(right, b.shape):
        extents[label] = np.broadcast_shapes(extents.get(label, 1), extent)[0]
    batch = [label for label in left if label in right and label in wanted]
    depth = [label for label in left if label in right and label not in wanted]
    rows, columns = [label for label in left if label not in right], [label for label in right if label not in left]

    def grouped(x: Any, labels: list[Any], *groups: list[Any]) -> Any:
        x = np.broadcast_to(x, [extents[label] for label in labels])
        x = np.transpose(x, [labels.index(label) for group in groups for label in group])
        return x.reshape([math.prod([extents[label] for label in group]) for group in groups])

    product = grouped(a, left, batch, rows, depth) @ grouped(b, right, batch, depth, columns)
    return product.reshape([extents[label] for label in batch + rows + columns]), batch + rows + columns


def einsum(subscripts: str, *operands: Any, out: Any = None, dtype: Any = None, optimize: Any = False) -> Any:
    inputs, arrow, output = subscripts.replace(" ", "").partition("->")
    if len(inputs.split(",")) != len(operands):
        raise ValueError(f"{subscripts!r} does not describe {len(operands)} operands")
    common = dtype or np.result_type(*[asarray(x).dtype for x in operands])
    terms = [_labels(term, np.ndim(x)) for term, x in zip(inputs.split(","), operands)]
    used = [label for term in terms for label in term]
    if not arrow:
        output = "..." + "".join(sorted([label for label in used if isinstance(label, str) and used.count(label) == 1]))
    unnamed = len({label for label in used if isinstance(label, int)})
    goal = _labels(output, len(output.replace("...", "")) + unnamed)
    if len(set(goal)) < len(goal) or any([label not in used for label in goal]):
        raise ValueError(f"each output subscript of {subscripts!r} must appear once, and in an input")
    result, labels = _keeping(asarray(operands[0], common), terms[0], goal + used[len(terms[0]) :])
    for i in range(1, len(terms)):
        wanted = goal + [label for term in terms[i + 1 :] for label in term]
        result, labels = _contract(
            result, labels, *_keeping(asarray(operands[i], common), terms[i], wanted + labels), wanted
        )
    return deliver(np.transpose(result, [labels.index(label) for label in goal])[()], out)
