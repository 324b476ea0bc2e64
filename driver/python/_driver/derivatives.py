"""The entry's value and derivatives, from one run of it."""

from typing import Any

import _commands
import _msc
from _driver.choice import choose_entry
from _driver.entry import Entry, Function
from _driver.report import leaves
from _driver.request import Request


def _tower(entry: Entry, function: Function, order: int) -> Function:
    """A function that gives the highest derivative, and beside it the value and every derivative.

    It is one nest of `grad`, so the entry runs once: it prints once, and writes each Parameter once.
    """

    def base(*arguments: Any) -> tuple[Any, tuple[Any, ...]]:
        value = function(*arguments)
        return value, (value,)

    def above(below: Function) -> Function:
        def level(*arguments: Any) -> tuple[Any, tuple[Any, ...]]:
            slope, lower = entry.grad(below)(*arguments)
            return slope, (*lower, slope)

        return level

    tower: Function = base
    for _ in range(order):
        tower = above(tower)
    return tower


def _with_matrices(entry: Entry, function: Function, jacobian: bool, hessian: bool, found: dict[str, Any]) -> Function:
    """The function, whose one run also leaves the wanted matrices in `found`."""

    def keeping(name: str, function: Function) -> Function:
        return lambda *arguments: found.setdefault(name, function(*arguments))

    nest = entry.jacobian(keeping("value", function), 1)
    if jacobian:
        nest = keeping("jacobian", nest)
    if hessian:
        nest = keeping("hessian", entry.jacobian(nest, 2))

    def value(*arguments: Any) -> Any:
        nest(*arguments)
        return found.pop("value")

    return value


def differentiated(entry: Entry, function: Function, order: int, jacobian: bool, hessian: bool) -> Function:
    """`function` takes the entry's arguments. What this makes of it gives a result as `_driver.report` takes one."""

    def everything(*arguments: Any) -> dict[str, Any]:
        matrices: dict[str, Any] = {}
        base = _with_matrices(entry, function, jacobian, hessian, matrices) if jacobian or hessian else function
        value, *grads = _tower(entry, base, order)(*arguments)[1]
        return {"value": value, "grads": grads, **matrices}

    return everything


def _note_sums(result: dict[str, Any]) -> None:
    """`msc.grad` would refuse an output with several elements, so its user may expect something else."""
    for order, below in enumerate([result["value"], *result["grads"]][:-1]):
        size = sum(leaf.size for _, leaf in leaves("", below) if isinstance(leaf, _msc.Array))
        if size > 1:
            summed, flag = (f"grad {order}", "--hessian") if order else ("the value", "--jacobian")
            advice = f"; {flag} gives the derivatives of each" if order < 2 else ""
            _commands.note(f"{summed} has {size} elements, and grad {order + 1} is that of their sum{advice}")
            return


def evaluate(request: Request) -> dict[str, Any]:
    entry = choose_entry(request, request.differentiates)
    if not request.differentiates:
        # With every number known, the function would run as it is compiled, and leave no code to time or to check.
        entry = entry.on_arrays(takes_ints=False)
        result = {"value": entry.compiled(entry)(*entry.arguments), "grads": []}
    else:
        everything = differentiated(entry, entry, request.order, request.jacobian, request.hessian)
        result = entry.compiled(everything)(*entry.arguments)
    result = entry.as_reported(result)
    if entry.is_plain:
        _note_sums(result)
    return {"entry": entry.name, **result}
