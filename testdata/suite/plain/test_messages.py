"""Prints, warnings and errors of compiled code. The texts are those of CPython with NumPy."""

import dataclasses
import enum
import logging
import math
import re
import sys
import warnings

import numpy as np
import pytest

import msc

A = np.array([1.5, 7.0, -2.0])


def test_prints_appear_once_and_in_order(capsys):
    def report(rate):
        total = i = 0
        while total < 4:
            print(f"{i:2d} {total!r} {total:.2f}".rjust(14), "%g" % total, "#" * i, A * total, end=";")
            sys.stdout.write(f" {total > 0}\n")
            total, i = total + rate * A[0], i + 1
        print("steps", i, file=sys.stderr)
        return total * total

    assert msc.jit(msc.grad(msc.grad(report)), strict=True)(2.0) == 18
    lines = ["      0 0 0.00 0  [ 0.  0. -0.]; False", "    1 3.0 3.00 3 # [ 4.5 21.  -6. ]; True", ""]
    assert capsys.readouterr() == ("\n".join(lines), "steps 2\n")


def test_print_options_hold_where_they_are_set(capsys):
    @msc.jit(strict=True)
    def show(a):
        with np.printoptions(precision=2):
            print(a / 3)
        print(a[1:2] / 3, np.array2string(a / 3, precision=1))

    show(A)
    assert capsys.readouterr().out == "[ 0.5   2.33 -0.67]\n[2.33333333] [ 0.5  2.3 -0.7]\n"


def test_a_loop_collects_lines(capsys):
    @msc.jit(strict=True)
    def history(a):
        t, lines = 0, []
        while t < 4:
            t += a[0]
            lines.append(f"t={t:.1f}")
        print(", ".join(lines))
        return lines

    assert history(A) == ["t=1.5", "t=3.0", "t=4.5"]
    assert capsys.readouterr().out == "t=1.5, t=3.0, t=4.5\n"


def test_warnings_obey_the_filters():
    @msc.jit(strict=True)
    def scan(a):
        for i in range(100):
            if a[0] * i > 146:
                warnings.warn(f"large at {i}", RuntimeWarning)
                warnings.warn("again")

    for action, count in (("always", 4), ("default", 3), ("ignore", 0)):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter(action)
            scan(A)
            scan(0 * A)
        assert [str(each.message) for each in caught] == ["large at 98", "again", "large at 99", "again"][:count]
    with warnings.catch_warnings(), pytest.raises(RuntimeWarning, match="large at 98"):
        warnings.simplefilter("error")
        scan(A)


def test_logging(capsys):
    logger = logging.getLogger("scan")

    @msc.jit(strict=True)
    def scan(a):
        for i in range(100):
            if a[0] * i > 148:
                logger.warning("step %d: %.2f", i, a[0] * i)

    scan(A)
    assert capsys.readouterr().err == "step 99: 148.50\n"


def test_errors_of_math_are_caught_in_compiled_code():
    @msc.jit(strict=True)
    def errors(a):
        counts = [0, 0]
        for i in range(90):
            try:
                math.log(a[i % 3]) + math.exp(100 * i * a[i % 3])
            except ValueError:
                counts[0] += 1
            except OverflowError:
                counts[1] += 1
        return counts

    assert errors(A) == [30, 57]


@pytest.mark.parametrize(
    "function, error, text",
    [
        (lambda a: a[int(a[1])], IndexError, "index 7 is out of bounds for axis 0 with size 3"),
        (lambda a: a[(4 * a).astype(int)], IndexError, "index 6 is out of bounds for axis 0 with size 3"),
        (lambda a: a[a], IndexError, "arrays used as indices must be of integer (or boolean) type"),
        (lambda a: a[0, 0], IndexError, "too many indices for array: array is 1-dimensional, but 2 were indexed"),
        (lambda a: [1, 2][int(a[1])], IndexError, "list index out of range"),
        (lambda a: (1, 2)[int(a[1])], IndexError, "tuple index out of range"),
        (lambda a: a[: a[0]], TypeError, "slice indices must be integers or None or have an __index__ method"),
        (lambda a: range(a[0]), TypeError, "'numpy.float64' object cannot be interpreted as an integer"),
        (lambda a: len(a[0]), TypeError, "object of type 'numpy.float64' has no len()"),
        (lambda a: float(a), TypeError, "only length-1 arrays can be converted to Python scalars"),
        (lambda a: not a, ValueError, "The truth value of an array with more than one element is ambiguous."),
        (lambda a: np.outer(a, a) + a[:2], ValueError, "could not be broadcast together with shapes (3,3) (2,)"),
        (lambda a: a[a > 0] + a, ValueError, "operands could not be broadcast together with shapes (2,) (3,)"),
        (lambda a: a.__setitem__(0, a), ValueError, "setting an array element with a sequence."),
        (lambda a: a.reshape(4), ValueError, "cannot reshape array of size 3 into shape (4,)"),
        (lambda a: np.zeros(int(a[2])), ValueError, "negative dimensions are not allowed"),
        (lambda a: a[a > 9].max(), ValueError, "zero-size array to reduction operation maximum which has no identity"),
    ],
)
def test_errors_are_worded_as_in_numpy(function, error, text):
    for version in (function, msc.jit(function, strict=True)):
        with pytest.raises(error, match=re.escape(text)):
            version(A)


class Phase(enum.Enum):
    SOLID = 1


@dataclasses.dataclass
class Sample:
    u: np.ndarray
    inside: np.ndarray
    log: list
    phase: Phase = Phase.SOLID

    def __str__(self):
        return f"{self.phase is Phase.SOLID} {self!r}"


def test_an_object_is_shown_as_it_is_at_the_time(capsys):
    def heat(samples, x):
        shown = []
        for sample in samples:
            sample.u += x
            print(samples, sample.inside)
            shown.append(f"{sample}")
            sample.log.append(x[0])
            sample.u *= 2
            print(sample)
        return shown

    def outcome(f):
        u = np.zeros(3)
        samples = [Sample(u, u[1:], [])]
        return f(samples, A), f(samples, A), capsys.readouterr().out

    assert outcome(msc.jit(heat, strict=True)) == outcome(heat)
