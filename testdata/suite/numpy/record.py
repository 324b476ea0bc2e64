"""Writes the answers of the groups that are named, or of all. Run it with a Python that has NumPy 1.26 and SciPy."""

import json
import sys
import warnings

import numpy_probe

warnings.simplefilter("ignore")
for group in sys.argv[1:] or numpy_probe.GROUPS:
    answers = {text: numpy_probe.answer(case) for text, case in numpy_probe.cases(group).items()}
    for prefix, owner in numpy_probe.setting(group, "COVERS", {}).items():
        names = getattr(owner, "__all__", dir(owner))
        answers[prefix] = " ".join(sorted({name for name in names if name[0] != "_" and callable(getattr(owner, name))}))
    with open(numpy_probe.answers_path(group), "w") as file:
        file.write(json.dumps(answers, indent=0) + "\n")
