"""Built-ins whose loops may end under a run-time condition, which takes the evaluator."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any


def any_of(items: Iterable[Any]) -> bool:
    for item in items:
        if item:
            return True
    return False


def all_of(items: Iterable[Any]) -> bool:
    for item in items:
        if not item:
            return False
    return True


def until(produce: Callable[[], Any], sentinel: Any) -> Iterator[Any]:
    while (item := produce()) != sentinel:
        yield item
