"""Compares the library with the answers that scripts/check-api recorded from MindSpore."""

import json
import os

import probe
import pytest


def recorded(group):
    with open(os.path.join(probe.HERE, "answers", group + ".json")) as file:
        answers = json.load(file)
    return [pytest.param(case, answers[text], id=f"{group} {text}") for text, case in probe.cases(group).items()]


def agree(ours, theirs, scale=0.0):
    if isinstance(theirs, list):
        scale = max([abs(item) for item in theirs if isinstance(item, float)], default=0.0)
        return isinstance(ours, list) and len(ours) == len(theirs) and all(agree(*pair, scale) for pair in zip(ours, theirs))
    if isinstance(theirs, float):
        return isinstance(ours, float) and abs(ours - theirs) <= 1e-5 + 5e-5 * max(scale, abs(theirs))
    return ours == theirs


@pytest.mark.parametrize("case, answer", [each for group in probe.GROUPS for each in recorded(group)])
def test_agrees_with_mindspore(case, answer):
    for expected, compute in zip(answer, (probe.value, probe.gradient)):
        ours = compute(case)
        assert agree(ours, expected), f"the {compute.__name__} is {ours}, but MindSpore gives {expected}"
