"""The time to compile and take one training step, for a residual network and for one ten times as deep."""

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
shallow, deep = first_step(20), first_step(200)
print(f"20 blocks {shallow:.3f} s, 200 blocks {deep:.3f} s, ratio {deep / shallow:.1f}")
