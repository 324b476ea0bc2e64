"""Classes, attributes, descriptors and exceptions. CPython passes this file too."""
import errno
import gc

import pytest


def test_method_resolution_order_and_cooperative_super():
    class A:
        def trail(self): return "A"
    class B(A):
        def trail(self): return "B" + super().trail()
    class C(A):
        def trail(self): return "C" + super().trail()
    class D(B, C):
        def trail(self): return "D" + super().trail()

    assert D().trail() == "DBCA"
    assert D.__mro__ == (D, B, C, A, object) and A.__subclasses__() == [B, C]
    with pytest.raises(TypeError, match="consistent method resolution"):
        class Wrong(A, B): pass


@pytest.mark.parametrize("bases", [(list, dict), (int, str), (Exception, tuple), (bool,), (range,), (list, list)])
def test_bases_that_cannot_be_combined(bases):
    with pytest.raises(TypeError):
        type("Wrong", bases, {})


@pytest.mark.parametrize("cls", [list, dict, int, type, ValueError, type(len), type(x for x in ())])
def test_object_new_makes_no_built_in_type(cls):
    with pytest.raises(TypeError):
        object.__new__(cls)


def test_data_descriptors_come_before_the_instance_and_others_after():
    class Positive:
        def __set_name__(self, owner, name): self.name = name
        def __get__(self, obj, owner=None): return self if obj is None else obj.__dict__[self.name]
        def __set__(self, obj, value): obj.__dict__[self.name] = abs(value)
    class Default:
        def __get__(self, obj, owner=None): return 7
    class Point:
        x = Positive()
        y = Default()

    point = Point()
    point.x = -3
    assert (point.x, point.y, Point.x.name) == (3, 7, "x")
    point.y = 8
    assert point.y == 8 and vars(point) == {"x": 3, "y": 8}
    del point.y
    assert point.y == 7
    with pytest.raises(AttributeError):
        del point.y


def test_properties():
    class Box:
        @property
        def fixed(self): return 1
        @property
        def size(self): return self._size
        @size.setter
        def size(self, value): self._size = value * 2
        @size.deleter
        def size(self): del self._size

    box = Box()
    assert not hasattr(box, "size")
    box.size = 2
    assert box.size == 4
    del box.size
    assert getattr(box, "size", None) is None
    with pytest.raises(AttributeError):
        box.fixed = 2


def test_attribute_hooks():
    class Logged:
        def __init__(self): object.__setattr__(self, "log", [])
        def __getattr__(self, name): return name.upper()
        def __setattr__(self, name, value): self.log.append((name, value))
        def __delattr__(self, name): self.log.append(name)
        @property
        def broken(self): raise AttributeError("inner")
    class Opaque:
        x = 1
        def __getattribute__(self, name): return 2 * object.__getattribute__(self, name)

    logged = Logged()
    logged.a = 1
    del logged.b
    assert (logged.log, logged.a, logged.broken, Opaque().x) == ([("a", 1), "b"], "A", "BROKEN", 2)


def test_a_dict_that_is_its_own_attributes():
    class Config(dict):
        def __init__(self, **items):
            super().__init__(items)
            self.__dict__ = self

    config = Config(a=1)
    config.b = 2
    config["c"] = 3
    assert config == {"a": 1, "b": 2, "c": 3} and (config.a, config.c) == (1, 3)


def test_changing_a_class_reaches_code_that_has_run():
    class Base:
        def name(self): return "base"
    class Child(Base): pass
    class Other:
        def name(self): return "other"

    child, seen = Child(), []
    for change in (lambda: setattr(Child, "name", lambda self: "child"), lambda: delattr(Child, "name"),
                   lambda: setattr(child, "__class__", Other), lambda: None):
        seen.append(child.name())
        change()
    assert seen == ["base", "child", "base", "other"]
    with pytest.raises(TypeError):
        int.extra = 1
    with pytest.raises(TypeError):
        child.__class__ = list


