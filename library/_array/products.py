"""Products of vectors, matrices and tensors."""

from collections.abc import Sequence
from typing import Any

import _msc
from _array.axes import axes_of, product
from _array.dtypes import FLOAT32
from _array.elementwise import conj
from _array.indexing import diagonal
from _array.manipulation import expand_dims, moveaxis, ravel, with_rank
from _array.precision import in_float32
from _msc import Array


def _as_matrices(x: Array, batch: int, rows: int) -> Any:
    """After `batch` axes, the next `rows` become one, and so do the rest."""
    shape = x.shape
    return _msc.reshape(x, (*shape[:batch], product(shape[batch : batch + rows]), product(shape[batch + rows :])))


def tensordot(x1: Array, x2: Array, axes: Any = 2) -> Any:
    left, right = (range(-axes, 0), range(axes)) if isinstance(axes, int) else axes
    left, right = axes_of(left, x1.ndim), axes_of(right, x2.ndim)
    if [x1.shape[axis] for axis in left] != [x2.shape[axis] for axis in right]:
        raise ValueError(f"the shapes {x1.shape} and {x2.shape} are not aligned along the axes {axes}")
    count, kept = len(left), x1.ndim - len(left)
    x1, x2 = moveaxis(x1, left, range(kept, x1.ndim)), moveaxis(x2, right, range(count))
    return _msc.reshape(_as_matrices(x1, 0, kept) @ _as_matrices(x2, 0, count), x1.shape[:kept] + x2.shape[count:])


def dot(input: Array, other: Array) -> Any:
    """Over the last axis of `input`, and the rows of `other`."""
    if input.ndim == 0 or other.ndim == 0:
        return input * other
    return _msc.matmul(input, other) if other.ndim <= 2 else tensordot(input, other, (-1, -2))


def inner(input: Array, other: Array) -> Any:
    return input * other if input.ndim == 0 or other.ndim == 0 else tensordot(input, other, (-1, -1))


@in_float32
def vecdot(x: Any, y: Any, axis: int = -1) -> Any:
    return _msc.sum(conj(x) * y, axis)


def outer(input: Array, vec2: Array) -> Any:
    return ravel(input)[:, None] * ravel(vec2)


def kron(input: Array, other: Array) -> Any:
    input, other = with_rank(input, other.ndim), with_rank(other, input.ndim)
    blocks = expand_dims(input, range(1, 2 * input.ndim, 2)) * expand_dims(other, range(0, 2 * other.ndim, 2))
    return _msc.reshape(blocks, [m * n for m, n in zip(input.shape, other.shape)])


@in_float32
def cross(a: Array, b: Array) -> Any:
    """Along the last axis."""
    if a.shape[-1] != 3 or b.shape[-1] != 3:
        raise ValueError(f"a cross product needs vectors of 3 elements, but got {a.shape[-1]} and {b.shape[-1]}")
    pairs = [(slice(i, i + 1), slice(j, j + 1)) for i, j in ((1, 2), (2, 0), (0, 1))]
    return _msc.concat([a[..., i] * b[..., j] - a[..., j] * b[..., i] for i, j in pairs], -1)


def _labels(term: str, rank: int) -> list[str]:
    """A label for each axis. Those under an ellipsis are digits, counted from its end."""
    before, dots, after = term.partition("...")
    hidden = rank - len(before) - len(after)
    if hidden < 0 or (hidden and not dots) or not (before + after + "a").isalpha():
        raise ValueError(f"the subscripts {term!r} do not fit an operand of rank {rank}")
    return [*before, *[str(back) for back in range(hidden, 0, -1)], *after]


def _reduced(x: Array, labels: list[str], needed: Sequence[str]) -> tuple[Any, list[str]]:
    """Takes the diagonal of each repeated label, and sums over those that nothing else needs."""
    for label in dict.fromkeys(labels):
        while labels.count(label) > 1:
            first = labels.index(label)
            second = labels.index(label, first + 1)
            if x.shape[first] != x.shape[second]:
                raise ValueError(f"the axes with the subscript {label!r} differ in extent")
            x = diagonal(x, 0, first, second)
            labels = [each for axis, each in enumerate(labels) if axis != first and axis != second] + [label]
    summed = [axis for axis, label in enumerate(labels) if label not in needed]
    return _msc.sum(x, summed) if summed else x, [label for label in labels if label in needed]


