"""Variables that are an int, a float or one of NumPy's scalars, depending on the path taken."""

import itertools
import math

import numpy as np
import pytest

import msc

WAVE = np.sin(np.arange(1.0, 101.0))
BELOW = -1 - np.abs(WAVE)


def described(value):
    if isinstance(value, (tuple, list)):
        return [described(item) for item in value]
    return type(value), np.asarray(value).dtype, np.round(value + 0, 9).tolist()


def check(function, *calls):
    """Host code is the reference, for the types too."""
    compiled = msc.jit(function, strict=True)
    for argument in calls:
        assert described(compiled(argument)) == described(function(argument))


def positive_total(a, start=0):
    total = start
    for x in a:
        if x > 0:
            total += x
    return total


@pytest.mark.parametrize("start", [0, 0.0, 3, False, np.float32(1), np.int64(2)])
def test_a_total_keeps_its_type_until_something_is_added(start):
    def uses(a):
        t = positive_total(a, start)
        results = t, t + 1, 2 * t, t * t, t / 4, t // 2, t % 2, t**2, t * 0.5, abs(t)
        return results, t > 0, t == 0.0, isinstance(t, float)

    check(uses, WAVE, BELOW)


def test_an_int_has_no_negative_zero():
    @msc.jit(strict=True)
    def signs(a):
        total = positive_total(a)
        return [math.copysign(1, -total), math.copysign(1, total * -1)]

    assert signs(BELOW) == [1, 1] and signs(WAVE) == [-1, -1]


def test_only_pythons_numbers_raise_for_a_division_by_zero():
    @msc.jit(strict=True)
    def inverse(a, start):
        total = start
        for x in a:
            if x > 0:
                total += 0 * x
        return 1 / total

    assert inverse(WAVE, 0.0) == inverse(WAVE, 0) == math.inf
    with pytest.raises(ZeroDivisionError, match="^float division by zero"):
        inverse(BELOW, 0.0)
    with pytest.raises(ZeroDivisionError, match="^division by zero"):
        inverse(BELOW, 0)
    with np.errstate(divide="raise"), pytest.raises(FloatingPointError):
        inverse(WAVE, 0.0)


def test_counters_and_flags():
    def scan(a):
        count, found, place = 0, False, 0
        for i in range(len(a)):
            if a[i] > 0:
                count, found, place = count + (a[i] > 0.5), a[i] > 0.9, np.argmax(a[: i + 1])
        return count, found, place, a[place], not found

    check(scan, WAVE, BELOW)


def test_ten_payoffs_in_one_expression():
    def total(k):
        t = 0
        for i in range(90):
            a, b, c, d, e, f, g, h, p, q = [max(WAVE[i + j] * k, 0) for j in range(10)]
            t += a * b + c * d - e * f + g * h + p * q + np.array([a, b, c, d, e, f, g, h, p, q]) @ np.full(10, k)
        return t

    at_one = total(1.0)  # It is a multiple of the square of k.
    assert msc.jit(total, strict=True)(3.0) == pytest.approx(9 * at_one)
    assert msc.jit(msc.grad(total), strict=True)(3.0) == pytest.approx(6 * at_one)
    assert msc.jit(msc.grad(msc.grad(total)), strict=True)(3.0) == pytest.approx(2 * at_one)


def test_a_type_passes_down_a_long_chain_of_variables():
    def delayed(a):
        line = [0.0] * 20
        for x in a:
            line = [x, *line[:-1]]
        return line[-1]

    assert np.array_equal(msc.jit(msc.grad(delayed), strict=True)(WAVE), np.arange(100) == 80)


def test_a_number_becomes_an_array():
    def total(k, n):
        x = 0.0
        while n > 0:
            x, n = x + k * WAVE[:3], n - 1
        return x

    compiled = msc.jit(total, strict=True)
    np.testing.assert_allclose([compiled(2.0, n) for n in (40, 50)], [80 * WAVE[:3], 100 * WAVE[:3]])
    assert type(compiled(2.0, 0)) is float
    assert msc.grad(lambda k, n: np.sum(total(k, n)))(2.0, 60) == pytest.approx(60 * WAVE[:3].sum())


def test_the_dtype_of_an_array_of_them():
    check(lambda a: np.array([max(a[0], 0), max(a[1], 0)]), WAVE, BELOW)
    check(lambda a: np.array([[1, max(a[1], 0)], [0, 1]]), WAVE, BELOW)
    check(lambda a: np.array([max(x, 0) for x in a]), WAVE, BELOW)
    check(lambda a: np.array([max(x, 0.0) for x in a]), WAVE, BELOW)


def test_rows_that_a_loop_appended_make_an_array():
    def path(rate):
        t, x, rows = 0, 1, []
        while x < 1000:
            rows.append([t, x])
            t, x = t + 1, x * np.exp(rate)
        return np.array(rows)

    t = np.arange(70)
    np.testing.assert_allclose(msc.jit(path, strict=True)(0.1), np.c_[t, np.exp(0.1 * t)])
    slope = msc.jit(msc.grad(lambda rate: path(rate).sum()), strict=True)
    assert slope(0.1) == pytest.approx(t @ np.exp(0.1 * t))


@pytest.mark.parametrize("phase", [1.0, 1j])
def test_a_path_may_start_with_an_array_of_ints(phase):
    def path(rate):
        states = [np.array([1, 2])]
        while abs(states[-1][0]) < 1000:
            states.append(states[-1] * np.exp(rate) * phase)
        return states

    t = np.arange(71)
    states = msc.jit(lambda rates: path(rates[0]), strict=True)(np.array([0.1]))
    assert [state.dtype for state in states[:2]] == [int, type(phase)]
    np.testing.assert_allclose(states, np.outer(phase**t * np.exp(0.1 * t), [1, 2]))
    slope = msc.jit(msc.grad(lambda rate: np.abs(np.array(path(rate))).sum()), strict=True)
    assert slope(0.1) == pytest.approx(3 * t @ np.exp(0.1 * t))


def test_a_long_list_is_filled_by_index():
    def sums(a):
        totals = [0] * (len(a) + 2)
        for i in range(len(a)):
            totals[i + 1] = totals[i] + a[i]
        return totals

    check(sums, WAVE)
    slope = msc.jit(msc.grad(lambda a: sum(sums(a))), strict=True)
    assert np.array_equal(slope(np.ones(20_000)), np.arange(20_000, 0, -1))


def test_a_power_of_pythons_mixed_numbers_may_be_complex():
    def root(x, scale):
        known, unknown = (0, 1.0) if x[0] > 0 else (0.0, float(x[0]))
        mixed = x[1] if x[1] > 0 else float(x[1])
        return (known - 2) ** 0.5, (scale * unknown) ** 0.5, mixed**0.5

    compiled = msc.jit(root, strict=True)
    for x, scale in itertools.product(([1.0, 4.0], [-1.0, -4.0]), (1, -1)):
        got, expected = compiled(np.array(x), scale), root(np.array(x), scale)
        assert [type(each) for each in got] == [type(each) for each in expected]
        assert got == pytest.approx(expected)
