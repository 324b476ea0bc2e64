"""Idioms of simulation codes: histories, tables of results, loops over pairs, and assembly."""

import collections
import contextlib
import itertools

import _msc
import msc
import numpy as np
import pytest
import scipy.sparse as sp
from numpy.testing import assert_allclose, assert_array_equal


def strictly(f):
    return msc.jit(f, strict=True)


def test_a_history_that_outlives_the_call_costs_no_compilation():
    history = [(0, None)]

    def loss(x):
        history.append((x[0], x.copy()))
        return x @ x

    slope = strictly(msc.grad(loss))
    before = _msc.compilations()
    for k in range(1, 100):
        assert_array_equal(slope(np.full(2, float(k))), [2 * k, 2 * k])
    assert _msc.compilations() == before + 1
    assert [first for first, _ in history] == list(range(100))
    assert_array_equal(history[7][1], [7, 7])


class Decay:
    def __init__(self):
        self.u, self.log, self.states = np.ones(2), [], []

    def run(self, floor):
        while self.u[0] > floor:
            self.u *= 0.5
            self.log += [{"level": self.u[0]}]
        self.states.extend(self.u for _ in range(2))
        if floor == 0.1:
            raise ValueError("low")
        return self.log


def test_an_object_keeps_its_log_from_call_to_call():
    decay = Decay()
    run = strictly(decay.run)
    for floor, count in [(0.3, 2), (0.3, 2), (0.1, 4), (0.01, 7), (0.1, 7), (0.001, 10)]:
        with pytest.raises(ValueError, match="low") if floor == 0.1 else contextlib.nullcontext():
            assert run(floor) is decay.log
        assert decay.log == [{"level": 0.5**k} for k in range(1, count + 1)]
    assert len(decay.states) == 12 and all(state is decay.u for state in decay.states)


@pytest.mark.parametrize("use", [len, sum, repr, list.pop, list.reverse, lambda log: log.extend(log), print])
def test_a_history_can_be_used_after_an_append(use, capsys):
    def step(log, other, x):
        log.append(x)
        other.append(-x)
        return use(log)

    def outcome(f):
        log, other = [1.0], []
        results = [f(log, other, 2.0), f(log, other, 3.0), f(log, log, 4.0)]
        return results, log, other, capsys.readouterr().out

    assert outcome(strictly(step)) == outcome(step)


def test_a_call_that_is_run_again_appends_once():
    log = []

    @strictly
    def take(x, i):
        log.append(x[0])
        return x[i[0]]

    with pytest.raises(IndexError):
        take(np.ones(2), np.array([5]))
    assert log == [1]


def test_the_first_trip_may_make_the_keys_of_a_dict():
    def total(rate):
        table, last = collections.defaultdict(list), {"y": 1.0}
        while last["y"] > 0.1:
            last["change"] = -rate * last["y"]
            last["y"] += last["change"]
            table["y"].append(last["y"])
        return sum(table["y"])

    powers = np.arange(1, 5)
    assert_allclose(strictly(msc.grad(total))(0.5), -np.sum(powers * 0.5 ** (powers - 1)))


def test_one_solver_serves_many_models():
    def euler(rate, y):
        return y + rate(y)

    def solver_for(rate):
        return lambda y: euler(rate, y)

    models = [lambda y: y**3, lambda y: y, lambda y: -y, lambda y: y * y]
    for model, rank, dtype in itertools.product(models, range(1, 8), "fd"):
        y = np.ones((1,) * rank, dtype)
        assert_allclose(strictly(euler)(model, y), euler(model, y), rtol=1e-6)
        assert_allclose(strictly(solver_for(model))(y), euler(model, y), rtol=1e-6)


def test_loops_over_pairs_and_cells_stay_loops():
    x = np.arange(600.0).reshape(300, 2)

    def spread(x):
        return sum(np.sum((a - b) ** 2) for a, b in itertools.combinations(x, 2))

    def weighted(x):
        return sum((i + j) * value for (i, j), value in np.ndenumerate(x))

    assert_allclose(strictly(msc.grad(spread))(x), 600 * (x - x.mean(0)))
    assert_array_equal(strictly(msc.grad(weighted))(np.ones((300, 300))), np.indices((300, 300)).sum(0))


@pytest.mark.parametrize("wrap", [lambda f: f, strictly])
def test_a_diagonal_from_einsum_is_a_view(wrap):
    def shifted(a, shift):
        np.einsum("...ii->...i", a)[:] += shift
        return a

    assert_array_equal(wrap(shifted)(np.zeros((2, 3, 3)), 2.0), [2 * np.eye(3)] * 2)
    assert msc.grad(lambda shift: shifted(np.zeros((3, 3)), shift).sum())(1.0) == 3


@pytest.mark.parametrize("make", [sp.lil_matrix, sp.dok_array])
def test_assembly_by_indices_from_a_mesh(make):
    def stiffness(matrix, k, elements):
        for each, (i, j) in zip(k, elements):
            matrix[i, j] -= each
            matrix[j, i] -= each
            matrix[np.ix_([i, j], [i, j])] += each * np.eye(2)
        matrix[elements[0, 0], :] = 0
        return matrix

    n, rng = 200, np.random.default_rng(0)
    elements, k, u = np.column_stack([rng.permutation(n), np.arange(n)]), rng.random(n), rng.random(n)
    elements = elements[elements[:, 0] != elements[:, 1]]
    energy = strictly(msc.value_and_grad(lambda k: u @ (stiffness(make((n, n)), k, elements).tocsr() @ u)))
    expected = msc.value_and_grad(lambda k: u @ stiffness(np.zeros((n, n)), k, elements) @ u)
    for found, wanted in zip(energy(k), expected(k)):
        assert_allclose(found, wanted, atol=1e-12)
