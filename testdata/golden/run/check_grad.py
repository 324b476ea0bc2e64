from mindspore import ops


def smooth(x):
    while x.sum() < 10:
        x = x * x + ops.softmax(x)
    return ops.log(x)


def relu(x):
    return ops.relu(x).sum()


def root(x):
    return ops.sqrt(x)
# ARGS: check-grad --entry smooth --arg "float64:[0.5, 1.25]" --grad 3
# STDOUT: grad 1: ok (2 elements)
# STDOUT: grad 2: ok (2 elements)
# STDOUT: grad 3: ok (2 elements)
# ARGS: check-grad --entry smooth --arg "[0.5, 1.25]" --grad 2
# STDOUT: grad 1: ok (2 elements)
# STDOUT: grad 2: ok (2 elements)
# ARGS: check-grad --entry relu --arg "[-1.0, 0.0, 2.0]"
# STDOUT: grad 1: ok (3 elements, 1 at a kink)
# STDOUT:   kink at x[1] = 0: the slope is 0 from the left and 1 from the right; grad gives 0
# ARGS: check-grad --entry root --arg 1e-4
# STDOUT: grad 1: ok (1 element)
