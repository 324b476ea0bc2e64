"""Writes NumPy's answers for every case. Run it with a Python that has NumPy 1.26."""

import json
import os
import warnings

import numpy_probe

warnings.simplefilter("ignore")
for group in numpy_probe.GROUPS:
    answers = {text: numpy_probe.answer(case) for text, case in numpy_probe.cases(group).items()}
    with open(os.path.join(numpy_probe.HERE, "answers", group + ".json"), "w") as file:
        file.write(json.dumps(answers, indent=0) + "\n")
