"""Walks every public name that takes floats. The functions that share a key are one test: `-k gathernd`."""

import fnmatch

import mindspore as ms
import pytest
import recipes
from checks import Case, attempt, failed
from inputs import pattern
from mindspore import nn, ops
from names import FUNCTIONS, by_label

DTYPES = ms.float64, ms.float32, ms.float16
RECIPES, SETTINGS = by_label(recipes.RECIPES + recipes.COMPOSITIONS), by_label(recipes.SETTINGS)
LEFT_OUT, EXCEPTIONS = by_label(recipes.LEFT_OUT), by_label(recipes.EXCEPTIONS)
FULL_RANGE = by_label([(recipes.FULL_RANGE, None)])
COMPOSED = [recipe for _, recipe in recipes.COMPOSITIONS]
WALKED = {}
for label, (key, function) in FUNCTIONS.items():
    if label not in LEFT_OUT:
        WALKED.setdefault(key, []).append((label, function))
KINDS = []  # Compiled code is kept by class, so each case has its own, which must outlive it.


def made(cls, setting, dtype):
    """A primitive, or a layer with weights that are exact in every dtype."""
    instance = setting(cls)
    for phase, weight in enumerate(instance.get_parameters() if isinstance(instance, nn.Cell) else ()):
        if weight.is_floating_point():
            weight.set_data(((pattern(weight.shape, phase) * 32).round() / 64 + ("var" in weight.name)).float())
            weight.set_dtype(dtype)
    return instance


def variants(label, function):
    """The function for each dtype; for a class, those for each of its settings that it accepts."""
    if not isinstance(function, type) or not issubclass(function, (nn.Cell, ops.Primitive)):
        return [dict.fromkeys(DTYPES, function)]
    settings = SETTINGS.get(label, [lambda cls: cls()])
    found = [{dtype: attempt(made, function, setting, dtype) for dtype in DTYPES} for setting in settings]
    return [each for each in found if not failed(each[ms.float64])]


def cases(label, function):
    """Those of the label's recipes that the function accepts, or else the first such default."""
    for functions in variants(label, function):
        for recipe in RECIPES.get(label, recipes.DEFAULTS):
            case = Case(recipe, functions, may_refuse=label.startswith(("np", "ndarray", "math")))
            if case.applies():
                KINDS.append(type("Case", (Case,), {}))
                yield KINDS[-1](recipe, functions, case.may_refuse)
                if label not in RECIPES:
                    break


def faults_of(label, case, order):
    """The first fault that each check finds."""
    faults = list(case.faults_in_float64(order))
    if not case.may_refuse and case.recipe not in COMPOSED:
        faults += case.faults_in_float16(order)
        if label not in RECIPES or label in FULL_RANGE:
            faults += case.faults_in_float32(order)
    found = {}
    for check, where, fault in faults:
        report = f"{check} at {where}: {fault}"
        if not any([fnmatch.fnmatch(report, each) for each in EXCEPTIONS.get(label, ())]):
            call = f"{label}({', '.join(case.names)}), recipes.py:{case.recipe.__code__.co_firstlineno}"
            found.setdefault(check, f"{call}: {report}")
    return found.values()


def walk(key, order):
    faults = []
    for function, label in {function: label for label, function in WALKED[key]}.items():
        found = list(cases(label, function))
        if not found:
            faults.append(f"{label} accepts no recipe: give it one, or list it in LEFT_OUT")
        faults += [fault for case in found for fault in faults_of(label, case, order)]
    assert not faults, "\n" + "\n".join(faults)


@pytest.mark.parametrize("key", sorted(WALKED))
def test_values(key):
    walk(key, 0)


@pytest.mark.parametrize("key", sorted(WALKED))
def test_derivatives(key):
    walk(key, 2)


def test_every_recipe_is_accepted():
    accepted = {case.recipe for functions in WALKED.values() for each in functions for case in cases(*each)}
    assert [names for names, recipe in recipes.RECIPES + recipes.COMPOSITIONS if recipe not in accepted] == []
