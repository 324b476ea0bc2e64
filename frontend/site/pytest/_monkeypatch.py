"""Changes to attributes, items and the environment that are undone when the test ends."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

_MISSING: Any = object()


def _resolve(dotted: str) -> tuple[Any, str]:
    module, *path, name = dotted.split(".")
    owner = import_module(module)
    for step in path:
        owner = getattr(owner, step)
    return owner, name


class MonkeyPatch:
    def __init__(self) -> None:
        self._undo: list[Callable[[], object]] = []

    @classmethod
    @contextmanager
    def context(cls) -> Iterator["MonkeyPatch"]:
        patch = cls()
        try:
            yield patch
        finally:
            patch.undo()

    def setattr(self, target: Any, name: Any, value: Any = _MISSING, raising: bool = True) -> None:
        if value is _MISSING:
            value = name
            target, name = _resolve(target)
        self._remember_attribute(target, name, raising)
        setattr(target, name, value)

    def delattr(self, target: Any, name: str = _MISSING, raising: bool = True) -> None:
        if name is _MISSING:
            target, name = _resolve(target)
        if raising or hasattr(target, name):
            self._remember_attribute(target, name, raising)
            delattr(target, name)

    def setitem(self, dic: Any, name: Any, value: Any) -> None:
        self._remember_item(dic, name)
        dic[name] = value

    def delitem(self, dic: Any, name: Any, raising: bool = True) -> None:
        if raising or name in dic:
            self._remember_item(dic, name)
            del dic[name]

    def setenv(self, name: str, value: object) -> None:
        self.setitem(os.environ, name, str(value))

    def delenv(self, name: str, raising: bool = True) -> None:
        self.delitem(os.environ, name, raising)

    def syspath_prepend(self, path: object) -> None:
        sys.path.insert(0, str(path))
        self._undo.append(lambda: sys.path.remove(str(path)))

    def chdir(self, path: Any) -> None:
        previous = os.getcwd()
        os.chdir(path)
        self._undo.append(lambda: os.chdir(previous))

    def undo(self) -> None:
        while self._undo:
            self._undo.pop()()

    def _remember_attribute(self, target: Any, name: str, raising: bool) -> None:
        if raising and not hasattr(target, name):
            raise AttributeError(f"{target!r} has no attribute {name!r}")
        # A class's own entry keeps a staticmethod wrapped, and an inherited name is restored by deleting it.
        old = vars(target).get(name, _MISSING) if isinstance(target, type) else getattr(target, name, _MISSING)
        self._undo.append(lambda: delattr(target, name) if old is _MISSING else setattr(target, name, old))

    def _remember_item(self, dic: Any, name: Any) -> None:
        old = dic.get(name, _MISSING)
        self._undo.append(lambda: dic.pop(name, None) if old is _MISSING else dic.update({name: old}))
