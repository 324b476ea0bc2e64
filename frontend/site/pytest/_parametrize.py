"""Expands a test into one for each choice of its parameters and of its fixtures' parameters."""

from collections.abc import Iterable
from copy import copy
from enum import Enum
from typing import Any

from pytest._fixtures import Test, required_names
from pytest._marks import ParameterSet, mark, param


class _Axis:
    """The rows of one `parametrize` mark, or of one fixture's `params`."""

    def __init__(self, argnames: Any, argvalues: Iterable[Any], indirect: Any = False, ids: Any = None) -> None:
        text = isinstance(argnames, str)
        self.names = [name.strip() for name in argnames.split(",") if name.strip()] if text else list(argnames)
        self.indirect = self.names if indirect is True else list(indirect or ())
        bare = text and len(self.names) == 1
        self.rows = [row if isinstance(row, ParameterSet) else param(*([row] if bare else row)) for row in argvalues]
        for row in self.rows:
            if len(row.values) != len(self.names):
                raise ValueError(f"parametrize names {self.names}, but has the values {row.values!r}")
        self.ids = _distinct(self._ids(ids))
        if not self.rows:
            self.rows = [param(*[None] * len(self.names), marks=mark.skip(reason="got empty parameter set"))]
            self.ids = ["NOTSET"]

    def _ids(self, ids: Any) -> list[str]:
        given = [None] * len(self.rows) if ids is None or callable(ids) else [i for i, _ in zip(ids, self.rows)]
        if len(given) != len(self.rows):
            raise ValueError(f"parametrize has {len(self.rows)} parameter sets, but {len(given)} ids")
        result = []
        for index, (row, label) in enumerate(zip(self.rows, given)):
            if row.id is not None or label is not None:
                result.append(str(label) if row.id is None else row.id)
            else:
                parts = [_value_id(value, f"{name}{index}", ids) for name, value in zip(self.names, row.values)]
                result.append("-".join(parts))
        return result


def _value_id(value: Any, fallback: str, ids: Any) -> str:
    if callable(ids) and (label := ids(value)) is not None:
        value = label
    if isinstance(value, str):
        return "".join(c if " " <= c <= "~" and c != "\\" else ascii(c)[1:-1] for c in value)
    if value is None or isinstance(value, (int, float, complex, Enum)):
        return str(value)
    name = getattr(value, "__name__", None)
    return name if isinstance(name, str) else fallback


def _distinct(ids: list[str]) -> list[str]:
    positions: dict[str, list[int]] = {}
    for position, label in enumerate(ids):
        positions.setdefault(label, []).append(position)
    for label, found in positions.items():
        for count, position in enumerate(found if len(found) > 1 else ()):
            ids[position] = f"{label}{'_' if label[-1:].isdigit() else ''}{count}"
    return ids


def _axes(test: Test) -> list[_Axis]:
    marked = [_Axis(*each.args, **each.kwargs) for each in test.iter_markers("parametrize")]
    given = [name for axis in marked for name in axis.names]
    used = list(dict.fromkeys(test.wanted_fixtures() + required_names(test.function)))
    axes = []
    for name in used:
        for definition in test.fixtures.get(name, ())[:1]:
            used += [needed for needed in definition.needs() if needed not in used]
            if definition.params is not None and name not in given:
                axes.append(_Axis(name, definition.params, indirect=True, ids=definition.ids))
    for name in given:
        if name not in used:
            raise ValueError(f"In {test.name}: function uses no argument {name!r}")
    return axes + marked


def _with_row(test: Test, axis: _Axis, row: ParameterSet) -> Test:
    result = copy(test)
    result.marks = row.marks + test.marks
    result.arguments = dict(test.arguments)
    result.fixture_params = dict(test.fixture_params)
    for name, value in zip(axis.names, row.values):
        (result.fixture_params if name in axis.indirect else result.arguments)[name] = value
    return result


def expand(test: Test) -> list[Test]:
    cases: list[tuple[Test, list[str]]] = [(test, [])]
    for axis in _axes(test):
        rows = list(zip(axis.rows, axis.ids))
        cases = [(_with_row(case, axis, row), [*labels, label]) for case, labels in cases for row, label in rows]
    for case, labels in cases:
        if labels:
            case.name += f"[{'-'.join(labels)}]"
    return [case for case, _ in cases]