def test_metaclasses_and_subclass_hooks():
    events = []
    class Meta(type):
        def __new__(mcs, name, bases, members, **options):
            return super().__new__(mcs, name, bases, {**members, "tag": name.lower()}, **options)
        def __call__(cls, *args): return (super().__call__(), args)
    class Base(metaclass=Meta):
        def __init_subclass__(cls, level=0): events.append((cls.own(), level))
    class Leaf(Base, level=2):
        @classmethod
        def own(cls): return __class__.__name__

    made, args = Leaf(1)
    assert (type(made), args, Leaf.tag, type(Leaf), events) == (Leaf, (1,), "leaf", Meta, [("Leaf", 2)])
    assert Leaf.__qualname__.endswith("<locals>.Leaf") and Leaf.__module__ == __name__ and Leaf.__doc__ is None


def test_construction():
    class Plain: pass
    class Cached:
        def __new__(cls, value): return value
        def __init__(self, value): raise AssertionError

    assert Cached(3) == 3
    with pytest.raises(TypeError, match="takes no arguments"):
        Plain(1)


def test_equality_and_hashing():
    class Key:
        def __init__(self, value): self.value = value
        def __eq__(self, other): return self.value == other.value if isinstance(other, Key) else NotImplemented
    class Hashed(Key):
        def __hash__(self): return hash(self.value)

    assert Key(1) == Key(1) and Key(1) != Key(2) and Key(1) != 1
    assert {Hashed(1): "one"}[Hashed(1)] == "one"
    with pytest.raises(TypeError, match="unhashable"):
        hash(Key(1))


def test_a_subclass_reflects_first():
    class A:
        def __add__(self, other): return "A"
    class B(A):
        def __radd__(self, other): return "B"

    assert (A() + B(), A() + A(), 1 + B()) == ("B", "A", "B")


def test_unions_of_types():
    assert isinstance(None, int | str | None) and not isinstance(1.5, int | None)


def test_exceptions():
    class Custom(KeyError, AttributeError):
        def __init__(self, key, extra):
            super().__init__(key)
            self.extra = extra

    error = Custom("k", 2)
    assert (error.args, str(error), repr(error), vars(error)) == (("k",), "'k'", "Custom('k')", {"extra": 2})
    assert (str(ValueError()), str(ValueError(1, "a")), StopIteration(4).value) == ("", "(1, 'a')", 4)
    missing = OSError(errno.ENOENT, "gone", "a.txt")
    assert (type(missing), missing.filename, str(missing)) == (FileNotFoundError, "a.txt", "[Errno 2] gone: 'a.txt'")


def test_context_never_forms_a_cycle():
    first, second = ValueError(), KeyError()
    with pytest.raises(ValueError):
        try:
            raise first
        except ValueError:
            try:
                raise second
            except KeyError:
                raise first
    assert first.__context__ is second and second.__context__ is None


class Tracked:
    def __init__(self, log): self.log = log
    def __del__(self): self.log.append("freed")


def test_del_runs_when_the_last_reference_goes():
    log = []
    held = [Tracked(log)] * 2
    held.pop()
    assert log == []
    held.pop()
    assert log == ["freed"]


def through_attribute(payload): payload.me = payload
def through_method(payload): payload.method = payload.__del__
def through_set(payload): payload.peers = {payload}

def through_dict(payload):
    table = {1: payload}
    table[2] = (table,)

def through_list(payload):
    items = [payload]
    items.append(items)

def through_closure(payload):
    def again(): return again, payload

def through_generator(payload):
    def steps(held): yield held
    payload.steps = steps(payload)
    next(payload.steps)


@pytest.mark.parametrize("tie", [through_attribute, through_method, through_dict, through_set, through_list,
                                 through_closure, through_generator])
def test_cycles_are_collected(tie):
    log = []
    kept = Tracked(log)
    tie(kept)
    tie(Tracked(log))
    gc.collect()
    assert log == ["freed"] and kept.log is log


def test_cycles_are_collected_unasked():
    log = []
    for _ in range(200_000):
        through_attribute(Tracked(log))
    assert len(log) > 100_000


def test_a_finalizer_may_keep_its_cycle_alive():
    saved = []
    class Phoenix:
        def __del__(self): saved.append(self)

    bird = Phoenix()
    bird.nest = [bird, 5]
    del bird
    gc.collect()
    assert saved[0].nest == [saved[0], 5]


def test_a_long_chain_is_freed_without_recursion():
    log = []
    chain = Tracked(log)
    for _ in range(300_000):
        chain = [chain]
    del chain
    assert log == ["freed"]
