"""What is too large, or never ends, is an error."""
import pytest

import mindspore as ms


@pytest.mark.parametrize("make", [lambda: [0] * 10**13, lambda: "a" * 10**14, lambda: list(range(10**13))])
def test_too_much_memory(make):
    with pytest.raises(MemoryError):
        make()


def test_a_text_is_indexed_in_any_order():
    characters = ["a", "é", "循", "🙂", "z"] * 7
    text = "".join(characters)
    for i in [*range(35), *range(34, -1, -1), 30, 3, 20, 19, 34, 0]:
        assert text[i] == characters[i]
        assert text[i:i + 3] == "".join(characters[i:i + 3])
    assert (text[35:], "üö"[1], text[33]) == ("", "ö", "🙂")


def test_a_compiled_loop_that_cannot_end():
    @ms.jit
    def spin(x):
        if x > 0:
            while True:
                x = x + 1
        return x

    assert spin(ms.Tensor(-1.0)) == -1
    with pytest.raises(RuntimeError, match="never ends"):
        spin(ms.Tensor(1.0))


def test_a_compiled_recursion_that_cannot_end():
    def descend(x):
        return descend(x) + 1

    with pytest.raises(RecursionError):
        ms.jit(descend)(ms.Tensor(1.0))
