"""Python numbers keep Python's meaning when msc chooses to compute them at run time."""

import math
from types import FunctionType

import _msc
import mindspore as ms
import numpy as np
import pytest
from mindspore import Tensor, nn


def outcome(function, *arguments):
    try:
        return repr(function(*arguments))
    except (ArithmeticError, ValueError) as error:
        return type(error).__name__, str(error)


INTS = [3, 2, 1, 0, -1, -7, 64, 1100, 2**53 + 1, 2**62, -(2**63), 5]
FLOATS = [1.5, 2.0, 0.0, -0.5, -8.0, 1e3, 1e300, 2.0**53, math.inf, math.nan, 0.25]
OF_ONE = {
    "square": lambda a: a * a,
    "power": lambda a: a**3,
    "root": lambda a: a**0.5,
    "inverse": lambda a: 6 / a,
    "third": lambda a: a / 3,
    "floor": lambda a: -(2**63) // a,
    "modulo": lambda a: 7 % a,
    "abs": abs,
    "int": int,
    "round": round,
    "exp": math.exp,
    "sin": math.sin,
    "log": math.log,
    "compare": lambda a: (a > 2.0**53, a == 2**53 + 1, a < 0.5),
}
OF_INTS = {
    "exponent": lambda a: 2 ** min(a, 2000) if a > -2000 else 0,
    "negated exponent": lambda a: 2**-a if -2000 < a < 2000 else 0,
    "shift": lambda a: 3 << min(a, 2000),
    "low bits": lambda a: ((a * 6364136223846793005 + 1442695040888963407) % 2**48, (a * a - 1) & 0xFFFF),
}


@pytest.mark.parametrize("name", [*OF_ONE, *OF_INTS])
def test_an_argument_that_has_varied(name):
    function = OF_ONE.get(name) or OF_INTS[name]
    compiled = ms.jit(function) if isinstance(function, FunctionType) else ms.jit(lambda a: function(a))
    for number in INTS + (FLOATS if name in OF_ONE else []):
        assert outcome(compiled, number) == outcome(function, number), number


def test_factorial_in_a_series_under_grad():
    def exp_series(x):
        total, factorial = x * 0 + 1, 1
        for i in range(1, 100):
            factorial *= i
            total = total + x**i / float(factorial)
        return total

    assert ms.grad(exp_series)(Tensor(1.0, ms.float64)).item() == pytest.approx(math.e)


def test_an_int_outgrows_64_bits_in_a_loop_that_ends_at_run_time(capsys):
    calls = []

    @ms.jit
    def factorial(n):
        calls.append(None)
        total = 1
        for i in range(1, n + 1):
            total *= i
            print("trip", i)
        return total

    assert [factorial(Tensor(n)) for n in (5, 25, 6)] == [120, math.factorial(25), 720]
    assert len(calls) == 3
    assert capsys.readouterr().out == "".join(f"trip\n{i}\n" for n in (5, 25, 6) for i in range(1, n + 1))


def test_power_of_ten_after_the_exponent_has_varied():
    class Scale(nn.Cell):
        def construct(self, x, exponent):
            return x * 10**exponent

    scale, before = Scale(), _msc.compilations()
    exponents = [2, 1, 0, *range(-1, -20, -1)]
    assert [scale(Tensor(1.0), n).item() for n in exponents] == pytest.approx([10**n for n in exponents])
    assert _msc.compilations() - before <= 3


def test_congruential_generator_kept_between_calls():
    state = {"seed": 1}

    @ms.jit
    def draw(x):
        state["seed"] = (state["seed"] * 25214903917 + 11) % 2**48
        return x * (state["seed"] >> 44)

    before = _msc.compilations()
    assert [draw(Tensor(1.0)).item() for _ in range(5)] == [0, 11, 13, 6, 12]
    assert _msc.compilations() - before == 2


def test_division_by_zero_is_caught_at_any_call():
    @ms.jit
    def scaled(x, count):
        try:
            return x * (1 / count)
        except ZeroDivisionError:
            return -x

    assert [scaled(Tensor(4.0), n).item() for n in (1, 2, 4, 0)] == [4, 2, 1, -4]


def test_minus_one_as_an_extent_after_it_has_varied():
    reshape = ms.jit(lambda x, rows: x.reshape(rows, 2) if rows != 1 else x.reshape(rows, 4))
    assert [reshape(Tensor([1, 2, 3, 4]), rows).shape for rows in (1, 2, -1)] == [(1, 4), (2, 2), (2, 2)]


def test_pieces_of_several_lengths_after_the_length_has_varied():
    pairs = ms.jit(lambda x: [x[i : i + 2] for i in range(0, len(x), 2)])
    assert [[len(piece) for piece in pairs(Tensor([0.0] * n))] for n in (4, 6, 5)] == [[2, 2], [2, 2, 2], [2, 2, 1]]


def test_int_stays_an_int_beside_a_float_of_the_other_arm():
    @ms.jit
    def pick(x):
        where = 1
        if x.sum() > 100:
            where = 0.5
        return x[where] if isinstance(where, int) else x[0] * where

    assert pick(Tensor([1.0, 2.0])).item() == 2
    assert pick(Tensor([100.0, 2.0])).item() == 50


