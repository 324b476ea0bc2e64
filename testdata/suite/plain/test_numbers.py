"""Python's functions of numbers, and NumPy's promotion, on values that come at run time."""

import cmath
import math
import statistics

import numpy as np
import pytest

import msc

INF, NAN = math.inf, math.nan
WAVE = np.sin(np.arange(1.0, 101.0))


def outcome(function, *args):
    try:
        return repr(function(*args))
    except (ArithmeticError, ValueError) as error:
        return type(error), str(error)


def check(function, *calls):
    """Host code is the reference, to the last bit and for its errors too. Elements of an array are never known."""
    compiled = msc.jit(lambda a: function(*a.tolist()), strict=True)
    for call in calls:
        operands = np.atleast_1d(call)
        assert outcome(compiled, operands) == outcome(function, *operands.tolist()), call


@pytest.mark.parametrize("name", "sqrt exp log log1p sin asin cosh atanh lgamma gamma frexp modf ulp isfinite".split())
def test_functions_of_one_float(name):
    check(getattr(math, name), 0.25, -2.5, 0.0, -3.0, 800.0, 1e308, 5e-324, 2.0**40 - 2.0**-13, INF, -INF, NAN)


@pytest.mark.parametrize("function", [math.pow, math.fmod, math.remainder, math.log, divmod, pow])
def test_functions_of_two_floats(function):
    check(function, (0.25, 2.0), (-4.0, 0.5), (0.0, -1.0), (7.0, 2.0), (5.0, -2.0))
    check(function, (1e200, 3.0), (1.0, 0.0), (1.0, INF))


def test_conversions_to_int_raise_as_in_python():
    check(int, -2.5, INF, NAN)
    check(round, 2.5, 3.5, NAN)


def test_round_sees_every_bit():
    check(lambda x: [round(x, digits) for digits in (-1, 0, 2, 20)], 2.675, 0.285, 1.005, 0.125, 25.0, -0.5, 1e300, INF)


def test_ldexp_rounds_once():
    check(lambda x, n: math.ldexp(x, int(n)), (1.5, -1074), (0.75, -1074), (1e300, -2060), (5e-324, 2090), (1.0, 1024))


def test_functions_of_ints():
    def uses(n, k):
        counts = math.gcd(n, k), math.lcm(n, k), math.comb(n, k), math.perm(n, 2), math.factorial(k), math.isqrt(n**11)
        return counts, n.bit_length(), n.bit_count(), pow(n, k, 13), pow(n, -1, 101), round(n, -1)

    check(uses, (12, 8), (25, 3), (45, 15), (-1, 2))


def test_a_factorial_may_pass_64_bits_on_its_way_to_a_float():
    def bessel(x):
        total, k = 0, 0
        while abs(term := (-1) ** k / (math.factorial(k) * math.factorial(k)) * (x / 2) ** (2 * k)) > 1e-90:
            total, k = total + term, k + 1
        return total

    first_zero = 2.404825557695773
    assert msc.jit(msc.value_and_grad(bessel), strict=True)(first_zero) == pytest.approx((0, -0.5191474972894669))
    check(lambda k: 30.0**k / math.factorial(k), 0, 20, 21, 170)
    exponential = msc.grad(lambda x: sum([x**k / math.factorial(k) for k in (*range(8), 30)]))
    assert msc.jit(exponential, strict=True)(0.1) == pytest.approx(math.exp(0.1))
    with pytest.raises(OverflowError, match="64 bits"):
        msc.jit(lambda k: math.factorial(int(k[0])), strict=True)(np.array([21.0]))


def test_fsum_is_exact():
    check(lambda *terms: math.fsum(terms), (1e100, 1.0, -1e100, 1e-100, 1e50, -1.0, -1e50), (1.0, 2**-53, 2**-200))
    assert msc.jit(math.fsum, strict=True)(np.full(1000, 0.1)) == 100.0
    assert math.fsum([1.0, 2**-53, 2**-200]) == 1 + 2**-52 and math.fsum([1.0, 2**-53, -(2**-200)]) == 1


@pytest.mark.parametrize("name", "log10 sqrt sin cos tan sinh cosh tanh asin acos atan asinh acosh atanh".split())
def test_cmath(name):
    function, ufunc = getattr(cmath, name), getattr(np, name.replace("a", "arc", 1) if name[0] == "a" else name)
    compiled = msc.jit(lambda z: function(z[0]), strict=True)
    for z in (0.3 + 0.4j, complex(-2, 0.0), complex(-2, -0.0), 2 + 0j, 3j):
        assert compiled(np.array([z])) == pytest.approx(complex(ufunc(z)), abs=1e-14)


