from dual_numbers import agrees


def steps(x):
    """An int that is known only at run time."""
    count = 0
    while count < x * 2:
        count += 1
    return count


@agrees
def test_while(x):
    y = x * x + 0.3
    while y < 20:
        y = y * 1.5 + x.sin() * x.sin()
    return y


@agrees
def test_break_continue_and_else(x):
    y, i = x, 0
    while i < 40:
        i += 1
        if y > 30:
            break
        if i % 3 == 0:
            continue
        y = y + x * x * 0.5
    else:
        y = y.sin()
    return y * i


@agrees
def test_return_from_nested_loops(x):
    y = x
    for i in range(30):
        for j in range(steps(x)):
            y = y + x * x * 0.1
            if y > 9:
                return y * (i - j)
            if j > 3:
                break
        else:
            y = y * 0.99
    return y.sin()


@agrees
def test_while_true(x):
    while True:
        x = x * x + 0.6
        if x > 5:
            return x


@agrees
def test_ranges_known_at_run_time(x):
    n, total = steps(x), 0
    for i in range(n, -3, -2):
        total = total + (x * i).sin()
    for i in reversed(range(1, n)):
        total = total * 0.5 + x * i
    return total * i


@agrees
def test_a_long_known_loop(x):
    y = x
    for i in range(2000):
        y = y + (y * x).sin() * (0.001 if i % 2 else 0.0005)
    return y


@agrees
def test_a_long_loop_that_needs_its_index(x):
    table = {str(i): i * 0.01 for i in range(150)}
    for i in range(150):
        x = x.sin() + table[str(i)]
    return x


@agrees
def test_break_from_a_loop_over_functions(x):
    for f in (lambda y: y * y, lambda y: y + 1, lambda y: y.sin() * 4, lambda y: y * y):
        x = f(x)
        if x > 3:
            break
    return x


@agrees
def test_carries_that_swap(x):
    a, b, c = x, 1, 0.5
    for _ in range(steps(x)):
        a, b, c = b, c, (a * b * x).sin() + x
    return a * b * c * x


@agrees
def test_a_carry_that_starts_as_none(x):
    previous = None
    for i in range(steps(x)):
        previous = x if previous is None else (previous * x).sin()
    return x if previous is None else previous


@agrees
def test_a_function_as_a_carry(x):
    f, g = (lambda y: y.sin()), (lambda y: y * x)
    y = x
    for _ in range(steps(x)):
        y = f(y)
        f, g = g, f
    return y


@agrees
def test_carries_on_the_heap(x):
    class State:
        pass

    state = State()
    state.parts = {"y": x, "pair": [x, 0]}
    for _ in range(steps(x)):
        state.parts["y"] = state.parts["y"].sin() + state.parts["pair"][0]
        state.parts["pair"][1] += 1
    return state.parts["y"] * state.parts["pair"][1]


@agrees
def test_a_list_that_grows(x):
    items = [x]
    for i in range(steps(x)):
        items.append((items[-1] * items[i // 2]).sin() + x)
    total = items.pop()
    for i, item in enumerate(items):
        total = total + item * i
    return total * len(items)


@agrees
def test_comprehensions(x):
    items = [(x * i).sin() for i in range(steps(x)) if i % 3]
    kept = [y for y in (x, x * x, x.sin()) if y > 0.5]
    return sum(items) * x + sum(a * b for a, b in zip(items, kept)) + len(kept)


@agrees
def test_zip_and_enumerate(x):
    total = x
    for i, (a, b) in enumerate(zip(range(steps(x)), (x, x * x, x.sin(), 2 * x)), 1):
        total = total + a * b * i
    return total


@agrees
def test_a_walrus_in_the_test(x):
    y = x * x + 0.5
    while (z := y * 1.5) < 9:
        y = z + 0.1
    return y * z


def halvings(x):
    while x > 0.1:
        yield x
        x = x * 0.5


@agrees
def test_a_generator_whose_length_comes_at_run_time(x):
    total = x
    for y in halvings(x):
        if 1 < y < 2:
            continue
        total = total + y.sin()
    return total * sum(y * y for y in halvings(x))


@agrees
def test_delegating_generators(x):
    def both():
        yield from halvings(x)
        if x > 1:
            yield x * x
        yield from (x, x.sin())

    return sum(y * y for y in both()) * len(list(both()))


@agrees
def test_stepping_a_generator_by_hand(x):
    def powers():
        y = x
        while True:
            y = y * x if y > 0 else y.sin()
            yield y

    generator = powers()
    return next(generator) * next(generator) + next(generator)


def power(x, n):
    return 1 if n == 0 else x * power(x, n - 1)


@agrees
def test_recursion(x):
    return power(x, steps(x)) * power(x, 2)


@agrees
def test_tree_recursion(x):
    def split(y):
        return y.sin() if y < 1 else split(y - 1) * split(y * 0.4) + x

    return split(x)


@agrees
def test_mutual_recursion_with_writes(x):
    visits = 0

    def even(y):
        nonlocal visits
        visits += 1
        return y * y if y < 0 else odd(y - 0.7) * x

    def odd(y):
        return y.sin() if y < 0 else even(y - 0.4) + y

    return even(x) * visits
