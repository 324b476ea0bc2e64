"""Gradients that the user writes."""

from typing import Any

import _msc
from mindspore._arguments import as_tuple
from mindspore._typing import Function
from mindspore.common._trees import leaves, rebuilt
from mindspore.common.tensor import Tensor


def with_gradient(forward: Function, backward: Function, args: tuple[Any, ...]) -> Any:
    """`forward(*args)`, whose gradients are `backward(*args, out, dout)`, one for each argument."""
    return with_weight_gradients(forward, lambda *given: (backward(*given), {}), args, ())


def with_weight_gradients(forward: Function, backward: Function, args: tuple[Any, ...], weights: Any) -> Any:
    """The same, where `backward` also gives a dict of gradients for `weights`."""
    if not _msc.staging():
        return forward(*args)
    weights = tuple(dict.fromkeys(weights)) if weights else ()

    def pull(point: tuple[tuple[Tensor, ...], ...], out: Any, dout: Any) -> list[Tensor]:
        given = rebuilt(args, iter(point[0]))
        by_input, by_weight = backward(*given, out, dout)
        gradients = as_tuple(by_input)
        if len(gradients) != len(given):
            raise TypeError(f"'bprop' must give a gradient for each of {len(given)} inputs, but gave {len(gradients)}")
        pairs = zip(given + point[1], gradients + tuple([by_weight.get(weight) for weight in weights]))
        return [leaf for arg, gradient in pairs for leaf in _gradient_leaves(arg, gradient)]

    return _msc.custom(lambda *inputs: forward(*rebuilt(args, iter(inputs))), pull, tuple(leaves(args)), weights)


def _gradient_leaves(arg: Any, gradient: Any) -> list[Tensor]:
    if isinstance(arg, Tensor):
        return [_msc.full(Tensor, arg.shape, 0 if gradient is None else gradient, arg._code)]
    return leaves(gradient) if leaves(arg) else []


def insert_gradient_of(hook: Function, x: Any) -> Any:
    """`x`, whose gradient passes through `hook` unless that returns None."""

    def backward(_x: Any, _out: Any, dout: Any) -> tuple[Any]:
        changed = hook(dout)
        return (dout if changed is None else changed,)

    return with_gradient(lambda y: y.copy() if isinstance(y, Tensor) else y, backward, (x,))


def custom_vjp(fn: Function) -> Any:
    """`fn`, whose gradients come from the function given to its `defbwd`, as from a Cell's `bprop`."""

    def call(*args: Any) -> Any:
        backward = getattr(call, "bwd", None)
        return fn(*args) if backward is None else with_gradient(fn, backward, args)

    call.defbwd = lambda bwd: setattr(call, "bwd", bwd)  # type: ignore[attr-defined]
    return call
