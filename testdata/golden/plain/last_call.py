# With no --arg, a function gets the arguments of the script's last call of it, as they were before that call.
import numpy as np


def cube(x, scale=1.0):
    return scale * x**3


def double(x):
    x *= 2
    return x[0]


def main():
    double(np.array([5.0]))
    cube(1.0)
    cube(2.0, scale=0.5)


main()
# ARGS: run --grad 2
# STDOUT: value: 4.0
# STDOUT: grad 1: 6.0
# STDOUT: grad 2: 6.0
# STDERR: msc: note: the entry is cube, which the script called last; --entry chooses another
# ARGS: run --entry cube --grad 1 --wrt scale
# STDOUT: value: 4.0
# STDOUT: grad 1: 8.0
# ARGS: run --entry double --grad 1
# STDOUT: value: 10.0
# STDOUT: grad 1: [2.]
