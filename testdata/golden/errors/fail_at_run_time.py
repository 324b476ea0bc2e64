import mindspore


# Compiled code knows the line and the call chain too.
def pick(x, i):
    return x[i]


def total(x, n):
    result, i = x[0] * 0, n * 0
    while i < n:
        result, i = result + pick(x, i), i + 1
    return result
# ARGS: run --entry total --arg "[1.0, 2.0]" --arg 3
# STDERR: fail_at_run_time.py:6:12: error: RuntimeError: index 2 is out of bounds for axis 0 with size 2
# STDERR:     return x[i]
# STDERR:            ^~~~
# STDERR: fail_at_run_time.py:12:30: note: in 'pick', called from here
# EXIT: 1
# ARGS: run --entry total --arg "[1.0, 2.0]" --arg 3 --interpret
# STDERR: fail_at_run_time.py:6:12: error: RuntimeError: index 2 is out of bounds for axis 0 with size 2
# STDERR:     return x[i]
# STDERR:            ^~~~
# STDERR: fail_at_run_time.py:12:30: note: in 'pick', called from here
# EXIT: 1
