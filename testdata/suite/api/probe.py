"""Runs a case on fixed inputs, and summarizes its results and gradients. This file runs in MindSpore and in msc.

A case is a lambda on a line of its own in a cases_*.py file, and its parameters' names choose its inputs.
"""

import importlib
import os

import mindspore as ms
import numpy as np
from mindspore import Tensor

HERE = os.path.dirname(os.path.abspath(__file__))
GROUPS = sorted(name[6:-3] for name in os.listdir(HERE) if name.startswith("cases_"))


def pattern(shape, phase):
    """Irregular values in (-1, 1), with no ties."""
    index = np.arange(int(np.prod(shape)), dtype=np.float64)
    return (0.95 * np.sin(0.37 * index * index + 1.3 * index + phase)).reshape(shape).astype(np.float32)


INPUTS = {
    "x": lambda: pattern((3, 4), 0.5),
    "y": lambda: pattern((3, 4), 2.0),
    "z": lambda: pattern((4, 5), 3.0),
    "p": lambda: pattern((3, 4), 1.0) / 2 + 0.5,
    "q": lambda: pattern((3, 4), 4.0) / 2 + 0.5,
    "u": lambda: pattern((3,), 0.7),
    "v": lambda: pattern((4,), 1.7),
    "w": lambda: pattern((4,), 2.9),
    "s": lambda: pattern((), 0.9),
    "square": lambda: pattern((3, 3), 0.2) + 2 * np.eye(3, dtype=np.float32),
    "cube": lambda: pattern((2, 3, 4), 1.1),
    "batch": lambda: pattern((2, 4, 5), 2.3),
    "image": lambda: pattern((2, 4, 6, 7), 0.3),
    "volume": lambda: pattern((2, 4, 4, 5, 6), 0.4),
    "kernel": lambda: pattern((6, 4, 3, 2), 0.6),
    "i": lambda: (pattern((3, 4), 0.5) * 9).astype(np.int32),
    "j": lambda: (pattern((3, 4), 2.0) * 3 + 4).astype(np.int32),
    "mask": lambda: pattern((3, 4), 5.0) > 0,
    "rows": lambda: np.array([2, 0], np.int32),
    "labels": lambda: np.array([1, 3, 1], np.int32),
    "places": lambda: np.array([[1, 0, 3], [2, 3, 0], [0, 2, 1]], np.int64),
    "points": lambda: np.array([[0, 1], [2, 3], [1, 1]], np.int32),
}


def cases(group):
    """Each case by its source text."""
    module = importlib.import_module("cases_" + group)
    with open(module.__file__) as file:
        lines = [line.strip().rstrip(",") for line in file if line.startswith("    lambda")]
    assert len(lines) == len(module.CASES) == len(set(lines))
    return dict(zip(lines, module.CASES))


def filled(cell):
    """The Cell, with fixed weights. Variances stay positive."""
    for k, weight in enumerate(cell.get_parameters()):
        if weight.dtype == ms.float32:
            weight.set_data(Tensor(pattern(weight.shape, k) / 2 + ("var" in weight.name)))
    return cell


def tensors(result):
    if isinstance(result, (tuple, list)):
        return [leaf for item in result for leaf in tensors(item)]
    return [result] if isinstance(result, Tensor) else []


def summary(result):
    """For an array: its dtype and shape, the sum of its magnitudes, and a sum that depends on their order."""
    if isinstance(result, (tuple, list)):
        return [summary(item) for item in result]
    if isinstance(result, dict):
        return [[key, summary(item)] for key, item in sorted(result.items())]
    if not isinstance(result, (Tensor, np.ndarray)):
        return result if isinstance(result, (str, int, type(None))) else float(f"{float(result):.7g}")
    values = np.nan_to_num(np.array(result.tolist(), np.float64), nan=77, posinf=88, neginf=-99)
    sums = np.abs(values).sum(), (values * pattern(values.shape, 0.8)).sum()
    return [f"{result.dtype}{list(result.shape)}", *[float(f"{total:.7g}") for total in sums]]


def inputs(case):
    return [Tensor(np.asarray(INPUTS[name]())) for name in case.__code__.co_varnames[: case.__code__.co_argcount]]


def value(case):
    return summary(case(*inputs(case)))


def gradient(case):
    """Of a weighted sum of the results, for each float input. None if there is nothing to differentiate."""

    def total(*args):
        results = [result for result in tensors(case(*args)) if result.dtype == ms.float32]
        return sum((result * Tensor(np.asarray(pattern(result.shape, 1.9)))).sum() for result in results)

    floats = tuple(k for k, given in enumerate(inputs(case)) if given.dtype == ms.float32)
    if not floats or not isinstance(total(*inputs(case)), Tensor):
        return None
    return summary(tensors(ms.grad(total, floats)(*inputs(case))))
