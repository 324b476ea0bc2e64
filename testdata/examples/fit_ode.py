"""Recovers a pendulum's frequency and damping from its path, by differentiating through an adaptive solver."""

import numpy as np

import mindspore as ms
from mindspore import Parameter, Tensor, nn, ops

ms.set_context(mode=ms.GRAPH_MODE)

SAMPLES, INTERVAL, TOLERANCE = 20, 0.2, 1e-4


class Pendulum(nn.Cell):
    def __init__(self, frequency, damping):
        super().__init__()
        self.frequency = Parameter(Tensor(frequency, ms.float32))
        self.damping = Parameter(Tensor(damping, ms.float32))

    def slope(self, state):
        angle, speed = state[0], state[1]
        return ops.stack([speed, -(self.frequency**2) * ops.sin(angle) - self.damping * speed])

    def advance(self, state):
        """Heun's method over one interval. The number of steps depends on the data."""
        left, step = Tensor(INTERVAL), Tensor(INTERVAL)
        while left > 0:
            step = ops.minimum(step, left)
            first = self.slope(state)
            second = self.slope(state + step * first)
            if (second - first).abs().max() * step / 2 > TOLERANCE:
                step = step / 2
            else:
                state, left, step = state + step * (first + second) / 2, left - step, step * 1.5
        return state

    def construct(self, state):
        angles = []
        for _ in range(SAMPLES):
            state = self.advance(state)
            angles.append(state[0])
        return ops.stack(angles)


start = Tensor([1.0, 0.0])
noise = np.random.default_rng(0).normal(0, 0.002, SAMPLES)
observed = Pendulum(2.0, 0.3)(start) + Tensor(noise, ms.float32)

model = Pendulum(1.6, 0.6)
optimizer = nn.Adam(model.trainable_params(), nn.CosineDecayLR(0.001, 0.05, 200))
train_step = nn.TrainOneStepCell(nn.WithLossCell(model, nn.MSELoss()), optimizer)
for _ in range(200):
    train_step(start, observed)
print(f"frequency {float(model.frequency):.2f}, damping {float(model.damping):.2f}")
