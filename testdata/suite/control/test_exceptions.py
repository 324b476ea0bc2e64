from contextlib import contextmanager

from dual_numbers import agrees


def checked(x):
    if x < 0:
        raise ValueError("negative")
    assert x < 5
    return x * x


@agrees
def test_uncaught(x):
    return checked(x) * x


@agrees
def test_caught_by_class(x):
    try:
        y = x.sin()
        y = y * checked(x)
    except ValueError:
        y = y * x
    else:
        y = y * y
    return y


@agrees
def test_a_value_carried_by_the_exception(x):
    try:
        if x > 1:
            raise KeyError(x * x)
        if x > 0:
            raise KeyError(x.sin())
    except KeyError as error:
        return error.args[0] * x
    return x


@agrees
def test_finally_on_every_way_out(x):
    state = [x]

    def run():
        for _ in range(12):
            try:
                if state[0] > 4:
                    return state[0]
                if state[0] < -2:
                    break
                if state[0] < 0:
                    continue
                state[0] = state[0] * 1.2
            finally:
                state[0] = state[0] + 0.1 * x.sin()
        return x

    return run() * state[0]


@agrees
def test_raised_inside_a_loop_and_caught_outside(x):
    y = x
    try:
        while y < 20:
            y = checked(y) + 0.7
    except (ValueError, AssertionError):
        return y * x
    return y


@agrees
def test_caught_inside_a_loop(x):
    y = x
    for _ in range(20):
        try:
            y = checked(y).sin() - 0.3
        except ValueError:
            y = y * y + 0.1 * x
    return y


class Ignoring:
    exits = 0

    def __enter__(self):
        return self

    def __exit__(self, kind, error, traceback):
        self.exits += 1
        return kind is ValueError


@agrees
def test_with(x):
    y = x.sin()
    with Ignoring() as manager:
        y = checked(x)
    return y * x * manager.exits


@agrees
def test_a_generator_as_context_manager(x):
    scale = [1]

    @contextmanager
    def scaled(by):
        scale[0] = by
        try:
            yield
        finally:
            scale[0] = 2

    with scaled(x):
        y = x * scale[0] if x > 1 else x.sin()
    return y * scale[0]


@agrees
def test_errors_of_python_itself_on_one_path(x):
    if x > 5:
        return (x, x)[2]
    if x < -1:
        return undefined
    return x * x * {1: 3}[1 if x > 0 else 2]
