"""Jacobians, whole or times a vector."""

from typing import Any
import _msc
from _array.manipulation import moveaxis as movedim
from mindspore._arguments import as_tuple
from mindspore.common._trees import as_tensors, leaves, rebuilt
from mindspore._typing import Function
from mindspore.common.tensor import Tensor
from mindspore.ops.function.creation import eye, full_like
from mindspore.ops.function.transformation import (
    bare, checked_tensors, positions_of, run, split_aux, transformed, weights_of,
)  # fmt: skip


def _tangents_for(primals: tuple[Tensor, ...], tangents: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
    if [x.shape for x in primals] != [tangent.shape for tangent in tangents]:
        raise ValueError("'v' must have a tangent of the same shape for each input")
    return tuple([t.astype(x.dtype) for x, t in zip(primals, tangents)])


def jvp(fn: Function, inputs: Any, v: Any, has_aux: bool = False) -> tuple[Any, ...]:
    def body(primals: tuple[Tensor, ...], tangents: tuple[Tensor, ...]) -> tuple[Any, ...]:
        def forward(*x: Tensor) -> tuple[Any, Any]:
            out = fn(*x)
            return as_tensors(split_aux(out)[0] if has_aux else out, (int, float)), out

        _, out, tangent = _msc.jvp(forward, primals, _tangents_for(primals, tangents))
        return (out[0], tangent, bare(split_aux(out)[1])) if has_aux else (out, tangent)

    return run(body, checked_tensors(inputs, "inputs"), checked_tensors(v, "v"))


def linearize(fn: Function, inputs: Any) -> tuple[Any, Function]:
    primals = checked_tensors(inputs, "inputs")

    def forward(*x: Tensor) -> tuple[Any, Any]:
        out = fn(*x)
        return as_tensors(out, (int, float)), out

    _, out, push, *_ = run(lambda *given: _msc.linearize(forward, given), *primals)
    return out, lambda *v: push(_tangents_for(primals, checked_tensors(bare(v), "v")))


def vjp(fn: Function, *inputs: Any, weights: Any = None, has_aux: bool = False) -> tuple[Any, ...]:
    weights = weights_of(weights)

    def forward(*x: Tensor) -> tuple[Any, Any]:
        out, aux = split_aux(fn(*x)) if has_aux else (fn(*x), None)
        return as_tensors(out), (out, aux)

    def body(*primals: Tensor) -> tuple[Any, ...]:
        return _msc.vjp(forward, primals, () if weights is None else as_tuple(weights))

    _, (out, aux), pullback = run(body, *checked_tensors(bare(inputs), "inputs"))

    def vjp_fn(*v: Any) -> Any:
        by_input, by_weight = pullback(bare(v))
        if weights is None:
            return by_input
        return by_input, by_weight[0] if isinstance(weights, Tensor) else by_weight

    return (out, vjp_fn, bare(aux)) if has_aux else (out, vjp_fn)


def _basis(x: Tensor) -> Tensor:
    return eye(x.size, x.size, x.dtype).reshape((x.size, *x.shape))


def _jacobian(fn: Function, grad_position: Any, has_aux: bool, blocks_of: Function) -> Function:
    """`blocks_of(forward, inputs)` gives the aux, and for each output a row with a block for each input."""
    positions = positions_of(grad_position)

    def body(*args: Any) -> Any:
        def forward(*inputs: Tensor) -> tuple[Any, Any]:
            replaced = dict(zip(positions, inputs))
            out = fn(*[replaced.get(position, arg) for position, arg in enumerate(args)])
            out, aux = split_aux(out) if has_aux else (out, ())
            return as_tensors(out), aux

        if max(positions) >= len(args):
            raise ValueError(f"'grad_position' names argument {max(positions)}, but the call has only {len(args)}")
        aux, rows = blocks_of(forward, checked_tensors([args[position] for position in positions], "inputs"))
        jacobian = bare(tuple([bare(tuple(row)) for row in rows]))
        return (jacobian, bare(aux)) if has_aux else jacobian

    return transformed(body, fn)


def _reverse_blocks(forward: Function, inputs: tuple[Tensor, ...]) -> tuple[Any, list[list[Tensor]]]:
    out, aux, pullback = _msc.vjp(forward, inputs, ())
    outputs, rows = leaves(out), []
    for which, y in enumerate(outputs):

        def row(seed: Tensor, which: int = which) -> Any:
            seeds = [seed if other == which else full_like(z, 0) for other, z in enumerate(outputs)]
            return pullback(rebuilt(out, iter(seeds)))[0]

        rows.append([block.reshape(y.shape + x.shape) for block, x in zip(_msc.vmap(row, (_basis(y),)), inputs)])
    return aux, rows


def _forward_blocks(forward: Function, inputs: tuple[Tensor, ...]) -> tuple[Any, list[list[Tensor]]]:
    sizes = [x.size for x in inputs]
    starts = [sum(sizes[:which]) for which in range(len(inputs))]
    _, aux, push, *_ = _msc.linearize(forward, inputs)

    def column(lane: Tensor) -> Any:
        tangents = [
            (_msc.iota(Tensor, x.size) == lane - start).astype(x.dtype).reshape(x.shape)
            for x, start in zip(inputs, starts)
        ]
        return leaves(push(tuple(tangents)))

    columns = _msc.vmap(column, (_msc.iota(Tensor, sum(sizes)),))
    rows = [
        [movedim(y[start : start + x.size], 0, -1).reshape(y.shape[1:] + x.shape) for x, start in zip(inputs, starts)]
        for y in columns
    ]
    return aux, rows


def jacrev(fn: Function, grad_position: Any = 0, has_aux: bool = False) -> Function:
    return _jacobian(fn, grad_position, has_aux, _reverse_blocks)


def jacfwd(fn: Function, grad_position: Any = 0, has_aux: bool = False) -> Function:
    return _jacobian(fn, grad_position, has_aux, _forward_blocks)
