import sys

import pytest


def everything(a, b=2, /, c=3, *rest, d, e=5, **extra):
    return a, b, c, rest, d, e, extra


def plain(a, b, c=0):
    return a, b, c


def test_binding():
    assert everything(1, d=4) == (1, 2, 3, (), 4, 5, {})
    assert everything(1, 0, 0, 7, 8, e=0, d=4, a=9) == (1, 0, 0, (7, 8), 4, 0, {"a": 9})
    assert plain(c=3, b=2, a=1) == (1, 2, 3)


def test_spreading():
    assert plain(*[1], *iter([2]), **{"c": 3}) == (1, 2, 3)
    assert everything(*"xy", **{"d": 1}, z=2, **{"y": 3})[-1] == {"z": 2, "y": 3}
    assert [*range(2), *"a", 5] == [0, 1, "a", 5]
    assert {**{"a": 1, "b": 2}, "a": 3, **{"c": 4}} == {"a": 3, "b": 2, "c": 4}


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: plain(), "plain() missing 2 required positional arguments: 'a' and 'b'"),
        (lambda: plain(1, 2, 3, 4), "plain() takes from 2 to 3 positional arguments but 4 were given"),
        (lambda: plain(1, 2, a=3), "plain() got multiple values for argument 'a'"),
        (lambda: plain(1, 2, z=3), "plain() got an unexpected keyword argument 'z'"),
        (lambda: everything(1), "everything() missing 1 required keyword-only argument: 'd'"),
        (lambda: plain(a=1, **{"a": 2}), "plain() got multiple values for keyword argument 'a'"),
        (lambda: plain(**{1: 2}), "keywords must be strings"),
        (lambda: plain(*3), "must be an iterable, not int"),
        (lambda: plain(1, 2)(), "'tuple' object is not callable"),
    ],
)
def test_bad_calls(call, message):
    with pytest.raises(TypeError) as caught:
        call()
    assert message in str(caught.value)


def test_defaults_are_evaluated_once():
    def remember(item, seen=[]):
        seen.append(item)
        return seen

    remember(1)
    assert remember(2) == [1, 2]


def test_order_of_evaluation():
    log = []

    def note(value):
        log.append(value)
        return value

    note(plain)(note(1), c=note(3), *note([2]))
    assert log == [plain, 1, [2], 3]
    log.clear()
    note({})[note("key")] = note("value")
    assert log == ["value", {"key": "value"}, "key"]


def test_decorators_apply_from_the_inside():
    def tag(name):
        return lambda f: lambda: name + f()

    @tag("a")
    @tag("b")
    def f():
        return "c"

    assert f() == "abc"


def test_many_arguments_and_locals():
    assert (lambda *args: sum(args))(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12) == 78

    def wide():
        a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z = range(26)
        return a + m + z

    assert wide() == 37


def test_recursion_has_a_limit():
    def down(n):
        return 0 if n == 0 else 1 + down(n - 1)

    assert down(500) == 500
    with pytest.raises(RecursionError):
        down(sys.getrecursionlimit())
    assert down(500) == 500


def test_one_call_site_follows_changes_to_classes_and_objects():
    class Base:
        def who(self):
            return "base"

    class Derived(Base):
        pass

    def ask(target):
        return target.who()

    target = Derived()
    assert ask(target) == "base"
    Base.who = lambda self: "patched"
    assert ask(target) == "patched"
    Derived.who = staticmethod(lambda: "static")
    assert ask(target) == "static"
    target.who = lambda: "own"
    assert ask(target) == "own"
    Derived.who = property(lambda self: lambda: "property")
    assert ask(target) == "property"
    del Derived.who, target.who
    assert ask(target) == "patched"


def test_one_store_site_follows_changes_to_classes():
    class Box:
        pass

    def put(box, value):
        box.item = value

    box, log = Box(), []
    put(box, 1)
    put(box, 2)
    Box.__setattr__ = lambda self, name, value: log.append(value)
    put(box, 3)
    assert (box.item, log) == (2, [3])


def test_the_callee_is_found_before_its_arguments_run():
    class Box:
        def get(self, _):
            return "old"

    assert Box().get(setattr(Box, "get", lambda self, _: "new")) == "old"
