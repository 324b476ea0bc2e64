"""Walks every public name that takes floats. Functions that share a name are one test: `-k logaddexp`."""

import importlib
import fnmatch
from functools import partial

import mindspore as ms
import numpy as np
import pytest
import recipes
from _upstream import NAMES
from checks import Case, attempt, failed
from inputs import pattern
from mindspore import Tensor, nn

PACKAGES = "mindspore.mint", "mindspore.nn", "mindspore.numpy", "mindspore.ops", "mindspore.scipy", "numpy", "math"
UNLISTED = "mindspore.numpy.fft", "mindspore.scipy.fft"  # The API list has no section for them.
CLASSES = {"Tensor": lambda x: x, "ndarray": np.array}
DISTRIBUTIONS = "mindspore.nn.probability.distribution"
DTYPES = ms.float64, ms.float32, ms.float16


def key_of(name):
    """`GatherNd`, `gather_nd` and `gather_nd_` share their recipes."""
    return name.lower().replace("_", "")


def method(convert, name):
    def call(x, *args, **named):
        member = getattr(convert(x), name)
        return member(*args, **named) if callable(member) else member

    return call


def distribution_method(cls, name):
    return lambda *args: getattr(cls(dtype=args[-1].dtype), name)(*args)


def public_functions():
    """Each function's owner, name and self."""
    for owner, convert in CLASSES.items():
        sample = convert(Tensor([[0.0]]))
        yield from [(owner, name, method(convert, name)) for name in NAMES[owner].split() if hasattr(sample, name)]
    listed = {owner: NAMES[owner].split() for owner in NAMES if owner.startswith(PACKAGES)}
    listed |= {owner: NAMES["numpy.fft"].split() + ["dct", "dctn", "idct", "idctn"] for owner in UNLISTED}
    for owner, names in listed.items():
        module = importlib.import_module(owner)
        for name in names:
            found = getattr(module, name, None)
            if owner == DISTRIBUTIONS and found and name != "Distribution":
                methods = [each for each in dir(module.Distribution) if each[0] != "_" and not hasattr(nn.Cell, each)]
                yield from [(owner, f"{name}.{each}", distribution_method(found, each)) for each in methods]
            elif callable(found):
                yield owner, name, found


def label_of(owner, name):
    short = owner.replace("mindspore.numpy", "mnp").replace("numpy", "np").removeprefix("mindspore.")
    return name if owner == DISTRIBUTIONS else f"{short}.{name}"


FUNCTIONS = {label_of(owner, name): (key_of(name), function) for owner, name, function in public_functions()}
LABELS = {}  # For each key, and for each label as a key, the labels that it means.
for label, (key, _) in FUNCTIONS.items():
    for spelling in {key, key_of(label)}:
        LABELS.setdefault(spelling, []).append(label)


def by_label(table):
    """For each label, the rows that name it. A name may be a pattern, and means every owner's unless it has one."""
    found = {}
    for names, *row in table:
        for name in key_of(names).split():
            spellings = fnmatch.filter(LABELS, name) if set(name) & set("*?") else [name]
            spellings = [each for each in spellings if ("." in each) == ("." in name)]
            assert spellings, f"nothing is named {name}"
            for label in {label for each in spellings for label in LABELS[each]}:
                if row[0] not in found.setdefault(label, []):
                    found[label].append(row[0])
    return found


RECIPES, SETTINGS, LEFT_OUT, EXCEPTIONS = map(by_label, (recipes.RECIPES + recipes.COMPOSITIONS, recipes.SETTINGS, recipes.LEFT_OUT, recipes.EXCEPTIONS))
FULL_RANGE = by_label([(recipes.FULL_RANGE, None)])
COMPOSED = [recipe for _, recipe in recipes.COMPOSITIONS]
WALKED = {}
for label, (key, function) in FUNCTIONS.items():
    if label not in LEFT_OUT:
        WALKED.setdefault(key, []).append((label, function))
KINDS = []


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
    if not isinstance(function, type) or not issubclass(function, (nn.Cell, ms.ops.Primitive)):
        return [dict.fromkeys(DTYPES, function)]
    found = [{dtype: attempt(made, function, setting, dtype) for dtype in DTYPES} for setting in SETTINGS.get(label, [lambda cls: cls()])]
    return [each for each in found if not failed(each[ms.float64])]


def cases(label, function):
    """Those of the key's recipes that the function accepts, or else the first such default."""
    for functions in variants(label, function):
        for recipe in RECIPES.get(label, recipes.DEFAULTS):
            case = Case(recipe, functions, may_refuse=label.startswith(("np", "ndarray", "math")))
            if case.applies():
                KINDS.append(type("Case", (Case,), {}))  # Compiled code is kept by class, and each case starts with none.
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
        if not any([fnmatch.fnmatch(f"{check} at {where}", each) for each in EXCEPTIONS.get(label, ())]):
            call = f"{label}({', '.join(case.names)}), recipes.py:{case.recipe.__code__.co_firstlineno}"
            found.setdefault(check, f"{call}: {check} at {where}: {fault}")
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
