"""A view shares its base's memory in compiled code as it does in host code."""

import _msc
import mindspore as ms
import numpy as np
import pytest
from mindspore import Parameter, Tensor, nn, ops


class Wrap(nn.Cell):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def construct(self, *args):
        return self.function(*args)


def plain(value):
    return [plain(item) for item in value] if isinstance(value, (tuple, list)) else np.asarray(value).tolist()


def compiled_call(function, *args):
    """Fails if it runs uncompiled, which would make the comparison say nothing."""
    ran_on_host = []

    def watched(*args):
        ran_on_host.append(_msc.is_known(args[0]))
        return function[1](*args)

    result = function[0](watched)(*args)
    assert ran_on_host == [False]
    return result


def rows_in_a_loop(x, a):
    for row in a:
        row[1:] = row[0]
    return x * Tensor(a)


def made_inside(x, a):
    mask = np.zeros((3, 4))
    for column in mask.T:
        column[1:] += 1
    mask.reshape(-1)[::5] = 7
    mask.T.flat[1] = 3
    mask[2, :3].sort()
    np.add(mask[0], 10, out=mask[0, ::-1])
    return x * Tensor(mask)


def read_after_the_base_is_written(x, a):
    row, diagonal, spread = a[1], a.diagonal(), np.broadcast_to(a[:, 1], (2, 3))
    a[1, 1] = float(x[0])
    a += 1
    return Tensor(row), Tensor(diagonal), Tensor(spread)


def picked_by_a_branch(x, a):
    view = a[0] if x[0] > 0 else a[2]
    other = a[1, ::2] if x[1] > 0 else a[1:, 0]
    view[1] = -1
    other *= 2
    return Tensor(a)


def one_of_two_bases(x, a):
    b = np.ones((3, 4))
    view = a[1] if x[0] > 0 else b[2]
    view[:] = 5
    return Tensor(a + b)


def a_view_or_a_copy(x, a):
    view = a[1] if x[0] > 0 else a[1] * 2
    view[0] = -3
    return Tensor(a), Tensor(view)


def carried_by_a_loop(x, a):
    rest = a.reshape(-1)
    while x[0] < 3:
        rest = rest[2:]
        rest[0] = -1
        x = x + 1
    return Tensor(rest)


def at_a_run_time_row(x, a):
    for i in range(int(x[3])):
        row = a[i]
        row[i:] += a.T[i, 0]
        a[:, :2].reshape(3, 2, 1)[i] -= 1
    return Tensor(a)


def listed_in_a_loop(x, a):
    rows = []
    for i in range(int(x[3])):
        rows.append((a[i, ::2], (a * i).T[1]))
    return Tensor(rows[-1][0]), Tensor(np.array([row[1] for row in rows]))


def parts_and_bytes(x, a):
    z = a * (1 + 2j) * float(x[0])
    z.real[1] = 9
    z.T.imag[0] += 1
    z.view(np.float64)[2, 1:3] = 4
    bits = np.ones(2, np.float32)
    bits.view(np.int32)[0] = 0
    return Tensor(z.real), Tensor(z.imag), Tensor(bits)


def layouts(x, a):
    a.reshape(-1)[1] = -1
    a.ravel()[2] = -2
    return Tensor(a.T.ravel("K")), Tensor(np.array(a).strides), Tensor(a.flags.c_contiguous)


def picks(x, a):
    a.T[[0, 2], 1] = float(x[0])
    a[::-1][a[::-1] > 8] = 0
    return Tensor(a.T[::-1][[1, 1, 0]])


ARRAYS = {
    "base": lambda memory: memory[:12].reshape(3, 4).copy(),
    "run": lambda memory: memory[5:17].reshape(3, 4),
    "strided": lambda memory: memory.reshape(8, 3)[::-2].T,
}
FUNCTIONS = [
    rows_in_a_loop, made_inside, read_after_the_base_is_written, picked_by_a_branch, one_of_two_bases, a_view_or_a_copy,
    carried_by_a_loop, at_a_run_time_row, listed_in_a_loop, parts_and_bytes, layouts, picks,
]  # fmt: skip


