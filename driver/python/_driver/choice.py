"""Chooses the entry, and gives it its arguments."""

import sys
from inspect import unwrap
from typing import Any

import _commands
from _driver import calls, mindspore_entry, plain_entry
from _driver.entry import Entry, parameters_of
from _driver.request import Request, UsageError


def _uses_mindspore(script: Any) -> bool:
    """One of the script's functions may import it only when it is called."""
    mentioned = (name for value in vars(script).values() for name in _commands.names_in(value))
    return "mindspore" in sys.modules or any(name.partition(".")[0] == "mindspore" for name in mentioned)


def _is_own_function(value: Any) -> bool:
    is_own = callable(value) and getattr(value, "__module__", None) == "__main__"
    return is_own and not isinstance(value, type) and hasattr(value, "__name__")


def _candidates(script: Any, is_mindspore: bool) -> dict[str, Any]:
    """The file's own functions and Cells. What `msc` made of one of them is not another."""
    values = list(vars(script).values())
    found: dict[int, tuple[str, Any]] = {}
    for name, value in vars(script).items():
        if _is_own_function(value) or (is_mindspore and mindspore_entry.is_model(value, values)):
            found.setdefault(id(unwrap(value) if calls.is_compiled(value) else value), (name, value))
    return dict(found.values())


def _named(request: Request, path: str, is_mindspore: bool) -> Any:
    value = request.script
    for part in path.split("."):
        if not hasattr(value, part):
            known = ", ".join(_candidates(request.script, is_mindspore))
            raise UsageError(f"--entry: {request.file} has no '{path}'" + (f"; it has {known}" if known else ""))
        value = getattr(value, part)
    if not callable(value):
        raise UsageError(f"--entry: '{path}' is of type {type(value).__name__}, not a function or a Cell")
    return value


def _outermost(functions: dict[str, Any]) -> dict[str, Any]:
    """Those that take arguments, and that none of the others which do mentions. A test is no entry."""
    taking = {name: each for name, each in functions.items() if parameters_of(each) and not name.startswith("test_")}
    used = {each for name, function in taking.items() for each in _commands.names_in(unwrap(function)) if each != name}
    return {name: function for name, function in taking.items() if name not in used} or taking or functions


def _unnamed(request: Request, is_mindspore: bool) -> tuple[str, Any]:
    if is_mindspore and (last := mindspore_entry.last_called()):
        return last
    if (callee := calls.last_compiled()) is not None:
        return getattr(callee, "__name__", "entry"), callee
    found = _candidates(request.script, is_mindspore)
    if not is_mindspore:
        found = _outermost(found)
        if not request.arguments and (callee := calls.last_own()) is not None:
            if set(found) - {callee.__name__}:
                _commands.note(f"the entry is {callee.__name__}, which the script called last; --entry chooses another")
            return callee.__name__, callee
    if not found:
        raise UsageError(f"{request.file} has no function or Cell to be the entry")
    if len(found) > 1:
        raise UsageError(f"{request.file} has several possible entries: {', '.join(found)}; choose one with --entry")
    return found.popitem()


def choose_entry(request: Request, differentiates: bool) -> Entry:
    is_mindspore = _uses_mindspore(request.script)
    if request.entry is not None:
        name, callee = request.entry, _named(request, request.entry, is_mindspore)
    else:
        name, callee = _unnamed(request, is_mindspore)
    is_plain = not is_mindspore or calls.is_compiled(callee) or callee is calls.last_compiled()
    entry = plain_entry.PlainEntry(name, callee) if is_plain else mindspore_entry.MindSporeEntry(name, callee)
    if request.arguments or not entry.repeat_last_call():
        entry.read_arguments(request.arguments)
    if differentiates:
        entry.choose_variables(request)
    return entry
