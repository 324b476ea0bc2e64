"""The functions with PyTorch's parameters."""

from mindspore import mint
from mindspore.mint.nn import functional

CASES = [
    lambda x: mint.sum(x),
    lambda x: mint.mean(x),
    lambda x: mint.prod(x),
    lambda x: mint.max(x),
    lambda x: mint.min(x),
    lambda x: mint.flatten(x),
    lambda x: mint.sum(x, 1),
    lambda x: mint.mean(x, 1),
    lambda x: mint.max(x, 1),
    lambda x: mint.min(x, 1),
    lambda x: mint.amax(x, 1),
    lambda x: mint.softmax(x, 1),
    lambda x: mint.chunk(x, 1),
    lambda x, y: mint.add(x, y, alpha=2),
    lambda x, y: mint.sub(x, y, alpha=2),
    lambda x, y, mask: mint.where(mask, x, y),
    lambda x, y: mint.cat([x, y], dim=1),
    lambda x: mint.split(x, 2, dim=1),
    lambda x, places: mint.gather(x, 1, places),
    lambda cube: mint.transpose(cube, 0, 2),
    lambda x: mint.squeeze(x[None], 0),
    lambda: mint.ones((2,)),
    lambda mask: mint.any(mask, 1),
    lambda u, v: mint.meshgrid(u, v),
    lambda x, y, u: functional.linear(x, y, u),
    lambda x: functional.softmax(x),
    lambda x: functional.silu(x),
]
