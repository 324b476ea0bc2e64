"""Solves u'' = -pi^2 sin(pi x), with u(0) = u(1) = 0, by training a network on the equation's residual."""

import math

import mindspore as ms
from mindspore import nn, ops

ms.set_context(mode=ms.GRAPH_MODE)
ms.set_seed(0)

net = nn.SequentialCell(nn.Dense(1, 16), nn.Tanh(), nn.Dense(16, 16), nn.Tanh(), nn.Dense(16, 1))
optimizer = nn.Adam(net.trainable_params(), nn.CosineDecayLR(1e-4, 2e-2, 2000))


def solution(x):
    return x * (1 - x) * net(x)  # Zero at both ends, whatever the network gives.


def residual(x):
    curvature = ms.grad(ms.grad(solution))(x)
    return ops.square(curvature + math.pi**2 * ops.sin(math.pi * x)).mean()


@ms.jit
def train_step():
    optimizer(ms.grad(residual, None, optimizer.parameters)(ops.rand(64, 1)))


for _ in range(2000):
    train_step()
grid = ops.linspace(0.0, 1.0, 101).reshape(-1, 1)
print(f"largest error {float((solution(grid) - ops.sin(math.pi * grid)).abs().max()):.1e}")
