# Imported names are not candidates, and a Cell class is instantiated.
from mindspore import grad, nn
from mindspore.nn import Dense


class Cube(nn.Cell):
    def construct(self, x):
        return x * x * x
# ARGS: run --arg 2.0 --grad 4
# ARGS: run --arg "[[1, 2], [3, 4]]" --grad 1
# ARGS: run --arg float64:-0.5 --grad 1 --json --interpret
