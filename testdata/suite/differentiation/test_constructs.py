"""Each Python construct under run-time control flow, compiled and differentiated twice."""

import contextlib
import enum
import functools
import math
from collections import deque, namedtuple
from dataclasses import dataclass, replace

import mindspore as ms
import numpy as np
import pytest
from differences import agrees, real
from mindspore import Tensor, nn, ops

X = [0.3, -1.2, 0.8, 2.1, -0.4, 1.5]


@agrees(X)
def test_a_list_as_a_stack(x):
    stack, total = [x[0]], 0.0
    for item in x:
        if item > 0:
            stack.append(item * stack[-1])
        elif stack:
            total = total + stack.pop() * item
    while stack:
        total = total * 0.5 + stack.pop()
    return total


@agrees(X)
def test_a_list_of_pairs_read_backwards(x):
    history = []
    while x.abs().sum() > 0.5:
        history.append((x, x.sum()))
        x = ops.sin(x) * 0.6
    for earlier, weight in reversed(history):
        x = x * weight + earlier
    states, weights = zip(*history)
    return x + ops.stack(weights) @ ops.stack(states)


@agrees(X)
def test_items_of_a_run_time_list_are_replaced(x):
    terms = []
    while len(terms) < x[3] * 2:
        terms.append(x * len(terms))
    for i in range(1, len(terms)):
        terms[i] = ops.tanh(terms[i] + terms[i - 1])
    return sum(terms[1:]) + ops.cat(terms).mean()


@agrees(X)
def test_comprehensions_with_run_time_conditions(x):
    kept = [item * item for item in x if item > 0]
    scaled = [item / len(kept) for item in kept]
    return sum(a * b for a, b in zip(kept, scaled)) + max(kept) + min(item for item in x if item < 0)


@agrees(X)
def test_any_all_and_enumerate(x):
    trips = []
    while any(item > 0.5 for item in x) and not all(x > 0):
        x = x * 0.7
        trips.append(x.sum())
    return sum(i * trip for i, trip in enumerate(trips, 1))


@agrees(X)
def test_a_queue(x):
    pending, total = deque([x[0], x[3]]), 0.0
    while pending:
        item = pending.popleft()
        total = total * 0.9 + item
        if item > 0.6:
            pending.extend([item * 0.4, item * 0.5])
    return total


@agrees(X)
def test_a_window_of_bounded_length(x):
    recent = deque(maxlen=3)
    while x.abs().max() > 0.1:
        recent.append(x.sum())
        x = x * 0.5 + 0.01 * sum(recent) / len(recent)
    return x


@agrees(X)
def test_a_dict_as_a_carry(x):
    state = {"position": x, "speed": ops.zeros_like(x), "log": {"steps": 0}}
    while state["position"].abs().max() > 1:
        state["speed"] = state["speed"] * 0.5 - 0.2 * state["position"]
        state.update(position=state["position"] + state["speed"])
        state["log"]["steps"] += 1
    return state["position"] * state["log"]["steps"]


@agrees(X)
def test_a_tuple_that_grows(x):
    outputs = ()
    while x.abs().max() > 0.3:
        x = x * 0.6
        outputs += (x,) if x[0] > 0.1 else (x, x * x)
    assert isinstance(outputs, tuple)
    return ops.stack(outputs)[-1] * ops.cat(outputs[1:]).sum() + ops.vstack(tuple(list(outputs))).mean(0)


@agrees(X)
def test_recursion_on_a_growing_tuple(x):
    def path(steps):
        return steps if steps[-1] < 0.2 else path((*steps, steps[-1] * x[2] * 0.7))

    return sum(path((x[3],)))


@agrees(X)
def test_a_list_of_run_time_size(x):
    n = int(x[3] * 3)
    table, names = [0.0] * n, []
    for i in range(1, n):
        table[i] = table[i - 1] * x[0] + x[i]
        names.append("up" if x[i] > 0 else "down")
    del table[::3]
    table.insert(names.index("up"), x[0])
    weights = Tensor([0.5 * i for i in range(len(table))], ms.float64)
    return ops.stack(sorted(table, reverse=True)) * weights * names.count("down")


@agrees(X)
def test_searching_a_generator(x):
    first = next(i for i in range(int(x[3] * 3)) if x[i] > 1)
    missing = next((item for item in x if item > 9), x[0])
    return x[first] * missing + sum(filter(lambda item: item < 0, x)) * {2: 1.5, 3: 2.5}[first]


@dataclass(frozen=True)
class Frozen:
    x: Tensor
    steps: int = 0


