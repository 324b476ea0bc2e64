"""Helpers for `with`."""

import sys
from collections.abc import Callable, Generator, Iterator
from functools import wraps
from typing import Any


class AbstractContextManager:
    def __class_getitem__(cls, parameters: Any) -> type:
        return cls

    def __enter__(self) -> Any:
        return self


class ContextDecorator:
    def _recreate_cm(self) -> Any:
        return self

    def __call__(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def inside(*args: Any, **kwargs: Any) -> Any:
            with self._recreate_cm():
                return function(*args, **kwargs)

        return inside


class _GeneratorContext(ContextDecorator):
    def __init__(self, start: Callable[[], Generator[Any, None, None]]) -> None:
        self._start = start
        self._steps = start()

    def _recreate_cm(self) -> "_GeneratorContext":
        return _GeneratorContext(self._start)

    def __enter__(self) -> Any:
        value = next(self._steps, self)
        if value is self:
            raise RuntimeError("generator didn't yield")
        return value

    def __exit__(self, kind: Any, error: BaseException | None, traceback: Any) -> bool:
        if error is None:
            if next(self._steps, self) is self:
                return False
            raise RuntimeError("generator didn't stop")
        try:
            self._steps.throw(error)
        except BaseException as raised:
            if raised is error or (isinstance(error, StopIteration) and raised.__cause__ is error):
                return False
            if isinstance(raised, StopIteration):
                return True
            raise
        raise RuntimeError("generator didn't stop after throw()")


def contextmanager(function: Callable[..., Generator[Any, None, None]]) -> Callable[..., _GeneratorContext]:
    return wraps(function)(lambda *args, **kwargs: _GeneratorContext(lambda: function(*args, **kwargs)))


class nullcontext:
    def __init__(self, enter_result: Any = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> Any:
        return self.enter_result

    def __exit__(self, *error: Any) -> None:
        pass


class closing(nullcontext):
    def __exit__(self, *error: Any) -> None:
        self.enter_result.close()


class suppress:
    def __init__(self, *exceptions: type[BaseException]) -> None:
        self._exceptions = exceptions

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: Any, error: BaseException | None, traceback: Any) -> bool:
        return isinstance(error, self._exceptions)


@contextmanager
def _redirect(name: str, target: Any) -> Iterator[Any]:
    previous = getattr(sys, name)
    setattr(sys, name, target)
    try:
        yield target
    finally:
        setattr(sys, name, previous)


def redirect_stdout(target: Any) -> _GeneratorContext:
    return _redirect("stdout", target)


def redirect_stderr(target: Any) -> _GeneratorContext:
    return _redirect("stderr", target)


class ExitStack(AbstractContextManager):
    def __init__(self) -> None:
        self._exits: list[Callable[..., Any]] = []

    def enter_context(self, manager: Any) -> Any:
        result = manager.__enter__()
        self._exits.append(manager.__exit__)
        return result

    def callback(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Callable[..., Any]:
        def leave(*_error: Any) -> None:
            function(*args, **kwargs)

        self._exits.append(leave)
        return function

    def pop_all(self) -> "ExitStack":
        moved = ExitStack()
        moved._exits, self._exits = self._exits, []
        return moved

    def close(self) -> None:
        self.__exit__(None, None, None)

    def __exit__(self, kind: Any, error: BaseException | None, traceback: Any) -> bool:
        pending = error
        while self._exits:
            try:
                if self._exits.pop()(None if pending is None else type(pending), pending, None):
                    pending = None
            except BaseException as raised:
                pending = raised
        if pending is not None and pending is not error:
            raise pending
        return pending is None
