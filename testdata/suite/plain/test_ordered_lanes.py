"""`vmap` of a function that draws or writes gives what a loop over the lanes gives."""

import msc
import numpy as np
import pytest
from numpy.random import default_rng
from numpy.testing import assert_allclose, assert_array_equal

strict = msc.jit(strict=True)
X = np.linspace(1, 3, 30)


def looped(f, xs):
    return msc.tree_map(lambda *rows: np.array(rows), *[f(x) for x in xs])


def knocked_out(x, rng):
    for _ in range(50):
        x = x * np.exp(rng.normal(0, 0.1))
        if x < 1:
            return 0.0
    return x


def tree(x, rng):
    return {"draws": rng.normal(x, 1, 3), "counts": (rng.poisson(x), x > 1.5)}


def shaped(x, rng):
    return x * rng.normal(size=x.shape)


def nested(x, rng):
    return msc.vmap(knocked_out, (0, None))(x, rng)


def overwrites(x, rng):
    x[0] = x[1] * rng.random()
    x += 1
    return x.sum()


@pytest.mark.parametrize(
    "f, rank", [(knocked_out, 1), (msc.grad(knocked_out), 1), (tree, 1), (shaped, 2), (nested, 2), (overwrites, 2)]
)
def test_lanes_run_in_order(f, rank):
    ours, hosts = default_rng(1), default_rng(1)
    for lanes in 3, 12, 13:
        x = default_rng(lanes).uniform(1, 2, (lanes, lanes + 1)[:rank])
        twin = x.copy()
        msc.tree_map(assert_allclose, strict(msc.vmap(f, (0, None)))(x, ours), looped(lambda x: f(x, hosts), twin))
        assert_allclose(x, twin)
    assert ours.random() == hosts.random()


def test_the_gradient_of_lanes_that_draw():
    def total(x):
        return msc.vmap(knocked_out, (0, None))(x, default_rng(2))

    assert_allclose(msc.grad(strict(lambda x: total(x).sum()))(X), total(X) / X)


def test_a_write_reaches_the_mapped_axis():
    def fill(column, rng):
        column[0] = rng.random()

    table = np.zeros((2, 10))
    assert strict(msc.vmap(fill, (1, None)))(table, default_rng(0)) is None
    assert_array_equal(table, [default_rng(0).random(10), np.zeros(10)])


def test_a_write_to_rows_of_integers():
    def bump(row):
        row += 1

    table = np.zeros((10, 2), int)
    strict(msc.vmap(bump))(table)
    assert_array_equal(table, np.ones((10, 2)))


def test_variables_lists_and_arrays_outside():
    @strict
    def f(xs):
        total, seen, histogram = 0, [], np.zeros(3)

        def lane(x):
            nonlocal total
            total += x
            seen.append(x)
            histogram[int(x) - 1] += 1
            return total

        return msc.vmap(lane)(xs), np.array(seen), histogram

    for found, expected in zip(f(X), (np.cumsum(X), X, [15, 14, 1])):
        assert_allclose(found, expected)


def always(count, _):
    count += 2


def by_the_data(count, x):
    for _ in range(int(x)):
        count += 1


def by_itself(count, _):
    count += count % 3 + 1


def when_even(count, _):
    count += 1 if count[0] % 2 == 0 else 3


def reset(count, x):
    if 2 < x < 2.1:
        count[:] = 0
    count += 1


def doubled(count, _):
    count += count


def under_grad(count, x):
    def f(x):
        count[:] += 1
        return x * x

    if msc.grad(f)(x) > 4:
        count += 1


@pytest.mark.parametrize("advance", [always, by_the_data, by_itself, when_even, reset, doubled, under_grad])
def test_each_lane_finds_a_counter_as_the_last_left_it(advance):
    def lane(count, x):
        advance(count, x)
        return count[0] * x

    ours, hosts = np.array([1, 5]), np.array([1, 5])
    assert_allclose(strict(msc.vmap(lane, (None, 0)))(ours, X), looped(lambda x: lane(hosts, x), X))
    assert_array_equal(ours, hosts)


def test_no_lanes_draw_nothing():
    rng = default_rng(3)
    assert strict(msc.vmap(tree, (0, None)))(np.zeros(0), rng)["draws"].shape == (0, 3)
    assert rng.random() == default_rng(3).random()


def test_a_lane_that_raises_keeps_the_draws_before_it():
    def lane(x, rng):
        if rng.random() > 0.9:
            raise KeyError("rare")
        return x

    rng, expected = default_rng(0), default_rng(0).random(30)
    with pytest.raises(KeyError):
        strict(msc.vmap(lane, (0, None)))(X, rng)
    assert rng.random() == expected[np.argmax(expected > 0.9) + 1]
