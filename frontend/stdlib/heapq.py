"""Binary heaps in lists."""

from collections.abc import Iterable, Iterator
from typing import Any


def _rise(heap: list[Any], position: int, top: int) -> None:
    while position > top and heap[position] < heap[parent := (position - 1) // 2]:
        heap[position], heap[parent] = heap[parent], heap[position]
        position = parent


def _sink(heap: list[Any], top: int) -> None:
    """Goes down to a leaf and rises from there, which takes fewer comparisons than stopping on the way."""
    position = top
    while (child := 2 * position + 1) < len(heap):
        if child + 1 < len(heap) and not heap[child] < heap[child + 1]:
            child += 1
        heap[position], heap[child] = heap[child], heap[position]
        position = child
    _rise(heap, position, top)


def heapify(heap: list[Any]) -> None:
    for position in reversed(range(len(heap) // 2)):
        _sink(heap, position)


def heappush(heap: list[Any], item: Any) -> None:
    heap.append(item)
    _rise(heap, len(heap) - 1, 0)


def heapreplace(heap: list[Any], item: Any) -> Any:
    smallest, heap[0] = heap[0], item
    _sink(heap, 0)
    return smallest


def heappop(heap: list[Any]) -> Any:
    last = heap.pop()
    return heapreplace(heap, last) if heap else last


def heappushpop(heap: list[Any], item: Any) -> Any:
    return heapreplace(heap, item) if heap and heap[0] < item else item


def nsmallest(n: int, iterable: Iterable[Any], key: Any = None) -> list[Any]:
    return sorted(iterable, key=key)[: max(n, 0)]


def nlargest(n: int, iterable: Iterable[Any], key: Any = None) -> list[Any]:
    return sorted(iterable, key=key, reverse=True)[: max(n, 0)]


def merge(*iterables: Iterable[Any], key: Any = None, reverse: bool = False) -> Iterator[Any]:
    end = object()
    sources = [iter(iterable) for iterable in iterables]

    def head(source: Iterator[Any]) -> list[tuple[Any, Any, Iterator[Any]]]:
        item = next(source, end)
        return [] if item is end else [(item if key is None else key(item), item, source)]

    heads = [first for source in sources for first in head(source)]
    while heads:
        place = (max if reverse else min)(range(len(heads)), key=lambda place: heads[place][0])
        yield heads[place][1]
        heads[place : place + 1] = head(heads[place][2])
