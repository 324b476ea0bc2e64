import mindspore as ms
from mindspore import nn, ops

ms.set_context(mode=ms.GRAPH_MODE)


class Net(nn.Cell):
    def construct(self, x):
        return x + ops.ones((4, 5))


Net()(ops.ones((2, 3)))
# ARGS: run
