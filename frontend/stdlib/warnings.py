"""Warnings, and the filters that decide what becomes of them."""

import re
import sys
from collections.abc import Iterable
from typing import Any

from _host import at_run_time, is_staging, user_frames
from _unused import hints

_Filter = tuple[str, str, type[Warning], str, int]

filters: list[_Filter] = []
_shown: set[tuple[str, type[Warning], str, int]] = set()
_recorded: list["WarningMessage"] | None = None
_records_while_staging = False  # That list is part of a function being compiled, so the host cannot append to it.


class WarningMessage:
    def __init__(self, message: Warning, category: type[Warning], filename: str, lineno: int) -> None:
        self.message, self.category, self.filename, self.lineno = message, category, filename, lineno


def _forget_shown() -> None:
    _shown.clear()


def filterwarnings(
    action: str,
    message: str = "",
    category: type[Warning] = Warning,
    module: str = "",
    lineno: int = 0,
    append: bool = False,
) -> None:
    if action not in ("error", "ignore", "always", "default", "module", "once"):
        raise ValueError(f"invalid action: {action!r}")
    filters.insert(len(filters) if append else 0, (action, message, category, module, lineno))
    at_run_time(_forget_shown)


def simplefilter(action: str, category: type[Warning] = Warning, lineno: int = 0, append: bool = False) -> None:
    filterwarnings(action, category=category, lineno=lineno, append=append)


def resetwarnings() -> None:
    filters.clear()


def _module_of(filename: str) -> str:
    names = [name for name, module in list(sys.modules.items()) if vars(module).get("__file__") == filename]
    return names[0] if names else filename.removesuffix(".py")


def _action_for(warning: Warning, filename: str, line: int, rules: Iterable[_Filter]) -> str:
    for action, pattern, category, module, lineno in rules:
        is_here = lineno in (0, line) and (not module or re.match(module, _module_of(filename)))
        if is_here and isinstance(warning, category) and (not pattern or re.match(pattern, str(warning), re.I)):
            return action
    return "default"


def warn(
    message: str | Warning, category: type[Warning] | None = None, stacklevel: int = 1, source: Any = None
) -> None:
    hints(source)
    frames = user_frames()[: max(stacklevel, 1)]
    filename, lineno, _ = frames[-1] if frames else ("msc", 0, "")
    warn_explicit(message, category or UserWarning, filename, lineno)


def warn_explicit(message: str | Warning, category: type[Warning], filename: str, lineno: int) -> None:
    warning = message if isinstance(message, Warning) else category(message)
    if any([rule[0] == "error" for rule in filters]) and _action_for(warning, filename, lineno, filters) == "error":
        raise warning
    if _records_while_staging:
        _show(warning, filename, lineno, filters)
    else:
        at_run_time(_show, warning, filename, lineno, tuple(filters))


def _show(warning: Warning, filename: str, lineno: int, rules: Iterable[_Filter]) -> None:
    action = _action_for(warning, filename, lineno, rules)
    key = (str(warning), type(warning), filename * (action != "once"), lineno * (action == "default"))
    if action == "ignore" or (action != "always" and key in _shown):
        return
    _shown.add(key)
    if _recorded is None:
        print(f"{filename}:{lineno}: {type(warning).__name__}: {warning}", file=sys.stderr)
    else:
        _recorded.append(WarningMessage(warning, type(warning), filename, lineno))


class catch_warnings:
    def __init__(self, *, record: bool = False, action: str | None = None, category: type[Warning] = Warning) -> None:
        self._record, self._action, self._category = record, action, category

    def __enter__(self) -> list[WarningMessage] | None:
        global _recorded, _records_while_staging
        self._saved = list(filters), _recorded, _records_while_staging
        at_run_time(_forget_shown)
        if self._action:
            simplefilter(self._action, self._category)
        if not self._record:
            return None
        _recorded, _records_while_staging = [], is_staging()
        return _recorded

    def __exit__(self, *error: Any) -> None:
        global _recorded, _records_while_staging
        filters[:], _recorded, _records_while_staging = self._saved
