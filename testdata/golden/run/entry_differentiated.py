# A plain function gets the arguments with which the script called a gradient of it.
from mindspore import Tensor, grad


def cube(x):
    return x * x * x


grad(grad(cube))(Tensor(2.0))
# ARGS: run --grad 1
# STDOUT: value: 8.0
# STDOUT: grad 1: 12.0
