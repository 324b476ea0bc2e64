import sys

import pytest


def test_generators_are_lazy():
    log = []

    def produce():
        for i in range(3):
            log.append(i)
            yield i

    generator = produce()
    assert log == []
    assert (next(generator), log) == (0, [0])
    assert (list(generator), list(generator)) == ([1, 2], [])


def test_resuming_inside_every_statement():
    def produce(n):
        while n:
            n -= 1
            if n == 3:
                yield "if"
            elif n == 2:
                for i in "ab":
                    yield i
                else:
                    yield "for else"
            else:
                try:
                    yield "try"
                    1 / n
                except ZeroDivisionError:
                    yield "except"
                else:
                    yield "try else"
                finally:
                    yield "finally"
        else:
            yield "while else"

    assert "|".join(produce(4)) == "if|a|b|for else|try|try else|finally|try|except|finally|while else"


def test_send_and_return():
    def average():
        total = count = 0
        while (item := (yield total / max(count, 1))) is not None:
            total += item
            count += 1
        return count

    generator = average()
    with pytest.raises(TypeError, match="just-started"):
        generator.send(1)
    assert [generator.send(x) for x in (None, 2, 4)] == [0, 2, 3]
    with pytest.raises(StopIteration) as stop:
        next(generator)
    assert stop.value.value == 2


def test_yields_inside_expressions():
    log = []

    def note(value):
        log.append(value)
        return value

    def produce():
        total = note(1)
        total += note(2) * (yield "a") + (yield "b")
        items = [note(3), (yield "c"), note(4)]
        items[(yield "e")] = yield "d"
        yield total, items, f"{note(5)}{(yield 'f')}", (yield (yield "g"))

    generator = produce()
    got = [generator.send(x) for x in (None, 10, 100, "C", "D", 0, "F", "G", "H")]
    assert got == ["a", "b", "c", "d", "e", "f", "g", "G", (121, ["D", "C", 4], "5F", "H")]
    assert log == [1, 2, 3, 4, 5]


def test_throw_and_close():
    log = []

    def produce():
        try:
            while True:
                try:
                    yield "ready"
                except KeyError:
                    yield "caught"
        finally:
            log.append("closed")

    generator = produce()
    assert [next(generator), generator.throw(KeyError), next(generator)] == ["ready", "caught", "ready"]
    generator.close()
    assert log == ["closed"]
    next(produce())
    assert log == ["closed", "closed"]


def test_yield_from_delegates():
    def inner():
        try:
            got = yield 1
            yield got
        except KeyError:
            yield "caught"
        return "result"

    def outer():
        yield (yield from inner())
        yield from [7, 8]

    generator = outer()
    assert [next(generator), generator.send("sent"), generator.throw(KeyError)] == [1, "sent", "caught"]
    assert list(generator) == ["result", 7, 8]


def test_recursive_generators():
    def leaves(tree):
        if isinstance(tree, list):
            for child in tree:
                yield from leaves(child)
        else:
            yield tree

    assert list(leaves([1, [[2], [], 3], 4])) == [1, 2, 3, 4]


def test_a_generator_expression_takes_its_first_iterable_at_once():
    items, scale = [1, 2], 1
    generator = (x * scale + y for x in items for y in items)
    items, scale = [0], 10
    assert list(generator) == [10, 20]
    with pytest.raises(TypeError):
        (x for x in 3)


def test_misuse():
    def reentering():
        yield next(generator)

    def stopping():
        yield next(iter(()))

    generator = reentering()
    with pytest.raises(ValueError, match="already executing"):
        next(generator)
    with pytest.raises(RuntimeError, match="generator raised StopIteration"):
        list(stopping())


def test_a_suspended_handler_keeps_its_exception_to_itself():
    def produce():
        try:
            raise KeyError
        except KeyError:
            yield 1
            raise

    generator = produce()
    next(generator)
    assert sys.exc_info()[0] is None
    with pytest.raises(KeyError):
        next(generator)
