"""A list that changes in a loop keeps every item, whichever name it has on each trip, and stays one object."""

import mindspore as ms
import numpy as np
from mindspore import Parameter, Tensor, nn

X = Tensor([1.0, 2.0])


def test_dealing_to_two_lists_in_turn():
    @ms.jit
    def deal(x):
        even, odd = [], []
        current, other = even, odd
        for i in range(300):
            current.append(x * i)
            current, other = other, current
        return len(even), len(odd)

    assert deal(X) == (150, 150)


def test_swapped_lists_in_a_cell_of_the_default_mode():
    class Deal(nn.Cell):
        def construct(self, x, n):
            a, b = [x], [x]
            while n > 0:
                n = n - 1
                a.append(x * n)
                a, b = b, a
            return len(a), len(b)

    assert Deal()(X, Tensor(5)) == (3, 4)


def test_list_rebuilt_on_each_trip_inside_try():
    @ms.jit
    def decay(x, n):
        terms = [x * 2]
        try:
            while n > 0:
                n = n - 1
                if len(terms) < 9:
                    terms.append(terms[-1] * 3)
                terms = [term * 0.5 for term in terms]
            if x > 5:
                raise ValueError(x)
        except ValueError:
            terms[-1] = x
        return len(terms), terms[-1]

    count, last = decay(Tensor(1.0), Tensor(3))
    assert (count, last.item()) == (4, 6.75)


def test_list_copied_in_a_branch_and_after_it():
    stored = [Tensor([1.0, 2.0]), Tensor([3.0, 4.0])]

    @ms.jit
    def refresh(x):
        items = [x]
        for _ in range(2):
            if x[0] > 0:
                stored[0][0] *= 0.5
                items[-1] = x * 3
                items = list(stored)
            items = list(items)
        return items[-1]

    assert refresh(Tensor([1.0, 1.0])).tolist() == [3.0, 4.0]
    assert stored[0].tolist() == [0.25, 2.0]


def test_results_that_are_one_list_on_the_path_taken():
    @ms.jit
    def choose(x):
        candidate, best, last = [x], [x], [x]
        if x[0] > 0:
            best = candidate
        if x[1] > 0:
            last = candidate
        return best, last

    best, last = choose(X)
    assert best is last
    best, last = choose(Tensor([1.0, -2.0]))
    assert best is not last


def test_a_result_that_is_the_callers_object_on_the_path_taken():
    @ms.jit
    def either(x, a, b):
        chosen = a if x[0] > 0 else b
        return chosen, len(chosen)

    for a, b in ([1], [2]), ({"k": 1}, {"k": 2}), (np.zeros(2), np.ones(2)):
        assert either(X, a, b)[0] is a
        assert either(-X, a, b)[0] is b


def test_an_object_that_is_appended_on_every_trip_stays_one():
    @ms.jit
    def repeat(n):
        row, rows = {"hits": 0}, []
        while n > 0:
            n = n - 1
            rows.append(row)
        return rows

    rows = repeat(Tensor(3))
    rows[0]["hits"] += 1
    assert rows == [{"hits": 1}] * 3


def test_the_callers_items_stay_in_a_list_that_grows():
    first, weight = {"step": 0}, Parameter(Tensor([1.0, 2.0]), name="weight")
    log, tensors = [first], [weight]

    @ms.jit
    def grow(items, make, n):
        while n > 0:
            n = n - 1
            items.append(make())

    grow(log, lambda: {"step": 1}, Tensor(2))
    grow(tensors, lambda: X * 2, Tensor(2))
    assert (len(log), len(tensors)) == (3, 3)
    assert log[0] is first and tensors[0] is weight


def test_a_tensor_that_is_written_after_it_was_appended():
    @ms.jit
    def walk(x, n):
        t, items = x * 0, []
        for _ in range(n):
            t = t + x
            items.append(t)
        t[0] = 7
        return items[-1]

    assert walk(X, Tensor(3)).tolist() == [7, 6]


def test_results_that_are_one_tensor_on_the_path_taken():
    @ms.jit
    def choose(x):
        a = c = x * 2
        if x[0] > 0:
            a = a + x
        return a, c, x if x[1] > 0 else -x

    x = Tensor([-1.0, 2.0])
    a, c, same = choose(x)
    assert a is c and same is x


def test_a_recursion_whose_lists_never_settle_is_given_up():
    def walk(x, depth, seen):
        spare = [x * 0.5]
        try:
            if x[1] > 0:
                raise ValueError
        except ValueError:
            seen, spare = spare, seen
            if len(spare) < 7:
                spare += [Tensor([0.25, 0.5])]
        return x + walk(x, depth - 1, seen) * 0.5 if depth > 0 else x

    kept = [X]
    assert ms.jit(lambda depth: walk(kept[-1], depth, kept))(Tensor(2)).tolist() == [1.75, 3.5]
    assert len(kept) == 2


def test_an_item_stored_in_a_parameter_gets_no_gradient():
    weight = Parameter(Tensor([1.0, 2.0]), name="weight")

    def store(x):
        weight[0] = x[0] * 5
        return weight + x

    assert ms.grad(store)(X).tolist() == ms.vjp(store, X)[1](Tensor([1.0, 1.0]))[0].tolist() == [1, 1]
    assert weight.tolist() == [5, 2]


def test_is_finds_an_item_of_a_run_time_list():
    @ms.jit
    def first_is(x, n):
        items = [x]
        while n > 0:
            n = n - 1
            items.append(x * 2)
        return items[0] is x, items[-1] is x

    assert first_is(X, Tensor(2)) == (True, False)