Pair = namedtuple("Pair", "low high")


@agrees(X)
def test_records_as_carries(x):
    state, pair = Frozen(x), Pair(x.min(), x.max())
    while pair.high - pair.low > 0.3:
        state = replace(state, x=ops.tanh(state.x) * 0.7, steps=state.steps + 1)
        pair = pair._replace(high=state.x.max()) if state.steps % 2 else Pair(state.x.min(), pair.high)
    return state.x * state.steps + pair.low


class Particle:
    def __init__(self, position):
        self.position, self.bounces = position, 0

    def move(self, distance):
        self.position = self.position + distance
        if self.position > 2.5:
            self.position = 5 - self.position * 1.7
            self.bounces += 1


@agrees(X)
def test_objects_written_by_their_methods(x):
    particles = [Particle(item) for item in x[:3]]
    while sum(each.bounces for each in particles) < 4:
        for particle in particles:
            particle.move(x[5] * 0.3)
    return ops.stack([each.position for each in particles])


@agrees(X)
def test_an_object_chosen_at_run_time_is_written(x):
    left, right = Particle(x[0]), Particle(x[1])
    for item in x:
        behind = left if left.position < right.position else right
        behind.move(item * item)
    return left.position * right.position


class Phase(enum.Enum):
    RISING, FALLING, DONE = 1, 2, 3


@agrees(X)
def test_a_state_machine(x):
    phase, mode = Phase.RISING, "slow"
    while phase is not Phase.DONE:
        if phase == Phase.RISING:
            x = x * (1.2 if mode == "slow" else 1.5)
            mode = "fast"
            if x.max() > 4:
                phase = Phase.FALLING
        else:
            x = ops.sin(x) * 0.8
            if x.abs().max() < 0.4:
                phase = Phase.DONE
    return x


@agrees(X)
def test_none_until_found(x):
    best, previous = None, None
    for i in range(int(x[3] * 2) + 2):
        if previous is not None and (best is None or x[i] * previous < best):
            best = x[i] * previous
        previous = x[i]
    return x[0] if best is None else best


@agrees(X)
def test_functions_chosen_at_run_time(x):
    rules = {"wave": ops.sin, "scale": functools.partial(ops.mul, x[2]), "square": lambda y: y * y * x[0]}
    y = x
    for item in x:
        y = rules["wave" if item < 0 else "scale" if item < 1 else "square"](y)
    return [ops.cos, ops.tanh][int(y.sum() > 0)](y)


LAYERS = nn.CellList([nn.Dense(6, 6, weight_init=real(np.eye(6, k=k) + 0.1), has_bias=False, dtype=ms.float64)
                      for k in range(3)])


@agrees(X)
def test_layers_chosen_at_run_time(x):
    for _ in range(4):
        x = ops.tanh(LAYERS[x[:3].argmax()](x))
    return x


@agrees(X)
def test_a_counter_in_a_closure(x):
    total = x[0]

    def visit(y, depth):
        nonlocal total
        total = total * 0.9 + ops.sin(y)
        if y.abs() > 0.3 and depth < 5:
            visit(y * 0.5, depth + 1)
            visit(y * -0.3, depth + 1)

    visit(x[3] * x[5], 0)
    return total


@agrees(X)
def test_recursion_that_appends(x):
    leaves = []

    def split(low, high):
        if high - low < 0.5:
            leaves.append(low * high)
            return
        middle = (low + high) / 2
        split(low, middle)
        split(middle, high)

    split(x[1], x[3])
    return ops.stack(leaves)


@agrees(X)
def test_recursion_that_returns_lists(x):
    def halves(y):
        return [] if y < 0.2 else [y, *halves(y / 2)] if y < 1 else halves(y / 3) + [y * y]

    return sum(halves(x[3] * x[5] * 2))


@agrees(X)
def test_recursion_on_slices(x):
    def quicksort(items):
        if items.shape[0] <= 1:
            return items
        pivot, rest = items[:1], items[1:]
        return ops.cat((quicksort(rest[rest < pivot]), pivot, quicksort(rest[rest >= pivot])))

    return quicksort(x) * real(range(6))


@agrees(X)
def test_recursion_that_writes_its_argument(x):
    def smooth(values, low, high):
        if high - low > 1:
            middle = low + int(values[low + 1 : high].argmax()) + 1
            values[middle] = ops.sin(values[low] + values[high]) * values[middle]
            smooth(values, low, middle)
            smooth(values, middle, high)

    smooth(x, 0, 5)
    return x


