"""`msc check-grad`: compares each order of derivative with finite differences of the order below."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import isfinite
from typing import Any

import _msc
from _array.dtypes import FLOAT64
from _array.indexing import unravel_index
from _array.manipulation import concat
from _driver.arguments import dtype_name
from _driver.choice import choose_entry
from _driver.differences import judge
from _driver.entry import Entry, Function
from _driver.report import leaves
from _driver.request import Request, UsageError, count

_EPSILON = {"float16": 2.0**-10, "bfloat16": 2.0**-7, "float32": 2.0**-23, "float64": 2.0**-52}
_MAX_ELEMENTS = 200  # Of one variable. A larger one is sampled evenly.
_MAX_SHOWN = 5
_GOLDEN_RATIO = 0.6180339887498949


def _float_leaves(entry: Entry, value: Any) -> list[Any]:
    found = [leaf for _, leaf in leaves("", entry.as_reported(value)) if entry.is_operand(leaf)]
    return [leaf for leaf in found if dtype_name(leaf) in _EPSILON]


def _terms(entry: Entry, output: Any) -> Any:
    """Every output element in one vector, each with a weight of its own, so that errors do not cancel in the sum."""
    flat = concat([_msc.cast(leaf, FLOAT64).reshape(-1) for leaf in _float_leaves(entry, output)])
    return flat * (1 + _msc.cast(_msc.iota(type(flat), len(flat)), FLOAT64) * _GOLDEN_RATIO % 1)


class _Variable:
    """An argument or a Parameter, whose elements can be moved one at a time."""

    def __init__(self, name: str, tensor: Any, store: Callable[[Any], object]) -> None:
        if dtype_name(tensor) not in _EPSILON:
            raise UsageError(f"finite differences need floats, and '{name}' is {dtype_name(tensor)}")
        self.name = name
        self.flat = tensor.reshape(-1).copy()
        self._shape = tensor.shape
        self._store = store

    def move(self, index: int, value: float) -> float:
        """Sets one element, and the rest as they were. Gives the value as it was rounded."""
        moved = self.flat.copy()
        moved[index] = value
        self._store(moved.reshape(self._shape))
        return float(moved[index])

    def indices(self) -> list[int]:
        taken = min(self.flat.size, _MAX_ELEMENTS)
        return [k * self.flat.size // taken for k in range(taken)]

    def label(self, index: int) -> str:
        return f"{self.name}{list(unravel_index(index, self._shape))}" if self._shape else self.name


class _Checker:
    def __init__(self, entry: Entry) -> None:
        self._entry = entry
        self._state: list[tuple[Any, Any]] = []  # What each call writes, such as a generator, and its value before.
        self._variables = [variable for position in entry.positions for variable in self._variables_in(position)]
        self._variables += [_Variable(weight.name, weight, weight.set_data) for weight in entry.weights]

        outputs = _float_leaves(entry, self._call(entry.compiled(entry)))
        if not outputs:
            raise UsageError(f"{entry.name} returns no floats, so it has no derivative to check")
        self._epsilon = max(_EPSILON[dtype_name(each)] for each in outputs + [each.flat for each in self._variables])
        self._function: Function = entry

    def _variables_in(self, position: int) -> list[_Variable]:
        arguments, name = self._entry.arguments, self._entry.name_of(position)
        argument = arguments[position]
        if not isinstance(argument, dict):
            return [_Variable(name, argument, partial(arguments.__setitem__, position))]
        return [
            _Variable(f"{name}.{key}", array, partial(argument.__setitem__, key))
            for key, array in argument.items()
            if array.dtype.kind in "fc"
        ]

    def _call(self, function: Function) -> Any:
        for array, before in self._state:
            _msc.assign(array, before)
        return function(*self._entry.copied(self._entry.arguments))

    def _repeats(self, terms: Function) -> bool:
        return str(self._call(terms).tolist()) == str(self._call(terms).tolist())

    def _require_repeats(self, terms: Function) -> None:
        """Finite differences of a Monte Carlo estimate need the same draws on both sides."""
        entry = self._entry
        if self._repeats(terms):
            return
        if entry.is_plain:
            with suppress(RuntimeError):  # It cannot be compiled, or has state that is no array.
                self._state = [(array, array.copy()) for array in entry.arrays_written()]
        if not self._state or not self._repeats(terms):
            raise UsageError(f"{entry.name} gives another result on each call: fix its random numbers and its state")

    def check_next_order(self, order: int) -> bool:
        entry, below = self._entry, self._function
        terms = entry.compiled(lambda *arguments: _terms(entry, below(*arguments)))
        self._require_repeats(terms)
        self._function = entry.slope(lambda *arguments: _terms(entry, below(*arguments)).sum())
        slopes = _float_leaves(entry, self._call(entry.compiled(self._function)))

        findings: dict[str, list[str]] = {"agrees": [], "kink": [], "wrong": []}
        for variable, slope in zip(self._variables, slopes, strict=True):
            for index in variable.indices():
                kind, line = self._check_element(terms, variable, index, float(slope.reshape(-1)[index]))
                findings[kind].append(line)
        _print_findings(order, findings)
        return not findings["wrong"]

    def _check_element(self, terms: Any, variable: _Variable, index: int, slope: float) -> tuple[str, str]:
        def sample(value: float) -> tuple[float, float, float]:
            rounded = variable.move(index, value)
            values = self._call(terms)
            return rounded, float(values.sum()), float(abs(values).sum())

        x = float(variable.flat[index])
        place = f"{variable.label(index)} = {x:.6g}"
        if not isfinite(x):
            return "kink", f"no finite difference at {place}"
        verdict = judge(slope, x, sample, self._epsilon)
        variable.move(index, x)
        if verdict.kind == "kink":
            sides = f"{verdict.left:.3g} from the left and {verdict.right:.3g} from the right"
            return "kink", f"kink at {place}: the slope is {sides}; grad gives {slope:.3g}"
        return verdict.kind, f"wrong at {place}: grad gives {slope:.4g}, and finite differences {verdict.estimate:.4g}"


def _print_findings(order: int, findings: dict[str, list[str]]) -> None:
    total = sum(map(len, findings.values()))
    status = "FAILED" if findings["wrong"] else "ok"
    notes = [f"{len(findings['wrong'])} wrong"] if findings["wrong"] else []
    notes += [f"{len(findings['kink'])} at a kink"] if findings["kink"] else []
    print(f"grad {order}: {status} ({', '.join([count(total, 'element'), *notes])})")
    for line in findings["wrong"][:_MAX_SHOWN] + findings["kink"][:_MAX_SHOWN]:
        print(" ", line)


def check(request: Request) -> bool:
    """Whether no derivative is wrong. A kink is reported, and is no fault."""
    checker = _Checker(choose_entry(request, differentiates=True).on_arrays(takes_ints=False))
    return all([checker.check_next_order(order) for order in range(1, (request.order or 1) + 1)])
