"""An entry that is a plain function of Python's numbers and NumPy's arrays."""

from typing import Any

import _commands
import _msc
import msc
import numpy
from _driver import calls
from _driver.arguments import read_argument
from _driver.entry import Entry, Function, parameters_of
from _driver.report import leaves
from _driver.request import UsageError
from _unused import hints
from msc._compiling import PLAIN, STRICT
from msc._trees import children_of, flatten, kind_of, node_of, unflatten
from msc._variables import as_array, as_inexact, is_inexact, is_numeric, like, unboxed

_NUMBERS = (float, complex, int, bool)
_NAMES = "bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 float32 float64 complex64 complex128"
_DTYPES = {name: name for name in _NAMES.split()}


def _as_numpy_reads(value: Any, dtype: str | None) -> Any:
    if dtype is not None:
        array = numpy.array(value, dtype)
        if array.dtype.kind in "biu" and array.tolist() != value:
            raise ValueError(f"{dtype} cannot hold it")
        return unboxed(array)
    if isinstance(value, dict):
        return {key: _as_numpy_reads(item, None) for key, item in value.items()}
    return numpy.array(value) if isinstance(value, list) else value


def _fits_an_array(leaf: Any) -> bool:
    return -(2**63) <= leaf < 2**63 if type(leaf) is int and _msc.is_known(leaf) else is_numeric(leaf)


def _as_result(leaf: Any) -> Any:
    leaf = _msc.unify_scalars(leaf)
    return as_array(leaf) if _fits_an_array(leaf) else leaf


def _ints_as_floats(leaf: Any) -> Any:
    if isinstance(leaf, (numpy.ndarray, numpy.generic)) and leaf.dtype.kind in "iu":
        return as_inexact(leaf)
    return float(leaf) if type(leaf) is int else leaf


def _is_scalar(item: Any) -> bool:
    item = _msc.unify_scalars(item)
    return _fits_an_array(item) and as_array(item).ndim == 0


def _with_lists_as_arrays(tree: Any) -> Any:
    """A list of numbers, such as a history or the right-hand side of an ODE, is a vector. So is a list that grows."""
    kind = kind_of(tree)
    if kind is list and (not _msc.is_known(len(tree)) or (tree and all([_is_scalar(item) for item in tree]))):
        return numpy.array(tree)
    if kind is None:
        return tree
    keys, children = children_of(tree)
    return node_of(kind, keys, [_with_lists_as_arrays(child) for child in children])


def _as_dicts(tree: Any) -> Any:
    """With a dict for each dataclass."""
    if kind_of(tree) is None:
        return tree
    keys, children = children_of(tree)
    converted = [_as_dicts(child) for child in children]
    return tuple(converted) if isinstance(tree, (tuple, list)) else dict(zip(keys, converted))


