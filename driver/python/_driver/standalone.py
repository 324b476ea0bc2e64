"""Calls whose IR is to run with no evaluator behind it."""

from typing import Any

import _msc
from _driver.choice import choose_entry
from _driver.entry import Entry, Function
from _driver.request import Request

# A call to specialize: the function, its arguments, its dialect, and the arguments' symbolic axes.
Target = tuple[Function, tuple[Any, ...], _msc.Dialect | None, Any]


def standalone_entry(request: Request) -> Entry:
    entry = choose_entry(request, request.differentiates).on_arrays(takes_ints=True)
    entry.arguments = entry.copied(entry.arguments)
    return entry


def shown(request: Request) -> Target:
    """What `dump-ir` specializes: the highest derivative alone."""
    entry = standalone_entry(request)
    function: Function = entry
    for _ in range(request.order):
        function = entry.slope(function)
    for order in range(2 if request.hessian else request.jacobian):
        function = entry.jacobian(function, order + 1)
    declared = getattr(entry.callee, "_signature", None)
    return function, tuple(entry.arguments), entry.dialect, declared and declared.check(entry.arguments)
