from mindspore import nn


class Square(nn.Cell):
    def construct(self, x):
        return x * x

    def bprop(self, x, out, dout):
        return (dout * x,)
# ARGS: check-grad --arg float64:3.0
