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
# ARGS: check-grad --entry smooth --arg "[0.5, 1.25]" --grad 2
# ARGS: check-grad --entry relu --arg "[-1.0, 0.0, 2.0]"
# ARGS: check-grad --entry root --arg 1e-4
