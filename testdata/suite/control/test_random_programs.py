"""MSC_RANDOM_PROGRAMS=FIRST:END tries other seeds."""

import importlib
import os

import pytest
from dual_numbers import check
from random_programs import write_program

FIRST, END = map(int, os.environ.get("MSC_RANDOM_PROGRAMS", "0:30").split(":"))


@pytest.mark.parametrize("seed", range(FIRST, END))
def test_random_program(seed, tmp_path, monkeypatch):
    (tmp_path / f"program_{seed}.py").write_text(write_program(seed))
    monkeypatch.syspath_prepend(str(tmp_path))
    check(importlib.import_module(f"program_{seed}").program)
