"""Functions that group data by labels, or look labels up, as statistical models do."""

import functools
import math
from collections import Counter, defaultdict
from dataclasses import dataclass

import _msc
import msc
import numpy as np
import pytest
from numpy.testing import assert_allclose

jit = msc.jit(strict=True)
RNG = np.random.default_rng(0)
VALUES, GROUPS = RNG.normal(size=400), RNG.integers(0, 5, 400)


def by_dict(scale, values, groups):
    parts = {group: scale * values[groups == group] for group in np.unique(groups)}
    return sum(part.var() for part in parts.values())


def by_set(scale, values, groups):
    return sum(np.var(scale * values[groups == group]) for group in set(groups))


def by_ragged_list(scale, values, groups):
    parts = [scale * values[groups == group] for group in range(groups.max() + 1)]
    return sum(part.var() for part in parts)


def by_split(scale, values, groups):
    ordered = scale * values[np.argsort(groups)]
    return sum(part.var() for part in np.split(ordered, np.cumsum(np.bincount(groups))[:-1]))


def by_appending(scale, values, groups):
    parts = defaultdict(list)
    for group, value in zip(groups, values):
        parts[group].append(scale * value)
    return sum(np.var(part) for part in parts.values())


@pytest.mark.parametrize("loss", [by_dict, by_set, by_ragged_list, by_split, by_appending])
def test_labels_decide_the_structure_and_may_change(loss):
    both, groups = msc.value_and_grad(jit(loss)), GROUPS.copy()
    for scale, values in (2.0, VALUES), (3.0, VALUES**2), (0.5, VALUES):
        spread = sum(values[groups == group].var() for group in range(groups.max() + 1))
        assert_allclose(both(scale, values, groups), (scale**2 * spread, 2 * scale * spread))
        groups %= groups.max()


def test_other_arrays_stay_operands_beside_constant_labels():
    compiled = jit(by_dict)
    compiled(2.0, VALUES, GROUPS)
    before = _msc.compilations()
    assert compiled(2.0, 3 * VALUES, GROUPS.copy()) == pytest.approx(by_dict(6.0, VALUES, GROUPS))
    assert _msc.compilations() == before


@pytest.mark.parametrize("count", [5, 40])
@pytest.mark.parametrize("loss", [by_dict, by_ragged_list])
def test_a_number_that_varies_beside_labels_costs_few_compilations(loss, count):
    slope, groups = msc.grad(jit(loss)), np.arange(400) % 97 % count
    before = _msc.compilations()
    slopes = [slope(float(scale), VALUES, groups) for scale in range(60)]
    assert_allclose(slopes, 2 * np.arange(60) * loss(1.0, VALUES, groups))
    assert _msc.compilations() - before <= 8


def test_indices_that_vary_beside_labels_stay_operands():
    compiled = jit(lambda batch: by_dict(1.0, VALUES, GROUPS) + VALUES[batch].sum())
    before = _msc.compilations()
    for first in range(60):
        expected = by_dict(1.0, VALUES, GROUPS) + VALUES[first : first + 9].sum()
        assert compiled(first + np.arange(9)) == pytest.approx(expected)
    assert _msc.compilations() - before <= 2


def test_counts_of_labels():
    largest = jit(lambda groups: Counter(groups.tolist()).most_common(1)[0][1])
    assert largest(GROUPS) == np.bincount(GROUPS).max()


def test_a_run_time_number_finds_a_key_that_is_a_numpy_scalar():
    weights = {group: group + 0.5 for group in np.unique(GROUPS)[1:]}
    total = jit(lambda groups: sum(weights.get(group, -1.0) for group in groups))
    assert total(GROUPS) == np.where(GROUPS > 0, GROUPS + 0.5, -1).sum()


def test_a_long_column_of_names_as_keys():
    names = np.array(["oak", "ash", "birch"])[np.arange(60_000) % 3]

    def total(effects):
        return sum(math.exp(effects[name]) for name in names)

    slopes = msc.grad(jit(total))({"ash": 0.0, "birch": 1.0, "fir": 1.0, "oak": 2.0})
    assert_allclose(list(slopes.values()), 20_000 * np.array([1, math.e, 0, math.e**2]))
    with pytest.raises(KeyError, match="birch"):
        jit(total)({"ash": 0.0, "oak": 2.0})


