import pytest


def test_loop_else():
    def find(items, wanted):
        for item in items:
            if item == wanted:
                break
        else:
            return "absent"
        return "found"

    assert (find([1, 2], 2), find([1, 2], 3), find([], 0)) == ("found", "absent", "absent")
    n = 0
    while n < 3:
        n += 1
    else:
        n = -n
    assert n == -3


def test_break_in_else_leaves_the_outer_loop():
    log = []
    for i in range(3):
        for j in range(2):
            if i == 0:
                break
        else:
            log.append(i)
            break
    else:
        log.append("never")
    assert log == [1]


def test_a_list_may_change_under_its_loop():
    items = [1, 2]
    for item in items:
        if item < 3:
            items.append(item + 2)
    assert items == [1, 2, 3, 4]


def test_ranges_in_loops():
    assert [i for i in range(5, -2, -3)] == [5, 2, -1]
    assert [i - 2**63 for i in range(2**63 - 3, 2**63 - 1)] == [-3, -2]
    for i in range(3):
        i += 10
    assert i == 12


def test_iteration_protocols():
    class Indexed:
        def __getitem__(self, index):
            return "abc"[index]

    class Countdown:
        left = 2

        def __iter__(self):
            return self

        def __next__(self):
            if not self.left:
                raise StopIteration
            self.left -= 1
            return self.left

    assert (list(Indexed()), [n for n in Countdown()]) == (["a", "b", "c"], [1, 0])
    with pytest.raises(TypeError, match="'int' object is not iterable"):
        for _ in 3:
            pass


def test_unpacking():
    a, (b, *c), [d] = 1, range(3), "x"
    *e, f = [5]
    assert (a, b, c, d, e, f) == (1, 0, [1, 2], "x", [], 5)
    items = [0, 1]
    i = items[i] = 1
    i, items[i] = 0, 7
    assert items == [7, 1]
    with pytest.raises(ValueError, match=r"too many values to unpack \(expected 2\)"):
        a, b = range(10**12)
    with pytest.raises(ValueError, match=r"expected at least 2, got 1"):
        a, *b, c = [1]
    with pytest.raises(TypeError, match="cannot unpack non-iterable NoneType object"):
        a, b = None


def test_augmented_assignment():
    shared = items = [1]
    items += (2,)
    pair = kept = (1,)
    pair += (2,)
    assert (shared, kept) == ([1, 2], (1,))
    calls = []
    (calls.append(0) or items)[calls.append(1) or 0] += 5
    assert (items, calls) == ([6, 2], [0, 1])
    n = 1
    n += (n := 10)
    assert n == 11


def test_arithmetic_at_the_edges():
    top = 2**63 - 1
    assert (top + 1, -top - 2, top * 2) == (9223372036854775808, -9223372036854775809, 18446744073709551614)
    assert [divide for a, b in [(-7, 2), (7, -2)] for divide in (a // b, a % b)] == [-4, 1, -4, -1]
    assert (-7.5 // 2, -7.5 % 2, 2**-1, -8 >> 1, True + True, 1 / 3) == (-4.0, 0.5, 0.5, -4, 2, 1.0 / 3)
    assert 2**53 + 1 != float(2**53)
    assert -(-(2**63)) == 2**63
    for fail in (lambda: 1 / 0, lambda: 1 // 0, lambda: 1.0 % 0, lambda: 1.0 / 0.0):
        with pytest.raises(ZeroDivisionError):
            fail()


def test_logic_gives_its_operands():
    assert (0 or "" or None, 1 and "x" and [], not [], [] or 5) == (None, [], True, 5)
    assert (1 < 2 <= 2 != 3, 1 > 2 > undefined, 1 in [1] in [[1]]) == (True, False, True)


def test_formatted_strings():
    name, width, value = "é", 7, 3.14159
    assert f"{name!r}{name!a:>8}|{value:{width}.2f}|{width=}|{{}}" == "'é'  '\\xe9'|   3.14|width=7|{}"


def test_handlers():
    def attempt(error):
        log = []
        try:
            if error:
                raise error
        except (KeyError, IndexError):
            log.append("lookup")
        except Exception as caught:
            log.append(type(caught).__name__)
        else:
            log.append("else")
        finally:
            log.append("finally")
        return log

    assert attempt(None) == ["else", "finally"]
    assert attempt(IndexError) == ["lookup", "finally"]
    assert attempt(ValueError("x")) == ["ValueError", "finally"]


def test_a_handler_unbinds_its_name():
    for leaves_by_raising in (False, True):
        try:
            try:
                raise KeyError
            except KeyError as error:
                if leaves_by_raising:
                    raise ValueError
        except ValueError:
            pass
        with pytest.raises(UnboundLocalError):
            error


def test_finally_overrides_what_is_pending():
    def overriding():
        try:
            raise KeyError
        finally:
            return "finally"

    def keeping():
        for _ in range(1):
            try:
                return "first"
            finally:
                for _ in range(1):
                    try:
                        return "second"
                    finally:
                        break

    def cancelling():
        for _ in range(2):
            try:
                return "cancelled"
            finally:
                continue

    assert (overriding(), keeping(), cancelling()) == ("finally", "first", None)


def test_chained_exceptions():
    with pytest.raises(ValueError) as caught:
        try:
            {}["k"]
        except KeyError:
            raise ValueError
    assert (type(caught.value.__context__), caught.value.__cause__) == (KeyError, None)
    with pytest.raises(ValueError) as caught:
        raise ValueError from IndexError
    assert type(caught.value.__cause__) is IndexError and caught.value.__suppress_context__


def test_bare_raise():
    def again():
        raise

    with pytest.raises(KeyError):
        try:
            raise KeyError
        except KeyError:
            try:
                raise ValueError
            except ValueError:
                pass
            again()
    with pytest.raises(TypeError, match="must derive from BaseException"):
        raise 3


class Manager:
    def __init__(self, log, name, swallows=False):
        self.log, self.name, self.swallows = log, name, swallows

    def __enter__(self):
        self.log.append("+" + self.name)
        return self.name

    def __exit__(self, kind, error, traceback):
        self.log.append("-" + self.name + (kind.__name__ if kind else ""))
        return self.swallows


def test_with():
    log = []
    with Manager(log, "a", swallows=True) as a, Manager(log, "b") as b:
        raise KeyError
    for _ in range(2):
        with Manager(log, "c"):
            break
    assert (a, b, log) == ("a", "b", ["+a", "+b", "-bKeyError", "-aKeyError", "+c", "-c"])
    with pytest.raises(TypeError, match="context manager protocol"):
        with 3:
            pass


def test_assert_evaluates_its_message_only_on_failure():
    assert True, undefined
    with pytest.raises(AssertionError, match="why"):
        assert [], "why"
