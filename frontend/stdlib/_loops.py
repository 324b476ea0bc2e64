"""Built-ins whose loops may end under a run-time condition, which takes the evaluator."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

_NOTHING: Any = object()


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


def first_of(items: Iterable[Any], *default: Any) -> Any:
    for item in items:
        return item
    if not default:
        stop: Any = StopIteration()
        stop._can_wait = True  # It ends no loop, so it may be raised at run time.
        raise stop
    return default[0]


def extreme_of(
    is_max: bool, items: Iterable[Any], key: Callable[[Any], Any] | None = None, default: Any = _NOTHING
) -> Any:
    best = best_key = _NOTHING
    for item in items:
        own = item if key is None else key(item)
        if best is _NOTHING or (own > best_key if is_max else own < best_key):
            best, best_key = item, own
    if best is not _NOTHING:
        return best
    if default is _NOTHING:
        raise ValueError(f"{'max' if is_max else 'min'}() arg is an empty sequence")
    return default


def filter_of(predicate: Callable[[Any], Any] | None, iterable: Iterable[Any]) -> Iterator[Any]:
    return (item for item in iterable if (item if predicate is None else predicate(item)))


def map_of(function: Callable[[Any], Any], iterable: Iterable[Any]) -> Iterator[Any]:
    return (function(item) for item in iterable)


def enumerate_of(iterable: Iterable[Any], start: int = 0) -> Iterator[tuple[int, Any]]:
    for item in iterable:
        yield start, item
        start += 1


def until(produce: Callable[[], Any], sentinel: Any) -> Iterator[Any]:
    while (item := produce()) != sentinel:
        yield item
