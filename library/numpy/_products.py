"""Products of vectors, matrices and tensors."""

from typing import Any

import _msc
from _array import indexing, products
from _array.manipulation import moveaxis, ravel
from _array.padding import pad_with
from _unused import hints
from numpy import _reductions
from numpy._creation import asarray
from numpy._elementwise import conjugate
from numpy._ndarray import store_out
from numpy._scalars import integer
from numpy._type_info import result_type

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"


def tensordot(a: Any, b: Any, axes: Any = 2) -> Any:
    return products.tensordot(asarray(a), asarray(b), int(axes) if isinstance(axes, integer) else axes)


def dot(a: Any, b: Any, out: Any = None) -> Any:
    return store_out(products.dot(asarray(a), asarray(b)), out)


def vdot(a: Any, b: Any) -> Any:
    return conjugate(ravel(asarray(a))) @ ravel(asarray(b))


def inner(a: Any, b: Any) -> Any:
    return products.inner(asarray(a), asarray(b))[()]


def outer(a: Any, b: Any, out: Any = None) -> Any:
    return store_out(products.outer(asarray(a), asarray(b)), out)


def kron(a: Any, b: Any) -> Any:
    return products.kron(asarray(a), asarray(b))


def cross(a: Any, b: Any, axisa: int = -1, axisb: int = -1, axisc: int = -1, axis: int | None = None) -> Any:
    """A vector of two elements lies in the plane."""
    if axis is not None:
        axisa = axisb = axisc = axis
    u, v = moveaxis(asarray(a), axisa, -1), moveaxis(asarray(b), axisb, -1)
    result = products.cross(*[pad_with(x, x.ndim - 1, 0, 1) if x.shape[-1] == 2 else x for x in (u, v)])
    return result[..., 2] if u.shape[-1] == v.shape[-1] == 2 else moveaxis(result, -1, axisc)


def trace(a: Any, offset: int = 0, axis1: int = 0, axis2: int = 1, dtype: Any = None, out: Any = None) -> Any:
    return _reductions.sum(indexing.diagonal(asarray(a), offset, axis1, axis2), -1, dtype, out)


def _term(labels: Any) -> str:
    return "".join(["..." if label is ... else _LETTERS[label] for label in labels])


def _einsum_of_one(equation: str, a: Any) -> Any:
    """A diagonal is a view, and programs write to it."""
    result = products.einsum(equation, a)
    [term], output = products.parse_einsum(equation, [a.ndim])
    if len(term) == len(output) or len(set(term)) > len(output):
        return result
    strides = [sum([step for own, step in zip(term, a.strides) if own == label]) for label in output]
    return _msc.strided_view(a, result.shape, strides, not a.flags.writeable)


def einsum(
    *operands: Any, out: Any = None, dtype: Any = None, order: Any = "K", casting: str = "safe", optimize: Any = False
) -> Any:
    hints(optimize)  # The order of contraction is always chosen.
    if isinstance(operands[0], str):
        equation, operands = operands[0], operands[1:]
    else:  # Each operand is followed by the numbers of its axes, and the last list may be the result's.
        equation = ",".join([_term(labels) for labels in operands[1::2]])
        equation += "->" + _term(operands[-1]) if len(operands) % 2 else ""
        operands = operands[:-1:2]
    common = dtype or result_type(*[asarray(x).dtype for x in operands])
    arrays = [asarray(x).astype(common, casting=casting, copy=False) for x in operands]
    result = _einsum_of_one(equation, *arrays) if len(arrays) == 1 else products.einsum(equation, *arrays)
    return store_out((result if order == "K" else asarray(result, order=order))[()], out)
