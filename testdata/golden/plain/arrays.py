import numpy as np


def squares(x):
    x *= x
    return x


def energy(law):
    return law["scale"] * np.sum(law["x"] ** law["power"])


def rates(y):
    return [y[1], -y[0] * y[1], 0]


def halves(x):
    history = [x]
    while history[-1] > 1:
        history.append(history[-1] / 2)
    return history


def events(x):
    found = []
    while x > 1:
        x /= 2
        found.append((x, np.full(2, x)))
    return found
# ARGS: run --entry squares --arg "[1, 2]" --grad 1 --jacobian --strict
# STDOUT: value: [1. 4.]
# STDOUT: grad 1: [2. 4.]
# STDOUT: jacobian: [[2. 0.]
# STDOUT:            [0. 4.]]
# STDERR: msc: note: the value has 2 elements, and grad 1 is that of their sum; --jacobian gives the derivatives of each
# ARGS: check-grad --entry squares --arg "[1.0, 2.0]" --grad 2
# STDOUT: grad 1: ok (2 elements)
# STDOUT: grad 2: ok (2 elements)
# ARGS: run --entry energy --arg "{'scale': 0.5, 'x': [1.0, 2.0], 'power': 3}" --grad 1 --strict
# STDOUT: value: 4.5
# STDOUT: grad 1.scale: 9.0
# STDOUT: grad 1.x: [1.5 6. ]
# STDOUT: grad 1.power: None
# ARGS: check-grad --entry energy --arg "{'scale': 0.5, 'x': [1.0, 2.0], 'power': 3}"
# STDOUT: grad 1: ok (3 elements)
# ARGS: dump-ir --entry squares --arg "[1.0, 2.0]" --jacobian --stage renormalize --format text
# STDOUT: function squares(%0: float64[2]) -> (float64[2,2]) {
# STDOUT:   %1: float64[1,2] = reshape %0, 1, 2
# STDOUT:   %2: float64[2,2] = broadcast %1, 2, 2
# STDOUT:   %3: float64[2,2] = mul %2, float64[2,2]{1.0, 0.0, 0.0, 1.0}
# STDOUT:   %4: float64[2,2] = broadcast float64{2.0}, 2, 2
# STDOUT:   %5: float64[2,2] = mul %3, %4
# STDOUT:   %6: float64[2,2] = transpose<1,0> %5
# STDOUT:   yield %6
# STDOUT: }
# ARGS: run --entry rates --arg "[2.0, 3.0]" --jacobian --strict
# STDOUT: value: [ 3. -6.  0.]
# STDOUT: jacobian: [[ 0.  1.]
# STDOUT:            [-3. -2.]
# STDOUT:            [ 0.  0.]]
# ARGS: run --entry halves --arg 3.0 --jacobian --strict
# STDOUT: value: [3.   1.5  0.75]
# STDOUT: jacobian: [1.   0.5  0.25]
# ARGS: run --entry events --arg 3.0 --strict
# STDOUT: value.0.0: 1.5
# STDOUT: value.0.1: [1.5 1.5]
# STDOUT: value.1.0: 0.75
# STDOUT: value.1.1: [0.75 0.75]
# ARGS: run --entry halves --arg 3.0 --strict
# STDOUT: value: [3.   1.5  0.75]
