# Compiled code knows the line and the call chain too.
def pick(x, i):
    return x[i]


def total(x, n):
    result, i = x[0] * 0, n * 0
    while i < n:
        result, i = result + pick(x, i), i + 1
    return result
# ARGS: run --entry total --arg "[1.0, 2.0]" --arg 3
# ARGS: run --entry total --arg "[1.0, 2.0]" --arg 3 --interpret
