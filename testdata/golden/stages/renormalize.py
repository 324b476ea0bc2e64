# Simplification keeps every bit of a float: the repeated exp is shared, and x * 1 goes, but x + 0 and x - x stay.
from mindspore import ops


def tidy(x):
    x = x * ops.exp(x * 1) + ops.exp(x)
    unused = ops.sin(x)
    return (x + 0) * (x - x)
# ARGS: dump-ir --arg 3.0 --stage renormalize --format text
# STDOUT: function tidy(%0: float32) -> (float32) {
# STDOUT:   %1: float32 = exp %0
# STDOUT:   %2: float32 = mul %0, %1
# STDOUT:   %3: float32 = add %1, %2
# STDOUT:   %4: float32 = add %3, 0.0
# STDOUT:   %5: float32 = sub %3, %3
# STDOUT:   %6: float32 = mul %4, %5
# STDOUT:   yield %6
# STDOUT: }