@pytest.mark.parametrize("compiler", [ms.jit, Wrap])
@pytest.mark.parametrize("function", FUNCTIONS)
def test_numpy_views_agree_with_host_code(compiler, function):
    for values in ([1.0, -1.0, 0.0, 2.0], [-1.0, 1.0, 0.0, 3.0]):
        for make in ARRAYS.values():
            if function is parts_and_bytes and make is ARRAYS["strided"]:
                continue
            ours, theirs = np.arange(24.0), np.arange(24.0)
            a, b = make(ours), make(theirs)
            result = compiled_call((compiler, function), Tensor(values), a)
            assert plain([result, a, ours]) == plain([function(Tensor(values), b), b, theirs])


def written_before_it_is_listed(x, a):
    rows = []
    for i in range(int(x[3])):
        a[0] = i
        rows.append(a[0])
    return Tensor(rows[0])


def written_after_it_is_listed(x, a):
    rows = []
    for i in range(int(x[3])):
        rows.append(a[i])
    a += 1
    return Tensor(rows[0])


def written_through_the_list(x, a):
    rows = []
    for i in range(int(x[3])):
        rows.append(a[i])
    rows[1][0] = -1
    return Tensor(a)


def the_base_is_listed(x, a):
    rows, row = [], a[0] * 1
    for i in range(int(x[3])):
        row[0] = i
        rows.append(row)
    return Tensor(rows[0])


@pytest.mark.parametrize(
    "function", [written_before_it_is_listed, written_after_it_is_listed, written_through_the_list, the_base_is_listed]
)
def test_an_array_in_a_list_of_run_time_length_still_shares(function):
    x, a, b = Tensor([0, 0, 0, 3]), np.zeros((3, 4)), np.zeros((3, 4))
    assert plain([Wrap(function)(x, a), a]) == plain([function(x, b), b])


def test_under_a_derivative():
    counts = np.zeros((2, 2))

    def loss(x):
        row = counts[1]
        row += 1
        scale = np.ones(4, np.float32)
        scale.reshape(2, 2).T[0] = 3
        return (x * Tensor(scale)).sum()

    for _ in range(3):
        assert ms.grad(loss)(ops.ones(4)).tolist() == [3, 1, 3, 1]
    assert counts.tolist() == [[0, 0], [3, 3]]


def test_a_derivative_passes_through_a_write_to_a_view():
    def loss(x):
        a = np.zeros((2, 3), np.float32)
        a.T[1] = x * x
        a[1][1:] *= 3
        return Tensor(a).sum()

    assert ms.grad(loss)(Tensor([1.0, 2.0])).tolist() == [2, 12]


@pytest.mark.parametrize("make", [np.array, Tensor])
@pytest.mark.parametrize("compiler", [ms.jit, Wrap])
def test_arguments_that_overlap(compiler, make):
    def shift(x, front, back):
        front[1] = 7.0
        return x * Tensor(back[0])

    memory = make([0.0, 1.0, 2.0, 3.0, 4.0])
    for start, expected in ((0, 7), (2, 7)):
        assert compiled_call((compiler, shift), Tensor(1.0), memory[start:], memory[start + 1 :]).item() == expected
    assert compiled_call((compiler, shift), Tensor(1.0), memory[:2], memory[4:]).item() == 4
    assert memory.tolist() == [0, 7, 2, 7, 4]


@pytest.mark.parametrize("compiler", [ms.jit, Wrap])
@pytest.mark.parametrize("kind", ARRAYS)
def test_a_returned_view_shares_with_the_argument(compiler, kind):
    function = compiler(lambda x, a: (a[1] if x > 0 else a[2], a.T[::2]))
    for x, row in ((1.0, 1), (-1.0, 2), (1.0, 1)):
        a = ARRAYS[kind](np.arange(24.0))
        picked, columns = function(Tensor(x), a)
        picked[1] = -1
        columns[1, 0] = -2
        assert (a[row, 1], a[0, 2]) == (-1, -2)


