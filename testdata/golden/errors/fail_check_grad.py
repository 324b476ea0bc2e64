from mindspore import nn


class Square(nn.Cell):
    def construct(self, x):
        return x * x

    def bprop(self, x, out, dout):
        return (dout * x,)
# ARGS: check-grad --arg float64:3.0
# STDOUT: grad 1: FAILED (1 element, 1 wrong)
# STDOUT:   wrong at x = 3: grad gives 3, and finite differences 6
# EXIT: 1
