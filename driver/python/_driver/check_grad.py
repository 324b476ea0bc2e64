"""`msc check-grad`: compares each order of derivative with finite differences of the order below."""

from collections.abc import Callable
from math import isfinite
from typing import Any

import mindspore as ms
from _array.indexing import unravel_index
from _driver.arguments import dtype_name
from _driver.derivatives import compiled
from _driver.differences import judge
from _driver.entry import Entry, Variables, choose_entry
from _driver.request import Request, UsageError, count
from mindspore.common._trees import leaves

_EPSILON = {"float16": 2.0**-10, "bfloat16": 2.0**-7, "float32": 2.0**-23, "float64": 2.0**-52}
_MAX_ELEMENTS = 200  # Of one variable. A larger one is sampled evenly.
_MAX_SHOWN = 5
_GOLDEN_RATIO = 0.6180339887498949


def _float_leaves(value: Any) -> list[Any]:
    return [leaf for leaf in leaves(value) if dtype_name(leaf) in _EPSILON]


def _terms(output: Any) -> Any:
    """Every output element in one vector, each with a weight of its own, so that errors do not cancel in the sum."""
    flat = ms.ops.concat([leaf.astype(ms.float64).reshape(-1) for leaf in _float_leaves(output)])
    return flat * (1 + ms.ops.arange(flat.shape[0]).astype(ms.float64) * _GOLDEN_RATIO % 1)


class _Variable:
    """An argument or a Parameter, whose elements can be moved one at a time."""

    def __init__(self, name: str, tensor: Any, store: Callable[[Any], object]) -> None:
        if dtype_name(tensor) not in _EPSILON:
            raise UsageError(f"finite differences need floats, and '{name}' is {dtype_name(tensor)}")
        self.name = name
        self.flat = ms.Tensor(tensor).copy().reshape(-1)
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
    def __init__(self, entry: Entry, wrt: Variables) -> None:
        self._wrt = wrt
        self._arguments = list(entry.arguments)
        self._variables = [self._argument(position) for position in wrt.positions]
        self._variables += [_Variable(weight.name, weight, weight.set_data) for weight in wrt.weights]

        outputs = _float_leaves(compiled(entry)(*self._arguments))
        if not outputs:
            raise UsageError(f"{entry.name} returns no float tensor, so it has no derivative to check")
        self._epsilon = max(_EPSILON[dtype_name(each)] for each in outputs + [each.flat for each in self._variables])
        self._function: Callable[..., Any] = entry
        self._name = entry.name

    def _argument(self, position: int) -> _Variable:
        def store(tensor: Any) -> None:
            self._arguments[position] = tensor

        return _Variable(self._wrt.name_of(position), self._arguments[position], store)

    def check_next_order(self, order: int) -> bool:
        below = self._function
        terms = compiled(lambda *arguments: _terms(below(*arguments)))
        if str(terms(*self._arguments).tolist()) != str(terms(*self._arguments).tolist()):
            raise UsageError(f"{self._name} gives another result on each call: fix its random numbers and its state")
        self._function = self._wrt.grad(lambda *arguments: _terms(below(*arguments)).sum())
        slopes = _float_leaves(compiled(self._function)(*self._arguments))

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
            values = terms(*self._arguments)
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
    entry = choose_entry(request)
    checker = _Checker(entry, Variables(request, entry))
    return all([checker.check_next_order(order) for order in range(1, (request.order or 1) + 1)])