def _contract(a: Array, left: list[str], b: Array, right: list[str], needed: list[str]) -> tuple[Any, list[str]]:
    """One batched matrix product."""
    batch = [label for label in left if label in right and label in needed]
    depth = [label for label in left if label in right and label not in needed]
    rows, columns = [label for label in left if label not in right], [label for label in right if label not in left]
    a = _msc.transpose(a, [left.index(label) for label in batch + rows + depth])
    b = _msc.transpose(b, [right.index(label) for label in batch + depth + columns])
    lead, row_end, depth_end = len(batch), len(batch) + len(rows), len(batch) + len(depth)
    row_shape, column_shape = a.shape[lead:row_end], b.shape[depth_end:]
    shared = _msc.broadcast_shapes(a.shape[row_end:], b.shape[lead:depth_end])
    a, b = _msc.broadcast(a, a.shape[:row_end] + shared), _msc.broadcast(b, b.shape[:lead] + shared + column_shape)
    a, b = _as_matrices(a, lead, len(rows)), _as_matrices(b, lead, len(depth))
    if not depth:
        flat = a * b
    elif batch and not (rows and columns) and _msc.staging() and min(a._code, b._code) >= FLOAT32:
        flat = _msc.sum(a[..., None] * b[..., None, :, :], -2)  # It fuses, as do its derivatives.
    else:
        flat = a @ b
    return _msc.reshape(flat, flat.shape[:-2] + row_shape + column_shape), batch + rows + columns


def parse_einsum(equation: str, ranks: list[int]) -> tuple[list[list[str]], list[str]]:
    """The labels of each operand, and of the result."""
    written, arrow, result = equation.replace(" ", "").partition("->")
    if written.count(",") + 1 != len(ranks):
        raise ValueError(f"the einsum {equation!r} does not have a term for each of {len(ranks)} operands")
    terms = [_labels(term, rank) for term, rank in zip(written.split(","), ranks)]
    every = [label for term in terms for label in term]
    if not arrow:
        result = "..." + "".join(sorted([label for label in every if label.isalpha() and every.count(label) == 1]))
    hidden = len({label for label in every if label.isdigit()}) if "..." in result else 0
    output = _labels(result, len(result.replace("...", "")) + hidden)
    if len(set(output)) < len(output) or any([label not in every for label in output]):
        raise ValueError(f"each output subscript of the einsum {equation!r} must appear once, and in an operand")
    return terms, output


def _cheapest_pair(factors: list[tuple[Any, list[str]]]) -> tuple[int, int]:
    """The two whose product takes the fewest multiplications, and the first two if an extent is not known."""
    if len(factors) == 2 or not all([_msc.is_known(x.size) for x, _ in factors]):
        return 0, 1

    def cost(pair: tuple[int, int]) -> tuple[bool, int]:
        first, second = [dict(zip(factors[i][1], factors[i][0].shape)) for i in pair]
        both = first | second
        return len(both) == len(first) + len(second), product(list(both.values()))  # Outer products come last.

    return min([(i, j) for j in range(len(factors)) for i in range(j)], key=cost)


def _contract_all(terms: list[list[str]], output: list[str], *operands: Any) -> Any:
    def needed_by(others: list[list[str]]) -> list[str]:
        return output + [label for term in others for label in term]

    factors = [_reduced(x, terms[i], needed_by(terms[:i] + terms[i + 1 :])) for i, x in enumerate(operands)]
    while len(factors) > 1:
        i, j = _cheapest_pair(factors)
        second, first = factors.pop(j), factors.pop(i)
        factors.insert(i, _contract(*first, *second, needed_by([labels for _, labels in factors])))
    total, labels = factors[0]
    return _msc.transpose(total, [labels.index(label) for label in output])


def einsum(equation: str, *operands: Any) -> Any:
    """Contracts the operands in pairs, the cheapest first. One that is only transposed gives a view."""
    terms, output = parse_einsum(equation, [x.ndim for x in operands])
    every = [label for term in terms for label in term]
    # A lone matrix product accumulates in float32 by itself, and may use a device's half-precision units.
    is_one_step = len(terms) <= 2 and all([label in output or every.count(label) > 1 for label in every])
    return (_contract_all if is_one_step else in_float32(_contract_all))(terms, output, *operands)
