def square(x):
    return x * x
# ARGS: dump-ir --arg 3.0 --stage specialize
