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
    return iter(sorted([item for iterable in iterables for item in iterable], key=key, reverse=reverse))
