"""Jacobians, whole or times a vector."""

from typing import Any
import _msc
from mindspore._arguments import as_tuple
from mindspore.common._trees import as_tensors, leaves
from mindspore._typing import Function
from mindspore.common.tensor import Tensor
from mindspore.ops.function.transformation import (
    bare, checked_tensors, positions_of, run, split_aux, transformed, weights_of,
)  # fmt: skip
from msc._jacobians import forward_blocks, reverse_blocks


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


def _jacobian(fn: Function, grad_position: Any, has_aux: bool, is_forward: bool) -> Function:
    positions = positions_of(grad_position)

    def body(*args: Any) -> Any:
        def forward(*inputs: Tensor) -> tuple[Any, Any]:
            replaced = dict(zip(positions, inputs))
            out = fn(*[replaced.get(position, arg) for position, arg in enumerate(args)])
            out, aux = split_aux(out) if has_aux else (out, ())
            return tuple(leaves(as_tensors(out))), aux

        if max(positions) >= len(args):
            raise ValueError(f"'grad_position' names argument {max(positions)}, but the call has only {len(args)}")
        inputs = checked_tensors([args[position] for position in positions], "inputs")
        if is_forward:
            outputs, aux, push, *_ = _msc.linearize(forward, inputs)
            rows = forward_blocks(push, inputs, outputs)
        else:
            outputs, aux, pull = _msc.vjp(forward, inputs, ())
            rows = reverse_blocks(pull, outputs)
        jacobian = bare(tuple([bare(tuple(row)) for row in rows]))
        return (jacobian, bare(aux)) if has_aux else jacobian

    return transformed(body, fn)


def jacrev(fn: Function, grad_position: Any = 0, has_aux: bool = False) -> Function:
    return _jacobian(fn, grad_position, has_aux, False)


def jacfwd(fn: Function, grad_position: Any = 0, has_aux: bool = False) -> Function:
    return _jacobian(fn, grad_position, has_aux, True)
