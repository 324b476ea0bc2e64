"""The entry's value and derivatives, for `run` and `dump-ir`."""

from collections.abc import Callable
from typing import Any

import _msc
import mindspore as ms
from _driver.entry import Entry, Variables, choose_entry
from _driver.request import Request, UsageError
from mindspore.common._dialect import GRAPH


def dialect() -> _msc.Dialect | None:
    return GRAPH if ms.get_context("mode") == ms.GRAPH_MODE else None


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    return _msc.Compiled(function, dialect())


def tower(entry: Callable[..., Any], variables: Variables, order: int) -> Callable[..., Any]:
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


def _with_matrices(
    entry: Entry, positions: tuple[int, ...], jacobian: bool, hessian: bool, found: dict[str, Any]
) -> Callable[..., Any]:
    """The entry, whose one run also leaves the wanted matrices in `found`."""

    def keeping(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        return lambda *arguments: found.setdefault(name, function(*arguments))

    function = ms.jacrev(keeping("value", entry), positions)
    if jacobian:
        function = keeping("jacobian", function)
    if hessian:
        function = keeping("hessian", ms.jacfwd(function, positions))

    def value(*arguments: Any) -> Any:
        function(*arguments)
        return found.pop("value")

    return value


def evaluate(request: Request, jacobian: bool, hessian: bool) -> dict[str, Any]:
    entry = choose_entry(request)
    wants_matrices = jacobian or hessian
    if not request.order and not wants_matrices:
        return {"entry": entry.name, "value": compiled(entry)(*entry.arguments), "grads": []}
    variables = Variables(request, entry)
    if wants_matrices and variables.weights:
        raise UsageError("--jacobian and --hessian differentiate by arguments, not by Parameters")
    positions = tuple(variables.positions)

    def everything(*arguments: Any) -> tuple[Any, dict[str, Any]]:
        matrices: dict[str, Any] = {}
        function = _with_matrices(entry, positions, jacobian, hessian, matrices) if wants_matrices else entry
        return tower(function, variables, request.order or 0)(*arguments)[1], matrices

    (value, *grads), matrices = compiled(everything)(*entry.arguments)
    return {"entry": entry.name, "value": value, "grads": grads, **matrices}


# A call to specialize: the function, its arguments, its dialect, and the arguments' symbolic axes.
Target = tuple[Callable[..., Any], tuple[Any, ...], _msc.Dialect | None, Any]


def target(request: Request) -> Target:
    """What `dump-ir` specializes: the highest derivative alone."""
    entry = choose_entry(request)
    function = entry if entry.keywords else entry.callee
    if request.order:
        variables = Variables(request, entry)
        for _ in range(request.order):
            function = variables.grad(function)
    declared = getattr(entry.callee, "_signature", None)
    return function, entry.arguments, dialect(), declared and declared.check(entry.arguments)
