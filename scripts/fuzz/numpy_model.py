"""Stands in for `msc` in CPython, beside the real NumPy.

A program that takes no derivative runs on ordinary arrays. In one that does, arrays hold objects, and the derivatives
are those of `model.py`.
"""

import sys
from types import SimpleNamespace
from typing import Any

import duals
import model
import numpy as np
from duals import Function


def as_tensor(x: Any) -> Any:
    return model.Tensor(x)


def as_array(x: Any) -> Any:
    if isinstance(x, model.Tensor):
        return np.array(x.items, object) if x.ndim else x.items[0]
    return type(x)(map(as_array, x)) if isinstance(x, (tuple, list)) else x


def on_tensors(f: Function) -> Function:
    return lambda *args: as_tensor(f(*as_array(args)))


def _jvp(f: Function, primals: Any, tangents: Any) -> Any:
    return as_array(model.jvp(on_tensors(f), as_tensor(primals[0]), as_tensor(tangents[0])))


def _vjp(f: Function, x: Any) -> Any:
    y, pull = model.vjp(on_tensors(f), as_tensor(x))
    return as_array(y), lambda seed: as_array(pull(as_tensor(seed)))


def _jacobian(f: Function) -> Function:
    return lambda x: np.array(as_array(model.jacfwd(on_tensors(f))(as_tensor(x))), object)


class _Custom(model.Cell):
    """Either kind, for a function of one vector."""

    def __init__(self, f: Function) -> None:
        self.construct = on_tensors(f)

    def __call__(self, x: Any) -> Any:
        return super().__call__(x) if isinstance(x, model.Tensor) else as_array(self(as_tensor(x)))

    def defvjp(self, forward: Function, backward: Function) -> None:
        self.bprop = lambda x, _, seed: (as_tensor(backward(forward(as_array(x))[1], as_array(seed))[0]),)

    def defjvps(self, rule: Function) -> None:
        def transposed(x: Any, y: Any, seed: Any) -> Any:
            units = np.eye(len(x), dtype=object)
            return (as_tensor([(rule(unit, *as_array((y, x))) * as_array(seed)).sum() for unit in units]),)

        self.bprop = transposed


sys.modules["msc"] = SimpleNamespace(  # type: ignore[assignment]
    jit=model.jit,
    vmap=lambda f: lambda xs: np.array([f(x) for x in xs], object),
    grad=lambda f, _: lambda x: as_array(model.grad(on_tensors(f))(as_tensor(x))),
    jvp=_jvp,
    vjp=_vjp,
    jacfwd=_jacobian,
    jacrev=_jacobian,
    stop_gradient=np.frompyfunc(duals.plain, 1, 1),
    custom_jvp=_Custom,
    custom_vjp=_Custom,
)


def prepare(face: Any, takes_derivatives: bool) -> None:
    face.ms.float64 = object if takes_derivatives else np.float64
    for name in ("sin", "cos", "tanh", "exp", "log", "sqrt", "abs"):
        on_duals = np.frompyfunc(getattr(duals, name.replace("abs", "absolute")), 1, 1)
        setattr(face.ops, name, on_duals if takes_derivatives else getattr(np, name))
