# The output's gradient is no argument of the entry.
from mindspore import Tensor, nn, ops


class Cube(nn.Cell):
    def construct(self, x):
        return x * x * x


ops.GradOperation(sens_param=True)(Cube())(Tensor(2.0), Tensor(5.0))
# ARGS: run --grad 1
# STDOUT: value: 8.0
# STDOUT: grad 1: 12.0
