# A function that msc has compiled or differentiated comes first. It stays plain beside MindSpore.
import mindspore
import msc
import numpy as np


@msc.jit
def cube(x):
    return x**3


def show(slope):
    print("slope", slope)


msc.vmap(cube)(np.ones(2))
show(msc.jit(msc.grad(cube))(2.0))
# ARGS: run --grad 1
# STDOUT: slope 12.0
# STDOUT: value: 8.0
# STDOUT: grad 1: 12.0
# ARGS: run --entry cube --arg 0.1 --json
# STDOUT: {"entry": "cube", "value": {"dtype": "float64", "shape": [], "data": [0.0010000000000000002]}, "grads": []}
# STDERR: slope 12.0
