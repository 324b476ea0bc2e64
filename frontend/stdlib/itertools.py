"""Iterator building blocks."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

_END = object()


def _count(start: Any, step: Any) -> Iterator[Any]:
    while True:
        yield start
        start = start + step


def count(start: Any = 0, step: Any = 1) -> Iterator[Any]:
    # A range can be a run-time loop wherever it is used, and this one outlasts any program.
    if type(start) is int and type(step) is int and abs(start) < 1 << 60 and 0 < step <= 4:
        return iter(range(start, 1 << 62, step))
    return _count(start, step)


def cycle(iterable: Iterable[Any]) -> Iterator[Any]:
    seen = []
    for item in iterable:
        seen.append(item)
        yield item
    while seen:
        yield from seen


def repeat(object: Any, times: int | None = None) -> Iterator[Any]:
    return map(lambda _: object, count() if times is None else range(times))


def accumulate(
    iterable: Iterable[Any], func: Callable[..., Any] | None = None, *, initial: Any = None
) -> Iterator[Any]:
    items = iter(iterable)
    total = next(items, _END) if initial is None else initial
    if total is _END:
        return
    yield total
    for item in items:
        total = total + item if func is None else func(total, item)
        yield total


def _flatten(iterables: Iterable[Iterable[Any]]) -> Iterator[Any]:
    for iterable in iterables:
        yield from iterable


class chain:
    def __new__(cls, *iterables: Iterable[Any]) -> Iterator[Any]:
        return _flatten(iterables)

    from_iterable = staticmethod(_flatten)


def compress(data: Iterable[Any], selectors: Iterable[Any]) -> Iterator[Any]:
    return (item for item, selected in zip(data, selectors) if selected)


def dropwhile(predicate: Callable[[Any], Any], iterable: Iterable[Any]) -> Iterator[Any]:
    dropping = True
    for item in iterable:
        dropping = dropping and predicate(item)
        if not dropping:
            yield item


def takewhile(predicate: Callable[[Any], Any], iterable: Iterable[Any]) -> Iterator[Any]:
    for item in iterable:
        if not predicate(item):
            return
        yield item


def filterfalse(predicate: Callable[[Any], Any] | None, iterable: Iterable[Any]) -> Iterator[Any]:
    return (item for item in iterable if not (predicate or bool)(item))


def groupby(iterable: Iterable[Any], key: Callable[[Any], Any] | None = None) -> Iterator[tuple[Any, Iterator[Any]]]:
    keyed = ((item if key is None else key(item), item) for item in iterable)
    ahead = next(keyed, None)
    turn = 0

    def members(label: Any, own_turn: int) -> Iterator[Any]:
        nonlocal ahead
        while turn == own_turn and ahead is not None and (ahead[0] is label or ahead[0] == label):
            yield ahead[1]
            if turn == own_turn:
                ahead = next(keyed, None)

    while ahead is not None:
        label = ahead[0]
        yield label, members(label, turn)
        turn += 1
        while ahead is not None and (ahead[0] is label or ahead[0] == label):
            ahead = next(keyed, None)


def islice(iterable: Iterable[Any], *bounds: int | None) -> Iterator[Any]:
    window = slice(*bounds)
    start, stop, step = window.start or 0, window.stop, 1 if window.step is None else window.step
    if start < 0 or (stop is not None and stop < 0) or step < 1:
        raise ValueError("the bounds of islice() must be None or integers from 0, and its step positive")
    positions = count() if stop is None else range(max(start, stop))
    return (item for i, item in zip(positions, iterable) if i >= start and (i - start) % step == 0)


def pairwise(iterable: Iterable[Any]) -> Iterator[tuple[Any, Any]]:
    items = iter(iterable)
    previous = next(items, _END)
    for item in items:
        yield previous, item
        previous = item


def starmap(function: Callable[..., Any], iterable: Iterable[Iterable[Any]]) -> Iterator[Any]:
    return map(lambda arguments: function(*arguments), iterable)


def tee(iterable: Iterable[Any], n: int = 2) -> tuple[Iterator[Any], ...]:
    source = iter(iterable)
    seen: list[Any] = []

    def replay() -> Iterator[Any]:
        for position in count():
            if position == len(seen):
                seen.append(next(source, _END))
            if seen[position] is _END:
                return
            yield seen[position]

    return tuple([replay() for _ in range(n)])


def zip_longest(*iterables: Iterable[Any], fillvalue: Any = None) -> Iterator[tuple[Any, ...]]:
    sources = [iter(iterable) for iterable in iterables]
    while True:
        row = [next(source, _END) for source in sources]
        if all([item is _END for item in row]):
            return
        yield tuple([fillvalue if item is _END else item for item in row])


def _extend(prefix: tuple[Any, ...], pools: list[tuple[Any, ...]]) -> Iterator[tuple[Any, ...]]:
    for item in pools[len(prefix)]:
        if len(prefix) + 1 == len(pools):
            yield (*prefix, item)
        else:
            yield from _extend((*prefix, item), pools)


def product(*iterables: Iterable[Any], repeat: int = 1) -> Iterator[tuple[Any, ...]]:
    pools = [tuple(iterable) for iterable in iterables] * repeat
    return _extend((), pools) if pools else iter([()])


def _length(r: int) -> int:
    # It is the depth of a recursion, so it must not be left to run time. A set needs its value now.
    [r] = {r}
    if r < 0:
        raise ValueError("r must be non-negative")
    return r


def _arrange(pool: tuple[Any, ...], r: int) -> Iterator[tuple[Any, ...]]:
    if r == 0:
        yield ()
        return
    for i, item in enumerate(pool):
        for others in _arrange(pool[:i] + pool[i + 1 :], r - 1):
            yield (item, *others)


def permutations(iterable: Iterable[Any], r: int | None = None) -> Iterator[tuple[Any, ...]]:
    pool = tuple(iterable)
    r = _length(len(pool) if r is None else r)
    return _arrange(pool if r <= len(pool) else (), r)


def _choose(pool: tuple[Any, ...], r: int, start: int, gap: int) -> Iterator[tuple[Any, ...]]:
    """Picks `r` items from `start` on, each at least `gap` places after the one before."""
    if r == 0:
        yield ()
        return
    for i in range(start, len(pool) - (r - 1) * gap):
        for others in _choose(pool, r - 1, i + gap, gap):
            yield (pool[i], *others)


def combinations(iterable: Iterable[Any], r: int) -> Iterator[tuple[Any, ...]]:
    return _choose(tuple(iterable), _length(r), 0, 1)


def combinations_with_replacement(iterable: Iterable[Any], r: int) -> Iterator[tuple[Any, ...]]:
    return _choose(tuple(iterable), _length(r), 0, 0)
