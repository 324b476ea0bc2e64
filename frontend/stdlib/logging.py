"""Loggers, handlers and formatters."""

import os
import re
import sys
import time
import traceback
from typing import Any

from _host import at_run_time, user_frames
from _unused import hints

NOTSET, DEBUG, INFO, WARNING, ERROR, CRITICAL = 0, 10, 20, 30, 40, 50
WARN, FATAL = WARNING, CRITICAL
BASIC_FORMAT = "%(levelname)s:%(name)s:%(message)s"

_NAMES = {NOTSET: "NOTSET", DEBUG: "DEBUG", INFO: "INFO", WARNING: "WARNING", ERROR: "ERROR", CRITICAL: "CRITICAL"}
_disabled_up_to = NOTSET


def getLevelName(level: int | str) -> Any:
    numbers = {"WARN": WARN, "FATAL": FATAL, **{name: number for number, name in _NAMES.items()}}
    return _NAMES.get(level) or numbers.get(level, f"Level {level}")


def disable(level: int = CRITICAL) -> None:
    global _disabled_up_to
    _disabled_up_to = level


_Place = tuple[str, int, str]  # A file, a line and a function.


class LogRecord:
    stack_info: str | None = None

    def __init__(self, name: str, level: int, msg: Any, args: Any, error: BaseException | None, place: _Place) -> None:
        self.name, self.levelno, self.levelname, self.msg = name, level, getLevelName(level), msg
        self.args = args[0] if len(args) == 1 and isinstance(args[0], dict) and args[0] else args
        self.exc_info = error and (type(error), error, None)
        self.pathname, self.lineno, self.funcName = place
        self.filename = os.path.basename(self.pathname)
        self.module = os.path.splitext(self.filename)[0]
        self.created = time.time()
        self.msecs = self.created % 1 * 1000 // 1
        self.process, self.processName, self.thread, self.threadName = os.getpid(), "MainProcess", 1, "MainThread"

    def getMessage(self) -> str:
        return str(self.msg) % self.args if self.args else str(self.msg)


class Formatter:
    def __init__(self, fmt: str | None = None, datefmt: str | None = None, style: str = "%") -> None:
        self._fmt, self.datefmt, self._style = fmt or "%(message)s", datefmt, style if fmt else "%"
        if self._style == "$":
            text, fields = self._fmt.replace("%", "%%"), r"\$(?:(\$)|(\w+)|\{(\w+)\})"
            self._fmt = re.sub(fields, lambda name: name[1] or f"%({name[2] or name[3]})s", text)

    def formatTime(self, record: LogRecord, datefmt: str | None = None) -> str:
        text = time.strftime(datefmt or "%Y-%m-%d %H:%M:%S", time.localtime(record.created))
        return text if datefmt else f"{text},{record.msecs:03.0f}"

    def format(self, record: LogRecord) -> str:
        record.message, record.asctime = record.getMessage(), self.formatTime(record, self.datefmt)
        text = self._fmt.format_map(vars(record)) if self._style == "{" else self._fmt % vars(record)
        error = record.exc_info and "".join(traceback.format_exception(*record.exc_info)).rstrip()
        return "\n".join([text, *filter(None, [error, record.stack_info])])


class _Leveled:
    level = NOTSET

    def setLevel(self, level: int | str) -> None:
        number = getLevelName(level) if isinstance(level, str) else level
        if not isinstance(number, int):
            raise ValueError(f"Unknown level: {level!r}")
        self.level = number


class Handler(_Leveled):
    formatter: Formatter | None = None

    def __init__(self, level: int | str = NOTSET) -> None:
        self.setLevel(level)

    def setFormatter(self, formatter: Formatter) -> None:
        self.formatter = formatter

    def format(self, record: LogRecord) -> str:
        return (self.formatter or Formatter()).format(record)

    def emit(self, record: LogRecord) -> None:
        raise NotImplementedError("emit must be implemented by Handler subclasses")

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass


class NullHandler(Handler):
    def emit(self, record: LogRecord) -> None:
        hints(record)


class StreamHandler(Handler):
    terminator = "\n"

    def __init__(self, stream: Any = None) -> None:
        self.stream = sys.stderr if stream is None else stream

    def emit(self, record: LogRecord) -> None:
        print(self.format(record), end=self.terminator, file=self.stream, flush=True)


