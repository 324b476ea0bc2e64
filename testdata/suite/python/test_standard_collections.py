"""collections, itertools, functools and their kin. CPython 3.11 passes this file too."""

import bisect
import copy
import functools
import heapq
import itertools
import operator
from collections import ChainMap, Counter, OrderedDict, abc, defaultdict, deque, namedtuple

import pytest


def test_namedtuple():
    Point = namedtuple("Point", "x, y", defaults=[5])
    assert repr(Point(1)) == "Point(x=1, y=5)"
    assert Point(y=1, x=2)._asdict() == {"x": 2, "y": 1}
    assert Point(1, 2)._replace(y=3).y == 3
    assert (Point(1, 2) == (1, 2)) is True
    with pytest.raises(TypeError):
        Point()
    with pytest.raises(TypeError):
        Point(1, x=2)
    assert repr(copy.deepcopy(Point([1]))) == "Point(x=[1], y=5)"


def test_kinds_of_dict():
    ordered = OrderedDict(a=1, b=2, c=3)
    ordered.move_to_end("c", last=False)
    groups = defaultdict(list)
    groups["a"].append(1)
    assert repr(ordered) == "OrderedDict([('c', 3), ('a', 1), ('b', 2)])"
    assert ordered.popitem(last=False) == ("c", 3)
    assert (ordered == OrderedDict(b=2, a=1)) is False
    assert repr(groups) == "defaultdict(<class 'list'>, {'a': [1]})"
    assert repr(Counter("banana")) == "Counter({'a': 3, 'n': 2, 'b': 1})"
    assert repr(Counter("aab") - Counter("abb")) == "Counter({'a': 1})"
    assert dict(ChainMap({1: 2}, {1: 3, 4: 5})) == {1: 2, 4: 5}


def test_deque():
    queue = deque(range(5), maxlen=4)
    queue.appendleft(9)
    queue.rotate(1)
    assert repr(queue) == "deque([3, 9, 1, 2], maxlen=4)"
    assert queue[-1] == 2
    assert [queue.popleft(), queue.pop(), queue.popleft(), queue.popleft()] == [3, 2, 9, 1]
    with pytest.raises(IndexError):
        queue.pop()


def test_abstract_containers():
    class Squares(abc.Sequence):
        def __len__(self):
            return 3

        def __getitem__(self, i):
            return range(3)[i] ** 2

    assert list(Squares()) == [0, 1, 4]
    assert Squares().index(4) == 2
    assert isinstance(Squares(), abc.Iterable) is True
    assert isinstance([], Squares) is False
    assert isinstance("a", abc.Sequence) is True
    assert isinstance({}, abc.Sequence) is False
    assert isinstance({}, abc.Mapping) is True
    assert isinstance(1, abc.Iterable) is False
    assert isinstance([], abc.Hashable) is False
    assert isinstance(len, abc.Callable) is True
    assert isinstance(iter([]), abc.Iterator) is True
    assert isinstance((), abc.Iterable) is True
    with pytest.raises(TypeError):
        abc.Sequence()


def test_itertools():
    assert list(itertools.product("ab", [0, 1])) == [("a", 0), ("a", 1), ("b", 0), ("b", 1)]
    assert list(itertools.permutations(range(3), 2)) == [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)]
    assert list(itertools.combinations(range(4), 3)) == [(0, 1, 2), (0, 1, 3), (0, 2, 3), (1, 2, 3)]
    assert list(itertools.combinations_with_replacement("ab", 2)) == [("a", "a"), ("a", "b"), ("b", "b")]
    assert list(itertools.islice(itertools.count(5), 1, 6, 2)) == [6, 8, 10]
    assert list(itertools.chain.from_iterable(["ab", "c"])) == ["a", "b", "c"]
    assert list(itertools.accumulate([1, 2, 3], operator.mul)) == [1, 2, 6]
    assert list(itertools.pairwise("abc")) == [("a", "b"), ("b", "c")]
    assert [(key, "".join(run)) for key, run in itertools.groupby("aabca")] == [
        ("a", "aa"),
        ("b", "b"),
        ("c", "c"),
        ("a", "a"),
    ]
    assert list(itertools.zip_longest("ab", "c")) == [("a", "c"), ("b", None)]
    assert [list(twin) for twin in itertools.tee(iter("ab"))] == [["a", "b"], ["a", "b"]]
    assert list(itertools.repeat(1, 2)) == [1, 1]


def test_functools():
    @functools.lru_cache(maxsize=None)
    def fibonacci(n):
        return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)

    @functools.total_ordering
    class Size:
        def __init__(self, n):
            self.n = n

        def __eq__(self, other):
            return self.n == other.n

        def __gt__(self, other):
            return self.n > other.n

    assert fibonacci(100) == 354224848179261915075
    assert tuple(fibonacci.cache_info()) == (98, 101, None, 101)
    assert fibonacci.__name__ == "fibonacci"
    assert functools.reduce(operator.sub, [9, 1, 2]) == 6
    with pytest.raises(TypeError):
        functools.reduce(max, [])
    assert functools.partial(int, base=2)("11") == 3
    assert (Size(1) < Size(2)) is True
    assert (Size(2) <= Size(1)) is False
    assert (Size(2) >= Size(2)) is True
    assert sorted([1, 3, 2], key=functools.cmp_to_key(lambda a, b: b - a)) == [3, 2, 1]
    assert operator.itemgetter(1, 0)("ab") == ("b", "a")
    with pytest.raises(TypeError):
        operator.index(1.0)


def test_copies_keep_sharing_and_cycles():
    class Node:
        pass

    node = Node()
    node.items = node.alias = [node, {"a": (1, [2])}]
    deep = copy.deepcopy(node)
    assert (deep.items is deep.alias) is True
    assert (deep.items[0] is deep) is True
    assert deep.items[1] == {"a": (1, [2])}
    assert (deep.items[1]["a"][1] is node.items[1]["a"][1]) is False
    assert (copy.copy(node).items is node.items) is True


def test_heaps_and_bisection():
    heap = [5, 1, 4, 2, 3]
    heapq.heapify(heap)
    heapq.heappush(heap, 0)
    assert list(heap) == [0, 2, 1, 5, 3, 4]
    assert [heapq.heappop(heap) for _ in range(6)] == [0, 1, 2, 3, 4, 5]
    assert bisect.bisect_left([1, 2, 2, 3], 2) == 1
    assert bisect.bisect([1, 2, 2, 3], 2) == 3
