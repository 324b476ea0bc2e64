"""Compares the numpy library with the answers that record.py took from NumPy."""

import json
import os

import numpy_probe
import pytest


def recorded(group):
    with open(os.path.join(numpy_probe.HERE, "answers", group + ".json")) as file:
        answers = json.load(file)
    return [pytest.param(case, answers[text], id=f"{group} {text}") for text, case in numpy_probe.cases(group).items()]


@pytest.mark.parametrize("case, expected", [each for group in numpy_probe.GROUPS for each in recorded(group)])
def test_agrees_with_numpy(case, expected):
    assert numpy_probe.answer(case) == expected
