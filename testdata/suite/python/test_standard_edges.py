"""Corners of the built-ins and the standard modules. Each expectation is CPython 3.11's."""
import argparse
import copy
import csv
import dataclasses
import datetime
import enum
import functools
import heapq
import io
import itertools
import json
import logging
import math
import random
import re
import statistics
import struct
import warnings
from collections import ChainMap, Counter, OrderedDict, UserDict, defaultdict, deque, namedtuple

import pytest

NAN = math.nan


def test_containers_look_for_identity_before_equality():
    assert NAN in [4.0, NAN] and NAN in (NAN,) and NAN in {1: NAN}.values() and NAN in deque([NAN])
    assert [NAN] == [NAN] and (NAN, 1) < (NAN, 2) and [NAN, 1, NAN].count(NAN) == 2
    assert [len(list(group)) for _, group in itertools.groupby([NAN, NAN, 1])] == [2, 1]


def test_each_parsed_nan_is_another_object():
    first, second = float("nan"), float("nan")
    assert first in [first] and first not in [second, NAN] and len({first, second}) == 2
    assert struct.pack("d", first) == struct.pack("d", NAN)


def test_sorting_leaves_nans_where_cpython_does():
    assert str(sorted([3, NAN, 1, 2])) == "[3, nan, 1, 2]"
    assert str(sorted([2, 1, NAN, 0, 5, NAN, 3], reverse=True)) == "[1, nan, 5, 2, 0, nan, 3]"
    items = [3, 1, 2]
    with pytest.raises(ValueError):
        items.sort(key=lambda item: items.append(0) or item)


def test_an_exhausted_iterator_stays_so():
    items = [1]
    iterator = iter(items)
    assert list(iterator) == [1]
    items.append(2)
    assert list(iterator) == []


def test_text():
    assert ("ΟΔΟΣ ΣΑ".lower(), "İ".lower()) == ("οδος σα", "i\u0307")
    assert b"a\xe2\x82b\xf0\x9f\x98\xff".decode(errors="replace") == "a\ufffdb\ufffd\ufffd"


def test_complex_numbers():
    specs = (">10", ".2", "+.1f", "*^8", ",")
    assert [format(2.5 - 4j, spec) for spec in specs] == ["  (2.5-4j)", "(2.5-4j)", "+2.5-4.0j", "(2.5-4j)", "(2.5-4j)"]
    assert (f"{3j:4}", f"{3j:g}", hash(1 + 2j)) == ("  3j", "0+3j", 2000007)
    assert complex(2**53) != 2**53 + 1
    for text in ("(1", "1 +2j"):
        with pytest.raises(ValueError):
            complex(text)


def test_a_bytearray_is_mutable_throughout():
    data = alias = bytearray(b"a b")
    twin = copy.copy(data)
    data *= 2
    twin.append(33)
    assert (alias, twin, type(data.split()[0])) == (b"a ba b", b"a b!", bytearray)


def test_counters():
    assert Counter(bolt=2, nut=0) == Counter(bolt=2) < Counter(bolt=2, nut=1)
    stock = alias = Counter(a=3)
    stock += Counter(b=1)
    stock |= Counter(a=1, c=2)
    stock -= Counter(c=5)
    stock &= Counter(a=2, b=2)
    assert dict(alias) == {"a": 2, "b": 1}
    assert dict(-Counter(a=-1, b=1)) == {"a": 1}


def test_kinds_of_dict():
    class Doubling(OrderedDict):
        def __setitem__(self, key, value):
            super().__setitem__(key, 2 * value)

    doubled = Doubling(a=1)
    doubled.update(b=2)
    doubled.setdefault("c", 3)
    assert dict(doubled) == {"a": 2, "b": 4, "c": 6}
    assert (defaultdict(int, a=1) | {"b": 2})["c"] == 0 and type({} | OrderedDict()) is OrderedDict
    for original in (UserDict(a=1), ChainMap({"a": 1})):
        copy.copy(original)["b"] = 2
        assert dict(original) == {"a": 1}
    chain = ChainMap({"a": 1}, {"b": 2})
    chain.clear()
    assert chain.maps == [{}, {"b": 2}]


def test_a_column_named_by_a_keyword_is_renamed():
    assert namedtuple("Row", ["time", "lambda"], rename=True)._fields == ("time", "_1")


