def energy(x):
    return x[0] * x[0] * x[1] + x[1] * x[1] * x[1]


def field(x):
    return x * x[0]
# ARGS: run --entry energy --arg "[1.0, 2.0]" --jacobian --hessian
# ARGS: run --entry field --arg "[3.0, 5.0]" --jacobian --json
