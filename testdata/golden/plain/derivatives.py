# The entry is the function that no other uses. Here it is x ** 4 * scale, until that reaches the bound.
import math


def square(x):
    return math.pow(x, 2)


def grow(x, scale=0.5, *, bound=10):
    while x < bound:
        x = square(x)
    return x * scale
# ARGS: run --arg 2 --grad 3 --strict
# STDOUT: value: 8.0
# STDOUT: grad 1: 16.0
# STDOUT: grad 2: 24.0
# STDOUT: grad 3: 24.0
# ARGS: run --arg 2.0 --grad 1 --wrt scale --wrt x --json --interpret
# STDOUT: {"entry": "grow", "value": {"dtype": "float64", "shape": [], "data": [8.0]}, "grads": [[{"dtype": "float64", "shape": [], "data": [16.0]}, {"dtype": "float64", "shape": [], "data": [16.0]}]]}
# ARGS: run --arg bound=3 --arg x=2.0 --wrt x --jacobian --hessian --strict
# STDOUT: value: 2.0
# STDOUT: jacobian: 2.0
# STDOUT: hessian: 1.0
# ARGS: check-grad --arg 2.0 --grad 2 --wrt 0 --wrt 1
# STDOUT: grad 1: ok (2 elements)
# STDOUT: grad 2: ok (2 elements)