class PlainEntry(Entry):
    is_plain = True

    def __init__(self, name: str, callee: Any) -> None:
        if isinstance(callee, type):
            raise UsageError(f"--entry: '{name}' is a class: make an instance in the script, and name it or its method")
        super().__init__(name, callee, parameters_of(callee))
        self.dialect = STRICT if getattr(callee, "_is_strict", False) else PLAIN

    def __call__(self, *arguments: Any) -> Any:
        """A derivative needs its lists as arrays at once. A value alone can wait until their items are known."""
        output = super().__call__(*arguments)
        return _with_lists_as_arrays(output) if self.positions else output

    def repeat_last_call(self) -> bool:
        call = calls.last_of(self.callee)
        if call is not None:
            self.arguments, self.keywords = [*call[1], *call[2].values()], list(call[2])
        return call is not None

    def read(self, text: str) -> Any:
        return read_argument(text, _DTYPES, _as_numpy_reads)

    def as_array(self, leaf: Any) -> Any:
        return as_array(leaf)

    def is_operand(self, leaf: Any) -> bool:
        return isinstance(leaf, _msc.Array)

    def as_variable(self, position: int) -> Any:
        """Whoever asks for a derivative at 3 means 3.0. Beside a float, an int is a count, and stays one."""
        argument = self.arguments[position]
        if not any(map(is_inexact, flatten(argument)[0])):
            argument = msc.tree_map(_ints_as_floats, argument)
        if not any(map(is_inexact, flatten(argument)[0])):
            raise self.refusal(position)
        return argument

    def named_weights(self, script: Any) -> dict[str, Any]:
        hints(script)
        return {}

    def _argnums(self) -> Any:
        return self.positions[0] if len(self.positions) == 1 else tuple(self.positions)

    def _checked(self, output: Any) -> Any:
        if not any([is_numeric(_msc.unify_scalars(leaf)) for leaf in flatten(output)[0]]):
            raise UsageError(f"{self.name} returns no number or array, so it has no derivative")
        return output

    def grad(self, function: Function) -> Function:
        def summed(*arguments: Any) -> tuple[Any, Any]:
            output, aux = function(*arguments)
            numbers = [_msc.unify_scalars(leaf) for leaf in flatten(self._checked(output))[0]]
            terms = [as_inexact(as_array(leaf)).sum() for leaf in numbers if is_numeric(leaf)]
            total = sum(terms[1:], terms[0])
            if total.dtype.kind == "c":
                raise UsageError(f"--grad needs a real value, and {self.name} gives a complex one: see --jacobian")
            return total, aux

        return msc.grad(summed, self._argnums(), has_aux=True)

    def jacobian(self, function: Function, order: int) -> Function:
        hints(order)
        return msc.jacobian(lambda *arguments: self._checked(function(*arguments)), self._argnums())

    def as_reported(self, value: Any) -> Any:
        return _as_dicts(msc.tree_map(_as_result, value if self.positions else _with_lists_as_arrays(value)))

    def copied(self, arguments: list[Any]) -> list[Any]:
        return list(msc.tree_map(lambda leaf: numpy.copy(leaf) if isinstance(leaf, numpy.ndarray) else leaf, arguments))

    def arrays_written(self) -> list[Any]:
        return _msc.tensors_written_by(self, self.arguments, self.dialect)

    def on_arrays(self, takes_ints: bool) -> Entry:
        """Each number is left to run time if the function can be compiled so, and else must be what it is now."""
        for free in [_NUMBERS, (float, complex)][not takes_ints :]:
            entry = _OnArrays(self, free, takes_ints)
            if not entry.has_choice or _commands.try_to_specialize((entry, entry.arguments, self.dialect, None)):
                return entry
        return _OnArrays(self, (), takes_ints)


class _OnArrays(PlainEntry):
    """The same call, in which each argument is an array or a dict of arrays, which is all that compiled code takes."""

    def __init__(self, entry: PlainEntry, free: tuple[type, ...], takes_ints: bool) -> None:
        super().__init__(entry.name, entry.callee)
        self.keywords, self.positions = entry.keywords, entry.positions
        self.has_choice = False  # Whether a number that is left to run time could be fixed instead.
        self._trees = []
        for position, argument in enumerate(entry.arguments):
            given, structure = flatten(argument)
            paths = [path[1:] for path, leaf in leaves("", _as_dicts(argument)) if kind_of(leaf) is None]
            arrays, is_fixed = {}, []
            for path, leaf in zip(paths, given, strict=True):
                is_number = type(leaf) in _NUMBERS and _fits_an_array(leaf)
                is_optional = is_number and not (position in self.positions and is_inexact(leaf))
                is_fixed.append(is_optional and type(leaf) not in free)
                self.has_choice |= is_optional and not is_fixed[-1]
                if isinstance(leaf, _msc.Array) or (is_number and (takes_ints or not is_fixed[-1])):
                    arrays[path] = as_array(leaf)
            self.arguments.append(arrays.get("", arrays))
            self._trees.append((structure, list(zip(paths, given, is_fixed))))

    def __call__(self, *arguments: Any) -> Any:
        return super().__call__(*[self._restored(position, argument) for position, argument in enumerate(arguments)])

    def _restored(self, position: int, argument: Any) -> Any:
        arrays = argument if isinstance(argument, dict) else {"": argument}
        structure, parts = self._trees[position]
        restored = []
        for path, leaf, is_fixed in parts:
            if path in arrays and is_fixed:
                name = f"{self.name_of(position)}.{path}" if path else self.name_of(position)
                _msc.require(arrays[path] == leaf, "ValueError", f"{self.name} was compiled for {name} = {leaf} alone")
            restored.append(like(leaf, arrays[path]) if path in arrays and not is_fixed else leaf)
        return unflatten(structure, restored)
