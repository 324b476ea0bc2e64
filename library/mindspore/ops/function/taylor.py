"""High derivatives along one curve."""

from typing import Any

import _msc
from mindspore._typing import Function
from mindspore.common._trees import as_tensors, leaves, rebuilt
from mindspore.common.tensor import Tensor
from mindspore.ops.function.creation import full_like
from mindspore.ops.function.transformation import checked_tensors, run


def _tower(curve: Function, order: int, like: Tensor) -> list[Any]:
    """`curve(t)` and its derivatives up to `order`, at zero."""

    def derived(t: Tensor, level: int) -> list[Any]:
        if level == 0:
            return [as_tensors(curve(t), (int, float))]
        lower, _, higher = _msc.jvp(lambda s: (derived(s, level - 1), None), (t,), (full_like(t, 1),))
        return [*lower, higher[-1]]

    return derived(_msc.full(Tensor, (), 0, like._code), order)


def _floats(values: Any, name: str) -> tuple[Tensor, ...]:
    return tuple([x if x.is_floating_point() else x.float() for x in checked_tensors(values, name)])


def derivative(fn: Function, primals: Any, order: int) -> tuple[Any, Any]:
    """The output, and its derivative of this order as every input moves at unit speed."""
    if type(order) is not int:
        raise TypeError(f"'order' must be an int, not {type(order).__name__}")
    if order < 1:
        raise ValueError(f"'order' must be at least 1, but got {order}")

    def body(*inputs: Tensor) -> tuple[Any, Any]:
        tower = _tower(lambda t: fn(*[x + t.astype(x.dtype) for x in inputs]), order, inputs[0])
        return tower[0], tower[-1]

    return run(body, *_floats(primals, "primals"))


def jet(fn: Function, primals: Any, series: Any) -> tuple[Any, Any]:
    """The output, and its derivatives along the curve whose own derivatives are stacked in `series`."""

    def point(x: Tensor, derivatives: Tensor, t: Tensor) -> Tensor:
        step: Any = 0
        for k in range(len(derivatives), 0, -1):
            step = (derivatives[k - 1] + step) * t / k
        return x + step.astype(x.dtype)

    def body(inputs: tuple[Tensor, ...], curves: tuple[Tensor, ...]) -> tuple[Any, Any]:
        pairs = list(zip(inputs, curves, strict=True))
        out, *higher = _tower(lambda t: fn(*[point(x, curve, t) for x, curve in pairs]), len(curves[0]), inputs[0])
        return out, rebuilt(out, iter([_msc.stack(list(each)) for each in zip(*[leaves(y) for y in higher])]))

    return run(body, _floats(primals, "primals"), _floats(series, "series"))
