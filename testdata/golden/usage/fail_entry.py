def square(x):
    return x * x


def product(x, y):
    return x * y


rate = 0.5
# ARGS: run --arg 1.0
# STDERR: msc: error: fail_entry.py has several possible entries: square, product; choose one with --entry
# EXIT: 2
# ARGS: run --entry cube
# STDERR: msc: error: --entry: fail_entry.py has no 'cube'; it has square, product
# EXIT: 2
# ARGS: run --entry rate
# STDERR: msc: error: --entry: 'rate' is of type float, not a function or a Cell
# EXIT: 2
# ARGS: run --entry product --arg 1.0
# STDERR: msc: error: product(x, y) takes 2 arguments, and --arg gave 1
# EXIT: 2
# ARGS: run --entry square --arg 1.0 --arg 2.0
# STDERR: msc: error: square(x) takes 1 argument, and --arg gave 2
# EXIT: 2
# ARGS: run --entry square --arg 1.0 --grad 1 --wrt 1
# STDERR: msc: error: cannot differentiate by argument 1: square is called with 1 positional argument
# EXIT: 2
# ARGS: run --entry square --arg 1.0 --grad 1 --wrt y
# STDERR: msc: error: --wrt: square has no argument or Parameter 'y'; it has x
# EXIT: 2
# ARGS: run --entry square --arg [1,2
# STDERR: msc: error: --arg [1,2: expected ',' or ']'
# EXIT: 2
# ARGS: run --entry square --arg [[1],[2,3]]
# STDERR: msc: error: --arg [[1],[2,3]]: cannot make an array from a sequence whose items have different shapes
# EXIT: 2
# ARGS: run --entry square --arg real:1.0
# STDERR: msc: error: --arg real:1.0: 'real' is not a dtype; choose from bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float32, float64, complex64, complex128
# EXIT: 2
# ARGS: run --entry square --arg one
# STDERR: msc: error: --arg one: 'one' is not a number
# EXIT: 2
# ARGS: run --entry square --arg missing.npy
# STDERR: msc: error: --arg missing.npy: No such file or directory
# EXIT: 2
