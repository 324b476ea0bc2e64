"""Host loops of small operations, and of calls of small compiled functions. eager_torch.py has the same loops."""

import mindspore as ms
from mindspore import Tensor, nn, ops
from timing import report

X, MATRIX, SCALAR = ops.ones(16), ops.ones((16, 16)) / 16, Tensor(1.0)


def elementwise(trips: int) -> object:
    x = X
    for _ in range(trips):
        x = ops.tanh(x * 0.5 + X) - x / 4
    return x


def products(trips: int) -> object:
    x = MATRIX
    for _ in range(trips):
        x = ops.relu(x @ MATRIX + X).T * 0.5
    return x


def reductions(trips: int) -> object:
    total = 0.0
    for _ in range(trips):
        if MATRIX.max() > 0:
            total += float(MATRIX.sum(0).mean())
    return total


def indexing(trips: int) -> object:
    x = MATRIX.copy()
    for i in range(trips):
        x[i & 15] = ops.cat((x[0, :8], x[1].reshape(2, 8)[1]))
    return x


def softmax(trips: int) -> object:
    x = MATRIX
    for _ in range(trips):
        x = ops.softmax(x, -1)
    return x


LAYERS = nn.SequentialCell([nn.Dense(16, 16), nn.ReLU(), nn.Dense(16, 16)])


def layers(trips: int) -> object:
    return [LAYERS(MATRIX).shape for _ in range(trips)]


@ms.jit
def negated(x: Tensor) -> Tensor:
    return -x


class Scale(nn.Cell):
    def __init__(self) -> None:
        super().__init__()
        self.weight = ms.Parameter(Tensor(-1.0))

    def construct(self, x: Tensor) -> Tensor:
        return self.weight * x


def call_jit(trips: int) -> object:
    x = SCALAR
    for _ in range(trips):
        x = negated(x)
    return x


def call_cell(trips: int) -> object:
    x, cell = SCALAR, Scale()
    for _ in range(trips):
        x = cell(x)
    return x


def call_grad(trips: int) -> object:
    x, slope = SCALAR, ms.grad(Scale())
    for _ in range(trips):
        x = slope(x)
    return x


report([(case, 2000) for case in (elementwise, products, reductions, indexing, softmax, layers)])
ms.set_context(mode=ms.GRAPH_MODE)
report([(case, 5000) for case in (call_jit, call_cell, call_grad)])
