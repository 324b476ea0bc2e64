"""The public functions, from docs/api.md. Each has a label, such as `ops.GatherNd`, and a key."""

import fnmatch
import importlib
import re
from pathlib import Path

import numpy as np
from mindspore import Tensor, nn

PAGE = (Path(__file__).resolve().parents[3] / "docs/api.md").read_text()
NAMES = dict(re.findall(r"## (\S+) .*\n\n```\n([^`]*)", PAGE))
PACKAGES = "mindspore.mint", "mindspore.nn", "mindspore.numpy", "mindspore.ops", "mindspore.scipy", "numpy", "math"
UNLISTED = "mindspore.numpy.fft", "mindspore.scipy.fft"  # The API list has no section for them.
CLASSES = {"Tensor": lambda x: x, "ndarray": np.array}
DISTRIBUTIONS = "mindspore.nn.probability.distribution"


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
    """`(owner, name, function)` for each. A method or a property is a function of its tensor."""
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
    """For each label, the second field of each row that names it. A name is a key, a label or a pattern of either."""
    found = {}
    for names, row, *_ in table:
        for name in key_of(names).split():
            spellings = fnmatch.filter(LABELS, name) if set(name) & set("*?") else [name]
            spellings = [each for each in spellings if ("." in each) == ("." in name)]
            assert spellings, f"nothing is named {name}"
            for label in {label for each in spellings for label in LABELS[each]}:
                if row not in found.setdefault(label, []):
                    found[label].append(row)
    return found
