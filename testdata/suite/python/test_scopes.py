import pytest

level = "global"


def test_closures_share_a_variable():
    def counter():
        count = 0

        def bump(by=1):
            nonlocal count
            count += by

        return bump, lambda: count

    bump, read = counter()
    bump()
    bump(4)
    assert (read(), counter()[1]()) == (5, 0)


def test_closures_bind_late_and_defaults_early():
    assert [f() for f in [lambda: i for i in range(3)]] == [2, 2, 2]
    assert [f() for f in [lambda i=i: i for i in range(3)]] == [0, 1, 2]


def test_capture_passes_through_a_function_that_does_not_use_it():
    def outer(a):
        def middle():
            def inner():
                return a

            return inner

        a += 1
        return middle()

    assert outer(1)() == 2


def test_global_statement():
    def rebind():
        global fresh
        fresh = 3

        def read():
            return fresh

        return read

    assert rebind()() == 3

    def remove():
        global fresh
        del fresh

    remove()
    with pytest.raises(NameError, match="name 'fresh' is not defined"):
        fresh


def test_global_statement_hides_an_enclosing_local():
    level = "local"

    def inner():
        global level
        return level, (lambda: level)()

    assert (inner(), level) == (("global", "global"), "local")


def test_unbound_variables():
    def early():
        level += "!"

    def free():
        read = lambda: later
        read()
        later = 1

    def deleted(x):
        del x
        return x

    with pytest.raises(UnboundLocalError, match="local variable 'level'"):
        early()
    with pytest.raises(NameError, match="free variable 'later'"):
        free()
    with pytest.raises(UnboundLocalError):
        deleted(1)


def test_class_variables_are_hidden_from_methods():
    level = "function"

    class Holder:
        seen = level
        size = 2
        doubled = [2 * i for i in range(size)]

        def read(self):
            return level

    class Shadow:
        level = level

        def read(self):
            return level

    assert (Holder.seen, Holder.doubled, Holder().read()) == ("function", [0, 2], "function")
    assert (Shadow.level, Shadow().read()) == ("global", "function")


def test_comprehension_variables_do_not_leak():
    i = "kept"
    assert [[(i, j) for j in range(i)] for i in range(3)] == [[], [(1, 0)], [(2, 0), (2, 1)]]
    assert [i for i in i] == list("kept")
    assert {k: v for k, v in zip("ab", (1, 2)) if v > 1} == {"b": 2}
    assert {x % 2 for x in range(5)} == {0, 1}
    assert i == "kept"


def test_walrus_binds_outside_a_comprehension():
    total = 0
    assert [total := total + x for x in range(4)] == [0, 1, 3, 6]
    assert any((hit := x) > 1 for x in range(5))
    assert (total, hit) == (6, 2)


def test_each_run_of_a_comprehension_has_its_own_variables():
    made = [[lambda: x for x in (n,)] for n in range(2)]
    assert [each[0]() for each in made] == [0, 1]


def test_qualified_names():
    class Outer:
        class Inner:
            def method(self):
                return lambda: 0

    prefix = "test_qualified_names.<locals>.Outer.Inner"
    assert Outer.Inner.__qualname__ == prefix
    assert Outer.Inner().method().__qualname__ == prefix + ".method.<locals>.<lambda>"


def test_private_names_are_mangled():
    class Safe:
        __limit = 3

        def __init__(self):
            self.__code = self.__limit

    assert Safe()._Safe__code == 3


def test_super_finds_its_class():
    class Base:
        def name(self):
            return "base"

        @classmethod
        def make(cls):
            return cls

    class Derived(Base):
        def name(self):
            keep = lambda: self
            return super().name() + "+" + __class__.__name__ + str(keep() is self)

        @classmethod
        def make(cls):
            return super().make()

    assert Derived().name() == "base+DerivedTrue"
    assert Derived.make() is Derived


def test_locals():
    def f(a, b=2):
        c = a + b
        return locals()

    assert f(1) == {"a": 1, "b": 2, "c": 3}


def test_a_global_can_shadow_a_builtin_and_go_again():
    global abs

    def use():
        return abs(-1)

    assert use() == 1
    abs = lambda x: "mine"
    assert use() == "mine"
    del abs
    assert use() == 1
