"""A double-ended queue, as two stacks that meet in the middle."""

from collections.abc import Iterable, Iterator, MutableSequence


def _refill(empty: list[object], other: list[object]) -> None:
    if not other:
        raise IndexError("pop from an empty deque")
    half = (len(other) + 1) // 2
    empty += other[half - 1 :: -1]
    del other[:half]


class deque(MutableSequence):
    __module__ = "collections"
    __hash__ = None

    def __init__(self, iterable: Iterable[object] = (), maxlen: int | None = None) -> None:
        if maxlen is not None and maxlen < 0:
            raise ValueError("maxlen must be non-negative")
        self.maxlen = maxlen
        self.clear()
        self.extend(iterable)

    def clear(self) -> None:
        self._left: list[object] = []
        self._right: list[object] = []

    def _flattened(self) -> list[object]:
        self._left, self._right = [], self._left[::-1] + self._right
        return self._right

    def _locate(self, index: int) -> tuple[list[object], int]:
        if isinstance(index, slice):
            raise TypeError("sequence index must be integer, not 'slice'")
        if not -len(self) <= index < len(self):
            raise IndexError("deque index out of range")
        index = index % len(self) - len(self._left)
        return (self._right, index) if index >= 0 else (self._left, -index - 1)

    def append(self, item: object) -> None:
        self._right.append(item)
        if self.maxlen is not None and len(self) > self.maxlen:
            self.popleft()

    def appendleft(self, item: object) -> None:
        self._left.append(item)
        if self.maxlen is not None and len(self) > self.maxlen:
            self.pop()

    def pop(self) -> object:
        if not self._right:
            _refill(self._right, self._left)
        return self._right.pop()

    def popleft(self) -> object:
        if not self._left:
            _refill(self._left, self._right)
        return self._left.pop()

    def extend(self, items: Iterable[object]) -> None:
        for item in items:
            self.append(item)

    def extendleft(self, items: Iterable[object]) -> None:
        for item in items:
            self.appendleft(item)

    def rotate(self, n: int = 1) -> None:
        items = self._flattened()
        cut = -n % (len(items) or 1)
        self._right = items[cut:] + items[:cut]

    def reverse(self) -> None:
        self._left, self._right = self._right, self._left

    def insert(self, index: int, item: object) -> None:
        if len(self) == self.maxlen:
            raise IndexError("deque already at its maximum size")
        self._flattened().insert(index, item)

    def remove(self, item: object) -> None:
        self._flattened().remove(item)

    def copy(self) -> "deque":
        return type(self)(self, self.maxlen)

    __copy__ = copy

    def __len__(self) -> int:
        return len(self._left) + len(self._right)

    def __iter__(self) -> Iterator[object]:
        return iter(self._left[::-1] + self._right)

    def __contains__(self, item: object) -> bool:
        return item in self._left or item in self._right

    def __getitem__(self, index: int) -> object:
        stack, position = self._locate(index)
        return stack[position]

    def __setitem__(self, index: int, item: object) -> None:
        stack, position = self._locate(index)
        stack[position] = item

    def __delitem__(self, index: int) -> None:
        stack, position = self._locate(index)
        del stack[position]

    def __add__(self, other: "deque") -> "deque":
        return self.copy().__iadd__(other)

    def __eq__(self, other: object) -> object:
        return list(self) == list(other) if isinstance(other, deque) else NotImplemented

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self)}{'' if self.maxlen is None else f', maxlen={self.maxlen}'})"
