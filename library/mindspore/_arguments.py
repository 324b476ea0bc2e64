"""Checks and normal forms for the arguments that many functions share."""

from typing import Any

from _array import axes
from _array.axes import axis_of as axis_of, product as product
from mindspore._typing import Axes, Ints


def axes_of(given: Axes, rank: int) -> tuple[int, ...]:
    """The axes of a reduction, where both None and an empty sequence mean all of them."""
    return axes.axes_of(given, rank) or tuple(range(rank))


def as_tuple(value: Any) -> tuple[Any, ...]:
    return tuple(value) if isinstance(value, (tuple, list)) else (value,)


def spread(values: tuple[Any, ...]) -> Any:
    """The sequence in `f(2, 3)` or in `f((2, 3))`."""
    return values[0] if len(values) == 1 and not isinstance(values[0], int) else values


def repeated(value: Ints, count: int, name: str) -> tuple[int, ...]:
    """One int for each of `count` axes."""
    if isinstance(value, int):
        return (value,) * count
    if len(value) == 1:
        return (value[0],) * count
    if len(value) != count:
        raise ValueError(f"'{name}' must be an int or {count} ints, but got {value}")
    return tuple(value)


def one_of(value: Any, choices: tuple[Any, ...], name: str) -> Any:
    if value not in choices:
        raise ValueError(f"'{name}' must be one of {list(choices)}, but got {value!r}")
    return value


def positive_int(value: int, name: str) -> int:
    if type(value) is not int:
        raise TypeError(f"'{name}' must be an int, not {type(value).__name__}")
    if value < 1:
        raise ValueError(f"'{name}' must be positive, but got {value}")
    return value


def within(value: Any, low: float, high: float, name: str) -> Any:
    if not isinstance(value, (int, float)):
        raise TypeError(f"'{name}' must be a number, not {type(value).__name__}")
    if not low <= value <= high:
        raise ValueError(f"'{name}' must be in [{low}, {high}], but got {value}")
    return value


def bind_settings(owner: str, defaults: dict[str, Any], args: tuple[Any, ...], named: dict[str, Any]) -> dict[str, Any]:
    """Binds a constructor's arguments to the parameters in `defaults`, where `...` stands for no default."""
    given = {**defaults, **dict(zip(defaults, args)), **named}
    if len(args) > len(defaults) or len(given) > len(defaults):
        raise TypeError(f"{owner}() takes only the arguments {list(defaults)}")
    for name, value in given.items():
        if value is ...:
            raise TypeError(f"{owner}() needs the argument '{name}'")
    return given
