def climb(n):
    return climb(n + 1)


climb(0)
# ARGS: run
# STDERR: fail_recursion.py:2:12: error: RecursionError: maximum recursion depth exceeded
# STDERR:     return climb(n + 1)
# STDERR:            ^~~~~~~~~~~~
# STDERR: fail_recursion.py:2:12: note: in 'climb', called from here (998 times)
# STDERR: fail_recursion.py:5:1: note: in 'climb', called from here
# EXIT: 1
