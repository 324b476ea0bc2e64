"""Warnings, and the filters that decide what becomes of them."""

import re
import sys
from typing import Any

from _host import user_frames

filters: list[tuple[str, str, type[Warning]]] = []
_shown: set[tuple[str, type[Warning], str, int]] = set()
_recorded: list["WarningMessage"] | None = None


class WarningMessage:
    def __init__(self, message: Warning, category: type[Warning], filename: str, lineno: int) -> None:
        self.message, self.category, self.filename, self.lineno = message, category, filename, lineno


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
    filters.insert(len(filters) if append else 0, (action, message, category))
    _shown.clear()


def simplefilter(action: str, category: type[Warning] = Warning, lineno: int = 0, append: bool = False) -> None:
    filterwarnings(action, category=category, append=append)


def resetwarnings() -> None:
    filters.clear()


def _action_for(warning: Warning) -> str:
    for action, pattern, category in filters:
        if isinstance(warning, category) and (not pattern or re.match(pattern, str(warning), re.IGNORECASE)):
            return action
    return "default"


def warn(
    message: str | Warning, category: type[Warning] | None = None, stacklevel: int = 1, source: Any = None
) -> None:
    warning = message if isinstance(message, Warning) else (category or UserWarning)(message)
    action = _action_for(warning)
    if action == "error":
        raise warning
    frames = user_frames()[: max(stacklevel, 1)]
    filename, lineno, _ = frames[-1] if frames else ("msc", 0, "")
    key = (str(warning), type(warning), *(("", 0) if action == "once" else (filename, lineno)))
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
        global _recorded
        self._saved = list(filters), _recorded
        _shown.clear()
        if self._action:
            simplefilter(self._action, self._category)
        if not self._record:
            return None
        _recorded = []
        return _recorded

    def __exit__(self, *error: Any) -> None:
        global _recorded
        filters[:], _recorded = self._saved
