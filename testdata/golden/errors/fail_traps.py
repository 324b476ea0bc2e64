# What compiled code checks as it runs.
from mindspore import ops


def divide(a, b):
    return a // b


def descend(x, n):
    return x if n == 0 else descend(x, n - 1) + x


def root(x):
    return ops.sqrt(x - 2) + 1


def guarded(x):
    if x.sum() < 0:
        raise ValueError(f"the sum {x.sum()} is negative")
    return x
# ARGS: run --entry divide --arg 6 --arg 0
# STDERR: fail_traps.py:6:12: error: ZeroDivisionError: integer division or modulo by zero
# STDERR:     return a // b
# STDERR:            ^~~~~~
# EXIT: 1
# ARGS: run --entry descend --arg 1.0 --arg -1
# STDERR: fail_traps.py:10:17: error: RecursionError: maximum recursion depth exceeded
# STDERR:     return x if n == 0 else descend(x, n - 1) + x
# STDERR:                 ^~~~~~
# EXIT: 1
# ARGS: run --entry root --arg 1.0 --check-nan
# STDERR: fail_traps.py:14:12: error: FloatingPointError: 'sqrt' made a NaN
# STDERR:     return ops.sqrt(x - 2) + 1
# STDERR:            ^~~~~~~~~~~~~~~
# EXIT: 1
# ARGS: run --entry guarded --arg "[1.0, -3.0]"
# STDERR: fail_traps.py:19:9: error: ValueError: the sum -2.0 is negative
# STDERR:         raise ValueError(f"the sum {x.sum()} is negative")
# STDERR:         ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
# EXIT: 1