@agrees(X)
def test_a_generator_that_ends_at_run_time(x):
    def iterates(y):
        while y.abs().max() > 0.2:
            yield y
            y = y * 0.6

    total = 0
    for y in iterates(x):
        if y[0] < 0.05:
            break
        total = total + y * y
    return total + sum(y.sum() for y in iterates(x * x))


@agrees(X)
def test_exceptions_as_control_flow(x):
    def root(y):
        if y < 0:
            raise ValueError(f"negative: {y}")
        return ops.sqrt(y)

    total = 0.0
    for item in x:
        try:
            total = total + root(item)
        except ValueError:
            total = total * item
        finally:
            total = total * 0.9
    with contextlib.suppress(ValueError):
        total = total * root(x[1])
    return total


@agrees(X)
def test_a_handler_around_a_derivative(x):
    def root(y):
        assert y > 0, "negative"
        return ops.sqrt(y)

    total = 0.0
    for item in x:
        try:
            total = total + ms.grad(root)(item)
        except AssertionError:
            total = total * item
    return total


@agrees(X)
def test_a_handler_around_a_recursion(x):
    def shrink(y):
        if y < -1:
            raise OverflowError
        return y if y.abs() < 0.23 else y + shrink(y * 0.5)

    try:
        return shrink(x[3]) * shrink(x[1])
    except OverflowError:
        return shrink(x[2]) * x[1]


@agrees(X)
def test_masks_and_nonzero(x):
    while (x > 1).any():
        x[x > 1] = x[x > 1] * 0.6
    picked = x[ops.nonzero(x < 0.5)[:, 0]]
    return ops.masked_select(x, x > 0).prod() + picked.mean() + ops.sort(picked)[0][-1]


@agrees(X)
def test_a_carry_that_shrinks(x):
    while x.shape[0] > 2 and x.abs().max() > 0.1:
        x = x[1:] * x[:-1] + 0.3
    return x


@agrees(X)
def test_a_carry_whose_rank_and_dtype_change(x):
    y = 1
    while y < 30:
        y = (y * x * x).sum() if y < 3 else y * x[3]
    z = x
    if x[0] > 0:
        z = x.reshape(2, 3) @ x.reshape(3, 2)
    return y * z.sum()


@agrees(X)
def test_slices_with_run_time_bounds(x):
    y, k = ops.zeros_like(x), x.argmax()
    for i in range(k + 1):
        y[i:] += x[: 6 - i] * x[i]
    y[:k], y[k:] = y[:k].flip((0,)), y[k:] * 2
    return y


@agrees(X)
def test_swaps_in_place(x):
    for i in range(1, len(x)):
        j = i
        while j > 0 and x[j - 1] > x[j]:
            x[j - 1], x[j] = x[j].copy(), x[j - 1].copy()
            j -= 1
    return x * real(range(6))


@agrees(X)
def test_sorting_a_list_of_tensors(x):
    items = sorted([x[0], x[1], x[2] * x[3], x[4]])
    best = max(range(6), key=lambda i: x[i])
    return items[0] * 2 + items[1] * items[3] + x[best]


@agrees(X)
def test_python_numbers_from_tensors(x):
    steps = math.ceil(float(x[3]) * 3)
    for k in range(steps, 0, -2):
        x = x + ops.sin(x) / k / math.sqrt(steps)
    return x * round(steps / 2) * divmod(steps, 3)[1]


@agrees(X)
def test_a_table_of_lists(x):
    n = 4
    table = [[x[0] * 0 for _ in range(n)] for _ in range(n)]
    for i in range(1, int(x[3]) + 2):
        for j in range(1, n):
            table[i][j] = max(table[i - 1][j], table[i][j - 1] + x[i] * x[j])
    return table[-1][-1]


@agrees(X)
def test_walrus_and_chained_comparisons(x):
    while (size := x.abs().max()) > 0.5:
        x = x / (1 + size) if 1 < size < 2 or size > 3 else x * 0.8
    else:
        x = x * size
    return x


def test_a_recursive_graph_may_print_and_raise(capsys):
    def power(x, n):
        return x if n <= 1 else power(x, n - 1) * x

    @ms.jit
    def run(x, n):
        if n < 0:
            raise ValueError("negative")
        print(int(n))
        return power(x, n)

    assert ms.grad(run)(real(2.0), Tensor(3)) == 12
    assert capsys.readouterr().out == "3\n"
    with pytest.raises(ValueError, match="negative"):
        run(real(2.0), Tensor(-1))
