"""The loops of eager.py, in PyTorch's eager mode with no gradients recorded."""

import torch
from timing import report

torch.set_grad_enabled(False)
torch.set_num_threads(1)
X, MATRIX = torch.ones(16), torch.ones(16, 16) / 16


def elementwise(trips: int) -> object:
    x = X
    for _ in range(trips):
        x = torch.tanh(x * 0.5 + X) - x / 4
    return x


def products(trips: int) -> object:
    x = MATRIX
    for _ in range(trips):
        x = torch.relu(x @ MATRIX + X).T * 0.5
    return x


def reductions(trips: int) -> object:
    total = 0.0
    for _ in range(trips):
        if MATRIX.max() > 0:
            total += float(MATRIX.sum(0).mean())
    return total


def indexing(trips: int) -> object:
    x = MATRIX.clone()
    for i in range(trips):
        x[i & 15] = torch.cat((x[0, :8], x[1].reshape(2, 8)[1]))
    return x


def softmax(trips: int) -> object:
    x = MATRIX
    for _ in range(trips):
        x = torch.softmax(x, -1)
    return x


LAYERS = torch.nn.Sequential(torch.nn.Linear(16, 16), torch.nn.ReLU(), torch.nn.Linear(16, 16))


def layers(trips: int) -> object:
    return [LAYERS(MATRIX).shape for _ in range(trips)]


report([(case, 2000) for case in (elementwise, products, reductions, indexing, softmax, layers)])
