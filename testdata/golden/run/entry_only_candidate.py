# Imported names are not candidates, and a Cell class is instantiated.
from mindspore import grad, nn
from mindspore.nn import Dense


class Cube(nn.Cell):
    def construct(self, x):
        return x * x * x
# ARGS: run --arg 2.0 --grad 4
# STDOUT: value: 8.0
# STDOUT: grad 1: 12.0
# STDOUT: grad 2: 12.0
# STDOUT: grad 3: 6.0
# STDOUT: grad 4: 0.0
# ARGS: run --arg "[[1, 2], [3, 4]]" --grad 1
# STDOUT: value: [[ 1  8]
# STDOUT:         [27 64]]
# STDOUT: grad 1: [[ 3 12]
# STDOUT:          [27 48]]
# ARGS: run --arg float64:-0.5 --grad 1 --json --interpret
# STDOUT: {"entry": "Cube", "value": {"dtype": "float64", "shape": [], "data": [-0.125]}, "grads": [{"dtype": "float64", "shape": [], "data": [0.75]}]}