def test_regular_expressions():
    templates = (r"\011", r"\101", r"\08", r"\1\2", r"\g<1>0", lambda _: None)
    assert [re.sub("(,)(x)?", each, "a,") for each in templates] == ["a\t", "aA", "a\x008", "a,", "a,0", "a"]
    for template in (r"\3", "\\", r"\400"):
        with pytest.raises(re.error):
            re.sub("(,)", template, ",")
    assert re.findall("(?x) a # [comment\n[b]", "ab") == ["ab"]
    assert re.split(r"\s", "a\x1cb") == ["a", "b"] and re.findall(r"\B", "") == []
    assert re.compile("(?ia)a").flags == re.I | re.A


def test_copies():
    class Tagged(int):
        pass

    class Rebuilt:
        def __init__(self, size):
            self.size = size

        def __reduce__(self):
            return Rebuilt, (5,)

    number = Tagged(3)
    number.tags = []
    assert copy.deepcopy(number) == 3 and copy.deepcopy(number).tags is not number.tags
    assert (copy.copy(Rebuilt(1)).size, copy.deepcopy(KeyError([1])).args) == (5, ([1],))
    generator = random.Random(1)
    assert copy.copy(generator).random() == generator.random()


def test_a_hook_sees_repeated_keys():
    assert json.loads('{"a": 1, "a": 2}', object_pairs_hook=list) == [("a", 1), ("a", 2)]
    assert json.loads('{"a": {"b": 2}}', object_hook=lambda members: sum(members.values())) == 2


def test_a_dataclass_method_uses_the_fields_of_its_own_class():
    @dataclasses.dataclass(frozen=True)
    class Point:
        x: int
        note: str = dataclasses.field(default="", hash=False)

    @dataclasses.dataclass(frozen=True, eq=False)
    class Heavy(Point):
        mass: int = 0

    assert Heavy(1, "", 2) == Heavy(1, "", 3) and hash(Point(1, "a")) == hash(Point(1, "b"))


def test_enumerations():
    class Access(enum.Flag):
        READ, WRITE, BOTH, RUN = 1, 2, 3, 4

    class Unit(enum.Enum):
        def __new__(cls, code, label):
            member = object.__new__(cls)
            member._value_, member.label = code, label
            return member

        METRE = 1, "m"

        @functools.cached_property
        def loud(self):
            return self.label.upper()

    assert [member.name for member in Access] == ["READ", "WRITE", "RUN"]
    assert ~Access.WRITE is Access.READ | Access.RUN and str(Access(0)) == "Access(0)"
    assert (list(Unit), Unit(1).loud) == ([Unit.METRE], "M")
    with pytest.raises(ValueError):
        Access(8)


def test_a_cache_tells_an_int_from_a_float():
    cached = functools.lru_cache(str)
    assert (cached(1), cached(1.0)) == ("1", "1.0")


def test_merging_is_lazy():
    assert list(itertools.islice(heapq.merge(itertools.count(0, 5), [3]), 3)) == [0, 3, 5]


def test_extremes_of_size():
    assert statistics.stdev([1e-200, -1e-200]) == pytest.approx(2**0.5 * 1e-200, rel=1e-15, abs=0)
    assert (datetime.timedelta(10**6, 0, 1) * 1.0).microseconds == 1


def test_a_dict_reader_takes_its_header_when_first_read():
    lines = io.StringIO("# comment\na\n1\n")
    reader = csv.DictReader(lines)
    next(lines)
    assert list(reader) == [{"a": "1"}]


def test_command_lines():
    parser = argparse.ArgumentParser()
    parser.add_argument("--level", nargs="?", const="3", type=int)
    parser.add_argument("files", nargs="*")
    found, rest = parser.parse_known_args("a -z b --level".split())
    assert (found.level, found.files, rest) == (3, ["a"], ["-z", "b"])
    parser = argparse.ArgumentParser()
    parser.add_subparsers(dest="command").add_parser("run")
    assert parser.parse_known_args(["run", "--fast"])[1] == ["--fast"]


def test_log_formats():
    stream, logger = io.StringIO(), logging.getLogger("edges")
    handler = logging.StreamHandler(stream)
    handler.setFormatter(logging.Formatter("${funcName}: $message 5%", style="$"))
    logger.addHandler(handler)
    (lambda: logger.warning("a", stacklevel=2))()
    assert stream.getvalue() == "test_log_formats: a 5%\n"


def test_a_filter_for_another_module_or_line():
    with warnings.catch_warnings(record=True) as seen:
        warnings.simplefilter("always")
        warnings.filterwarnings("ignore", module="elsewhere")
        warnings.filterwarnings("ignore", lineno=99999)
        warnings.warn("here")
    assert len(seen) == 1
