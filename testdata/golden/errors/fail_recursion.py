def climb(n):
    return climb(n + 1)


climb(0)
# ARGS: run
