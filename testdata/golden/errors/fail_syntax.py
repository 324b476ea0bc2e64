def f(x):
    if x.sum() > 0
        return -x
# ARGS: run
# ARGS: dump-ir --stage parse
