"""Plain Python, which msc and CPython both run."""

from collections.abc import Iterator

from timing import report


class Point:
    def __init__(self, x: float, y: float) -> None:
        self.x = x
        self.y = y

    def moved(self, step: float) -> "Point":
        return Point(self.x + step, self.y - step)

    def dot(self, other: "Point") -> float:
        return self.x * other.x + self.y * other.y

    @property
    def size(self) -> float:
        return abs(self.x) + abs(self.y)


class Weighted(Point):
    def dot(self, other: Point) -> float:
        return 2 * super().dot(other)


def add(a: int, b: int = 1, *, scale: int = 1) -> int:
    return (a + b) * scale


def forward(*args: int, **kwargs: int) -> int:
    return add(*args, **kwargs)


def arithmetic(trips: int) -> object:
    total, x = 0, 0.5
    for i in range(trips):
        total = (total + i * 3) % 1009 if i & 1 else total ^ i
        x = x * 0.999 + 1.0 / (i + 1)
    return total, x


def calls(trips: int) -> object:
    def fibonacci(n: int) -> int:
        return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)

    return [fibonacci(6) for _ in range(trips)]


def keywords(trips: int) -> object:
    return [add(i) + add(i, b=2, scale=3) + forward(i, 2, scale=3) for i in range(trips)]


def attributes(trips: int) -> object:
    p, q = Point(1.0, 2.0), Point(0.5, 0.25)
    for _ in range(trips):
        p.x += q.y
        p.y = p.dot(q) - p.x
    return p


def objects(trips: int) -> object:
    p, w, total = Point(1.0, 2.0), Weighted(1.0, 1.0), 0.0
    for _ in range(trips):
        p = p.moved(0.5)
        if isinstance(p, Point):
            total += p.size + w.dot(p)
    return total


def lists(trips: int) -> object:
    items = list(range(16))
    for i in range(trips):
        items.append(i)
        items[3], items[5] = items[5], items.pop() + len(items[2:6])
    return items


def dicts(trips: int) -> object:
    names = [f"name{i}" for i in range(64)]
    counts: dict[object, int] = {}
    for i in range(trips):
        name = names[i & 63]
        counts[name] = counts.get(name, 0) + 1
        if (i & 255, 1) not in counts:
            counts[i & 255, 1] = i
    return counts


def comprehensions(trips: int) -> object:
    items, total = list(range(10)), 0
    for _ in range(trips):
        squares = {i: x * x for i, x in enumerate(items) if x % 3}
        total += sum(k + v for k, v in squares.items()) + max([a - b for a, b in zip(items, reversed(items))])
    return total


def generators(trips: int) -> object:
    def count(n: int) -> Iterator[int]:
        while n > 0:
            yield n
            n -= 1

    total = 0
    for n in count(trips):
        total += n
    return total


def strings(trips: int) -> object:
    return [len("-".join(f"step {i}: loss {i / 7:.3f}".split()).upper()) for i in range(trips)]


def sorting(trips: int) -> object:
    items = [(i * 7919 % 101, str(i)) for i in range(32)]
    return [(sorted(items)[0], sorted(items, key=lambda item: -item[0])[0]) for _ in range(trips)]


def exceptions(trips: int) -> object:
    misses = 0
    for i in range(trips):
        try:
            raise KeyError(i)
        except KeyError:
            misses += 1
    return misses


report([
    (arithmetic, 50000), (calls, 5000), (keywords, 10000), (attributes, 50000), (objects, 10000), (lists, 30000),
    (dicts, 30000), (comprehensions, 2000), (generators, 100000), (strings, 10000), (sorting, 500), (exceptions, 2000),
])  # fmt: skip