def test_results_share_with_each_other_and_not_with_other_calls():
    @ms.jit
    def make(x):
        a = np.zeros((2, 2))
        return a, a[1], np.broadcast_to(a, (3, 2, 2))

    for _ in range(2):
        a, row, spread = make(Tensor(1.0))
        row += 1
        assert a.tolist() == spread[2].tolist() == [[0, 0], [1, 1]]
        assert not spread.flags.writeable


def test_a_read_only_argument_is_not_written():
    @ms.jit
    def clear(x, a):
        a[0] = 0
        return x

    a = np.ones(2)
    clear(Tensor(1.0), a.copy())
    a.flags.writeable = False
    for given in (a, a[:], np.broadcast_to(1.0, 2)):
        with pytest.raises(ValueError, match="read-only"):
            clear(Tensor(1.0), given)
    assert a.tolist() == [1, 1]


def row_of_a_tensor(x):
    y = x * 1
    row = y[1]
    row[0] = 7
    return y


def tensor_written_under_its_view(x):
    y = x * 1
    column = y.T[0]
    y[1, 0] = 7
    return column * 1


def reshape_that_copies(x):
    y = x * 1
    flat = y.T.reshape(-1)
    flat[0] = 7
    dense = y.T.contiguous()
    dense[1, 1] = 8
    same = y.contiguous()
    same[0, 1] = 9
    return y, Tensor(y.T.is_contiguous())


def argument_written_through_a_view(x):
    for row in x:
        row[0] = row[1] * 2
    return x.sum()


@pytest.mark.parametrize(
    "function", [row_of_a_tensor, tensor_written_under_its_view, reshape_that_copies, argument_written_through_a_view]
)
def test_a_cell_has_the_views_of_eager_code(function):
    x, y = Tensor([[1.0, 2.0], [3.0, 4.0]]), Tensor([[1.0, 2.0], [3.0, 4.0]])
    assert plain([compiled_call((Wrap, function), x), x]) == plain([function(y), y])


def test_a_derivative_has_the_views_of_eager_code():
    x = Tensor([[1.0, 2.0], [3.0, 4.0]])
    assert ms.grad(lambda x: (row_of_a_tensor(x) ** 2).sum())(x).tolist() == [[2, 4], [0, 8]]


@pytest.mark.parametrize("arrange, shared", [(lambda x: x, -2), (lambda x: x.T, 0)])
def test_a_cell_returns_a_view_of_its_argument(arrange, shared):
    x = arrange(ops.zeros((2, 2)))
    row, flat = Wrap(lambda x: (x[1], x.reshape(-1)))(x)
    row[0] = -1
    flat[1] = -2
    assert x.tolist() == [[0, shared], [-1, 0]]


@pytest.mark.parametrize("ones", [ops.ones, np.ones])
def test_a_returned_reshape_checks_a_size_that_varies(ones):
    unflatten = Wrap(lambda x: x.reshape(len(x), 2, 2))
    for rows in (2, 3, 5):
        assert unflatten(ones((rows, 4))).shape == (rows, 2, 2)
    for shape in ((6, 6), (7, 8), (5, 9)):
        with pytest.raises(ValueError, match="cannot reshape"):
            unflatten(ones(shape))


def test_the_view_of_a_tensor_is_a_copy_in_a_graph():
    x = Tensor([[1.0, 2.0], [3.0, 4.0]])
    assert ms.jit(row_of_a_tensor)(x).tolist() == x.tolist()


def test_asnumpy_shares_memory_and_has_no_derivative():
    weight = Parameter(Tensor([1.0, 2.0]), name="weight")
    values = weight.asnumpy()
    gradient = ms.grad(lambda: (weight * Tensor(values[::-1])).sum(), None, weight)
    assert gradient().tolist() == [2, 1]
    values[0] = 5
    assert gradient().tolist() == [2, 5]


def test_a_view_of_a_tensor_that_changed_its_dtype_says_so():
    x = ops.ones(4)
    view = x[1:]
    x.set_dtype(ms.int32)
    with pytest.raises(RuntimeError, match="another dtype or size"):
        view.tolist()
