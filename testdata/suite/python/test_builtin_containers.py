"""The built-in containers, and the functions on iterables and objects. CPython 3.11 passes this file too."""

import pytest


def test_lists():
    items = list(range(6))
    items[1:3] = "abc"
    del items[::3]
    items.insert(-1, None)
    items += (7,)
    assert items == ["a", "b", 3, None, 4, 7]
    assert items.pop(0) == "a"
    assert items.index(None) == 2
    with pytest.raises(ValueError):
        items.remove(99)
    with pytest.raises(IndexError):
        items[10]
    with pytest.raises(TypeError):
        items["a"]
    with pytest.raises(TypeError):
        [1] + (2,)
    assert [0] * -1 == []
    assert ([1, 2] < [1, 2, 0]) is True
    assert items[::-2] == [7, None, "b"]
    cycle = [1]
    cycle.append(cycle)
    assert repr(cycle) == "[1, [...]]"
    assert repr((1,)) == "(1,)"
    with pytest.raises(TypeError):
        hash([])


def test_sorting_is_stable():
    pairs = [(1, "b"), (0, "c"), (1, "a")]
    assert sorted(pairs, key=lambda p: p[0], reverse=True) == [(1, "b"), (1, "a"), (0, "c")]
    assert sorted(pairs) == [(0, "c"), (1, "a"), (1, "b")]
    with pytest.raises(TypeError):
        sorted([1, "a"])
    assert max(pairs, key=lambda p: p[0]) == (1, "b")
    assert min([], default=3) == 3
    with pytest.raises(ValueError):
        max([])
    assert max(1, 1.0) == 1


def test_dicts():
    table = dict([("a", 1)], b=2) | {1: "x"}
    table[1.0] = "y"
    assert table == {"a": 1, "b": 2, 1: "y"}
    assert table.pop("a") == 1
    with pytest.raises(KeyError):
        table["a"]
    assert table.setdefault("c", []) == []
    assert table.popitem() == ("c", [])
    assert repr(table.items()) == "dict_items([('b', 2), (1, 'y')])"
    assert list(reversed(table)) == [1, "b"]
    assert repr(table.keys() & {1}) == "{1}"
    assert dict.fromkeys("ab") == {"a": None, "b": None}
    with pytest.raises(TypeError):
        {[]: 1}
    with pytest.raises(RuntimeError):
        for key in table:
            table[str(key) + "!"] = 0


def test_sets():
    assert repr({5, 100, 3, 8} | {1}) == "{1, 3, 100, 5, 8}"
    assert repr({1, 2} ^ {2, 3}) == "{1, 3}"
    assert ({1} < {1, 2}) is True
    assert (frozenset([1]) in {frozenset([1])}) is True
    assert repr(set()) == "set()"
    with pytest.raises(KeyError):
        {1}.remove(2)
    assert repr(set(range(20)) - set(range(1, 19))) == "{0, 19}"


def test_a_run_of_a_list_is_what_its_slice_selects():
    items = list(range(5))
    bounds = [None, True, -(2**63), 2**63 - 1, 2**70, *range(-7, 8)]
    for start in bounds:
        for stop in bounds:
            assert items[start:stop] == [items[i] for i in range(*slice(start, stop).indices(5))]
    assert items[:] is not items

    def sliced():
        yield items[(yield) : (yield)]

    generator = sliced()
    next(generator)
    generator.send(1)
    assert generator.send(3) == [1, 2]


def test_ranges_and_slices():
    assert repr(range(10)[::-3]) == "range(9, -1, -3)"
    assert len(range(0, 10, 3)) == 4
    assert (6 in range(0, 10, 3)) is True
    assert range(3)[-1] == 2
    assert list(reversed(range(1, 7, 2))) == [5, 3, 1]
    assert (range(0) == range(2, 2)) is True
    with pytest.raises(TypeError):
        range(1.0)
    with pytest.raises(ValueError):
        range(1, 2, 0)
    assert slice(None, None, -1).indices(3) == (2, -1, -1)


def test_iterators():
    assert list(zip("ab", range(5))) == [("a", 0), ("b", 1)]
    with pytest.raises(ValueError):
        list(zip("ab", [1], strict=True))
    assert list(enumerate("ab", 1)) == [(1, "a"), (2, "b")]
    assert list(map(pow, [2, 3], [2, 2])) == [4, 9]
    assert list(filter(None, [0, 1])) == [1]
    assert list(iter([0, 1, 2].pop, 0)) == [2, 1]
    assert next(iter(()), "end") == "end"
    with pytest.raises(StopIteration):
        next(iter(()))
    with pytest.raises(TypeError):
        next([1])
    assert sum([[1], [2]], []) == [1, 2]
    assert sum(x / 2 for x in range(4)) == 3.0
    assert any(x > 1 for x in range(3)) is True
    assert all([]) is True
    with pytest.raises(TypeError):
        len(3)
    assert list(reversed("ab")) == ["b", "a"]


def test_reflection():
    class Point:
        kind = "flat"

        def __init__(self):
            self.x = 1

    point = Point()
    setattr(point, "y", 2)
    assert vars(point) == {"x": 1, "y": 2}
    assert [name for name in dir(point) if name[0] != "_"] == ["kind", "x", "y"]
    assert getattr(point, "z", 0) == 0
    assert hasattr(point, "kind") is True
    assert callable(point) is False
    assert callable(Point) is True
    assert isinstance(True, (str, (int,))) is True
    assert isinstance(None, int | None) is True
    assert issubclass(bool, int) is True
    with pytest.raises(TypeError):
        isinstance(1, 1)
    with pytest.raises(TypeError):
        issubclass(1, int)
    assert ("pytest" in globals()) is True
    assert (id(point) == id(point)) is True
