"""Holds each case to the answer that record.py took, on the host and compiled, and its derivatives to differences."""

import fnmatch
import re

import msc
import numpy as np
import numpy_probe
import pytest
from numpy_probe import GROUPS, answer, setting
from slopes import Displaced

RECORDED = {group: numpy_probe.recorded(group) for group in GROUPS}
CASES = [(group, text, case) for group in GROUPS for text, case in numpy_probe.cases(group).items()]


def exempt_in(group):
    """Matches the names that are exempt in this group or in all of NumPy."""
    reasons = setting("names", "EXEMPT", {}) | setting(group, "EXEMPT", {})
    return re.compile("|".join([fnmatch.translate(name) for names in reasons.values() for name in names.split()]))


EXEMPT = {group: exempt_in(group) for group in GROUPS}


def must_compile(group, text, case):
    """A case with no inputs would only be folded."""
    words = re.findall(r"\w+", text.partition(":")[2])
    return bool(numpy_probe.parameters(case)) and not any([EXEMPT[group].match(word) for word in words])


COMPILED = [each for each in CASES if must_compile(*each)]
KINDS = []


def with_answers(cases):
    params = [pytest.param(case, RECORDED[group][text], id=f"{group} {text}") for group, text, case in cases]
    return pytest.mark.parametrize("case, expected", params)


@with_answers(CASES)
def test_values_on_the_host(case, expected):
    assert (found := answer(case)) == expected, f"{found}\nshould be\n{expected}"


@with_answers(COMPILED)
def test_values_compiled(case, expected):
    assert (found := answer(case, msc.jit(strict=True))) == expected, f"{found}\nshould be\n{expected}"


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, id=f"{group} {text}")
        for group, text, case in COMPILED
        if not RECORDED[group][text].startswith("raises") and "complex64" not in text and Displaced(case).size
    ],
)
def test_grad_jvp_and_vmap(case):
    # Compiled code is kept by class, and a function that changes with every call would be given up.
    KINDS.append(type("Case", (Displaced,), {}))
    total = KINDS[-1](case)
    point, direction, given = total.point(), total.direction(), numpy_probe.inputs(case)

    def at(distance):
        return total(point + distance * direction, given)

    with np.errstate(all="ignore"):
        reverse, forward, mapped = msc.jit(total.transformed, strict=True)(point, direction, given)
        step = 1e-5
        slope = (8 * (at(step) - at(-step)) - (at(2 * step) - at(-2 * step))) / (12 * step)
        np.testing.assert_allclose(mapped, [at(0), at(1e-3)], rtol=1e-9, atol=1e-9)
        np.testing.assert_allclose([reverse, forward], slope, rtol=1e-6, atol=1e-8 * (1 + abs(at(0))), equal_nan=False)


@pytest.mark.parametrize("group, prefix", [(group, each) for group in GROUPS for each in setting(group, "COVERS", {})])
def test_every_public_name_has_a_compiled_case(group, prefix):
    before = r"(?<!np)\." if prefix == "." else r"\b" + re.escape(prefix)
    used = {name for _, text, _ in COMPILED for name in re.findall(before + r"(\w+)", text)}
    owner = setting(group, "COVERS", {})[prefix]
    names = [name for name in RECORDED[group][prefix].split() if hasattr(owner, name)]
    assert not (left := [name for name in names if name not in used and not EXEMPT[group].match(name)]), left
