"""Large operations of host code run as kernels on the thread pool, and must behave as small ones do."""

import warnings

import numpy as np
import pytest

SIZE = 300_001
FLOATS = [np.float16, np.float32, np.float64]


def halves_and(special, dtype):
    x = np.full(SIZE, 0.5, dtype)
    x[-100] = special
    return x


def messages_of(compute):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        compute()
    return [str(warning.message) for warning in caught]


@pytest.mark.parametrize("dtype", FLOATS)
def test_functions_warn(dtype):
    assert messages_of(lambda: np.exp(halves_and(1000, dtype))) == ["overflow encountered in exp"]
    assert messages_of(lambda: np.log(halves_and(0, dtype))) == ["divide by zero encountered in log"]
    assert messages_of(lambda: np.arcsin(halves_and(2, dtype))) == ["invalid value encountered in arcsin"]
    assert messages_of(lambda: np.arctanh(halves_and(np.nan, dtype))) == []


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_underflow_is_reported_only_on_request(dtype):
    x = halves_and(-1000, dtype)
    assert messages_of(lambda: np.exp(x)) == []
    with np.errstate(under="raise"):
        np.exp(halves_and(-1, dtype))
        with pytest.raises(FloatingPointError, match="underflow encountered in exp"):
            np.exp(x)


def test_an_operator_is_the_same_before_and_after_it_is_compiled():
    x, divisor = np.arange(1.0, SIZE + 1), halves_and(0, np.float64)
    results = []
    for _ in range(20):
        assert messages_of(lambda: results.append(x / divisor)) == ["divide by zero encountered in divide"]
    assert results[0].tobytes() == results[-1].tobytes()
    assert results[-1][:2].tolist() == [2, 4] and x[-1] == SIZE


def test_a_threaded_product_warns():
    a = np.ones((400, 400), np.float32)
    a[-1] = 1e30
    assert messages_of(lambda: np.matmul(a, a.T)) == ["overflow encountered in matmul"]


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_exact_answers_stay_exact(dtype):
    k = np.resize(np.arange(10), SIZE).astype(dtype)
    assert (np.log10(10**k) == k).all()
    assert (np.log2(np.exp2(k)) == k).all()
    assert (np.hypot(3 * k, 4 * k) == 5 * k).all()
    assert (np.exp(0 * k) == 1).all() and (np.log(0 * k + 1) == 0).all()


def test_a_function_gives_one_answer_however_often_it_is_called():
    x = np.linspace(-20, 20, SIZE)
    first = np.sin(x)
    assert all(np.sin(x).tobytes() == first.tobytes() for _ in range(10))
    assert np.allclose(first[:1000], np.sin(x[:1000]), rtol=1e-15, atol=0)


@pytest.mark.parametrize("shape", [(900_000,), (700, 1301), (300_000, 4), (1, 500, 3, 700)])
def test_slices_are_read_in_place(shape):
    a = np.arange(float(np.prod(shape))).reshape(shape) ** 2
    low, high = (tuple(cut if n > 1 else slice(None) for n in shape) for cut in (slice(None, -1), slice(1, None)))
    expected, kept = a[high].copy() - a[low].copy(), a.copy()
    for _ in range(32):
        difference, doubled, back = a[high] - a[low], 2 * a[low], expected + a[low]
    assert np.array_equal(difference, expected) and np.array_equal(back, a[high])
    assert np.array_equal(doubled / 2, a[low]) and np.array_equal(a, kept)
    a[high] -= a[low]
    assert np.array_equal(a[high], expected)


def test_a_slice_broadcasts_and_changes_dtype():
    a = np.arange(240_000, dtype=np.float32).reshape(600, 400)
    window = a[1:, 3:]
    for other in (np.ones((2, 1, 1), np.float32), np.ones(397), a[:1, 3:]):
        for _ in range(100):
            total = window + other
        assert np.array_equal(total, window.copy() + other)
