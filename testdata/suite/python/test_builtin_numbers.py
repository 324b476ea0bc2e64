"""int, float, complex and math. CPython 3.11 passes this file too."""

import cmath
import math
import numbers
import statistics

import pytest


def test_big_integers():
    assert 2**64 == 18446744073709551616
    assert -(2**63) - 1 == -9223372036854775809
    assert (2**70) // -3 == -393530540239137101142
    assert (2**70) % -7 == -5
    assert 10**30 / 10**28 == 100.0
    assert (1 << 80) >> 79 == 2
    assert ~(2**65) == -36893488147419103233
    assert (2**65 + 5) & 7 == 5
    assert -(-(2**63)) == 9223372036854775808
    assert abs(-(2**63)) == 9223372036854775808
    assert float(2**80) == 1.2089258196146292e24
    with pytest.raises(OverflowError):
        float(10**400)
    assert (2**53 + 1 > float(2**53)) is True
    assert hash(2**61) == 1
    assert (hash(2**70) == hash(2.0**70)) is True
    assert repr(type(2**70 - 2**70)) == "<class 'int'>"
    assert pow(3, 200, 1007) == 978
    assert pow(3, -1, 7) == 5
    assert 2**-2 == 0.25
    assert divmod(-7, 2) == (-4, 1)
    assert (255).bit_length() == 8
    assert (-7).bit_count() == 3
    with pytest.raises(ValueError):
        1 << -1


def test_int_conversions():
    assert int("  -1_000 ") == -1000
    assert int("ff", 16) == 255
    assert int("0b101", 0) == 5
    with pytest.raises(ValueError):
        int("1.5")
    assert int(-2.9) == -2
    assert int(1e20) == 100000000000000000000
    with pytest.raises(OverflowError):
        int(math.inf)
    with pytest.raises(TypeError):
        int(None)
    assert int(True) == 1
    assert hex(-255) == "-0xff"
    assert bin(5) == "0b101"
    assert oct(8) == "0o10"
    assert (258).to_bytes(2, "little") == b"\x02\x01"
    assert int.from_bytes(b"\xff\xfe", "big", signed=True) == -2
    with pytest.raises(OverflowError):
        (256).to_bytes(1, "big")


def test_rounding():
    assert round(2.5) == 2
    assert round(-3.5) == -4
    assert round(2.675, 2) == 2.67
    assert round(1250, -2) == 1200
    assert round(1234.5, -1) == 1230.0
    with pytest.raises(ValueError):
        round(math.nan)
    assert math.floor(-0.5) == -1
    assert math.ceil(1e18) == 1000000000000000000


def test_floats():
    assert repr(0.1 + 0.2) == "0.30000000000000004"
    assert repr(1e16) == "1e+16"
    assert repr(1e-5) == "1e-05"
    assert repr(-0.0) == "-0.0"
    assert float(" 1e3 ") == 1000.0
    assert repr(float("-inf")) == "-inf"
    with pytest.raises(ValueError):
        float("x")
    assert -7.5 // 2 == -4.0
    assert -7.5 % 2 == 0.5
    with pytest.raises(ZeroDivisionError):
        1.0 / 0
    with pytest.raises(OverflowError):
        10.0**400
    with pytest.raises(ZeroDivisionError):
        0.0**-1
    assert (0.75).as_integer_ratio() == (3, 4)
    assert (3.0).is_integer() is True
    assert True + True == 2
    assert True & False is False
    assert divmod(7.5, -2) == (-4.0, -0.5)


def test_complex_numbers():
    assert repr((1 + 2j) * (3 - 1j)) == "(5+5j)"
    assert repr((1 + 2j) / (3 - 4j)) == "(-0.2+0.4j)"
    assert repr(2 - 1j) == "(2-1j)"
    assert repr(1j**2) == "(-1+0j)"
    assert abs(3 + 4j) == 5.0
    assert repr(complex("1-2.5j")) == "(1-2.5j)"
    assert (complex(2) == 2) is True
    assert repr(cmath.sqrt(-4)) == "2j"
    assert f"{1 + 2j:.1f}" == "1.0+2.0j"
    with pytest.raises(TypeError):
        1j < 2j


def test_math_functions():
    assert math.sqrt(2) == 1.4142135623730951
    with pytest.raises(ValueError):
        math.sqrt(-1)
    with pytest.raises(ValueError):
        math.log(0)
    assert math.log(8, 2) == 3.0
    assert math.log2(2**2000) == 2000.0
    with pytest.raises(OverflowError):
        math.exp(1000)
    with pytest.raises(ValueError):
        math.pow(0, -1)
    with pytest.raises(TypeError):
        math.sin("1")
    assert math.hypot(3, 4) == 5.0
    assert math.fsum([0.1] * 10) == 1.0
    assert math.factorial(21) == 51090942171709440000
    assert math.comb(10, 3) == 120
    assert math.comb(2, 3) == 0
    assert math.gcd(12, 18) == 6
    assert math.lcm(4, 6) == 12
    assert math.isqrt(10**20) == 10000000000
    assert math.prod([2, 3]) == 6
    assert math.isclose(1, 1 + 1e-10) is True
    assert math.isnan(math.nan) is True
    assert math.isfinite(math.inf) is False
    assert math.frexp(8) == (0.5, 4)
    assert math.modf(-1.5) == (-0.5, -1.0)
    assert math.degrees(math.pi) == 180.0
    assert math.ulp(1) == 2.220446049250313e-16


def test_subclasses_of_numbers():
    class Meters(float):
        def twice(self):
            return self * 2

    class Count(int):
        pass

    assert Meters(1.5).twice() == 3.0
    assert Count(3) + 1 == 4
    assert [5, 6][Count(1)] == 6
    assert {3: "a"}[Count(3)] == "a"
    assert f"{Meters(2):.1f} {Count(2)}" == "2.0 2"
    assert (Count(0) or "empty") == "empty"


def test_abstract_numbers():
    assert isinstance(1, numbers.Integral) is True
    assert isinstance(1.0, numbers.Integral) is False
    assert isinstance(True, numbers.Real) is True
    assert isinstance(1j, numbers.Number) is True
    assert isinstance("1", numbers.Number) is False


def test_statistics():
    assert statistics.mean([1, 2, 6]) == 3
    assert statistics.mean([0.1, 0.2, 0.7]) == 0.3333333333333333
    assert statistics.median([4, 1, 3, 2]) == 2.5
    assert statistics.variance([1, 2, 3, 4]) == 1.6666666666666667
    assert statistics.pstdev([2, 4]) == 1.0
    with pytest.raises(statistics.StatisticsError):
        statistics.mean([])
