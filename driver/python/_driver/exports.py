"""What `build` specializes: for each function of the library, one from arrays to a flat tuple of arrays."""

from collections.abc import Callable
from typing import Any

import _msc
from _driver.derivatives import differentiated
from _driver.report import leaves, rows
from _driver.request import Request, UsageError
from _driver.standalone import Target, standalone_entry
from _random import State


class Exports:
    """Its attributes are those of `exported::Library`."""

    def __init__(self, request: Request) -> None:
        self._entry = entry = standalone_entry(request)
        operands = self._operands(entry.arguments)
        self.argument_names = [name for name, _ in operands]
        changed = entry.arrays_written()
        self.written = [place for place, (_, array) in enumerate(operands) if any(array is each for each in changed)]
        self.state = [each for each in changed if not any(array is each for _, array in operands)]

        # The order of each function, and whether it gives the Jacobian and the Hessian.
        self._derivatives = {f"grad{k}" if k else "value": (k, False, False) for k in range(request.order + 1)}
        if request.jacobian:
            self._derivatives["jacobian"] = (0, True, False)
        if request.hessian:
            self._derivatives["hessian"] = (0, True, True)
        self.function_names = list(self._derivatives)

    def _operands(self, arguments: Any) -> list[tuple[str, Any]]:
        parts = [part for name, argument in zip(self._entry.names(), arguments) for part in leaves(name, argument)]
        return [(name, leaf) for name, leaf in parts if self._entry.is_operand(leaf)]

    def _results(self, result: dict[str, Any]) -> dict[str, Any]:
        arrays = {}
        for name, leaf in rows(self._entry.as_reported(result), " "):
            if self._entry.is_operand(leaf) or isinstance(leaf, (bool, int, float)):
                arrays[name] = self._entry.as_array(leaf)
            elif leaf is not None and not isinstance(leaf, (tuple, list, dict)):
                raise UsageError(f"{name} is of type {type(leaf).__name__}, and a library gives numbers and arrays")
        return arrays

    def target(self, name: str, name_results: Callable[[list[str]], None]) -> Target:
        """Specializing it names its results. After them it gives the written arguments, and the state."""
        entry, state = self._entry, self.state
        declared = getattr(entry.callee, "_signature", None)

        def function(*given: Any) -> tuple[Any, ...]:
            arguments = given[: len(entry.arguments)]
            for array, current in zip(state, given[len(arguments) :]):
                _msc.assign(array, current)
            if declared:
                declared.check(arguments)
            written: list[Any] = []

            def call(*varied: Any) -> Any:
                value = entry(*varied)
                written.extend([self._operands(varied)[place][1].copy() for place in self.written])
                return value

            results = self._results(differentiated(entry, call, *self._derivatives[name])(*arguments))
            name_results(list(results))
            return (*results.values(), *written, *[array.copy() for array in state])

        # No host stands before a library to check its arguments, so it may assume nothing of a symbolic extent.
        axes = declared and [each and [axis and -1 for axis in each] for each in declared.check(entry.arguments)]
        initial = [x.copy() if isinstance(x, State) else _msc.array(_msc.result_class(x), x) for x in state]
        return function, (*entry.arguments, *initial), entry.dialect, axes
