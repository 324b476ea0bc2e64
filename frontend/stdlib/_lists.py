"""Operations of lists whose length, index or order is known only at run time, written with loops that can be staged."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from _host import order_of


def positions(length: int, key: slice) -> range:
    step = 1 if key.step is None else int(key.step)
    first, last = (0, length) if step > 0 else (-1, length - 1)

    def bound(given: Any, otherwise: int) -> int:
        if given is None:
            return otherwise
        index = given.__index__()
        return int(min(max(index + (index < 0) * length, first), last))

    return range(bound(key.start, first if step > 0 else last), bound(key.stop, last if step > 0 else first), step)


def sliced(items: Sequence[Any], key: slice) -> list[Any]:
    return [items[i] for i in positions(len(items), key)]


def transposed(rows: Sequence[Sequence[Any]]) -> Iterator[tuple[Any, ...]]:
    """`zip(*rows)`."""
    if not rows:
        raise NotImplementedError("zip(*items) needs at least one item, where their number is known only at run time")
    return iter([tuple([row[column] for row in rows]) for column in range(len(rows[0]))])


def _become(items: list[Any], others: list[Any]) -> None:
    items.clear()
    items.extend(others)


def assign_slice(items: list[Any], key: slice, given: Iterable[Any]) -> None:
    span, others = positions(len(items), key), list(given)
    if span.step == 1:
        return _become(items, items[: span.start] + others + items[max(span.start, span.stop) :])
    if len(others) != len(span):
        raise ValueError(f"attempt to assign sequence of size {len(others)} to extended slice of size {len(span)}")
    for i, item in zip(span, others):
        items[i] = item


def __delitem__(items: list[Any], key: Any) -> None:
    if not isinstance(key, slice):
        items.pop(key)
    elif key.step is None:
        assign_slice(items, key, [])
    else:
        gone = positions(len(items), key)
        _become(items, [item for i, item in enumerate(items) if i not in gone])


def pop(items: list[Any], index: int) -> Any:
    item, position = items[index], range(len(items))[index]
    assign_slice(items, slice(position, position + 1), [])
    return item


def insert(items: list[Any], index: int, item: Any) -> None:
    _become(items, [*items[:index], item, *items[index:]])


def reverse(items: list[Any]) -> None:
    _become(items, items[::-1])


def __mul__(items: Sequence[Any], times: int) -> Sequence[Any]:
    repeated = [item for _ in range(times) for item in items]
    return tuple(repeated) if isinstance(items, tuple) else repeated


__rmul__ = __mul__


def count(items: Sequence[Any], wanted: Any) -> int:
    return sum(1 for item in items if item is wanted or item == wanted)


def __contains__(items: Sequence[Any], wanted: Any) -> bool:
    return count(items, wanted) > 0


def index(items: Sequence[Any], wanted: Any, start: int = 0, stop: int | None = None) -> int:
    for i in positions(len(items), slice(start, stop)):
        if items[i] is wanted or items[i] == wanted:
            return i
    raise ValueError(f"{wanted!r} is not in list")


def remove(items: list[Any], wanted: Any) -> None:
    items.pop(index(items, wanted))


def __eq__(items: list[Any], others: Any) -> bool:
    if not isinstance(others, tuple if isinstance(items, tuple) else list) or len(items) != len(others):
        return False
    return all([bool(a == b) for a, b in zip(items, others)])


def __ne__(items: list[Any], others: Any) -> bool:
    return not __eq__(items, others)


def _ascending_order(keys: list[Any]) -> list[int]:
    order = order_of(keys)
    if order is not None:
        return order
    order = list(range(len(keys)))
    for i in range(1, len(order)):
        j = i
        while j > 0 and keys[i] < keys[order[j - 1]]:
            order[j] = order[j - 1]
            j -= 1
        order[j] = i
    return order


def sort_by(items: list[Any], keys: list[Any], descending: bool) -> None:
    if descending:  # Reversing twice leaves equal items in their order.
        _become(items, [items[-1 - i] for i in _ascending_order(keys[::-1])[::-1]])
    else:
        _become(items, [items[i] for i in _ascending_order(keys)])


def sort(items: list[Any], *, key: Callable[[Any], Any] | None = None, reverse: bool = False) -> None:
    sort_by(items, items if key is None else [key(item) for item in items], reverse)