# Each equals x ** 3 near 0.7, up to terms that are at most linear, whose slope is given.
CUBES = [
    (lambda x: float(np.float64(x) ** 3), 0),
    (lambda x: np.array([x * x]).item() * np.array([x, 1]).tolist()[0], 0),
    (lambda x: sum((np.full(50, x) ** 3).tolist()) / 50, 0),
    (lambda x: sorted((np.arange(50) * x**3).tolist(), reverse=True)[-2], 0),
    (lambda x: max(abs(-(x**3)), 0) + round(x, 1) + min(x, 2), 1),
    (lambda x: divmod(x**3 + 2 * x, x)[1], 0),
    (lambda x: math.remainder(x**3 + 4, 2) + math.modf(x)[0], 1),
    (lambda x: math.ldexp(*math.frexp(x**3)), 0),
    (lambda x: math.gamma(x + 1) / math.gamma(x) * x * x, 0),
    (lambda x: math.fsum([1e10, x**3, -1e10]), 0),
    (lambda x: statistics.mean([x**3, 2 * x**3, 0]), 0),
    (lambda x: statistics.stdev([x**3, 2 * x**3, 3 * x**3]), 0),
    (lambda x: -(complex(0, x) ** 3).imag, 0),
    (lambda x: (complex(math.e) ** (3 * math.log(x / 0.7))).real * 0.7**3, 0),
    (lambda x: ((-(x**6)) ** 0.5).imag, 0),
    (lambda x: (cmath.sqrt(complex(1, x**3 - 0.7**3)) ** 2).imag, 0),
    (lambda x: cmath.atanh(cmath.tanh(complex(x**3, x))).real, 0),
]


@pytest.mark.parametrize("function, slope", CUBES)
@pytest.mark.parametrize("is_recorded", [False, True])
@pytest.mark.filterwarnings("ignore")
def test_derivatives_are_kept(function, slope, is_recorded):
    def uncompiled(x):
        open(__file__).close()
        return function(x)

    first = msc.grad(uncompiled if is_recorded else function)
    both = msc.jit(msc.value_and_grad(first), strict=not is_recorded)
    assert both(0.7) == pytest.approx((3 * 0.7**2 + slope, 6 * 0.7), rel=1e-9)


def test_a_large_array_becomes_a_list_without_unrolling():
    grid = np.arange(200_000.0).reshape(400, 500)

    def trace(a):
        rows = a.tolist()
        return sum(rows[i][i] ** 2 for i in range(len(rows)))

    assert np.array_equal(msc.jit(msc.grad(trace), strict=True)(grid), 2 * grid * np.eye(400, 500))
    assert msc.jit(lambda a: (a > 0).reshape(10, 10).tolist(), strict=True)(WAVE) == (WAVE > 0).reshape(10, 10).tolist()


def test_sorting_is_stable_both_ways():
    def orders(a):
        return [sorted(range(len(a)), key=lambda i: round(a[i], 1), reverse=reverse) for reverse in (False, True)]

    assert msc.jit(orders, strict=True)(WAVE) == orders(WAVE)


def test_numpys_scalars_count_as_pythons():
    kinds = msc.jit(lambda a: ([isinstance(a[0], cls) for cls in (int, float, complex)], type(1j * a[0])), strict=True)
    assert kinds(np.ones(1)) == ([False, True, False], complex)
    assert kinds(np.ones(1, complex)) == ([False, False, True], np.complex128)
    assert kinds(np.ones(1, np.float32))[0] == kinds(np.ones(1, int))[0] == [False] * 3


@pytest.mark.parametrize(
    "dtype, results",
    [
        (np.int8, {3: "int8", 200: "int16", -70_000: "int32", 2**40: "int64"}),
        (np.uint8, {200: "uint8", -3: "int16", 300: "uint16", 70_000: "uint32"}),
        (np.float32, {3: "float32", 70_000: "float64", 1e30: "float32", 1e300: "float64", INF: "float32"}),
    ],
)
def test_a_scalar_counts_by_its_value(dtype, results):
    add = msc.jit(lambda x, k: (x + k[0], np.where(x, x, k.item())), strict=True)
    for value, name in results.items():
        assert [each.dtype.name for each in add(np.ones(2, dtype), np.array([value]))] == [name, name]


def test_numpys_integers_wrap_and_divide_by_zero():
    results = msc.jit(lambda k: (k[0] // k[1], k[0] % k[1], k[0] / k[1], k[0] * 2**62, *(k // k[1])), strict=True)
    assert results(np.array([7, 0])) == (0, 0, INF, -(2**62), 0, 0)


def test_numpys_integers_serve_as_ints():
    def uses(k):
        n = k[0]
        return WAVE[n], WAVE[1:n].shape, np.zeros((n, 2)).shape, [0] * n, list(range(n)), {3: "a", 4: "b"}[n], n in {4}

    compiled = msc.jit(uses, strict=True)
    assert [compiled(np.array([n])) for n in (3, 4)] == [uses(np.array([n])) for n in (3, 4)]


def test_a_write_may_have_a_step_that_comes_at_run_time():
    @msc.jit(strict=True)
    def primes(limit):
        is_prime, i = np.arange(limit[0]) > 1, 2
        while i * i < limit[0]:
            is_prime[i * i :: i] = False
            i += 1
        return np.flatnonzero(is_prime)

    def marked(k):
        grid = np.zeros((5, 2, 5))
        grid[1 :: k[0], 1, :: k[1]] = np.arange(3)
        return grid

    assert primes(np.array([30])).tolist() == [2, 3, 5, 7, 11, 13, 17, 19, 23, 29]
    for steps in np.array([[2, 2], [-1, -2]]):
        assert np.array_equal(msc.jit(marked, strict=True)(steps), marked(steps))
