"""Marks. Any name is accepted; the runner acts on skip, skipif, xfail, parametrize, usefixtures and filterwarnings."""

from typing import Any


class Mark:
    def __init__(self, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        self.name = name
        self.args = args
        self.kwargs = kwargs


class MarkDecorator(Mark):
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if len(args) == 1 and not kwargs and _is_test(args[0]):
            args[0].pytestmark = [*marks_of(args[0]), self]
            return args[0]
        return MarkDecorator(self.name, self.args + args, {**self.kwargs, **kwargs})


class MarkGenerator:
    def __getattr__(self, name: str) -> MarkDecorator:
        if name.startswith("_"):
            raise AttributeError("Marker name must NOT start with underscore")
        return MarkDecorator(name, (), {})


class ParameterSet:
    def __init__(self, values: tuple[Any, ...], marks: list[Mark], id: str | None) -> None:
        self.values = values
        self.marks = marks
        self.id = id


def _is_test(target: object) -> bool:
    return callable(target) and getattr(target, "__name__", "<lambda>") != "<lambda>"


def _as_list(marks: Any) -> list[Mark]:
    return [marks] if isinstance(marks, Mark) else list(marks)


def marks_of(target: object) -> list[Mark]:
    """The marks of a function, class or module, the nearest first."""
    return _as_list(getattr(target, "pytestmark", ()))


def param(*values: Any, marks: Any = (), id: str | None = None) -> ParameterSet:
    return ParameterSet(values, _as_list(marks), id)


mark = MarkGenerator()
