"""Finds test files, imports them, and lists their tests."""

import os
import sys
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from pytest._builtin_fixtures import builtin_fixtures
from pytest._fixtures import Fixture, Test
from pytest._marks import marks_of
from pytest._outcomes import UsageError
from pytest._parametrize import expand

_SKIPPED_FOLDERS = ("__pycache__", "build", "dist", "node_modules", "venv")


def find_files(arguments: list[str]) -> dict[str, list[str]]:
    """Maps each file to what follows `FILE::` in the arguments that name it. An empty selector takes every test."""
    files: dict[str, list[str]] = {}
    for argument in arguments:
        path, _, selector = argument.partition("::")
        if not os.path.exists(path):
            raise UsageError(f"{path}: no such file or directory")
        if not os.path.isdir(path) and not path.endswith(".py"):
            raise UsageError(f"{path}: not a Python file")
        for file in _walk(path) if os.path.isdir(path) else [path]:
            files.setdefault(os.path.normpath(file), []).append(selector)
    return files


def _walk(folder: str) -> Iterator[str]:
    for name in sorted(os.listdir(folder)):
        path = os.path.join(folder, name)
        if os.path.isdir(path):
            if not name.startswith(".") and name not in _SKIPPED_FOLDERS and not os.path.islink(path):
                yield from _walk(path)
        elif name.endswith("_test.py") or (name.startswith("test_") and name.endswith(".py")):
            yield path


def import_file(path: str) -> Any:
    """Imports a file under its dotted name, with the folder above its outermost package first on sys.path."""
    folder, name = os.path.split(os.path.abspath(path).removesuffix(".py"))
    while os.path.isfile(os.path.join(folder, "__init__.py")) and os.path.basename(folder):
        folder, package = os.path.split(folder)
        name = f"{package}.{name}"
    sys.path.insert(0, folder)
    sys.modules.pop(name, None)
    return import_module(name)


def conftest_files(path: str) -> list[str]:
    """Those that apply to a file, outermost first. The search stops at the working directory."""
    found = []
    folder = os.path.dirname(os.path.abspath(path))
    while True:
        if os.path.isfile(candidate := os.path.join(folder, "conftest.py")):
            found.append(candidate)
        if os.path.commonpath([folder, os.getcwd()]) == folder:
            return found[::-1]
        folder = os.path.dirname(folder)


def _members(owner: Any) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for scope in reversed(owner.__mro__[:-1]) if isinstance(owner, type) else [owner]:
        members.update(vars(scope))
    return members


def _with_fixtures(outer: dict[str, list[Fixture]], owner: Any) -> dict[str, list[Fixture]]:
    table = dict(outer)
    for member in _members(owner).values():
        if isinstance(member, Fixture):
            table[member.name] = [member, *table.get(member.name, ())]
    return table


def _is_test_class(name: str, member: Any) -> bool:
    if not isinstance(member, type) or not getattr(member, "__test__", name.startswith("Test")):
        return False
    return "__init__" not in _members(member) or getattr(member, "__test__", False)


def _tests_in(path: str, module: Any, cls: type | None, outer: dict[str, list[Fixture]]) -> Iterator[Test]:
    owner = cls or module
    fixtures = _with_fixtures(outer, owner)
    for name, member in _members(owner).items():
        if _is_test_class(name, member):
            yield from _tests_in(path, module, member, fixtures)
        elif name.startswith("test") and callable(getattr(owner, name)) and not isinstance(member, (type, Fixture)):
            test = Test(path, module, cls, name, fixtures)
            if hasattr(test.function, "__name__") and getattr(test.function, "__test__", True):
                test.marks = marks_of(test.function) + marks_of(cls) + marks_of(module)
                yield from expand(test)


def collect(path: str, conftests: list[Any]) -> list[Test]:
    fixtures = {definition.name: [definition] for definition in builtin_fixtures()}
    for conftest in conftests:
        fixtures = _with_fixtures(fixtures, conftest)
    return list(_tests_in(path, import_file(path), None, fixtures))