def test_number_is_not_narrowed_by_a_loop_that_never_runs():
    @ms.jit
    def lowest(x):
        best = 1e9
        while x.sum() < 0:
            best = x.sum()
            x = x + 1
        return best

    assert repr(lowest(Tensor([1.0, 2.0], ms.float16))) == "1000000000.0"
    assert lowest(Tensor([-1.0, -2.0], ms.float16)).item() == -1


def test_items_of_a_run_time_list_keep_their_types():
    @ms.jit
    def mixed(x, n):
        items = [0, 0.1]
        while n > 0:
            n = n - 1
            items.append(x if n > 1 else True if n > 0 else 2**60 + 1)
        return items, items[n]

    before = _msc.compilations()
    items, first = mixed(Tensor(0.5, ms.float16), Tensor(3))
    assert [type(item) for item in items] == [int, float, Tensor, bool, int]
    assert items == [0, 0.1, 0.5, True, 2**60 + 1] and repr(first) == "0"
    assert _msc.compilations() - before == 1


def test_an_array_of_counts_that_start_as_ints():
    @ms.jit
    def histogram(x):
        counts = [0] * 24
        for value in x:
            counts[value] += 0.5
        return Tensor(counts), np.array([counts]), counts[:3]

    before = _msc.compilations()
    tensor, array, head = histogram(Tensor([1, 23, 1] * 5))
    assert tensor.tolist() == array[0].tolist() == [0, 5] + [0] * 21 + [2.5]
    assert (tensor.dtype, array.dtype, repr(head)) == (ms.float32, np.float64, "[0, 5.0, 0]")
    assert _msc.compilations() - before == 1


def test_a_long_loop_that_cannot_stay_a_loop():
    @ms.jit
    def table(x):
        entries = {}
        for i in range(60_000):
            entries[i] = x * i + i
        return entries[59_999]

    assert table(Tensor(1.0)).item() == 2 * 59_999


def test_a_table_of_ints_and_floats():
    look_up = ms.jit(lambda i: (1, 0.5, True, 2**60 + 1)[i])
    assert [repr(look_up(Tensor(i))) for i in range(4)] == ["1", "0.5", "True", str(2**60 + 1)]


def test_a_sum_that_starts_from_an_int_under_each_transformation():
    def total(x):
        result = 0
        for _ in range(x.astype(ms.int32)):
            result = result + x * x
        return result

    x, one = Tensor(2.5), Tensor(1.0)
    before = _msc.compilations()
    slopes = ms.jit(lambda x: (ms.grad(total)(x), ms.jvp(total, x, one)[1], ms.vjp(total, x)[1](one)[0]))
    assert slopes(x) == (10, 10, 10)
    assert ms.vmap(total)(Tensor([2.5, 0.5])).tolist() == [12.5, 0]
    assert _msc.compilations() - before == 2


def test_a_slice_whose_bound_may_be_none():
    head = ms.jit(lambda x, whole: x[:, 1 : None if whole else 3])
    assert [head(Tensor([[1, 2, 3, 4]]), Tensor(whole)).tolist() for whole in (True, False)] == [[[2, 3, 4]], [[2, 3]]]


def test_a_number_widens_an_array_as_it_does_in_numpy():
    scale = ms.jit(lambda dtype, number: np.ones(2, dtype) * number)
    assert [scale(np.float32, number).dtype for number in (1.0, 2.0, 1e300)] == [np.float32, np.float32, np.float64]
    assert [scale(np.int8, number).dtype for number in (1, 2, 300)] == [np.int8, np.int8, np.int16]


def test_a_training_step_whose_loss_starts_as_a_number():
    class Loss(nn.Cell):
        def __init__(self):
            super().__init__()
            self.weight = ms.Parameter(Tensor(1.0), name="weight")

        def construct(self, x):
            loss = 0.0
            for value in x:
                if value > 0:
                    loss = loss + self.weight * value
            return loss

    net = Loss()
    step, before = nn.TrainOneStepCell(net, nn.SGD(net.trainable_params(), 0.5)), _msc.compilations()
    assert step(Tensor([1.0, -5.0, 2.0])).item() == 3
    assert net.weight.item() == -0.5
    assert _msc.compilations() - before == 1


@pytest.mark.parametrize("function", [
    lambda n: ms.ops.ones(6).reshape(n, 2).shape,
    lambda n: ms.ops.ones(n - 3).shape,
    lambda n: (ms.ops.ones(n) + ms.ops.ones(3)).ndim,
    lambda n: ms.ops.stack([ms.ops.ones(n), ms.ops.ones(3)]).ndim,
    lambda n: (np.array([2, 3]) ** (n - 3)).tolist(),
])  # fmt: skip
def test_an_error_does_not_vanish_once_a_number_has_varied(function):
    compiled = ms.jit(function)
    for n in (3, 1, 3, 4, 2, 5, 3):
        assert outcome(compiled, n) == outcome(function, n)
