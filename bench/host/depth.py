"""The time to compile and take one training step, for a residual network of as many blocks as the argument says."""

import sys
from time import perf_counter

import mindspore as ms
from mindspore import Tensor, nn, ops


class Block(nn.Cell):
    def __init__(self) -> None:
        super().__init__()
        self.norm, self.dense = nn.LayerNorm((64,)), nn.Dense(64, 64)

    def construct(self, x: Tensor) -> Tensor:
        return x + ops.gelu(self.dense(self.norm(x)))


def first_step(depth: int) -> float:
    net = nn.SequentialCell([Block() for _ in range(depth)])
    step = nn.TrainOneStepCell(nn.WithLossCell(net, nn.MSELoss()), nn.Adam(net.trainable_params()))
    start = perf_counter()
    float(step(ops.ones((32, 64)), ops.ones((32, 64))))
    return perf_counter() - start


ms.set_context(mode=ms.GRAPH_MODE)
print(f"{first_step(int(sys.argv[1])):.3f} s")
