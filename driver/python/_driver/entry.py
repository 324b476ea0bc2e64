"""Chooses the function to call, its arguments, and what to differentiate it by."""

from inspect import signature
from typing import Any

import mindspore as ms
from _driver.arguments import read_argument
from _driver.request import Request, UsageError, count
from mindspore.common import _calls
from mindspore.nn import Cell


class Entry:
    def __init__(self, name: str, callee: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> None:
        self.name = name
        self.callee = callee
        self.arguments = arguments
        self.keywords = keywords

    def __call__(self, *arguments: Any) -> Any:
        return self.callee(*arguments, **self.keywords)

    def positional_parameters(self) -> list[Any]:
        return [each for each in self.parameters() if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)]

    def parameters(self) -> list[Any]:
        """Empty where they cannot be told."""
        try:
            function = self.callee.construct if isinstance(self.callee, Cell) else self.callee
            return list(signature(function).parameters.values())
        except (TypeError, ValueError):
            return []


def _is_cell_class(value: Any) -> bool:
    return isinstance(value, type) and issubclass(value, Cell)


def _candidates(script: Any) -> dict[str, Any]:
    """The file's own functions and Cells. A Cell class stands in for the instance that the file does not make."""
    names = vars(script)
    cells = [value for value in names.values() if isinstance(value, Cell)]

    def qualifies(value: Any) -> bool:
        if isinstance(value, Cell):
            return True
        if not callable(value) or getattr(value, "__module__", None) != "__main__":
            return False
        if isinstance(value, type):
            return _is_cell_class(value) and not any(isinstance(cell, value) for cell in cells)
        return hasattr(value, "__name__")

    found: dict[str, Any] = {}
    for name, value in names.items():
        if qualifies(value) and not any(value is other for other in found.values()):
            found[name] = value
    return found


def _named(request: Request, path: str) -> Any:
    value = request.script
    for part in path.split("."):
        if not hasattr(value, part):
            known = ", ".join(_candidates(request.script))
            raise UsageError(f"--entry: {request.file} has no '{path}'" + (f"; it has {known}" if known else ""))
        value = getattr(value, part)
    if not callable(value):
        raise UsageError(f"--entry: '{path}' is of type {type(value).__name__}, not a function or a Cell")
    return value


def _only_candidate(request: Request) -> tuple[str, Any]:
    found = _candidates(request.script)
    if not found:
        raise UsageError(f"{request.file} has no function or Cell to be the entry")
    if len(found) > 1:
        raise UsageError(f"{request.file} has several possible entries: {', '.join(found)}; choose one with --entry")
    return next(iter(found.items()))


def _instantiate(cls: Any) -> Any:
    initializer = list(signature(cls.__init__).parameters.values())[1:]
    needed = [each.name for each in initializer if _is_required(each)]
    if needed:
        raise UsageError(f"{cls.__name__}() needs {', '.join(needed)}: make one in the script, and name it in --entry")
    return cls()


def _is_required(parameter: Any) -> bool:
    is_variadic = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    return parameter.default is parameter.empty and not is_variadic


def _check_count(entry: Entry) -> None:
    positional = entry.positional_parameters()
    least = len([each for each in positional if _is_required(each)])
    takes_more = any(each.kind == each.VAR_POSITIONAL for each in entry.parameters())
    given = len(entry.arguments)
    if given < least or (given > len(positional) > 0 and not takes_more):
        names = ", ".join(each.name for each in positional)
        wanted = count(least if given < least else len(positional), "argument")
        raise UsageError(f"{entry.name}({names}) takes {wanted}, and --arg gave {given}")


def choose_entry(request: Request) -> Entry:
    """--entry; else the last Cell or @jit function that the script called; else the only one in the file."""
    last, arguments, keywords = _calls.last or (None, (), {})
    if request.entry is not None:
        name, callee = request.entry, _named(request, request.entry)
    elif last is not None:
        name, callee = type(last).__name__ if isinstance(last, Cell) else getattr(last, "__name__", "entry"), last
    else:
        name, callee = _only_candidate(request)
    if _is_cell_class(callee):
        callee = last if isinstance(last, callee) else _instantiate(callee)

    if callee is not last:
        last, arguments, keywords = _calls.last_differentiated or (None, (), {})
        while last is not None and last is not callee:
            last = getattr(last, "_passes_arguments_to", None)
    if callee is last and not request.arguments:
        return Entry(name, callee, tuple(arguments), keywords)
    entry = Entry(name, callee, tuple(read_argument(text) for text in request.arguments), {})
    _check_count(entry)
    return entry


class Variables:
    """What --wrt names: positions among the entry's arguments, and Parameters."""

    def __init__(self, request: Request, entry: Entry) -> None:
        self.positions: list[int] = []
        self.weights: list[Any] = []
        self._names = [each.name for each in entry.positional_parameters()][: len(entry.arguments)]
        weights = _weights(request, entry)
        for word in request.wrt or ["0"]:
            if word.isdecimal() or word in self._names:
                self._add_position(entry, int(word) if word.isdecimal() else self._names.index(word))
            elif word not in weights:
                choices = ", ".join([*self._names, *weights])
                raise UsageError(f"--wrt: {entry.name} has no argument or Parameter '{word}'; it has {choices}")
            elif not any(weights[word] is other for other in self.weights):
                self.weights.append(weights[word])

    def _add_position(self, entry: Entry, position: int) -> None:
        if position >= len(entry.arguments):
            given = count(len(entry.arguments), "positional argument")
            raise UsageError(f"cannot differentiate by argument {position}: {entry.name} is called with {given}")
        if not isinstance(entry.arguments[position], ms.Tensor):
            kind = type(entry.arguments[position]).__name__
            raise UsageError(f"cannot differentiate by '{self.name_of(position)}', of type {kind}: see --wrt and --arg")
        if position not in self.positions:
            self.positions.append(position)

    def name_of(self, position: int) -> str:
        return self._names[position] if position < len(self._names) else f"argument {position}"

    def grad(self, function: Any, has_aux: bool = False) -> Any:
        positions = self.positions[0] if len(self.positions) == 1 else tuple(self.positions) or None
        weights = self.weights[0] if len(self.weights) == 1 else tuple(self.weights) or None
        return ms.grad(function, positions, weights, has_aux)


def _weights(request: Request, entry: Entry) -> dict[str, Any]:
    if not request.wrt:
        return {}
    found = {name: value for name, value in vars(request.script).items() if isinstance(value, ms.Parameter)}
    if isinstance(entry.callee, Cell):
        found.update(entry.callee.parameters_and_names())
    return found
