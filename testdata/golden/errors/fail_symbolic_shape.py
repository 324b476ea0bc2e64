import sys

import mindspore as ms
from mindspore import Symbol, Tensor, nn, ops

ms.set_context(mode=ms.GRAPH_MODE)


class Net(nn.Cell):
    def construct(self, x):
        return x.sum()


net = Net()
net.set_inputs(Tensor(shape=[Symbol(divisor=4, max=8), 3], dtype=ms.float32))
print(net(ops.ones((int(sys.argv[1]), 3))))
# ARGS: run -- 8
# STDOUT: 24.0
# ARGS: run -- 6
# STDERR: fail_symbolic_shape.py:16:7: error: ValueError: axis 0 of argument 'x' must be 4*N with N >= 1 (Symbol divisor), but is 6
# STDERR: print(net(ops.ones((int(sys.argv[1]), 3))))
# STDERR:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
# EXIT: 1
# ARGS: run -- 12
# STDERR: fail_symbolic_shape.py:16:7: error: ValueError: axis 0 of argument 'x' must be at most 8 (Symbol max), but is 12
# STDERR: print(net(ops.ones((int(sys.argv[1]), 3))))
# STDERR:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
# EXIT: 1
