"""Runs a case and describes its result. This file runs with NumPy and in msc.

A case is a lambda on a line of its own in a *_cases.py file, and its parameters' names choose its inputs. Beside its
CASES, such a file may have:

    INPUTS  More inputs
    HELD    The names of those that are not differentiated
    COVERS  For a prefix such as "np.", the module or class whose every public name needs a case
    EXEMPT  For a reason, the names that need no case, and whose cases need not compile
"""

import importlib
import json
import os

import numpy as np

HERE = os.path.dirname(os.path.abspath(__file__))
MODULES = {name[:-9].removeprefix("numpy_"): name[:-3] for name in os.listdir(HERE) if name.endswith("_cases.py")}
GROUPS = sorted(MODULES)

INPUTS = {
    "x": lambda: np.array([[0.5, -1.25, 2.0], [3.5, 0.25, -0.75]]),
    "f": lambda: np.array([[0.5, 1.5, 2.5], [-3.5, 0.25, 4.0]], np.float32),
    "v": lambda: np.array([3.0, -1.0, 2.5, 0.5]),
    "w": lambda: np.array([0.25, 2.0, 1.0, 4.0]),
    "n": lambda: np.array([[1.0, np.nan, 3.0], [np.inf, -2.0, np.nan]]),
    "i": lambda: np.array([[4, -7, 2], [0, 9, 2]]),
    "k": lambda: np.array([3, 1, 2, 1, 0], np.int32),
    "u": lambda: np.array([1, 200, 255], np.uint8),
    "m": lambda: np.array([[True, False, True], [False, False, True]]),
    "c": lambda: np.arange(24).reshape(2, 3, 4),
    "a": lambda: np.array([[2.0, -1.0, 0.5], [1.5, 3.0, -0.5], [0.25, 1.0, 4.0]]),
    "s": lambda: np.array([[4.0, 1.0, 0.5], [1.0, 3.0, -0.5], [0.5, -0.5, 2.0]]),
    "z": lambda: np.array([1 + 2j, -0.5 + 0.25j, -3 - 1j, 0.75 - 1.5j]),
    "h": lambda: np.array([[4, 1 - 2j, 0.5j], [1 + 2j, 5, -1], [-0.5j, -1, 3]]),
    "g": lambda: np.array([[1 + 1j, 2, -1j], [0.5, -1 + 2j, 3], [2j, 1, 1 - 1j]]),
    "old": lambda: np.random.RandomState(7),
    "new": lambda: np.random.default_rng(7),
}


def setting(group, name, default):
    return getattr(importlib.import_module(MODULES[group]), name, default)


def parameters(case):
    return case.__code__.co_varnames[: case.__code__.co_argcount]


def inputs(case):
    makers = INPUTS | case.__globals__.get("INPUTS", {})
    return [makers[name]() for name in parameters(case)]


def cases(group):
    """Each case by its source text."""
    module = importlib.import_module(MODULES[group])
    with open(module.__file__) as file:
        lines = [line.strip().rstrip(",") for line in file if line.startswith("    lambda")]
    assert len(lines) == len(module.CASES) == len(set(lines))
    return dict(zip(lines, module.CASES))


def after(x, *effects):
    """For cases that write: the arguments have run by now."""
    return x


def number(value, digits):
    if isinstance(value, complex):
        return f"{number(value.real, digits)}:{number(value.imag, digits)}"
    return f"{round(value, 12) + 0.0:.{digits}g}" if isinstance(value, float) else repr(value)


def describe(result):
    """Floats are rounded, since sums may run in another order. Cases that return text check every digit."""
    if isinstance(result, (tuple, list)):
        brackets = "[]" if isinstance(result, list) else "()"
        return brackets[0] + ", ".join([describe(item) for item in result]) + brackets[1]
    if isinstance(result, (np.ndarray, np.generic)):
        digits = 10 if result.dtype in (np.float64, np.complex128) else 5
        shape = list(result.shape) if isinstance(result, np.ndarray) else ""
        return f"{result.dtype}{shape} " + " ".join([number(item, digits) for item in np.ravel(result).tolist()])
    return f"float {number(result, 10)}" if isinstance(result, float) else repr(result)


def answer(case, transform=lambda function: function):
    try:
        result = transform(case)(*inputs(case))
    except (ArithmeticError, IndexError, TypeError, ValueError, AssertionError) as error:
        kinds = (IndexError, TypeError, ValueError, AssertionError, ArithmeticError)
        return "raises " + [kind.__name__ for kind in kinds if isinstance(error, kind)][-1]
    return describe(result)


def answers_path(group):
    return os.path.join(HERE, "answers", group + ".json")


def recorded(group):
    """The answer to each case, by its text, and the public names behind each prefix of COVERS."""
    with open(answers_path(group)) as file:
        return json.load(file)
