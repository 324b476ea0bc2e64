from dual_numbers import agrees


@agrees
def test_elif_chain(x):
    if x < 0:
        y = x * x
    elif x < 1:
        y = x.sin()
    elif x < 2:
        y = x
    else:
        y = x * x * x
    return y * x


@agrees
def test_early_returns(x):
    if x > 0:
        if x > 2:
            return x * x
        x = x * 3
    else:
        if x > -1:
            return x.sin()
    return x * x * x


@agrees
def test_short_circuits(x):
    calls = []

    def big():
        calls.append(x)
        return x > 1

    y = x * x if x > 0 and big() or not x > -1 else x.sin()
    return y * len(calls)


@agrees
def test_chained_comparison(x):
    return x * x if 0 < x < 2 > x * x else -x


@agrees
def test_python_numbers_join(x):
    scale = 2 if x > 0 else 0.5
    count = 1
    if x > 1:
        count += 2
    return x * x * scale * (count // 2 + count % 2)


@agrees
def test_a_number_joins_a_tensor(x):
    return (x * x if x > 0 else 3) * x


@agrees
def test_none_or_a_tensor(x):
    y = None
    if x > 1:
        y = x * x
    return x.sin() if y is None else y * x


@agrees
def test_strings_join(x):
    mode = "square" if x > 1 else "sine" if x > 0 else "other"
    table = {"square": x * x, "sine": x.sin()}
    return table.get(mode, x) * len(mode)


@agrees
def test_tuples_of_different_lengths(x):
    items = (x, x * x) if x > 0 else (x.sin(), x, x)
    total = x
    for item in items:
        total = total * item
    first, *rest = items
    return total + first * rest[-1] + sum(items)


@agrees
def test_a_name_bound_on_one_path(x):
    if x > 0:
        y = x * x
    return y if x > -1 else x


@agrees
def test_functions_chosen_at_run_time(x):
    def scaled(k):
        return lambda y: y * k

    f = scaled(x) if x > 1 else scaled(x.sin()) if x > 0 else (lambda y: y * y * y)
    return f(f(x))


@agrees
def test_an_index_known_at_run_time(x):
    index = (1 if x > 0 else 0) + (1 if x > 1 else 0)
    return [lambda y: y * y, lambda y: y.sin(), lambda y: y * x * y][index]((x, x * x, 2 * x)[-index])


@agrees
def test_writes_through_aliases(x):
    first, second = {"v": x}, {"v": x * x}
    chosen = first if x > 1 else second
    chosen["v"] = chosen["v"].sin()
    return first["v"] * second["v"]


class Box:
    def __init__(self, item):
        self.item = item

    def apply(self, y):
        return self.item * y


class SineBox(Box):
    def apply(self, y):
        return super().apply(y).sin()


@agrees
def test_objects_made_in_the_arms(x):
    if x > 0:
        a = b = Box(x)
    else:
        a, b = Box(x), SineBox(x * x)
    a.item = a.item * x
    return b.apply(x)


@agrees
def test_an_attribute_set_on_one_path(x):
    box = Box(x)
    if x > 0:
        box.extra = x * x
    return box.extra if x > -1 else getattr(box, "extra", x.sin())


@agrees
def test_a_key_set_on_one_path(x):
    table = {"a": x}
    if x > 0:
        table["b"] = x * x
    return table["b"] * len(table) if "b" in table else table["a"].sin()


@agrees
def test_nonlocal_writes(x):
    y = x

    def square():
        nonlocal y
        y = y * y

    if x > 0:
        square()
    if x > 1:
        square()
    return y


@agrees
def test_built_ins_that_branch(x):
    items = [x, x * x - 1, x.sin() * 2]
    y = max(items) * min(x, 1.0)
    return y * x if any(item > 2 for item in items) and not all(item > 3 for item in items) else y
