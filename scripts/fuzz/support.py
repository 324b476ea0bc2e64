"""What every program imports. Both msc and the oracle run this file."""

import contextlib  # noqa: F401
import copy  # noqa: F401
import math
from collections.abc import Callable
from typing import Any

import _msc
from face import Parameter, Tensor, ms, nn, ops  # noqa: F401

Function = Callable[..., Any]
uncompiled_calls = [0]
_tanh = ops.tanh


def reset() -> None:
    """Takes back what one program may have changed for the next."""
    uncompiled_calls[0], ops.tanh = 0, _tanh


def count_if_uncompiled(argument: Tensor) -> None:
    """The specializer never knows a tensor argument's value."""
    if _msc.is_known(argument):
        uncompiled_calls[0] += 1


def vector(*items: float) -> Tensor:
    return Tensor(list(items), ms.float64)


class Box:
    def __init__(self, item: Any = None) -> None:
        self.item, self.count, self.link = item, 0, None

    def put(self, item: Any) -> "Box":
        self.item = item
        self.count += 1
        return self


class Stop(Exception):
    """The programs' own error, whose arguments are compared."""


class Observer:
    """Prints what a call gave and what it left behind, and then which of those objects are one, or share memory."""

    def __init__(self, state: Function) -> None:
        self.state = state
        self.numbers: dict[int, tuple[int, Any]] = {}  # Holds each object, so that no other takes its id.

    def __call__(self, function: Function, *args: Any) -> None:
        try:
            result = function(*args)
        except Stop as error:
            result = "Stop", error.args
        except NotImplementedError:
            raise
        except (ArithmeticError, LookupError, ValueError, RuntimeError) as error:
            result = type(error).__name__
        met: list[Any] = []
        print(self.text(result, met), "leaves", self.text(self.state(), met))
        objects = [each for each in met if isinstance(each, (list, dict, Box, Parameter))]
        sharing = [self.numbers.setdefault(id(each), (len(self.numbers), each))[0] for each in objects]
        arrays = [each for each in met if type(each).__name__ == "ndarray"]
        for array in arrays:
            before = [other.tolist() for other in arrays]
            kept = array.copy()
            array[...] = -9.0
            sharing.append([i for i, other in enumerate(arrays) if other.tolist() != before[i]])
            array[...] = kept
        print("sharing", sharing)

    def text(self, value: Any, met: list[Any], links: int = 2) -> str:
        met.append(value)
        if hasattr(value, "tolist"):
            return f"<{value.tolist()}>"
        if isinstance(value, Box):
            return "Box" + self.text((value.item, value.count, value.link if links else None), met, links - 1)
        if isinstance(value, (tuple, list, dict)):
            items = value.items() if isinstance(value, dict) else value
            return f"{type(value).__name__}({', '.join([self.text(item, met, links) for item in items])})"
        if callable(value):
            return "function"
        return hex(value) if type(value) is int and abs(value) > 2**32 else repr(value)


LENGTH = 5
ARGUMENTS = vector(*[math.sin(i + 1.0) for i in range(LENGTH)]), vector(0.83)[0], ms.mutable(3)
WEIGHTS = vector(*[math.cos(2.0 * i + 0.5) for i in range(LENGTH)])
SCALES = vector(0.7, 1.0, -1.3)
MATRIX = Tensor([[0.4 * math.sin(3.0 * i + j) for j in range(LENGTH)] for i in range(LENGTH)], ms.float64)


def transformed(f: Function, level: str) -> Function:
    """One level of a nest, over a function of a vector, a scalar and a count."""

    def bend(x: Tensor, s: Tensor, n: int) -> Tensor:
        return ops.sin(f(x, s, n).sum() * 0.1)

    def of_x(s: Tensor, n: int) -> Function:
        return lambda x: f(x, s, n).sum()

    return {
        "grad_x": ms.grad(f, 0),
        "grad_s": ms.grad(f, 1),
        "dot_x": lambda x, s, n: (ms.grad(f, 0)(x, s, n) * WEIGHTS).sum(),
        "dot_s": lambda x, s, n: ms.grad(f, 1)(x, s, n) * WEIGHTS[0],
        "jvp_x": lambda x, s, n: ms.jvp(of_x(s, n), x, WEIGHTS)[1],
        "jvp_s": lambda x, s, n: ms.jvp(lambda t: f(x, t, n).sum(), s, WEIGHTS[0])[1],
        "vjp_s": lambda x, s, n: ms.vjp(lambda t: f(x, t, n).sum(), s)[1](WEIGHTS[0])[0],
        "jacfwd_x": lambda x, s, n: (ms.jacfwd(of_x(s, n))(x) * WEIGHTS).sum(),
        "jacrev_x": lambda x, s, n: (ms.jacrev(of_x(s, n))(x) * WEIGHTS).sum(),
        "bend": bend,
        "lanes": lambda x, s, n: ms.vmap(lambda scale: bend(x, s * scale, n))(SCALES).sum(),
    }[level]


def show_nest(f: Function, levels: list[str]) -> None:
    for level in levels:
        f = transformed(f, level)

    def whole(*args: Any) -> Tensor:
        count_if_uncompiled(args[0])
        return f(*args)

    y = ms.jit(whole)(*ARGUMENTS)
    print(float((y * WEIGHTS).sum() if y.ndim else y))
