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
