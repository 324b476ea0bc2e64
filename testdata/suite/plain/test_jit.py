"""What `msc.jit` compiles, how often, and what it says when it cannot."""

import functools
import time
import warnings

import _msc
import msc
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

X = np.array([1.0, 2.0, 3.0])
TABLE = np.zeros(3, int)


def compilations_of(run):
    before = _msc.compilations()
    run()
    return _msc.compilations() - before


def test_an_array_is_an_operand_from_the_first_call():
    captured = np.zeros(3)
    f = msc.jit(lambda x: x[TABLE] + captured)

    def run():
        for level in range(3):
            TABLE[:], captured[:] = level, level
            assert_array_equal(f(X * level), np.full(3, X[level] * level + level))

    assert compilations_of(run) == 1


def test_a_transformation_made_in_a_loop_compiles_once():
    def f(x):
        return np.sin(x).sum()

    def run():
        for level in range(3):
            assert_allclose(msc.grad(f)(X * level), np.cos(X * level))
            assert_allclose(msc.vjp(f, X * level)[1](np.array(1.0))[0], np.cos(X * level))

    assert compilations_of(run) == 3


def test_writes_reach_the_caller_through_any_view():
    @msc.jit(strict=True)
    def shift(target, source, log):
        target += source
        log["sum"] = source.sum()
        return target[::-1]

    grid, log = np.asfortranarray(np.arange(6.0).reshape(2, 3)), {}
    reversed_row = shift(grid[0], grid[1], log)
    reversed_row[0] = -1
    assert (grid.tolist(), log) == ([[3, 5, -1], [3, 4, 5]], {"sum": 12})
    shift(grid[1], grid[1], log)
    assert (grid[1].tolist(), log) == ([6, 8, 10], {"sum": 24})


def test_a_method_and_a_partial():
    class Model:
        rate, calls = 2.0, 0

        @msc.jit
        def step(self, x):
            """One step."""
            self.calls += 1
            return self.rate * x

    model = Model()
    assert_array_equal(model.step(model.step(X)), 4 * X)
    assert (model.calls, Model.step.__name__, Model.step.__doc__) == (2, "step", "One step.")
    assert_array_equal(msc.jit(functools.partial(np.multiply, 3), static_argnums=())(X), 3 * X)


def reads_the_clock(x):
    time.time()
    return float(x[0]) * x.sum()


@pytest.mark.parametrize("transform, expected", [(msc.jit, 6), (msc.grad, [7, 1, 1]), (msc.jacfwd, [7, 1, 1])])
def test_what_is_not_compiled_warns_once(transform, expected):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for _ in range(3):
            assert_allclose(transform(reads_the_clock)(X), expected)
    (warning,) = caught
    assert (warning.category, warning.filename) == (msc.CompileWarning, __file__)
    assert "time.time()" in open(__file__).readlines()[warning.lineno - 1]
    assert "because the clock is read" in str(warning.message)


@pytest.mark.filterwarnings("error:.*the clock:msc.CompileWarning")
def test_the_warning_can_be_made_an_error():
    with pytest.raises(msc.CompileWarning):
        msc.jit(lambda: time.time())()


def test_strict():
    strict = msc.jit(reads_the_clock, strict=True)
    for f in (strict, strict, msc.grad(strict), msc.jit(msc.grad(reads_the_clock), strict=True)):
        with pytest.raises(RuntimeError, match="this function cannot be compiled, because the clock is read"):
            f(X)
    for transform in (msc.jit, msc.grad):
        with pytest.warns(msc.CompileWarning), pytest.raises(RuntimeError, match="cannot be compiled"):
            transform(lambda x: strict(x))(X)


def test_what_an_uncompiled_function_calls_is_compiled():
    inner = msc.jit(lambda x: (_msc.is_known(x), x + 1))
    with pytest.warns(msc.CompileWarning):
        assert msc.jit(lambda x: (time.time(), inner(x)[0])[1])(X) is False


def descend(x, least):
    path, pairs = [x], []
    while x.sum() > least:
        if x[0] > 0.3:
            x = x / 2
        else:
            least *= 2
        path.append(x)
        pairs.append((len(path), x))
    return x, path, pairs


@pytest.mark.parametrize("least", [0.1, 2.0, 9.0])
def test_a_list_of_run_time_length_holds_the_arrays_that_went_in(least):
    def sharing(result):
        x, path, pairs = result
        arrays = [X, x, *path, *[array for _, array in pairs]]
        return [(a.tolist(), [a is b for b in arrays]) for a in arrays]

    assert sharing(msc.jit(descend, strict=True)(X, least)) == sharing(descend(X, least))


def test_an_item_of_such_a_list_is_the_array_that_went_in():
    def middle(x):
        path = descend(x, 0.1)[1]
        return path[0], path[len(path) // 2], path[len(path) // 2]

    first, second, third = msc.jit(middle, strict=True)(X)
    assert first is X and second is third and second is not X


@pytest.mark.filterwarnings("ignore::msc.CompileWarning")
def test_an_array_that_a_recursion_puts_in_a_list_twice_is_one_array():
    def doubled(items, depth):
        return doubled(items + items, depth - 1) if depth > 0 else items

    first, second = msc.jit(lambda x: doubled([x * 2], x[0]))(X)
    assert first is second


def test_a_wrapper_that_is_entered_twice_is_no_recursion():
    def slope_of_sum(f):
        return msc.grad(lambda x: f(x).sum())

    def bent(x):
        return slope_of_sum(lambda y: y**3)(x) if x[0] > 0 else x

    assert_allclose(msc.jit(slope_of_sum(bent), strict=True)(X), 6 * X)


def test_an_extent_is_not_taken_from_an_alternative_that_did_not_run():
    def positives(x):
        if x[1] < 0:
            return x[:0]
        z = x[x > 0] * 1j
        if x[0] > 0:
            z = z.imag.copy()
        return np.sort(z)

    assert_array_equal(msc.jit(lambda x: x[0] * positives(x), strict=True)(np.array([3.0, 1, 2])), [3, 6, 9])


def test_long_work_on_known_numbers_is_left_to_compiled_code():
    def nest():
        total = 0
        for i in range(300):
            for j in range(300):
                total += i ^ j
        return total, _msc.is_known(total)

    def fibonacci(n):
        return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)

    assert msc.jit(nest, strict=True)() == (nest()[0], False)
    assert msc.jit(lambda: (y := fibonacci(25), _msc.is_known(y)), strict=True)() == (75025, False)
