"""Compiled functions that take, capture, write and return arrays of strings and records."""

import msc
import numpy as np
import pytest

ROW = [("kind", "U5"), ("x", float), ("y", float)]
jit = msc.jit(strict=True)


def table_of(count, kinds=("oak", "birch", "ash")):
    return np.array([(kinds[i % len(kinds)], i / 4, i % 5) for i in range(count)], ROW)


def residuals(slope, table):
    oaks = table[table["kind"] == "oak"]
    return np.sum((slope * oaks["x"] - oaks["y"]) ** 2)


def slope_of_residuals(slope, table):
    return sum([2 * x * (slope * x - y) for kind, x, y in table.tolist() if kind == "oak"])


def test_tables_of_other_lengths_and_labels_as_arguments():
    gradient = jit(msc.grad(residuals))
    for count, kinds in [(6, ("oak", "ash")), (6, ("ash", "oak")), (900, ("oak", "a", "b")), (7, ("fir",)), (50, ("oak",))]:
        table = table_of(count, kinds)
        assert gradient(0.5, table) == pytest.approx(slope_of_residuals(0.5, table))


def test_a_captured_table_is_read_at_each_call():
    table = table_of(12)
    gradient = jit(msc.grad(lambda slope: residuals(slope, table)))
    for row in (None, ("oak", 3.0, 1.0), ("oak", 9.0, 1.0), ("fir", 9.0, 1.0)):
        if row:
            table[1] = row
        assert gradient(2.0) == pytest.approx(slope_of_residuals(2.0, table))


def by_rows(rate, table):
    total = 0.0
    for row in table:
        if row["kind"] == "oak":
            total += rate * row["x"]
    return total


def by_unpacking(rate, table):
    total = 0.0
    for kind, x, _ in table:
        total += rate * x if kind in ("oak", "fir") else 0.0
    return total


def by_position(rate, table):
    total = 0.0
    for i in range(len(table)):
        if table["kind"][i] == "oak":
            total += rate * table[i]["x"]
    return total


def by_columns(rate, table):
    total = 0.0
    for kind, x in zip(table["kind"], table["x"]):
        if kind == "oak":
            total += rate * x
    return total


def by_key(rate, table):
    rates, total = {"oak": rate, "birch": 0.0, "ash": 0.0}, 0.0
    for row in table:
        total += rates[row["kind"]] * row["x"]
    return total


def by_prefix(rate, table):
    return sum(rate * row["x"] for row in table if row["kind"].startswith("o"))


def by_group(rate, table):
    rates = {"oak": rate, "birch": 0.0, "ash": 0.0}
    return sum([rates[kind] * table["x"][table["kind"] == kind].sum() for kind in np.unique(table["kind"])])


def by_code(rate, table):
    kinds, codes = np.unique(table["kind"], return_inverse=True)
    return (np.where(kinds == "oak", rate, 0.0)[codes] * table["x"]).sum()


@pytest.mark.parametrize("count", [5, 600])
@pytest.mark.parametrize("f", [by_rows, by_unpacking, by_position, by_columns, by_key, by_prefix, by_group, by_code])
def test_ways_to_use_labels(f, count):
    expected = sum(range(0, count, 3)) / 4
    assert jit(msc.value_and_grad(f))(2.0, table_of(count)) == (2 * expected, expected)


@pytest.mark.parametrize("f", [by_rows, by_unpacking, by_position, by_columns, by_key, by_prefix, by_group, by_code])
def test_one_function_meets_many_tables(f):
    compiled = jit(f)
    for count in (30, 31, 40, 41, 3, 50):
        table = np.roll(table_of(count), count % 7)
        assert compiled(2.0, table) == f(2.0, table)


def test_a_label_that_a_loop_chooses():
    def tallest(table, scale):
        best, most = "none", 0.0
        for kind, x, y in table:
            if isinstance(kind, str) and x * y * scale > most:
                best, most = kind, x * y * scale
        return best

    assert [jit(tallest)(table_of(50), scale) for scale in (1.0, -1.0, 2.0)] == ["birch", "none", "birch"]
    assert type(jit(tallest)(table_of(50), 1.0)) is np.str_


def test_writes_reach_the_caller():
    @jit
    def step(table, dt):
        table["x"] += dt * table["y"]
        table["kind"][table["x"] > 1] = "far"
        table[0] = ("first", dt, 0)

    table = table_of(3)
    column = table["x"]
    step(table, 0.5)
    assert table.tolist() == [("first", 0.5, 0), ("birch", 0.75, 1), ("far", 1.5, 2)]
    assert column.tolist() == [0.5, 0.75, 1.5]


def test_a_table_as_state_and_as_result():
    def fall(g, steps):
        balls = np.zeros(2, [("at", float, 2), ("speed", float), ("state", "U4")])
        for _ in range(steps):
            balls["speed"] += g
            balls["at"][:, 1] -= balls["speed"]
        balls["state"] = np.where(balls["speed"] > 10, "fast", "slow")
        return balls

    assert repr(jit(fall)(0.5, 100)) == repr(fall(0.5, 100))
    assert jit(msc.grad(lambda g: fall(g, 100)["at"].sum()))(0.5) == -2 * 5050


def test_vmap_beside_a_table():
    table, slopes = table_of(9), np.array([0.0, 1.0, 2.0])
    found = jit(msc.vmap(msc.grad(residuals), in_axes=(0, None)))(slopes, table)
    assert found.tolist() == [slope_of_residuals(slope, table) for slope in slopes]


@pytest.mark.parametrize("value", [table_of(2), np.array(["a"])])
def test_there_is_no_derivative_by_a_table(value):
    with pytest.raises(TypeError, match="dtype|array of"):
        msc.grad(lambda x: 1.0)(value)
