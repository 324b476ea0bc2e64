import mindspore


def energy(x):
    return x[0] * x[0] * x[1] + x[1] * x[1] * x[1]


def field(x):
    return x * x[0]
# ARGS: run --entry energy --arg "[1.0, 2.0]" --jacobian --hessian
# STDOUT: value: 10.0
# STDOUT: jacobian: [ 4. 13.]
# STDOUT: hessian: [[ 4.  2.]
# STDOUT:           [ 2. 12.]]
# ARGS: run --entry field --arg "[3.0, 5.0]" --jacobian --json
# STDOUT: {"entry": "field", "value": {"dtype": "float32", "shape": [2], "data": [9.0, 15.0]}, "grads": [], "jacobian": {"dtype": "float32", "shape": [2, 2], "data": [6.0, 0.0, 5.0, 3.0]}}
