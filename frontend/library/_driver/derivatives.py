"""The entry's value and derivatives, for `run` and `dump-ir`."""

from collections.abc import Callable
from typing import Any

import _msc
import mindspore as ms
from _driver.entry import Entry, Variables, choose_entry
from _driver.request import Request, UsageError


def is_graph_mode() -> bool:
    return bool(ms.get_context("mode") == ms.GRAPH_MODE)


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    return _msc.Compiled(function, is_graph_mode())


def tower(entry: Entry, variables: Variables, order: int) -> Callable[..., Any]:
    """A function that gives the highest derivative, and beside it the value and every derivative.

    It is one nest of `grad`, so the entry runs once: it prints once, and writes each Parameter once.
    """

    def base(*arguments: Any) -> tuple[Any, tuple[Any, ...]]:
        value = entry(*arguments)
        return value, (value,)

    def above(below: Callable[..., Any]) -> Callable[..., Any]:
        def level(*arguments: Any) -> tuple[Any, tuple[Any, ...]]:
            slope, (lower,) = variables.grad(below, has_aux=True)(*arguments)
            return slope, (*lower, slope)

        return level

    function: Callable[..., Any] = base
    for _ in range(order):
        function = above(function)
    return function


def _matrices(request: Request, entry: Entry, jacobian: bool, hessian: bool) -> dict[str, Any]:
    variables = Variables(request, entry)
    if variables.weights:
        raise UsageError("--jacobian and --hessian differentiate by arguments, not by Parameters")
    positions = variables.positions[0] if len(variables.positions) == 1 else tuple(variables.positions)
    first = ms.jacrev(entry, positions)
    functions = {"jacobian": first} if jacobian else {}
    if hessian:
        functions["hessian"] = ms.jacfwd(first, positions)
    return {name: compiled(function)(*entry.arguments) for name, function in functions.items()}


def evaluate(request: Request, jacobian: bool, hessian: bool) -> dict[str, Any]:
    entry = choose_entry(request)
    if request.order:
        value, *grads = compiled(tower(entry, Variables(request, entry), request.order))(*entry.arguments)[1]
    else:
        value, grads = compiled(entry)(*entry.arguments), []
    matrices = _matrices(request, entry, jacobian, hessian) if jacobian or hessian else {}
    return {"entry": entry.name, "value": value, "grads": grads, **matrices}


# A call to specialize: the function, its arguments, whether in graph mode, and the arguments' symbolic axes.
Target = tuple[Callable[..., Any], tuple[Any, ...], bool, Any]


def target(request: Request) -> Target:
    """What `dump-ir` specializes: the highest derivative alone."""
    entry = choose_entry(request)
    function = entry if entry.keywords else entry.callee
    if request.order:
        variables = Variables(request, entry)
        for _ in range(request.order):
            function = variables.grad(function)
    declared = getattr(entry.callee, "_signature", None)
    return function, entry.arguments, is_graph_mode(), declared and declared.check(entry.arguments)
