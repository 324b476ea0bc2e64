"""What `build` specializes: for each order, a function from tensors to a flat tuple of tensors."""

from collections.abc import Callable
from typing import Any

import _msc
from _driver.derivatives import Target, dialect, tower
from _driver.entry import Entry, Variables, choose_entry
from _driver.report import leaves, rows
from _driver.request import Request, UsageError
from mindspore import Tensor
from mindspore.nn.graph_file import state_of

Namer = Callable[[int, list[str]], None]


def _results(value: Any, grads: list[Any]) -> dict[str, Tensor]:
    results = {}
    for name, leaf in rows({"value": value, "grads": grads}, " "):
        if isinstance(leaf, (Tensor, bool, int, float)):
            results[name] = leaf if isinstance(leaf, Tensor) else Tensor(leaf)
        elif leaf is not None and leaf not in ((), [], {}):
            raise UsageError(f"{name} is of type {type(leaf).__name__}, and a library can only give tensors")
    return results


def _target(request: Request, entry: Entry, order: int, name_results: Namer, state: list[Tensor]) -> Target:
    declared = getattr(entry.callee, "_signature", None)
    nest = tower(entry, Variables(request, entry), order) if order else None

    def function(*given: Any) -> tuple[Tensor, ...]:
        arguments = given[: len(entry.arguments)]
        for tensor, current in zip(state, given[len(arguments) :]):
            _msc.assign(tensor, current)
        if declared:
            declared.check(arguments)
        value, *grads = nest(*arguments)[1] if nest else [entry(*arguments)]
        results = _results(value, grads)
        name_results(order, list(results))
        return (*results.values(), *[tensor.copy() for tensor in state])

    # No host stands before a library to check its arguments, so it may assume nothing of a symbolic extent.
    axes = declared and [each and [axis and -1 for axis in each] for each in declared.check(entry.arguments)]
    return function, (*entry.arguments, *[Tensor(tensor) for tensor in state]), dialect(), axes


def exports(request: Request, name_results: Namer) -> tuple[list[str], list[Target], list[Tensor]]:
    """The names of the tensor arguments, a call for each order from 0, and the state, which each call takes last.

    Specializing a call names its results.
    """
    entry = choose_entry(request)
    parameters = [each.name for each in entry.positional_parameters()]
    names = [
        name
        for position, argument in enumerate(entry.arguments)
        for name, leaf in leaves(parameters[position] if position < len(parameters) else "", argument)
        if isinstance(leaf, Tensor)
    ]
    state, orders = state_of(entry, entry.arguments, dialect()), range((request.order or 0) + 1)
    return names, [_target(request, entry, order, name_results, state) for order in orders], state
