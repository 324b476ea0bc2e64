"""In the plain dialect, and in a Cell outside graph mode, compiled code means what it means uncompiled."""

import _msc
import pytest
from mindspore import Tensor, jit, nn

PLAIN = _msc.Dialect()


def returns_an_iterator(x):
    return type([range(2)][0]), range(2)


def indexes_an_iterator(x):
    return zip([1], [2])[0]


def finds_a_tensor(x):
    return x + 1 in [x, x + 1]


def negates(x):
    return type(not x[0])


def prints(x):
    print(1.0, True, [2], x)


def misses_a_key(x):
    return {}["k"]


def writes_through_a_view(x):
    y = x + 0
    view = y[:1]
    view[0] = 7
    return y


def joins_unit_shapes(x):
    y = x.sum() if x[0] > 0 else x[:1]
    return y.ndim


def takes_a_maximum(x):
    return x.max(0)


HABITS = [
    returns_an_iterator,
    indexes_an_iterator,
    finds_a_tensor,
    negates,
    prints,
    misses_a_key,
    writes_through_a_view,
    joins_unit_shapes,
    takes_a_maximum,
]


class Wrapper(nn.Cell):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def construct(self, x):
        return self.function(x)


def outcome(function, capsys):
    try:
        result = repr(function(Tensor([1, 2])))
    except Exception as error:
        result = type(error).__mro__
    return result, capsys.readouterr().out


@pytest.mark.parametrize("function", HABITS)
def test_only_a_graph_has_the_habit(function, capsys):
    python = outcome(function, capsys)
    # The calls alternate, so one dialect's specialization would be found for another if it could be.
    for _ in range(2):
        assert outcome(jit(function), capsys) != python
        assert outcome(_msc.Compiled(function, PLAIN), capsys) == python
        assert outcome(Wrapper(function), capsys) == python


def test_the_plain_dialect_compiles_once():
    compiled, before = _msc.Compiled(lambda x: x * 2, PLAIN), _msc.compilations()
    assert [compiled(Tensor(n)).item() for n in (1, 2)] == [2, 4]
    assert _msc.compilations() == before + 1


def test_a_function_keeps_its_own_dialect_inside_another():
    plain = _msc.Compiled(negates, PLAIN)
    assert jit(lambda x: (plain(x), negates(x)))(Tensor([1])) == (bool, Tensor)
    assert _msc.Compiled(lambda x: (negates(x), jit(negates)(x)), PLAIN)(Tensor([1])) == (bool, Tensor)
