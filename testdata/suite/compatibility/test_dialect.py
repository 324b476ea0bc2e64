"""Where a graph gives a value and Python would raise. Each expectation is MindSpore's answer."""

import mindspore as ms
import numpy as np
import pytest
from mindspore import Tensor, jit, nn


def test_iterators_come_back_as_sequences():
    @jit
    def f(x):
        pairs = {"a": 1, "b": 2}
        return (
            map(lambda n: n + 1, (1, 2)),
            map(lambda n: n + 1, [1, 2]),
            filter(None, (0, 3)),
            zip("ab", (1, 2)),
            enumerate([5]),
            (n * 2 for n in range(2)),
            [range(2), pairs.keys(), pairs.items()],
        )

    views = [(0, 1), ("a", "b"), [("a", 1), ("b", 2)]]
    assert f(Tensor(1)) == ((2, 3), [2, 3], [3], (("a", 1), ("b", 2)), ((0, 5),), [0, 2], views)


def test_an_iterator_is_indexed_without_being_used_up():
    @jit
    def f(x):
        doubled = (row * 2 for row in x)
        pairs = zip(x, map(abs, (-1, -2)))
        return doubled[1] + doubled[0], len(pairs), pairs[1][1], sum(doubled), {"k": x}.values()[0], range(2) + (5,)

    total, count, second, again, value, joined = f(Tensor([1, 2]))
    assert (total, count, second, again, value.tolist(), joined) == (6, 2, 2, 6, [1, 2], (0, 1, 5))


def test_the_host_keeps_to_python():
    with pytest.raises(TypeError):
        zip([1])[0]
    assert not hasattr({}, "has_key")
    assert jit(lambda: {"a": 1}.has_key("a"))()


def test_a_module_that_a_graph_imports_keeps_to_python(tmp_path, monkeypatch, capsys):
    (tmp_path / "imported_by_a_graph.py").write_text("print(1.0, True)")
    monkeypatch.syspath_prepend(tmp_path)
    jit(lambda: __import__("imported_by_a_graph") and None)()
    assert capsys.readouterr().out == "1.0 True\n"


def test_divmod_takes_a_tensor_on_either_side():
    assert [part.item() for part in (*divmod(Tensor(7), 2), *divmod(7, Tensor(4)))] == [3, 1, 1, 3]


def test_tensors_are_items_of_sequences():
    @jit
    def f(x, y):
        items = [1, "s", x.reshape(1, 2), x + 1, x * 1]
        return y in items, items.count(y), [x + 0] == [y]

    assert f(Tensor([1, 2]), Tensor([1, 2])) == (True, 1, True)
    assert f(Tensor([1, 2]), Tensor([1, 3])) == (False, 0, False)


def test_a_list_times_a_tensor_is_elementwise():
    assert ([1, 2] * Tensor(3)).tolist() == [3, 6]
    assert [1] * np.int64(2) == np.int64(2) * [1] == [1, 1]
    assert np.uint8(2) * (1,) == (1, 1)
    assert ([1, 2] * np.array(3)).tolist() == [3, 6]


@pytest.mark.parametrize("body, python_error", [(lambda: {}["k"], KeyError), (lambda: 1 // 0, ZeroDivisionError)])
def test_some_errors_of_a_graph_are_value_errors_too(body, python_error):
    with pytest.raises(python_error) as caught:
        jit(body)()
    assert isinstance(caught.value, ValueError)


def test_the_strict_level_returns_the_values_of_a_dict(monkeypatch):
    class Net(nn.Cell):
        def construct(self):
            return [{"a": 1, "b": 2}]

    ms.set_context(mode=ms.GRAPH_MODE)
    net = Net()
    assert net() == [{"a": 1, "b": 2}]
    net.set_jit_config(ms.JitConfig(jit_syntax_level="STRICT"))
    assert net() == [(1, 2)]
    assert jit(lambda: {"a": 1}, fullgraph=True)() == (1,)
    monkeypatch.setenv("MS_DEV_JIT_SYNTAX_LEVEL", "2")
    assert net() == [{"a": 1, "b": 2}]


def test_a_tensor_of_strings_is_read_back_and_computes_nothing():
    words = Tensor(np.array(["ab", "c"]))
    assert (words.shape, words.dtype, words.asnumpy().tolist()) == ((2,), ms.string, ["ab", "c"])
    assert repr(words) == "Tensor(shape=[2], dtype=String, value= ['ab', 'c'])"
    with pytest.raises(TypeError):
        words + 1
