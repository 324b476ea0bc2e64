"""Writes MindSpore's answers for the cases of the named groups, or of all. Run it through scripts/check-api.

A gradient is left out where MindSpore has none, or where the case's line ends in `# no gradient` and a reason.
"""

import json
import os
import sys

import probe


def answer(text, case):
    value = probe.value(case)
    try:
        gradient = None if "# no gradient" in text else probe.gradient(case)
    except (RuntimeError, TypeError, ValueError):
        gradient = None
    return [value] if gradient is None else [value, gradient]


for group in sys.argv[1:] or probe.GROUPS:
    lines = []
    for text, case in probe.cases(group).items():
        print(text, file=sys.stderr, flush=True)  # MindSpore crashes on some cases.
        try:
            lines.append(f"{json.dumps(text)}: {json.dumps(answer(text, case))}")
        except Exception as error:
            print(f"MindSpore refuses {text}: {type(error).__name__}: {str(error).strip()[:150]!r}")
    with open(os.path.join(probe.HERE, "answers", group + ".json"), "w") as file:
        file.write("{\n" + ",\n".join(lines) + "\n}\n")