class FileHandler(StreamHandler):
    def __init__(self, filename: Any, mode: str = "a", encoding: str | None = None) -> None:
        super().__init__(open(filename, mode, encoding=encoding))

    def close(self) -> None:
        self.stream.close()


def _emit(handlers: list[Handler], fields: dict[str, Any], *parts: Any) -> None:
    record = LogRecord(*parts)
    for name, value in fields.items():
        setattr(record, name, value)
    for handler in handlers:
        if record.levelno >= handler.level:
            handler.emit(record)


def _at_level(level: int) -> Any:
    return lambda self, *args, **options: self.log(level, *args, **options)


class Logger(_Leveled):
    def __init__(self, name: str, level: int | str = NOTSET) -> None:
        self.name, self.propagate, self.disabled = name, True, False
        self.parent: Logger | None = None
        self.handlers: list[Handler] = []
        self.setLevel(level)

    def addHandler(self, handler: Handler) -> None:
        if handler not in self.handlers:
            self.handlers.append(handler)

    def removeHandler(self, handler: Handler) -> None:
        if handler in self.handlers:
            self.handlers.remove(handler)

    def _reached(self) -> list[Handler]:
        return self.handlers + (self.parent._reached() if self.parent and self.propagate else [])

    def hasHandlers(self) -> bool:
        return bool(self._reached())

    def getChild(self, suffix: str) -> "Logger":
        return getLogger(suffix if self is root else f"{self.name}.{suffix}")

    def getEffectiveLevel(self) -> int:
        return self.level or (self.parent.getEffectiveLevel() if self.parent else NOTSET)

    def isEnabledFor(self, level: int) -> bool:
        return not self.disabled and level > _disabled_up_to and level >= self.getEffectiveLevel()

    def log(
        self, level: int, msg: Any, *args: Any, exc_info: Any = None, extra: Any = None, stack_info: bool = False,
        stacklevel: int = 1,
    ) -> None:  # fmt: skip
        if not self.isEnabledFor(level):
            return
        if exc_info and not isinstance(exc_info, BaseException):
            exc_info = (exc_info if isinstance(exc_info, tuple) else sys.exc_info())[1]
        frames = user_frames() or [("", 0, "")]
        fields = dict(extra or {})
        if stack_info:
            places = [f'  File "{file}", line {line}, in {function}' for file, line, function in frames]
            fields["stack_info"] = "\n".join(["Stack (most recent call last):", *reversed(places)])
        handlers = self._reached() or [StreamHandler()] * (level >= WARNING)
        place = frames[: max(stacklevel, 1)][-1]
        at_run_time(_emit, handlers, fields, self.name, level, msg, args, exc_info or None, place)

    debug, info, warning, error, critical = map(_at_level, (DEBUG, INFO, WARNING, ERROR, CRITICAL))

    def exception(self, *args: Any, exc_info: Any = True, **options: Any) -> None:
        self.log(ERROR, *args, exc_info=exc_info, **options)

    warn, fatal = warning, critical


root = Logger("root", WARNING)
_loggers = {"": root, "root": root}


def getLogger(name: str | None = None) -> Logger:
    name = name or ""
    if name not in _loggers:
        _loggers[name] = Logger(name)
        _loggers[name].parent = getLogger(name.rpartition(".")[0])
    return _loggers[name]


def basicConfig(
    *,
    level: int | str | None = None,
    format: str | None = None,
    datefmt: str | None = None,
    style: str = "%",
    stream: Any = None,
    filename: Any = None,
    filemode: str = "a",
    encoding: str | None = None,
    handlers: list[Handler] | None = None,
    force: bool = False,
) -> None:
    if root.handlers and not force:
        return
    if handlers is None:
        handlers = [FileHandler(filename, filemode, encoding) if filename else StreamHandler(stream)]
    root.handlers = list(handlers)
    for handler in root.handlers:
        handler.formatter = handler.formatter or Formatter(format or BASIC_FORMAT, datefmt, style if format else "%")
    if level is not None:
        root.setLevel(level)


def _on_root(method: str) -> Any:
    def call(*args: Any, **options: Any) -> None:
        basicConfig()
        getattr(root, method)(*args, **options)

    return call


log, debug, info, warning, error, critical, exception = map(
    _on_root, ("log", "debug", "info", "warning", "error", "critical", "exception")
)
