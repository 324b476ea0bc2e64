"""The entry of a MindSpore program. Only such a program imports this module, and with it MindSpore."""

from typing import Any

import mindspore as ms
from _driver.arguments import read_argument
from _driver.calls import Call
from _driver.entry import Entry, Function, is_required, parameters_of
from _driver.request import UsageError
from _unused import hints
from mindspore.common import _calls
from mindspore.common._dialect import GRAPH
from mindspore.common._trees import mapped_tensors
from mindspore.nn import Cell
from mindspore.nn.graph_file import state_of

_DTYPES = {str(dtype).lower(): dtype for dtype in ms.dtype.all_types}


def _as_tensor(value: Any, dtype: Any) -> ms.Tensor:
    if value is None or isinstance(value, (str, dict)):
        raise TypeError("a MindSpore program takes numbers and lists of them")
    return ms.Tensor(value, dtype)


def read_tensor(text: str) -> Any:
    return read_argument(text, _DTYPES, _as_tensor)


def _bare(items: list[Any]) -> Any:
    return items[0] if len(items) == 1 else tuple(items) or None


def _is_cell_class(value: Any) -> bool:
    return isinstance(value, type) and issubclass(value, Cell)


def is_model(value: Any, others: list[Any]) -> bool:
    """A Cell, or one of the script's Cell classes, which stands in for the instance that is not among `others`."""
    if _is_cell_class(value):
        return value.__module__ == "__main__" and not any(isinstance(other, value) for other in others)
    return isinstance(value, Cell)


def last_called() -> tuple[str, Any] | None:
    if _calls.last is None:
        return None
    callee = _calls.last[0]
    return type(callee).__name__ if isinstance(callee, Cell) else getattr(callee, "__name__", "entry"), callee


def _instance_of(cls: Any) -> Any:
    if _calls.last is not None and isinstance(_calls.last[0], cls):
        return _calls.last[0]
    needed = [each.name for each in parameters_of(cls.__init__)[1:] if is_required(each)]
    if needed:
        raise UsageError(f"{cls.__name__}() needs {', '.join(needed)}: make one in the script, and name it in --entry")
    return cls()


class MindSporeEntry(Entry):
    def __init__(self, name: str, callee: Any) -> None:
        callee = _instance_of(callee) if _is_cell_class(callee) else callee
        super().__init__(name, callee, parameters_of(callee.construct if isinstance(callee, Cell) else callee))
        self.dialect = GRAPH if ms.get_context("mode") == ms.GRAPH_MODE else None

    def _last_call(self) -> Call | None:
        if _calls.last is not None and _calls.last[0] is self.callee:
            return _calls.last
        differentiated = _calls.last_differentiated and _calls.last_differentiated[0]
        while differentiated is not None and differentiated is not self.callee:
            differentiated = getattr(differentiated, "_passes_arguments_to", None)
        return None if differentiated is None else _calls.last_differentiated

    def repeat_last_call(self) -> bool:
        call = self._last_call()
        if call is not None:
            self.arguments, self.constants = list(call[1]), call[2]
        return call is not None

    def read(self, text: str) -> Any:
        return read_tensor(text)

    def as_array(self, leaf: Any) -> Any:
        return leaf if isinstance(leaf, ms.Tensor) else ms.Tensor(leaf)

    def is_operand(self, leaf: Any) -> bool:
        return isinstance(leaf, ms.Tensor)

    def as_variable(self, position: int) -> Any:
        if not isinstance(self.arguments[position], ms.Tensor):
            raise self.refusal(position)
        return self.arguments[position]

    def named_weights(self, script: Any) -> dict[str, Any]:
        found = {name: value for name, value in vars(script).items() if isinstance(value, ms.Parameter)}
        if isinstance(self.callee, Cell):
            found.update(self.callee.parameters_and_names())
        return found

    def grad(self, function: Function) -> Function:
        def gradient(*arguments: Any) -> tuple[Any, Any]:
            slope, (aux,) = ms.grad(function, _bare(self.positions), _bare(self.weights), True)(*arguments)
            return slope, aux

        return gradient

    def jacobian(self, function: Function, order: int) -> Function:
        return (ms.jacrev if order == 1 else ms.jacfwd)(function, tuple(self.positions))

    def as_reported(self, value: Any) -> Any:
        return mapped_tensors(ms.Tensor, value)  # A Parameter shows no values itself.

    def on_arrays(self, takes_ints: bool) -> Entry:
        """A graph's numbers are its constants."""
        hints(takes_ints)
        return self

    def copied(self, arguments: list[Any]) -> list[Any]:
        return arguments

    def arrays_written(self) -> list[Any]:
        return state_of(self, self.arguments, self.dialect)
