def square(x):
    return x * x


def product(x, y):
    return x * y


rate = 0.5
# ARGS: run --arg 1.0
# ARGS: run --entry cube
# ARGS: run --entry rate
# ARGS: run --entry product --arg 1.0
# ARGS: run --entry square --arg 1.0 --arg 2.0
# ARGS: run --entry square --arg 1.0 --grad 1 --wrt 1
# ARGS: run --entry square --arg 1.0 --grad 1 --wrt y
# ARGS: run --entry square --arg [1,2
# ARGS: run --entry square --arg [[1],[2,3]]
# ARGS: run --entry square --arg real:1.0
# ARGS: run --entry square --arg one
# ARGS: run --entry square --arg missing.npy
