import mindspore as ms
from mindspore import nn, ops

ms.set_context(mode=ms.GRAPH_MODE)


class Net(nn.Cell):
    def construct(self, x):
        return x + ops.ones((4, 5))


Net()(ops.ones((2, 3)))
# ARGS: run
# STDERR: fail_shape_mismatch.py:9:16: error: ValueError: operands could not be broadcast together with shapes (2,3) (4,5)
# STDERR:         return x + ops.ones((4, 5))
# STDERR:                ^~~~~~~~~~~~~~~~~~~~
# STDERR: fail_shape_mismatch.py:12:1: note: in 'construct', called from here
# EXIT: 1