@pytest.mark.parametrize("kind", [str, list])
def test_a_long_sequence_of_few_symbols(kind):
    gene = kind("ACGTTGCAAA" * 5000)
    slope = msc.grad(jit(lambda p: sum(np.log(p["ACGT".index(base)]) for base in gene)))(np.full(4, 0.25))
    assert_allclose(slope, [80_000, 40_000, 40_000, 40_000])


def test_two_strings_in_a_nest_of_loops():
    first, second = "ACGT" * 100, "AAC" * 100

    def score(match, mismatch):
        total = 0.0
        for i in range(len(first)):
            for j in range(len(second)):
                total += match if first[i] == second[j] else mismatch
        return total

    assert msc.grad(jit(score), (0, 1))(1.0, -1.0) == (30_000, 90_000)


def test_vmap_over_labels_and_records():
    kinds, prices = np.array(["call", "put", "call"]), np.array([1.0, 2.0, 3.0])
    signed = jit(lambda kind, price: price**2 if kind == "call" else -price)
    assert msc.vmap(signed)(kinds, prices).tolist() == [1, -2, 9]
    assert msc.vmap(msc.grad(signed, 1))(kinds, prices).tolist() == [2, -1, 6]
    book = np.rec.fromarrays([kinds, prices], names="kind,price")
    assert msc.vmap(lambda row: signed(row["kind"], row["price"]))(book).tolist() == [1, -2, 9]
    calls = msc.vmap(jit(lambda column: np.sum(column == "call")), np.int64(1))
    assert calls(np.array([kinds, kinds[[1, 1, 0]]])).tolist() == [1, 0, 2]


def test_vmap_passes_what_it_does_not_map_as_it_is():
    def note(x, log):
        log["seen"].append(x)
        log["total"] += x
        return x

    log = {"seen": [], "total": 0.0}
    msc.vmap(note, (0, None))(np.arange(3.0), log)
    assert log == {"seen": [0, 1, 2], "total": 3}

    def scaled_sums(values):
        positive = [value for value in values if value > 0]
        return msc.vmap(lambda scale, some: scale * sum(some), (0, None))(np.arange(3.0), positive)

    assert_allclose(jit(scaled_sums)(VALUES), np.arange(3) * VALUES[VALUES > 0].sum())


def test_an_integer_argument_may_be_allowed():
    assert msc.grad(lambda x, count: x * count, (0, 1), allow_int=True)(2.0, 3) == (3.0, None)


def test_parameters_in_a_defaultdict_keep_their_default():
    effects = defaultdict(lambda: 2.0, oak=3.0)
    assert msc.grad(jit(lambda effects: effects["oak"] * effects["ash"]))(effects) == {"oak": 2.0}


def test_a_cached_property_does_not_cut_a_derivative():
    @dataclass
    class Normal:
        deviation: float

        @functools.cached_property
        def variance(self):
            return self.deviation**2

    model = Normal(3.0)
    assert model.variance == 9
    assert msc.grad(jit(lambda model: model.variance))(model).deviation == 6


def test_a_recursion_over_a_large_tree_of_pairs():
    rng = np.random.default_rng(1)

    def grown(leaves):
        return rng.integers(0, 4, 5) if leaves == 1 else tuple((grown(leaves // 2), rng.random()) for _ in range(2))

    def pruned(node, rate):
        if isinstance(node, np.ndarray):
            return np.eye(4)[node]
        partial = 2
        for child, length in node:
            kept = np.exp(-rate * length)
            partial = partial * (pruned(child, rate) @ (kept * np.eye(4) + (1 - kept) / 4))
        return partial

    tree = grown(512)
    assert_allclose(jit(lambda rates: pruned(tree, rates[0]))(np.ones(1)), pruned(tree, 1.0))
